import { FreeList } from "@hloom/runtime";
import type { BackendLimits } from "../target.js";

/** The kernels of larger arrays fill a GPU by themselves. */
const MAX_DELAYED_BYTES = 2 ** 18;

/** A temporary that is alive from `start` to `end`, both included. */
export interface LiveRange {
  readonly size: number;
  readonly start: number;
  readonly end: number;
}

export interface ArenaPlace {
  readonly chunk: number;
  readonly offset: number;
}

/** Gives temporaries whose lives overlap places that do not, in a list of buffers. `lives` are in order of their starts. */
export function simulateHeap(
  lives: readonly LiveRange[],
  { alignment, maxBufferBytes, reuseDelay = 0 }: BackendLimits,
): { places: ArenaPlace[]; chunkSizes: number[] } {
  const ranges = lives.map((life) =>
    reuseDelay && life.size <= MAX_DELAYED_BYTES ? { ...life, end: life.end + reuseDelay } : life,
  );
  const sizes = ranges.map(({ size }) => Math.max(1, Math.ceil(size / alignment)) * alignment);
  const byEnd = [...ranges.keys()].sort((a, b) => ranges[a].end - ranges[b].end);
  const chunks: FreeList[] = [];
  const chunkSizes: number[] = [];
  const places: ArenaPlace[] = [];
  let freed = 0;
  for (const [i, { start }] of ranges.entries()) {
    for (; ranges[byEnd[freed]].end < start; freed++) {
      const { chunk, offset } = places[byEnd[freed]];
      chunks[chunk].release(offset, sizes[byEnd[freed]]);
    }
    for (let chunk = 0; !places[i]; chunk++) {
      chunks[chunk] ??= new FreeList();
      const offset = chunks[chunk].take(sizes[i], Math.max(maxBufferBytes, sizes[i]));
      if (offset === undefined) continue;
      places[i] = { chunk, offset };
      chunkSizes[chunk] = Math.max(chunkSizes[chunk] ?? 0, offset + sizes[i]);
    }
  }
  return { places, chunkSizes };
}
