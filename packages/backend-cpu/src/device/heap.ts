import { type Allocator, type DeviceMemory, FreeList } from "@hloom/runtime";
import { HloomError } from "@hloom/status";
import { freeAddressSpace } from "#address-space";
import { platform } from "#threads";

const PAGE_BYTES = 2 ** 16;
export const MAX_PAGES = 2 ** 16;
/** All that 32-bit Wasm can address. */
export const HEAP_BYTES = MAX_PAGES * PAGE_BYTES;
/** A cache line, so that two buffers never share one. */
export const ALIGNMENT = 64;
/** Growing is slow, since every thread must hear of it, and untouched pages cost nothing. */
const MIN_GROWTH_PAGES = 256;
/** A system that refuses this much has nothing to give. */
const MIN_RESERVED_PAGES = 256;

export interface HeapMemory extends DeviceMemory {
  /** Can be 2^31 or more, so it must never meet a signed 32-bit operator. Unless it is pinned, any allocation may change it. */
  readonly address: number;
}

interface Block extends HeapMemory {
  address: number;
  isPinned: boolean;
}

const padded = (size: number): number => Math.max(1, Math.ceil(size / ALIGNMENT)) * ALIGNMENT;
const mebibytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

/**
 * A shared memory cannot move, so it reserves its maximum from the start, and a phone may refuse that. Code that imports
 * a memory of `MAX_PAGES` links with any smaller one.
 */
function reserve(bytes: number): { memory: WebAssembly.Memory; maximum: number } {
  for (let maximum = Math.max(1, Math.ceil(bytes / PAGE_BYTES)); ; maximum = Math.ceil(maximum / 2)) {
    try {
      return { memory: new WebAssembly.Memory({ initial: 1, maximum, shared: true }), maximum };
    } catch (cause) {
      if (maximum > MIN_RESERVED_PAGES) continue;
      throw new HloomError(
        "RESOURCE_EXHAUSTED",
        `The CPU device cannot get a shared Wasm memory, not even of ${mebibytes(maximum * PAGE_BYTES)} (${(cause as Error).message}). ${platform.noMemoryAdvice}. The "interpreter" backend needs none.`,
        { cause },
      );
    }
  }
}

/** A device's one shared Wasm memory. */
export class Heap implements Allocator {
  readonly memory: WebAssembly.Memory;
  /** What was asked for, or less if the system has no more. */
  readonly budget: number;
  /** A view of all of it. A view from before a growth stays valid, but short. */
  bytes: Uint8Array;
  bytesInUse = 0;
  #ranges = new FreeList();
  /** All that takes room, which a block that is withheld still does once it is freed. */
  readonly #blocks = new Set<Block>();
  /** What `withhold` was given, and until when. */
  readonly #withheld = new WeakMap<DeviceMemory, Promise<void>>();

  constructor(
    budget: number,
    /** Returns once no thread is in a kernel. */
    private readonly settle?: () => void,
  ) {
    // Under a limit, half is left for JavaScript's own arrays and for the workers.
    const wanted = Math.min(budget, HEAP_BYTES, freeAddressSpace() / 2);
    const { memory, maximum } = reserve(wanted);
    this.memory = memory;
    this.budget = Math.min(budget, maximum * PAGE_BYTES);
    this.bytes = new Uint8Array(memory.buffer);
  }

  get bytesFree(): number {
    return this.budget - this.bytesInUse;
  }

  allocate(size: number): HeapMemory {
    const length = padded(size);
    const fits = length <= this.bytesFree;
    const address = fits ? (this.#take(length) ?? this.#compact().#take(length)) : undefined;
    if (address !== undefined) {
      const block = { address, size, isPinned: false };
      this.#blocks.add(block);
      this.bytesInUse += length;
      return block;
    }
    const state =
      !fits || this.bytes.length + length > this.budget
        ? `${mebibytes(this.bytesInUse)} of ${mebibytes(this.budget)} are in use`
        : `the system gives no more while ${mebibytes(this.bytesInUse)} are in use`;
    throw new HloomError(
      "RESOURCE_EXHAUSTED",
      `Out of memory on the CPU device: ${mebibytes(size)} more were needed, and ${state}. Dispose of functions that you no longer run, or use a smaller batch.`,
    );
  }

  deallocate(memory: DeviceMemory): void {
    const block = memory as Block;
    const release = (): void => {
      if (this.#blocks.delete(block)) this.#ranges.release(block.address, padded(block.size));
    };
    const until = this.#withheld.get(memory);
    if (until) void until.then(release);
    else release();
    this.bytesInUse -= padded(block.size);
  }

  /** Gives its address, which from now on stays as it is. */
  pin(memory: DeviceMemory): number {
    (memory as Block).isPinned = true;
    return (memory as Block).address;
  }

  /** Once freed, `memory` is not used again before `until`, since a thread may still write to it. */
  withhold(memory: DeviceMemory, until: Promise<void>): void {
    this.pin(memory);
    this.#withheld.set(memory, until);
  }

  #take(length: number): number | undefined {
    const address = this.#ranges.take(length, this.budget);
    if (address === undefined || this.#reach(address + length)) return address;
    this.#ranges.release(address, length);
    return undefined;
  }

  /** Slides the blocks together. No kernel runs meanwhile, and each launch reads its addresses afresh. */
  #compact(): this {
    this.settle?.();
    const gaps: [start: number, size: number][] = [];
    let end = 0;
    for (const block of [...this.#blocks].sort((a, b) => a.address - b.address)) {
      if (block.address > end && block.isPinned) gaps.push([end, block.address - end]);
      else if (block.address > end) {
        this.bytes.copyWithin(end, block.address, block.address + block.size);
        block.address = end;
      }
      end = block.address + padded(block.size);
    }
    this.#ranges = new FreeList();
    this.#ranges.take(end);
    for (const [start, size] of gaps) this.#ranges.release(start, size);
    return this;
  }

  /** Tells whether the memory now reaches `end`. The system may refuse less than the budget. */
  #reach(end: number): boolean {
    if (end <= this.bytes.length) return true;
    const pages = this.bytes.length / PAGE_BYTES;
    const needed = Math.ceil(end / PAGE_BYTES) - pages;
    const ample = Math.min(MIN_GROWTH_PAGES, Math.ceil(this.budget / PAGE_BYTES) - pages);
    return (ample > needed && this.#grow(ample)) || this.#grow(needed);
  }

  #grow(pages: number): boolean {
    try {
      this.memory.grow(pages);
    } catch {
      return false;
    }
    this.bytes = new Uint8Array(this.memory.buffer);
    return true;
  }
}
