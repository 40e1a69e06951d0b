import type { BufferSlice } from "./buffer-allocation.js";
import type { MaybePromise } from "./maybe-promise.js";

/** A block of a device's memory. Only the device that made it can look inside. */
export interface DeviceMemory {
  readonly size: number;
  /** Where it is an array of the host's: that array. Freeing it then does nothing. */
  readonly hostBytes?: Uint8Array;
}

/** For kernels that can work on JavaScript's own arrays, which saves a run that never waits its copies in and out. */
export interface HostMemory {
  /** Nothing if `bytes` cannot be lent. */
  lend(bytes: Uint8Array): DeviceMemory | undefined;
  allocate(size: number): DeviceMemory;
}

/** Synchronous, so that a run never waits for memory. Past its budget it throws `RESOURCE_EXHAUSTED`. */
export interface Allocator {
  allocate(size: number): DeviceMemory;
  deallocate(memory: DeviceMemory): void;
  /** What its budget still has room for, if it has one. */
  readonly bytesFree?: number;
  /** Frees what it keeps for reuse. */
  trim?(): void;
}

/** The platform whose code is machine code. Nothing confines that, so it is never saved in a file that travels. */
export const NATIVE_PLATFORM = "native";

/** The kernels of an executable, in the form that its backend loads. */
export interface KernelCode {
  readonly platform: string;
  readonly bytes: Uint8Array;
  readonly kernels: readonly KernelLaunch[];
}

export interface KernelLaunch {
  /** How many independent pieces the work is cut into. */
  readonly taskCount: number;
  /** The private memory that each thread needs. */
  readonly scratchBytes: number;
}

/** Kernels that are ready to run. */
export interface KernelLibrary {
  /** `buffers` holds the memory of each allocation that the slices name. */
  launch(kernel: number, args: readonly BufferSlice[], buffers: readonly DeviceMemory[]): void;
  /** On a device that works in the background: the launches that `launches` makes run only if a pred is true by then. */
  launchIf?(predicate: BufferSlice, buffers: readonly DeviceMemory[], launches: () => void): void;
  dispose(): void;
}

export interface LoadOptions {
  /** The most threads that a kernel is split over, the caller's included. */
  readonly threads?: number;
}

/** How many threads run a function's kernels, the caller's included, and why. */
export interface Threads {
  readonly count: number;
  readonly reason: "cores" | "option" | "small-program" | "not-isolated" | "no-workers" | "backend";
  /** The reason as a sentence. */
  readonly detail: string;
}

/** Work takes effect in the order in which it is given. Only what returns a promise waits for it. */
export interface Device {
  readonly platform: string;
  readonly allocator: Allocator;
  readonly hostMemory?: HostMemory;
  write(memory: DeviceMemory, offset: number, bytes: Uint8Array): void;
  /** Gives bytes that the caller owns. */
  read(memory: DeviceMemory, offset: number, size: number): Uint8Array | Promise<Uint8Array>;
  copy(to: DeviceMemory, toOffset: number, from: DeviceMemory, fromOffset: number, size: number): void;
  /** On a device that works in the background: waits, and rejects if the work that made `memories` failed. */
  synchronize?(memories: readonly DeviceMemory[]): Promise<void>;
  /** Called after each trip of a loop. A promise holds the loop back until the device has caught up. */
  pace?(): MaybePromise<void>;
  /** Where a copy within one memory goes by way of another: throws `RESOURCE_EXHAUSTED` if there is no room for that. */
  checkRoomToCopy?(size: number): void;
  /** On a device with threads: how many run `code` when `requested` are asked for, and why. */
  planThreads?(code: KernelCode, requested?: number): Threads;
  /** How much it has of each thing that saved code may require, by name. A feature counts as 1. */
  readonly capabilities?: Readonly<Record<string, number>>;
  loadKernels(code: KernelCode, options: LoadOptions): Promise<KernelLibrary>;
}
