import type { Allocator, DeviceMemory, Executable } from "@hloom/runtime";
import { internalError } from "@hloom/status";

/** The numbers of the inputs that an output is written over. */
export const aliasedInputs = ({ main }: Executable): Set<number> =>
  new Set(main.allocations.flatMap((role) => (role.kind === "parameter" && role.donated ? [role.number] : [])));

/** The size of each output and temporary that a run allocates. */
export const runMemorySizes = ({ main }: Executable): number[] =>
  main.allocations.filter(({ kind }) => kind === "output" || kind === "temp").map(({ size }) => size);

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
