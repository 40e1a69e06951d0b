import { isInteger, writeScalar, zeros } from "@hloom/shape";
import type { DType, HostArray } from "hloom";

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
