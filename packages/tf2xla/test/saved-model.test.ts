import { hostArray } from "@hloom/shape";
import { expect, test } from "vitest";
import { nodeDef, readSavedModel } from "../src/index.js";
import { link, requestFor, sourceOf } from "../src/program.js";
import {
  constant,
  DATA,
  f32,
  failureOf,
  INDEX,
  INT,
  int,
  opener,
  placeholder,
  run,
  savedModel,
  warnings,
} from "./support.js";

const float = (value: number) => hostArray("f32", [], [value]);
const read = (name: string, signature?: string) => readSavedModel(opener(savedModel(name)), { signature });

test("a signature's inputs and outputs are in the order of their keys", async () => {
  const program = await read("affine");
  expect(program.inputs).toEqual([
    { name: "bias", dtype: "f32", shape: [] },
    { name: "x", dtype: "f32", shape: [null, 3] },
  ]);
  expect(program.outputNames).toEqual(["sum", "y"]);
  const x = hostArray("f32", [2, 3], [1, 1, 1, 2, 2, 2]);
  expect(run(program, float(10), x)).toEqual([float(9), hostArray("f32", [2, 3], [11, 12, 13, 12, 14, 16])]);
  expect(await failureOf(() => program.toHlo())).toMatch(/Input 1 \(x\) is f32\[\?,3\].*inputShapes/);
});

test("a write in a branch in a loop is seen later in the run and not in the next, with one warning", async () => {
  const heard = warnings();
  const program = await read("affine", "count_odd");
  expect([7, 2].flatMap((n) => run(program, int(n)))).toEqual([int(13), int(11)]);
  expect(heard).toEqual([
    expect.stringMatching(/count_odd writes to '\w+', but every run of its HLO starts from the saved/),
  ]);
});

test("a signature that only reads its variables gives no warning", async () => {
  const heard = warnings();
  (await read("affine")).toHlo([[], [1, 3]]);
  expect(heard).toEqual([]);
});

test.each([
  ["doubled", []],
  ["chosen", [expect.stringContaining("writes to 'seed'")]],
])("a write gets a warning only if the result depends on it, be it at compile time: %s", (fetch, expected) => {
  const heard = warnings();
  const node = [
    placeholder("x", "s32"),
    constant("one", int(1)),
    nodeDef("seed", "VarHandleOp", [], { dtype: "s32", shape: [] }),
    nodeDef("advance", "AssignAddVariableOp", ["seed", "one"], { dtype: "s32" }),
    nodeDef("axis", "ReadVariableOp", ["seed", "^advance"], { dtype: "s32" }),
    nodeDef("doubled", "AddV2", ["x", "x", "^advance"], INT),
    nodeDef("chosen", "Cumsum", ["x", "axis"], INT),
  ];
  const source = sourceOf({ node }, {});
  const { finish } = link("step", source, requestFor(source, { fetches: [fetch] }), {});
  finish(new Map([["seed", int(0)]])).toHlo([[2, 2]]);
  expect(heard).toEqual(expected);
});

test("TensorFlow 1's partitioned variables are restored part by part", async () => {
  expect(run(await read("partitioned"), float(1))).toEqual([
    hostArray("f32", [2, 4], [0, 1, 10, 11, 2, 3, 12, 13]),
    float(69 * 70),
  ]);
});

test("a module from jax2tf, for two platforms, takes any batch", async () => {
  const program = await read("jax2tf");
  expect(run(program, hostArray("f32", [1, 2], [1, 1]))).toEqual([f32(2, 3)]);
  expect(run(program, hostArray("f32", [2, 2], [1, 1, 2, 2]))).toEqual([f32(3, 4, 4, 6)]);
});

test("an unknown signature gets those that there are", async () => {
  expect(await failureOf(() => read("affine", "predict"))).toBe(
    "NOT_FOUND: The SavedModel has no signature 'predict'. Its signatures are 'count_odd', 'serving_default'.",
  );
});

test.each<[string, string, (bytes: Uint8Array) => Uint8Array | undefined, RegExp]>([
  ["missing", INDEX, () => undefined, /^NOT_FOUND.*variables.index/],
  ["missing", DATA, () => undefined, /^NOT_FOUND.*'scale\/.*variables.data-00000-of-00001/],
  ["truncated", INDEX, (bytes) => bytes.subarray(0, -1), /^DATA_LOSS.*variables.index.*truncated/],
  ["truncated", DATA, (bytes) => bytes.subarray(0, 3), /^DATA_LOSS.*variables.data-00000-of-00001 is truncated/],
  ["truncated", "saved_model.pb", (bytes) => bytes.subarray(0, 500), /^DATA_LOSS.*saved_model.pb is truncated/],
  ["damaged", INDEX, (bytes) => bytes.with(20, ~bytes[20]), /^DATA_LOSS.*variables.index.*checksum/],
  ["damaged", DATA, (bytes) => bytes.map((byte) => ~byte), /^DATA_LOSS.*variables.data-00000-of-00001 is damaged/],
])("a %s %s is named", async (_, path, change, message) => {
  const files = savedModel("affine");
  const changed = change(files.get(path) as Uint8Array);
  if (changed) files.set(path, changed);
  else files.delete(path);
  expect(await failureOf(() => readSavedModel(opener(files)))).toMatch(message);
});
