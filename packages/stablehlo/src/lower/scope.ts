import { type Computation, type Instruction, UnknownOpsError } from "@hloom/hlo";
import { formatShape } from "@hloom/shape";
import { HloomError, invalidArgument, unimplemented, withContext } from "@hloom/status";
import { canonicalName, type Operation, type Region, type Type, textOf, type Value, walk } from "../mlir/ir.js";
import { describeOperation, toMetadata } from "../mlir/location.js";
import { fits, formatType, toShape } from "../mlir/types.js";
import { LoweringBuilder } from "./builder.js";
import { knownValue } from "./fold.js";
import type { ModuleLowering } from "./module-lowering.js";
import { checkLength, OpContext } from "./op-context.js";

/** An error that already names its op. */
export class OperationError extends HloomError {}

/** The values that `regions` use and do not define. */
export function capturedValues(regions: readonly Region[]): Value[] {
  const defined = new Set<Value>();
  const captured = new Set<Value>();
  for (const region of regions) {
    for (const argument of region.arguments) defined.add(argument);
    for (const operation of walk(region)) {
      for (const operand of operation.operands) if (!defined.has(operand)) captured.add(operand);
      for (const result of operation.results) defined.add(result);
      for (const inner of operation.regions) for (const argument of inner.arguments) defined.add(argument);
    }
  }
  return [...captured];
}

const isScalarConstant = ({ opcode, shape }: Instruction): boolean =>
  opcode === "constant" && shape.kind === "array" && shape.dimensions.length === 0;

/** Whether a computation should make the value again rather than be passed it: small constants, and splats. */
export const isCheapConstant = (value: Instruction): boolean =>
  isScalarConstant(value) ||
  knownValue(value) !== undefined ||
  (value.opcode === "broadcast" && isScalarConstant(value.operands[0]));

/** By shapes and not by types, because either side may leave open a dimension that the other knows. */
function checkDeclared(func: Operation, verb: string, types: readonly Type[], values: readonly Instruction[]): void {
  const isCounted = types.length === values.length;
  const at = values.findIndex(({ shape }, i) => isCounted && !fits(shape, types[i]));
  if (isCounted && at < 0) return;
  const [declared, found] = isCounted
    ? [`${formatType(types[at])}${types.length > 1 ? ` as entry ${at}` : ""}`, formatShape(values[at].shape)]
    : [`${types.length} values`, values.length];
  const place = describeOperation({ ...func, name: `Function @${textOf(func.attributes.get("sym_name"))}` });
  throw new OperationError(
    "INVALID_ARGUMENT",
    `${place} declares that it ${verb} ${declared}, but its body ${verb} ${found}`,
  );
}

/** One HLO computation under construction, and what each MLIR value is in it. */
export class Scope {
  readonly module: ModuleLowering;
  readonly builder: LoweringBuilder;
  private readonly values = new Map<Value, Instruction>();

  constructor(module: ModuleLowering) {
    this.module = module;
    this.builder = new LoweringBuilder(module.isPolymorphic);
  }

  bind(value: Value, instruction: Instruction): void {
    this.values.set(value, instruction);
  }

  lookUp(value: Value): Instruction {
    const instruction = this.values.get(value);
    if (instruction) return instruction;
    throw invalidArgument("Expected each operand to be defined before it is used");
  }

  /** A copy here of another computation's constant, or of its splat. */
  copyConstant(value: Instruction): Instruction {
    return this.builder.append({ ...value, operands: value.operands.map((operand) => this.copyConstant(operand)) });
  }

  /** A region of scalars, whose computation has no parameter to spare for what it captures. */
  scalarComputation(region: Region): Computation {
    const inner = new Scope(this.module);
    const parameters = region.arguments.map(({ type }, i) => inner.builder.parameter(i, toShape(type)));
    for (const value of capturedValues([region])) {
      const outer = this.lookUp(value);
      if (outer.opcode !== "constant" && !isCheapConstant(outer)) {
        throw unimplemented("A reducer or a comparator may use no value from outside it but a constant");
      }
      inner.bind(value, inner.copyConstant(outer));
    }
    return inner.build("region", inner.builder.pack(inner.lowerRegion(region, parameters)));
  }

  build(name: string, root: Instruction): Computation {
    return this.builder.build(this.module.uniqueName(name), root);
  }

  /** Appends the body of a function, which is held to the type that it declares, and gives what it returns. */
  lowerFunction(func: Operation, args: readonly Instruction[]): Instruction[] {
    const returned = this.lowerRegion(func.regions[0], args);
    const declared = func.attributes.get("function_type");
    if (declared?.kind !== "type" || declared.type.kind !== "function") return returned;
    checkDeclared(func, "takes", declared.type.inputs, args);
    checkDeclared(func, "returns", declared.type.results, returned);
    return returned;
  }

  /** Appends the ops of `region`, applied to `args`, and gives what it returns. */
  lowerRegion(region: Region, args: readonly Instruction[]): Instruction[] {
    const { metadata } = this.builder;
    this.bindAll("the arguments", region.arguments, args);
    const last = region.operations.at(-1);
    if (!last || canonicalName(last.name) !== "return") {
      // It may be a later version of a return, which is refused as unknown.
      if (last) this.module.ruleFor(last);
      throw invalidArgument(`Expected a region to end in a return, found ${last?.name ?? "an empty one"}`);
    }
    this.module.nested(() => {
      for (const operation of region.operations) if (operation !== last) this.lowerOperation(operation);
    });
    this.builder.metadata = metadata;
    return last.operands.map((operand) => this.lookUp(operand));
  }

  private lowerOperation(operation: Operation): void {
    const rule = this.module.ruleFor(operation);
    try {
      // A line with no file is one of the program's own text.
      const { location, line } = operation;
      this.builder.metadata = toMetadata(location) ?? (line === undefined ? undefined : { sourceLine: line });
      const operands = operation.operands.map((operand) => this.lookUp(operand));
      const lowered = rule(new OpContext(this, operation, operands));
      const { results } = operation;
      const values = !("opcode" in lowered)
        ? lowered
        : results.length === 1
          ? [lowered]
          : this.builder.elements(lowered);
      this.bindAll("the results", results, values);
    } catch (error) {
      if (error instanceof OperationError || error instanceof UnknownOpsError) throw error;
      const { code, message } = withContext(describeOperation(operation), error);
      // The IR's accessors take a tuple in an array's place for a broken invariant. Here it is the file's fault.
      const isMistyped = code === "INTERNAL" && error instanceof HloomError;
      throw new OperationError(isMistyped ? "INVALID_ARGUMENT" : code, message, { cause: error });
    }
  }

  private bindAll(role: string, values: readonly Value[], instructions: readonly Instruction[]): void {
    checkLength(role, values, instructions.length);
    for (let i = 0; i < values.length; i++) {
      const { shape } = instructions[i];
      if (!fits(shape, values[i].type)) {
        const place = values.length === 1 ? role.slice(0, -1) : `entry ${i} of ${role}`;
        throw invalidArgument(`Expected ${place} to be ${formatShape(shape)}, found ${formatType(values[i].type)}`);
      }
      this.bind(values[i], instructions[i]);
    }
  }
}
