/** Each program takes a path that the cost model keeps for particular shapes, and must give the interpreter's bits. */
import { allThunks, plannedMemory } from "@hloom/runtime";
import { bytesOf, type DType, type HostArray } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { countedLoop } from "../../compiler/test/helpers.js";
import { filled, interpret, load } from "./helpers.js";

const hash = (i: number) => Math.imul(i + 1, 0x9e3779b1) ^ (Math.imul(i, i) >>> 3);
const small = (dtype: DType, shape: number[]) => filled(dtype, shape, (i) => (hash(i) >>> 29) - 3);

async function check(text: string, args: HostArray[], constants: Record<number, HostArray> = {}) {
  const loaded = await load(text.replaceAll(";", "\n"), { constants });
  const found = await loaded.run(args.filter((_, i) => !constants[i]));
  expect(found.map(bytesOf)).toEqual(interpret(text.replaceAll(";", "\n"), args).map(bytesOf));
  const steps = allThunks(loaded.executable.main.thunks).filter(({ kind }) => kind !== "sequential");
  return {
    firstLoop: steps.findIndex(({ kind }) => kind === "while"),
    kinds: steps.map(({ info }) => info.profileAnnotation.split(".")[0]),
    memory: plannedMemory(loaded.executable),
  };
}

describe.each([7, 39, 40, 700])("a stable sort by key, of lines of %i", (length) => {
  const SPECIAL = [Number.NaN, 0, -0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  const keys = (dtype: DType) =>
    filled(dtype, [3, length], (i) =>
      dtype.includes("f") ? (SPECIAL[i % 17] ?? (hash(i % 90) % 999) / 8) : hash(i % 90),
    );
  const sort = (dtype: DType, comparison: string) => `
    order { a = ${dtype}[] parameter(0); b = ${dtype}[] parameter(1); i = s32[] parameter(2); j = s32[] parameter(3)
      ${comparison} }
    ENTRY main { x = ${dtype}[3,${length}] parameter(0); n = s32[3,${length}] iota(), iota_dimension=1
      y = (${dtype}[3,${length}], s32[3,${length}]) sort(x, n), dimensions={1}, is_stable=true, to_apply=order }`;

  test.each([
    ["f32", "z = pred[] compare(a, b), direction=LT, type=TOTALORDER"],
    ["bf16", "z = pred[] compare(b, a), direction=LT, type=TOTALORDER"],
    ["u32", "z = pred[] compare(a, b), direction=GT"],
    ["s8", "z = pred[] compare(b, a), direction=GT"],
    ["s32", "p = s32[] abs(a); q = s32[] abs(b); z = pred[] compare(p, q), direction=LT"],
    ["s32", "p = s32[] xor(a, i); q = s32[] xor(b, j); z = pred[] compare(p, q), direction=LT"],
  ] as const)("of %s, where %s", async (dtype, comparison) => {
    await check(sort(dtype, comparison), [keys(dtype)]);
  });
});

test("weights of int8 with a scale stay narrow in a product of one row", async () => {
  const [x, w, scale] = [small("f32", [1, 96]), small("s8", [200, 96]), small("f32", [200])];
  const { memory } = await check(
    `ENTRY main { x = f32[1,96] parameter(0); w = s8[200,96] parameter(1); scale = f32[200] parameter(2)
      wide = f32[200,96] convert(w); scales = f32[200,96] broadcast(scale), dimensions={0}
      scaled = f32[200,96] multiply(scales, wide); turned = f32[96,200] transpose(scaled), dimensions={1,0}
      y = f32[1,200] dot(x, turned), lhs_contracting_dims={1}, rhs_contracting_dims={0} }`,
    [x, w, scale],
    { 1: w, 2: scale },
  );
  expect(memory.prepared + memory.constant + memory.temp).toBeLessThan(2 * w.data.length);
});

test("a product of three columns is tiled", async () => {
  const { kinds } = await check(
    `ENTRY main { a = f32[21,33] parameter(0); b = f32[33,3] parameter(1)
      y = f32[21,3] dot(a, b), lhs_contracting_dims={1}, rhs_contracting_dims={0} }`,
    [small("f32", [21, 33]), small("f32", [33, 3])],
  );
  expect(kinds).toContain("matmul");
});

test("the differences of all pairs of points", async () => {
  await check(
    `ENTRY main { x = f32[19,3] parameter(0)
      a = f32[19,19,3] broadcast(x), dimensions={0,2}; b = f32[19,19,3] broadcast(x), dimensions={1,2}
      y = f32[19,19,3] subtract(a, b) }`,
    [small("f32", [19, 3])],
  );
});

test.each([
  [5, false],
  [9, true],
])("a loop of %i trips of plain arithmetic stays a loop: %s", async (limit, stays) => {
  const loop = countedLoop({
    slots: ["s32[9]"],
    body: "all = s32[9] broadcast(i), dimensions={}; twice = s32[9] add(s1, s1); mixed = s32[9] xor(twice, all)",
    next: "mixed",
    limit,
  });
  const text = `${loop.callees} ENTRY main { x = s32[9] parameter(0); zero = s32[] constant(0); ${loop.on("zero, x")} }`;
  expect((await check(text, [small("s32", [9])])).firstLoop >= 0).toBe(stays);
});

test.each([5, 2 ** 31])("both words of a 64-bit counter with a stride of %i", async (stride) => {
  await check(
    `ENTRY main { row = u64[3,5] iota(), iota_dimension=0; column = u64[3,5] iota(), iota_dimension=1
      stride = u64[] constant(${stride}); strides = u64[3,5] broadcast(stride), dimensions={}
      start = u64[3,5] multiply(row, strides); counter = u64[3,5] add(start, column)
      word = u64[] constant(32); words = u64[3,5] broadcast(word), dimensions={}
      shifted = u64[3,5] shift-right-logical(counter, words)
      high = u32[3,5] convert(shifted); low = u32[3,5] convert(counter)
      y = (u32[3,5], u32[3,5]) tuple(high, low) }`,
    [],
  );
});

test.each([
  [12, 1],
  [17, 1],
  [5, 0],
])("of a recurrence of %i trips over 12 steps, %i products run before the loop", async (limit, hoisted) => {
  const loop = countedLoop({
    slots: ["s32[12,2,6]", "s32[9,6]", "s32[2,9]"],
    body: `zero = s32[] constant(0); taken = s32[1,2,6] dynamic-slice(s1, i, zero, i), dynamic_slice_sizes={1,2,6}
      x = s32[2,6] reshape(taken); product = s32[2,9] dot(x, s2), lhs_contracting_dims={1}, rhs_contracting_dims={1}
      state2 = s32[2,9] subtract(product, s3)`,
    next: "s1, s2, state2",
    limit,
  });
  const { kinds, firstLoop } = await check(
    `${loop.callees} ENTRY main { xs = s32[12,2,6] parameter(0); w = s32[9,6] parameter(1); h = s32[2,9] parameter(2)
      zero = s32[] constant(0); ${loop.on("zero, xs, w, h")} }`,
    [small("s32", [12, 2, 6]), small("s32", [9, 6]), small("s32", [2, 9])],
  );
  expect(kinds.slice(0, firstLoop).filter((kind) => kind === "matmul")).toHaveLength(hoisted);
});
