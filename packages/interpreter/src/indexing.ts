import { elementCount, type HostArray } from "@hloom/shape";
import { copier } from "./elements.js";

export const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** The entries of `values` at `positions`. */
export const pick = <T>(values: readonly T[], positions: readonly number[]): T[] => positions.map((i) => values[i]);

/** The dimension numbers below `rank` that are in none of `lists`, in order. */
export const otherDimensions = (rank: number, ...lists: (readonly number[])[]): number[] =>
  range(rank).filter((dimension) => !lists.some((list) => list.includes(dimension)));

/** For each index into `sizes`, in row-major order, `base` plus its dot product with `strides`. */
export function offsetsOf(sizes: readonly number[], strides: readonly number[], base = 0): Int32Array {
  const offsets = new Int32Array(elementCount(sizes));
  if (offsets.length === 0) return offsets;
  offsets[0] = base;
  let filled = 1;
  for (let dimension = sizes.length - 1; dimension >= 0; dimension--) {
    const end = filled * sizes[dimension];
    for (let i = filled; i < end; i++) offsets[i] = offsets[i - filled] + strides[dimension];
    filled = end;
  }
  return offsets;
}

/** A walk through an array: where it starts, and its step along each dimension of a box. */
export interface View {
  readonly array: HostArray;
  readonly strides: readonly number[];
  readonly offset?: number;
}

/** Copies a box of `sizes` bit for bit. */
export function copyBox(sizes: readonly number[], from: View, to: View): void {
  if (elementCount(sizes) === 0) return;
  const copy = copier(from.array, to.array);
  const outer = sizes.slice(0, -1);
  const fromRows = offsetsOf(outer, from.strides, from.offset);
  const toRows = offsetsOf(outer, to.strides, to.offset);
  const length = sizes.at(-1) ?? 1;
  const fromStep = from.strides.at(-1) ?? 0;
  const toStep = to.strides.at(-1) ?? 0;
  for (let row = 0; row < fromRows.length; row++) {
    for (let i = 0; i < length; i++) copy(fromRows[row] + i * fromStep, toRows[row] + i * toStep);
  }
}

export const offsetOf = (index: readonly number[], strides: readonly number[]): number =>
  index.reduce((sum, value, dimension) => sum + value * strides[dimension], 0);
