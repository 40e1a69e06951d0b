import type { BufferSlice, Device, DeviceMemory, KernelCode } from "@hloom/runtime";
import { withContext } from "@hloom/status";
import { engineHasFma } from "./engine-features.js";
import { HEAP_BYTES, Heap, type HeapMemory } from "./heap.js";
import { instantiateKernels, MAX_KERNEL_ARGUMENTS, PLATFORM } from "./kernel-abi.js";
import { ThreadedDevice } from "./threaded-device.js";
import type { LoadedKernels, WorkerSetup } from "./worker-pool.js";

export interface CpuDeviceOptions {
  /** The most bytes that the device may hold. By default 4 GiB, all that Wasm can address, or what the system gives. */
  readonly memoryBudget?: number;
}

const addressOf = (memory: DeviceMemory): number => (memory as HeapMemory).address;

/** One Wasm heap, and the threads that run kernels on it. Nothing that it does has to be waited for, but loading. */
export class CpuDevice extends ThreadedDevice implements Device {
  readonly platform = PLATFORM;
  readonly capabilities = { fma: Number(engineHasFma()) };
  readonly #heap: Heap;
  readonly #argsAddress: number;
  readonly #args: Uint32Array;

  constructor({ memoryBudget = HEAP_BYTES }: CpuDeviceOptions = {}) {
    super();
    this.#heap = new Heap(memoryBudget, () => this.settle());
    this.#argsAddress = this.#heap.pin(this.#heap.allocate(4 * MAX_KERNEL_ARGUMENTS));
    this.#args = new Uint32Array(this.#heap.bytes.buffer, this.#argsAddress, MAX_KERNEL_ARGUMENTS);
  }

  get allocator(): Device["allocator"] {
    return this.#heap;
  }

  get bytesInUse(): number {
    return this.#heap.bytesInUse - this.#args.byteLength;
  }

  /** The bytes themselves, and not a copy. They stay valid as the heap grows, until `memory` is freed. */
  view(memory: DeviceMemory): Uint8Array {
    const start = this.#heap.pin(memory);
    return this.#heap.bytes.subarray(start, start + memory.size);
  }

  write(memory: DeviceMemory, offset: number, bytes: Uint8Array): void {
    this.#heap.bytes.set(bytes, addressOf(memory) + offset);
  }

  read(memory: DeviceMemory, offset: number, size: number): Uint8Array {
    const start = addressOf(memory) + offset;
    return this.#heap.bytes.slice(start, start + size);
  }

  copy(to: DeviceMemory, toOffset: number, from: DeviceMemory, fromOffset: number, size: number): void {
    const start = addressOf(from) + fromOffset;
    this.#heap.bytes.copyWithin(addressOf(to) + toOffset, start, start + size);
  }

  protected workerSetup(): WorkerSetup {
    return { context: this.#heap.memory };
  }

  protected async instantiate({ bytes }: KernelCode): Promise<LoadedKernels> {
    const module = await WebAssembly.compile(bytes as Uint8Array<ArrayBuffer>).catch((error) => {
      throw withContext("This engine refused the program's Wasm", error, "FAILED_PRECONDITION");
    });
    return { module, run: await instantiateKernels(module, this.#heap.memory) };
  }

  protected addressOf(memory: DeviceMemory): number {
    return addressOf(memory);
  }

  protected pass(slices: readonly BufferSlice[], buffers: readonly DeviceMemory[]): number {
    for (let i = 0; i < slices.length; i++) this.#args[i] = addressOf(buffers[slices[i].allocation]) + slices[i].offset;
    return this.#argsAddress;
  }

  protected withhold(memory: DeviceMemory, until: Promise<void>): void {
    this.#heap.withhold(memory, until);
  }
}
