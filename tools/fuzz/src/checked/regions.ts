import type { BufferSlice } from "@hloom/runtime";

/** More than a row of a register tile. */
export const GUARD_BYTES = 256;
const ALIGNMENT = 128;

/** A run of bytes that one argument covers, or several that overlap, and where its copy goes. */
export interface Region {
  readonly from: number;
  readonly to: number;
  size: number;
  /** The first argument in it. */
  readonly argument: number;
}

/** By allocation: the regions that a launch uses, and the bytes that they take with a guard on each side. */
export type RegionPlan = ReadonlyMap<number, { readonly regions: readonly Region[]; readonly size: number }>;

export function regionsOf(args: readonly BufferSlice[]): RegionPlan {
  const plan = new Map<number, { regions: Region[]; size: number }>();
  for (const [argument, { allocation, offset, size }] of [...args.entries()].sort(
    ([, a], [, b]) => a.offset - b.offset,
  )) {
    const { regions, size: used } = plan.get(allocation) ?? { regions: [], size: GUARD_BYTES };
    let region = regions.at(-1);
    if (!region || (offset > region.from && offset >= region.from + region.size)) {
      region = { from: offset, to: used, size, argument };
      regions.push(region);
    }
    region.size = Math.max(region.size, offset + size - region.from);
    plan.set(allocation, { regions, size: Math.ceil((region.to + region.size) / ALIGNMENT) * ALIGNMENT + GUARD_BYTES });
  }
  return plan;
}

export const relocated = (args: readonly BufferSlice[], plan: RegionPlan): BufferSlice[] =>
  args.map((slice) => {
    const { from = 0, to = 0 } =
      plan.get(slice.allocation)?.regions.findLast((region) => region.from <= slice.offset) ?? {};
    return { ...slice, offset: slice.offset - from + to };
  });
