import type {
  Allocator,
  BufferSlice,
  Device,
  DeviceMemory,
  KernelCode,
  KernelLibrary,
  LoadOptions,
  MaybePromise,
} from "@hloom/runtime";
import { internalError } from "@hloom/status";
import { GUARD_BYTES, type Region, regionsOf, relocated } from "./regions.js";

/** The first is NaN in every float type, which a maximum or a sum keeps. The second is a large number in every type. */
const POISONS = [0xff, 0x7b];

/**
 * A device for tests, on top of a real one. Fresh and freed memory is poisoned, and each transfer must stay within a
 * live buffer. Temporaries lie side by side in an arena, so a kernel runs on copies of its arguments instead, each
 * between guards of poison. A write to a guard is an error; a read of one gets poison into the result.
 */
export class CheckedDevice<Inner extends Device = Device> implements Device {
  readonly platform: string;
  readonly allocator: Allocator;
  readonly #live = new Set<DeviceMemory>();
  #poison = new Uint8Array(0);
  #poisonNumber = 0;
  /** On a device that works in the background, the guards that are yet to be seen. Each gives its fault. */
  #verdicts: Promise<unknown>[] = [];

  constructor(readonly inner: Inner) {
    this.platform = inner.platform;
    this.allocator = {
      allocate: (size) => {
        const memory = this.#allocatePoisoned(size);
        this.#live.add(memory);
        return memory;
      },
      deallocate: (memory) => {
        this.#checkRange("A free", memory, 0, 0);
        this.#live.delete(memory);
        this.poison(memory);
        inner.allocator.deallocate(memory);
      },
      trim: () => inner.allocator.trim?.(),
    };
  }

  get liveBuffers(): number {
    return this.#live.size;
  }

  /** Two poisons show what one cannot: a stray write of that very value, or a stray read that it does not disturb. */
  usePoison(number: number): void {
    this.#poisonNumber = number % POISONS.length;
  }

  write(memory: DeviceMemory, offset: number, bytes: Uint8Array): void {
    this.#checkRange("A write", memory, offset, bytes.length);
    this.inner.write(memory, offset, bytes);
  }

  read(memory: DeviceMemory, offset: number, size: number): MaybePromise<Uint8Array> {
    this.#checkRange("A read", memory, offset, size);
    const bytes = this.inner.read(memory, offset, size);
    return bytes instanceof Promise ? Promise.all([bytes, this.#hearVerdicts()]).then(([read]) => read) : bytes;
  }

  copy(to: DeviceMemory, toOffset: number, from: DeviceMemory, fromOffset: number, size: number): void {
    this.#checkRange("A copy", to, toOffset, size);
    this.#checkRange("A copy", from, fromOffset, size);
    this.inner.copy(to, toOffset, from, fromOffset, size);
  }

  async synchronize(memories: readonly DeviceMemory[]): Promise<void> {
    await Promise.all([this.inner.synchronize?.(memories), this.#hearVerdicts()]);
  }

  pace(): MaybePromise<void> {
    return this.inner.pace?.();
  }

  async loadKernels(code: KernelCode, options: LoadOptions): Promise<KernelLibrary> {
    const library = await this.loadInner(code, options);
    return {
      launch: (kernel, args, buffers) => this.#launch(library, kernel, args, buffers),
      dispose: () => library.dispose(),
    };
  }

  protected loadInner(code: KernelCode, options: LoadOptions): Promise<KernelLibrary> {
    return this.inner.loadKernels(code, options);
  }

  protected get poisonByte(): number {
    return POISONS[this.#poisonNumber];
  }

  protected poison(memory: DeviceMemory): void {
    if (this.#poison.length < memory.size || this.#poison[0] !== this.poisonByte)
      this.#poison = new Uint8Array(memory.size).fill(this.poisonByte);
    this.inner.write(memory, 0, this.#poison.subarray(0, memory.size));
  }

  #allocatePoisoned(size: number): DeviceMemory {
    const memory = this.inner.allocator.allocate(size);
    this.poison(memory);
    return memory;
  }

  #checkRange(what: string, memory: DeviceMemory, offset: number, size: number): void {
    if (!this.#live.has(memory)) throw internalError(`${what} names a buffer that was freed, or is another device's`);
    if (offset < 0 || offset + size > memory.size)
      throw internalError(`${what} names bytes ${offset} to ${offset + size} of a buffer of ${memory.size}`);
  }

  #launch(
    library: KernelLibrary,
    kernel: number,
    args: readonly BufferSlice[],
    buffers: readonly DeviceMemory[],
  ): void {
    const { inner } = this;
    for (const { allocation, offset, size } of args)
      this.#checkRange(`Kernel ${kernel}`, buffers[allocation], offset, size);
    // A shader's bindings follow the allocations, so each allocation gets one stand-in.
    const plan = regionsOf(args);
    const standIns: DeviceMemory[] = [];
    try {
      for (const [allocation, { regions, size }] of plan) {
        standIns[allocation] = this.#allocatePoisoned(size);
        for (const { from, to, size } of regions) inner.copy(standIns[allocation], to, buffers[allocation], from, size);
      }
      library.launch(kernel, relocated(args, plan), standIns);
      for (const [allocation, { regions }] of plan) {
        for (const { from, to, size } of regions) inner.copy(buffers[allocation], from, standIns[allocation], to, size);
        this.#checkGuards(kernel, standIns[allocation], regions);
      }
    } finally {
      for (const standIn of Object.values(standIns)) inner.allocator.deallocate(standIn);
    }
  }

  #checkGuards(kernel: number, standIn: DeviceMemory, regions: readonly Region[]): void {
    const { poisonByte } = this;
    const check = (bytes: Uint8Array): void => {
      for (const { to, size, argument } of regions) {
        for (const start of [-GUARD_BYTES, this.writtenBytes(size)]) {
          const at = bytes.subarray(to + start, to + start + GUARD_BYTES).findIndex((byte) => byte !== poisonByte);
          if (at >= 0)
            throw internalError(
              `Kernel ${kernel} wrote to byte ${start + at} of argument ${argument}, which has ${size}`,
            );
        }
      }
    };
    const bytes = this.inner.read(standIn, 0, standIn.size);
    if (bytes instanceof Promise) this.#verdicts.push(bytes.then(check).catch((fault) => fault));
    else check(bytes);
  }

  /** How many bytes a copy of `size` changes. On a GPU it takes the rest of its last word along. */
  protected writtenBytes(size: number): number {
    return Math.ceil(size / 4) * 4;
  }

  async #hearVerdicts(): Promise<void> {
    const fault = (await Promise.all(this.#verdicts.splice(0))).find(Boolean);
    if (fault) throw fault;
  }
}
