import type { Allocator, DeviceMemory } from "@hloom/runtime";
import { HloomError } from "@hloom/status";
import type { Block, DataSpace } from "./data-space.js";

/** A cache line, and the widest vector. */
export const ALIGNMENT = 64;

export interface NativeMemory extends DeviceMemory {
  readonly address: number;
}

interface HeapMemory extends NativeMemory {
  block: Block | undefined;
  withheldUntil: Promise<void> | undefined;
}

const mebibytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

/** One device's share of the memory. */
export class NativeHeap implements Allocator {
  bytesInUse = 0;

  constructor(
    private readonly space: DataSpace,
    readonly budget: number,
  ) {}

  get bytesFree(): number {
    return this.budget - this.bytesInUse;
  }

  hasRoomFor(size: number): boolean {
    return this.bytesInUse + size <= this.budget;
  }

  allocate(size: number): NativeMemory {
    const length = Math.max(1, Math.ceil(size / ALIGNMENT)) * ALIGNMENT;
    const fits = this.hasRoomFor(length);
    const block = fits ? this.space.take(length) : undefined;
    if (block) {
      this.bytesInUse += length;
      const memory: HeapMemory = { address: block.address, size, block, withheldUntil: undefined };
      return memory;
    }
    const state = fits
      ? `the system gives no more while ${mebibytes(this.bytesInUse)} are in use`
      : `${mebibytes(this.bytesInUse)} of ${mebibytes(this.budget)} are in use`;
    throw new HloomError(
      "RESOURCE_EXHAUSTED",
      `Out of memory on the CPU device: ${mebibytes(size)} more were needed, and ${state}. Dispose of functions that you no longer run, or use a smaller batch.`,
    );
  }

  deallocate(given: DeviceMemory): void {
    const memory = given as HeapMemory;
    const { block, withheldUntil } = memory;
    if (!block) return;
    memory.block = undefined;
    if (withheldUntil) void withheldUntil.then(() => this.space.release(block));
    else this.space.release(block);
    this.bytesInUse -= block.length;
  }

  withhold(memory: DeviceMemory, until: Promise<void>): void {
    // An array of the host's is held by this, so that it is not collected.
    (memory as HeapMemory).withheldUntil = until.then(() => void memory.hostBytes);
  }
}
