import {
  type LoadedKernels,
  MAX_KERNEL_ARGUMENTS,
  ThreadedDevice,
  type WorkerSetup,
} from "@hloom/backend-cpu/threaded-device";
import {
  type Allocator,
  type BufferSlice,
  type Device,
  type DeviceMemory,
  type HostMemory,
  type KernelCode,
  NATIVE_PLATFORM,
} from "@hloom/runtime";
import { HloomError, internalError } from "@hloom/status";
import script from "#worker-script";
import { decodeModule } from "../code-module.js";
import { HOST_FUNCTIONS } from "../x86/abi.js";
import { nativeHost, systemMemory } from "./host.js";
import { runnerOf } from "./libc.js";
import { NativeHeap, type NativeMemory } from "./native-heap.js";

export interface NativeDeviceOptions {
  /** The most bytes that the device may hold. By default all the memory of the machine, or of its container. */
  readonly memoryBudget?: number;
}

const WORD = 2 ** 32;

/** Not zeroed, since all of them are about to be written. */
function newBytes(size: number): Uint8Array {
  try {
    return new Uint8Array(Buffer.allocUnsafeSlow(size).buffer);
  } catch (cause) {
    throw new HloomError("RESOURCE_EXHAUSTED", `This engine gives no array of ${size} bytes.`, { cause });
  }
}

/** The process's own memory, and the threads that run machine code on it. Throws `UNAVAILABLE` where that cannot be. */
export class NativeDevice extends ThreadedDevice implements Device {
  readonly platform = NATIVE_PLATFORM;
  readonly #host = nativeHost();
  readonly #heap: NativeHeap;
  /** The addresses of the host functions, and then those of a kernel's arguments, in two words each. */
  readonly #table = new Uint32Array(2 * (HOST_FUNCTIONS.length + MAX_KERNEL_ARGUMENTS));
  readonly #args = this.#table.subarray(2 * HOST_FUNCTIONS.length);
  readonly #argsAddress = Number(this.#host.koffi.address(this.#args));

  readonly hostMemory: HostMemory = {
    // Another thread could change a shared one between two reads of an index.
    lend: (bytes) => (bytes.buffer instanceof SharedArrayBuffer ? undefined : this.#inPlace(bytes)),
    allocate: (size) => (this.#heap.hasRoomFor(size) ? this.#inPlace(newBytes(size)) : this.#heap.allocate(size)),
  };

  constructor({ memoryBudget = systemMemory() }: NativeDeviceOptions = {}) {
    super();
    this.#heap = new NativeHeap(this.#host.data, memoryBudget);
    const functions = HOST_FUNCTIONS.toReversed().map((name) => BigInt(this.#host.libc.dlsym(0, name)));
    new BigUint64Array(this.#table.buffer).set(functions);
  }

  get allocator(): Allocator {
    return this.#heap;
  }

  get bytesInUse(): number {
    return this.#heap.bytesInUse;
  }

  write(memory: DeviceMemory, offset: number, bytes: Uint8Array): void {
    this.#host.libc.copyIn(this.#within(memory, offset, bytes.length), bytes, bytes.length);
  }

  read(memory: DeviceMemory, offset: number, size: number): Uint8Array {
    const bytes = newBytes(size);
    this.#host.libc.copyOut(bytes, this.#within(memory, offset, size), size);
    return bytes;
  }

  copy(to: DeviceMemory, toOffset: number, from: DeviceMemory, fromOffset: number, size: number): void {
    this.#host.libc.move(this.#within(to, toOffset, size), this.#within(from, fromOffset, size), size);
  }

  protected workerSetup(): WorkerSetup {
    return { script, context: this.#host.forWorkers };
  }

  protected async instantiate({ bytes }: KernelCode): Promise<LoadedKernels> {
    const { processor, code, data, trampoline } = this.#host;
    const { requires, entries, image } = decodeModule(bytes);
    const lacking = requires.filter((name) => !processor.instructionSets.includes(name));
    if (lacking.length > 0)
      throw new HloomError(
        "FAILED_PRECONDITION",
        `The code needs ${lacking.join(" and ")}, which this processor lacks`,
      );
    const { address, unmap } = code.map(image);
    const module = entries.map((entry) => address + entry);
    const dispose = (): void => {
      unmap();
      data.trim();
    };
    return { module, run: runnerOf(trampoline, module), dispose };
  }

  protected addressOf(memory: DeviceMemory): number {
    return (memory as NativeMemory).address;
  }

  protected pass(slices: readonly BufferSlice[], buffers: readonly DeviceMemory[]): number {
    for (let i = 0; i < slices.length; i++) {
      const { allocation, offset, size } = slices[i];
      const address = this.#within(buffers[allocation], offset, size);
      this.#args[2 * i] = address;
      this.#args[2 * i + 1] = address / WORD;
    }
    return this.#argsAddress;
  }

  protected withhold(memory: DeviceMemory, until: Promise<void>): void {
    this.#heap.withhold(memory, until);
  }

  #inPlace(hostBytes: Uint8Array): NativeMemory {
    return { address: Number(this.#host.koffi.address(hostBytes)), size: hostBytes.length, hostBytes };
  }

  /** Nothing else stands between a wrong size and the rest of the process. */
  #within(memory: DeviceMemory, offset: number, size: number): number {
    if (offset >= 0 && size >= 0 && offset + size <= memory.size) return this.addressOf(memory) + offset;
    throw internalError(`Bytes ${offset} to ${offset + size} are not within a buffer of ${memory.size}`);
  }
}
