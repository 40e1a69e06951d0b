import { encodeMessage } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import { nodeDef } from "@hloom/tf2xla";
import { expect, test } from "vitest";
import { type CompiledFunction, type CompileOptions, compileToBytes, type HostArray, hostArray } from "../src/index.js";
import { modelUrl, replay, SESSIONS } from "./sessions.js";
import { BACKENDS, compiled, f32, failureOf, folderWith } from "./support.js";

const int = (value: number) => hostArray("s32", [], [value]);
const open = (signature: string, options?: CompileOptions) =>
  compiled(modelUrl("shapes"), { signature, backend: "cpu", ...options });
const compilationsOf = (fn: CompiledFunction) =>
  (fn.report().clusters ?? []).reduce((sum, { compilations }) => sum + compilations, 0);

for (const backend of BACKENDS)
  test.each(SESSIONS)(`%s gives what TensorFlow does, call after call, on ${backend}`, (_, session) =>
    replay(session, backend),
  );

test("the report has the clusters and the ops between them", async () => {
  const fn = await open("decode");
  expect(fn.outputs).toEqual([{ name: "y0", dtype: "s32", shape: [], unknownRank: true }]);
  const { outputs, thunks } = await fn.profile([int(3)]);
  const { clusters, hostCalls, kernels } = fn.report();
  expect(fn.outputs).toEqual([{ name: "y0", dtype: "s32", shape: outputs[0].shape }]);
  expect(hostCalls.map(({ target }) => target)).toEqual(expect.arrayContaining(["While", "TensorListSetItem"]));
  expect(clusters).toContainEqual(expect.objectContaining({ runs: 4, compilations: 1, interpreted: 0 }));
  expect(Math.min(kernels.length, thunks.length)).toBeGreaterThan(0);
});

test("a window is one executable until it runs past the end", async () => {
  const fn = await open("window");
  const x = await fn.upload(f32(1, 2, 4, 8, 16, 32));
  const isClustered = async (start: number) => {
    await fn.run([x, int(start)]);
    return fn.report().clusters !== undefined;
  };
  expect([await isClustered(0), await isClustered(4), await isClustered(1)]).toEqual([false, true, false]);
  expect(fn.runSync([x, int(0)])).toEqual([hostArray("f32", [], [21])]);
  expect(() => fn.runSync([x, int(4)])).toThrow(/Use run/);
  x.dispose();
});

test("overlapping calls each have their inputs, and a stopped or failed one spoils none", async () => {
  const fn = await open("grow");
  const x = f32(1);
  const calls = [fn.run([x]), fn.run([f32(0)], { signal: AbortSignal.timeout(300) }), fn.run([f32(1), x])] as const;
  const last = fn.call({ x0: [5] });
  x.data.fill(9);
  const failures = Promise.all([calls[1], calls[2]].map(failureOf));
  expect([await calls[0], await last]).toEqual([[f32(1, 2, 4, 8)], { y0: f32(5, 10) }]);
  expect(await failures).toEqual([expect.stringMatching(/^DEADLINE/), expect.stringMatching(/^INVALID_ARGUMENT/)]);
});

test("clusters come from the cache, and take bound inputs", async () => {
  const options = { cache: folderWith()("cache"), constants: { 0: f32(1, 2, 3) } };
  const counts = hostArray("s32", [3], [2, 0, 1]);
  await (await open("stretch", options)).run([counts]);
  const fn = await open("stretch", options);
  expect([(await fn.run([counts]))[0], fn.origin]).toEqual([f32(1, 1, 3), "cache"]);
});

test("such a graph is not saved, and says why", async () => {
  expect(await failureOf(compileToBytes(modelUrl("shapes"), { signature: "branch" }))).toMatch(
    /\(Where\).*depend on data.*compile\(\) runs it in clusters/s,
  );
});

test("a string output says how to do without it", async () => {
  expect(await failureOf(compiled(modelUrl("tables"), { signature: "find" }))).toMatch(/'y1' is of strings.*fetches/);
});

const FLOAT = { T: "f32" };
const constant = (name: string, value: HostArray) => nodeDef(name, "Const", [], { dtype: value.dtype, value });
const filled = (shape: number[], value: (i: number) => number) =>
  hostArray(
    "f32",
    shape,
    Float32Array.from({ length: shape.reduce((a, b) => a * b) }, (_, i) => value(i)),
  );
const [ROWS, WIDTH] = [48, 512];

/** The first `n` rows of a table as `rows`, and `y` made of them by `nodes`, with `ones` for weights. */
function onFirstRows(...nodes: tensorflow.NodeDef.$Properties[]) {
  const node = [
    nodeDef("n", "Placeholder", [], { dtype: "s32", shape: [] }),
    constant(
      "table",
      filled([ROWS, WIDTH], (i) => Math.floor(i / WIDTH)),
    ),
    constant(
      "ones",
      filled([WIDTH, WIDTH], () => 1),
    ),
    constant("zero", int(0)),
    constant("one", int(1)),
    nodeDef("all", "Range", ["zero", "n", "one"]),
    nodeDef("mask", "GreaterEqual", ["all", "zero"], { T: "s32" }),
    nodeDef("found", "Where", ["mask"]),
    nodeDef("rows", "GatherNd", ["table", "found"], { Tparams: "f32", Tindices: "s64" }),
    ...nodes,
  ];
  return compiled(encodeMessage(tensorflow.GraphDef, { node, versions: { producer: 1000 } }), {
    fetches: ["y"],
    backend: "cpu",
  });
}

/** Runs on every count three times, and gives the compilations after each round. */
async function threeRounds(fn: CompiledFunction, expected: (n: number) => HostArray): Promise<number[]> {
  const totals: number[] = [];
  for (const _ of [0, 1, 2]) {
    for (let n = 3; n <= ROWS; n++) expect((await fn.run([int(n)]))[0]).toEqual(expected(n));
    totals.push(compilationsOf(fn));
  }
  return totals;
}

const summed = (name: string, input: string, axis: string, keep_dims = false) =>
  nodeDef(name, "Sum", [input, axis], { ...FLOAT, keep_dims });
const neverInterpreted = (fn: CompiledFunction) =>
  fn.report().clusters?.flatMap(({ interpreted, compilations }) => (interpreted === 0 ? [compilations] : []));

test("heavy work on any number of rows is compiled for a few sizes, and light work stops being compiled", async () => {
  const fn = await onFirstRows(nodeDef("product", "MatMul", ["rows", "ones"], FLOAT), summed("y", "product", "one"));
  const totals = await threeRounds(fn, (n) => filled([n], (i) => i * WIDTH * WIDTH));
  // For 5 rows, at which it was parted from the rest, and for 3, 4, 6, 8, 12, 16, 24, 32 and 48.
  expect(neverInterpreted(fn)).toEqual([10]);
  expect(totals[2]).toBe(totals[1]);
});

test("rows that are mixed are not padded, and heavy work of a steady shape is parted from them", async () => {
  const fn = await onFirstRows(
    nodeDef("mean", "Mean", ["rows", "zero"], { ...FLOAT, keep_dims: true }),
    nodeDef("hidden", "MatMul", ["mean", "ones"], FLOAT),
    nodeDef("product", "MatMul", ["hidden", "ones"], FLOAT),
    nodeDef("y", "Max", ["product", "one"], FLOAT),
  );
  await threeRounds(fn, (n) => f32(((n - 1) / 2) * WIDTH * WIDTH));
  expect(neverInterpreted(fn)).toEqual([1, 1]);
});

test.each([
  ["in it", "i", 3],
  ["before it", "start", 0],
])("a loop ends although a window %s runs past the end", async (_, from, trips) => {
  const [INT, frame_name] = [{ T: "s32" }, "loop"];
  const isInside = from === "i";
  const entered = (name: string, T = "s32") =>
    nodeDef(`${name}_in`, "Enter", [name], { T, frame_name, is_constant: true });
  const near = (name: string) => (isInside ? `${name}_in` : name);
  // `while sum(x[from:from + 2]) > 0: i += 1`, from 0 or from `start`.
  const node = [
    nodeDef("x", "Placeholder", [], { dtype: "s32", shape: [3] }),
    nodeDef("start", "Placeholder", [], { dtype: "s32", shape: [] }),
    ...[int(0), int(1), int(2)].map((value, i) => constant(`c${i}`, value)),
    constant("strides", hostArray("s32", [1], [1])),
    ...["x", "c0", "c1", "c2", "strides", ...(isInside ? [] : ["total"])].map((name) => entered(name)),
    nodeDef("first", "Enter", ["c0"], { ...INT, frame_name }),
    nodeDef("i", "Merge", ["first", "next"], { ...INT, N: 2 }),
    nodeDef("to", "AddV2", [from, near("c2")], INT),
    nodeDef("begin", "Pack", [from], { ...INT, N: 1 }),
    nodeDef("end", "Pack", ["to"], { ...INT, N: 1 }),
    nodeDef("window", "StridedSlice", [near("x"), "begin", "end", near("strides")], { ...INT, Index: "s32" }),
    nodeDef("total", "Sum", ["window", near("c0")], INT),
    nodeDef("positive", "Greater", [isInside ? "total" : "total_in", "c0_in"], INT),
    nodeDef("goes_on", "LoopCond", ["positive"]),
    nodeDef("switch", "Switch", ["i", "goes_on"], INT),
    nodeDef("more", "AddV2", ["switch:1", "c1_in"], INT),
    nodeDef("next", "NextIteration", ["more"], INT),
    nodeDef("y", "Exit", ["switch"], INT),
  ];
  const graph = encodeMessage(tensorflow.GraphDef, { node, versions: { producer: 1000 } });
  const fn = await compiled(graph, { feeds: ["x", "start"], fetches: ["y"], backend: "cpu" });
  const signal = AbortSignal.timeout(20_000);
  expect(await fn.run([hostArray("s32", [3], [1, 2, 3]), int(3)], { signal })).toEqual([int(trips)]);
});
