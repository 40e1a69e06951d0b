import { XlaOp } from "@hloom/hlo";
import { reshape } from "@hloom/hlo/ops";
import { type DType, elementCount, type HostArray, isDType, isInteger } from "@hloom/shape";
import { HloomError, internalError, invalidArgument, unimplemented } from "@hloom/status";
import { dynamicShape } from "../dynamic-shape.js";
import { type NameAttrList, type PlainAttr, textOf } from "../graph/attr-value.js";
import { asDType, storageTypeOf } from "../graph/data-types.js";
import { type ArgRange, Node, nodeDef } from "../graph/node.js";
import { OpRegistry } from "../graph/op-def.js";
import { tensorFromProto } from "../graph/tensor-proto.js";
import type { InputId, PartialShape, XlaOpKernelContext } from "../kernels/context.js";
import type { Tracer } from "./tracer.js";
import { describeValue, isList, isResource, type Resource, type TensorList, type Value } from "./values.js";

/** A splat of a few bytes can have any size, and a list of numbers takes far more memory than an array. */
const MAX_LISTED_INTS = 2 ** 20;

/** A kernel that may take and give handles and lists. */
export type CoreKernel = (context: NodeContext) => Value | readonly Value[];

/** What the nodes of one program share while it is traced. */
export interface Compilation {
  readonly tracer: Tracer;
  kernelFor(node: Node, inputs: readonly Value[]): CoreKernel | undefined;
  call(func: NameAttrList, args: readonly Value[]): Value[];
  /** The variable that a `VarHandleOp` or a `VariableV2` stands for. */
  variable(node: Node): Resource;
  savedValue(name: string): XlaOp | undefined;
  /** As `XlaOpKernelContext.assume`, where `needed` would settle it. */
  assume(condition: XlaOp, needed: readonly XlaOp[]): boolean;
  /** The variables whose saved values have been written over, and bear on `results`. */
  stateOf(results: readonly XlaOp[]): string[];
  warn(message: string): void;
}

/** An error that names the innermost node already. */
class PlacedError extends HloomError {}

export function atPlace<T>(place: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof PlacedError) throw error;
    // The engine throws a RangeError when it runs out of memory or of stack.
    const foreign = error instanceof RangeError ? "RESOURCE_EXHAUSTED" : "INTERNAL";
    const reason = (error instanceof Error ? error.message : String(error)).replace(/^Builder [^:]*: /, "");
    throw new PlacedError(error instanceof HloomError ? error.code : foreign, `${place}: ${reason}`, { cause: error });
  }
}

export function asTensor(value: Value, what: string): XlaOp {
  if (value instanceof XlaOp) return value;
  throw unimplemented(`expected ${what} to be a tensor of numbers, got ${describeValue(value)}`);
}

export function asScalar(value: Value, what: string): XlaOp {
  const tensor = asTensor(value, what);
  if (elementCount(tensor.dimensions) === 1) return reshape(tensor, []);
  throw invalidArgument(`expected ${what} to be a scalar, got ${describeValue(value)}`);
}

export class NodeContext implements XlaOpKernelContext {
  constructor(
    readonly compilation: Compilation,
    readonly node: Node,
    readonly values: readonly Value[],
  ) {}

  get builder(): Tracer {
    return this.compilation.tracer;
  }
  get nodeName(): string {
    return this.node.name;
  }
  get opType(): string {
    return this.node.op;
  }
  get numInputs(): number {
    return this.values.length;
  }
  get numOutputs(): number {
    return this.node.outputTypes.length;
  }

  #range(name: string): ArgRange {
    const range = this.node.inputRanges.find(({ arg }) => arg.name === name);
    if (!range) throw internalError(`the op has no input named ${name}`);
    return range;
  }

  #position(id: InputId): number {
    const position = typeof id === "number" ? id : this.#range(id).start;
    if (!this.values[position]) throw internalError(`the node has no input ${id}`);
    return position;
  }

  #describeInput(id: InputId): string {
    const position = this.#position(id);
    const range = this.node.inputRanges.find(({ start, count }) => position < start + count);
    return `input ${position} (${range?.arg.name})`;
  }

  #positions(name: string): number[] {
    const { start, count } = this.#range(name);
    return Array.from({ length: count }, (_, i) => start + i);
  }

  value(id: InputId): Value {
    return this.values[this.#position(id)];
  }
  input(id: InputId): XlaOp {
    const value = this.value(id);
    return value instanceof XlaOp ? value : asTensor(value, this.#describeInput(id));
  }
  scalar(id: InputId): XlaOp {
    return asScalar(this.value(id), this.#describeInput(id));
  }
  list(id: InputId): TensorList {
    const value = this.value(id);
    if (isList(value)) return value;
    throw invalidArgument(`expected ${this.#describeInput(id)} to be a list, got ${describeValue(value)}`);
  }
  resource(id: InputId): Resource {
    const value = this.value(id);
    if (isResource(value)) return value;
    throw invalidArgument(`expected ${this.#describeInput(id)} to be a resource, got ${describeValue(value)}`);
  }
  inputList(name: string): XlaOp[] {
    return this.#positions(name).map((position) => this.input(position));
  }
  inputType(id: InputId): DType {
    return this.input(id).dtype;
  }
  inputShape(id: InputId): readonly number[] {
    return this.input(id).dimensions;
  }

  tryEvaluate(op: XlaOp): HostArray | undefined {
    return this.builder.valueOfOp(op);
  }
  tryConstantInput(id: InputId): HostArray | undefined {
    return this.tryEvaluate(this.input(id));
  }
  constantInput(id: InputId, refusal?: () => Error): HostArray {
    const value = this.builder.neededValueOf(this.input(id));
    if (value) return value;
    if (refusal) throw refusal();
    throw dynamicShape(
      `${this.#describeInput(id)} must be a compile-time constant, because XLA's shapes are static, but it is known only at run time`,
      { needed: [this.input(id)] },
    );
  }
  constantInputList(name: string): HostArray[] {
    return this.#positions(name).map((position) => this.constantInput(position));
  }
  constantInputAsInts(id: InputId): number[] {
    const count = elementCount(this.inputShape(id));
    if (count > MAX_LISTED_INTS)
      throw invalidArgument(
        `expected ${this.#describeInput(id)} to have at most ${MAX_LISTED_INTS} elements, got ${count}`,
      );
    const { dtype, data } = this.constantInput(id);
    if (!isInteger(dtype)) throw invalidArgument(`expected ${this.#describeInput(id)} to be of integers, got ${dtype}`);
    return Array.from<number | bigint, number>(data, Number);
  }
  constantInputAsInt(id: InputId): number {
    this.scalar(id);
    return this.constantInputAsInts(id)[0];
  }
  expectedOutputType(index: number): DType {
    return asDType(this.node.outputTypes[index] ?? "invalid");
  }
  assume(condition: XlaOp, needed: readonly InputId[]): boolean {
    return this.compilation.assume(
      condition,
      needed.map((id) => this.input(id)),
    );
  }
  warn(message: string): void {
    this.compilation.warn(`${this.node.describe()}: ${message}`);
  }

  hasAttr(name: string): boolean {
    return this.node.findAttr(name) !== undefined;
  }
  intAttr(name: string): number {
    return this.node.attr(name, "int");
  }
  intsAttr(name: string): readonly number[] {
    return this.node.listAttr(name, "int");
  }
  floatAttr(name: string): number {
    return this.node.attr(name, "float");
  }
  floatsAttr(name: string): readonly number[] {
    return this.node.listAttr(name, "float");
  }
  boolAttr(name: string): boolean {
    return this.node.attr(name, "bool");
  }
  stringAttr(name: string): string {
    return textOf(this.node.attr(name, "string"));
  }
  stringsAttr(name: string): readonly string[] {
    return this.node.listAttr(name, "string").map(textOf);
  }
  typeAttr(name: string): DType {
    return asDType(this.node.attr(name, "type"));
  }
  shapeAttr(name: string): PartialShape {
    return this.node.attr(name, "shape");
  }
  tensorAttr(name: string): HostArray {
    return tensorFromProto(this.node.attr(name, "tensor"));
  }

  /** Compiles another op, of one output and no list of inputs. Its type attributes follow from the inputs. */
  invoke(op: string, inputs: readonly XlaOp[], attrs: Readonly<Record<string, PlainAttr>> = {}): XlaOp {
    const opDef = new OpRegistry().lookUp(op);
    const typed = opDef?.inputs.flatMap(({ type }, i) => (opDef.attrs.has(type) ? [[type, inputs[i].dtype]] : []));
    const def = nodeDef(this.nodeName, op, inputs.map(String), { ...Object.fromEntries(typed ?? []), ...attrs });
    return asTensor(runKernel(this.compilation, new Node(def, opDef), inputs)[0], "the result");
  }
}

export function runKernel(compilation: Compilation, node: Node, inputs: readonly Value[]): readonly Value[] {
  const kernel = compilation.kernelFor(node, inputs);
  if (!kernel) throw unimplemented(`the op ${node.op} is not implemented`);
  const result = kernel(new NodeContext(compilation, node, inputs));
  const outputs: readonly Value[] = Array.isArray(result) ? result : [result];
  const { outputTypes } = node;
  if (outputs.length !== outputTypes.length)
    throw invalidArgument(`expected ${outputTypes.length} outputs, got ${outputs.length}`);
  for (const [i, output] of outputs.entries()) {
    if (
      output instanceof XlaOp
        ? output.dtype === storageTypeOf(outputTypes[i])
        : output && (!isDType(outputTypes[i]) || isResource(output))
    )
      continue;
    throw invalidArgument(
      `expected output ${i} to be of ${outputTypes[i]}, got ${output ? describeValue(output) : output}`,
    );
  }
  return outputs;
}
