import { compileModule, defineBackend } from "@hloom/compiler";
import type { Kernel } from "@hloom/compiler/loop";
import { parseHlo } from "@hloom/hlo";
import { bitWidth, type DType, hostArray, isFloat, isSigned } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { statementsOf } from "../../../tools/fuzz/test/helpers.js";
import { cpuDefinition } from "../src/index.js";
import { filled, interpret, reducer, run, valuesOf } from "./helpers.js";

/** Each op on vectors, as in `add i8x16`. */
async function vectorOps(text: string): Promise<string[]> {
  const kernels: Kernel[] = [];
  const emitCode = (all: readonly Kernel[]) => new Uint8Array(kernels.push(...all));
  await compileModule(parseHlo(text), defineBackend({ ...cpuDefinition(), emitCode }));
  return kernels
    .flatMap(({ body }) => statementsOf(body))
    .flatMap((each) =>
      each.kind === "let" && each.result.lanes > 1
        ? `${each.operation.op} ${each.result.type}x${each.result.lanes}`
        : [],
    );
}

/** Every width of vector, and a scalar tail. */
const LENGTH = 63;

/** In `body`, `[]` has that length, `T` is `dtype` and `S` a scalar of it, and a semicolon ends a line. */
const program = (dtype: DType, body: string): string =>
  `ENTRY main { x = T[] parameter(0); y = T[] parameter(1); ${body} }`
    .replace(/\b(T|[a-z]\w+)\[\]/g, (_, type) => `${type === "T" ? dtype : type}[${LENGTH}]`)
    .replace(/\bS\b/g, `${dtype}[]`)
    .replaceAll(";", "\n");

/** Integers over their whole range, with small ones among them. */
const operands = (dtype: DType) =>
  [3, 5].map((seed) =>
    filled(dtype, [LENGTH], (i) => {
      if (isFloat(dtype)) return ((i * seed) % 17) - 8.25;
      const bits = i % seed === 0 ? BigInt((i % 9) - 1) : BigInt(i + seed) * 0x9e3779b97f4a7c15n;
      return dtype === "pred" ? bits & 1n : BigInt.asIntN(bitWidth(dtype), bits);
    }),
  );

async function expectRight(text: string, args: Parameters<typeof run>[1]): Promise<void> {
  expect((await run(text, args)).map(valuesOf), text).toEqual(interpret(text, args).map(valuesOf));
}

const splat = (value: number): string => `k = S constant(${value}); c = T[] broadcast(k), dimensions={}`;

test.each<[DType, string, string]>([
  ["f64", "z = T[] divide(x, y)", "div f64x2"],
  ["f64", `${splat(1)}; z = T[] maximum(x, c)`, "pmax f64x2"],
  ["f64", "s = T[] add(x, y); z = f32[] convert(s)", "add f64x4"],
  ["f64", "e = T[] exponential(x); z = T[] add(e, y)", "add f64x2"],
  ["s64", "z = T[] multiply(x, y)", "mul i64x2"],
  ["u64", "p = pred[] compare(x, y), direction=LT; z = T[] select(p, x, y)", "select i64x2"],
  ["s16", "z = T[] multiply(x, y)", "mul i16x8"],
  ["s8", "z = T[] add(x, y)", "add i8x16"],
  ["u8", "z = T[] maximum(x, y)", "maxU i8x16"],
  ["u8", "w = s16[] convert(x); z = s16[] negate(w)", "neg i16x8"],
  ["pred", "z = T[] and(x, y)", "and boolx16"],
  ["s8", "s = T[] add(x, y); z = f32[] convert(s)", "add i32x4"],
])("on %s, %s has %s", async (dtype, body, op) => {
  const text = program(dtype, body);
  expect(await vectorOps(text)).toContain(op);
  await expectRight(text, operands(dtype));
});

test("f64 elements are multiplied and added with two roundings, and a product may fuse them", async () => {
  expect(await vectorOps(program("f64", "p = T[] multiply(x, y); z = T[] add(p, x)"))).not.toContain("mulAdd f64x2");
  const product = `ENTRY main { x = f64[9,20] parameter(0)  y = f64[20,11] parameter(1)
    z = f64[9,11] dot(x, y), lhs_contracting_dims={1}, rhs_contracting_dims={0} }`;
  expect(await vectorOps(product)).toContain("mulAdd f64x2");
  await expectRight(product, [filled("f64", [9, 20], (i) => i % 7), filled("f64", [20, 11], (i) => 2 ** 30 + i)]);
});

describe.each(["s8", "u8", "s16", "u16"] as const)("in lanes of %s", (dtype) => {
  const unary = ["negate", "not", "popcnt", ...(isSigned(dtype) ? ["abs", "sign"] : [])].map(
    (op) => `z = T[] ${op}(x)`,
  );
  const binary = ["add", "subtract", "multiply", "divide", "maximum", "minimum", "xor"].map(
    (op) => `z = T[] ${op}(x, y)`,
  );
  const shifts = ["left", "right-arithmetic", "right-logical"].flatMap((kind) => [
    `z = T[] shift-${kind}(x, y)`,
    ...[3, bitWidth(dtype)].map((count) => `${splat(count)}; z = T[] shift-${kind}(x, c)`),
  ]);
  const comparisons = ["LT", "GE", "EQ"].map((direction) => `z = pred[] compare(x, y), direction=${direction}`);
  const conversions = ["pred", "s8", "u8", "s16", "u16"].map((to) => `s = T[] add(x, y); z = ${to}[] convert(s)`);
  const throughWords = "s = T[] add(x, y); q = T[] divide(s, y); z = T[] maximum(q, s)";

  test("every op wraps and extends as its dtype does", async () => {
    for (const body of [...unary, ...binary, ...shifts, ...comparisons, ...conversions, throughWords])
      await expectRight(program(dtype, body), operands(dtype));
  });

  test.each(["add", "maximum"])("a fold by %s merges its lanes rightly", async (opcode) => {
    const text = `${reducer(opcode, dtype)}
      ENTRY main { x = ${dtype}[${LENGTH}] parameter(0)  k = ${dtype}[] parameter(1)  z = ${dtype}[] reduce(x, k), dimensions={0}, to_apply=${opcode} }`;
    expect((await vectorOps(text)).join()).toContain(`i${bitWidth(dtype)}x${128 / bitWidth(dtype)}`);
    await expectRight(text, [operands(dtype)[0], hostArray(dtype, [], [1])]);
  });
});

test.each<DType>(["u8", "s8", "s4", "pred", "f8e4m3fn"])(
  "the %s channels of pixels that fill a word are read as words",
  async (dtype) => {
    const sumOfChannels = (channels: number): string => {
      const parts = [0, 1, 2].map(
        (c) => `s${c} = ${dtype}[${LENGTH},1] slice(x), slice={[0:${LENGTH}], [${c}:${c + 1}]}
                c${c} = f32[${LENGTH},1] convert(s${c})`,
      );
      return `ENTRY main { x = ${dtype}[${LENGTH},${channels}] parameter(0)\n${parts.join("\n")}
        a = f32[${LENGTH},1] subtract(c0, c1)\nROOT y = f32[${LENGTH},1] multiply(a, c2) }`;
    };
    const packs = async (channels: number) =>
      (await vectorOps(sumOfChannels(channels))).filter((op) => op.startsWith("pack")).length;
    const value = (i: number) =>
      dtype === "pred" ? (i * i) % 3 : dtype === "s4" ? (i % 15) - 7 : ((i * 37) % 251) - 125;

    for (const channels of [3, 4, 8])
      await expectRight(sumOfChannels(channels), [filled(dtype, [LENGTH, channels], value)]);
    expect([await packs(4), await packs(8), await packs(3)]).toEqual([0, 1, 3]);
  },
);
