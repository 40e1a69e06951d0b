import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { elementCount, type HostArray, isComplex, isFloat, rowMajorStrides, zeros } from "@hloom/shape";
import { isWideInteger, writer } from "../elements.js";
import { complex } from "../elementwise/complex.js";
import { convertArray } from "../elementwise/convert.js";
import { zeroArray } from "../evaluator.js";
import { offsetsOf, otherDimensions, pick } from "../indexing.js";
import { inversePermutation, pad, reverse, transpose } from "./movement.js";

/** Stores the sum over `k` of `lhs[lhsBase + taps[k]] * rhs[rhsBase + k]`. */
type InnerProduct = (resultIndex: number, lhsBase: number, rhsBase: number) => void;

/** Floats are multiplied and summed in double precision and rounded once; integers wrap in the result's type. */
function innerProduct(lhs: HostArray, rhs: HostArray, result: HostArray, taps: Int32Array): InnerProduct {
  const { dtype } = result;
  const write = writer(result);
  const { length } = taps;
  if (isFloat(dtype)) {
    const [x, y] = [lhs, rhs].map((array) => convertArray(array, "f64").data as Float64Array);
    return (index, left, right) => {
      let sum = 0;
      for (let k = 0; k < length; k++) sum += x[left + taps[k]] * y[right + k];
      write(index, sum);
    };
  }
  if (isComplex(dtype)) {
    const [x, y] = [lhs, rhs].map((array) => convertArray(array, "c128").data as Float64Array);
    return (index, left, right) => {
      let [re, im] = [0, 0];
      for (let k = 0; k < length; k++) {
        const i = 2 * (left + taps[k]);
        const j = 2 * (right + k);
        re += x[i] * y[j] - x[i + 1] * y[j + 1];
        im += x[i] * y[j + 1] + x[i + 1] * y[j];
      }
      write(index, complex(re, im));
    };
  }
  if (isWideInteger(dtype)) {
    const [x, y] = [lhs, rhs].map((array) => convertArray(array, dtype).data as BigInt64Array);
    return (index, left, right) => {
      let sum = 0n;
      for (let k = 0; k < length; k++) sum += x[left + taps[k]] * y[right + k];
      write(index, sum);
    };
  }
  const [x, y] = [lhs, rhs].map((array) => convertArray(convertArray(array, dtype), "s32").data as Int32Array);
  return (index, left, right) => {
    let sum = 0;
    for (let k = 0; k < length; k++) sum = (sum + Math.imul(x[left + taps[k]], y[right + k])) | 0;
    write(index, sum);
  };
}

/** The operand as [batch, free, contracting], with the size of each group. */
function asRows(operand: HostArray, batchDims: readonly number[], contractingDims: readonly number[]) {
  const groups = [batchDims, otherDimensions(operand.shape.length, batchDims, contractingDims), contractingDims];
  const [batches, rows, depth] = groups.map((group) => elementCount(pick(operand.shape, group)));
  return { array: transpose(operand, groups.flat()), batches, rows, depth };
}

export function dot(op: Instruction<"dot">, operands: readonly HostArray[]): HostArray {
  const result = zeroArray(op.shape);
  if (result.data.length === 0) return result;
  const lhs = asRows(operands[0], op.lhsBatchDims, op.lhsContractingDims);
  const rhs = asRows(operands[1], op.rhsBatchDims, op.rhsContractingDims);
  const { batches, depth } = lhs;
  const product = innerProduct(lhs.array, rhs.array, result, offsetsOf([depth], [1]));
  let index = 0;
  for (let batch = 0; batch < batches; batch++) {
    for (let i = batch * lhs.rows; i < (batch + 1) * lhs.rows; i++) {
      for (let j = batch * rhs.rows; j < (batch + 1) * rhs.rows; j++) product(index++, i * depth, j * depth);
    }
  }
  return result;
}

export function convolution(op: Instruction<"convolution">, [lhs, rhs]: readonly HostArray[]): HostArray {
  if (dimensionsOf(op).includes(0)) return zeroArray(op.shape);
  const { dimLabels: labels, window, featureGroupCount, batchGroupCount } = op;
  const none = { low: 0, high: 0, interior: 0 };
  const input = pad(
    transpose(lhs, [labels.inputBatch, ...labels.inputSpatial, labels.inputFeature]),
    zeros(lhs.dtype, []),
    [none, ...window.map((w) => ({ low: w.paddingLow, high: w.paddingHigh, interior: w.baseDilation - 1 })), none],
  );
  const kernel = reverse(
    transpose(rhs, [labels.kernelOutputFeature, ...labels.kernelSpatial, labels.kernelInputFeature]),
    window.flatMap((w, i) => (w.windowReversal ? [i + 1] : [])),
  );
  const outputOrder = [labels.outputBatch, ...labels.outputSpatial, labels.outputFeature];
  const output = zeros(dtypeOf(op), pick(dimensionsOf(op), outputOrder));

  const [batchStride, ...strides] = rowMajorStrides(input.shape);
  const taps = offsetsOf(kernel.shape.slice(1), [...window.map((w, i) => w.windowDilation * strides[i]), 1]);
  const corners = offsetsOf(output.shape.slice(0, -1), [batchStride, ...window.map((w, i) => w.stride * strides[i])]);
  // Each group of output features reads its own share of the input's features, or of its batch.
  const features = kernel.shape[0];
  const groupSize = features / (featureGroupCount * batchGroupCount);
  const groupStride = batchGroupCount > 1 ? output.shape[0] * batchStride : rhs.shape[labels.kernelInputFeature];

  const product = innerProduct(input, kernel, output, taps);
  let index = 0;
  for (const corner of corners) {
    for (let feature = 0; feature < features; feature++) {
      product(index++, corner + Math.floor(feature / groupSize) * groupStride, feature * taps.length);
    }
  }
  return transpose(output, inversePermutation(outputOrder));
}
