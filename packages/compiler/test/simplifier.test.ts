import { describe, expect, test } from "vitest";
import { ARITHMETIC_RULES } from "../src/passes/simplifier/arithmetic-rules.js";
import { simplifyAlgebra } from "../src/passes/simplifier/index.js";
import { SHAPE_RULES } from "../src/passes/simplifier/shape-rules.js";
import { expectRewrite, moduleOf, type RewriteCase, reducer } from "./helpers.js";

const X = "x = f32[2,3] parameter(0)";
const XY = `${X}; y = f32[2,3] parameter(1)`;
const splat = (name: string, value: string | number): string =>
  `${name}0 = f32[] constant(${value}); ${name} = f32[2,3] broadcast(${name}0), dimensions={}`;
const withSplat = (opcode: string, value: string | number): string =>
  `${splat("c", value)}; r = f32[2,3] ${opcode}(x, c)`;
const BRANCHES =
  "a { p = f32[2,3] parameter(0); q = f32[2,3] negate(p) } b { p = f32[2,3] parameter(0); q = f32[2,3] abs(p) }";

/** By the name of the rule. */
const RULE_CASES: Record<string, RewriteCase> = {
  "x ∘ identity → x": { given: X, before: withSplat("add", "-0"), after: "x", nearMiss: withSplat("add", 0) },
  "x - 0 → x": { given: X, before: withSplat("subtract", 0), after: "x", nearMiss: withSplat("subtract", "-0") },
  "x / 2^n → x * 2^-n": {
    given: X,
    before: withSplat("divide", -4),
    after: withSplat("multiply", -0.25),
    nearMiss: withSplat("divide", 3),
  },
  "x^1, x^2, x^-1 → x, x * x, 1 / x": {
    given: X,
    before: withSplat("power", 2),
    after: "r = f32[2,3] multiply(x, x)",
    // pow(-inf, 0.5) is +inf, where a square root is NaN.
    nearMiss: withSplat("power", 0.5),
  },
  "select(known, x, y) → x or y": {
    given: `${XY}; p = pred[2,3] parameter(2); no = pred[] constant(false); never = pred[2,3] broadcast(no), dimensions={}`,
    before: "r = f32[2,3] select(never, x, y)",
    after: "y",
    nearMiss: "r = f32[2,3] select(p, x, y)",
  },
  "a conversion to the same type → x": {
    given: X,
    before: "r = f32[2,3] convert(x)",
    after: "x",
    nearMiss: "h = bf16[2,3] convert(x); r = f32[2,3] convert(h)",
  },
  "f(broadcast(x), …) → broadcast(f(x, …))": {
    given: "v = f32[3] parameter(0); w = f32[3] parameter(1); a = f32[3,3] broadcast(v), dimensions={1}",
    before: "b = f32[3,3] broadcast(w), dimensions={1}; r = f32[3,3] add(a, b)",
    after: "s = f32[3] add(v, w); r = f32[3,3] broadcast(s), dimensions={1}",
    nearMiss: "b = f32[3,3] broadcast(w), dimensions={0}; r = f32[3,3] add(a, b)",
  },
  "get-tuple-element(tuple(…)) → the element": {
    given: `${XY}; p = (f32[], f32[]) parameter(2)`,
    before: "t = (f32[2,3], f32[2,3]) tuple(x, y); r = f32[2,3] get-tuple-element(t), index=1",
    after: "y",
    nearMiss: "r = f32[] get-tuple-element(p), index=1",
  },
  "copy(x) → x": { given: X, before: "r = f32[2,3] copy(x)", after: "x", nearMiss: "r = f32[2,3] opt-barrier(x)" },
  "all of x → x": {
    given: `${X}; i = s32[] parameter(1)`,
    before: "r = f32[2,3] dynamic-slice(x, i, i), dynamic_slice_sizes={2,3}",
    after: "x",
    nearMiss: "r = f32[2,2] dynamic-slice(x, i, i), dynamic_slice_sizes={2,2}",
  },
  "an update of everything → the update": {
    given: `${XY}; i = s32[] parameter(2); part = f32[1,3] parameter(3)`,
    before: "r = f32[2,3] dynamic-update-slice(x, y, i, i)",
    after: "y",
    nearMiss: "r = f32[2,3] dynamic-update-slice(x, part, i, i)",
  },
  "any part of a splat → a splat": {
    given: "s = f32[] parameter(0); v = f32[3] parameter(1)",
    before: "b = f32[2,3] broadcast(s), dimensions={}; r = f32[2,2] slice(b), slice={[0:2], [1:3]}",
    after: "r = f32[2,2] broadcast(s), dimensions={}",
    nearMiss: "b = f32[2,3] broadcast(v), dimensions={1}; r = f32[2,2] slice(b), slice={[0:2], [1:3]}",
  },
  "reshape(reshape(x)) → reshape(x)": {
    given: X,
    before: "a = f32[3,2] reshape(x); r = f32[6] reshape(a)",
    after: "r = f32[6] reshape(x)",
    nearMiss: "a = f32[3,2] transpose(x), dimensions={1,0}; r = f32[6] reshape(a)",
  },
  "bitcast(bitcast(x)) → x": {
    given: `${X}; a = u8[24] bitcast(x)`,
    before: "r = f32[2,3] bitcast(a)",
    after: "x",
    nearMiss: "r = s32[2,3] bitcast(a)",
  },
  "a reshape of a broadcast that only moves dimensions of size 1 → a broadcast": {
    given: "v = f32[3] parameter(0); b = f32[1,2,3] broadcast(v), dimensions={2}",
    before: "r = f32[2,3,1] reshape(b)",
    after: "r = f32[2,3,1] broadcast(v), dimensions={1}",
    nearMiss: "r = f32[3,2] reshape(b)",
  },
  "a broadcast that repeats nothing → a reshape": {
    given: X,
    before: "r = f32[2,1,3] broadcast(x), dimensions={0,2}",
    after: "r = f32[2,1,3] reshape(x)",
    nearMiss: "r = f32[3,1,2] broadcast(x), dimensions={2,0}",
  },
  "broadcast(broadcast(x)) → broadcast(x)": {
    given: "v = f32[3] parameter(0); b = f32[2,3] broadcast(v), dimensions={1}",
    before: "r = f32[2,5,3] broadcast(b), dimensions={0,2}",
    after: "r = f32[2,5,3] broadcast(v), dimensions={2}",
    nearMiss: "f = f32[6] reshape(b); r = f32[5,6] broadcast(f), dimensions={1}",
  },
  "transpose(transpose(x)) → transpose(x)": {
    given: "x = f32[2,3,4] parameter(0); t = f32[3,2,4] transpose(x), dimensions={1,0,2}",
    before: "r = f32[3,4,2] transpose(t), dimensions={0,2,1}",
    after: "r = f32[3,4,2] transpose(x), dimensions={1,2,0}",
    nearMiss: "f = f32[6,4] reshape(t); r = f32[4,6] transpose(f), dimensions={1,0}",
  },
  "a transpose of dimensions of size 1 → a reshape": {
    given: "x = f32[2,1,3] parameter(0)",
    before: "r = f32[1,2,3] transpose(x), dimensions={1,0,2}",
    after: "r = f32[1,2,3] reshape(x)",
    nearMiss: "r = f32[1,3,2] transpose(x), dimensions={1,2,0}",
  },
  "no padding → x": {
    given: `${X}; v = f32[] parameter(1)`,
    before: "r = f32[2,3] pad(x, v), padding=0_0x0_0",
    after: "x",
    nearMiss: "r = f32[2,3] pad(x, v), padding=0_0x1_-1",
  },
  "a slice within one operand of a concatenation → a slice of it": {
    given: `${XY}; c = f32[2,6] concatenate(x, y), dimensions={1}`,
    before: "r = f32[2,2] slice(c), slice={[0:2], [4:6]}",
    after: "r = f32[2,2] slice(y), slice={[0:2], [1:3]}",
    nearMiss: "r = f32[2,2] slice(c), slice={[0:2], [2:4]}",
  },
  "a concatenation of one, or of very many": {
    given: `${X}; most = f32[128,3] concatenate(${Array(64).fill("x")}), dimensions={0}`,
    before: `r = f32[130,3] concatenate(${Array(65).fill("x")}), dimensions={0}`,
    after: "r = f32[130,3] concatenate(most, x), dimensions={0}",
    nearMiss: "most",
  },
  "a conditional with a known selector → its branch": {
    callees: BRANCHES,
    given: `${XY}; unknown = s32[] parameter(2); outside = s32[] constant(-1)`,
    before: "r = f32[2,3] conditional(outside, x, y), branch_computations={a, b}",
    after: "r = f32[2,3] abs(y)",
    nearMiss: "r = f32[2,3] conditional(unknown, x, y), branch_computations={a, b}",
  },
};

test.each([...SHAPE_RULES, ...ARITHMETIC_RULES].map(({ name }) => name))("%s", (name) => {
  expect(RULE_CASES[name], "Each rule has a case").toBeDefined();
  expectRewrite(simplifyAlgebra, RULE_CASES[name]);
});

describe("constant folding", () => {
  test("computes what is small, and leaves an iota to the kernel", () =>
    expectRewrite(simplifyAlgebra, {
      given: "c = s32[3] constant({1, 2, 3})",
      before: "r = s32[3] multiply(c, c)",
      after: "r = s32[3] constant({1, 4, 9})",
      nearMiss: "i = s32[3] iota(), iota_dimension=0; r = s32[3] multiply(c, i)",
    }));

  test("makes a splat of equal elements, and -0 is not equal to +0", () =>
    expectRewrite(simplifyAlgebra, {
      given: "zero = f32[] constant(0)",
      before: "r = f32[2] constant({0, 0})",
      after: "r = f32[2] broadcast(zero), dimensions={}",
      nearMiss: "r = f32[2] constant({0, -0})",
    }));

  test("leaves large arrays to the prepare program", () => {
    const { entry } = moduleOf(`c = s32[3000] constant({${[...Array(3000).keys()]}}); r = s32[3000] negate(c)`);
    expect(simplifyAlgebra(entry)).toBe(false);
  });
});

test.each([
  [
    "a reduction is its initial value",
    "r = f32[3] reduce(none, v), dimensions={0}, to_apply=add_f32",
    "r = f32[3] broadcast(v), dimensions={}",
  ],
  ["a pad is its padding", "r = f32[2,3] pad(none, v), padding=1_1x0_0", "r = f32[2,3] broadcast(v), dimensions={}"],
  ["a concatenation is its other operands", "r = f32[2,3] concatenate(none, x), dimensions={0}", "x"],
  ["an update changes nothing", "r = f32[2,3] dynamic-update-slice(x, none, i, i)", "x"],
  [
    "a dot is zero",
    "r = f32[3,3] dot(none, none), lhs_contracting_dims={0}, rhs_contracting_dims={0}",
    "zero = f32[] constant(0); r = f32[3,3] broadcast(zero), dimensions={}",
  ],
])("of an empty array, %s", (_, before, after) => {
  const given = `${X}; none = f32[0,3] parameter(1); v = f32[] parameter(2); i = s32[] parameter(3)`;
  expectRewrite(simplifyAlgebra, { given, before, after, callees: reducer("add") });
});
