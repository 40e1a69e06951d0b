import { arrayShape, elementCount, type Shape, sameNumbers } from "@hloom/shape";
import type { GatherDimensionNumbers, PaddingDimension, ScatterDimensionNumbers } from "../../ir/opcodes.js";
import type { XlaBuilder } from "../xla-builder.js";
import type { XlaComputation } from "../xla-computation.js";
import type { XlaOp } from "../xla-op.js";
import { checkAxis, checkCount, type Dimensions, emit, entryOf, listOf, range, wrongCall } from "./support.js";

/** Puts new dimensions of `sizes` in front of the operand's. */
export const broadcast = (operand: XlaOp, sizes: Dimensions): XlaOp =>
  broadcastInDim(operand, [...sizes, ...operand.dimensions], range(operand.rank, sizes.length));

/** Dimension `i` of the operand becomes dimension `broadcastDimensions[i]`, whose size it has unless its own is 1. */
export function broadcastInDim(operand: XlaOp, sizes: Dimensions, broadcastDimensions: Dimensions): XlaOp {
  const from = operand.dimensions;
  checkCount(operand, "broadcast", "the broadcast dimensions", broadcastDimensions, from.length);
  if (sameNumbers(from, sizes) && broadcastDimensions.every((to, i) => to === i)) return operand;
  const distinct = new Set(broadcastDimensions.filter((to) => sizes[to] !== undefined));
  if (distinct.size !== from.length) {
    const expected = `distinct broadcast dimensions under ${sizes.length}`;
    throw wrongCall(operand.builder, "broadcast", `expected ${expected}, got {${broadcastDimensions}}`);
  }
  // HLO's broadcast does not stretch, so dimensions of size 1 are dropped first.
  const kept = range(from.length).filter((i) => from[i] !== 1 || sizes[broadcastDimensions[i]] === 1);
  const squeezed = reshape(
    operand,
    kept.map((i) => from[i]),
  );
  const dimensions = kept.map((i) => broadcastDimensions[i]);
  return emit({ opcode: "broadcast", dimensions }, [squeezed], arrayShape(operand.dtype, [...sizes]));
}

export const reshape = (operand: XlaOp, sizes: Dimensions): XlaOp =>
  sameNumbers(operand.dimensions, sizes)
    ? operand
    : emit({ opcode: "reshape" }, [operand], arrayShape(operand.dtype, [...sizes]));

/** Merges consecutive `dimensions` into one. */
export function collapse(operand: XlaOp, dimensions: Dimensions): XlaOp {
  for (const axis of dimensions) checkAxis(operand, "collapse", axis);
  if (dimensions.length < 2) return operand;
  const [first] = dimensions;
  if (!sameNumbers(dimensions, range(dimensions.length, first))) {
    throw wrongCall(operand.builder, "collapse", `expected consecutive dimensions, got {${dimensions}}`);
  }
  const merged = elementCount(dimensions.map((axis) => operand.dimensions[axis]));
  return reshape(operand, operand.dimensions.toSpliced(first, dimensions.length, merged));
}

export const transpose = (operand: XlaOp, permutation: Dimensions): XlaOp =>
  sameNumbers(permutation, range(operand.rank))
    ? operand
    : emit({ opcode: "transpose", permutation: [...permutation] }, [operand]);

export const rev = (operand: XlaOp, dimensions: Dimensions): XlaOp =>
  dimensions.length === 0 ? operand : emit({ opcode: "reverse", dimensions: [...dimensions] }, [operand]);

export function slice(
  operand: XlaOp,
  starts: Dimensions,
  limits: Dimensions,
  strides: Dimensions = starts.map(() => 1),
): XlaOp {
  checkCount(operand, "slice", "the starts", starts, operand.rank);
  checkCount(operand, "slice", "the limits", limits, operand.rank);
  checkCount(operand, "slice", "the strides", strides, operand.rank);
  if (operand.dimensions.every((size, i) => starts[i] === 0 && limits[i] === size && strides[i] === 1)) return operand;
  return emit({ opcode: "slice", slice: starts.map((start, i) => ({ start, limit: limits[i], stride: strides[i] })) }, [
    operand,
  ]);
}

export function sliceInDim(operand: XlaOp, start: number, limit: number, stride: number, dimension: number): XlaOp {
  checkAxis(operand, "slice", dimension);
  const only = (value: number, rest: number) => operand.dimensions.map((_, i) => (i === dimension ? value : rest));
  return slice(operand, only(start, 0), operand.dimensions.with(dimension, limit), only(stride, 1));
}

export const dynamicSlice = (operand: XlaOp, starts: readonly XlaOp[], sliceSizes: Dimensions): XlaOp =>
  emit({ opcode: "dynamic-slice", dynamicSliceSizes: [...sliceSizes] }, [operand, ...starts]);

export const dynamicUpdateSlice = (operand: XlaOp, update: XlaOp, starts: readonly XlaOp[]): XlaOp =>
  emit({ opcode: "dynamic-update-slice" }, [operand, update, ...starts]);

export const concatInDim = (builder: XlaBuilder, operands: readonly XlaOp[], dimension: number): XlaOp =>
  builder.addInstruction({ opcode: "concatenate", dimension }, operands);

/** What an entry of `paddingConfig` leaves out is 0. */
export function pad(operand: XlaOp, value: XlaOp, paddingConfig: readonly Partial<PaddingDimension>[]): XlaOp {
  const padding = paddingConfig.map(({ low = 0, high = 0, interior = 0 }) => ({ low, high, interior }));
  if (!padding.every(({ low, high }) => Number.isInteger(low) && Number.isInteger(high))) {
    throw wrongCall(operand.builder, "pad", `expected whole numbers, got ${JSON.stringify(paddingConfig)}`);
  }
  return emit({ opcode: "pad", padding }, [operand, value]);
}

export function padInDim(operand: XlaOp, value: XlaOp, dimension: number, low: number, high: number): XlaOp {
  checkAxis(operand, "pad", dimension);
  return pad(
    operand,
    value,
    operand.dimensions.map((_, i) => (i === dimension ? { low, high } : {})),
  );
}

export const copy = (operand: XlaOp): XlaOp => emit({ opcode: "copy" }, [operand]);
export const bitcast = (operand: XlaOp, shape: Shape): XlaOp => emit({ opcode: "bitcast" }, [operand], shape);
export const getDimensionSize = (operand: XlaOp, dimension: number): XlaOp =>
  emit({ opcode: "get-dimension-size", dimension }, [operand]);

/** A list that `numbers` leaves out is empty. */
export function gather(
  operand: XlaOp,
  startIndices: XlaOp,
  numbers: Partial<GatherDimensionNumbers> & { readonly indexVectorDim: number },
  sliceSizes: Dimensions,
  indicesAreSorted = false,
): XlaOp {
  const {
    offsetDims = [],
    collapsedSliceDims = [],
    startIndexMap = [],
    operandBatchingDims = [],
    startIndicesBatchingDims = [],
    indexVectorDim,
  } = numbers;
  const lists = structuredClone({
    offsetDims,
    collapsedSliceDims,
    startIndexMap,
    operandBatchingDims,
    startIndicesBatchingDims,
    sliceSizes,
  });
  return emit({ opcode: "gather", ...lists, indexVectorDim, ...(indicesAreSorted && { indicesAreSorted }) }, [
    operand,
    startIndices,
  ]);
}

/** A list that `numbers` leaves out is empty. Several operands give a tuple. */
export function scatter(
  operands: XlaOp | readonly XlaOp[],
  scatterIndices: XlaOp,
  updates: XlaOp | readonly XlaOp[],
  updateComputation: XlaComputation,
  numbers: Partial<ScatterDimensionNumbers> & { readonly indexVectorDim: number },
  indicesAreSorted = false,
  uniqueIndices = false,
): XlaOp {
  const {
    updateWindowDims = [],
    insertedWindowDims = [],
    scatterDimsToOperandDims = [],
    inputBatchingDims = [],
    scatterIndicesBatchingDims = [],
    indexVectorDim,
  } = numbers;
  const lists = structuredClone({
    updateWindowDims,
    insertedWindowDims,
    scatterDimsToOperandDims,
    inputBatchingDims,
    scatterIndicesBatchingDims,
  });
  const promises = { ...(indicesAreSorted && { indicesAreSorted }), ...(uniqueIndices && { uniqueIndices }) };
  const toApply = entryOf("scatter", updateComputation);
  return emit({ opcode: "scatter", ...lists, indexVectorDim, toApply, ...promises }, [
    ...listOf(operands),
    scatterIndices,
    ...listOf(updates),
  ]);
}
