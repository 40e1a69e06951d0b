import { printKernel } from "@hloom/compiler";
import type { HloModule } from "@hloom/hlo";
import { plannedMemory } from "@hloom/runtime";
import { type DType, hostArray } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { countedLoop, planRecorder } from "../../compiler/test/helpers.js";
import { exactArray, programWith, spellings, tiedTable, uses } from "../../compiler/test/narrow-weight-cases.js";
import { interpret, load, valuesOf } from "./helpers.js";

// The last panel is not full.
const [DEPTH, COLUMNS] = [128, 45];

describe.each(spellings(DEPTH, COLUMNS))("$name", (spelling) => {
  test.each(uses(DEPTH, COLUMNS))("stays narrow in %s", async (_, x, use) => {
    const { text, args, constants } = programWith(spelling, x, use);
    const loaded = await load(text, { constants });

    const [y] = await loaded.run([x]);

    expect(valuesOf(y)).toEqual(valuesOf(interpret(text, args)[0]));
    const { constant, prepared, temp } = plannedMemory(loaded.executable);
    expect(constant + prepared).toBeLessThan((1.1 * spelling.bits * DEPTH * COLUMNS) / 8);
    expect(temp).toBeLessThan(DEPTH * COLUMNS);
  });
});

// Native code joins the panels of the first two, and not those of the last.
test.each([141, 144, 100])("%i columns of nibbles are read right by every use", async (columns) => {
  for (const [, x, use] of uses(DEPTH, columns)) {
    const { text, args, constants } = programWith(spellings(DEPTH, columns)[6], x, use);

    const [y] = await (await load(text, { constants })).run([x]);

    expect(valuesOf(y)).toEqual(valuesOf(interpret(text, args)[0]));
  }
});

test("many rows decode a block of weights once, and a few decode them in their tile", async () => {
  const plansFor = async ([, x, use]: ReturnType<typeof uses>[number]) => {
    const { text, constants } = programWith(spellings(DEPTH, COLUMNS)[4], x, use);
    const { plans, onPass } = planRecorder();
    await load(text, { constants, onPass });
    return plans;
  };
  const [one, , many] = uses(DEPTH, COLUMNS);
  const decoding = { groups: [32], perWord: 8 };

  expect(await plansFor(many)).toMatchObject([{ decoding, decodesBlock: true }]);
  const [plan] = await plansFor(one);
  expect(plan).toMatchObject({ decoding });
  expect(plan).not.toHaveProperty("decodesBlock");
});

test("one row sums each run of whole numbers before it scales it, and other weights are scaled one by one", async () => {
  const [[, x, use]] = uses(DEPTH, COLUMNS);
  const lengths = {};
  for (const spelling of spellings(DEPTH, COLUMNS)) {
    const { text, constants } = programWith(spelling, x, use);
    const { plans, onPass } = planRecorder();
    await load(text, { constants, onPass });
    if (plans[0].scaledRuns) lengths[spelling.name] = plans[0].scaledRuns.length;
  }

  expect(lengths).toEqual({
    "int8 with a scale for each column": DEPTH,
    "s4 with f16 scales in groups": 32,
    "the low nibbles of 16 bytes and then the high ones, less 8": 32,
    "nibbles of words, with a zero point for each group": 32,
  });
});

test.each([0, 100, -147])("one row of 2^%i leaves signed nibbles at the top of their words", async (power) => {
  const [[, x, use]] = uses(DEPTH, COLUMNS);
  const { text, args, constants } = programWith(spellings(DEPTH, COLUMNS)[6], x, use);
  const { plans, onPass } = planRecorder();
  x.data.set(x.data.map((value) => value * 2 ** power));
  args[2].data.fill(2);

  const loaded = await load(text, { constants, onPass });

  const [y] = await loaded.run([x]);

  // Native code masks them where they lie.
  expect(plans[0].scaledRuns.spareBits).toBe(loaded.executable.code.platform === "cpu" ? 28 : undefined);
  expect(valuesOf(y)).toEqual(valuesOf(interpret(text, args)[0]));
});

test.each([
  ["s8", "bf16", false],
  ["u8", "f16", false],
  ["s16", "bf16", true],
])("%s is rounded on its way through %s: %s", async (from, through, rounds) => {
  const text = `HloModule m\nENTRY e {\nx = ${from}[256] parameter(0)\nh = ${through}[256] convert(x)\ny = f32[256] convert(h)\n}`;
  const x = hostArray(
    from,
    [256],
    Array.from({ length: 256 }, (_, i) => i * 127),
  );
  let code = "";

  const [y] = await (await load(text, { onKernel: (kernel) => (code += printKernel(kernel)) })).run([x]);

  expect(valuesOf(y)).toEqual(valuesOf(interpret(text, [x])[0]));
  expect(code.includes("select")).toBe(rounds);
});

test("a run that would overflow without its scale has its finite sum", async () => {
  const [[, x, use]] = uses(DEPTH, COLUMNS);
  const { text, args, constants } = programWith(spellings(DEPTH, COLUMNS)[6], x, use);
  x.data.set(x.data.map((value) => value * 2 ** 126));
  args[2].data.fill(2 ** -100);

  const [y] = await (await load(text, { constants })).run([x]);

  expect(valuesOf(y).every(Number.isFinite)).toBe(true);
  expect(valuesOf(y)).toEqual(valuesOf(interpret(text, args)[0]));
});

test("an infinite scale and a zero weight give NaN, as the program says", async () => {
  const [[, x, use]] = uses(DEPTH, COLUMNS);
  const { text, args, constants } = programWith(spellings(DEPTH, COLUMNS)[6], x, use);
  args[2].data[0] = Number.POSITIVE_INFINITY;

  const [y] = await (await load(text, { constants })).run([x]);

  expect(valuesOf(y)[0]).toBeNaN();
  expect(valuesOf(y)).toEqual(valuesOf(interpret(text, args)[0]));
});

test("a scale that covers the first matrix of a batch is not taken to cover each", async () => {
  const text = `HloModule blocks\nENTRY main {
    x = f32[256,4,3] parameter(0); codes = s8[192,64] parameter(1); scales = f32[192] parameter(2)
    levels = f32[192,64] convert(codes); spread = f32[192,64] broadcast(scales), dimensions={0}
    blocks = f32[192,64] multiply(levels, spread); w = f32[256,3,16] reshape(blocks)
    y = f32[256,4,16] dot(x, w), lhs_batch_dims={0}, rhs_batch_dims={0}, lhs_contracting_dims={2}, rhs_contracting_dims={1}
  }`.replaceAll(";", "\n");
  const args = [exactArray("f32", [256, 4, 3], 1), exactArray("s8", [192, 64], 2), exactArray("f32", [192], 3)];

  const [y] = await (await load(text, { constants: { 1: args[1], 2: args[2] } })).run([args[0]]);

  expect(valuesOf(y)).toEqual(valuesOf(interpret(text, args)[0]));
});

test.each([
  ["f32", 32],
  ["s4", 4],
] as const)("a scan packs its stack of %s layers at load, and nothing on a trip", async (dtype, bits) => {
  const { callees, on } = countedLoop({
    slots: ["f32[1,64]", `${dtype}[3,64,64]`],
    body: `zero = s32[] constant(0); step3 = ${dtype}[1,64,64] dynamic-slice(s2, i, zero, zero), dynamic_slice_sizes={1,64,64}
      layer = ${dtype}[64,64] reshape(step3); w = f32[64,64] convert(layer)
      h = f32[1,64] dot(s1, w), lhs_contracting_dims={1}, rhs_contracting_dims={1}`,
    next: "h, s2",
    limit: 3,
  });
  const text = `HloModule scan\n${callees}\nENTRY main {
    x = f32[1,64] parameter(0); stack = ${dtype}[3,64,64] parameter(1); first = s32[] constant(0); ${on("first, x, stack")}
    y = f32[1,64] get-tuple-element(loop), index=1\n}`.replaceAll(";", "\n");
  const args = [exactArray("f32", [1, 64], 1), exactArray(dtype, [3, 64, 64], 2)];
  const { plans, onPass } = planRecorder();
  const loaded = await load(text, { constants: { 1: args[1] }, onPass });

  const [y] = await loaded.run([args[0]]);

  expect(valuesOf(y)).toEqual(valuesOf(interpret(text, args)[0]));
  expect(plans.map(({ kind }) => kind)).toContain("matmul");
  // The last panel is filled up.
  expect(plannedMemory(loaded.executable).prepared / ((3 * 64 * 64 * bits) / 8)).toBeCloseTo(1, 0);
  expect(plannedMemory(loaded.executable).temp).toBeLessThan(64 * 64);
});

test.each([
  ["gathered and then decoded", true, {}],
  ["sliced and then decoded", true, { rows: 1, isSlice: true }],
  ["decoded to bf16", true, { float: "bf16" }],
  ["decoded to f16", true, { float: "f16" }],
  ["decoded to bf16, where it widens and transposes them,", true, { float: "bf16", isTurned: true }],
  ["decoded with another zero point", false, { zero: 7 }],
  ["given the scales of other rows", false, { scalesAt: "j" }],
])("rows of a product's weights that are %s share its copy: %s", async (_, shares, options) => {
  const { text, args, constants, packedBytes } = tiedTable(options);
  const loaded = await load(text, { constants });

  const results = await loaded.run([args[0]]);

  expect(results.map(valuesOf)).toEqual(interpret(text, args).map(valuesOf));
  const { constant, prepared } = plannedMemory(loaded.executable);
  expect(constant + prepared < 1.1 * packedBytes).toBe(shares);
});

test("rows of a product's weights can be the positions of further rows", async () => {
  const rowsAt = (positions: string, count: number): string =>
    `s8[${count},64] gather(table, ${positions}), offset_dims={1}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=1, slice_sizes={1,64}`;
  const text = `HloModule chained\nENTRY main {
    i = s32[1] parameter(0); table = s8[128,64] parameter(1); w = s32[128,64] convert(table)
    first = ${rowsAt("i", 1)}; wide = s32[1,64] convert(first)
    second = s8[1,64,64] gather(table, wide), offset_dims={2}, collapsed_slice_dims={0}, start_index_map={0}, index_vector_dim=2, slice_sizes={1,64}
    x = s32[1,64,64] convert(second); y = s32[1,64,128] dot(x, w), lhs_contracting_dims={2}, rhs_contracting_dims={1}
  }`.replaceAll(";", "\n");
  const args = [hostArray("s32", [1], [7]), exactArray("s8", [128, 64], 2)];

  const [y] = await (await load(text, { constants: { 1: args[1] } })).run([args[0]]);

  expect(valuesOf(y)).toEqual(valuesOf(interpret(text, args)[0]));
});

/** Layers of 64 × 64 integers, each perhaps masked, less its own zero point, and perhaps transposed. */
function layers(formats: { zero: number; isTurned?: boolean; dtype?: DType; mask?: number }[]) {
  const lines = formats.map(({ zero, isTurned, dtype = "u8", mask }, i) => {
    const masking = `b${i} = ${dtype}[] constant(${mask}); m${i} = ${dtype}[64,64] broadcast(b${i}), dimensions={}
      a${i} = ${dtype}[64,64] and(p${i}, m${i})`;
    return `p${i} = ${dtype}[64,64] parameter(${i + 1}); ${mask ? masking : ""}; q${i} = f32[64,64] convert(${mask ? "a" : "p"}${i})
      c${i} = f32[] constant(${zero}); z${i} = f32[64,64] broadcast(c${i}), dimensions={}; l${i} = f32[64,64] subtract(q${i}, z${i})
      w${i} = f32[64,64] transpose(l${i}), dimensions={${isTurned ? "1,0" : "0,1"}}
      y${i} = f32[1,64] dot(x, w${i}), lhs_contracting_dims={1}, rhs_contracting_dims={0}`;
  });
  const results = `ROOT y = (${formats.map(() => "f32[1,64]")}) tuple(${formats.map((_, i) => `y${i}`)})`;
  const text = `HloModule layers\nENTRY main { x = f32[1,64] parameter(0); ${lines.join(";")}; ${results}\n}`;
  const args = [exactArray("f32", [1, 64], 1), ...formats.map(({ dtype = "u8" }, i) => exactArray(dtype, [64, 64], i))];
  return { text: text.replaceAll(";", "\n"), args, constants: Object.fromEntries([...args.entries()].slice(1)) };
}

test("weights that differ only in a zero point or a view are each decoded their own way", async () => {
  const { text, args, constants } = layers([{ zero: 128 }, { zero: 127 }, { zero: 128, isTurned: true }]);

  const results = await (await load(text, { constants })).run([args[0]]);

  expect(results.map(valuesOf)).toEqual(interpret(text, args).map(valuesOf));
});

test("weights that are stored alike, from other integers or with another zero point, are each packed their own way", async () => {
  const { text, args, constants } = layers([
    { dtype: "u8", mask: 7, zero: 3 },
    { dtype: "u8", mask: 7, zero: 4 },
    { dtype: "s32", mask: 7, zero: 4 },
    { dtype: "u4", zero: 8 },
    { dtype: "s4", zero: 0 },
  ]);

  const results = await (await load(text, { constants })).run([args[0]]);

  expect(results.map(valuesOf)).toEqual(interpret(text, args).map(valuesOf));
});

test("whole numbers that the program makes floats of are packed as integers", async () => {
  const { text, constants } = layers([{ dtype: "u4", zero: 8 }]);
  const kernels: string[] = [];

  await load(text, { constants, onKernel: (kernel) => kernels.push(printKernel(kernel)) });

  expect(kernels.length).toBeGreaterThan(1);
  expect(kernels.filter((kernel) => kernel.includes("f32"))).toEqual([expect.stringMatching(/^kernel matmul/)]);
});

test("equal layers share one packing, which is one op in each until it is lowered", async () => {
  const { text, constants } = layers(Array(3).fill({ dtype: "u4", zero: 8 }));
  let packings: unknown[] = [];
  const onPass = (name: string, { entry }: HloModule) => {
    if (name === "matmul-packing")
      packings = entry.instructions.flatMap((op) => (op.opcode === "fusion" ? op.calls : []));
  };

  await load(text, { constants, onPass });

  expect([packings.length, new Set(packings).size]).toEqual([3, 1]);
});

test("equal layers add no kernels", async () => {
  const kernelsOf = async (count: number): Promise<number> => {
    const { text, constants } = layers(Array(count).fill({ zero: 128 }));
    return (await load(text, { constants })).executable.code.kernels.length;
  };

  expect(await kernelsOf(12)).toBe(await kernelsOf(2));
});

test("a table that a gather and a product both read as it is stored is packed once", async () => {
  const [, x, gather] = uses(DEPTH, 48)[5];
  const use = `${gather}; z = f32[3,48] dot(y, w), lhs_contracting_dims={1}, rhs_contracting_dims={0}`;
  const { text, constants } = programWith(spellings(DEPTH, 48)[0], x, use);

  const { constant, prepared } = plannedMemory((await load(text, { constants })).executable);

  expect(constant + prepared).toBe(2 * DEPTH * 48);
});
