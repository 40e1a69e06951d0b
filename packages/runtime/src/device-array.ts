import { bytesOf, type DType, type HostArray, hostArrayFromBytes } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import type { Device, DeviceMemory } from "./device.js";

/** An array that stays on a device between runs. It holds its memory until it is disposed of or donated. */
export interface DeviceArray extends Disposable {
  readonly dtype: DType;
  readonly shape: readonly number[];
  /** Copies it to the host, into an array that the caller owns. */
  read(): Promise<HostArray>;
  /** Frees the memory, once the runs that use it have ended. After that, or a donation, it does nothing. */
  dispose(): void;
}

/** What a run takes. */
export type Argument = HostArray | DeviceArray;

const ENDINGS = {
  disposed: "has been disposed",
  donated: "was donated to an earlier run, which consumed it. Use that run's result",
} as const;

/** A `DeviceArray`, as the runtime sees it. */
export class ResidentArray implements DeviceArray {
  readonly dtype: DType;
  readonly shape: readonly number[];
  readonly #device: Device;
  readonly #memory: DeviceMemory;
  #ending: keyof typeof ENDINGS | undefined;
  #borrowers = 0;

  /** Takes over `memory`. */
  constructor(device: Device, dtype: DType, shape: readonly number[], memory: DeviceMemory) {
    this.dtype = dtype;
    this.shape = Object.freeze([...shape]);
    this.#device = device;
    this.#memory = memory;
  }

  static async upload(device: Device, array: HostArray): Promise<ResidentArray> {
    const memory = uploadBytes(device, bytesOf(array));
    const resident = new ResidentArray(device, array.dtype, array.shape, memory);
    try {
      await device.synchronize?.([memory]);
    } catch (error) {
      resident.dispose();
      throw error;
    }
    return resident;
  }

  get device(): Device {
    return this.#device;
  }

  /** Whether it has been disposed of or donated. */
  get hasEnded(): boolean {
    return this.#ending !== undefined;
  }

  /** `place` says what the array is to the caller, should it be gone. */
  memory(place = "This device array"): DeviceMemory {
    if (this.#ending) throw new HloomError("FAILED_PRECONDITION", `${place} ${ENDINGS[this.#ending]}.`);
    return this.#memory;
  }

  async read(): Promise<HostArray> {
    const memory = this.memory();
    return hostArrayFromBytes(this.dtype, [...this.shape], await this.#device.read(memory, 0, memory.size));
  }

  /** Keeps the memory as it is until `giveBack`. */
  borrow(): DeviceMemory {
    const memory = this.memory();
    this.#borrowers++;
    return memory;
  }

  giveBack(): void {
    if (--this.#borrowers === 0 && this.#ending) this.#device.allocator.deallocate(this.#memory);
  }

  /** Ends the array, and gives its contents in memory that the caller owns: a copy, if a run is still reading them. */
  donate(): DeviceMemory {
    const own = this.memory();
    const memory = this.#borrowers === 0 ? own : this.#device.allocator.allocate(own.size);
    if (memory !== own) this.#device.copy(memory, 0, own, 0, own.size);
    this.#ending = "donated";
    return memory;
  }

  dispose(): void {
    if (this.#ending) return;
    this.#ending = "disposed";
    if (this.#borrowers === 0) this.#device.allocator.deallocate(this.#memory);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

export function uploadBytes(device: Device, bytes: Uint8Array): DeviceMemory {
  const memory = device.allocator.allocate(bytes.length);
  device.write(memory, 0, bytes);
  return memory;
}
