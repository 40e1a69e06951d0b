// The entry `@hloom/function/weights`.
import { type ArrayFile, type OpenOptions, openArrays, type StoredArray, storedArrayOf } from "@hloom/array-io/stored";
import { checkHostArray } from "@hloom/runtime";
import { copyLiteral, type DType } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import { isArrayObject, isDeviceArray, weightLeaves } from "@hloom/tree/weights";
import type { LoadedWeights, Weights } from "./options.js";

export type { LoadedWeights };
export type LoadWeightsOptions = OpenOptions;

const isStream = (value: unknown): boolean =>
  value instanceof URL || value instanceof Blob || value instanceof Response;
const isBytes = (value: unknown): value is ArrayBufferView | ArrayBuffer =>
  ArrayBuffer.isView(value) || value instanceof ArrayBuffer;

/** Numbers, with no dtype until they meet an input. */
export class Untyped {
  constructor(readonly values: unknown) {}
}

export type Weight = StoredArray | Untyped;

/** Keeps weights readable until `release`, which is to be called once. */
export interface Hold {
  readonly weights: ReadonlyMap<string, Weight>;
  release(): void;
  another(): Hold;
}

/** Arrays by their names, whose files stay open for as long as anything holds them. */
export class WeightSet implements LoadedWeights {
  #weights: ReadonlyMap<string, Weight>;
  #close: () => void;
  #holders = 1;
  #isDisposed = false;
  readonly arrays: LoadedWeights["arrays"];

  constructor(weights: ReadonlyMap<string, Weight>, close: () => void = () => {}) {
    this.#weights = weights;
    this.#close = close;
    const listed: { name: string; dtype?: DType; shape?: readonly number[] }[] = Array.from(
      weights,
      ([name, weight]) =>
        weight instanceof Untyped ? { name } : { name, dtype: weight.dtype, shape: Object.freeze([...weight.shape]) },
    );
    this.arrays = Object.freeze(listed.map((one) => Object.freeze(one)));
  }

  hold(): Hold {
    if (this.#isDisposed)
      throw new HloomError("FAILED_PRECONDITION", "These weights have been disposed. Load them again.");
    return this.#hold();
  }

  dispose(): void {
    if (this.#isDisposed) return;
    this.#isDisposed = true;
    this.#release();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #hold(): Hold {
    this.#holders++;
    return { weights: this.#weights, release: () => this.#release(), another: () => this.#hold() };
  }

  #release(): void {
    if (--this.#holders > 0) return;
    this.#close();
    [this.#weights, this.#close] = [new Map(), () => {}];
  }
}

/** The file or the files that `weights` is, unless it is arrays. With `copies`, bytes are no longer the caller's. */
export function filesOf(weights: unknown, copies: boolean): ArrayFile | ArrayFile[] | undefined {
  if (isBytes(weights)) {
    const bytes = ArrayBuffer.isView(weights)
      ? new Uint8Array(weights.buffer, weights.byteOffset, weights.byteLength)
      : new Uint8Array(weights);
    return copies ? bytes.slice() : bytes;
  }
  if (isStream(weights)) return weights as ArrayFile;
  if (!Array.isArray(weights) || !weights.some(isStream)) return undefined;
  return weights.map((file, i) => {
    if (isStream(file) || isBytes(file)) return filesOf(file, copies) as ArrayFile;
    throw invalidArgument(`weights[${i}]: expected a URL, a Blob, a Response or bytes, like the rest of the list.`);
  });
}

export async function openWeights(files: ArrayFile | ArrayFile[], options: OpenOptions): Promise<WeightSet> {
  const stored = await openArrays(files, options);
  return new WeightSet(stored.arrays, () => stored.close());
}

function ownCopy(name: string, value: unknown): Weight {
  const place = `weights: ${JSON.stringify(name)}`;
  if (!isArrayObject(value)) return new Untyped(copyOfValues(value));
  if (isDeviceArray(value)) throw invalidArgument(`${place} is a device array. Pass what its read() gives.`);
  checkHostArray(place, value);
  return storedArrayOf(copyLiteral(value));
}

function copyOfValues(values: unknown): unknown {
  if (Array.isArray(values)) return values.map(copyOfValues);
  // Node's Buffer shares its memory with its slices.
  if (values instanceof Uint8Array) return new Uint8Array(values);
  return ArrayBuffer.isView(values) && "slice" in values ? (values as Float32Array).slice() : values;
}

/**
 * Reads weights once, for any number of functions, which then share one packed copy on each device. What it gives
 * cannot be changed: arrays and bytes are copied.
 */
export async function loadWeights(source: Weights, options: LoadWeightsOptions = {}): Promise<LoadedWeights> {
  if (source instanceof WeightSet) {
    const { weights, release } = source.hold();
    return new WeightSet(weights, release);
  }
  const files = filesOf(source, true);
  if (files) return openWeights(files, options);
  return new WeightSet(new Map(weightLeaves(source).map(([name, value]) => [name, ownCopy(name, value)])));
}
