// Turns the options that go by name into those that go by position. It is loaded only when there are such.
import { readArrays } from "@hloom/array-io";
import type { StoredArray } from "@hloom/array-io/stored";
import { type ArraySource, deferredArray, MAX_READ_ELEMENTS } from "@hloom/runtime";
import {
  bytesOf,
  byteWidth,
  type DType,
  elementCount,
  type HostArray,
  hostArrayFromBytes,
  hostArrayFromLowBits,
  isSmallFloat,
} from "@hloom/shape";
import { withContext } from "@hloom/status";
import type { ArraySpec } from "@hloom/tree";
import { donatedBy, placeWeights, toArray, weightFinder } from "@hloom/tree/weights";
import { filesOf, type Hold, openWeights, Untyped, type Weight, WeightSet } from "./loaded-weights.js";
import type { BindOptions } from "./options.js";

/** numpy saves float8 and the narrow integers as anonymous bytes, which take the type of their input if they can. */
const anonymousType = (wanted: DType | undefined): DType =>
  wanted && byteWidth(wanted) === 1 && !["pred", "s8", "u8"].includes(wanted) ? wanted : "f8e4m3fn";

/** So that every function that wants an array in one dtype has the same source, and shares it. */
const retyped = new WeakMap<ArraySource, Map<DType, ArraySource>>();

/** `from` in another dtype, a piece at a time. */
function inType(
  from: ArraySource,
  dtype: DType,
  convert: (bytes: Uint8Array, count: number) => HostArray,
): ArraySource {
  const known = retyped.get(from) ?? new Map<DType, ArraySource>();
  const read: ArraySource["read"] = async (start, end) => {
    const [first, last] = [start, end].map((offset) => offset / byteWidth(dtype));
    return bytesOf(convert(await from.read(first * byteWidth(from.dtype), last * byteWidth(from.dtype)), last - first));
  };
  const source = known.get(dtype) ?? { dtype, shape: from.shape, read };
  retyped.set(from, known.set(dtype, source));
  return source;
}

function typed(stored: StoredArray, wanted: DType): ArraySource {
  if (!stored.isAnonymous) return stored;
  const dtype = anonymousType(wanted);
  return inType(stored, dtype, (bytes, count) => hostArrayFromLowBits(dtype, [count], bytes));
}

function deferred(name: string, source: ArraySource, { dtype }: ArraySpec): HostArray {
  // This loses nothing, so the program can do it, and the weights stay narrow on the device.
  if (source.dtype === dtype || (isSmallFloat(source.dtype) && dtype === "f32")) return deferredArray(source, dtype);
  const convert = (bytes: Uint8Array, count: number) =>
    toArray(
      `weights: a part of ${JSON.stringify(name)}`,
      { name, dtype, shape: [count] },
      hostArrayFromBytes(source.dtype, [count], bytes),
    ) as HostArray;
  return deferredArray(inType(source, dtype, convert));
}

async function onHost({ dtype, shape, read }: ArraySource): Promise<HostArray> {
  const bytes = new Uint8Array(elementCount(shape) * byteWidth(dtype));
  const given = await read(0, bytes.length, bytes);
  if (given !== bytes) bytes.set(given);
  return hostArrayFromBytes(dtype, [...shape], bytes);
}

/** Reads no array that names no input. */
async function arraysFor(inputs: readonly ArraySpec[], weights: ReadonlyMap<string, Weight>, defers: boolean) {
  const find = weightFinder(inputs);
  const arrays = new Map<string, unknown>();
  for (const [name, weight] of weights) {
    const input: ArraySpec | undefined = inputs[find(name)[0]];
    if (weight instanceof Untyped) arrays.set(name, weight.values);
    else if (!input) arrays.set(name, deferredArray(weight));
    else {
      const source = typed(weight, input.dtype);
      const isLarge = elementCount(source.shape) > MAX_READ_ELEMENTS;
      arrays.set(name, defers && isLarge ? deferred(name, source, input) : await onHost(source));
    }
  }
  return arrays;
}

function arraysInBytes(inputs: readonly ArraySpec[], bytes: Uint8Array): Map<string, HostArray> {
  const find = weightFinder(inputs);
  try {
    return readArrays(bytes, { dtypeOf: (name) => anonymousType(inputs[find(name)[0]]?.dtype) });
  } catch (error) {
    throw withContext("weights", error);
  }
}

export interface Resolved extends Pick<BindOptions, "constants" | "donate"> {
  /** On the files that deferred constants are read from. */
  readonly hold?: Hold;
}

/** With `defers`, the large arrays of files and of `loadWeights` are not read, and the caller has to release them. */
export async function resolveNames(
  inputs: readonly ArraySpec[],
  options: BindOptions,
  defers: boolean,
): Promise<Resolved> {
  const { weights, constants, signal, onProgress } = options;
  const donate = options.donate?.flatMap((one) => (typeof one === "string" ? donatedBy(one, inputs) : one));
  if (weights === undefined) return { constants, donate };
  const files = filesOf(weights, false);
  if (files instanceof Uint8Array)
    return { constants: placeWeights(inputs, arraysInBytes(inputs, files), constants), donate };
  const set = files ? await openWeights(files, { signal, onProgress }) : weights;
  if (!(set instanceof WeightSet)) return { constants: placeWeights(inputs, weights, constants), donate };

  const held = set.hold();
  if (set !== weights) set.dispose();
  let hold: Hold | undefined;
  try {
    const placed = placeWeights(inputs, await arraysFor(inputs, held.weights, defers), constants);
    hold = defers ? held : undefined;
    return { constants: placed, donate, hold };
  } finally {
    if (!hold) held.release();
  }
}
