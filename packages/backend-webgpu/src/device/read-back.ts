import { HloomError } from "@hloom/status";
import { type FaultMonitor, FREE_MEMORY_ADVICE, type Outcome } from "./fault-monitor.js";
import { BufferUsage, MAP_MODE_READ } from "./flags.js";

/** Reads share a staging buffer up to this size, since each mapping is a round trip. Larger buffers are not kept. */
export const MAX_SHARED_BYTES = 2 ** 24;
const MIN_BYTES = 256;
/** Two pieces of a long loop may be waited for when its results are asked for. */
const KEPT_OF_A_SIZE = 3;

/** Buffers that the host can map. A few of each power of two are kept. */
export class StagingBuffers {
  readonly #idle = new Map<number, GPUBuffer[]>();

  constructor(
    private readonly device: GPUDevice,
    private readonly monitor: FaultMonitor,
  ) {}

  take(bytes: number): GPUBuffer {
    const size = bytes > MAX_SHARED_BYTES ? bytes : 2 ** Math.ceil(Math.log2(Math.max(bytes, MIN_BYTES)));
    const idle = this.#idle.get(size)?.pop();
    return idle ?? this.device.createBuffer({ size, usage: BufferUsage.MAP_READ | BufferUsage.COPY_DST });
  }

  /** Shows `use` the bytes of a buffer that was taken, unless the work that filled it failed, and takes it back. */
  async map(buffer: GPUBuffer, filled: Outcome, use: (bytes: Uint8Array) => void): Promise<void> {
    try {
      const [mapping, outcome] = this.monitor.watch("reading results", () => buffer.mapAsync(MAP_MODE_READ));
      const refusal = await mapping.catch((error: Error) => error);
      const fault = (await filled) ?? (await outcome);
      if (fault) throw fault;
      // The device's own word of its loss may come later.
      if (refusal?.name === "AbortError") this.monitor.markLost(refusal.message);
      this.monitor.throwIfLost();
      if (refusal) throw refusal;
      use(new Uint8Array(buffer.getMappedRange()));
      buffer.unmap();
    } catch (cause) {
      buffer.destroy();
      if (cause instanceof HloomError) throw cause;
      throw new HloomError(
        "RESOURCE_EXHAUSTED",
        `Results could not be read from the GPU (${cause}). ${FREE_MEMORY_ADVICE}`,
        { cause },
      );
    }
    const peers = this.#idle.get(buffer.size) ?? [];
    if (buffer.size > MAX_SHARED_BYTES || peers.length >= KEPT_OF_A_SIZE) buffer.destroy();
    else this.#idle.set(buffer.size, [...peers, buffer]);
  }

  trim(): void {
    for (const buffer of [...this.#idle.values()].flat()) buffer.destroy();
    this.#idle.clear();
  }
}

/** The reads of one submission that go through one staging buffer. With none, it only tells when the work has ended. */
export class ReadBack {
  size = 0;
  #buffer: GPUBuffer | undefined;
  readonly #reads: { readonly start: number; readonly size: number; bytes: Uint8Array }[] = [];
  #settle: (result: Promise<void>) => void = () => {};
  readonly done = new Promise<void>((resolve) => {
    this.#settle = resolve;
  });

  constructor(private readonly staging: StagingBuffers) {}

  /** To be asked for only once all the reads are added. */
  get buffer(): GPUBuffer {
    this.#buffer ??= this.staging.take(this.size);
    return this.#buffer;
  }

  /** Makes `room` at the end, and gives its first `size` bytes once they have come. */
  add(size: number, room: number): Promise<Uint8Array> {
    const read = { start: this.size, size, bytes: new Uint8Array() };
    this.#reads.push(read);
    this.size += room;
    return this.done.then(() => read.bytes);
  }

  collect(filled: Outcome): void {
    const copyOut = (mapped: Uint8Array) => {
      for (const read of this.#reads) read.bytes = mapped.slice(read.start, read.start + read.size);
    };
    this.#settle(this.staging.map(this.buffer, filled, copyOut));
  }

  fail(error: unknown): void {
    this.#buffer?.destroy();
    this.#settle(Promise.reject(error));
  }
}
