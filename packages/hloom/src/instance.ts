import {
  type Argument,
  allThunks,
  CustomCallThunk,
  type Device,
  type DeviceArray,
  type Executable,
  type LoadedExecutable,
  type MaybePromise,
  type Port,
  type Profile,
  plannedMemory,
  type StopOptions,
} from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { type HloomError, unimplemented } from "@hloom/status";
import { type Threads, threadsOf } from "./threads.js";

/** How a program runs. For the interpreter, the lists are empty and the sizes are 0. */
export interface Report {
  /** Each launch of a generated kernel, in program order, those in loops and branches included. */
  readonly kernels: readonly string[];
  /** The ops that run in JavaScript on the host: FFTs, LAPACK routines and the user's custom calls. */
  readonly hostCalls: readonly { readonly name: string; readonly target: string }[];
  readonly copies: number;
  /** Bytes on the device. Inputs, outputs and temporaries are held only during a run. */
  readonly memory: {
    readonly inputs: number;
    readonly outputs: number;
    readonly constants: number;
    readonly temporaries: number;
  };
}

export interface ProfiledRun extends Profile {
  readonly outputs: HostArray[];
}

/** Where the code of a function came from. */
export type Origin = "compiler" | "cache" | "file";

/** Where a program runs. */
export interface Place {
  readonly backend: "cpu" | "webgpu" | "interpreter";
  /** The interpreter has none. */
  readonly device?: Device;
}

/** A program with fixed shapes, ready to run on one backend. */
export interface Instance extends Place {
  readonly origin: Origin;
  readonly outputs: readonly Port[];
  threads(): Threads;
  run(inputs: readonly Argument[], options?: StopOptions): MaybePromise<HostArray[]>;
  runOnDevice(inputs: readonly Argument[], options?: StopOptions): Promise<DeviceArray[]>;
  profile(inputs: readonly Argument[], options?: StopOptions): Promise<ProfiledRun>;
  report(): Report;
  dispose(): void;
}

export const noDeviceArrays = (): HloomError =>
  unimplemented('The interpreter has no device arrays. Use the "cpu" or "webgpu" backend.');

export function reportOf(executable: Executable): Report {
  const thunks = allThunks(executable.main.thunks);
  const { parameter, output, constant, prepared, temp } = plannedMemory(executable);
  return {
    kernels: thunks.filter(({ kind }) => kind === "kernel").map(({ info }) => info.profileAnnotation),
    hostCalls: thunks
      .filter((thunk) => thunk instanceof CustomCallThunk)
      .map(({ info, target }) => ({ name: info.profileAnnotation, target })),
    copies: thunks.filter(({ kind }) => kind === "copy").length,
    memory: { inputs: parameter, outputs: output, constants: constant + prepared, temporaries: temp },
  };
}

export const instanceOf = (
  { backend, device }: Place,
  loaded: LoadedExecutable,
  origin: Origin,
  threads: number | undefined,
): Instance => ({
  backend,
  device,
  origin,
  outputs: loaded.executable.outputs,
  threads: () => threadsOf(device, loaded.executable.code, threads),
  run: (inputs, options) => loaded.run(inputs, options),
  runOnDevice: (inputs, options) => loaded.runOnDevice(inputs, options),
  profile: (inputs, options) => loaded.profile(inputs, options),
  report: () => reportOf(loaded.executable),
  dispose: () => loaded.dispose(),
});
