import type { Allocator, DeviceMemory } from "@hloom/runtime";
import { HloomError } from "@hloom/status";
import type { CommandQueue } from "./command-queue.js";
import { type FaultMonitor, FREE_MEMORY_ADVICE, type Outcome } from "./fault-monitor.js";
import { BufferUsage } from "./flags.js";

/** A buffer, which serves one allocation after another. */
interface Block {
  readonly buffer: GPUBuffer;
  readonly size: number;
  /** Counts up as blocks are made. */
  readonly age: number;
  readonly created: Outcome;
  readonly faultCount: number;
  /** Someone else holds the buffer, and must never see another array in it. */
  exposed: boolean;
}

export interface GpuMemory extends DeviceMemory {
  readonly block: Block;
  /** Of all the work that its contents depend on. Unset once that is known to have succeeded. */
  outcome: Outcome | undefined;
}

const { STORAGE, COPY_SRC, COPY_DST, VERTEX, INDEX, UNIFORM } = BufferUsage;
/** The last three are for callers who draw with a result. */
const USAGE = STORAGE | COPY_SRC | COPY_DST | VERTEX | INDEX | UNIFORM;
/** A run that holds more than this makes some buffers, and their bind groups, anew each time. */
const MAX_IDLE_BYTES = 2 ** 30;
const MAX_IDLE_BLOCKS = 4096;

/** WebGPU moves and binds whole words. */
export const padded = (size: number): number => Math.ceil(size / 4) * 4;
const mebibytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

/**
 * One buffer for each allocation. Of the idle buffers of a size it gives the oldest, so a run that asks for the same
 * sizes as the last gets the same buffers in the same roles, in whatever order they came back.
 */
export class BufferPool implements Allocator {
  bytesInUse = 0;
  idleBytes = 0;
  /** With no program loaded, nothing is worth keeping. */
  programs = 0;
  /** The longest idle first. */
  readonly #idle = new Set<Block>();
  /** The oldest last. */
  readonly #idleBySize = new Map<number, Block[]>();
  #nextAge = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly monitor: FaultMonitor,
    private readonly queue: CommandQueue,
    private readonly limits: { readonly budget: number; readonly maxBufferBytes: number },
  ) {}

  get bytesFree(): number {
    return this.limits.budget - this.bytesInUse;
  }

  allocate(size: number): GpuMemory {
    this.monitor.throwIfLost();
    const length = Math.max(4, padded(size));
    const idle = this.#idleBySize.get(length)?.at(-1);
    if (idle) this.#take(idle);
    const block = idle ?? this.#create(length);
    this.bytesInUse += length;
    return { size, block, outcome: block.created };
  }

  deallocate(memory: DeviceMemory): void {
    const { block } = memory as GpuMemory;
    this.bytesInUse -= block.size;
    const trusted = !block.exposed && block.faultCount === this.monitor.faultCount;
    if (!trusted || this.programs === 0 || block.size > MAX_IDLE_BYTES) {
      this.queue.destroy(block.buffer);
      return;
    }
    const peers = this.#idleBySize.get(block.size) ?? [];
    peers.splice(peers.findLastIndex(({ age }) => age > block.age) + 1, 0, block);
    this.#idleBySize.set(block.size, peers);
    this.#idle.add(block);
    this.idleBytes += block.size;
    this.#shrinkTo(MAX_IDLE_BYTES);
  }

  trim(): void {
    this.#shrinkTo(0);
  }

  #create(size: number): Block {
    const { budget, maxBufferBytes } = this.limits;
    if (size > maxBufferBytes) {
      throw new HloomError(
        "RESOURCE_EXHAUSTED",
        `An array of ${size} bytes is past this GPU device's limit of ${maxBufferBytes} bytes a buffer. Split the array, use a device with higher limits, or use the "cpu" backend.`,
      );
    }
    const room = budget - this.bytesInUse - size;
    if (room < 0) {
      throw new HloomError(
        "RESOURCE_EXHAUSTED",
        `Out of memory on the GPU device: ${mebibytes(size)} more were needed, and ${mebibytes(this.bytesInUse)} of ${mebibytes(budget)} are in use. ${FREE_MEMORY_ADVICE}`,
      );
    }
    if (this.idleBytes > room) {
      this.queue.flush();
      this.#shrinkTo(room);
    }
    const [buffer, created] = this.monitor.watch(`allocating ${mebibytes(size)}`, () =>
      this.device.createBuffer({ size, usage: USAGE }),
    );
    return { buffer, size, age: this.#nextAge++, created, faultCount: this.monitor.faultCount, exposed: false };
  }

  #take(block: Block): void {
    const peers = this.#idleBySize.get(block.size) ?? [];
    peers.splice(peers.lastIndexOf(block), 1);
    if (peers.length === 0) this.#idleBySize.delete(block.size);
    this.#idle.delete(block);
    this.idleBytes -= block.size;
  }

  #shrinkTo(bytes: number): void {
    for (const block of this.#idle) {
      if (this.idleBytes <= bytes && this.#idle.size <= MAX_IDLE_BLOCKS) return;
      this.#take(block);
      this.queue.destroy(block.buffer);
    }
  }
}
