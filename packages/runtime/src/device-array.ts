import { bytesOf, type DType, type HostArray, hostArrayFromBytes } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import type { Allocator, Device, DeviceMemory } from "./device.js";
import { allocateOrEvict } from "./room.js";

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
  moved: "was moved to another buffer, by takeSubTree or decomposeTuple. Use that one",
} as const;

/** Memory that goes back to its allocator once no array and no run holds it. */
interface Storage {
  readonly memory: DeviceMemory;
  readonly allocator: Allocator;
  holders: number;
}

/** The one kind of device buffer: a function's `DeviceArray`, and each array of a client's `ShapedBuffer`. */
export class ResidentArray implements DeviceArray {
  readonly dtype: DType;
  readonly shape: readonly number[];
  readonly #device: Device;
  #storage: Storage;
  #ending: keyof typeof ENDINGS | undefined;
  /** While its donation can be undone: the array that took its place. */
  #heir: ResidentArray | undefined;

  /** Takes over `memory`, which came from `allocator`. */
  constructor(
    device: Device,
    dtype: DType,
    shape: readonly number[],
    memory: DeviceMemory,
    allocator: Allocator = device.allocator,
  ) {
    this.dtype = dtype;
    this.shape = Object.freeze([...shape]);
    this.#device = device;
    this.#storage = { memory, allocator, holders: 1 };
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

  get allocator(): Allocator {
    return this.#storage.allocator;
  }

  /** Whether it has been disposed of, donated or moved. */
  get hasEnded(): boolean {
    return this.#ending !== undefined;
  }

  /** Whether a run or another array holds its memory too. */
  get isShared(): boolean {
    return this.#storage.holders > 1;
  }

  /** `place` says what the array is to the caller, should it be gone. */
  memory(place = "This device array"): DeviceMemory {
    if (this.#ending) throw new HloomError("FAILED_PRECONDITION", `${place} ${ENDINGS[this.#ending]}.`);
    return this.#storage.memory;
  }

  async read(): Promise<HostArray> {
    const memory = this.memory();
    return hostArrayFromBytes(this.dtype, [...this.shape], await this.#device.read(memory, 0, memory.size));
  }

  /** Keeps the memory as it is until `giveBack`. */
  borrow(): DeviceMemory {
    const memory = this.memory();
    this.#storage.holders++;
    return memory;
  }

  giveBack(): void {
    const storage = this.#storage;
    if (--storage.holders === 0) storage.allocator.deallocate(storage.memory);
  }

  /** Another array in the same memory. Either may be disposed of or donated, and the other keeps its value. */
  share(): ResidentArray {
    const twin = new ResidentArray(this.#device, this.dtype, this.shape, this.borrow());
    twin.#storage = this.#storage;
    return twin;
  }

  /** Ends the array, and gives another in its memory. */
  move(ending: "donated" | "moved"): ResidentArray {
    const heir = this.share();
    this.#end(ending);
    if (ending === "donated") this.#heir = heir;
    return heir;
  }

  /** Undoes `move` for a run that never started, unless the caller has since disposed of this array. */
  reclaim(): void {
    if (!this.#heir || this.#heir.hasEnded) return;
    this.#heir.#ending = "donated";
    this.#heir = this.#ending = undefined;
  }

  /** Ends the array, and gives its contents in memory that the caller owns: `spare`, or else its own, or else a copy. */
  donate(spare?: DeviceMemory): DeviceMemory {
    const own = this.memory();
    if (!spare && !this.isShared) {
      this.#ending = "donated";
      return own;
    }
    const copy = spare ?? this.allocator.allocate(own.size);
    this.#device.copy(copy, 0, own, 0, own.size);
    this.#end("donated");
    return copy;
  }

  dispose(): void {
    this.#heir = undefined;
    if (!this.#ending) this.#end("disposed");
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #end(ending: keyof typeof ENDINGS): void {
    this.#ending = ending;
    this.giveBack();
  }
}

export function uploadBytes(device: Device, bytes: Uint8Array): DeviceMemory {
  const memory = allocateOrEvict(device.allocator, bytes.length);
  device.write(memory, 0, bytes);
  return memory;
}
