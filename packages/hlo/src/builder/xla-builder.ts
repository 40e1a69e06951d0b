import { compatible, DTYPES, formatShape, isDType, type Shape, type ShapeIndex } from "@hloom/shape";
import { HloomError, invalidArgument, withContext } from "@hloom/status";
import { Computation } from "../ir/computation.js";
import { calledComputations, type Instruction, type OpMetadata } from "../ir/instruction.js";
import { cloneComputation, computationsPostOrder, type InputOutputAlias, type ProgramShape } from "../ir/module.js";
import type { Op } from "../ir/opcodes.js";
import { mismatch } from "../shape-inference/checks.js";
import { inferShape } from "../shape-inference/index.js";
import { verifyWellFormed } from "../verifier.js";
import { XlaComputation } from "./xla-computation.js";
import { XlaOp } from "./xla-op.js";

export interface InstructionOptions {
  /** The result's shape, where it cannot be inferred: that of a reshape or a convert, say. */
  readonly shape?: Shape;
  readonly name?: string;
  readonly backendConfig?: string;
}

function checkDeclared(shape: Shape): void {
  if (shape?.kind === "tuple") shape.elements.forEach(checkDeclared);
  else if (shape?.kind === "array") {
    if (!isDType(shape.dtype)) throw mismatch("the dtype", `one of ${DTYPES.join(", ")}`, String(shape.dtype));
    if (!Array.isArray(shape.dimensions)) throw mismatch("the dimensions", "a list", String(shape.dimensions));
  } else if (shape?.kind !== "token") throw mismatch("the shape", "from arrayShape or tupleShape", String(shape));
}

/** Whether an op's result is not a function of its operands alone. */
const varies = (op: Op): boolean =>
  op.opcode === "rng" ||
  op.opcode === "replica-id" ||
  op.opcode === "partition-id" ||
  (op.opcode === "custom-call" && op.customCallHasSideEffect === true);

/** Builds one computation. A call that is wrong throws, and the builder stays usable. */
export class XlaBuilder {
  readonly name: string;
  private readonly instructions: Instruction[] = [];
  private readonly parameters = new Map<number, Instruction>();
  private readonly aliases: InputOutputAlias[] = [];
  private readonly variable = new Set<Instruction>();
  private readonly variableCallees = new Map<Computation, boolean>();
  private metadata: OpMetadata | undefined;

  constructor(name: string) {
    this.name = name;
  }

  /** A builder for a reducer, a loop body or the like. It starts with this one's op metadata. */
  createSubBuilder(name: string): XlaBuilder {
    const builder = new XlaBuilder(name);
    builder.metadata = this.metadata;
    return builder;
  }

  /** Gives `metadata` to every op from now on. */
  setOpMetadata(metadata: OpMetadata): void {
    this.metadata = metadata;
  }

  clearOpMetadata(): void {
    this.metadata = undefined;
  }

  /** Lets an output take over the memory of a donated parameter. `build` checks that the two fit. */
  setUpAlias(
    outputIndex: ShapeIndex,
    parameterNumber: number,
    parameterIndex: ShapeIndex,
    kind: InputOutputAlias["kind"] = "may-alias",
  ): void {
    this.aliases.push({ outputIndex: [...outputIndex], parameterNumber, parameterIndex: [...parameterIndex], kind });
  }

  /** Checks and appends any op of the IR, with no broadcasting. `@hloom/hlo/ops` is written with this. */
  addInstruction(op: Op, operands: readonly XlaOp[], options: InstructionOptions = {}): XlaOp {
    const instruction = this.named(() => this.checked(op, operands, options));
    if (instruction.opcode === "parameter") this.parameters.set(instruction.number, instruction);
    if (this.isVariable(instruction)) this.variable.add(instruction);
    this.instructions.push(instruction);
    return new XlaOp(this, instruction);
  }

  getShape(op: XlaOp): Shape {
    return this.named(() => this.own("the op", op).shape);
  }

  /** The signature that `build(root)` would give. */
  getProgramShape(root?: XlaOp): ProgramShape {
    return this.named(() => {
      const parameters = Array.from({ length: this.parameters.size }, (_, number) => {
        const parameter = this.parameters.get(number);
        if (!parameter) throw invalidArgument(`parameters are numbered from 0 without gaps, but ${number} is missing`);
        return parameter.shape;
      });
      return { parameters, result: this.root(root).shape };
    });
  }

  /** The computation so far, whose result is `root` or else the last op. Later calls to the builder do not change it. */
  build(root?: XlaOp): XlaComputation {
    return this.named(() => {
      const entry = cloneComputation(new Computation(this.name, this.instructions, this.root(root)));
      return new XlaComputation({ name: this.name, entry, inputOutputAlias: [...this.aliases] });
    });
  }

  /** Whether `op` is known before the program runs: it depends on no parameter, random number or side effect. */
  isConstant(op: XlaOp): boolean {
    return this.named(() => !this.variable.has(this.own("the op", op)));
  }

  /** A computation without parameters that gives the value of the constant `op`. */
  buildConstantSubGraph(op: XlaOp): XlaComputation {
    if (!this.isConstant(op)) {
      throw invalidArgument(`Builder ${this.name}: ${op.instruction.name} is not known until the program runs`);
    }
    const ordered = new Set<Instruction>();
    const stack = [{ instruction: op.instruction, expanded: false }];
    for (let frame = stack.pop(); frame; frame = stack.pop()) {
      const { instruction, expanded } = frame;
      if (expanded) ordered.add(instruction);
      if (ordered.has(instruction)) continue;
      stack.push({ instruction, expanded: true });
      for (const operand of instruction.operands) stack.push({ instruction: operand, expanded: false });
    }
    const name = `${this.name}_constant`;
    const entry = cloneComputation(new Computation(name, [...ordered], op.instruction));
    return new XlaComputation({ name, entry, inputOutputAlias: [] });
  }

  private checked(op: Op, operands: readonly XlaOp[], options: InstructionOptions): Instruction {
    const inputs = operands.map((operand, i) => this.own(`operand ${i} of ${op.opcode}`, operand));
    const declared = options.shape;
    if ("shape" in options) checkDeclared(declared as Shape);
    if (declared) verifyWellFormed(declared);
    const inferred = inferShape(
      op,
      inputs.map((input) => input.shape),
      declared,
    );
    verifyWellFormed(inferred);
    if (declared && !compatible(declared, inferred)) {
      throw mismatch(`the shape of ${op.opcode}`, formatShape(inferred), formatShape(declared));
    }
    if (op.opcode === "parameter" && this.parameters.has(op.number)) {
      throw invalidArgument(`parameter ${op.number} is already defined`);
    }
    const name = options.name || `${op.opcode}.${this.instructions.length}`;
    const instruction: Instruction = { ...op, name, shape: declared ?? inferred, operands: inputs };
    if (this.metadata) instruction.metadata = this.metadata;
    if (options.backendConfig) instruction.backendConfig = options.backendConfig;
    return instruction;
  }

  private isVariable(instruction: Instruction): boolean {
    if (instruction.opcode === "parameter" || varies(instruction)) return true;
    if (instruction.operands.some((operand) => this.variable.has(operand))) return true;
    return calledComputations(instruction).some((callee) => {
      const known =
        this.variableCallees.get(callee) ?? computationsPostOrder(callee).some((c) => c.instructions.some(varies));
      this.variableCallees.set(callee, known);
      return known;
    });
  }

  private own(what: string, op: XlaOp): Instruction {
    if (!(op instanceof XlaOp)) throw mismatch(what, "an XlaOp", String(op));
    if (op.builder === this) return op.instruction;
    throw mismatch(what, "from this builder", `${op.instruction.name} of another builder, ${op.builder.name}`);
  }

  private root(root: XlaOp | undefined): Instruction {
    const instruction = root === undefined ? this.instructions.at(-1) : this.own("the root", root);
    if (!instruction) throw invalidArgument("expected at least one op, got none");
    return instruction;
  }

  private named<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw error instanceof HloomError ? withContext(`Builder ${this.name}`, error) : error;
    }
  }
}
