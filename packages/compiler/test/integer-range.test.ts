import { ComputationBuilder, dtypeOf, type Instruction } from "@hloom/hlo";
import { evaluateModule } from "@hloom/interpreter";
import { arrayShape, type DType, flattenLiteral, hostArray, isFloat, readScalar } from "@hloom/shape";
import { expect, test } from "vitest";
import { Random } from "../../../tools/fuzz/src/generator/random.js";
import { integerRangeOf, integersBehind } from "../src/passes/weights/integer-range.js";

const DTYPES: DType[] = ["u8", "s8", "s4", "s16", "u32", "s32", "f32", "bf16"];
const ON_INTEGERS = [
  "and",
  "or",
  "xor",
  "shift-left",
  "shift-right-logical",
  "shift-right-arithmetic",
  "divide",
  "remainder",
] as const;
const CONSTANTS = [0, -0, 1, 2, 3, 4, 7, 8, 15, 16, 31, 127, 128, 240, -1, -8, 0.5];
const EVERY_BYTE = hostArray("u8", [256], [...Array(256).keys()]);

function randomExpression(random: Random, builder: ComputationBuilder): Instruction[] {
  const values = [builder.parameter(0, arrayShape("u8", [256]))];
  for (let step = 0; step < 7; step++) {
    const x = random.pick(values.slice(-2));
    const dtype = dtypeOf(x);
    const constant = () => builder.splatLike(x, random.pick(CONSTANTS));
    const other = () => (random.chance(0.6) ? constant() : builder.convert(random.pick(values), dtype));
    const test = () => builder.compare(random.pick(["LT", "LE", "GT", "GE", "EQ"] as const), x, constant());
    const makers = [
      () => builder.convert(x, random.pick(DTYPES)),
      () => builder.binary(random.pick(["add", "subtract"] as const), x, other()),
      () => builder.binary(isFloat(dtype) ? "multiply" : random.pick(ON_INTEGERS), x, other()),
      () => builder.binary(isFloat(dtype) ? "add" : random.pick(ON_INTEGERS), other(), x),
      () => builder.select(test(), builder.binary("subtract", x, other()), x),
      () => builder.select(test(), builder.add({ opcode: "reverse", dimensions: [0] }, [x]), other()),
    ];
    values.push(random.pick(makers)());
  }
  return values;
}

function evaluated(seed: number) {
  const builder = new ComputationBuilder();
  const values = randomExpression(new Random(seed), builder);
  const entry = builder.build("main", builder.tuple(values));
  const results = flattenLiteral(evaluateModule({ name: "random", entry, inputOutputAlias: [] }, [EVERY_BYTE]));
  return { values, results };
}

test("no element of a random expression lies outside its range, is a fraction, or is -0", () => {
  let narrowed = 0;
  for (let seed = 1; seed <= 1500; seed++) {
    const { values, results } = evaluated(seed);
    for (const [i, range] of values.map(integerRangeOf).entries()) {
      if (!range) continue;
      if (range[1] - range[0] < 15) narrowed++;
      const elements = Array.from({ length: 256 }, (_, at) => Number(readScalar(results[i], at)));
      const stray = elements.find((x) => !Number.isInteger(x) || Object.is(x, -0) || x < range[0] || x > range[1]);
      if (stray !== undefined) expect.fail(`seed ${seed}, value ${i}: ${stray} is outside [${range}]`);
    }
  }
  expect(narrowed).toBeGreaterThan(300);
});

test("whole floats are the integers behind them, plus the offset", () => {
  let offsets = 0;
  for (let seed = 1; seed <= 1500; seed++) {
    const { values, results } = evaluated(seed);
    const wordsOf = (value: Instruction, offset = 0) =>
      Array.from({ length: 256 }, (_, at) => (Number(readScalar(results[values.indexOf(value)], at)) + offset) | 0);
    for (const value of values.filter(integerRangeOf)) {
      const { array, offset } = integersBehind(value);
      if (array === value || !values.includes(array)) continue;
      if (offset !== 0) offsets++;
      expect(wordsOf(array, offset), `seed ${seed}`).toEqual(wordsOf(value));
    }
  }
  expect(offsets).toBeGreaterThan(30);
});
