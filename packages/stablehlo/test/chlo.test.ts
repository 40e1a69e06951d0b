import { type DType, hostArray, type Scalar } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { f32, main, run, s32, valuesOf } from "./programs.js";

const { NaN: NAN, POSITIVE_INFINITY: INFINITY } = Number;
const { LN2, PI } = Math;
const EULER = 0.5772156649015329;
const APERY = 1.2020569031595942;
const ELEMENTS: Partial<Record<DType, string>> = {
  c128: "complex<f64>",
  s8: "i8",
  s32: "i32",
  s64: "i64",
  u64: "ui64",
};

/** The op on scalars. A complex one is a pair. */
function apply(name: string, dtype: DType, ...args: (Scalar | number[])[]): Scalar[] {
  const type = ELEMENTS[dtype] ?? dtype;
  const types = args.map(() => type);
  const body = `%r = chlo.${name} ${args.map((_, i) => `%${"ab"[i]}`)} : ${types.map((t) => `tensor<${t}>`)} -> tensor<${type}>`;
  return valuesOf(run(main(types, type, body), ...args.map((value) => hostArray(dtype, [], [value].flat())))[0]);
}

function expectClose(found: Scalar, expected: number, tolerance: number): void {
  if (expected === 0 || !Number.isFinite(expected)) expect(Number(found) + 0).toBe(expected);
  else expect(Math.abs(Number(found) / expected - 1)).toBeLessThan(tolerance);
}

// Closed forms where there is one, and otherwise mpmath's values.
describe.each([
  ["f64", 1e-14],
  ["f32", 2e-6],
  ["bf16", 1 / 128],
] as const)("in %s", (dtype, tolerance) => {
  test.each<[string, number[], number]>([
    ["atan", [1], PI / 4],
    ["bessel_i1e", [1], 0.20791041534970844],
    ["bessel_i1e", [-20], -0.08750622218328867],
    ["bessel_i1e", [INFINITY], 0],
    ["digamma", [1], -EULER],
    ["digamma", [-0.25], 4 - EULER + PI / 2 - 3 * LN2],
    ["digamma", [-2], NAN],
    ["erf_inv", [0.5], 0.4769362762044699],
    ["erf_inv", [-1], -INFINITY],
    ["erf_inv", [2], NAN],
    ["erfc", [0], 1],
    ["erfc", [-1], 1.8427007929497148],
    ["erfc", [5], 1.537459794428035e-12],
    ["erfc", [INFINITY], 0],
    ["lgamma", [1], 0],
    ["lgamma", [2], 0],
    ["lgamma", [0.5], Math.log(PI) / 2],
    ["lgamma", [-0.5], Math.log(4 * PI) / 2],
    ["lgamma", [10], Math.log(362880)],
    ["lgamma", [-3], INFINITY],
    ["polygamma", [0, 1], -EULER],
    ["polygamma", [2, 1], -2 * APERY],
    ["polygamma", [1.5, 1], NAN],
    ["zeta", [2, 1], PI ** 2 / 6],
    ["zeta", [2, -1.5], PI ** 2 / 2 + 4 + 4 / 9],
    ["zeta", [3, -0.5], 7 * APERY - 8],
    ["zeta", [1, 2], INFINITY],
    ["zeta", [0.5, 2], NAN],
  ])("%s of %j is %d", (name, args, expected) => {
    expectClose(apply(name, dtype, ...args)[0], expected, tolerance);
  });
});

test.each<[string, number[], number[]]>([
  ["asin", [2, 0], [PI / 2, Math.acosh(2)]],
  ["acos", [0, 1], [PI / 2, -Math.asinh(1)]],
  ["acosh", [-2, 0], [Math.acosh(2), PI]],
  ["asinh", [1e300, 1e300], [Math.log(1e300) + 1.5 * LN2, PI / 4]],
  ["atanh", [2, -0], [Math.log(3) / 2, -PI / 2]],
  ["atan", [0, 0.5], [0, Math.atanh(0.5)]],
  ["cosh", [1, 2], [Math.cosh(1) * Math.cos(2), Math.sinh(1) * Math.sin(2)]],
  ["square", [1, 2], [-3, 4]],
])("%s of the complex number %j", (name, z, expected) => {
  for (const [i, part] of apply(name, "c128", z).entries()) expectClose(part, expected[i], 1e-14);
});

test.each([
  [1, 2, 1 + 2 ** -10],
  [1, -1, 1 - 2 ** -11],
  [0, -1, -(2 ** -24)],
  [0, -0, -0],
  [65504, INFINITY, INFINITY],
  [1, NAN, NAN],
])("the f16 after %d toward %d is %d", (from, toward, expected) => {
  expect(apply("next_after", "f16", from, toward)).toEqual([expected]);
});

test.each<[DType, Scalar, Scalar, Scalar]>([
  ["s8", -128, 127, -64],
  ["s32", -(2 ** 31), -(2 ** 31), 2 ** 30],
  ["s64", -1n, 1n, -1n],
  ["u64", 2n ** 64n - 1n, 2n ** 64n - 1n, 2n ** 64n - 2n],
])("the upper half of a product of %s", (dtype, x, y, expected) => {
  expect(apply("mulhi", dtype, x, y)).toEqual([expected]);
});

test("a broadcasting op aligns the last dimensions", () => {
  const body = "%r = chlo.broadcast_add %a, %b : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>";
  expect(run(main(["2x1xf32", "2xf32"], "2x2xf32", body), f32([10, 20], [2, 1]), f32([1, 2]))).toEqual([
    f32([11, 12, 21, 22], [2, 2]),
  ]);
});

test("a scan may run backward", () => {
  const body = `%r, %total = chlo.scan(%a) inits (%b) dimension=0 attributes {is_reverse = true} {
    ^bb0(%x: tensor<f32>, %carry: tensor<f32>):
      %sum = stablehlo.add %x, %carry : tensor<f32>
      stablehlo.return %sum, %sum : tensor<f32>, tensor<f32>
    } : (tensor<3xf32>, tensor<f32>) -> (tensor<3xf32>, tensor<f32>)`;
  expect(run(main(["3xf32", "f32"], "3xf32", body), f32([1, 2, 3]), f32([10], []))).toEqual([f32([16, 15, 13])]);
});

test("a ragged dot gives each group of rows its own matrix", () => {
  const body = `%r = "chlo.ragged_dot"(%a, %b, %c) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
      lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1],
      lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>
    } : (tensor<3x1xf32>, tensor<2x1x1xf32>, tensor<2xi32>) -> tensor<3x1xf32>`;
  const text = main(["3x1xf32", "2x1x1xf32", "2xi32"], "3x1xf32", body);
  expect(run(text, f32([1, 2, 3], [3, 1]), f32([10, 100], [2, 1, 1]), s32([1, 2]))).toEqual([
    f32([10, 200, 300], [3, 1]),
  ]);
});
