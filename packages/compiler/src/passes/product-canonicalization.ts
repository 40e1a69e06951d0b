import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
  windowDimension,
} from "@hloom/hlo";
import { arrayShape, bitWidth, type DType, isFloat } from "@hloom/shape";
import { inversePermutation } from "./layout-normalization.js";
import { padForWindow, unpadded } from "./reduction-rewriter.js";
import { convolveByPhase, hasPhases } from "./subpixel-convolution.js";

/** The type in which the products are summed. A sum of narrow integers wraps the same when it is cut down afterwards. */
function accumulatorType(product: Instruction): DType {
  const dtypes = [product, ...product.operands].map(dtypeOf);
  if (dtypes.some(isFloat)) return dtypes.includes("f64") ? "f64" : "f32";
  return bitWidth(dtypes[0]) >= 32 ? dtypes[0] : "s32";
}

/** Channels-last, with only strides and a window dilation left: padding, reversal and batch groups move into its operands. */
function canonicalConvolution(
  op: Instruction<"convolution">,
  [lhs, rhs]: readonly Instruction[],
  builder: ComputationBuilder,
): Instruction {
  const { dimLabels: labels, window, batchGroupCount } = op;
  const spatial = window.map((_, i) => i);
  let input = builder.transpose(lhs, [labels.inputBatch, ...labels.inputSpatial, labels.inputFeature]);
  if (batchGroupCount > 1) {
    const [batch, ...rest] = dimensionsOf(input);
    const grouped = builder.reshape(input, [batchGroupCount, batch / batchGroupCount, ...rest]);
    const moved = builder.transpose(grouped, [1, ...spatial.map((i) => i + 2), 0, window.length + 2]);
    input = builder.reshape(moved, [
      batch / batchGroupCount,
      ...rest.slice(0, -1),
      batchGroupCount * rest[window.length],
    ]);
  }

  let kernel = builder.transpose(rhs, [...labels.kernelSpatial, labels.kernelInputFeature, labels.kernelOutputFeature]);
  const reversed = spatial.filter((i) => window[i].windowReversal);
  if (reversed.length > 0) kernel = builder.add({ opcode: "reverse", dimensions: reversed }, [kernel]);

  const [inImage, feature] = [spatial.map((i) => i + 1), window.length + 1];
  const dimLabels = {
    inputBatch: 0,
    inputSpatial: inImage,
    inputFeature: feature,
    kernelSpatial: spatial,
    kernelInputFeature: window.length,
    kernelOutputFeature: feature,
    outputBatch: 0,
    outputSpatial: inImage,
    outputFeature: feature,
  };
  const featureGroupCount = op.featureGroupCount * batchGroupCount;
  const convolve = (image: Instruction, weights: Instruction): Instruction =>
    builder.add(
      {
        opcode: "convolution",
        window: unpadded(window).map((dimension, i) => ({ ...dimension, size: dimensionsOf(weights)[i] })),
        dimLabels,
        featureGroupCount,
        batchGroupCount: 1,
        operandPrecision: op.operandPrecision,
      },
      [image, weights],
    );
  const pixels = labels.outputSpatial.map((i) => dimensionsOf(op)[i]);
  const zero = builder.splat(dtypeOf(input), [], 0);
  const result = hasPhases(op)
    ? convolveByPhase(builder, [input, kernel], window, pixels, convolve)
    : convolve(padForWindow(builder, input, zero, [windowDimension(1), ...window, windowDimension(1)]), kernel);
  return builder.transpose(
    result,
    inversePermutation([labels.outputBatch, ...labels.outputSpatial, labels.outputFeature]),
  );
}

/** Gives each dot and convolution operands of the type that it sums in, and makes convolutions channels-last. */
export function canonicalizeProducts(computation: Computation): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "dot" && op.opcode !== "convolution") return undefined;
    const dtype = accumulatorType(op);
    const operands = op.operands.map((operand) => builder.convert(operand, dtype));
    const sum =
      op.opcode === "convolution"
        ? canonicalConvolution(op, operands, builder)
        : builder.append({ ...op, operands, shape: arrayShape(dtype, dimensionsOf(op)) });
    return builder.convert(sum, dtypeOf(op));
  });
}
