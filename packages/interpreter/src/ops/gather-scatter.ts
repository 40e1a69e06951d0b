import type { Instruction } from "@hloom/hlo";
import { copyLiteral, type HostArray, type Literal, rowMajorStrides } from "@hloom/shape";
import { copier } from "../elements.js";
import { type Evaluator, zeroArray } from "../evaluator.js";
import { offsetsOf, otherDimensions, pick } from "../indexing.js";
import { updater } from "../scalar-function.js";

/** What gather and scatter share: each index vector pairs a window of the operand with one of the slices. */
interface Addressing {
  readonly operandShape: readonly number[];
  /** The shape of gather's result, or of scatter's updates. */
  readonly slicesShape: readonly number[];
  readonly windowDims: readonly number[];
  readonly droppedDims: readonly number[];
  readonly indexMap: readonly number[];
  readonly operandBatchingDims: readonly number[];
  readonly indicesBatchingDims: readonly number[];
  readonly indexVectorDim: number;
}

/** Visits each pair of elements. A window that sticks out of the operand is moved inside it, or is skipped whole. */
function forEachPair(
  addressing: Addressing,
  indices: HostArray,
  outOfBounds: "clamp" | "skip",
  visit: (operandIndex: number, slicesIndex: number) => void,
): void {
  const { operandShape, slicesShape, windowDims, indexMap, operandBatchingDims, indexVectorDim } = addressing;
  if (operandShape.includes(0) || slicesShape.includes(0)) return;
  const operandStrides = rowMajorStrides(operandShape);
  const slicesStrides = rowMajorStrides(slicesShape);
  const indicesStrides = rowMajorStrides(indices.shape);

  const keptDims = otherDimensions(operandShape.length, addressing.droppedDims, operandBatchingDims);
  const windowSizes = pick(slicesShape, windowDims);
  const operandWindow = offsetsOf(windowSizes, pick(operandStrides, keptDims));
  const slicesWindow = offsetsOf(windowSizes, pick(slicesStrides, windowDims));
  const lastStarts = indexMap.map(
    (dimension) => operandShape[dimension] - (windowSizes[keptDims.indexOf(dimension)] ?? 1),
  );

  const batchDims = otherDimensions(indices.shape.length, [indexVectorDim]);
  const batchSizes = pick(indices.shape, batchDims);
  const batchingStrides = batchDims.map((dimension) => {
    const pair = addressing.indicesBatchingDims.indexOf(dimension);
    return pair < 0 ? 0 : operandStrides[operandBatchingDims[pair]];
  });
  const vectors = offsetsOf(batchSizes, pick(indicesStrides, batchDims));
  const operandBases = offsetsOf(batchSizes, batchingStrides);
  const slicesBases = offsetsOf(batchSizes, pick(slicesStrides, otherDimensions(slicesShape.length, windowDims)));
  const vectorStride = indicesStrides[indexVectorDim] ?? 0;

  for (let batch = 0; batch < vectors.length; batch++) {
    let base = operandBases[batch];
    let inside = true;
    for (let i = 0; i < indexMap.length; i++) {
      const start = Number(indices.data[vectors[batch] + i * vectorStride]);
      const clamped = Math.min(Math.max(start, 0), lastStarts[i]);
      inside &&= clamped === start;
      base += clamped * operandStrides[indexMap[i]];
    }
    if (!inside && outOfBounds === "skip") continue;
    for (let i = 0; i < operandWindow.length; i++) visit(base + operandWindow[i], slicesBases[batch] + slicesWindow[i]);
  }
}

export function gather(op: Instruction<"gather">, [operand, indices]: readonly HostArray[]): HostArray {
  const result = zeroArray(op.shape);
  const addressing: Addressing = {
    operandShape: operand.shape,
    slicesShape: result.shape,
    windowDims: op.offsetDims,
    droppedDims: op.collapsedSliceDims,
    indexMap: op.startIndexMap,
    operandBatchingDims: op.operandBatchingDims,
    indicesBatchingDims: op.startIndicesBatchingDims,
    indexVectorDim: op.indexVectorDim,
  };
  forEachPair(addressing, indices, "clamp", copier(operand, result));
  return result;
}

export function scatter(op: Instruction<"scatter">, operands: readonly HostArray[], evaluator: Evaluator): Literal {
  const count = (operands.length - 1) / 2;
  const results = operands.slice(0, count).map((operand) => copyLiteral(operand));
  const updates = operands.slice(count + 1);
  const addressing: Addressing = {
    operandShape: results[0].shape,
    slicesShape: updates[0].shape,
    windowDims: op.updateWindowDims,
    droppedDims: op.insertedWindowDims,
    indexMap: op.scatterDimsToOperandDims,
    operandBatchingDims: op.inputBatchingDims,
    indicesBatchingDims: op.scatterIndicesBatchingDims,
    indexVectorDim: op.indexVectorDim,
  };
  const update = updater(op.toApply, results, updates, evaluator);
  forEachPair(addressing, operands[count], "skip", (to, from) => update(from, to));
  return op.shape.kind === "tuple" ? results : results[0];
}
