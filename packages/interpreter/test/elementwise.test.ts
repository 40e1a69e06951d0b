import type { DType, Scalar } from "@hloom/shape";
import { expect, test } from "vitest";
import { array, closeTo, evaluate, scalar, values } from "./helpers.js";

const INT_MIN = -(2 ** 31);
const LONG_MIN = -(2n ** 63n);
const { NaN: NAN, POSITIVE_INFINITY: INF } = Number;

test.each<[string, DType, Scalar[], Scalar[], Scalar[]]>([
  ["divide", "s32", [7, -7, 7, INT_MIN], [2, 2, 0, -1], [3, -3, -1, INT_MIN]],
  ["divide", "u8", [7], [0], [255]],
  ["divide", "s64", [7n, LONG_MIN], [0n, -1n], [-1n, LONG_MIN]],
  ["remainder", "s32", [-7, 7, INT_MIN], [2, 0, -1], [-1, 7, 0]],
  ["multiply", "u32", [0xffffffff], [0xffffffff], [1]],
  ["add", "s4", [7, -8], [1, -1], [-8, 7]],
  ["add", "pred", [0, 1, 1], [0, 0, 1], [0, 1, 1]],
  ["power", "s32", [3, 2, -1, 1, 2], [4, -1, -3, -5, 32], [81, 0, -1, 1, 0]],
  ["power", "u64", [3n, 2n], [40n, 64n], [12157665459056928801n, 0n]],
  ["shift-left", "s8", [1, 1, 1], [7, 8, -1], [-128, 0, 0]],
  ["shift-right-logical", "s8", [-1, -1], [1, 8], [127, 0]],
  ["shift-right-arithmetic", "u8", [128, 128, 64], [1, 200, 200], [192, 255, 0]],
  ["shift-right-logical", "s64", [-1n, -1n], [63n, 64n], [1n, 0n]],
  ["maximum", "f32", [NAN, 1, -0], [1, NAN, 0], [NAN, NAN, 0]],
  ["minimum", "f32", [0], [-0], [-0]],
  ["power", "f64", [1, -1, -8, NAN], [NAN, INF, 0.5, 0], [1, 1, NAN, 1]],
  ["add", "bf16", [256, 258], [1, 1], [256, 260]],
  ["add", "f8e4m3fn", [448], [448], [NAN]],
  ["divide", "c64", [1, 1, 1, 1], [0, 0, INF, INF], [INF, INF, 0, 0]],
  ["divide", "c128", [1e300, 1e300], [1e300, 1e300], [1, 0]],
])("%s on %s: %s and %s give %s", (opcode, dtype, lhs, rhs, expected) => {
  const [a, b] = [array(dtype, lhs), array(dtype, rhs)];
  expect(values(`${dtype}[${a.shape}] ${opcode}(a, b)`, [a, b])).toEqual(expected);
});

test.each<[string, DType, Scalar[], Scalar[]]>([
  ["round-nearest-even", "f32", [0.5, 1.5, -2.5, -0.2], [0, 2, -2, -0]],
  ["round-nearest-afz", "f64", [0.49999999999999994, 0.5, -2.5], [0, 1, -3]],
  ["sign", "f32", [-0, NAN, -3], [-0, NAN, -1]],
  ["abs", "s8", [-128, -3], [-128, 3]],
  ["not", "pred", [0, 1], [1, 0]],
  ["popcnt", "s4", [-1], [4]],
  ["count-leading-zeros", "s16", [0, 1, -1], [16, 15, 0]],
  ["count-leading-zeros", "u64", [0n, 1n << 32n], [64n, 31n]],
  ["logistic", "f64", [-INF, 0, 800], [0, 0.5, 1]],
  ["sqrt", "c128", [-4, 0, -4, -0, 3, 4], [0, 2, 0, -2, 2, 1]],
  ["exponential", "c64", [1000, 0], [INF, 0]],
  ["log-plus-one", "c128", [1e-30, 0], [1e-30, 0]],
])("%s on %s: %s gives %s", (opcode, dtype, operand, expected) => {
  const a = array(dtype, operand);
  expect(values(`${dtype}[${a.shape}] ${opcode}(a)`, [a])).toEqual(expected);
});

test("erf has double precision", () => {
  const expected = [0.5204998778130465, 0.9953222650189527, -0.9999779095030014, 1];
  expect(values("f64[4] erf(a)", [array("f64", [0.5, 2, -3, 7])])).toEqual(closeTo(expected, 15));
});

test.each<[DType, DType, Scalar[], Scalar[]]>([
  ["f32", "s32", [NAN, INF, -3e9, -1.9], [0, 2 ** 31 - 1, INT_MIN, -1]],
  ["f64", "u64", [-1, 2 ** 64, NAN], [0n, 2n ** 64n - 1n, 0n]],
  ["f32", "s4", [100, -100], [7, -8]],
  ["f32", "pred", [NAN, -0, 0.1], [1, 0, 1]],
  ["s64", "u8", [-1n, 256n], [255, 0]],
  // By way of a double, the last bit would be lost and the tie would round down.
  ["s64", "f32", [2n ** 60n + 2n ** 36n + 1n], [2 ** 60 + 2 ** 37]],
  ["c64", "s32", [2.5, 9], [2]],
])("convert from %s to %s: %s gives %s", (from, to, operand, expected) => {
  const a = array(from, operand);
  expect(values(`${to}[${a.shape}] convert(a)`, [a])).toEqual(expected);
});

const floatBits = (...bits: number[]) => ({
  dtype: "f32" as const,
  shape: [bits.length],
  data: new Float32Array(Uint32Array.from(bits).buffer),
});

test("the total order puts -NaN first, -0 before 0 and NaN last", () => {
  const ascending = [0xffc00000, 0xff800000, 0x80000000, 0, 0x7f800000, 0x7fc00000];
  const pairs = [floatBits(...ascending.slice(0, -1)), floatBits(...ascending.slice(1))];
  expect(values("pred[5] compare(a, b), direction=LT, type=TOTALORDER", pairs)).toEqual([1, 1, 1, 1, 1]);
  expect(values("pred[5] compare(a, b), direction=LT", pairs)).toEqual([0, 1, 0, 1, 0]);
});

test("data movement keeps the bits of a signalling NaN", () => {
  const [reversed] = evaluate("f32[2] reverse(a), dimensions={0}", [floatBits(0x7f800001, 0xffa00000)]);
  expect([...new Uint32Array(reversed.data.buffer)]).toEqual([0xffa00000, 0x7f800001]);
});

test("reduce-precision rounds to even, overflows and flushes", () => {
  const a = array("f32", [1 + 2 ** -11, 1 + 3 * 2 ** -11, 65520, -1e-6, NAN]);
  const root = "f32[5] reduce-precision(a), exponent_bits=5, mantissa_bits=10";
  expect(values(root, [a])).toEqual([1, 1 + 2 ** -9, INF, -0, NAN]);
});

test("clamp takes scalar bounds", () => {
  expect(values("s32[3] clamp(a, b, c)", [scalar("s32", 0), array("s32", [-1, 3, 9]), scalar("s32", 5)])).toEqual([
    0, 3, 5,
  ]);
});
