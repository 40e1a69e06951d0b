import type { ArrayShape } from "@hloom/shape";
import type { BufferAllocation } from "./buffer-allocation.js";
import type { KernelCode } from "./device.js";
import type { SequentialThunk } from "./thunks/sequential-thunk.js";

/**
 * Goes up whenever saved kernel code or thunks would mean something else: a change in how a backend passes arguments,
 * in the imports of its Wasm or the bindings of its shaders, or in what a thunk does.
 */
export const KERNEL_ABI_VERSION = 1;

/** One array that goes in or comes out. */
export interface Port {
  readonly name: string;
  readonly shape: ArrayShape;
}

export interface Program {
  readonly allocations: readonly BufferAllocation[];
  readonly thunks: SequentialThunk;
  /** The allocation that holds each result: an output, or a donated parameter. No two are the same. */
  readonly results: readonly number[];
  /** For a prepare program that packs deferred constants: two with one recipe and the same constants give the same results. */
  readonly recipe?: string;
}

/** A compiled program, as data. It holds no device memory until it is loaded. */
export interface Executable {
  readonly name: string;
  /** Tuples are flattened, depth first. */
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  readonly code: KernelCode;
  /** What depends on constants alone. These run once, at load, in pieces so that few raw weights are held at a time. */
  readonly prepare: readonly Program[];
  readonly main: Program;
}

/** The bytes that the main program holds on the device, by the role of the allocation. */
export function plannedMemory({ main }: Executable): Record<BufferAllocation["kind"], number> {
  const bytes = { parameter: 0, constant: 0, prepared: 0, output: 0, temp: 0 };
  for (const { kind, size } of main.allocations) bytes[kind] += size;
  return bytes;
}
