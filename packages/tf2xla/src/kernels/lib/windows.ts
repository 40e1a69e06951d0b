import type { XlaOp } from "@hloom/hlo";
import { transpose } from "@hloom/hlo/ops";
import { unimplemented } from "@hloom/status";
import type { XlaOpKernelContext } from "../context.js";
import { padWith } from "./arrays.js";
import {
  axesExcept,
  checkLength,
  checkRange,
  choiceAttr,
  type Dimensions,
  mismatch,
  pick,
  range,
  tabulate,
} from "./checks.js";
import { take } from "./indexing.js";

export type Pair = readonly [number, number];

/** Where an image's dimensions stand. */
export interface Format {
  readonly rank: number;
  readonly feature: number;
  readonly spatial: Dimensions;
}

const CHANNELS_FIRST = ["NCHW", "NCDHW", "CHANNELS_FIRST"];

export function formatOf(context: XlaOpKernelContext, rank: number): Format {
  const name = context.hasAttr("data_format") ? context.stringAttr("data_format") : "NHWC";
  if (name === "NCHW_VECT_C") throw unimplemented("the data_format NCHW_VECT_C is not supported");
  const first = CHANNELS_FIRST.includes(name);
  return { rank, feature: first ? 1 : rank - 1, spatial: range(rank - 2, first ? 2 : 1) };
}

/** How a window slides along one axis. */
export interface Sliding {
  readonly input: number;
  readonly output: number;
  readonly size: number;
  readonly stride: number;
  readonly dilation: number;
  readonly padding: Pair;
}

export const extentOf = ({ size, dilation }: Pick<Sliding, "size" | "dilation">): number => (size - 1) * dilation + 1;

/** The sliding along `axis` of an array of `rank`, by the node's `padding` and `explicit_paddings`. */
export function slidingOf(
  context: XlaOpKernelContext,
  rank: number,
  axis: number,
  window: Omit<Sliding, "output" | "padding">,
): Sliding {
  const { input, size, stride, dilation } = window;
  checkRange(`the window's size along axis ${axis}`, size, 1);
  checkRange(`the stride along axis ${axis}`, stride, 1);
  checkRange(`the dilation along axis ${axis}`, dilation, 1);
  const extent = extentOf(window);
  let padding: Pair = [0, 0];
  const mode = choiceAttr(context, "padding", ["SAME", "VALID", "EXPLICIT"]);
  if (mode === "SAME") {
    const total = Math.max((Math.ceil(input / stride) - 1) * stride + extent - input, 0);
    return { ...window, output: Math.ceil(input / stride), padding: [Math.floor(total / 2), Math.ceil(total / 2)] };
  }
  if (mode === "EXPLICIT") {
    const amounts = context.intsAttr("explicit_paddings");
    checkLength("explicit_paddings", amounts, 2 * rank);
    for (const amount of amounts) checkRange("each of explicit_paddings", amount, 0);
    padding = [amounts[2 * axis], amounts[2 * axis + 1]];
  }
  const padded = input + padding[0] + padding[1];
  const output = Math.trunc((padded - extent + stride) / stride) + 0;
  if (output < 0) throw mismatch(`axis ${axis}, padded,`, `as long as the window (${extent})`, padded);
  return { ...window, output, padding };
}

/** An attribute with an entry for each axis, of which only the spatial ones may differ from 1. */
export function spatialAttr(context: XlaOpKernelContext, name: string, { rank, spatial }: Format): number[] {
  const values = context.intsAttr(name);
  checkLength(name, values, rank);
  if (axesExcept(rank, spatial).some((axis) => values[axis] !== 1)) {
    throw mismatch(name, "1 for the batch and the channels", `[${values}]`);
  }
  return pick(values, spatial);
}

/** The padding of the stride-1 window that carries a gradient, dilated by the stride, back to the input. */
export function backwardPadding(sliding: Sliding): Pair {
  const { input, output, stride, padding } = sliding;
  const dilated = output === 0 ? 0 : (output - 1) * stride + 1;
  return [extentOf(sliding) - 1 - padding[0], input + padding[0] - dilated];
}

/** Every window of an NHWC array, as [batch, row, column, window row, window column, channel]. */
export function patchesOf(images: XlaOp, slidings: readonly Sliding[], padValue: XlaOp): XlaOp {
  const padded = padWith(images, padValue, [[0, 0], ...slidings.map(({ padding }) => padding), [0, 0]]);
  const windows = slidings.reduceRight((x, { output, size, stride, dilation }, i) => {
    const indices = tabulate(output * size, (n) => Math.floor(n / size) * stride + (n % size) * dilation);
    return take(x, i + 1, indices, [output, size]);
  }, padded);
  return transpose(windows, [0, 1, 3, 2, 4, 5]);
}
