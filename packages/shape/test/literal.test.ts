import { expect, test } from "vitest";
import { hostArray } from "../src/index.js";

test("a 64-bit integer takes a number as a 32-bit one does", () => {
  const values = [2.9, -2.9, Number.NaN, Number.NEGATIVE_INFINITY];
  expect([...hostArray("s32", [4], values).data]).toEqual([2, -2, 0, 0]);
  expect([...hostArray("s64", [4], values).data]).toEqual([2n, -2n, 0n, 0n]);
});
