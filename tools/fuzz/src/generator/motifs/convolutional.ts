import {
  type ConvolutionDimensionNumbers,
  dimensionsOf,
  type Instruction,
  type Window,
  windowDimension,
} from "@hloom/hlo";
import { range } from "../random.js";
import { MOSTLY_F32, type Model, motif } from "./model.js";

/** In multiplications. Keeps the interpreter quick. */
const MAX_WORK = 3_000_000;

/** Where the batch, the features and the two spatial dimensions are; for a kernel, its inputs and its outputs. */
type Places = readonly [number, number, number, number];
const [NHWC, NCHW, HWIO, OIHW]: Places[] = [
  [0, 3, 1, 2],
  [0, 1, 2, 3],
  [2, 3, 0, 1],
  [1, 0, 2, 3],
];

const arranged = (places: Places, sizes: readonly number[]): number[] => range(4).map((i) => sizes[places.indexOf(i)]);
const swapped = ([first, second, height, width]: Places): Places => [second, first, height, width];

const labelsOf = (input: Places, kernel: Places, output: Places): ConvolutionDimensionNumbers => ({
  inputBatch: input[0],
  inputFeature: input[1],
  inputSpatial: input.slice(2),
  kernelInputFeature: kernel[0],
  kernelOutputFeature: kernel[1],
  kernelSpatial: kernel.slice(2),
  outputBatch: output[0],
  outputFeature: output[1],
  outputSpatial: output.slice(2),
});

function convolve(
  m: Model,
  operands: Instruction[],
  window: Window,
  dimLabels: ConvolutionDimensionNumbers,
  groups = 1,
) {
  return m.b.add({ opcode: "convolution", window, dimLabels, featureGroupCount: groups, batchGroupCount: 1 }, operands);
}

/** Most often 3×3 with a stride of 1. It always fits the image. */
function randomWindow({ random }: Model, image: readonly number[], mayTranspose: boolean): Window {
  const plain = random.chance(0.55);
  const size = plain ? 3 : random.pick([1, 2, 3, 3, 4, 5]);
  const kind = plain ? undefined : random.pick(["stride", "windowDilation", mayTranspose ? "baseDilation" : "stride"]);
  const spacing = kind ? { [kind]: random.pick([1, 2, 2, 2, 3]) } : {};
  const reach = (size - 1) * (spacing.windowDilation ?? 1);
  const padding = random.pick([reach, reach, reach, 0, random.int(0, reach + 2)]);
  return image.map((length) => {
    const total = Math.max(padding, reach + 1 - length);
    return windowDimension(size, { ...spacing, paddingLow: total >> 1, paddingHigh: total - (total >> 1) });
  });
}

const channels = ({ random }: Model): number => random.pick([3, 16, 16, 17, 24, 32, 32, 48, 64, 64]);

function imageFor({ random }: Model, workPerPixel: number): number[] {
  const sides = [2, 3, 4, 5, 6, 7, 8, 9, 12, 14, 16, 19, 28];
  const pixels = MAX_WORK / workPerPixel;
  const height = random.pick(sides.filter((side) => side * side <= Math.max(2 * pixels, 4)).slice(-7));
  return [height, random.pick(sides.filter((side) => side * height <= Math.max(pixels, 2 * height)).slice(-5))];
}

/** Some scales are negative, which matters to whatever moves one past a maximum. */
function normalized(m: Model, x: Instruction, featureIndex: number): Instruction {
  const { b, random } = m;
  const sizes = dimensionsOf(x);
  const vector = (spread: number, centre = 0) => m.learned([sizes[featureIndex]], spread, centre);
  const spread = (value: Instruction) => b.broadcast(value, sizes, [featureIndex]);
  return random.pick([
    () => b.binary("add", x, spread(vector(1))),
    () => b.binary("add", b.binary("multiply", x, spread(vector(1.5))), spread(vector(1))),
    () =>
      b.add({ opcode: "batch-norm-inference", epsilon: 1e-3, featureIndex }, [
        x,
        vector(1.5),
        vector(1),
        vector(1),
        vector(0.5, 1),
      ]),
    () => {
      const variance = vector(0.5, 1);
      const scale = b.binary(
        "multiply",
        b.unary("rsqrt", b.binary("add", variance, b.splatLike(variance, 1e-5))),
        vector(1.5),
      );
      const centred = b.binary("subtract", x, spread(vector(1)));
      return b.binary("add", b.binary("multiply", centred, spread(scale)), spread(vector(1)));
    },
  ])();
}

/** Convolution, batch norm and activation, once or twice, with a residual where it fits. */
export const convolutionalBlock = motif(MOSTLY_F32, (m) => {
  const { b, random } = m;
  const [data, kernel] = random.pick([
    [NHWC, HWIO],
    [NHWC, HWIO],
    [NCHW, OIHW],
    [NHWC, OIHW],
  ]);
  const [batch, layers] = [random.pick([1, 1, 2]), random.pick([1, 1, 2])];
  const features = channels(m);
  const outputs = random.chance(0.5) ? features : channels(m);
  let x = m.activations(
    arranged(data, [
      batch,
      features,
      ...imageFor(m, 9 * batch * layers * Math.max(features, 16) * Math.max(outputs, 16)),
    ]),
  );
  const results: Instruction[] = [];
  for (let layer = 0; layer < layers; layer++) {
    const [, inputs, ...image] = data.map((i) => dimensionsOf(x)[i]);
    const groups = random.pick(
      [1, 1, 1, 1, 2, inputs].filter((count) => inputs % count === 0 && outputs % count === 0),
    );
    const window = randomWindow(m, image, layers === 1);
    const weights = m.weights(
      arranged(kernel, [inputs / groups, outputs, ...window.map(({ size }) => size)]),
      kernel[1],
    );
    const sum = convolve(m, [x, weights], window, labelsOf(data, kernel, data), groups);
    // With a second reader, a scale cannot go into the weights.
    if (random.chance(0.1)) results.push(sum);
    const y = random.chance(0.85) ? normalized(m, sum, data[1]) : sum;
    x = m.activated(`${dimensionsOf(y)}` === `${dimensionsOf(x)}` && random.chance(0.5) ? b.binary("add", y, x) : y);
  }
  return [...results, x];
});

/** The gradients of a convolution for its input and its kernel, as JAX writes them. */
export const convolutionGradients = motif(MOSTLY_F32, (m) => {
  const { b, random } = m;
  const [data, kernel] = random.pick([
    [NHWC, HWIO],
    [NHWC, HWIO],
    [NCHW, OIHW],
  ]);
  const [batch, inputs, outputs] = [random.pick([1, 2, 3]), channels(m), channels(m)];
  const image = imageFor(m, 20 * batch * Math.max(inputs, 16) * Math.max(outputs, 16));
  const window = randomWindow(m, image, false);
  const reach = window.map(({ size, windowDilation }) => (size - 1) * windowDilation);
  const slack = window.map(({ paddingLow, paddingHigh }, i) => image[i] + paddingLow + paddingHigh - reach[i] - 1);
  const unread = window.map(({ stride }, i) => slack[i] % stride);
  const positions = window.map(({ stride }, i) => Math.floor(slack[i] / stride) + 1);
  const gradient = m.activations(arranged(data, [batch, outputs, ...positions]));

  const forInput = () => {
    const weights = m.weights(arranged(kernel, [inputs, outputs, ...window.map(({ size }) => size)]), kernel[0]);
    const windowReversal = random.chance(0.3);
    const turned = windowReversal ? weights : b.add({ opcode: "reverse", dimensions: kernel.slice(2) }, [weights]);
    const back = window.map(({ size, stride, windowDilation, paddingLow, paddingHigh }, i) =>
      windowDimension(size, {
        baseDilation: stride,
        windowDilation,
        windowReversal,
        paddingLow: reach[i] - paddingLow,
        paddingHigh: reach[i] - paddingHigh + unread[i],
      }),
    );
    return convolve(m, [gradient, turned], back, labelsOf(data, swapped(kernel), data));
  };
  const forKernel = () => {
    const x = m.activations(arranged(data, [batch, inputs, ...image]));
    const across = window.map(({ stride, windowDilation, paddingLow, paddingHigh }, i) =>
      windowDimension(positions[i], {
        stride: windowDilation,
        windowDilation: stride,
        paddingLow,
        paddingHigh: paddingHigh - unread[i],
      }),
    );
    return convolve(m, [x, gradient], across, labelsOf(swapped(data), data, kernel));
  };
  return random.pick([[forInput], [forKernel], [forInput, forKernel]]).map((build) => build());
});
