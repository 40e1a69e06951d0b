import {
  type Argument,
  checkHostArray,
  type Device,
  type DeviceArray,
  type LoadedExecutable,
  type MaybePromise,
  ResidentArray,
  type StopOptions,
  type Threads,
} from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { HloomError, invalidArgument, unimplemented } from "@hloom/status";
import type { ArraySpec, CallInputs, CallOptions, Tree } from "@hloom/tree";
import { FunctionBase } from "./function-base.js";
import type { Variables } from "./graph/graph-program.js";
import { INTERPRETER, LoadedProgram, type Origin, type ProfiledRun, type Report } from "./loaded-program.js";
import type { Specializations } from "./specializations.js";

/** A program that is ready to run. Each call takes its inputs before it returns, so the caller may reuse them at once. */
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
  /** Of a SavedModel: the variables that it uses and that some signature writes, if there are any. */
  readonly variables?: Variables;
  /**
   * Takes the arguments by name or in order, nested as in Python, and gives the results so too. An array may be given
   * as a number, as lists or as a typed array. A check of `checkify` that has failed is thrown, as a `FailedCheck`.
   */
  call<Result = Tree<HostArray>>(inputs?: CallInputs, options?: CallOptions): Promise<Result>;
  /** Like `call`, but the results stay on the device, and the caller disposes of them. */
  callOnDevice<Result = Tree<DeviceArray>>(inputs?: CallInputs, options?: CallOptions): Promise<Result>;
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
  /** Copies an array to the device, where it serves any function and outlives this one. */
  upload(array: HostArray): Promise<DeviceArray>;
  report(): Report;
  /** Frees the device memory. A later `run` is an error. */
  dispose(): void;
}

type Use<T> = (loaded: LoadedExecutable, inputs: readonly Argument[]) => MaybePromise<T>;

export const noDeviceArrays = (): HloomError =>
  unimplemented('The interpreter has no device arrays. Use the "cpu" or "webgpu" backend.');

export class Fn extends FunctionBase<LoadedProgram> implements CompiledFunction {
  readonly #programs: LoadedProgram | Specializations;

  /** With fixed shapes there is one program, and with open ones there is one for each set of shapes. */
  constructor(inputs: readonly ArraySpec[], programs: LoadedProgram | Specializations) {
    super(inputs, programs instanceof LoadedProgram ? programs : undefined);
    this.#programs = programs;
  }

  get backend(): string {
    return (this.latest ?? this.#programs).backend;
  }

  get gpuDevice(): GPUDevice | undefined {
    return (this.#device as { readonly gpuDevice?: GPUDevice }).gpuDevice;
  }

  async run(inputs: readonly Argument[], options?: StopOptions): Promise<HostArray[]> {
    return this.#use(inputs, options, (loaded, taken) => loaded.run(taken, options));
  }

  runSync(inputs: readonly Argument[]): HostArray[] {
    this.#checkCall(inputs);
    const programs = this.#programs;
    this.latest = programs instanceof LoadedProgram ? programs : programs.compiledFor(inputs);
    const { loaded } = this.latest;
    if (loaded.device.synchronize)
      throw new HloomError("FAILED_PRECONDITION", 'runSync: a GPU must be waited for. Use run, or the "cpu" backend.');
    if (Array.isArray(inputs) && inputs.some((one) => one instanceof ResidentArray && one.device.synchronize))
      throw invalidArgument("runSync: an array of another device must be waited for. Use run, or upload it again.");
    // Only those, a signal or an asynchronous routine make a run wait.
    return loaded.run(inputs, { synchronous: true }) as HostArray[];
  }

  async runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<DeviceArray[]> {
    if (this.backend === INTERPRETER) throw noDeviceArrays();
    return this.#use(inputs, options, (loaded, taken) => loaded.runOnDevice(taken, { signal: options?.signal }));
  }

  async profile(inputs: readonly Argument[], options?: StopOptions): Promise<ProfiledRun> {
    return this.#use(inputs, options, (loaded, taken) => loaded.profile(taken, options));
  }

  async upload(array: HostArray): Promise<DeviceArray> {
    this.checkAlive();
    if (this.backend === INTERPRETER) throw noDeviceArrays();
    checkHostArray("upload", array);
    return ResidentArray.upload(this.#device, array);
  }

  protected release(): void {
    this.#programs.dispose();
  }

  get #device(): Device {
    const programs = this.latest ?? this.#programs;
    return programs instanceof LoadedProgram ? programs.loaded.device : programs.defaultDevice;
  }

  #checkCall(inputs: readonly Argument[]): void {
    this.checkAlive();
    if (this.backend === INTERPRETER && Array.isArray(inputs) && inputs.some((one) => one instanceof ResidentArray))
      throw noDeviceArrays();
  }

  #use<T>(inputs: readonly Argument[], options: StopOptions | undefined, use: Use<T>): MaybePromise<T> {
    this.#checkCall(inputs);
    const programs = this.#programs;
    if (programs instanceof LoadedProgram) return use(programs.loaded, inputs);
    return programs.use(inputs, options?.signal, (program, taken) => {
      this.latest = program;
      return use(program.loaded, taken);
    });
  }
}
