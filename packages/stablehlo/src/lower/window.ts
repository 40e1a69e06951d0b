import { type Window, windowDimension } from "@hloom/hlo";
import { checkLength } from "./op-context.js";

type Numbers = readonly number[];

/** A list that is empty or absent takes its default. */
export interface WindowLists {
  readonly sizes: Numbers;
  readonly strides: Numbers;
  /** Low and high of each dimension in turn. */
  readonly padding: Numbers;
  readonly baseDilations?: Numbers;
  readonly windowDilations?: Numbers;
  readonly reversal?: Numbers;
}

export function toWindow(lists: WindowLists): Window {
  const { sizes, strides, padding, baseDilations = [], windowDilations = [], reversal = [] } = lists;
  for (const [role, list] of Object.entries({ strides, baseDilations, windowDilations, reversal })) {
    if (list.length > 0) checkLength(`the window's ${role}`, list, sizes.length);
  }
  if (padding.length > 0) checkLength("the window's padding", padding, 2 * sizes.length);
  return sizes.map((size, i) =>
    windowDimension(size, {
      stride: strides[i] ?? 1,
      paddingLow: padding[2 * i] ?? 0,
      paddingHigh: padding[2 * i + 1] ?? 0,
      baseDilation: baseDilations[i] ?? 1,
      windowDilation: windowDilations[i] ?? 1,
      windowReversal: reversal[i] === 1,
    }),
  );
}
