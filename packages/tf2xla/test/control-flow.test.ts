import { hostArray } from "@hloom/shape";
import { expect, test } from "vitest";
import { type FunctionDef, type NodeDef, nodeDef, readGraphDef } from "../src/index.js";
import {
  constant,
  FLOAT,
  f32,
  failureOf,
  fixture,
  functionOf,
  hloFor,
  INT,
  instructionsOf,
  int,
  opcodesOf,
  placeholder,
  pred,
  programOf,
  run,
  s32,
} from "./support.js";

/** `for (i = 0; i < n; i++) state = next(i, state, extra)`, where `body` has a node `next`. Fetch `loop:2`. */
function forLoop(
  stateType: string,
  extraType: string,
  body: NodeDef[],
): { nodes: NodeDef[]; functions: FunctionDef[] } {
  const args = { i: "s32", n: "s32", state: stateType, extra: extraType };
  const step = [
    constant("one", int(1)),
    nodeDef("step", "AddV2", ["i", "one"], INT),
    nodeDef("same", "Identity", ["extra"], { T: extraType }),
  ];
  const T = Object.values(args);
  return {
    nodes: [
      constant("zero", int(0)),
      nodeDef("loop", "While", ["zero", "n", "state", "extra"], { T, cond: "cond", body: "body" }),
    ],
    functions: [
      functionOf("cond", args, [nodeDef("test", "Less", ["i", "n"], INT)], [["test", "pred"]]),
      functionOf(
        "body",
        args,
        [...step, ...body],
        ["step", "n", "next", "same"].map((edge, i) => [edge, T[i]]),
      ),
    ],
  };
}

const [N, STATE] = [placeholder("n", "s32"), placeholder("state", "f32")];

test("what a loop only passes round is a constant within it", async () => {
  const { nodes, functions } = forLoop("f32", "s32", [
    nodeDef("doubled", "AddV2", ["state", "state"], FLOAT),
    nodeDef("next", "Reshape", ["doubled", "extra"], FLOAT),
  ]);
  const program = await programOf([N, STATE, constant("extra", s32(2)), ...nodes], ["loop:2"], functions);
  expect(run(program, int(3), f32(1, 2))).toEqual([f32(8, 16)]);
  expect(run(program, int(0), f32(1, 2))).toEqual([f32(1, 2)]);
});

test("a weight that a loop reads is one constant, in the entry, on the graph's own memory", async () => {
  const weight = hostArray("f32", [100], new Array(100).fill(2));
  const { nodes, functions } = forLoop("f32", "f32", [nodeDef("next", "Mul", ["state", "extra"], FLOAT)]);
  const module = hloFor(
    await programOf([N, STATE, constant("extra", weight), ...nodes], ["loop:2"], functions),
    int(1),
    weight,
  );
  const holders = instructionsOf(module).filter(
    (i) => i.opcode === "constant" && "data" in i.literal && i.literal.data.buffer === weight.data.buffer,
  );
  expect(holders).toHaveLength(1);
  expect(module.entry.instructions).toContain(holders[0]);
});

test("a shape can come out of a counted loop", async () => {
  const { nodes, functions } = forLoop("s32", "s32", [nodeDef("next", "Mul", ["state", "extra"], INT)]);
  const inputs = [constant("n", int(2)), constant("state", s32(1)), constant("extra", s32(2)), placeholder("x", "s32")];
  const program = await programOf([...inputs, ...nodes, nodeDef("z", "Fill", ["loop:2", "x"], INT)], ["z"], functions);
  expect(run(program, int(7))).toEqual([s32(7, 7, 7, 7)]);
});

test("so can the values that decide a shape", async () => {
  const { nodes, functions } = forLoop("s32", "s32", [nodeDef("next", "Mul", ["state", "extra"], INT)]);
  const inputs = [constant("n", int(2)), constant("state", s32(1, 3, 1)), constant("extra", int(2))];
  const program = await programOf([...inputs, ...nodes, nodeDef("z", "Unique", ["loop:2"], INT)], ["z"], functions);
  expect(run(program)).toEqual([s32(4, 12)]);
});

const GROWING = forLoop("f32", "s32", [nodeDef("next", "ConcatV2", ["state", "state", "extra"], { ...FLOAT, N: 2 })]);

test("a loop whose state grows is unrolled if its count is known", async () => {
  const program = await programOf(
    [constant("n", int(2)), STATE, constant("extra", int(0)), ...GROWING.nodes],
    ["loop:2"],
    GROWING.functions,
  );
  expect(run(program, f32(7))).toEqual([f32(7, 7, 7, 7)]);
});

test("a loop whose state grows is refused if its count is not known", async () => {
  const program = await programOf(
    [N, STATE, constant("extra", int(0)), ...GROWING.nodes],
    ["loop:2"],
    GROWING.functions,
  );
  expect(await failureOf(() => hloFor(program, int(2), f32(7)))).toMatch(
    /Node 'loop' \(While\): expected loop variable 2 to keep one shape, got f32\[1\] and f32\[2\]/,
  );
});

test("the first write, within a loop, gives a list its element shape", async () => {
  const element = { element_dtype: "f32" };
  const { nodes, functions } = forLoop("variant", "f32", [
    nodeDef("next", "TensorListSetItem", ["state", "i", "extra"], element),
  ]);
  const graph = [
    N,
    placeholder("extra", "f32"),
    constant("unknown", int(-1)),
    constant("three", int(3)),
    nodeDef("state", "TensorListReserve", ["unknown", "three"], { ...element, shape_type: "s32" }),
    ...nodes,
    nodeDef("stacked", "TensorListStack", ["loop:2", "unknown"], element),
  ];
  const program = await programOf(graph, ["stacked"], functions);
  expect(run(program, int(2), f32(4, 5))).toEqual([hostArray("f32", [3, 2], [4, 5, 4, 5, 0, 0])]);
  expect(opcodesOf(hloFor(program, int(2), f32(4, 5)))).toContain("while");
});

const BRANCHES = ["Neg", "Square"].map((op) =>
  functionOf(op.toLowerCase(), { x: "f32" }, [nodeDef("y", op, ["x"], FLOAT)], [["y", "f32"]]),
);
const TYPES = { Tin: ["f32"], Tout: ["f32"] };
const IF = nodeDef("z", "If", ["p", "state"], { ...TYPES, Tcond: "pred", then_branch: "neg", else_branch: "square" });

test("If takes its branch at run time, or at compile time if it can", async () => {
  const program = await programOf([placeholder("p", "pred"), STATE, IF], ["z"], BRANCHES);
  expect([true, false].flatMap((p) => run(program, pred(p), f32(3)))).toEqual([f32(-3), f32(9)]);
  const known = await programOf([constant("p", pred(false)), STATE, IF], ["z"], BRANCHES);
  expect(opcodesOf(hloFor(known, f32(3)))).toEqual(["parameter", "multiply", "tuple"]);
});

test("Case takes its last branch for an index out of range", async () => {
  const program = await programOf(
    [N, STATE, nodeDef("z", "Case", ["n", "state"], { ...TYPES, branches: ["neg", "square"] })],
    ["z"],
    BRANCHES,
  );
  expect([0, 1, -1, 2].flatMap((n) => run(program, int(n), f32(3)))).toEqual([f32(-3), f32(9), f32(9), f32(9)]);
});

test("a function that calls itself is refused", async () => {
  const again = nodeDef("z", "PartitionedCall", ["state"], { ...TYPES, f: "forever" });
  const program = await programOf(
    [STATE, again],
    ["z"],
    [functionOf("forever", { state: "f32" }, [again], [["z", "f32"]])],
  );
  expect(await failureOf(() => hloFor(program, f32(1)))).toMatch(/RESOURCE_EXHAUSTED.*cannot call itself/);
});

test("functions that each call the one before twice are refused before they are inlined", async () => {
  const calls = (f: string) => [
    nodeDef("a", "PartitionedCall", ["state"], { ...TYPES, f }),
    nodeDef("z", "PartitionedCall", ["a"], { ...TYPES, f }),
  ];
  const functions = Array.from({ length: 40 }, (_, i) =>
    functionOf(`f${i}`, { state: "f32" }, calls(i > 0 ? `f${i - 1}` : "neg"), [["z", "f32"]]),
  );
  const failure = await failureOf(() => programOf([STATE, ...calls("f39")], ["z"], [...BRANCHES, ...functions]));
  expect(failure).toMatch(/RESOURCE_EXHAUSTED: With its calls inlined/);
});

test("a frozen loop with a conditional in it counts Collatz steps", async () => {
  const program = await readGraphDef(fixture("collatz.pb"));
  expect([1, 6, 27].flatMap((n) => run(program, int(n)))).toEqual([int(0), int(8), int(111)]);
});

test("a loop on the side of a Switch that is not taken does not run", async () => {
  const program = await readGraphDef(fixture("countdown-if-positive.pb"), { fetches: ["y"] });
  expect([4, -2, -9].flatMap((n) => run(program, int(n)))).toEqual([int(10), int(-3), int(-8)]);
});

test("TensorFlow 1's gradient of a scan goes through stacks and TensorArrays", async () => {
  const program = await readGraphDef(fixture("running-product-gradient.pb"), { fetches: ["y"] });
  // Of a + ab + abc: 1 + b + bc, a + ac and ab.
  expect(run(program, f32(2, 3, 5))).toEqual([f32(19, 12, 6)]);
});
