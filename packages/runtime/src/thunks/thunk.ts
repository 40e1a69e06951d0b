import type { HostRoutine } from "@hloom/linalg";
import type { hloom } from "@hloom/proto/executable";
import { unimplemented } from "@hloom/status";
import type { BufferSlice } from "../buffer-allocation.js";
import type { Device, DeviceMemory, KernelLibrary } from "../device.js";
import type { MaybePromise } from "../maybe-promise.js";
import { wholeNumber } from "./proto-fields.js";

export interface ThunkInfo {
  /** The thunk's name in a report or a profile. */
  readonly profileAnnotation: string;
  /** 0 when absent. It is saved and restored, but a device has one queue, which serves every stream in program order. */
  readonly executionStreamId?: number;
}

export const ThunkInfo = {
  toProto: ({ profileAnnotation, executionStreamId }: ThunkInfo): hloom.IThunkInfoProto =>
    executionStreamId ? { profileAnnotation, executionStreamId } : { profileAnnotation },

  fromProto(proto: hloom.IThunkInfoProto | null | undefined): ThunkInfo {
    const profileAnnotation = proto?.profileAnnotation ?? "";
    const executionStreamId = wholeNumber("execution_stream_id", proto?.executionStreamId);
    return executionStreamId ? { profileAnnotation, executionStreamId } : { profileAnnotation };
  },
};

/** Makes the thunks that are nested in another. */
export type ThunkDeserializer = (proto: hloom.IThunkProto) => Thunk;

/** Is called in place of `thunk.execute(params)`, and makes that call itself. */
export type Interceptor = (thunk: Thunk, params: ExecuteParams) => MaybePromise<void>;

/** A loop that is running, and the trip that it is on. */
export interface RunningLoop {
  readonly loop: string;
  iteration: number;
}

/** A host routine as a run calls it. It gives a promise only if it is not `synchronous`. */
export type CheckedRoutine = (
  ...call: [...Parameters<HostRoutine>, context?: { readonly source?: string; readonly synchronous?: boolean }]
) => MaybePromise<void>;

/** The state of one run. Thunks keep none of their own, so runs may overlap. */
export interface ExecuteParams {
  readonly device: Device;
  readonly kernels: KernelLibrary;
  /** The memory of each of the program's allocations. */
  readonly buffers: readonly DeviceMemory[];
  readonly routines: Readonly<Record<string, CheckedRoutine>>;
  /** Outermost first. */
  readonly loops: RunningLoop[];
  /** Set in a run that is profiled or can be stopped. */
  readonly intercept?: Interceptor;
  /** Ends the wait for a routine. */
  readonly signal?: AbortSignal;
  /** Set where the caller cannot wait, so that a routine must not be asynchronous. */
  readonly synchronous?: boolean;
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

  /** A class of your own overrides this to be saved, and may keep its fields in `userThunk`. */
  toProto(): hloom.IThunkProto {
    throw unimplemented(
      `The ${this.kind} thunk "${this.info.profileAnnotation}" has no toProto, so it cannot be saved`,
    );
  }
}

/** How a thunk runs one that is nested in it. */
export const executeNested = (thunk: Thunk, params: ExecuteParams): MaybePromise<void> =>
  params.intercept ? params.intercept(thunk, params) : thunk.execute(params);

/** `thunk` and all that is nested in it, in program order. */
export const allThunks = (thunk: Thunk): Thunk[] => [thunk, ...thunk.nested().flatMap(allThunks)];

export const readSlice = ({ device, buffers }: ExecuteParams, slice: BufferSlice): MaybePromise<Uint8Array> =>
  device.read(buffers[slice.allocation], slice.offset, slice.size);
