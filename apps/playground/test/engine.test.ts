import { readdirSync, readFileSync } from "node:fs";
import { Text } from "@codemirror/state";
import { hostArray } from "hloom";
import { expect, test } from "vitest";
import { compareOutputs } from "../src/engine/compare.js";
import { Explorer, type Target } from "../src/engine/explorer.js";
import { matchArrays } from "../src/engine/inputs.js";
import { locate } from "../src/parts/locate.js";

const EXAMPLES = new URL("../examples/", import.meta.url);
const examples = readdirSync(EXAMPLES).filter((name) => !name.endsWith(".py"));

const explore = (source: string, target: Target = "cpu") =>
  new Explorer().explore({ source, shapes: new Map() }, target);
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
  await explorer.explore({ source: `ENTRY main {\n${lines.join("\n")}\n}`, shapes: new Map() }, "cpu");
  const { nodes, edges, instructionCount } = explorer.graph(0, undefined, "v7");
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

test("a file's arrays go by name, else in order, and too few are refused", () => {
  const inputs = ["x.1", "y.1"].map((name) => ({ name, dtype: "f32" as const, shape: [1] }));
  const match = (file: object) => matchArrays(inputs, new Map(Object.entries(file)));
  expect(match({ y: f32(2), x: f32(1) })).toEqual([f32(1), f32(2)]);
  expect(match({ arr_0: f32(2), arr_1: f32(1) })).toEqual([f32(2), f32(1)]);
  expect(() => match({ x: f32(1) })).toThrow("found 1 (x)");
});
