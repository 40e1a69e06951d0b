/** Alias analysis and copy insertion, on computations that are already fused and in order. */
import type { Computation, Instruction } from "@hloom/hlo";
import { describe, expect, test } from "vitest";
import { AliasAnalysis } from "../src/memory/alias-analysis.js";
import { insertCopies } from "../src/memory/copy-insertion.js";
import type { ResultSlot } from "../src/memory/result-slots.js";
import { countedLoop, moduleOf } from "./helpers.js";

const LOOP = countedLoop({ slots: ["f32[8]", "f32[8]"], body: "sum = f32[8] add(s1, s2)", next: "sum, s2" });
const CALLEES = `${LOOP.callees}
  negate { p = f32[8] parameter(0); r = f32[8] negate(p) }
  mirror { p = f32[8] parameter(0); r = f32[8] reverse(p), dimensions={0} }
  halve { p = f32[8] parameter(0); r = f16[8] convert(p) }
  update { p = f32[8] parameter(0); q = f32[8] parameter(1); two = f32[2] slice(q), slice={[0:2]}; i = s32[] constant(1)
    r = f32[8] dynamic-update-slice(p, two, i) }`;
const PAIR = "(f32[8], f32[8])";

const kernel = (name: string, callee: string, operands: string, shape = "f32[8]") =>
  `${name} = ${shape} fusion(${operands}), kind=kLoop, calls=${callee}`;
const computationOf = (...lines: string[]): Computation =>
  moduleOf(["x = f32[8] parameter(0); y = f32[8] parameter(1)", ...lines].join(";"), CALLEES).entry;

describe("alias analysis", () => {
  function analyse(...lines: string[]) {
    const computation = computationOf(...lines);
    const analysis = new AliasAnalysis(computation);
    const named = new Map(
      computation.instructions.map((instruction) => [instruction.name, analysis.valuesOf(instruction)]),
    );
    return { analysis, values: Object.fromEntries(named) };
  }

  test("tuples and reshapes pass values on, and define none", () => {
    const { analysis, values } = analyse(
      `t = ${PAIR} tuple(x, y); g = f32[8] get-tuple-element(t), index=1; r = f32[2,4] reshape(g)`,
    );
    expect(values.r[0]).toBe(values.y[0]);
    expect(analysis.defined.map(({ instruction }) => instruction.name)).toEqual(["x", "y"]);
  });

  test("a value lives until its last reader under any name, and a result for ever", () => {
    const { values } = analyse(kernel("a", "negate", "x"), "r = f32[8] reshape(x)", kernel("b", "negate", "r"));
    expect([values.x, values.y, values.a, values.b].map(([{ lastUse }]) => lastUse)).toEqual([
      4,
      1,
      2,
      Number.POSITIVE_INFINITY,
    ]);
  });

  test("a chain of updates has one origin", () => {
    const { analysis, values } = analyse(
      kernel("a", "update", "x, y"),
      kernel("b", "update", "a, y"),
      kernel("c", "negate", "b"),
    );
    expect(values.b[0].overwrites).toBe(values.a[0]);
    expect(analysis.originOf(values.b[0])).toBe(values.x[0]);
    expect(analysis.originOf(values.c[0])).toBe(values.c[0]);
  });

  test("a loop overwrites the slots that it changes, and passes on the others", () => {
    const { values } = analyse("zero = s32[] constant(0)", LOOP.on("zero, x, y"));
    expect(values.loop[1].overwrites).toBe(values.x[0]);
    expect(values.loop[2]).toBe(values.y[0]);
  });

  test.each([
    ["negate", "f32[8]", true],
    ["mirror", "f32[8]", false],
    ["halve", "f16[8]", false],
  ])("%s, which gives %s, may write over its operand: %s", (callee, shape, mayShare) => {
    const { analysis, values } = analyse(kernel("a", callee, "x", shape));
    expect(analysis.mayShare(values.a[0], values.x[0])).toBe(mayShare);
  });
});

describe("copy insertion", () => {
  const FRESH: ResultSlot = { kind: "fresh" };
  const over = (input: number): ResultSlot => ({ kind: "input", input });
  const formula = (op: Instruction): string => {
    if (op.opcode === "parameter" || op.opcode === "constant") return op.name;
    return `${op.opcode === "fusion" ? op.calls.name : op.opcode}(${op.operands.map(formula).join(", ")})`;
  };
  const [NEGATED, MIRRORED] = [kernel("a", "negate", "x"), kernel("a", "mirror", "x")];

  test.each<[string, string[], string, ResultSlot[], string[]]>([
    ["a computed result needs none", [NEGATED], "a", [FRESH], ["negate(x)"]],
    ["an argument is copied to be a result", [], "x", [FRESH], ["copy(x)"]],
    ["but not if it may stay anywhere", [], "x", [{ kind: "anywhere" }], ["x"]],
    ["one value fills only one slot", [NEGATED], "a, a", [FRESH, FRESH], ["negate(x)", "copy(negate(x))"]],
    ["an update copies an argument", [kernel("u", "update", "x, y")], "u", [FRESH], ["update(copy(x), y)"]],
    ["but not one that is donated", [kernel("u", "update", "x, y")], "u", [over(0)], ["update(x, y)"]],
    ["nor a temporary", [NEGATED, kernel("u", "update", "a, y")], "u", [FRESH], ["update(negate(x), y)"]],
    [
      "unless that is read later",
      [NEGATED, kernel("u", "update", "a, y"), kernel("b", "mirror", "a")],
      "u, b",
      [FRESH, FRESH],
      ["update(copy(negate(x)), y)", "mirror(negate(x))"],
    ],
    [
      "or by the update itself",
      [NEGATED, kernel("u", "update", "a, a")],
      "u",
      [FRESH],
      ["update(copy(negate(x)), negate(x))"],
    ],
    ["a result is computed over the input that it replaces", [NEGATED], "a", [over(0)], ["negate(x)"]],
    ["but not if it reads other elements of it", [MIRRORED], "a", [over(0)], ["copy(mirror(x))"]],
    [
      "nor if that is read later",
      [NEGATED, kernel("b", "mirror", "x")],
      "a, b",
      [over(0), FRESH],
      ["copy(negate(x))", "mirror(x)"],
    ],
    [
      "values that swap slots are moved aside first",
      [],
      "y, x",
      [over(0), over(1)],
      ["copy(copy(y))", "copy(copy(x))"],
    ],
    [
      "a loop copies the slots that it changes, and no other",
      ["zero = s32[] constant(0)", LOOP.on("zero, x, y"), "g = f32[8] get-tuple-element(loop), index=1"],
      "g",
      [FRESH],
      ["get-tuple-element(while(tuple(copy(zero), copy(x), y)))"],
    ],
  ])("%s", (_, lines, results, slots, expected) => {
    const computation = computationOf(...lines, `t = (${slots.map(() => "f32[8]")}) tuple(${results})`);
    insertCopies(computation, slots);
    expect(computation.root.operands.map(formula)).toEqual(expected);
  });
});
