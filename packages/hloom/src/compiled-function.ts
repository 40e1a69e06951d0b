import {
  type Argument,
  checkHostArray,
  type DeviceArray,
  type MaybePromise,
  ResidentArray,
  type StopOptions,
} from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import type { ArraySpec } from "./array-spec.js";
import { isGpu } from "./gpu.js";
import { type Instance, noDeviceArrays, type Origin, type Place, type ProfiledRun, type Report } from "./instance.js";
import type { Threads } from "./threads.js";
import { type Caller, callerOf } from "./tree/caller.js";
import type { CallInputs } from "./tree/flatten.js";
import type { Tree } from "./tree/layout.js";

/** A program that is ready to run. */
export interface CompiledFunction extends Disposable {
  /** The backend that was chosen. */
  readonly backend: string;
  /** On webgpu, the device that holds the buffers of its arrays. */
  readonly gpuDevice: GPUDevice | undefined;
  /** Whether its code was compiled just now, or came from the cache or from a saved executable. */
  readonly origin: Origin;
  /** How many threads run its kernels, and why. */
  readonly threads: Threads;
  /** What `run` takes: the program's inputs, less those bound as constants. */
  readonly inputs: readonly ArraySpec[];
  /** What `run` gives. With open dimensions, this, `origin`, `threads` and `report` describe the last run, and need one. */
  readonly outputs: readonly ArraySpec[];
  /**
   * Takes the arguments by name or in order, nested as in Python, and gives the results so too. An array may be given
   * as a number, as lists or as a typed array.
   */
  call<Result = Tree<HostArray>>(inputs?: CallInputs, options?: StopOptions): Promise<Result>;
  /** Like `call`, but the results stay on the device, and the caller disposes of them. */
  callOnDevice<Result = Tree<DeviceArray>>(inputs?: CallInputs, options?: StopOptions): Promise<Result>;
  /**
   * Returns the outputs flat, depth first, in arrays that the caller owns. The inputs are not changed, but a device
   * array for a donated input is consumed.
   */
  run(inputs: readonly (HostArray | DeviceArray)[], options?: StopOptions): Promise<HostArray[]>;
  /** Like `run`, with no promise. Not on webgpu; and with open dimensions, only for shapes that have been run. */
  runSync(inputs: readonly (HostArray | DeviceArray)[]): HostArray[];
  /** Like `run`, but the outputs stay on the device, and the caller disposes of them. */
  runOnDevice(inputs: readonly (HostArray | DeviceArray)[], options?: StopOptions): Promise<DeviceArray[]>;
  /** Like `run`, and times each thunk. `profileToTrace` turns the result into a file for Perfetto. */
  profile(inputs: readonly (HostArray | DeviceArray)[], options?: StopOptions): Promise<ProfiledRun>;
  /** Copies an array to the device, where it serves any function of that device and outlives this one. */
  upload(array: HostArray): Promise<DeviceArray>;
  report(): Report;
  /** Frees the device memory. A later `run` is an error. */
  dispose(): void;
}

/** Each holds its own copy of the weights, so only those used last are kept. */
const MAX_SPECIALIZATIONS = 16;

interface Specialization {
  readonly instance: Promise<Instance>;
  ready?: Instance;
  runs: number;
}

const shapesKey = (inputs: readonly Argument[]): string =>
  JSON.stringify(Array.isArray(inputs) && inputs.map((input) => input?.shape));

/** Gives the instance for the shapes of some inputs. */
export type Specializer = (inputs: readonly Argument[]) => Promise<Instance>;

export class Fn implements CompiledFunction {
  readonly #place: Place;
  readonly #outputNames: readonly (string | undefined)[];
  readonly #specialize: Specializer | undefined;
  /** By the shapes of the inputs, the least recently used first. */
  readonly #specializations = new Map<string, Specialization>();
  #current: Instance | undefined;
  #caller: Caller | undefined;
  #disposed = false;

  /** `source` is the one instance of a program whose shapes are fixed, or what makes one for each set of shapes. */
  constructor(
    place: Place,
    readonly inputs: readonly ArraySpec[],
    outputNames: readonly (string | undefined)[],
    source: Instance | Specializer,
  ) {
    this.#place = place;
    this.#outputNames = outputNames;
    if (typeof source === "function") this.#specialize = source;
    else this.#current = source;
  }

  get backend(): string {
    return (this.#current ?? this.#place).backend;
  }

  get gpuDevice(): GPUDevice | undefined {
    const { device } = this.#current ?? this.#place;
    return isGpu(device) ? device.gpuDevice : undefined;
  }

  get origin(): Origin {
    return this.#instance().origin;
  }

  get threads(): Threads {
    return this.#instance().threads();
  }

  get outputs(): ArraySpec[] {
    return this.#instance().outputs.map(({ name, shape }, i) => ({
      name: this.#outputNames[i] ?? name,
      dtype: shape.dtype,
      shape: shape.dimensions,
    }));
  }

  call<Result>(inputs: CallInputs = {}, options?: StopOptions): Promise<Result> {
    this.#caller ??= callerOf(this);
    return this.#caller("run", inputs, options);
  }

  callOnDevice<Result>(inputs: CallInputs = {}, options?: StopOptions): Promise<Result> {
    this.#caller ??= callerOf(this);
    return this.#caller("runOnDevice", inputs, options);
  }

  async run(inputs: readonly Argument[], options?: StopOptions): Promise<HostArray[]> {
    return this.#withInstance(inputs, (instance) => instance.run(inputs, options));
  }

  runSync(inputs: readonly Argument[]): HostArray[] {
    this.#checkAlive();
    const instance = this.#specialize ? this.#readyFor(inputs) : this.#instance();
    if (instance.backend === "webgpu")
      throw new HloomError("FAILED_PRECONDITION", 'runSync: a GPU must be waited for. Use run, or the "cpu" backend.');
    // Only a GPU or a signal makes a run wait.
    return instance.run(inputs) as HostArray[];
  }

  async runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<DeviceArray[]> {
    return this.#withInstance(inputs, (instance) => instance.runOnDevice(inputs, options));
  }

  async profile(inputs: readonly Argument[], options?: StopOptions): Promise<ProfiledRun> {
    return this.#withInstance(inputs, (instance) => instance.profile(inputs, options));
  }

  async upload(array: HostArray): Promise<DeviceArray> {
    this.#checkAlive();
    const { device } = this.#current ?? this.#place;
    if (!device) throw noDeviceArrays();
    checkHostArray("upload", array);
    return ResidentArray.upload(device, array);
  }

  report(): Report {
    return this.#instance().report();
  }

  dispose(): void {
    this.#disposed = true;
    if (this.#specialize) this.#evict();
    else this.#current?.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #checkAlive(): void {
    if (this.#disposed)
      throw new HloomError("FAILED_PRECONDITION", "This function has been disposed. Compile the program again.");
  }

  #withInstance<T>(inputs: readonly Argument[], run: (instance: Instance) => MaybePromise<T>): MaybePromise<T> {
    this.#checkAlive();
    return this.#specialize ? this.#runSpecialized(inputs, this.#specialize, run) : run(this.#instance());
  }

  #instance(): Instance {
    if (this.#current) return this.#current;
    throw new HloomError(
      "FAILED_PRECONDITION",
      "The program has open dimensions. Pass inputShapes to compile, or run it first.",
    );
  }

  #readyFor(inputs: readonly Argument[]): Instance {
    const key = shapesKey(inputs);
    const entry = this.#specializations.get(key);
    if (!entry?.ready) {
      throw new HloomError(
        "FAILED_PRECONDITION",
        `runSync: the program has open dimensions, and is not compiled for ${key}. Pass inputShapes to compile, or await run first.`,
      );
    }
    this.#specializations.delete(key);
    this.#specializations.set(key, entry);
    this.#current = entry.ready;
    return entry.ready;
  }

  async #runSpecialized<T>(
    inputs: readonly Argument[],
    specialize: Specializer,
    run: (instance: Instance) => MaybePromise<T>,
  ): Promise<T> {
    const key = shapesKey(inputs);
    const entry = this.#specializations.get(key) ?? { instance: specialize(inputs), runs: 0 };
    this.#specializations.delete(key);
    this.#specializations.set(key, entry);
    entry.runs++;
    try {
      this.#current = await entry.instance.catch((error) => {
        this.#specializations.delete(key);
        throw error;
      });
      entry.ready = this.#current;
      return await run(this.#current);
    } finally {
      entry.runs--;
      this.#evict();
    }
  }

  #evict(): void {
    for (const [key, { instance, runs }] of this.#specializations) {
      if (!this.#disposed && this.#specializations.size <= MAX_SPECIALIZATIONS) return;
      if (runs > 0) continue;
      this.#specializations.delete(key);
      void instance.then((ready) => ready.dispose());
    }
  }
}
