import type { BufferSlice } from "@hloom/runtime";
import { getOrCreate } from "../maps.js";
import type { BackendLimits } from "../target.js";

/** An argument, and the place where a kernel finds it instead. */
export interface Detour {
  readonly home: BufferSlice;
  readonly staged: BufferSlice;
}

/**
 * Fusion only estimates what a kernel binds, and one op, such as a sort of many arrays, can pass the limit alone. The
 * arguments in its least used allocations then go through copies in one more.
 */
export function stageExcessArguments(
  args: readonly BufferSlice[],
  /** Gives the allocation for the copies, and makes it hold at least `size` bytes. */
  stagingArea: (size: number) => number,
  { maxKernelArguments, alignment }: BackendLimits,
): (Detour | undefined)[] {
  const used = new Map<number, number>();
  for (const { allocation, size } of args) used.set(allocation, (used.get(allocation) ?? 0) + size);
  if (used.size <= maxKernelArguments) return [];
  const moved = new Set(
    [...used]
      .sort((a, b) => b[1] - a[1])
      .slice(maxKernelArguments - 1)
      .map(([allocation]) => allocation),
  );
  const detours = new Map<string, Detour>();
  let end = 0;
  return args.map(({ allocation, offset, size }) => {
    const home = { allocation, offset, size };
    if (!moved.has(home.allocation)) return undefined;
    // A result that overwrites an operand shares its place.
    return getOrCreate(detours, `${home.allocation} ${home.offset} ${home.size}`, () => {
      const start = end;
      end += Math.max(1, Math.ceil(home.size / alignment)) * alignment;
      return { home, staged: { allocation: stagingArea(end), offset: start, size } };
    });
  });
}
