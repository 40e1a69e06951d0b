import { type DType, type HostArray, storageOf } from "@hloom/shape";
import type { BufferAllocation } from "./buffer-allocation.js";

/** An array that never changes, and whose bytes are fetched as they are needed. */
export interface ArraySource {
  readonly dtype: DType;
  readonly shape: readonly number[];
  /** Its bytes from `start` to `end`. It may fill `spare`, which has that length, and give that. */
  read(start: number, end: number, spare?: Uint8Array): Promise<Uint8Array>;
}

/** The compiler reads no constant with more elements than this, and so such a one can be deferred. */
export const MAX_READ_ELEMENTS = 2048;

/** By the empty buffer that stands for the bytes of each, which every view of it and every allocation keeps. */
const sources = new WeakMap<ArrayBufferLike, ArraySource>();

export interface DeferredArray extends HostArray {
  /** The dtype of the input that it stands for, to which the program converts it. */
  readonly readAs: DType;
}

/**
 * A constant with no data, for the compiler. Its bytes go from `source` to the device when an executable is loaded,
 * and all executables that have them in one form share that.
 */
export function deferredArray(source: ArraySource, readAs = source.dtype): DeferredArray {
  const data = new (storageOf(source.dtype))(0);
  sources.set(data.buffer, source);
  return { dtype: source.dtype, shape: [...source.shape], data, readAs };
}

/** For the `data` of a deferred array, or the `bytes` of its allocation. */
export const sourceOf = (data: ArrayBufferView | undefined): ArraySource | undefined =>
  data && sources.get(data.buffer);

export const sourceIn = (allocation: BufferAllocation): ArraySource | undefined =>
  allocation.kind === "constant" ? sourceOf(allocation.bytes) : undefined;
