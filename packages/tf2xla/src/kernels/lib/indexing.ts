import type { XlaBuilder, XlaComputation, XlaOp } from "@hloom/hlo";
import { createScalarComputation, gather, reshape, scatter, sliceInDim } from "@hloom/hlo/ops";
import { type DType, elementCount } from "@hloom/shape";
import { asIndices, filled, table } from "./arrays.js";
import { broadcastTo } from "./broadcasting.js";
import { axesExcept, checkDimensions, checkRange, checkRank, type Dimensions, range } from "./checks.js";

/** `tf.gather`. An index out of range is clamped. */
export function gatherAlong(x: XlaOp, indices: XlaOp, axis: number, batchDims = 0): XlaOp {
  const picked = indices.dimensions.slice(batchDims);
  const sizes = x.dimensions.toSpliced(axis, 1, ...picked);
  if (elementCount(sizes) === 0) return filled(x.builder, x.dtype, sizes, 0);
  checkRange(`the size of axis ${axis}, which is gathered from,`, x.dimensions[axis], 1);
  const batch = range(batchDims);
  const numbers = {
    offsetDims: axesExcept(sizes.length, [...batch, ...range(picked.length, axis)]),
    collapsedSliceDims: [axis],
    startIndexMap: [axis],
    operandBatchingDims: batch,
    startIndicesBatchingDims: batch,
    indexVectorDim: indices.rank,
  };
  const sliceSizes = x.dimensions.map((size, i) => (i < batchDims || i === axis ? 1 : size));
  return gather(x, asIndices(indices), numbers, sliceSizes);
}

/** Gathers by known indices. Evenly spaced ones are a slice. */
export function take(x: XlaOp, axis: number, indices: Dimensions, shape: Dimensions = [indices.length]): XlaOp {
  const [first] = indices;
  const step = indices.length > 1 ? indices[1] - first : 1;
  if (indices.length > 0 && step > 0 && indices.every((index, i) => index === first + i * step)) {
    const sliced = sliceInDim(x, first, indices[indices.length - 1] + 1, step, axis);
    return reshape(sliced, x.dimensions.toSpliced(axis, 1, ...shape));
  }
  return gatherAlong(x, table(x.builder, "s32", shape, indices), axis);
}

export type Combiner = (dtype: DType, builder: XlaBuilder) => XlaComputation;

export const overwrite: Combiner = (dtype, builder) =>
  createScalarComputation("overwrite", dtype, builder, (_, update) => update);

/** `tf.tensor_scatter_nd_*`: the last axis of `indices` holds coordinates. An update out of range is dropped. */
export function scatterNd(x: XlaOp, indices: XlaOp, updates: XlaOp, combiner: Combiner): XlaOp {
  checkRank("the indices", indices, 1, Infinity);
  const outer = indices.dimensions.slice(0, -1);
  const depth = checkRange("the length of an index", indices.dimensions[outer.length], 0, x.rank);
  const sizes = [...outer, ...x.dimensions.slice(depth)];
  if (updates.rank > 0) checkDimensions("the updates", updates.dimensions, sizes);
  if (elementCount(sizes) === 0 || elementCount(x.dimensions) === 0) return x;
  const numbers = {
    updateWindowDims: range(x.rank - depth, outer.length),
    insertedWindowDims: range(depth),
    scatterDimsToOperandDims: range(depth),
    indexVectorDim: outer.length,
  };
  return scatter(x, asIndices(indices), broadcastTo(updates, sizes), combiner(x.dtype, x.builder), numbers);
}

/** `scatterNd` into the first axis alone. */
export const scatterRows = (x: XlaOp, rows: XlaOp, updates: XlaOp, combiner: Combiner): XlaOp =>
  scatterNd(x, reshape(rows, [...rows.dimensions, 1]), updates, combiner);
