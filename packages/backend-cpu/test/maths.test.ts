import { printKernel } from "@hloom/compiler";
import { describe, expect, test } from "vitest";
import { Random, range } from "../../../tools/fuzz/src/generator/random.js";
import { apply, interpret, load, valuesOf, vector } from "./helpers.js";

const [INF, NAN] = [Number.POSITIVE_INFINITY, Number.NaN];
const MIN_NORMAL = 2 ** -126;
const MAX_F32 = (2 - 2 ** -23) * 2 ** 127;
const SAMPLES = Number(process.env.HLOOM_MATHS_SAMPLES ?? 20_000);
const SPECIAL = [
  0,
  2 ** -149,
  MIN_NORMAL,
  1e-10,
  0.5,
  1,
  2,
  3,
  88.72283,
  88.72284,
  2 ** 24 + 2,
  2 ** 31,
  MAX_F32,
  INF,
  NAN,
].flatMap((x) => [Math.fround(x), -Math.fround(x)]);

const random = new Random(1);
const anyFloats = (): number[] => [...new Float32Array(Uint32Array.from(range(SAMPLES), () => random.bits()).buffer)];
const within = (limit: number): number[] =>
  range(SAMPLES).map(() => Math.fround((random.bits() / 2 ** 31 - 1) * limit));
/** Where the circular functions cancel most. */
const QUARTER_TURNS = range(9000).map((n) => Math.fround((n * Math.PI) / 2));
/** Where rounding the rest of a large argument more than once costs the tangent most. */
const LARGE_ANGLES = [112769.03125, 7.14558181e19].map(Math.fround);
const SWEEP = [...SPECIAL, ...QUARTER_TURNS, ...LARGE_ANGLES, ...anyFloats(), ...[1, 4, 100, 13_000].flatMap(within)];

/** In units of the last place of an f32. NaN, infinity and the sign of a zero must be exactly right. */
function ulps(found: number, exact: number, flushes: boolean): number {
  if (Object.is(found, Math.fround(exact)) && !(Number.isFinite(found) && found !== 0)) return 0;
  if (flushes && found === 0 && Math.abs(exact) < MIN_NORMAL * (1 + 2 ** -16))
    return Object.is(found, exact * 0) ? 0 : INF;
  if (!Number.isFinite(exact) || Number.isNaN(found) || exact === 0) return INF;
  const bounded = Math.max(-(2 ** 128), Math.min(found, 2 ** 128));
  return Math.abs(bounded - exact) / 2 ** (Math.floor(Math.log2(Math.max(Math.abs(exact), MIN_NORMAL))) - 23);
}

async function expectWithin(limit: number, opcode: string, args: number[][], exact: (i: number) => number) {
  const { data } = await apply(
    opcode,
    args.map((arg) => vector("f32", arg)),
  );
  const flushes = ["exponential", "power", "logistic"].includes(opcode);
  const errors = args[0].map((_, i) => ulps(Number(data[i]), exact(i), flushes));
  const worst = errors.reduce((at, error, i) => (error > errors[at] ? i : at), 0);
  expect(errors[worst], `${opcode}(${args.map((arg) => arg[worst])}) gave ${data[worst]}`).toBeLessThanOrEqual(limit);
}

/** C's, which differs from JavaScript's for a base of ±1. */
const pow = (x: number, y: number): number => (x === 1 || (x === -1 && Math.abs(y) === INF) ? 1 : x ** y);

const UNARY: [string, number, (x: number) => number][] = [
  ["exponential", 1.5, Math.exp],
  ["exponential-minus-one", 2, Math.expm1],
  ["log", 1, Math.log],
  ["log-plus-one", 2, Math.log1p],
  ["logistic", 3, (x) => 1 / (1 + Math.exp(-x))],
  ["tanh", 3, Math.tanh],
  ["sine", 3, Math.sin],
  ["cosine", 3, Math.cos],
  ["tan", 4, Math.tan],
  ["sqrt", 0.5, Math.sqrt],
  ["rsqrt", 1.5, (x) => 1 / Math.sqrt(x)],
  ["cbrt", 1, Math.cbrt],
  ["sinh", 4, Math.sinh],
  ["cosh", 4, Math.cosh],
  ["asin", 3, Math.asin],
  ["acos", 3, Math.acos],
  ["asinh", 3, Math.asinh],
  ["acosh", 3, Math.acosh],
  ["atanh", 3, Math.atanh],
];

describe("in f32", () => {
  test.each(UNARY)("%s is within %d ULPs", (opcode, limit, exact) =>
    expectWithin(limit, opcode, [SWEEP], (i) => exact(SWEEP[i])),
  );

  test("erf is within 6 ULPs", async () => {
    const shape = `f64[${SWEEP.length}]`;
    const text = `HloModule erf\nENTRY main {\nx = ${shape} parameter(0)\nROOT y = ${shape} erf(x)\n}`;
    const [{ data }] = interpret(text, [vector("f64", SWEEP)]);
    await expectWithin(6, "erf", [SWEEP], (i) => Number(data[i]));
  });

  const first = [
    ...SPECIAL.flatMap((x) => SPECIAL.map(() => x)),
    ...anyFloats(),
    ...within(4),
    ...within(30),
    ...anyFloats(),
    ...within(0.45).map((x) => Math.fround(1 + x)),
  ];
  const second = [
    ...SPECIAL.flatMap(() => SPECIAL),
    ...anyFloats(),
    ...within(4),
    ...within(30).map(Math.round),
    ...within(1),
    ...within(250),
  ];
  test.each([
    ["power", 6, pow],
    ["atan2", 2.5, Math.atan2],
    ["remainder", 0, (x: number, y: number) => x % y],
  ])("%s is within %d ULPs", (opcode, limit, exact) =>
    expectWithin(limit, opcode, [first, second], (i) => exact(first[i], second[i])),
  );
});

describe("in f64", () => {
  const values = [...SPECIAL, 1e-300, 1e300, 709, -709, 710.2, ...within(6).slice(0, 200)];
  const close = (found: number, exact: number): boolean =>
    Object.is(found, exact) || (exact !== 0 && Math.abs(found / exact - 1) < 2e-15);

  test.each(UNARY)("%s is right to the last few bits", async (opcode, _, exact) => {
    const { data } = await apply(opcode, [vector("f64", values)]);
    expect(values.filter((x, i) => !close(Number(data[i]), exact(x)))).toEqual([]);
  });

  const doubles = (limit: number): number[] =>
    range(SAMPLES / 4).map(() => ((random.bits() + random.bits() / 2 ** 32) / 2 ** 31 - 1) * limit);
  const anyDoubles = (): number[] => [
    ...new Float64Array(Uint32Array.from(range(SAMPLES / 2), () => random.bits()).buffer),
  ];
  const edges = [
    ...SPECIAL,
    ...[5e-324, 2 ** -1022, 709.78, 709.79, 745, 746, 2 ** 70, Number.MAX_VALUE].flatMap((x) => [x, -x]),
  ];
  const turns = range(SAMPLES / 4).map((n) => (n * 211 * Math.PI) / 2);
  const sweep = [...edges, ...turns, ...anyDoubles(), ...[1e-3, 1, 4, 40, 750, 2e6].flatMap(doubles)];

  /** The platform's functions are themselves up to one place from the truth, so this counts whole places from them. */
  async function expectNear(limit: number, opcode: string, args: number[][], reference: (i: number) => number) {
    const { data } = await apply(
      opcode,
      args.map((arg) => vector("f64", arg)),
    );
    const errors = args[0].map((_, i) => {
      const [found, wanted] = [Number(data[i]), reference(i)];
      if (Object.is(found, wanted)) return 0;
      if (!Number.isFinite(found - wanted) || found === wanted) return INF;
      return Math.abs(found - wanted) / 2 ** Math.max(Math.floor(Math.log2(Math.abs(wanted))) - 52, -1074);
    });
    const worst = errors.reduce((at, error, i) => (error > errors[at] ? i : at), 0);
    expect(errors[worst], `${opcode}(${args.map((arg) => arg[worst])}) gave ${data[worst]}`).toBeLessThanOrEqual(limit);
  }

  test.each([
    ["exponential", 1, Math.exp],
    ["exponential-minus-one", 2, Math.expm1],
    ["log", 1, Math.log],
    ["log-plus-one", 1, Math.log1p],
    ["tanh", 3, Math.tanh],
    ["sine", 1, Math.sin],
    ["cosine", 1, Math.cos],
    ["tan", 3, Math.tan],
    ["cbrt", 1, Math.cbrt],
  ])("%s is within %d ULPs of the platform's", (opcode, limit, reference) =>
    expectNear(limit, opcode, [sweep], (i) => reference(sweep[i])),
  );

  const first = [
    ...edges.flatMap((x) => edges.map(() => x)),
    ...anyDoubles(),
    ...doubles(4),
    ...doubles(30),
    ...doubles(0.45).map((x) => 1 + x),
    ...anyDoubles(),
  ];
  const second = [
    ...edges.flatMap(() => edges),
    ...anyDoubles(),
    ...doubles(4),
    ...doubles(30).map(Math.round),
    ...doubles(2000),
    ...doubles(1),
  ];
  test.each([
    ["power", 2, pow],
    ["atan2", 2, Math.atan2],
  ])("%s is within %d ULPs of the platform's", (opcode, limit, reference) =>
    expectNear(limit, opcode, [first, second], (i) => reference(first[i], second[i])),
  );

  test("erf is within 2 ULPs of its series in integers", () => {
    const ONE = 2n ** 200n;
    const TWO_OVER_ROOT_PI = (11283791670955125738961589031215451716881n * ONE) / 10n ** 40n;
    const exact = (x: number): number => {
      const fixed = BigInt(x * 2 ** 200);
      let sum = 0n;
      for (let k = 0n, term = fixed; term !== 0n; term = (-term * fixed * fixed) / ONE / ONE / ++k)
        sum += term / (2n * k + 1n);
      return Number((sum * TWO_OVER_ROOT_PI) / ONE) / 2 ** 200;
    };
    const points = [1e-20, 1, ...doubles(6.5).slice(0, 2000), ...doubles(1).slice(0, 2000)];
    return expectNear(2, "erf", [points], (i) => exact(points[i]));
  });

  test("the functions are vector code, with no call to the platform", async () => {
    const calls: string[] = [];
    const ops = ["exponential", "log", "log-plus-one", "tanh", "erf", "cbrt"].map(
      (op, i) => `x${i + 1} = f64[2] ${op}(x${i})`,
    );
    await load(`ENTRY main { x0 = f64[2] parameter(0) ${ops.join(" ")} ROOT y = f64[2] power(x6, x0) }`, {
      onKernel: (kernel) => calls.push(printKernel(kernel)),
    });
    expect(calls.join()).toContain("f64x2");
    expect(calls.join()).not.toContain("host");
  });

  test("erf has its tabulated values", async () => {
    const result = await apply("erf", [vector("f64", [0.5, -1, 3, INF])]);
    const expected = [0.5204998778130465, -0.8427007929497149, 0.9999779095030014, 1];
    expect(valuesOf(result)).toEqual(expected.map((value) => expect.closeTo(value, 14)));
  });
});
