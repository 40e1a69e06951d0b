import type { LocalClient, ScopedShapedBuffer } from "@hloom/client";
import { type ArrayShape, asArray, byteSize, type HostArray } from "@hloom/shape";
import { HloomError, withContext } from "@hloom/status";

/** One array's data, which any number of handles share. It is in one place at a time, or lost and in none. */
export class XrtBuffer {
  readonly bytes: number;
  references = 0;
  onDevice: ScopedShapedBuffer | undefined;
  onHost: HostArray | undefined;

  constructor(readonly shape: ArrayShape) {
    this.bytes = byteSize(shape);
  }
}

export interface MemoryMetrics {
  /** Arrays, each counted once however many handles share it. */
  readonly buffers: number;
  /** Of those arrays, without the device's padding. */
  readonly deviceBytes: number;
  readonly swappedBytes: number;
  /** The most that `deviceBytes` has been. */
  readonly peakDeviceBytes: number;
  /** Arrays that have moved so far, but for those that `compactAllocations` moved. */
  readonly swapOuts: number;
  readonly swapIns: number;
  readonly compactions: number;
}

export interface MemoryManagerOptions {
  readonly client: LocalClient;
  readonly deviceOrdinal: number;
  readonly swap: boolean;
  /** Frees the constants and the scratch memory of the programs, which cannot move. */
  readonly unloadPrograms: () => void;
}

/** Each retry frees this share of what the retries before it did, so that they are few and overshoot little. */
const EVICTION_GROWTH = 0.25;

const isOutOfMemory = (error: unknown): boolean => error instanceof HloomError && error.code === "RESOURCE_EXHAUSTED";

export const lostBuffer = (): HloomError =>
  new HloomError(
    "FAILED_PRECONDITION",
    "The allocation lost its contents when a run that was writing over it failed. Write a literal to it, or release it.",
  );

/** Keeps counted buffers on one device, or on the host when it is full. It serves one call at a time. */
export class MemoryManager {
  readonly #options: MemoryManagerOptions;
  /** The least recently used first. */
  readonly #resident = new Set<XrtBuffer>();
  readonly #metrics = {
    buffers: 0,
    deviceBytes: 0,
    swappedBytes: 0,
    peakDeviceBytes: 0,
    swapOuts: 0,
    swapIns: 0,
    compactions: 0,
  };

  constructor(options: MemoryManagerOptions) {
    this.#options = options;
  }

  get metrics(): MemoryMetrics {
    return { ...this.#metrics };
  }

  /** Takes over `array`. The caller retains the buffer before it awaits anything. */
  adopt(array: ScopedShapedBuffer): XrtBuffer {
    const buffer = new XrtBuffer(asArray(array.shape));
    this.#metrics.buffers++;
    this.place(buffer, { onDevice: array });
    return buffer;
  }

  retain(buffers: readonly XrtBuffer[]): void {
    for (const buffer of buffers) buffer.references++;
  }

  release(buffers: readonly XrtBuffer[]): void {
    for (const buffer of buffers) {
      if (--buffer.references > 0) continue;
      this.#metrics.buffers--;
      this.place(buffer, {});
    }
  }

  /** Gives the buffer new contents, or none, and frees the old. */
  place(buffer: XrtBuffer, { onDevice, onHost }: { onDevice?: ScopedShapedBuffer; onHost?: HostArray }): void {
    const metrics = this.#metrics;
    if (this.#resident.delete(buffer)) metrics.deviceBytes -= buffer.bytes;
    if (buffer.onHost) metrics.swappedBytes -= buffer.bytes;
    buffer.onDevice?.dispose();
    buffer.onDevice = onDevice;
    buffer.onHost = onHost;
    if (onHost) metrics.swappedBytes += buffer.bytes;
    if (!onDevice) return;
    this.#resident.add(buffer);
    metrics.deviceBytes += buffer.bytes;
    metrics.peakDeviceBytes = Math.max(metrics.peakDeviceBytes, metrics.deviceBytes);
  }

  /** A buffer on the host stays there, and the array is its own: do not change it. */
  async read(buffer: XrtBuffer): Promise<HostArray> {
    this.#touch(buffer);
    return buffer.onHost ?? this.#download(buffer);
  }

  /** May keep `array`. It needs no memory on the device. */
  async write(buffer: XrtBuffer, array: HostArray): Promise<void> {
    this.#touch(buffer);
    if (buffer.onDevice) await this.#options.client.transferLiteralToDevice(array, buffer.onDevice);
    else this.place(buffer, { onHost: array });
  }

  /**
   * Calls `attempt` with `pinned` on the device, and again after each `RESOURCE_EXHAUSTED` for as long as room can be
   * made. A failed attempt must leave nothing behind.
   */
  async withRoom<T>(pinned: ReadonlySet<XrtBuffer>, attempt: () => Promise<T>): Promise<T> {
    let evicted = 0;
    let hasEmptied = false;
    for (;;) {
      try {
        for (const buffer of pinned) this.#touch(buffer);
        const absent = [...pinned].filter((buffer) => !buffer.onDevice);
        await this.#swapIn(absent);
        this.#metrics.swapIns += absent.length;
        return await attempt();
      } catch (error) {
        if (!isOutOfMemory(error) || !this.#options.swap) throw error;
        if (hasEmptied) throw withContext("There is no room even with all else swapped to the host", error);
      }
      let victims = this.#leastRecentlyUsed(pinned, evicted * EVICTION_GROWTH);
      if (victims.length === 0) {
        // What is left may lie between the gaps, so the last attempt starts from an empty device.
        hasEmptied = true;
        victims = [...this.#resident];
        this.#options.unloadPrograms();
      }
      await this.#swapOut(victims);
      this.#metrics.swapOuts += victims.length;
      for (const { bytes } of victims) evicted += bytes + 1;
    }
  }

  /** Closes the gaps in the device's heap, by way of the host. */
  async compact(): Promise<void> {
    const { client, deviceOrdinal, unloadPrograms } = this.#options;
    const { allocator, platform } = client.device(deviceOrdinal);
    // There each array is a buffer of its own, which the driver places.
    if (platform !== "webgpu") {
      const byRecency = [...this.#resident];
      await this.#swapOut(byRecency);
      unloadPrograms();
      // The largest go first, while the gaps between others' memory are whole. One that finds none stays on the host.
      for (const buffer of byRecency.toSorted((a, b) => b.bytes - a.bytes)) {
        await this.#swapIn([buffer]).catch((error) => {
          if (!isOutOfMemory(error)) throw error;
        });
      }
      for (const buffer of byRecency) this.#touch(buffer);
    }
    allocator.trim?.();
    this.#metrics.compactions++;
  }

  #touch(buffer: XrtBuffer): void {
    if (this.#resident.delete(buffer)) this.#resident.add(buffer);
  }

  /** At least one buffer and `bytes`, if there are as many. */
  #leastRecentlyUsed(pinned: ReadonlySet<XrtBuffer>, bytes: number): XrtBuffer[] {
    const victims: XrtBuffer[] = [];
    let found = 0;
    for (const buffer of this.#resident) {
      if (pinned.has(buffer)) continue;
      victims.push(buffer);
      found += buffer.bytes + 1;
      if (found >= bytes) break;
    }
    return victims;
  }

  async #download({ onDevice, bytes }: XrtBuffer): Promise<HostArray> {
    if (!onDevice) throw lostBuffer();
    try {
      return (await this.#options.client.shapedBufferToLiteral(onDevice)) as HostArray;
    } catch (error) {
      throw withContext(`Cannot copy ${bytes} bytes to the host`, error, "RESOURCE_EXHAUSTED");
    }
  }

  async #swapOut(buffers: readonly XrtBuffer[]): Promise<void> {
    const arrays = await Promise.all(buffers.map((buffer) => this.#download(buffer)));
    for (const [i, buffer] of buffers.entries()) this.place(buffer, { onHost: arrays[i] });
  }

  /** The host keeps its copy until the device has confirmed its own. */
  async #swapIn(buffers: readonly XrtBuffer[]): Promise<void> {
    if (buffers.length === 0) return;
    const { client, deviceOrdinal } = this.#options;
    const arrays = buffers.map(({ onHost }) => {
      if (onHost) return onHost;
      throw lostBuffer();
    });
    const parts = (await client.literalToShapedBuffer(arrays, { deviceOrdinal })).decomposeTuple();
    for (const [i, buffer] of buffers.entries()) this.place(buffer, { onDevice: parts[i] });
  }
}
