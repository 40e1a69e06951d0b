import type { Allocator, Device, DeviceMemory } from "@hloom/runtime";
import { invalidArgument } from "@hloom/status";

/**
 * Supplies memory on each of a client's devices. A caller's own counts, pools or limits what it gets from
 * `client.memoryAllocator`, since only a device can make its memory.
 */
export interface DeviceMemoryAllocator {
  /** Gives exactly `size` bytes, or throws. */
  allocate(deviceOrdinal: number, size: number): DeviceMemory;
  deallocate(deviceOrdinal: number, memory: DeviceMemory): void;
}

/** One of a client's devices. */
export interface Placement {
  readonly device: Device;
  readonly deviceOrdinal: number;
}

/** `allocator` on one device, or else that device's own. */
export function allocatorAt({ device, deviceOrdinal }: Placement, allocator?: DeviceMemoryAllocator): Allocator {
  if (allocator === undefined) return device.allocator;
  if (typeof allocator?.allocate !== "function" || typeof allocator.deallocate !== "function")
    throw invalidArgument("allocator: expected an object with allocate and deallocate methods.");
  return {
    allocate(size) {
      const memory = allocator.allocate(deviceOrdinal, size);
      if (memory?.size === size) return memory;
      if (memory) allocator.deallocate(deviceOrdinal, memory);
      throw invalidArgument(
        `allocator: expected the ${size} bytes that were asked for, got ${memory?.size ?? "none"}.`,
      );
    },
    deallocate: (memory) => allocator.deallocate(deviceOrdinal, memory),
  };
}

/** Pieces of this size keep the host's share of clearing a large buffer small. */
const ZERO_PIECE_BYTES = 2 ** 22;

/** Fresh memory holds what its last owner left there. */
export function writeZeros(device: Device, memory: DeviceMemory): void {
  const zeros = new Uint8Array(Math.min(memory.size, ZERO_PIECE_BYTES));
  for (let offset = 0; offset < memory.size; offset += zeros.length)
    device.write(memory, offset, zeros.subarray(0, memory.size - offset));
}
