import { expect, test } from "vitest";
import { decodeMessage, encodeMessage, int64FromBigInt, int64ToBigInt, int64ToNumber } from "../src/index.js";
import { xla } from "../src/xla.js";

const F32_2_300 = Uint8Array.of(0x10, 11, 0x1a, 3, 2, 0xac, 0x02);

test("a shape has XLA's field numbers, and packs its dimensions", () => {
  expect(encodeMessage(xla.ShapeProto, { elementType: xla.PrimitiveType.F32, dimensions: [2, 300] })).toEqual(
    F32_2_300,
  );
  expect(decodeMessage("ShapeProto", xla.ShapeProto, F32_2_300).dimensions.map(int64ToNumber)).toEqual([2, 300]);
});

test("a truncated message is data loss", () => {
  expect(() => decodeMessage("ShapeProto", xla.ShapeProto, F32_2_300.subarray(0, 5))).toThrow(
    expect.objectContaining({ code: "DATA_LOSS", message: expect.stringContaining("ShapeProto is truncated") }),
  );
});

test("a 64-bit field is never rounded", () => {
  expect(int64ToBigInt(int64FromBigInt(-(2n ** 63n) + 1n))).toBe(-(2n ** 63n) + 1n);
  expect(int64ToNumber(int64FromBigInt(-5n))).toBe(-5);
  expect(() => int64ToNumber(int64FromBigInt(2n ** 53n + 1n))).toThrow("9007199254740993");
});
