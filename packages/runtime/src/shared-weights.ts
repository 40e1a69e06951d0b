// Brings an executable's deferred constants to a device. It is loaded only for one that has such.
import { HloomError, Pacer, throwIfAborted, unlessAborted } from "@hloom/status";
import type { BufferAllocation } from "./buffer-allocation.js";
import { type ArraySource, sourceIn } from "./deferred-array.js";
import type { Device, DeviceMemory } from "./device.js";
import type { Executable, Program } from "./executable.js";
import { allocateOrEvict, makeRoom } from "./room.js";

/** Of one read, and so of what passes through JavaScript's memory at a time. */
const CHUNK_BYTES = 4 * 2 ** 20;

interface Shared {
  readonly made: Promise<DeviceMemory[]>;
  memories?: DeviceMemory[];
  holders: number;
}

const sharedOn = new WeakMap<Device, Map<string, Shared>>();
const sourceNumbers = new WeakMap<ArraySource, number>();
let sourceCount = 0;

function numberOf(source: ArraySource): number {
  if (!sourceNumbers.has(source)) sourceNumbers.set(source, sourceCount++);
  return sourceNumbers.get(source) as number;
}

/** Equal keys are equal bytes: the same work on the same arrays. */
const keyOf = ({ recipe, allocations }: Program): string | undefined =>
  recipe && `${allocations.flatMap((allocation) => sourceIn(allocation) ?? []).map(numberOf)} ${recipe}`;

const total = (allocations: readonly BufferAllocation[]): number =>
  allocations.reduce((sum, { size }) => sum + size, 0);
const mebibytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

/** One executable's hold on the weights of a device, each of which is there once however many hold it. */
export class SharedWeights {
  readonly #all: Map<string, Shared>;
  readonly #held: string[] = [];
  #spare: Uint8Array | undefined;
  readonly #pacer = new Pacer();

  constructor(
    private readonly device: Device,
    private readonly name: string,
  ) {
    this.#all = sharedOn.get(device) ?? new Map();
    sharedOn.set(device, this.#all);
  }

  /** Throws, before anything is read, if the device has no room for what it does not hold yet. */
  checkRoom({ prepare, main }: Executable): void {
    const { allocator } = this.device;
    const needed = (): number => {
      const counted = new Set<string>();
      const isNew = (key: string | undefined): boolean =>
        key === undefined || (!this.#all.has(key) && counted.size < counted.add(key).size);
      let [kept, peak] = [0, 0];
      for (const program of prepare.filter((one) => isNew(keyOf(one)))) {
        peak = Math.max(peak, kept + total(program.allocations));
        kept += total(program.results.map((index) => program.allocations[index]));
      }
      const constants = main.allocations.filter((allocation) => {
        const source = sourceIn(allocation);
        return allocation.kind === "constant" && isNew(source && `${numberOf(source)}`);
      });
      return Math.max(peak, kept + total(constants));
    };
    while (needed() > (allocator.bytesFree ?? Number.POSITIVE_INFINITY)) {
      if (makeRoom(allocator)) continue;
      throw new HloomError(
        "RESOURCE_EXHAUSTED",
        `${this.name} does not fit the ${this.device.platform} device: its weights need ${mebibytes(needed())} more, and ${mebibytes(allocator.bytesFree ?? 0)} are free. Use narrower weights, share them with loadWeights, or dispose of functions that you no longer run.`,
      );
    }
  }

  /** The results of a prepare program that has a recipe. `run` is called only if the device lacks them. */
  results(
    program: Program,
    signal: AbortSignal | undefined,
    run: () => Promise<DeviceMemory[]>,
  ): Promise<DeviceMemory[]> {
    return this.#hold(keyOf(program) as string, signal, run);
  }

  /** A constant as it is stored. */
  async constant(source: ArraySource, size: number, signal: AbortSignal | undefined): Promise<DeviceMemory> {
    const upload = async () => [await this.upload(source, size, signal)];
    return (await this.#hold(`${numberOf(source)}`, signal, upload))[0];
  }

  /** Into memory that the caller owns. */
  async upload(source: ArraySource, size: number, signal: AbortSignal | undefined): Promise<DeviceMemory> {
    const { device } = this;
    const memory = allocateOrEvict(device.allocator, size);
    try {
      for (let start = 0; start < size; start += CHUNK_BYTES) {
        const end = Math.min(start + CHUNK_BYTES, size);
        if ((this.#spare?.length ?? 0) < end - start) this.#spare = new Uint8Array(end - start);
        device.write(memory, start, await source.read(start, end, this.#spare?.subarray(0, end - start)));
        await this.#pacer.pause();
        if (signal) throwIfAborted(`Loading ${this.name}`, signal);
      }
      return memory;
    } catch (error) {
      device.allocator.deallocate(memory);
      throw error;
    }
  }

  /** Frees what only loading needs. */
  finish(): void {
    this.#spare = undefined;
  }

  release(): void {
    for (const key of this.#held.splice(0)) {
      const shared = this.#all.get(key) as Shared;
      if (--shared.holders > 0) continue;
      this.#all.delete(key);
      for (const memory of shared.memories ?? []) this.device.allocator.deallocate(memory);
    }
  }

  async #hold(
    key: string,
    signal: AbortSignal | undefined,
    make: () => Promise<DeviceMemory[]>,
  ): Promise<DeviceMemory[]> {
    let shared = this.#all.get(key);
    // If the load that is making it fails, perhaps for its own signal, this one makes it.
    for (; shared && !shared.memories; shared = this.#all.get(key))
      await unlessAborted(
        `Loading ${this.name}`,
        signal,
        shared.made.catch(() => {}),
      );
    if (shared) shared.holders++;
    else {
      const made: Shared = {
        holders: 1,
        made: make().then(
          (memories) => Object.assign(made, { memories }).memories,
          (error) => {
            this.#all.delete(key);
            throw error;
          },
        ),
      };
      this.#all.set(key, made);
      shared = made;
    }
    const memories = await shared.made;
    this.#held.push(key);
    return memories;
  }
}
