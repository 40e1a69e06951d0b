import { type Allocator, allThunks, CopyThunk, type DeviceMemory, type Executable } from "@hloom/runtime";
import { internalError } from "@hloom/status";

/** What a run needs of a device's memory. */
export interface RunMemory {
  /** The numbers of the inputs that an output is written over. */
  readonly aliased: ReadonlySet<number>;
  /** Of each output and temporary. */
  readonly sizes: readonly number[];
  /** The largest copy within one allocation, which a GPU makes by way of a buffer of its own. */
  readonly stagingBytes: number;
}

export function runMemoryOf({ main: { allocations, thunks } }: Executable): RunMemory {
  const innerCopies = allThunks(thunks)
    .filter((thunk) => thunk instanceof CopyThunk)
    .filter(({ source, destination }) => source.allocation === destination.allocation);
  return {
    aliased: new Set(allocations.flatMap((role) => (role.kind === "parameter" && role.donated ? [role.number] : []))),
    sizes: allocations.filter(({ kind }) => kind === "output" || kind === "temp").map(({ size }) => size),
    stagingBytes: innerCopies.reduce((most, { source }) => Math.max(most, source.size), 0),
  };
}

/**
 * Hands a run the memory that was taken for it beforehand, so that it cannot run short once it has begun to write over
 * its inputs. The caller goes on owning that memory.
 */
export function reservedAllocator(memories: readonly DeviceMemory[]): Allocator {
  const bySize = new Map<number, DeviceMemory[]>(memories.map(({ size }) => [size, []]));
  for (const memory of memories.toReversed()) bySize.get(memory.size)?.push(memory);
  return {
    allocate(size) {
      const memory = bySize.get(size)?.pop();
      if (memory) return memory;
      throw internalError(`A run asked for ${size} bytes that it did not plan`);
    },
    deallocate() {},
  };
}
