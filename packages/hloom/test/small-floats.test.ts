import { ComputationBuilder, parseHlo, printHlo } from "@hloom/hlo";
import { bitWidth, DTYPES, isFloat } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { type DType, type HostArray, toNested } from "../src/index.js";
import { compiled, f32, failureOf } from "./support.js";

const TINY = DTYPES.filter((dtype) => isFloat(dtype) && bitWidth(dtype) <= 8);
const [NAN, INF] = [Number.NaN, Number.POSITIVE_INFINITY];
const VALUES = [0, -0, NAN, INF, -INF, 1e30, -1, 1.5, 3, 0.75, 1.49, 2 ** -127, 1.2 * 2 ** -127, -1e-30, 7, 0.25];

/** What ml_dtypes makes of `VALUES`. XLA agrees, for the types that it runs. */
const CODES: [DType, number[]][] = [
  ["f4e2m1fn", [0, 8, 8, 7, 15, 7, 10, 3, 5, 2, 3, 0, 0, 8, 7, 0]],
  ["f6e2m3fn", [0, 32, 32, 31, 63, 31, 40, 12, 20, 6, 12, 0, 0, 32, 30, 2]],
  ["f6e3m2fn", [0, 32, 32, 31, 63, 31, 44, 14, 18, 10, 14, 0, 0, 32, 23, 4]],
  ["f8e3m4", [0, 128, 120, 112, 240, 112, 176, 56, 72, 40, 56, 0, 0, 128, 92, 16]],
  ["f8e4m3", [0, 128, 124, 120, 248, 120, 184, 60, 68, 52, 60, 0, 0, 128, 78, 40]],
  ["f8e4m3b11fnuz", [0, 0, 128, 128, 128, 128, 216, 92, 100, 84, 92, 0, 0, 0, 110, 72]],
  ["f8e4m3fnuz", [0, 0, 128, 128, 128, 128, 192, 68, 76, 60, 68, 0, 0, 0, 86, 48]],
  ["f8e5m2fnuz", [0, 0, 128, 128, 128, 128, 192, 66, 70, 62, 66, 0, 0, 0, 75, 56]],
  ["f8e8m0fnu", [255, 255, 255, 255, 255, 227, 255, 128, 129, 127, 127, 0, 1, 255, 130, 125]],
];

function everyCode(dtype: DType): HostArray {
  const length = 2 ** bitWidth(dtype);
  return { dtype, shape: [length], data: Uint8Array.from({ length }, (_, code) => code) };
}

/** Decoding, rounding at each tie, arithmetic and the total order. */
const exercise = (dtype: DType, n: number): string => `
  less { a = ${dtype}[] parameter(0)  b = ${dtype}[] parameter(1)  ROOT r = pred[] compare(a, b), direction=LT, type=TOTALORDER }
  ENTRY main {
    x = ${dtype}[${n}] parameter(0)
    y = ${dtype}[${n}] parameter(1)
    wide = f32[${n}] convert(x)
    next = f32[${n}] convert(y)
    half = f32[] constant(0.5)
    halves = f32[${n}] broadcast(half), dimensions={}
    gap = f32[${n}] subtract(next, wide)
    step = f32[${n}] multiply(gap, halves)
    middle = f32[${n}] add(wide, step)
    rounded = ${dtype}[${n}] convert(middle)
    negated = ${dtype}[${n}] negate(x)
    size = ${dtype}[${n}] abs(x)
    sum = ${dtype}[${n}] add(x, y)
    coarse = ${dtype}[${n}] reduce-precision(x), exponent_bits=8, mantissa_bits=1
    sorted = ${dtype}[${n}] sort(x), dimensions={0}, to_apply=less
    ROOT all = (f32[${n}], ${Array(6).fill(`${dtype}[${n}]`)}) tuple(wide, rounded, negated, size, sum, coarse, sorted)
  }`;

describe.each(["interpreter", "cpu", "webgpu"] as const)("on %s", (backend) => {
  if (backend === "webgpu") needsAdapter();

  test.each(CODES)("f32 is rounded to %s as by ml_dtypes", async (dtype, codes) => {
    const fn = await compiled(`ENTRY main { x = f32[16] parameter(0)  ROOT y = ${dtype}[16] convert(x) }`, { backend });
    const [{ data }] = await fn.run([f32(...VALUES)]);
    expect([...data]).toEqual(codes);
  });

  test("MXFP4 blocks unpack from bytes, and take their scales", async () => {
    const fn = await compiled(
      `ENTRY main {
        bytes = u8[2] parameter(0)
        exponents = u8[2] parameter(1)
        nibbles = f4e2m1fn[2,2] bitcast-convert(bytes)
        values = f32[2,2] convert(nibbles)
        powers = f8e8m0fnu[2] bitcast-convert(exponents)
        scales = f32[2] convert(powers)
        spread = f32[2,2] broadcast(scales), dimensions={0}
        ROOT weights = f32[2,2] multiply(values, spread)
      }`,
      { backend },
    );
    const weights = await fn.call<HostArray>({ bytes: [0xf1, 0x35], exponents: [128, 126] });
    expect(toNested<number[][]>(weights).flat()).toEqual([1, -12, 1.5, 0.75]);
  });

  // A GPU may flush the least f8e8m0fnu, which is a subnormal f32, once it computes with it.
  const compared = backend === "cpu" ? TINY : backend === "webgpu" ? ["f4e2m1fn", "f8e4m3fnuz"] : [];
  for (const dtype of compared as DType[]) {
    test(`each value of ${dtype} behaves as in the interpreter`, async () => {
      const x = everyCode(dtype);
      const y = { ...x, data: Uint8Array.from(x.data as Uint8Array, (code) => (code + 1) % x.data.length) };
      const on = async (where: typeof backend) =>
        (await (await compiled(exercise(dtype, x.data.length), { backend: where })).run([x, y])).map(toNested);
      expect(await on(backend)).toEqual(await on("interpreter"));
    });
  }
});

test.each(TINY)("every value of %s is read back from HLO text", (dtype) => {
  const builder = new ComputationBuilder();
  const entry = builder.build("main", builder.constant(everyCode(dtype)));
  const { root } = parseHlo(printHlo({ name: "values", entry, inputOutputAlias: [] })).entry;
  expect(root).toMatchObject({ literal: everyCode(dtype) });
});

test("six bits cannot be read as bytes", async () => {
  const program = "ENTRY main { x = u8[2] parameter(0)  ROOT y = f6e2m3fn[2,1] bitcast-convert(x) }";
  expect(await failureOf(compiled(program))).toContain("8 and 6 bits");
});
