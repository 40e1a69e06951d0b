import { type Allocator, type DeviceMemory, FreeList } from "@hloom/runtime";
import { HloomError } from "@hloom/status";

const PAGE_BYTES = 2 ** 16;
export const MAX_PAGES = 2 ** 16;
/** All that 32-bit Wasm can address. */
export const HEAP_BYTES = MAX_PAGES * PAGE_BYTES;
/** A cache line, so that two buffers never share one. */
export const ALIGNMENT = 64;
/** Growing is slow, since every thread must hear of it, and untouched pages cost nothing. */
const MIN_GROWTH_PAGES = 256;

export interface HeapMemory extends DeviceMemory {
  /** Can be 2^31 or more, so it must never meet a signed 32-bit operator. */
  readonly address: number;
}

const padded = (size: number): number => Math.max(1, Math.ceil(size / ALIGNMENT)) * ALIGNMENT;
const mebibytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

/** A device's one shared Wasm memory. */
export class Heap implements Allocator {
  readonly memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  /** A view of all of it. A view from before a growth stays valid, but short. */
  bytes = new Uint8Array(this.memory.buffer);
  bytesInUse = 0;
  readonly #ranges = new FreeList();
  /** What `withhold` was given, and until when. */
  readonly #withheld = new WeakMap<DeviceMemory, Promise<void>>();

  constructor(readonly budget: number) {}

  allocate(size: number): HeapMemory {
    const length = padded(size);
    const address = this.#ranges.take(length, this.budget);
    if (address !== undefined && this.#reach(address + length)) {
      this.bytesInUse += length;
      return { address, size };
    }
    if (address !== undefined) this.#ranges.release(address, length);
    const state = `${mebibytes(this.bytesInUse)} of ${mebibytes(this.budget)} are in use`;
    throw new HloomError(
      "RESOURCE_EXHAUSTED",
      `Out of memory on the CPU device: ${mebibytes(size)} more were needed, and ${state}. Dispose of functions that you no longer run, or use a smaller batch.`,
    );
  }

  deallocate(memory: DeviceMemory): void {
    const { address, size } = memory as HeapMemory;
    const until = this.#withheld.get(memory);
    if (until) void until.then(() => this.#ranges.release(address, padded(size)));
    else this.#ranges.release(address, padded(size));
    this.bytesInUse -= padded(size);
  }

  /** Once freed, `memory` is not used again before `until`, since a thread may still write to it. */
  withhold(memory: DeviceMemory, until: Promise<void>): void {
    this.#withheld.set(memory, until);
  }

  /** Tells whether the memory now reaches `end`. The system may refuse less than the budget. */
  #reach(end: number): boolean {
    if (end <= this.bytes.length) return true;
    const pages = this.bytes.length / PAGE_BYTES;
    const wanted = Math.max(Math.ceil(end / PAGE_BYTES), pages + MIN_GROWTH_PAGES);
    try {
      this.memory.grow(Math.min(wanted, Math.ceil(this.budget / PAGE_BYTES)) - pages);
    } catch {
      return false;
    }
    this.bytes = new Uint8Array(this.memory.buffer);
    return true;
  }
}
