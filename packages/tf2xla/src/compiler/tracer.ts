import { type Instruction, type InstructionOptions, type Op, XlaBuilder, XlaOp } from "@hloom/hlo";
import { constantLiteral, parameter } from "@hloom/hlo/ops";
import { bytesOf, type HostArray, isInteger, isTupleLiteral, LIMITS, type Shape, sameNumbers } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import { postOrder } from "../graph/order.js";
import { ConstantEvaluator } from "./constants.js";
import { ALWAYS, type Guard, predicateOf, without } from "./guard.js";
import { selectValue } from "./unify.js";
import type { Resource, Value } from "./values.js";

/** What is folded only because it can be. Beyond this are weights, which are the compiler's to read. */
const CHEAP_BYTES = 2 ** 16;
/** What is folded because an op needs the value. */
const NEEDED_BYTES = 2 ** 26;
/** Calls and control flow are compiled by recursion, each level in a dozen frames. */
export const MAX_DEPTH = 150;

export type Writes = ReadonlyMap<Resource, Value>;

/**
 * Builds a whole program as one flat graph, with calls inlined, so that a constant is known wherever it goes. A loop's
 * body or a branch is whatever was built since some time, and `Region` cuts it out afterwards.
 */
export class Tracer extends XlaBuilder {
  /** Of the node that is being compiled. */
  guard: Guard = ALWAYS;
  /** Those of the loops and branches around it. */
  #outerGuard: Guard = ALWAYS;
  /** These two together say that unrolling may give a constant that was missed. */
  hasCountedLoop = false;
  hasMissedConstant = false;
  /** Where shapes are checked: a `pred` that is set once one has been guessed wrong, which makes the run void. */
  wrongGuess: Resource | undefined;
  readonly #times = new Map<Instruction, number>();
  readonly #evaluator = new ConstantEvaluator();
  readonly #constants = new WeakMap<HostArray, XlaOp>();
  readonly #folded = new Set<Instruction>();
  #clock = 0;
  #depth = 0;
  #placeholders = 0;
  /** What each resource held before the innermost `speculate` wrote to it. */
  #journal: Map<Resource, Value | undefined> | undefined;

  /** `unrollsLoops` unrolls every loop that can be, and not only those that must be. */
  constructor(
    name: string,
    readonly unrollsLoops = false,
  ) {
    super(name);
  }

  override addInstruction(op: Op, operands: readonly XlaOp[], options?: InstructionOptions): XlaOp {
    const result = super.addInstruction(op, operands, options);
    this.#times.set(result.instruction, this.tick());
    return result;
  }

  /** The time, which each instruction and each node advances. A few nested calls can ask for any number of both. */
  tick(): number {
    if (this.#clock < 2 * LIMITS.instructions) return this.#clock++;
    throw new HloomError(
      "RESOURCE_EXHAUSTED",
      `With its calls inlined, the graph takes over ${this.#clock} nodes and instructions`,
    );
  }

  timeOf(instruction: Instruction): number {
    return this.#times.get(instruction) ?? 0;
  }

  /** Whether the node that is being compiled is certain to run. */
  get isUnconditional(): boolean {
    return !this.#journal && this.guard.length === 0;
  }

  /** Every choice of a `Switch` that the node depends on. */
  get fullGuard(): Guard {
    return this.#outerGuard.concat(this.guard);
  }

  /** An array whose value is not known: a parameter of the program, or a part of a loop's state. */
  placeholder(shape: Shape, name?: string): XlaOp {
    return parameter(this, this.#placeholders++, shape, name);
  }

  /** One instruction for each array, which it refers to, so that a weight is packed once. */
  constant(array: HostArray): XlaOp {
    const op = this.#constants.get(array) ?? constantLiteral(this, array);
    this.#constants.set(array, op);
    return op;
  }

  valueOfOp({ instruction }: Pick<XlaOp, "instruction">, maxBytes = CHEAP_BYTES): HostArray | undefined {
    const value = this.#evaluate(instruction, maxBytes);
    if (value) this.#folded.add(instruction);
    return value;
  }

  /** All that `results` may depend on, whether by an edge or by a value that was used at compile time. */
  sourcesOf(results: readonly XlaOp[]): Set<Instruction> {
    const roots = results.map(({ instruction }) => instruction).concat(Array.from(this.#folded));
    return new Set(postOrder(roots, ({ operands }) => operands));
  }

  #evaluate(instruction: Instruction, maxBytes = CHEAP_BYTES): HostArray | undefined {
    const literal = this.#evaluator.evaluate(instruction, maxBytes);
    return literal && !isTupleLiteral(literal) ? literal : undefined;
  }

  /** For an op that cannot do without the value. */
  neededValueOf(op: XlaOp): HostArray | undefined {
    const value = this.valueOfOp(op, NEEDED_BYTES) ?? this.#clampedValueOf(op);
    if (!value) this.hasMissedConstant = true;
    return value;
  }

  /** `min(a, max(b, x))` is `a` if `a <= b`, whatever the integer `x` is. That is how `bincount` is given a fixed size. */
  #clampedValueOf({ instruction: outer, dtype, rank }: XlaOp): HostArray | undefined {
    const inner = outer.operands.find(({ opcode }) => opcode === "maximum");
    if (outer.opcode !== "minimum" || !inner || rank > 0 || !isInteger(dtype)) return undefined;
    const [high, low] = [outer, inner].map(({ operands }) =>
      operands.map((instruction) => this.valueOfOp({ instruction })).find(Boolean),
    );
    return high && low && high.data[0] <= low.data[0] ? high : undefined;
  }

  /** The value of an array of one element. */
  numberOf(op: XlaOp): number | undefined {
    const array = this.valueOfOp(op);
    return array && Number(array.data[0]);
  }

  /** Whether two arrays of one type are certain to be equal. Only scalars and vectors are compared by value. */
  same(a: XlaOp, b: XlaOp): boolean {
    if (a.instruction === b.instruction) return true;
    if (a.rank > 1 || a.dimensions[0] > LIMITS.rank || !sameNumbers(a.dimensions, b.dimensions)) return false;
    const first = this.#evaluate(a.instruction);
    const second = first && this.#evaluate(b.instruction);
    if (!first || !second) return false;
    const bytes = bytesOf(second);
    return bytesOf(first).every((byte, i) => byte === bytes[i]);
  }

  read({ name, value }: Resource): Value {
    if (value) return value;
    throw new HloomError(
      "FAILED_PRECONDITION",
      `the variable ${name} has no value. A GraphDef holds none: freeze it, or save a SavedModel with the variable in it`,
    );
  }

  /** A variable of TensorFlow 1 as its value, and anything else as it is. */
  dereference(value: Value): Value {
    return !(value instanceof XlaOp) && value.kind === "resource" && value.isRef ? this.read(value) : value;
  }

  write(resource: Resource, value: Value): void {
    const guard = without(this.guard, resource.guard ?? ALWAYS);
    const guarded = guard.length > 0 ? selectValue(this, predicateOf(guard), value, resource.value) : value;
    if (!this.#journal?.has(resource)) this.#journal?.set(resource, resource.value);
    resource.value = guarded;
  }

  /** Traces code that may not run. Its writes to resources from outside it are returned, and undone. */
  speculate<T>(trace: () => T): { result: T; writes: Writes } {
    const saved = [this.#journal, this.guard, this.#outerGuard] as const;
    const since = this.tick();
    const journal = new Map<Resource, Value | undefined>();
    [this.#journal, this.guard, this.#outerGuard] = [journal, ALWAYS, this.fullGuard];
    try {
      const result = trace();
      const written = Array.from(journal.keys()).filter(({ createdAt = -1 }) => createdAt < since);
      return { result, writes: new Map(written.map((resource) => [resource, this.read(resource)])) };
    } finally {
      for (const [resource, value] of journal) resource.value = value;
      [this.#journal, this.guard, this.#outerGuard] = saved;
    }
  }

  nested<T>(trace: () => T): T {
    if (this.#depth >= MAX_DEPTH) {
      throw new HloomError(
        "RESOURCE_EXHAUSTED",
        `Calls and control flow nest over ${MAX_DEPTH} deep. HLO has no recursion, so a function cannot call itself`,
      );
    }
    this.#depth++;
    try {
      return trace();
    } finally {
      this.#depth--;
    }
  }
}
