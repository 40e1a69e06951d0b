import type { XlaBuilder, XlaOp } from "@hloom/hlo";
import type { DType, HostArray } from "@hloom/shape";

/** An input, by its position among all of the node's data inputs, or by its name in the op's definition. */
export type InputId = number | string;

/** A shape as TensorFlow declares it: -1 is an unknown dimension, and `null` is an unknown rank. */
export type PartialShape = readonly number[] | null;

/** A node's attributes, defaults filled in. A getter throws for one that is absent or of another type. */
export interface AttrGetters {
  hasAttr(name: string): boolean;
  intAttr(name: string): number;
  intsAttr(name: string): readonly number[];
  floatAttr(name: string): number;
  floatsAttr(name: string): readonly number[];
  boolAttr(name: string): boolean;
  stringAttr(name: string): string;
  stringsAttr(name: string): readonly string[];
  typeAttr(name: string): DType;
  shapeAttr(name: string): PartialShape;
  tensorAttr(name: string): HostArray;
}

/** What a kernel knows of the node that it compiles. The node has been checked against its op's definition. */
export interface XlaOpKernelContext extends AttrGetters {
  readonly builder: XlaBuilder;
  readonly nodeName: string;
  readonly opType: string;

  readonly numInputs: number;
  input(id: InputId): XlaOp;
  /** The inputs that make up the list argument `name`, such as `values` of `Pack`. */
  inputList(name: string): XlaOp[];
  inputType(id: InputId): DType;
  inputShape(id: InputId): readonly number[];

  /** The input's value, which the interpreter works out. Throws, `refusal` if given, if it depends on parameters. */
  constantInput(id: InputId, refusal?: () => Error): HostArray;
  /** The same, or `undefined` if it is known only at run time. */
  tryConstantInput(id: InputId): HostArray | undefined;
  /** A constant input of any integer type and any rank, flattened. Values beyond 2^53 are rounded. */
  constantInputAsInts(id: InputId): number[];
  /** A constant input of any integer type that has one element. */
  constantInputAsInt(id: InputId): number;
  constantInputList(name: string): HostArray[];
  /** The value of any array built so far, or `undefined` if it is known only at run time. */
  tryEvaluate(op: XlaOp): HostArray | undefined;

  readonly numOutputs: number;
  expectedOutputType(index: number): DType;

  /**
   * Says that the shape of the result is right only if `condition` holds, which the values of `needed` would settle.
   * Gives `false` if the run will not check it.
   */
  assume(condition: XlaOp, needed: readonly InputId[]): boolean;
  /** Tells the user, once and under the node's name, that some inputs will not give TensorFlow's result. */
  warn(message: string): void;
}

/**
 * Builds the HLO of one node and returns its outputs, all of them and in order; their dtypes are checked. What it
 * throws is prefixed with the node's name and op.
 */
export type XlaOpKernel = (context: XlaOpKernelContext) => XlaOp | readonly XlaOp[];
