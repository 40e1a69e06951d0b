import type { DType } from "@hloom/shape";
import { expect, test } from "vitest";
import { hasNarrowLanes, laneCounts, NO_VECTORS, type VectorUnit } from "../src/kernel/lane-counts.js";

const WORDS_ONLY: VectorUnit = { vectorBytes: 16, minVectorBytes: 16, features: {} };
const ALL_TYPES: VectorUnit = { ...WORDS_ONLY, features: { wideVectors: true, narrowVectors: true } };
const WIDE: VectorUnit = { ...ALL_TYPES, vectorBytes: 64 };

test.each<[DType[], number[], number[], number[]]>([
  [["f32", "pred"], [4], [4], [16, 8, 4]],
  [["bf16"], [4], [4], [16, 8, 4]],
  [["f64", "s64", "pred"], [], [2], [8, 4, 2]],
  [["f64", "f32"], [], [4], [16, 8, 4]],
  [["u8", "pred"], [4], [16, 8, 4], [64, 32, 16, 8, 4]],
  [["s8", "s16"], [4], [8, 4], [32, 16, 8, 4]],
  [["s8", "f32"], [4], [4], [16, 8, 4]],
])("a loop over %j has %j lanes of words, %j of any type, and %j in 64 bytes", (dtypes, ...counts) => {
  expect([WORDS_ONLY, ALL_TYPES, WIDE].map((unit) => laneCounts(unit, dtypes))).toEqual(counts);
  expect(laneCounts(NO_VECTORS, dtypes)).toEqual([]);
});

test("bytes have lanes of their own only where words would take several registers", () => {
  expect([1, 4, 8, 16].map((lanes) => hasNarrowLanes(ALL_TYPES, "s8", lanes))).toEqual([false, false, true, true]);
  expect(hasNarrowLanes(WORDS_ONLY, "s8", 16)).toBe(false);
  expect(hasNarrowLanes(ALL_TYPES, "f16", 16)).toBe(false);
});
