import type { ConvolutionDimensionNumbers, XlaOp } from "@hloom/hlo";
import { convGeneralDilated, reshape, rev, transpose } from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { filled } from "./lib/arrays.js";
import {
  checkDimensions,
  checkRange,
  checkRank,
  type Dimensions,
  type Kernels,
  mismatch,
  range,
  sizesInput,
} from "./lib/checks.js";
import {
  backwardPadding,
  extentOf,
  type Format,
  formatOf,
  type Pair,
  type Sliding,
  slidingOf,
  spatialAttr,
} from "./lib/windows.js";

/** A forward convolution, whose filter is [...spatial, input channels of a group, output channels]. */
interface Convolution {
  readonly format: Format;
  readonly slidings: readonly Sliding[];
  readonly groups: number;
  readonly filter: Dimensions;
  readonly output: Dimensions;
}

function describe(context: XlaOpKernelContext, rank: number, input: Dimensions, givenFilter: Dimensions): Convolution {
  if (input.length !== rank) throw mismatch("the input", `of rank ${rank}`, `shape [${input}]`);
  if (givenFilter.length !== rank) throw mismatch("the filter", `of rank ${rank}`, `shape [${givenFilter}]`);
  const format = formatOf(context, rank);
  const channels = input[format.feature];
  const [filterInputs, filterOutputs] = givenFilter.slice(-2);
  const depthwise = context.opType.includes("Depthwise");
  if (depthwise ? channels !== filterInputs : channels % filterInputs !== 0) {
    throw mismatch(
      "the input's channels",
      `${depthwise ? "" : "a multiple of "}the filter's (${filterInputs})`,
      channels,
    );
  }
  const filter = depthwise ? [...givenFilter.slice(0, -2), 1, channels * filterOutputs] : givenFilter;
  const groups = Math.max(channels / filter[rank - 2], 1);
  if (filter[rank - 1] % groups !== 0)
    throw mismatch("the filter's output channels", `a multiple of the ${groups} groups`, filter[rank - 1]);
  const strides = spatialAttr(context, "strides", format);
  const dilations = context.intsAttr("dilations").length === 0 ? [] : spatialAttr(context, "dilations", format);
  const slidings = format.spatial.map((axis, i) =>
    slidingOf(context, rank, axis, {
      input: input[axis],
      size: filter[i],
      stride: strides[i],
      dilation: dilations[i] ?? 1,
    }),
  );
  const output = input
    .map((size, axis) => slidings[format.spatial.indexOf(axis)]?.output ?? size)
    .with(format.feature, filter[rank - 1]);
  return { format, slidings, groups, filter, output };
}

function numbersFor({ rank, feature, spatial }: Format): ConvolutionDimensionNumbers {
  return {
    inputBatch: 0,
    inputFeature: feature,
    inputSpatial: spatial,
    kernelSpatial: range(rank - 2),
    kernelInputFeature: rank - 2,
    kernelOutputFeature: rank - 1,
    outputBatch: 0,
    outputFeature: feature,
    outputSpatial: spatial,
  };
}

const each = <K extends keyof Sliding>(slidings: readonly Sliding[], key: K): Sliding[K][] =>
  slidings.map((sliding) => sliding[key]);
const anyEmpty = (...shapes: Dimensions[]): boolean => shapes.some((shape) => shape.includes(0));

export function convolve(context: XlaOpKernelContext, rank: number, x: XlaOp): XlaOp {
  const weights = context.input("filter");
  const { format, slidings, groups, filter, output } = describe(context, rank, x.dimensions, weights.dimensions);
  if (anyEmpty(x.dimensions, output)) return filled(x.builder, x.dtype, output, 0);
  return convGeneralDilated(
    x,
    reshape(weights, filter),
    each(slidings, "stride"),
    each(slidings, "padding"),
    [],
    each(slidings, "dilation"),
    numbersFor(format),
    { featureGroupCount: groups },
  );
}

const forwardKernel =
  (rank: number): XlaOpKernel =>
  (context) =>
    convolve(context, rank, context.input(0));

/** `Conv` has any number of spatial axes, and of batch axes. */
const generalConv: XlaOpKernel = (context) => {
  const [x, { rank }] = [context.input(0), context.input(1)];
  checkRank("the filter", context.input(1), 3, Infinity);
  const batch = x.dimensions.slice(0, checkRange("batch_dims", context.intAttr("batch_dims"), 0));
  const y = convolve(context, rank, reshape(x, [elementCount(batch), ...x.dimensions.slice(batch.length)]));
  return reshape(y, [...batch, ...y.dimensions.slice(1)]);
};

/** `input_sizes` may leave out the batch and the channels. */
function inputSizesOf(context: XlaOpKernelContext, rank: number): Dimensions {
  const [sizes, dy] = [sizesInput(context, 0), context.input("out_backprop")];
  if (sizes.length !== rank - 2) return sizes;
  const channels = context.inputShape("filter")[rank - 2];
  return [dy.dimensions[0], ...sizes].toSpliced(formatOf(context, rank).feature, 0, channels);
}

const backpropInput =
  (rank: number): XlaOpKernel =>
  (context) => {
    const [input, weights, dy] = [inputSizesOf(context, rank), context.input("filter"), context.input("out_backprop")];
    const { format, slidings, groups, filter, output } = describe(context, rank, input, weights.dimensions);
    checkDimensions("out_backprop", dy.dimensions, output);
    if (anyEmpty(input, output)) return filled(dy.builder, dy.dtype, input, 0);
    // Within each group, input and output channels change places.
    const [spatial, inputs, outputs] = [filter.slice(0, -2), filter[rank - 2], filter[rank - 1] / groups];
    const swapped = transpose(reshape(weights, [...spatial, inputs, groups, outputs]), [
      ...range(rank - 2),
      rank,
      rank - 1,
      rank - 2,
    ]);
    const mirrored = rev(reshape(swapped, [...spatial, outputs, groups * inputs]), range(rank - 2));
    return convGeneralDilated(
      dy,
      mirrored,
      [],
      slidings.map(backwardPadding),
      each(slidings, "stride"),
      each(slidings, "dilation"),
      numbersFor(format),
      { featureGroupCount: groups },
    );
  };

/** The gradient slides over the input, with the batch as the channels that are summed. */
const backpropFilter =
  (rank: number): XlaOpKernel =>
  (context) => {
    const [x, sizes, dy] = [context.input(0), sizesInput(context, 1), context.input("out_backprop")];
    const { format, slidings, groups, output } = describe(context, rank, x.dimensions, sizes);
    checkDimensions("out_backprop", dy.dimensions, output);
    if (anyEmpty(x.dimensions, output)) return filled(x.builder, x.dtype, sizes, 0);
    const numbers = {
      inputBatch: format.feature,
      inputFeature: 0,
      inputSpatial: format.spatial,
      kernelInputFeature: 0,
      kernelOutputFeature: format.feature,
      kernelSpatial: format.spatial,
      outputSpatial: range(rank - 2),
      outputBatch: rank - 2,
      outputFeature: rank - 1,
    };
    const padding = slidings.map((sliding): Pair => {
      const {
        input,
        output,
        stride,
        padding: [low],
      } = sliding;
      return [low, (output - 1) * stride + extentOf(sliding) - input - low];
    });
    return reshape(
      convGeneralDilated(x, dy, each(slidings, "dilation"), padding, [], each(slidings, "stride"), numbers, {
        batchGroupCount: groups,
      }),
      sizes,
    );
  };

export const convolutionKernels: Kernels = {
  Conv: generalConv,
  Conv2D: forwardKernel(4),
  Conv2DBackpropFilter: backpropFilter(4),
  Conv2DBackpropInput: backpropInput(4),
  Conv3D: forwardKernel(5),
  Conv3DBackpropFilterV2: backpropFilter(5),
  Conv3DBackpropInputV2: backpropInput(5),
  DepthwiseConv2dNative: forwardKernel(4),
  DepthwiseConv2dNativeBackpropFilter: backpropFilter(4),
  DepthwiseConv2dNativeBackpropInput: backpropInput(4),
};
