/** Small whole numbers keep every sum exact, so each algorithm must give the interpreter's bits. */
import { allThunks } from "@hloom/runtime";
import { describe, expect, test } from "vitest";
import { planRecorder } from "../../compiler/test/helpers.js";
import { filled, interpret, load, reducer, valuesOf } from "./helpers.js";

const whole = (shape: number[], seed: number) =>
  filled("f32", shape, (i) => (Math.imul(i + seed, 0x9e3779b1) >>> 29) - 3);

const convolution = (input: number[], kernel: number[], output: number[], attributes: string) => `
  ENTRY main {
    x = f32[${input}] parameter(0)
    w = f32[${kernel}] parameter(1)
    residual = f32[${output}] parameter(2)
    product = f32[${output}] convolution(x, w), dim_labels=b01f_01io->b01f, ${attributes}
    ROOT y = f32[${output}] add(product, residual)
  }`;

describe("Winograd's algorithm", () => {
  async function compare(input: number[], outputs: number, attributes = "", x = whole(input, 1)) {
    const [kernel, output] = [[3, 3, input[3], outputs], input.with(3, outputs)];
    const text = convolution(input, kernel, output, `window={size=3x3 pad=1_1x1_1}${attributes}`);
    const [w, residual] = [whole(kernel, 2), whole(output, 3)];
    const { plans, onPass } = planRecorder();
    const loaded = await load(text, { constants: { 1: w }, threads: 2, onPass });
    const [found] = await loaded.run([x, residual]);
    const [expected] = interpret(text, [x, w, residual]);
    expect(valuesOf(found)).toEqual(valuesOf(expected));
    return { isWinograd: plans.some((plan) => "algorithm" in plan && plan.algorithm === "winograd"), found };
  }

  test.each([
    [[1, 12, 12, 16], 16],
    [[2, 9, 11, 20], 24],
    [[3, 14, 15, 16], 16],
    [[1, 8, 7, 16], 136],
  ])("gives the plain sum for an image of %j and %i outputs", async (input, outputs) => {
    expect((await compare(input, outputs)).isWinograd).toBe(true);
  });

  test("gives infinities and NaN just where the plain sum does", async () => {
    const x = whole([1, 11, 11, 16], 1);
    Object.assign(x.data, { 40: Number.POSITIVE_INFINITY, 900: Number.NaN, 1935: Number.NEGATIVE_INFINITY });
    const { isWinograd, found } = await compare([1, 11, 11, 16], 16, "", x);
    expect(isWinograd).toBe(true);
    expect(valuesOf(found)).toContain(Number.POSITIVE_INFINITY);
  });

  test("is not used where its transforms would cost more than it saves", async () => {
    expect((await compare([1, 12, 12, 4], 8)).isWinograd).toBe(false);
  });

  test("is not used at the highest precision", async () => {
    expect((await compare([1, 12, 12, 16], 16, ", operand_precision={highest,highest}")).isWinograd).toBe(false);
  });
});

describe("a transposed convolution", () => {
  test.each([
    [[3, 3], [2, 2], [2, 1, 2, 1], 1],
    [[4, 2], [2, 3], [1, 2, 0, 4], 1],
    [[1, 5], [3, 2], [0, 0, -1, 3], 2],
    [[2, 3], [4, 1], [5, -2, 1, 1], 1],
  ])("of size %j, dilation %j and padding %j, in %i groups", async (size, step, pad, groups) => {
    const [input, kernel] = [
      [2, 5, 6, 4],
      [...size, 4 / groups, 8],
    ];
    const output = [
      2,
      ...[0, 1].map((i) => (input[i + 1] - 1) * step[i] + 2 + pad[2 * i] + pad[2 * i + 1] - size[i]),
      8,
    ];
    const window = `size=${size.join("x")} lhs_dilate=${step.join("x")} pad=${pad[0]}_${pad[1]}x${pad[2]}_${pad[3]} rhs_reversal=1x0`;
    const text = convolution(input, kernel, output, `window={${window}}, feature_group_count=${groups}`);
    const args = [input, kernel, output].map(whole);
    const loaded = await load(text);
    expect(await loaded.run(args)).toEqual(interpret(text, args));
    expect(
      allThunks(loaded.executable.main.thunks).filter(({ info }) => /^(matmul|reduce)/.test(info.profileAnnotation))
        .length,
    ).toBeGreaterThan(1);
  });
});

test.each([
  [8, 4],
  [7, 1],
])("the gradient of overlapping, padded pooling takes %i channels %i at a time", async (channels, lanes) => {
  const [image, pooled] = [
    [2, 7, 6, channels],
    [2, 4, 3, channels],
  ];
  const text = `${reducer("add", "f32")}
    ${reducer("atLeast", "f32", "ROOT z = pred[] compare(x, y), direction=GE")}
    ENTRY main {
      x = f32[${image}] parameter(0)
      source = f32[${pooled}] parameter(1)
      zero = f32[] constant(0)
      ROOT y = f32[${image}] select-and-scatter(x, source, zero), select=atLeast, scatter=add,
        window={size=1x3x3x1 stride=1x2x2x1 pad=0_0x1_1x1_1x0_0}
    }`;
  const args = [image, pooled].map(whole);
  const { plans, onPass } = planRecorder();
  expect(await (await load(text, { onPass })).run(args)).toEqual(interpret(text, args));
  expect(plans).toMatchObject([{ kind: "select-and-scatter", lanes }]);
});
