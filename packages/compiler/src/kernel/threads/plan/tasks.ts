import { byteWidth } from "@hloom/shape";
import type { Target } from "../../../target.js";
import type { Profile } from "../../graph/profile.js";
import type { LoopNest, ProbedAxis } from "./loop-nest.js";

/** About 10 µs of work: long enough to hide the claim of a task, and short enough that V8 optimises the kernel early. */
export const TASK_COST = 48_000;
/** The rows that a transpose reads at a time: few enough that their cache lines and pages last until the next column. */
const TRANSPOSE_STRIP = 32;

/** The positions of each loop of a nest that one task covers. */
export type TaskSplit = readonly number[];

const wordsInLine = ({ cacheLineBytes }: Target): number => cacheLineBytes / byteWidth("f32");

/** How many items of the given cost make a task. */
export const itemsPerTask = (count: number, itemCost: number): number =>
  Math.min(count, Math.ceil(TASK_COST / Math.max(itemCost, 1)));

/** The outer axis that runs along the rows of an array which the innermost loop reads or writes across them. */
export function transposedAxis(axes: readonly ProbedAxis[], profile: Profile, target: Target): ProbedAxis | undefined {
  const inner = axes.at(-1);
  if (!inner || inner.size <= 2 * TRANSPOSE_STRIP) return undefined;
  const crossed = profile.addresses.filter(
    (address) => Math.abs(profile.stride(address, inner.probe) ?? 0) >= wordsInLine(target),
  );
  return axes.find(({ probe }) => crossed.some((address) => profile.stride(address, probe) === 1));
}

/** Cuts a nest into tasks of about `TASK_COST`, given the cost of one element. With `inStrips`, the innermost loop is cut too. */
export function splitTasks(nest: LoopNest, elementCost: number, target: Target, inStrips = false): TaskSplit {
  const widths = nest.map(({ segments }) => Math.max(...segments.map(({ lanes, unroll }) => lanes * unroll)));
  const chunks = nest.map(({ size }, a) => (inStrips && a === nest.length - 1 ? TRANSPOSE_STRIP : size));
  let split = nest.length - 1;
  let cost = elementCost;
  for (; split >= 0 && cost * chunks[split] <= 2 * TASK_COST; split--) cost *= chunks[split];
  if (split >= 0) {
    // Two tasks keep off one cache line.
    const step = widths[split] > 1 ? Math.max(widths[split], wordsInLine(target)) : 1;
    const size = chunks[split];
    chunks.splice(
      0,
      split + 1,
      ...widths.slice(0, split),
      Math.ceil(size / Math.ceil((size * cost) / TASK_COST) / step) * step,
    );
  }
  return chunks;
}
