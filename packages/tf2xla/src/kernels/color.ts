import type { XlaOp } from "@hloom/hlo";
import { abs, add, clamp, div, eq, floor, gt, lt, max, min, mul, reshape, select, sub } from "@hloom/hlo/ops";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { elementAt, precisely, stack } from "./lib/arrays.js";
import { spread } from "./lib/broadcasting.js";
import { checkDimensions, checkRank, type Kernels, range, tabulate } from "./lib/checks.js";
import { mean } from "./lib/monoids.js";

type Channels = readonly XlaOp[];

function channelsOf(images: XlaOp): Channels {
  checkDimensions("the last axis", images.dimensions.slice(-1), [3]);
  return tabulate(3, (i) => elementAt(images, images.rank - 1, i));
}

const fractionOf = (x: XlaOp): XlaOp => sub(x, floor(x));

/** The hue as a fraction of a turn, and the least and greatest channel. */
function hueAndRange([red, green, blue]: Channels): Channels {
  const [low, high] = [min(min(red, green), blue), max(max(red, green), blue)];
  const span = sub(high, low);
  const sector = (x: XlaOp, y: XlaOp, sixths: number) => add(div(sub(x, y), mul(span, 6)), sixths / 6);
  const hue = select(
    eq(red, high),
    sector(green, blue, 0),
    select(eq(green, high), sector(blue, red, 2), sector(red, green, 4)),
  );
  return [select(gt(span, 0), select(lt(hue, 0), add(hue, 1), hue), 0), low, high];
}

/** How much of red, green and blue a pure hue has. */
function pureColor(hue: XlaOp): Channels {
  const distance = (center: number) => abs(sub(mul(hue, 6), center));
  return [sub(distance(3), 1), sub(2, distance(2)), sub(2, distance(4))].map((x) => clamp(0, x, 1));
}

function toHsv(rgb: Channels): Channels {
  const [hue, low, high] = hueAndRange(rgb);
  return [hue, select(gt(high, 0), div(sub(high, low), high), 0), high];
}

const toRgb = ([hue, saturation, value]: Channels): Channels =>
  pureColor(hue).map((amount) => mul(add(sub(1, saturation), mul(saturation, amount)), value));

const recolor =
  (formula: (channels: Channels, context: XlaOpKernelContext) => Channels): XlaOpKernel =>
  (context) =>
    precisely((images) => stack(formula(channelsOf(images), context), images.rank - 1))(context.input(0));

const amountOf = (context: XlaOpKernelContext): XlaOp => reshape(context.input(1), []);

const adjustContrast: XlaOpKernel = (context) =>
  precisely((images) => {
    checkRank("the images", images, 3, Infinity);
    const pixels = range(2, images.rank - 3);
    const average = spread(mean(images, pixels), images, pixels);
    return add(mul(sub(images, average), amountOf(context)), average);
  })(context.input(0));

export const colorKernels: Kernels = {
  AdjustContrastv2: adjustContrast,
  AdjustHue: recolor((rgb, context) => {
    const [hue, low, high] = hueAndRange(rgb);
    return pureColor(fractionOf(add(hue, amountOf(context)))).map((amount) => add(low, mul(amount, sub(high, low))));
  }),
  AdjustSaturation: recolor((rgb, context) => {
    const [hue, saturation, value] = toHsv(rgb);
    return toRgb([hue, clamp(0, mul(saturation, amountOf(context)), 1), value]);
  }),
  HSVToRGB: recolor(toRgb),
  RGBToHSV: recolor(toHsv),
};
