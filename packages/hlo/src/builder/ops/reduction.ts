import { arrayShape, type DType } from "@hloom/shape";
import type { XlaBuilder } from "../xla-builder.js";
import type { XlaComputation } from "../xla-computation.js";
import type { XlaOp } from "../xla-op.js";
import { parameter } from "./constants.js";
import { add, and, ge, gtTotalOrder, ltTotalOrder, max, min, mul, or } from "./elementwise.js";
import { builderOf, type Dimensions, emit, entryOf, listOf, range } from "./support.js";
import { makeWindow, type Padding, type WindowOptions } from "./window.js";

type Operands = XlaOp | readonly XlaOp[];
type Combine = (x: XlaOp, y: XlaOp) => XlaOp;

/** Several operands give a tuple. */
export const reduce = (
  operands: Operands,
  initValues: Operands,
  computation: XlaComputation,
  dimensions: Dimensions,
): XlaOp =>
  emit({ opcode: "reduce", dimensions: [...dimensions], toApply: entryOf("reduce", computation) }, [
    ...listOf(operands),
    ...listOf(initValues),
  ]);

export const reduceAll = (operand: XlaOp, initValue: XlaOp, computation: XlaComputation): XlaOp =>
  reduce(operand, initValue, computation, range(operand.rank));

export function reduceWindow(
  operands: Operands,
  initValues: Operands,
  computation: XlaComputation,
  windowDimensions: Dimensions,
  windowStrides: Dimensions,
  padding: Padding,
  dilations: Omit<WindowOptions, "windowReversal"> = {},
): XlaOp {
  const inputs = listOf(operands);
  const builder = builderOf("reduce-window", inputs);
  const window = makeWindow(
    "reduce-window",
    inputs[0],
    inputs[0].dimensions,
    windowDimensions,
    windowStrides,
    padding,
    dilations,
  );
  return builder.addInstruction({ opcode: "reduce-window", window, toApply: entryOf("reduce-window", computation) }, [
    ...inputs,
    ...listOf(initValues),
  ]);
}

export function selectAndScatter(
  operand: XlaOp,
  select: XlaComputation,
  windowDimensions: Dimensions,
  windowStrides: Dimensions,
  padding: Padding,
  source: XlaOp,
  initValue: XlaOp,
  scatter: XlaComputation,
): XlaOp {
  const opcode = "select-and-scatter";
  const window = makeWindow(opcode, operand, operand.dimensions, windowDimensions, windowStrides, padding);
  return emit({ opcode, window, select: entryOf(opcode, select), scatter: entryOf(opcode, scatter) }, [
    operand,
    source,
    initValue,
  ]);
}

export const map = (
  builder: XlaBuilder,
  operands: readonly XlaOp[],
  computation: XlaComputation,
  dimensions: Dimensions = range(operands[0]?.rank ?? 0),
): XlaOp =>
  builder.addInstruction(
    { opcode: "map", dimensions: [...dimensions], toApply: entryOf("map", computation) },
    operands,
  );

/** Several operands give a tuple. Dimension -1 is the last. */
export function sort(operands: Operands, comparator: XlaComputation, dimension = -1, isStable = false): XlaOp {
  const inputs = listOf(operands);
  const builder = builderOf("sort", inputs);
  const axis = dimension === -1 ? inputs[0].rank - 1 : dimension;
  return builder.addInstruction(
    { opcode: "sort", dimension: axis, toApply: entryOf("sort", comparator), ...(isStable && { isStable }) },
    inputs,
  );
}

/** A tuple of the values and their indices along the last dimension. */
export const topK = (operand: XlaOp, k: number, largest = true): XlaOp =>
  emit({ opcode: "topk", k, largest }, [operand]);

/** The computation `(x, y) => combine(x, y)` on two scalars of `dtype`. */
export function createScalarComputation(
  name: string,
  dtype: DType,
  builder: XlaBuilder,
  combine: Combine,
): XlaComputation {
  const sub = builder.createSubBuilder(`${name}_${dtype}`);
  return sub.build(combine(parameter(sub, 0, arrayShape(dtype), "x"), parameter(sub, 1, arrayShape(dtype), "y")));
}

const scalar =
  (name: string, combine: Combine) =>
  (dtype: DType, builder: XlaBuilder): XlaComputation =>
    createScalarComputation(name, dtype, builder, combine);

export const createScalarAddComputation = scalar("add", add);
export const createScalarMultiplyComputation = scalar("multiply", mul);
export const createScalarMaxComputation = scalar("max", max);
export const createScalarMinComputation = scalar("min", min);
export const createScalarAndComputation = scalar("and", and);
export const createScalarOrComputation = scalar("or", or);
export const createScalarGeComputation = scalar("ge", ge);

const comparator =
  (name: string, precedes: Combine) =>
  (dtypes: readonly DType[], builder: XlaBuilder): XlaComputation => {
    const sub = builder.createSubBuilder(name);
    const [x, y] = dtypes.flatMap((dtype, i) => [0, 1].map((side) => parameter(sub, 2 * i + side, arrayShape(dtype))));
    return sub.build(precedes(x, y));
  };

/** For `sort`: orders operands of `dtypes` by the first of them, rising. */
export const createScalarLtComputation = comparator("less_than", ltTotalOrder);
/** For `sort`: orders operands of `dtypes` by the first of them, falling. */
export const createScalarGtComputation = comparator("greater_than", gtTotalOrder);
