import { existsSync, readdirSync, readFileSync } from "node:fs";
import { compile, type HostArray, hostArray, readProgram } from "hloom";
import { expect, test } from "vitest";
import {
  argumentsOf,
  bytesMoved,
  type Case,
  checkOutputs,
  programOf,
  readCase,
  readCases,
  splitWeights,
} from "../src/cases.js";
import { inBench } from "../src/paths.js";
import { chain, checkKnown, heavy, layer, wide } from "../src/scale-programs.js";

const CASES = readCases();

/** The benchmark checks them all. These cover each dtype and each kind of input and of program, and are quick. */
const QUICK = [
  "mlp",
  "lstm",
  "nbody",
  "matmul-bf16",
  "matmul-int8",
  "random-bits",
  "scatter-rows",
  "keras-cnn",
  "hmc-f64",
  "k-means",
];

test.each([...QUICK, "train-transformer-adamw"])("%s gives the results of native XLA", async (name) => {
  const spec = readCase(name);
  const { constants, inputs } = splitWeights(argumentsOf(spec));
  const fn = await compile(programOf(spec), { backend: "cpu", threads: 1, constants });
  const outputs = await fn.run(inputs).finally(() => fn.dispose());
  expect(() => checkOutputs(spec, outputs)).not.toThrow();
});

test("each program takes the inputs that its case describes", async () => {
  for (const spec of CASES.filter(({ savedModel }) => !savedModel)) {
    const { inputs } = await readProgram(programOf(spec));
    expect(inputs, spec.name).toMatchObject(spec.inputs.map(({ dtype, shape }) => ({ dtype, shape })));
  }
});

test("the race has 13 workloads, each with an ONNX twin", () => {
  const race = CASES.filter(({ section }) => section === "race");
  expect(race.map(({ name }) => existsSync(inBench(`generated/${name}.onnx`)))).toEqual(Array(13).fill(true));
});

test("no exported program names a source file", () => {
  const programs = readdirSync(inBench("generated")).filter((file) => file.endsWith(".hlo"));
  expect(programs.filter((file) => /\.py\b/.test(readFileSync(inBench(`generated/${file}`), "utf8")))).toEqual([]);
});

test("a run moves each input and output once, but not a table that it only looks into", () => {
  expect(bytesMoved(readCase("matmul-1024"))).toBe(3 * 4 * 1024 ** 2);
  expect(bytesMoved(readCase("matvec-int8"))).toBe(2048 * 8192 + 4 * (2048 + 8192 + 8192));
  expect(bytesMoved(readCase("gather-rows"))).toBe(4 * (4096 + 4096 * 256));
});

const digestOf1234 = (dtype: "f32" | "s32"): Case => ({
  ...readCase("mlp"),
  rtol: 0.01,
  atol: 0,
  outputs: [{ dtype, shape: [4], stride: 3, samples: [1000, 4000], meanAbs: 2500 }],
});

test.each<[string, HostArray, RegExp]>([
  ["a wrong sample", hostArray("f32", [4], [1000, 2000, 3000, 4100]), /element 3 is 4100, not 4000/],
  ["a hole between the samples", hostArray("f32", [4], [1000, 0, 3000, 4000]), /mean magnitude is 2000, not 2500/],
  ["a NaN between the samples", hostArray("f32", [4], [1000, Number.NaN, 3000, 4000]), /mean magnitude is NaN/],
  ["another shape", hostArray("f32", [2, 2], [1000, 2000, 3000, 4000]), /is f32\[2,2\], not f32\[4\]/],
  ["an integer that is off by one", hostArray("s32", [4], [1000, 2001, 3000, 4000]), /mean magnitude is 2500.25/],
])("%s is caught", (_, output, message) => {
  expect(() => checkOutputs(digestOf1234(output.dtype === "s32" ? "s32" : "f32"), [output])).toThrow(message);
});

test.each([
  ["chain", chain(50)],
  ["wide", wide(40)],
  ["heavy", heavy(3, 37)],
  ["layer", layer(9)],
])("the known values of a small %s are the interpreter's, and a change to one is caught", async (_, program) => {
  const fn = await compile(program.text, { backend: "interpreter", constants: program.constants });
  const outputs = await fn.run(program.inputs).finally(() => fn.dispose());
  checkKnown(program, outputs);
  outputs[0].data[1] = 0.123;
  expect(() => checkKnown(program, outputs)).toThrow(/^output 0: element 1 is 0.123/);
});
