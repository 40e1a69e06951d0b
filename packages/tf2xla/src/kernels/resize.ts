import type { XlaOp } from "@hloom/hlo";
import { add, broadcastInDim, collapse, constantR1, convertElementType, mul, scatter, sub } from "@hloom/hlo/ops";
import { invalidArgument } from "@hloom/status";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { filled, numbersOf, table, widened } from "./lib/arrays.js";
import {
  axesExcept,
  checkDimensions,
  checkLength,
  checkRange,
  checkRank,
  choiceAttr,
  clampNumber,
  type Dimensions,
  type Kernels,
  mismatch,
  perAxisInput,
  range,
  sizesInput,
  tabulate,
} from "./lib/checks.js";
import { take } from "./lib/indexing.js";
import { SUM, sum } from "./lib/monoids.js";

// Coordinates are rounded to f32 at each step, as in TensorFlow: a last bit can decide which pixel is taken.
const f32 = Math.fround;

/** One axis of a resize. */
interface Scaling {
  readonly axis: number;
  readonly from: number;
  readonly to: number;
  /** Input pixels for each output pixel. */
  readonly scale: number;
  readonly alignCorners: boolean;
  readonly halfPixel: boolean;
}

/** The input pixels that make up one output pixel, with their weights. */
type Taps = readonly (readonly [index: number, weight: number])[];

/** The width and then the height. */
function scalingsOf(context: XlaOpKernelContext, input: Dimensions, sizes: Dimensions): Scaling[] {
  if (input.length !== 4) throw mismatch("the images", "of rank 4", `shape [${input}]`);
  checkLength("size", sizes, 2);
  const [alignCorners, halfPixel] = ["align_corners", "half_pixel_centers"].map(
    (name) => context.hasAttr(name) && context.boolAttr(name),
  );
  if (alignCorners && halfPixel) throw invalidArgument("expected align_corners or half_pixel_centers, got both");
  return [2, 1].map((axis) => {
    const [from, to] = [
      checkRange("the images' height and width", input[axis], 1),
      checkRange("each of size", sizes[axis - 1], 1),
    ];
    return {
      axis,
      from,
      to,
      alignCorners,
      halfPixel,
      scale: f32(alignCorners && to > 1 ? (from - 1) / (to - 1) : from / to),
    };
  });
}

const resize =
  (alongAxis: (x: XlaOp, scaling: Scaling, context: XlaOpKernelContext) => XlaOp): XlaOpKernel =>
  (context) => {
    const images = convertElementType(context.input(0), context.expectedOutputType(0));
    return scalingsOf(context, images.dimensions, perAxisInput(context, "size")).reduce(
      (x, scaling) => alongAxis(x, scaling, context),
      images,
    );
  };

const sourceOf = ({ scale, halfPixel }: Scaling, i: number): number =>
  halfPixel ? f32(f32((i + 0.5) * scale) - 0.5) : f32(i * scale);

function nearestIndices({ from, to, scale, alignCorners, halfPixel }: Scaling): number[] {
  const round = alignCorners ? Math.round : Math.floor;
  return tabulate(to, (i) => Math.min(round(f32((halfPixel ? i + 0.5 : i) * scale)), from - 1));
}

function nearest(x: XlaOp, scaling: Scaling): XlaOp {
  const [{ axis, from, to }, indices] = [scaling, nearestIndices(scaling)];
  const factor = to / from;
  if (!Number.isInteger(factor) || indices.some((index, i) => index !== Math.floor(i / factor)))
    return take(x, axis, indices);
  const repeated = broadcastInDim(x, x.dimensions.toSpliced(axis + 1, 0, factor), axesExcept(5, [axis + 1]));
  return collapse(repeated, [axis, axis + 1]);
}

function neighboursOf(scaling: Scaling): { lower: number[]; upper: number[]; fractions: number[] } {
  const sources = tabulate(scaling.to, (i) => sourceOf(scaling, i));
  const inside = (index: number) => clampNumber(0, index, scaling.from - 1);
  return {
    lower: sources.map((source) => inside(Math.floor(source))),
    upper: sources.map((source) => inside(Math.ceil(source))),
    fractions: sources.map((source) => source - Math.floor(source)),
  };
}

function bilinear(x: XlaOp, scaling: Scaling): XlaOp {
  const { axis, from, to } = scaling;
  if (from === to) return x;
  const { lower, upper, fractions } = neighboursOf(scaling);
  const start = take(x, axis, lower);
  return add(start, mul(sub(take(x, axis, upper), start), constantR1(x.builder, x.dtype, fractions), [axis]));
}

function resampled(x: XlaOp, { axis, to }: Scaling, tapsOf: (i: number) => Taps): XlaOp {
  const all = tabulate(to, tapsOf);
  const width = all.reduce((most, taps) => Math.max(most, taps.length), 1);
  const taps = tabulate(to * width, (n) => {
    const own = all[Math.floor(n / width)];
    return own[n % width] ?? [own[0]?.[0] ?? 0, 0];
  });
  const weights = table(
    x.builder,
    x.dtype,
    [to, width],
    taps.map(([, weight]) => weight),
  );
  return sum(
    mul(
      take(
        x,
        axis,
        taps.map(([index]) => index),
        [to, width],
      ),
      weights,
      [axis, axis + 1],
    ),
    [axis + 1],
  );
}

function normalized(taps: Taps): Taps {
  const total = taps.reduce((partial, [, weight]) => partial + weight, 0);
  return Math.abs(total) < 1e-35 ? [] : taps.map(([index, weight]) => [index, weight / total]);
}

const cubic = (a: number) => (x: number) =>
  x <= 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : x < 2 ? ((a * x - 5 * a) * x + 8 * a) * x - 4 * a : 0;

/** TensorFlow reads its cubic from a table with this many steps between two pixels. */
const CUBIC_STEPS = 1024;
const roundHalfToEven = (x: number): number => (x % 1 === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));

const bicubic = (x: XlaOp, scaling: Scaling): XlaOp =>
  resampled(x, scaling, (i) => {
    const { from, halfPixel } = scaling;
    const source = sourceOf(scaling, i);
    const base = Math.floor(source);
    const fraction = roundHalfToEven(f32(source - base) * CUBIC_STEPS) / CUBIC_STEPS;
    const weightAt = cubic(halfPixel ? -0.5 : -0.75);
    const taps: Taps = range(4, -1).map((step) => [base + step, weightAt(Math.abs(step - fraction))]);
    if (halfPixel) return normalized(taps.filter(([index]) => index >= 0 && index < from));
    return taps.map(([index, weight]) => [clampNumber(0, index, from - 1), weight]);
  });

const area = (x: XlaOp, scaling: Scaling): XlaOp =>
  resampled(x, scaling, (i) => {
    const { from, scale } = scaling;
    if (scale === 0) return [[0, 1]];
    const [start, end] = [f32(i * scale), f32((i + 1) * scale)];
    const covered = range(Math.ceil(end) - Math.floor(start), Math.floor(start));
    return covered.map((index) => [
      Math.min(index, from - 1),
      (Math.min(index + 1, end) - Math.max(index, start)) / scale,
    ]);
  });

const sinc = (x: number): number => (x <= 1e-3 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));
const lanczos = (radius: number) => ({
  radius,
  weightAt: (x: number) => (x > radius ? 0 : x <= 1e-3 ? 1 : sinc(x) * sinc(x / radius)),
});
const mitchell = (x: number): number =>
  x >= 2 ? 0 : x >= 1 ? (((-7 / 18) * x + 2) * x - 10 / 3) * x + 16 / 9 : ((7 / 6) * x - 2) * x * x + 8 / 9;

const SAMPLING_KERNELS = {
  lanczos1: lanczos(1),
  lanczos3: lanczos(3),
  lanczos5: lanczos(5),
  gaussian: { radius: 1.5, weightAt: (x: number) => (x >= 1.5 ? 0 : Math.exp(-2 * x * x)) },
  box: { radius: 1, weightAt: (x: number) => (x < 0.5 ? 1 : x === 0.5 ? 0.5 : 0) },
  triangle: { radius: 1, weightAt: (x: number) => Math.max(1 - x, 0) },
  keyscubic: { radius: 2, weightAt: cubic(-0.5) },
  mitchellcubic: { radius: 2, weightAt: mitchell },
};

function scaleAndTranslate(x: XlaOp, scaling: Scaling, context: XlaOpKernelContext): XlaOp {
  const [scale, translation] = ["scale", "translation"].map((name) => {
    checkDimensions(name, context.inputShape(name), [2]);
    return numbersOf(context.constantInput(name))[scaling.axis - 1];
  });
  if (!(scale > 0)) throw mismatch("each of scale", "positive", scale);
  const names = Object.keys(SAMPLING_KERNELS) as (keyof typeof SAMPLING_KERNELS)[];
  const { radius, weightAt } = SAMPLING_KERNELS[choiceAttr(context, "kernel_type", names)];
  const inverse = f32(1 / scale);
  const stretch = context.boolAttr("antialias") ? Math.max(inverse, 1) : 1;
  const inside = (index: number) => clampNumber(0, index, scaling.from - 1);
  return resampled(x, scaling, (i) => {
    const center = f32(f32((i + 0.5) * inverse) - f32(inverse * translation));
    if (center < 0 || center > scaling.from) return [];
    const [first, last] = [
      inside(Math.ceil(center - radius * stretch - 0.5)),
      inside(Math.floor(center + radius * stretch - 0.5)),
    ];
    return normalized(
      range(last - first + 1, first).map((index) => [
        index,
        weightAt(Math.abs(f32(f32(index + 0.5 - center) * f32(1 / stretch)))),
      ]),
    );
  });
}

/** Adds each slice of `dy` along `axis` to slice `targets[i]` of `size` zeros. */
function accumulated(dy: XlaOp, { axis, from }: Scaling, targets: Dimensions): XlaOp {
  const numbers = {
    updateWindowDims: axesExcept(4, [axis]),
    insertedWindowDims: [axis],
    scatterDimsToOperandDims: [axis],
    indexVectorDim: 1,
  };
  const start = filled(dy.builder, dy.dtype, dy.dimensions.with(axis, from), 0);
  return scatter(start, constantR1(dy.builder, "s32", targets), dy, SUM.computation(dy.dtype, dy.builder), numbers);
}

function resizeGrad(
  context: XlaOpKernelContext,
  input: Dimensions,
  alongAxis: (dy: XlaOp, scaling: Scaling) => XlaOp,
): XlaOp {
  const grads = widened(context.input(0));
  checkRank("grads", grads, 4);
  return convertElementType(
    scalingsOf(context, input, grads.dimensions.slice(1, 3)).reduce(alongAxis, grads),
    context.expectedOutputType(0),
  );
}

export const resizeKernels: Kernels = {
  ResizeArea: resize(area),
  ResizeBicubic: resize(bicubic),
  ResizeBilinear: resize(bilinear),
  ResizeBilinearGrad: (context) =>
    resizeGrad(context, context.inputShape(1), (dy, scaling) => {
      const { lower, upper, fractions } = neighboursOf(scaling);
      const toUpper = mul(dy, constantR1(dy.builder, dy.dtype, fractions), [scaling.axis]);
      return add(accumulated(sub(dy, toUpper), scaling, lower), accumulated(toUpper, scaling, upper));
    }),
  ResizeNearestNeighbor: resize(nearest),
  ResizeNearestNeighborGrad: (context) =>
    resizeGrad(context, context.inputShape(0).toSpliced(1, 2, ...sizesInput(context, 1)), (dy, scaling) =>
      accumulated(dy, scaling, nearestIndices(scaling)),
    ),
  ScaleAndTranslate: resize(scaleAndTranslate),
};
