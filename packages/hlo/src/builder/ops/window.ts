import { type Window, windowDimension } from "../../ir/opcodes.js";
import type { XlaOp } from "../xla-op.js";
import { checkCount, type Dimensions, wrongCall } from "./support.js";

/** "SAME" pads so that a stride of 1 keeps the size, with the odd element at the end. A list has `[low, high]` pairs. */
export type Padding = "SAME" | "VALID" | readonly (readonly [number, number])[];

export interface WindowOptions {
  readonly baseDilations?: Dimensions | undefined;
  readonly windowDilations?: Dimensions | undefined;
  readonly windowReversal?: readonly boolean[] | undefined;
}

/** An empty list of strides, pairs or dilations means the default in every dimension. */
export function makeWindow(
  call: string,
  operand: XlaOp,
  inputSizes: Dimensions,
  sizes: Dimensions,
  strides: Dimensions,
  padding: Padding,
  { baseDilations = [], windowDilations = [], windowReversal = [] }: WindowOptions = {},
): Window {
  const pairs = padding === "SAME" || padding === "VALID" ? [] : padding;
  if (!Array.isArray(pairs) || !pairs.every((pair) => pair?.length === 2 && pair.every(Number.isInteger))) {
    throw wrongCall(
      operand.builder,
      call,
      `expected "SAME", "VALID" or [low, high] pairs as the padding, got ${JSON.stringify(padding)}`,
    );
  }
  checkCount(operand, call, "the window's dimensions", sizes, inputSizes.length);
  for (const [what, list] of Object.entries({
    strides,
    padding: pairs,
    baseDilations,
    windowDilations,
    windowReversal,
  })) {
    if (list.length > 0) checkCount(operand, call, what, list, sizes.length);
  }
  return sizes.map((size, i) => {
    const [stride, baseDilation, windowDilation] = [strides[i] ?? 1, baseDilations[i] ?? 1, windowDilations[i] ?? 1];
    const base = inputSizes[i] === 0 ? 0 : (inputSizes[i] - 1) * baseDilation + 1;
    const [paddingLow, paddingHigh] =
      padding === "SAME" ? samePadding(base, (size - 1) * windowDilation + 1, stride) : (pairs[i] ?? [0, 0]);
    return windowDimension(size, {
      stride,
      paddingLow,
      paddingHigh,
      baseDilation,
      windowDilation,
      windowReversal: windowReversal[i] ?? false,
    });
  });
}

function samePadding(size: number, extent: number, stride: number): [number, number] {
  const total = Math.max((Math.ceil(size / stride) - 1) * stride + extent - size, 0);
  return [Math.floor(total / 2), Math.ceil(total / 2)];
}
