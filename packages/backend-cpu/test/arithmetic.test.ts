import {
  bitWidth,
  DTYPES,
  type DType,
  decodeSmallFloat,
  integerRange,
  isInteger,
  isSigned,
  type Scalar,
  storageOf,
} from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { apply, run, valuesOf, vector } from "./helpers.js";

const [INF, NAN] = [Number.POSITIVE_INFINITY, Number.NaN];
const INTEGERS = DTYPES.filter(isInteger);

/**
 * Each row is the operands and then the result. The rows run as one array, five times over, so that each meets
 * every lane of a vector, and then each alone, as a scalar.
 */
async function expectRows(opcode: string, from: DType, rows: readonly Scalar[][], to = from, attributes = "") {
  for (const cases of [rows.flatMap((row) => [row, row, row, row, row]), ...rows.map((row) => [row])]) {
    const column = (dtype: DType, i: number) =>
      vector(
        dtype,
        cases.map((row) => row[i]),
      );
    const args = rows[0].slice(1).map((_, i) => column(from, i));
    const result = await apply(opcode, args, to, attributes);
    expect(valuesOf(result), `${opcode} of ${cases.join(" | ")}`).toEqual(valuesOf(column(to, args.length)));
  }
}

describe.each(INTEGERS.filter((dtype) => bitWidth(dtype) > 2))("%s", (dtype) => {
  const [min, max] = integerRange(dtype);
  const width = bitWidth(dtype);
  const topBit = 1n << BigInt(width - 1);

  test("division truncates, and never traps", async () => {
    const signed = [
      [-7, 2, -3],
      [7, -2, -3],
      [min, -1, min],
    ];
    await expectRows("divide", dtype, [
      [7, 2, 3],
      [7, 0, -1],
      [0, 0, -1],
      [max, 2, max / 2n],
      ...(isSigned(dtype) ? signed : [[5, max, 0]]),
    ]);
  });

  test("a remainder has the sign of the dividend, and by zero is the dividend", async () => {
    const signed = [
      [-7, 2, -1],
      [7, -2, 1],
      [min, -1, 0],
    ];
    await expectRows("remainder", dtype, [[7, 4, 3], [7, 0, 7], ...(isSigned(dtype) ? signed : [[5, max, 5]])]);
  });

  test("a shift by the width or more leaves nothing but the sign", async () => {
    await expectRows("shift-left", dtype, [
      [1, width - 1, topBit],
      [1, width, 0],
      [1, -1, 0],
    ]);
    await expectRows("shift-right-logical", dtype, [
      [topBit, width - 1, 1],
      [-1, width, 0],
      [-1, -1, 0],
    ]);
    await expectRows("shift-right-arithmetic", dtype, [
      [topBit, width - 2, -2],
      [topBit, width, -1],
      [5, -1, 0],
    ]);
  });

  test("bits are counted within the width", async () => {
    await expectRows("count-leading-zeros", dtype, [
      [0, width],
      [1, width - 1],
      [-1, 0],
    ]);
    await expectRows("popcnt", dtype, [
      [-1, width],
      [5, 2],
    ]);
  });

  test.each(["f32", "f64"] as const)("from %s truncates and saturates, and NaN gives 0", async (from) => {
    const rows = [
      [2.9, 2],
      [-2.9, isSigned(dtype) ? -2 : 0],
      [1e30, max],
      [-1e30, min],
      [INF, max],
      [NAN, 0],
    ];
    await expectRows("convert", from, rows, dtype);
  });
});

describe.each(["f16", "bf16", "f32", "f64"] as const)("%s", (dtype) => {
  test("maximum and minimum keep a NaN, and put -0 below +0", async () => {
    await expectRows("maximum", dtype, [
      [NAN, 1, NAN],
      [1, NAN, NAN],
      [-0, 0, 0],
      [0, -0, 0],
      [-0, -0, -0],
    ]);
    await expectRows("minimum", dtype, [
      [NAN, 1, NAN],
      [1, NAN, NAN],
      [-0, 0, -0],
      [0, -0, -0],
      [0, 0, 0],
    ]);
  });

  test.each([
    ["maximum", Math.max],
    ["minimum", Math.min],
  ])("%s does so against a constant too", async (opcode, expected) => {
    const values = [NAN, -0, 0, -INF, INF, 3, -3, -0, NAN];
    for (const [text, bound] of [
      ["0", 0],
      ["-0", -0],
      ["2", 2],
      ["nan", NAN],
    ] as const) {
      const [result] = await run(
        `HloModule bounded
         ENTRY main {
           x = ${dtype}[9] parameter(0)
           c = ${dtype}[] constant(${text})
           bound = ${dtype}[9] broadcast(c), dimensions={}
           ROOT y = ${dtype}[9] ${opcode}(bound, x)
         }`,
        [vector(dtype, values)],
      );
      expect(valuesOf(result)).toEqual(values.map((x) => expected(x, bound)));
    }
  });

  test("a NaN is only unequal, and the zeros are equal", async () => {
    for (const direction of ["EQ", "NE", "LT", "LE", "GT", "GE"]) {
      const [unordered, equal] = [["NE"], ["EQ", "LE", "GE"]].map((holds) => Number(holds.includes(direction)));
      const rows = [
        [NAN, NAN, unordered],
        [1, NAN, unordered],
        [-0, 0, equal],
      ];
      await expectRows("compare", dtype, rows, "pred", `, direction=${direction}`);
    }
  });

  test("the total order puts -0 before +0, and NaN after infinity", async () => {
    const rows = [
      [-0, 0, 1],
      [0, -0, 0],
      [INF, NAN, 1],
      [-2, -1, 1],
    ];
    await expectRows("compare", dtype, rows, "pred", ", direction=LT, type=TOTALORDER");
  });

  test("rounding and sign keep the sign of zero", async () => {
    await expectRows("round-nearest-afz", dtype, [
      [0.5, 1],
      [-2.5, -3],
      [-0.25, -0],
      [INF, INF],
    ]);
    await expectRows("round-nearest-even", dtype, [
      [0.5, 0],
      [-2.5, -2],
      [3.5, 4],
      [-0.25, -0],
    ]);
    await expectRows("sign", dtype, [
      [-0, -0],
      [NAN, NAN],
      [-3, -1],
    ]);
  });
});

describe.each([
  ["f16", 0x7bff],
  ["bf16", 0x7f7f],
  ["f8e5m2", 0x7b],
  ["f8e4m3fn", 0x7e],
] as const)("%s", (dtype, largestCode) => {
  const codes = Array.from({ length: 2 ** bitWidth(dtype) }, (_, code) => code);
  const numbers = codes.map((code) => decodeSmallFloat(dtype, code));
  const everyCode = { dtype, shape: [codes.length], data: new (storageOf(dtype))(codes.length) };
  for (const code of codes) everyCode.data[code] = code;
  const firstWrong = (found: readonly Scalar[], expected: readonly Scalar[]): number =>
    expected.findIndex((value, i) => !Object.is(value, found[i]));

  test.each(["f32", "f64"] as const)("every code widens to %s exactly, and comes back", async (wide) => {
    const widened = await apply("convert", [everyCode], wide);
    expect(firstWrong(valuesOf(widened), numbers)).toBe(-1);
    expect(firstWrong(valuesOf(await apply("convert", [widened], dtype)), numbers)).toBe(-1);
  });

  test.each([
    ["f32", 2 ** -12],
    ["f64", 2 ** -40],
  ] as const)("%s rounds to the nearest code, and a tie to the even one", async (wide, nudge) => {
    const cases = codes.slice(0, largestCode).flatMap((code) => {
      const [low, high] = [numbers[code], numbers[code + 1]];
      const [middle, step] = [(low + high) / 2, (high - low) * nudge];
      return [
        [middle - step, low],
        [middle, code % 2 ? high : low],
        [-middle - step, -high],
      ];
    });
    const result = await apply(
      "convert",
      [
        vector(
          wide,
          cases.map(([x]) => x),
        ),
      ],
      dtype,
    );
    expect(
      firstWrong(
        valuesOf(result),
        cases.map(([, y]) => y),
      ),
    ).toBe(-1);
  });

  test("what is too large becomes infinity, or NaN where there is none", async () => {
    const overflow = dtype === "f8e4m3fn" ? NAN : INF;
    await expectRows(
      "convert",
      "f64",
      [
        [2 * numbers[largestCode], overflow],
        [-1e300, -overflow],
        [-1e-300, -0],
      ],
      dtype,
    );
  });

  test("moving a NaN keeps its bits", async () => {
    const reversed = await apply("reverse", [everyCode], dtype, ", dimensions={0}");
    expect(firstWrong([...reversed.data], codes.toReversed())).toBe(-1);
  });
});
