/** The arguments of fixtures/tree/export.py, and what JAX gave for them. */
import { hostArray, key } from "../src/index.js";

export const PARAMS = {
  Dense_0: {
    kernel: [
      [1, 2],
      [3, 4],
    ],
    bias: [10, 20],
  },
  layers: [{ w: [100, 200] }],
};
export const REST = { xs: [Float32Array.of(1, 1), 2], stats: { scale: 2, shift: 0.5 }, key: key(42) };

const y = hostArray("f32", [2], [428.5, 852.5]);
const bits = hostArray("u32", [2], [2098992034, 2919706841]);
const nextKey = hostArray("u32", [2], [64467757, 2916123636]);
export const RESULT = { y, random: [bits, null, [nextKey]] };
export const FLAT_RESULT = [bits, nextKey, y];
