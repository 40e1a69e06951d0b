import type { CpuDevice } from "@hloom/backend-cpu";
import type { ProgramShape } from "@hloom/hlo";
import type { Allocator, DeviceMemory, LoadedExecutable, Port } from "@hloom/runtime";
import { byteSize, hostArrayFromBytes, type TypedArray } from "@hloom/shape";
import { HloomError, internalError, invalidArgument } from "@hloom/status";

/** What all the instances of one compiled function share. A name is `""` where the config gives none. */
export interface StaticData {
  readonly device: CpuDevice;
  readonly executable: LoadedExecutable;
  readonly programShape: ProgramShape;
  /** The arguments are the feeds, and then the variables. */
  readonly argNames: readonly string[];
  readonly variableNames: readonly string[];
  /** The results are the fetches, and then the new values of the variables that are not read-only. */
  readonly resultNames: readonly string[];
}

const indexOfName = (names: readonly string[], name: string): number => (name === "" ? -1 : names.indexOf(name));

/**
 * One set of buffers for a compiled function: write the arguments in place, run, and read the results in place. A run
 * allocates no device memory and copies nothing. Each instance has buffers of its own.
 */
export class XlaCompiledCpuFunction implements Disposable {
  readonly #data: StaticData;
  readonly #owned: DeviceMemory[] = [];
  readonly #args: readonly DeviceMemory[];
  /** The outputs and temporaries, in the order in which a run asks for them. */
  readonly #reserved: readonly DeviceMemory[];
  readonly #argViews: readonly TypedArray[];
  readonly #resultViews: readonly TypedArray[];
  #error: unknown;
  #disposed = false;

  constructor(staticData: StaticData) {
    if (!staticData?.executable) throw invalidArgument("Expected the staticData of an XlaJitCompiledCpuFunction.");
    this.#data = staticData;
    const { device } = staticData;
    const { inputs, outputs, main } = staticData.executable.executable;
    const allocate = (size: number): DeviceMemory => {
      const memory = device.allocator.allocate(size);
      this.#owned.push(memory);
      device.view(memory).fill(0);
      return memory;
    };
    const viewOf = ({ shape }: Port, memory: DeviceMemory): TypedArray =>
      hostArrayFromBytes(shape.dtype, shape.dimensions, device.view(memory)).data;
    try {
      this.#args = inputs.map(({ shape }) => allocate(byteSize(shape)));
      const planned = main.allocations.map(({ kind, size }) =>
        kind === "output" || kind === "temp" ? allocate(size) : undefined,
      );
      const resultMemory = (index: number): DeviceMemory => {
        const allocation = main.allocations[index];
        const memory = allocation.kind === "parameter" ? this.#args[allocation.number] : planned[index];
        if (memory) return memory;
        throw internalError(`A result is in a ${allocation.kind} allocation`);
      };
      this.#reserved = planned.filter((memory) => memory !== undefined);
      this.#argViews = inputs.map((port, i) => viewOf(port, this.#args[i]));
      this.#resultViews = outputs.map((port, i) => viewOf(port, resultMemory(main.results[i])));
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get numArgs(): number {
    return this.#argViews.length;
  }

  get numVariables(): number {
    return this.#data.variableNames.length;
  }

  get numResults(): number {
    return this.#resultViews.length;
  }

  /** The result is always a tuple. */
  get programShape(): ProgramShape {
    return this.#data.programShape;
  }

  /** Why the last run failed, or `""`. */
  get errorMsg(): string {
    return this.#error instanceof Error ? this.#error.message : String(this.#error ?? "");
  }

  /** The argument's own memory, row-major, and zeros at first. It must not be used after `dispose`. */
  argData(index: number): TypedArray {
    return this.#view("argData", this.#argViews, index);
  }

  /** The result's own memory, which each run writes over. It must not be used after `dispose`. */
  resultData(index: number): TypedArray {
    return this.#view("resultData", this.#resultViews, index);
  }

  /** Synchronous. On `false`, see `errorMsg`. */
  run(): boolean {
    let next = 0;
    const allocator: Allocator = {
      allocate: (size) => {
        const memory = this.#reserved[next++];
        if (memory?.size === size) return memory;
        throw internalError(`A run asked for ${size} bytes that it did not plan`);
      },
      deallocate() {},
    };
    try {
      this.#checkAlive();
      this.#data.executable.execute(this.#args, { allocator, synchronous: true });
      this.#error = undefined;
      return true;
    } catch (error) {
      this.#error = error;
      return false;
    }
  }

  /** Whether the config names anything. */
  hasNameIndices(): boolean {
    const { argNames, variableNames, resultNames } = this.#data;
    return [argNames, variableNames, resultNames].some((names) => names.some(Boolean));
  }

  /** By a feed's `name`, and not by that of its node. -1 if there is none. */
  lookupArgIndex(name: string): number {
    return indexOfName(this.#data.argNames, name);
  }

  /** The variable's index among the arguments, or -1. */
  lookupVariableIndex(name: string): number {
    const index = indexOfName(this.#data.variableNames, name);
    return index < 0 ? -1 : this.#data.argNames.length + index;
  }

  /** By a fetch's `name`, and not by that of its node. -1 if there is none. */
  lookupResultIndex(name: string): number {
    return indexOfName(this.#data.resultNames, name);
  }

  dispose(): void {
    this.#disposed = true;
    for (const memory of this.#owned.splice(0)) this.#data.device.allocator.deallocate(memory);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #checkAlive(): void {
    if (this.#disposed) throw new HloomError("FAILED_PRECONDITION", "This XlaCompiledCpuFunction has been disposed.");
  }

  #view(what: string, views: readonly TypedArray[], index: number): TypedArray {
    this.#checkAlive();
    if (Number.isInteger(index) && index >= 0 && index < views.length) return views[index];
    throw invalidArgument(`${what}: expected an index below ${views.length} and not negative, got ${String(index)}.`);
  }
}
