import { type ArrayShape, arrayShape, bitWidth, type DType, dtypeKind, formatShape, type Shape } from "@hloom/shape";
import {
  arrayOperands,
  checkArray,
  checkAxes,
  checkLength,
  checkRange,
  mismatch,
  type ShapeRule,
  withoutAxes,
} from "./checks.js";
import { windowedSizes } from "./reduction.js";

const KIND_ORDER = { pred: 0, unsigned: 1, signed: 1, float: 2, complex: 3 };

/** The declared type; without one, the wider of the operands' types. */
function resultType({ dtype: lhs }: ArrayShape, { dtype: rhs }: ArrayShape, declared: Shape | undefined): DType {
  if (declared) return checkArray("the result", declared).dtype;
  const order = KIND_ORDER[dtypeKind(rhs)] - KIND_ORDER[dtypeKind(lhs)] || bitWidth(rhs) - bitWidth(lhs);
  return order > 0 ? rhs : lhs;
}

export const dotShape: ShapeRule<"dot"> = (op, operands, declared) => {
  const [lhs, rhs] = arrayOperands(operands, 2);
  const lhsAxes = [...op.lhsBatchDims, ...op.lhsContractingDims];
  const rhsAxes = [...op.rhsBatchDims, ...op.rhsContractingDims];
  checkAxes("lhs_batch_dims and lhs_contracting_dims", lhsAxes, lhs.dimensions.length);
  checkAxes("rhs_batch_dims and rhs_contracting_dims", rhsAxes, rhs.dimensions.length);
  checkLength("rhs_batch_dims", op.rhsBatchDims, op.lhsBatchDims.length);
  checkLength("rhs_contracting_dims", op.rhsContractingDims, op.lhsContractingDims.length);
  for (const [i, axis] of lhsAxes.entries()) {
    const [size, found] = [lhs.dimensions[axis], rhs.dimensions[rhsAxes[i]]];
    if (size === found) continue;
    const role = i < op.lhsBatchDims.length ? "batch" : "contracting";
    const expected = `${size}, like dimension ${axis} of ${formatShape(lhs)}`;
    throw mismatch(`${role} dimension ${rhsAxes[i]} of ${formatShape(rhs)}`, expected, found);
  }
  return arrayShape(resultType(lhs, rhs, declared), [
    ...op.lhsBatchDims.map((axis) => lhs.dimensions[axis]),
    ...withoutAxes(lhs.dimensions, lhsAxes),
    ...withoutAxes(rhs.dimensions, rhsAxes),
  ]);
};

function checkMultiple(what: string, size: number, attribute: string, groups: number): void {
  if (size % groups !== 0) throw mismatch(what, `a multiple of ${attribute} (${groups})`, size);
}

export const convolutionShape: ShapeRule<"convolution"> = (op, operands, declared) => {
  const [input, kernel] = arrayOperands(operands, 2);
  const { window, dimLabels: labels, featureGroupCount, batchGroupCount } = op;
  const rank = labels.inputSpatial.length + 2;
  checkLength("the input's dimensions", input.dimensions, rank);
  checkLength("the kernel's dimensions", kernel.dimensions, rank);
  const outputAxes = [labels.outputBatch, labels.outputFeature, ...labels.outputSpatial];
  for (const [what, axes] of [
    ["the input's dim_labels", [labels.inputBatch, labels.inputFeature, ...labels.inputSpatial]],
    ["the kernel's dim_labels", [labels.kernelInputFeature, labels.kernelOutputFeature, ...labels.kernelSpatial]],
    ["the output's dim_labels", outputAxes],
  ] as const) {
    checkLength(what, axes, rank);
    checkAxes(what, axes, rank);
  }

  checkRange("feature_group_count", featureGroupCount, 1);
  checkRange("batch_group_count", batchGroupCount, 1);
  if (featureGroupCount > 1 && batchGroupCount > 1) {
    throw mismatch("feature_group_count or batch_group_count", 1, `${featureGroupCount} and ${batchGroupCount}`);
  }
  const batch = input.dimensions[labels.inputBatch];
  const inputFeatures = input.dimensions[labels.inputFeature];
  const groupFeatures = kernel.dimensions[labels.kernelInputFeature];
  const outputFeatures = kernel.dimensions[labels.kernelOutputFeature];
  if (inputFeatures !== groupFeatures * featureGroupCount) {
    const expected = `the kernel's ${groupFeatures} input features times feature_group_count (${featureGroupCount})`;
    throw mismatch("the input's features", expected, inputFeatures);
  }
  checkMultiple("the kernel's output features", outputFeatures, "feature_group_count", featureGroupCount);
  checkMultiple("the kernel's output features", outputFeatures, "batch_group_count", batchGroupCount);
  checkMultiple("the input's batch", batch, "batch_group_count", batchGroupCount);

  const inputSpatial = labels.inputSpatial.map((axis) => input.dimensions[axis]);
  const outputSizes = [batch / batchGroupCount, outputFeatures, ...windowedSizes(inputSpatial, window)];
  for (const [i, axis] of labels.kernelSpatial.entries()) {
    if (window[i].size === kernel.dimensions[axis]) continue;
    throw mismatch(`the size of window dimension ${i}`, `${kernel.dimensions[axis]}, as in the kernel`, window[i].size);
  }
  const sizes = outputSizes.map((_, axis) => outputSizes[outputAxes.indexOf(axis)]);
  return arrayShape(resultType(input, kernel, declared), sizes);
};
