import type { CustomCalls } from "@hloom/linalg";
import type { BufferSlice } from "../buffer-allocation.js";
import type { Device, DeviceMemory, KernelLibrary } from "../device.js";
import type { MaybePromise } from "../maybe-promise.js";

export interface ThunkInfo {
  /** The thunk's name in a report or a profile. */
  readonly profileAnnotation: string;
}

/** A loop that is running, and the trip that it is on. */
export interface RunningLoop {
  readonly loop: string;
  iteration: number;
}

/** The state of one run. Thunks keep none of their own, so runs may overlap. */
export interface ExecuteParams {
  readonly device: Device;
  readonly kernels: KernelLibrary;
  /** The memory of each of the program's allocations. */
  readonly buffers: readonly DeviceMemory[];
  readonly routines: CustomCalls;
  /** Outermost first. */
  readonly loops: RunningLoop[];
}

/** One step of a program. */
export abstract class Thunk {
  abstract readonly kind: string;
  readonly info: ThunkInfo;

  constructor(info: ThunkInfo) {
    this.info = info;
  }

  /** Returns a promise only when the device must be waited for. */
  abstract execute(params: ExecuteParams): MaybePromise<void>;

  /** The thunks directly inside this one. */
  nested(): readonly Thunk[] {
    return [];
  }
}

/** `thunk` and all that is nested in it, in program order. */
export const allThunks = (thunk: Thunk): Thunk[] => [thunk, ...thunk.nested().flatMap(allThunks)];

export const readSlice = ({ device, buffers }: ExecuteParams, slice: BufferSlice): MaybePromise<Uint8Array> =>
  device.read(buffers[slice.allocation], slice.offset, slice.size);
