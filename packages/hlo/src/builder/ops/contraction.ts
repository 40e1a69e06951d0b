import { arrayShape, asArray, type DType, formatShape } from "@hloom/shape";
import { withContext } from "@hloom/status";
import type { ConvolutionDimensionNumbers, DotDimensionNumbers, Op, Precision } from "../../ir/opcodes.js";
import { inferShape } from "../../shape-inference/index.js";
import type { XlaOp } from "../xla-op.js";
import { builderOf, checkAxis, type Dimensions, emit, range, wrongCall } from "./support.js";
import { makeWindow, type Padding } from "./window.js";

export interface ContractionOptions {
  /** One for each operand. */
  readonly precision?: readonly Precision[];
  /** The result's dtype, if not the wider of the operands'. */
  readonly preferredElementType?: DType;
}

export interface ConvolutionOptions extends ContractionOptions {
  readonly featureGroupCount?: number;
  readonly batchGroupCount?: number;
  readonly windowReversal?: readonly boolean[];
}

function contract(op: Op<"dot" | "convolution">, lhs: XlaOp, rhs: XlaOp, options: ContractionOptions): XlaOp {
  const { precision, preferredElementType } = options;
  const full = precision?.length ? { ...op, operandPrecision: [...precision] } : op;
  if (!preferredElementType) return emit(full, [lhs, rhs]);
  return emit(full, [lhs, rhs], arrayShape(preferredElementType, resultDimensions(op, lhs, rhs)));
}

function resultDimensions(op: Op, lhs: XlaOp, rhs: XlaOp): Dimensions {
  const builder = builderOf(op.opcode, [lhs, rhs]);
  const shapes = [builder.getShape(lhs), builder.getShape(rhs)];
  try {
    return asArray(inferShape(op, shapes)).dimensions;
  } catch (error) {
    throw withContext(`Builder ${builder.name}`, error);
  }
}

/** The product of vectors or matrices. */
export function dot(lhs: XlaOp, rhs: XlaOp, options: ContractionOptions = {}): XlaOp {
  if ([lhs, rhs].some(({ rank }) => rank < 1 || rank > 2)) {
    const found = `${formatShape(lhs.shape)} and ${formatShape(rhs.shape)}`;
    throw wrongCall(lhs.builder, "dot", `expected vectors or matrices, got ${found}. Use dotGeneral.`);
  }
  return dotGeneral(lhs, rhs, { lhsContractingDims: [lhs.rank - 1], rhsContractingDims: [0] }, options);
}

/** A list that `numbers` leaves out is empty. */
export function dotGeneral(
  lhs: XlaOp,
  rhs: XlaOp,
  numbers: Partial<DotDimensionNumbers>,
  options: ContractionOptions = {},
): XlaOp {
  const { lhsBatchDims = [], lhsContractingDims = [], rhsBatchDims = [], rhsContractingDims = [] } = numbers;
  const lists = structuredClone({ lhsBatchDims, lhsContractingDims, rhsBatchDims, rhsContractingDims });
  return contract({ opcode: "dot", ...lists }, lhs, rhs, options);
}

/** XLA's default: batch, feature, spatial for the input and output; output feature, input feature, spatial for the kernel. */
export const createDefaultConvDimensionNumbers = (spatialRank = 2): ConvolutionDimensionNumbers => ({
  inputBatch: 0,
  inputFeature: 1,
  inputSpatial: range(spatialRank, 2),
  kernelOutputFeature: 0,
  kernelInputFeature: 1,
  kernelSpatial: range(spatialRank, 2),
  outputBatch: 0,
  outputFeature: 1,
  outputSpatial: range(spatialRank, 2),
});

/** A convolution with the default dimension numbers. */
export const conv = (
  lhs: XlaOp,
  rhs: XlaOp,
  windowStrides: Dimensions,
  padding: Padding,
  options: ConvolutionOptions = {},
): XlaOp =>
  convGeneral(lhs, rhs, windowStrides, padding, createDefaultConvDimensionNumbers(Math.max(lhs.rank - 2, 0)), options);

export const convGeneral = (
  lhs: XlaOp,
  rhs: XlaOp,
  windowStrides: Dimensions,
  padding: Padding,
  numbers: ConvolutionDimensionNumbers,
  options: ConvolutionOptions = {},
): XlaOp => convGeneralDilated(lhs, rhs, windowStrides, padding, [], [], numbers, options);

export function convGeneralDilated(
  lhs: XlaOp,
  rhs: XlaOp,
  windowStrides: Dimensions,
  padding: Padding,
  lhsDilation: Dimensions,
  rhsDilation: Dimensions,
  numbers: ConvolutionDimensionNumbers,
  options: ConvolutionOptions = {},
): XlaOp {
  const { featureGroupCount = 1, batchGroupCount = 1, windowReversal } = options;
  const sizesOf = (operand: XlaOp, axes: Dimensions) =>
    axes.map((axis) => {
      checkAxis(operand, "convolution", axis);
      return operand.dimensions[axis];
    });
  const [input, kernel] = [sizesOf(lhs, numbers.inputSpatial), sizesOf(rhs, numbers.kernelSpatial)];
  const dilations = { baseDilations: lhsDilation, windowDilations: rhsDilation, windowReversal };
  const window = makeWindow("convolution", lhs, input, kernel, windowStrides, padding, dilations);
  const dimLabels = structuredClone(numbers);
  return contract({ opcode: "convolution", window, dimLabels, featureGroupCount, batchGroupCount }, lhs, rhs, options);
}
