import { randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { Text } from "@codemirror/state";
import { hostArray, writeNpy } from "hloom";
import { expect, test } from "vitest";
import { compareOutputs } from "../src/engine/compare.js";
import { Explorer, type Target } from "../src/engine/explorer.js";
import { openJob } from "../src/engine/job.js";
import { fragmentFor, readFragment } from "../src/link.js";
import { locate } from "../src/parts/locate.js";
import { readShape } from "../src/views/settings.js";
import { FIRST_WORKSPACE, withChange, withInputFiles, withStored, withUndo } from "../src/workspace.js";
import { checkTrace } from "./trace-format.js";

const EXAMPLES = new URL("../examples/", import.meta.url);
const examples = readdirSync(EXAMPLES).filter((name) => !name.endsWith(".py"));

const explore = (source: string, target: Target = "cpu", explorer = new Explorer()) =>
  explorer.explore({ name: "test", source, shapes: new Map(), inputFiles: [] }, target);
const f32 = (...values: number[]) => hostArray("f32", [values.length], values);

test.each(examples)(
  "%s compiles for each target, and no two of its temporaries are drawn over each other",
  async (name) => {
    for (const target of ["cpu", "webgpu"] as const) {
      const { compiled, failure } = await explore(readFileSync(new URL(name, EXAMPLES), "utf8"), target);
      expect(failure).toBeUndefined();
      const blocks = compiled?.buffers.blocks ?? [];
      expect(blocks).not.toEqual([]);
      const meet = (a: (typeof blocks)[0], b: typeof a) =>
        a !== b && a.start <= b.end && b.start <= a.end && a.offset < b.offset + b.size && b.offset < a.offset + a.size;
      expect(blocks.filter((a) => blocks.some((b) => meet(a, b)))).toEqual([]);
    }
  },
);

test("a temporary that a loop reads lives until the loop ends", async () => {
  const { compiled } = await explore(`HloModule loop
    less { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT lt = pred[] compare(a, b), direction=LT }
    goes_on {
      s = (pred[], f32[64], f32[64]) parameter(0)
      ROOT flag = pred[] get-tuple-element(s), index=0
    }
    body {
      t = (pred[], f32[64], f32[64]) parameter(0)
      table = f32[64] get-tuple-element(t), index=1
      sum = f32[64] get-tuple-element(t), index=2
      added = f32[64] add(sum, table)
      next = f32[64] sort(added), dimensions={0}, to_apply=less
      no = pred[] constant(false)
      ROOT state = (pred[], f32[64], f32[64]) tuple(no, table, next)
    }
    ENTRY main {
      p = pred[] parameter(0)
      x = f32[64] parameter(1)
      sorted = f32[64] sort(x), dimensions={0}, to_apply=less
      start = (pred[], f32[64], f32[64]) tuple(p, sorted, x)
      end = (pred[], f32[64], f32[64]) while(start), condition=goes_on, body=body
      ROOT result = f32[64] get-tuple-element(end), index=2
    }`);
  const { blocks = [], loops = [] } = compiled?.buffers ?? {};
  expect(blocks.find(({ name }) => name === "sorted.fusion")).toMatchObject({ size: 256, end: loops[0].end });
});

test.each([
  ["long", 2000, (i: number) => `f32[] negate(v${i - 1})`],
  [
    "dense",
    100,
    (i: number) => `f32[] custom-call(${Array.from({ length: i }, (_, j) => `v${j}`)}), custom_call_target="f"`,
  ],
])("of a %s graph, only what is near the instruction that is asked for is laid out", async (_, count, define) => {
  const lines = Array.from({ length: count }, (_, i) => `v${i} = ${i === 0 ? "f32[] parameter(0)" : define(i)}`);
  const explorer = new Explorer();
  await explore(`ENTRY main {\n${lines.join("\n")}\n}`, "cpu", explorer);
  const { nodes, edges, instructionCount } = explorer.graph(0, { centres: ["v7"] });
  expect(instructionCount).toBe(count);
  expect(nodes.length).toBeLessThanOrEqual(count / 2);
  expect(edges).toContainEqual(expect.objectContaining({ from: "v6", to: "v7" }));
});

test.each([
  ["a wrong shape", "ENTRY main {\n  x = f32[2] parameter(0)\n  ROOT y = f32[3] negate(x)\n}", 3],
  ["an unknown opcode", "ENTRY main {\n  %x.1 = f32[2] frobnicate()\n  ROOT y = f32[2] negate(%x.1)\n}", 2],
  ["an unknown TensorFlow op", 'node {\n  name: "x"\n  op: "Frobnicate"\n}', 2],
  ["an unknown StableHLO op", "func.func @main() {\n  stablehlo.frobnicate\n  return\n}", 2],
  [
    "a name that two computations use",
    "f {\n  y = f32[] parameter(0)\n}\nENTRY main {\n  x = f32[] parameter(0)\n  ROOT y = s32[] call(x), to_apply=f\n}",
    6,
  ],
])("the error for %s is placed at its line", async (_, source, line) => {
  const { failure } = await explore(source);
  const text = Text.of(source.split("\n"));
  expect(text.lineAt(locate(failure?.message ?? "", text)?.from ?? 0).number).toBe(line);
});

test("results agree within rounding, and not across a NaN or by one in a 64-bit integer", () => {
  const disagreements = (a: ReturnType<typeof f32>, b: typeof a) => compareOutputs([a], [b]).disagreements;
  expect(disagreements(f32(1, Number.NaN, Infinity), f32(1.000001, Number.NaN, Infinity))).toBe(0);
  expect(disagreements(f32(1, 1, Infinity), f32(1.01, Number.NaN, 1))).toBe(3);
  expect(disagreements(hostArray("s64", [1], [2n ** 60n]), hostArray("s64", [1], [2n ** 60n + 1n]))).toBe(1);
});

test("a conditional's result is one temporary, whichever branch writes it", async () => {
  const branch = (op: string) => `${op} { p = f32[64] parameter(0)  ROOT r = f32[64] ${op}(p) }`;
  const { compiled } = await explore(`HloModule branches
    ${["sine", "cosine", "tanh"].map(branch).join("\n")}
    ENTRY main {
      i = s32[] parameter(0)
      x = f32[64] parameter(1)
      either = f32[64] conditional(i, x, x, x), branch_computations={sine, cosine, tanh}
      ROOT result = f32[64] reverse(either), dimensions={0}
    }`);
  expect(compiled?.buffers.blocks).toMatchObject([{ name: "either", size: 256, start: 0, end: 4 }]);
  expect(compiled?.buffers.blocks[0].writers).toHaveLength(4);
});

test.each(examples)("in %s, each temporary's name is that of an instruction with its shape", async (name) => {
  const explorer = new Explorer();
  const { compiled } = await explore(readFileSync(new URL(name, EXAMPLES), "utf8"), "cpu", explorer);
  for (const { name, shape } of compiled?.buffers.blocks ?? []) expect(explorer.story(name)?.text).toContain(shape);
  expect.hasAssertions();
});

test("a kernel whose arguments are copied for the GPU is still its fusion's", async () => {
  const names = Array.from({ length: 12 }, (_, i) => `x${i}`);
  const { compiled, failure } = await explore(
    `ENTRY main {
      ${names.map((name, i) => `${name} = f32[4] parameter(${i})`).join("\n")}
      all = f32[48] concatenate(${names}), dimensions={0}
      ROOT wave = f32[48] sine(all)
    }`,
    "webgpu",
  );
  expect(failure).toBeUndefined();
  expect(compiled?.fusions.map(({ kernel }) => kernel)).toEqual(compiled?.kernels.map((_, i) => i));
  expect(compiled?.buffers.blocks).toContainEqual(expect.objectContaining({ shape: "a copy of an argument" }));
});

test("a fusion comes from its op's line of StableHLO text", async () => {
  const explorer = new Explorer();
  const source = `func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
    %0 = stablehlo.sine %x : tensor<4xf32>
    %1 = stablehlo.tanh %0 : tensor<4xf32>
    return %1 : tensor<4xf32>
  }`;
  const { compiled } = await explore(source, "cpu", explorer);
  expect(explorer.story(compiled?.fusions[0].name ?? "")?.origin?.metadata).toEqual({ sourceLine: 3 });
  expect(explorer.story(explorer.find("sine")[0])).toMatchObject({
    fusion: 0,
    origin: { metadata: { sourceLine: 2 } },
  });
});

test.each(["2, 16, 3", "(2, 16, 3)", "[2,16,3]", "2x16x3", "f32[2,16,3]", " 2 16 3, "])("%s is a shape", (text) =>
  expect(readShape(text)).toEqual([2, 16, 3]),
);

test.each(["2, -1", "1.5", "None, 3"])("%s is no shape", (text) => expect(readShape(text)).toBeUndefined());

test("a link of the first version opens, and one that is cut short or too long is refused", async () => {
  const fragment = readFileSync(new URL("fixtures/link-v1.txt", import.meta.url), "utf8").trim();
  const program = await readFragment(fragment);
  expect(program).toEqual({
    name: "größe.pb",
    source: Uint8Array.of(10, 0, 255),
    feeds: ["x:0"],
    fetches: ["y"],
    shapes: new Map([["x:0", [2, 3]]]),
  });
  const edited = { ...program, source: "ENTRY π {\r\n}" };
  expect(await readFragment(await fragmentFor(edited))).toEqual(edited);
  await expect(readFragment(fragment.slice(0, -8))).rejects.toThrow("damaged");
  await expect(fragmentFor({ ...program, source: randomBytes(2 ** 20) })).rejects.toThrow("too large for a link");
});

test("the check of a trace refuses events that overlap without nesting", () => {
  const event = (ts: number) => ({ name: "e", cat: "c", ph: "X", ts, dur: 2, pid: 1, tid: 1 });
  expect(checkTrace(JSON.stringify({ traceEvents: [event(0), event(2)] }))).toHaveLength(2);
  expect(() => checkTrace(JSON.stringify({ traceEvents: [event(0), event(1)] }))).toThrow("starts within");
});

test("stored work that comes late replaces an untouched page, and otherwise is one undo away", () => {
  const stored = withChange(FIRST_WORKSPACE, { source: "stored" });
  const replaced = withStored(FIRST_WORKSPACE, stored);
  expect(replaced.job.source).toBe("stored");
  expect(replaced.key).not.toBe(FIRST_WORKSPACE.key);

  const begun = withStored(withChange(FIRST_WORKSPACE, { source: "typed" }), stored);
  expect([begun.job.source, withUndo(begun).job.source]).toEqual(["typed", "stored"]);
});

test("a .npy that is given again goes to the same input, and a match by order is pointed out", async () => {
  const source = "ENTRY main { x = f32[1] parameter(0)  y = f32[1] parameter(1)  ROOT d = f32[1] subtract(x, y) }";
  const npy = (name: string, value: number) => ({ name: `${name}.npy`, bytes: writeNpy(f32(value)) });
  const empty = withChange(FIRST_WORKSPACE, { source });
  const both = withInputFiles(empty, [npy("a", 1), npy("b", 2)]);
  const { arrays, ports } = await openJob(withInputFiles(both, [npy("a", 3)]).job);
  expect(arrays).toEqual([f32(3), f32(2)]);
  expect(ports.notes).toEqual([expect.stringContaining("a.npy -> 0 (x)")]);

  const named = await openJob(withInputFiles(empty, [npy("y", 1), npy("x", 2)]).job);
  expect([named.arrays, named.ports.notes]).toEqual([[f32(2), f32(1)], []]);
});
