import { bytesOf, type HostArray } from "@hloom/shape";
import type { Allocator, Device, DeviceMemory, HostMemory } from "./device.js";
import { type Argument, ResidentArray } from "./device-array.js";
import { allocateOrEvict } from "./room.js";

export interface OwnedMemory {
  readonly memory: DeviceMemory;
  /** Where it goes back to. */
  readonly allocator: Allocator;
}

/** The device memory of one run's arguments: borrowed, uploaded or donated. */
export class RunArguments {
  readonly #borrowed: ResidentArray[] = [];
  readonly #uploaded: DeviceMemory[] = [];
  /** The arrays to consume, each with the memory for a copy if others hold its own. */
  readonly #donors: { readonly array: ResidentArray; readonly spare?: DeviceMemory }[] = [];
  /** The arrays of another device to consume. */
  readonly #strangers: ResidentArray[] = [];
  /** What the run writes over, and gives back as results. */
  #overwritten: Map<DeviceMemory, Allocator> | undefined;

  constructor(
    private readonly device: Device,
    private readonly allocator: Allocator,
    /** Given if the run ends before anything else can change the caller's arrays. */
    private readonly hostMemory?: HostMemory,
  ) {}

  get hasDonors(): boolean {
    return this.#donors.length + this.#strangers.length > 0;
  }

  /** Gives the memory that will hold `input` once `consume` has been called. */
  add(input: Argument, isDonated: boolean): DeviceMemory {
    if (!(input instanceof ResidentArray)) {
      const bytes = bytesOf(input as HostArray);
      return (isDonated ? undefined : this.hostMemory?.lend(bytes)) ?? this.#upload(bytes, isDonated);
    }
    if (input.device !== this.device) {
      if (isDonated) this.#strangers.push(input);
      // One that has to be waited for has been read already.
      return this.#upload(input.device.read(input.memory(), 0, input.memory().size) as Uint8Array, isDonated);
    }
    if (!isDonated) return this.#borrowed[this.#borrowed.push(input) - 1].borrow();
    const spare = input.isShared ? this.#allocate(input.memory().size, true) : undefined;
    this.#donors.push({ array: input, spare });
    return spare ?? input.memory();
  }

  consume(): void {
    for (const array of this.#strangers) array.move("donated").dispose();
    for (const { array, spare } of this.#donors)
      this.#overwrite(array.donate(spare), spare ? this.allocator : array.allocator);
  }

  claim(results: readonly DeviceMemory[]): OwnedMemory[] {
    return results.map((memory) => ({ memory, allocator: this.#overwritten?.get(memory) ?? this.allocator }));
  }

  release(hasFailed: boolean): void {
    for (const array of this.#borrowed) array.giveBack();
    for (const memory of this.#uploaded) this.allocator.deallocate(memory);
    if (hasFailed) for (const [memory, allocator] of this.#overwritten ?? []) allocator.deallocate(memory);
  }

  #upload(bytes: Uint8Array, isOverwritten: boolean): DeviceMemory {
    const memory = this.#allocate(bytes.length, isOverwritten);
    this.device.write(memory, 0, bytes);
    return memory;
  }

  #allocate(size: number, isOverwritten: boolean): DeviceMemory {
    const memory = allocateOrEvict(this.allocator, size);
    if (isOverwritten) this.#overwrite(memory, this.allocator);
    else this.#uploaded.push(memory);
    return memory;
  }

  #overwrite(memory: DeviceMemory, allocator: Allocator): void {
    this.#overwritten ??= new Map();
    this.#overwritten.set(memory, allocator);
  }
}
