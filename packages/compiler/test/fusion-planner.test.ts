import { expect, test } from "vitest";
import { planFusion } from "../src/fusion/fusion-planner.js";
import type { Target } from "../src/index.js";
import { setPlan } from "../src/kernel/plan.js";
import { moduleOf, reducer, SSE } from "./helpers.js";

const GIVEN = "x = f32[8,8] parameter(0); zero = f32[] constant(0)";
const MATMUL = "lhs_contracting_dims={1}, rhs_contracting_dims={0}";
const SUM = "dimensions={1}, to_apply=add_f32";

/** Each kernel in order, as `members → outputs`, without its constants. Every dot has a tile of four rows. */
function groupsOf(entry: string, target: Target = SSE): string[] {
  const computation = moduleOf(`${GIVEN}; ${entry}`, reducer("add")).entry;
  for (const op of computation.instructions)
    if (op.opcode === "dot")
      setPlan(op, { kind: "tiled", tile: { rows: 4, columns: 8 }, lhs: "in-place", rhs: "in-place" });
  return planFusion(computation, target)
    .groups.toSorted((a, b) => a.position - b.position)
    .map(({ members, outputs }) =>
      [members, outputs]
        .map((list) =>
          list
            .flatMap(({ opcode, name }) => (opcode === "constant" ? [] : [name]))
            .reverse()
            .join(" "),
        )
        .join(" → "),
    );
}

test.each([
  ["a chain is one kernel", "a = f32[8,8] tanh(x); b = f32[8,8] add(a, x)", ["a b → b"]],
  [
    "a value that is also a result is a second output",
    "a = f32[8,8] tanh(x); b = f32[8,8] abs(a); t = (f32[8,8], f32[8,8]) tuple(a, b)",
    ["a b → a b"],
  ],
  [
    "a value that is read at two places is computed once, beforehand",
    "a = f32[8,8] tanh(x); t = f32[8,8] transpose(a), dimensions={1,0}; b = f32[8,8] add(a, t)",
    ["a → a", "t b → b"],
  ],
  [
    "a view is repeated in each of its readers",
    `t = f32[8,8] transpose(x), dimensions={1,0}; a = f32[8,8] tanh(t); b = f32[8] reduce(t, zero), ${SUM}
     r = (f32[8,8], f32[8]) tuple(a, b)`,
    ["t a → a", "t b → b"],
  ],
  [
    "a reduction takes what comes before it and after it",
    `a = f32[8,8] tanh(x); s = f32[8] reduce(a, zero), ${SUM}; b = f32[8] sqrt(s)`,
    ["a s b → b"],
  ],
  [
    "a reduction is not computed again for each element of its broadcast",
    `s = f32[8] reduce(x, zero), ${SUM}; all = f32[8,8] broadcast(s), dimensions={0}; b = f32[8,8] divide(x, all)`,
    ["s → s", "all b → b"],
  ],
  [
    "two reductions have a kernel each",
    `s = f32[8] reduce(x, zero), ${SUM}; all = f32[] reduce(s, zero), dimensions={0}, to_apply=add_f32`,
    ["s → s", "all → all"],
  ],
  [
    "a product takes views before it and arithmetic after it, but no arithmetic before it",
    `a = f32[8,8] tanh(x); t = f32[8,8] transpose(x), dimensions={1,0}; p = f32[8,8] dot(a, t), ${MATMUL}; b = f32[8,8] abs(p)`,
    ["a → a", "t p b → b"],
  ],
  [
    "a read of an array that is then updated stays before the update",
    `i = s32[] parameter(1); row = f32[1,8] dynamic-slice(x, i, i), dynamic_slice_sizes={1,8}; a = f32[1,8] tanh(row)
     u = f32[8,8] dynamic-update-slice(x, a, i, i)`,
    ["row → row", "a u → u"],
  ],
])("%s", (_, entry, groups) => {
  expect(groupsOf(entry)).toEqual(groups);
});

test.each([
  [4, ["wide p → p"]],
  [5, ["wide → wide", "p → p"]],
])("weights are widened within a product only if it reads them once, for %i rows", (rows, groups) => {
  const entry = `a = f32[${rows},8] parameter(1); w = s8[8,8] parameter(2); wide = f32[8,8] convert(w)
    p = f32[${rows},8] dot(a, wide), ${MATMUL}`;
  expect(groupsOf(entry)).toEqual(groups);
});

test("a 64-bit value stays out of a long formula only where it would make that scalar", () => {
  const entry = "d = f64[8,8] parameter(1); a = f32[8,8] convert(d); b = f32[8,8] tanh(a)";
  expect(groupsOf(entry)).toEqual(["a → a", "b → b"]);
  expect(groupsOf(entry, { ...SSE, features: { wideVectors: true } })).toEqual(["a b → b"]);
});

test("a kernel stops growing at the limit on its arguments", () => {
  const entry = `y = f32[8,8] parameter(1); z = f32[8,8] parameter(2); w = f32[8,8] parameter(3)
    a = f32[8,8] add(x, y); b = f32[8,8] add(a, z); c = f32[8,8] add(b, w)`;
  const limited = (maxKernelArguments: number) => ({ ...SSE, limits: { ...SSE.limits, maxKernelArguments } });
  expect(groupsOf(entry, limited(6))).toEqual(["a b c → c"]);
  expect(groupsOf(entry, limited(5))).toEqual(["a → a", "b c → c"]);
});

test("a reshape that nothing computes with is only another name", () => {
  const { groups, aliases } = planFusion(
    moduleOf(`${GIVEN}; flat = f32[64] reshape(x); t = (f32[64]) tuple(flat)`).entry,
    SSE,
  );
  expect(groups).toEqual([]);
  expect([...aliases].map(({ name }) => name)).toEqual(["flat"]);
});
