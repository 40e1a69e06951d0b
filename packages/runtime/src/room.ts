import { HloomError } from "@hloom/status";
import type { Allocator, DeviceMemory } from "./device.js";

/** Gives up something that can be made again, and says whether it had any. */
export type Evictor = (allocator: Allocator) => boolean;

const evictors = new Set<Evictor>();

/** `evict` is asked whenever an allocator is short of room, until the function that is returned is called. */
export function whenRoomIsShort(evict: Evictor): () => void {
  evictors.add(evict);
  return () => void evictors.delete(evict);
}

export const makeRoom = (allocator: Allocator): boolean => [...evictors].some((evict) => evict(allocator));

export function allocateOrEvict(allocator: Allocator, size: number): DeviceMemory {
  for (;;) {
    try {
      return allocator.allocate(size);
    } catch (error) {
      if (!(error instanceof HloomError && error.code === "RESOURCE_EXHAUSTED" && makeRoom(allocator))) throw error;
    }
  }
}
