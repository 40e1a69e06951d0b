import { isInteger, writeScalar, zeros } from "@hloom/shape";
import { type ArraySpec, type DType, HloomError, type HostArray } from "hloom";

/** Small, so that an integer is likely to be a valid index or label. */
const INTEGERS_BELOW = 8;

/** The same on every run: floats in [-1, 1), small integers, and fair coins. */
export function generateArray(dtype: DType, shape: readonly number[], seed: number): HostArray {
  const array = zeros(dtype, shape);
  let state = Math.imul(seed + 1, 0x9e3779b9);
  for (let i = 0; i < array.data.length; i++) {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    const uniform = (state >>> 0) / 2 ** 32;
    if (dtype === "pred") writeScalar(array, i, uniform < 0.5);
    else writeScalar(array, i, isInteger(dtype) ? Math.floor(uniform * INTEGERS_BELOW) : 2 * uniform - 1);
  }
  return array;
}

/** By name if the file has every input's, else in the file's order. */
export function matchArrays(inputs: readonly ArraySpec[], file: ReadonlyMap<string, HostArray>): HostArray[] {
  // HLO numbers its names, so JAX's `x` is `x.1`.
  const named = inputs.flatMap(({ name }) => file.get(name) ?? file.get(name.replace(/\.\d+$/, "")) ?? []);
  if (named.length === inputs.length) return named;
  if (file.size === inputs.length) return [...file.values()];
  const list = (names: string[]) => `${names.length} (${names.slice(0, 8).join(", ")})`;
  throw new HloomError(
    "INVALID_ARGUMENT",
    `The file of inputs: expected an array for each of the program's ${list(inputs.map(({ name }) => name))}, found ${list([...file.keys()])}.`,
  );
}
