import { type ArrayShape, arrayShape } from "@hloom/shape";
import {
  arrayOperands,
  checkAscending,
  checkAxes,
  checkDType,
  checkLength,
  checkRange,
  checkShape,
  mismatch,
  type ShapeRule,
  tupleIfMany,
  withoutAxes,
} from "./checks.js";
import { checkSliceSizes } from "./data-movement.js";
import { INTEGER } from "./dtype-classes.js";
import { checkReducer, checkSameDimensions } from "./reduction.js";

/** A list of dimension numbers, and the attribute that holds it. */
type Named = readonly [name: string, axes: readonly number[]];

/** What gather and scatter share, under different names. */
interface Indexing {
  readonly window: Named;
  readonly collapsed: Named;
  readonly indexMap: Named;
  readonly operandBatching: Named;
  readonly indicesBatching: Named;
  readonly indexVectorDim: number;
}

function checkDisjointAxes([firstName, first]: Named, [secondName, second]: Named, rank: number): void {
  checkAxes(`${firstName} and ${secondName}`, [...first, ...second], rank);
}

/** Returns the sizes of the dimensions of `indices` that enumerate the slices. */
function checkIndexing(operand: ArrayShape, indices: ArrayShape, indexing: Indexing): number[] {
  const { window, collapsed, indexMap, operandBatching, indicesBatching, indexVectorDim } = indexing;
  const rank = operand.dimensions.length;
  checkDType("the indices", indices, INTEGER);
  checkRange("index_vector_dim", indexVectorDim, 0, indices.dimensions.length);
  const batchSizes = withoutAxes(indices.dimensions, [indexVectorDim]);

  checkLength(...indexMap, indices.dimensions[indexVectorDim] ?? 1);
  checkDisjointAxes(indexMap, operandBatching, rank);
  checkDisjointAxes(collapsed, operandBatching, rank);
  checkAscending(...collapsed);
  checkLength(...window, rank - collapsed[1].length - operandBatching[1].length);
  checkAxes(...window, batchSizes.length + window[1].length);
  checkAscending(...window);

  checkLength(...indicesBatching, operandBatching[1].length);
  checkAxes(...indicesBatching, indices.dimensions.length);
  for (const [i, axis] of indicesBatching[1].entries()) {
    if (axis === indexVectorDim) throw mismatch(indicesBatching[0], "apart from index_vector_dim", axis);
    const size = operand.dimensions[operandBatching[1][i]];
    if (indices.dimensions[axis] !== size) {
      throw mismatch(
        `batching dimension ${axis} of the indices`,
        `${size}, as in the operand`,
        indices.dimensions[axis],
      );
    }
  }
  return batchSizes;
}

/** The window's sizes at `windowAxes`, and the batch's sizes in the other places. */
function interleave(windowAxes: readonly number[], window: readonly number[], batch: readonly number[]): number[] {
  let [inWindow, inBatch] = [0, 0];
  return Array.from({ length: window.length + batch.length }, (_, axis) =>
    windowAxes[inWindow] === axis ? window[inWindow++] : batch[inBatch++],
  );
}

export const gatherShape: ShapeRule<"gather"> = (op, operands) => {
  const [operand, indices] = arrayOperands(operands, 2);
  const batchSizes = checkIndexing(operand, indices, {
    window: ["offset_dims", op.offsetDims],
    collapsed: ["collapsed_slice_dims", op.collapsedSliceDims],
    indexMap: ["start_index_map", op.startIndexMap],
    operandBatching: ["operand_batching_dims", op.operandBatchingDims],
    indicesBatching: ["start_indices_batching_dims", op.startIndicesBatchingDims],
    indexVectorDim: op.indexVectorDim,
  });
  checkSliceSizes("slice_sizes", op.sliceSizes, operand);
  const dropped = [...op.collapsedSliceDims, ...op.operandBatchingDims];
  for (const axis of dropped) {
    checkRange(`the slice size of collapsed or batching dimension ${axis}`, op.sliceSizes[axis], 0, 1);
  }
  return arrayShape(operand.dtype, interleave(op.offsetDims, withoutAxes(op.sliceSizes, dropped), batchSizes));
};

export const scatterShape: ShapeRule<"scatter"> = (op, operands) => {
  const arrays = arrayOperands(operands);
  const count = (arrays.length - 1) / 2;
  if (count < 1 || !Number.isInteger(count)) {
    throw mismatch("the operands", "inputs, indices and as many updates as inputs", `${arrays.length} in all`);
  }
  const [inputs, updates] = [arrays.slice(0, count), arrays.slice(count + 1)];
  checkSameDimensions(inputs);
  const batchSizes = checkIndexing(inputs[0], arrays[count], {
    window: ["update_window_dims", op.updateWindowDims],
    collapsed: ["inserted_window_dims", op.insertedWindowDims],
    indexMap: ["scatter_dims_to_operand_dims", op.scatterDimsToOperandDims],
    operandBatching: ["input_batching_dims", op.inputBatchingDims],
    indicesBatching: ["scatter_indices_batching_dims", op.scatterIndicesBatchingDims],
    indexVectorDim: op.indexVectorDim,
  });
  checkLength("the updates' dimensions", updates[0].dimensions, batchSizes.length + op.updateWindowDims.length);
  const bounds = withoutAxes(inputs[0].dimensions, [...op.insertedWindowDims, ...op.inputBatchingDims]);
  const windowSizes = op.updateWindowDims.map((axis, i) => {
    checkRange(`window dimension ${axis} of the updates`, updates[0].dimensions[axis], 0, bounds[i]);
    return updates[0].dimensions[axis];
  });
  const sizes = interleave(op.updateWindowDims, windowSizes, batchSizes);
  for (const [i, update] of updates.entries()) checkShape(`update ${i}`, update, arrayShape(inputs[i].dtype, sizes));
  checkReducer("the combiner", op.toApply, inputs);
  return tupleIfMany(inputs);
};
