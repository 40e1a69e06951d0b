import type { Computation, Instruction } from "@hloom/hlo";
import { formatShape, hostArray } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { inlineCalls } from "../src/passes/call-inliner.js";
import { eliminateCommonSubexpressions } from "../src/passes/cse.js";
import { eliminateDeadCode } from "../src/passes/dce.js";
import { normalizeLayouts } from "../src/passes/layout-normalization.js";
import { canonicalizeProducts } from "../src/passes/product-canonicalization.js";
import { rewriteReductions } from "../src/passes/reduction-rewriter.js";
import { simplifyAlgebra } from "../src/passes/simplifier/index.js";
import { flattenTuples } from "../src/passes/tuple-flattening.js";
import { hoistLoopInvariants } from "../src/passes/while-invariant-code-motion.js";
import { simplifyWhileLoops } from "../src/passes/while-simplifier.js";
import { countedLoop, expectRewrite, expectSame, moduleOf, reducer } from "./helpers.js";

const X = "x = f32[2,3] parameter(0)";
const EFFECT = 'f32[2,3] custom-call(x), custom_call_target="log", custom_call_has_side_effect=true';
const namesIn = ({ instructions }: Computation): string[] => instructions.map(({ name }) => name);
const thenSimplified = (pass: (entry: Computation) => unknown) => (entry: Computation) => {
  pass(entry);
  simplifyAlgebra(entry);
};

test("dead code goes, but parameters and side effects stay", () => {
  const { entry } = moduleOf(
    `${X}; unused = f32[] parameter(1); dead = f32[2,3] abs(x); log = ${EFFECT}; r = f32[2,3] negate(x)`,
  );
  eliminateDeadCode(entry);
  expect(namesIn(entry)).toEqual(["x", "unused", "log", "r"]);
});

test.each([
  ["merges equal ops", "f32[2,3] abs(x)", "f32[2,3] abs(x)", true],
  ["minds attributes", "f32[2,3] reverse(x), dimensions={0}", "f32[2,3] reverse(x), dimensions={1}", false],
  ["minds the result's type", "f16[2,3] convert(x)", "bf16[2,3] convert(x)", false],
  ["minds the sign of zero", "f32[] constant(0)", "f32[] constant(-0)", false],
  ["keeps side effects apart", EFFECT, EFFECT, false],
])("CSE %s", (_, a, b, merges) => {
  const { entry } = moduleOf(`${X}; a = ${a}; b = ${b}`);
  eliminateCommonSubexpressions(entry);
  expect(namesIn(entry)).toEqual(merges ? ["x", "a"] : ["x", "a", "b"]);
});

test("calls and foreign fusions are inlined", () =>
  expectRewrite(inlineCalls, {
    callees:
      "f { p = f32[2,3] parameter(0); q = f32[2,3] negate(p) } g { p = f32[2,3] parameter(0); q = f32[2,3] abs(p) }",
    given: X,
    before: "a = f32[2,3] call(x), to_apply=f; r = f32[2,3] fusion(a), kind=kLoop, calls=g",
    after: "a = f32[2,3] negate(x); r = f32[2,3] abs(a)",
  }));

test("a bitcast of a column-major array is a transpose", () =>
  expectRewrite(thenSimplified(normalizeLayouts), {
    given: "x = f32[2,3]{0,1} parameter(0)",
    before: "r = f32[3,2]{1,0} bitcast(x)",
    after: "r = f32[3,2] transpose(x), dimensions={1,0}",
    nearMiss: "r = f32[3,2]{1,0} reshape(x)",
  }));

test("tuples are flattened, bound inputs become constants, and aliases follow", () => {
  const module = moduleOf(`
    p = (f32[], (s32[], u8[])) parameter(0)
    a = f32[] get-tuple-element(p), index=0
    inner = (s32[], u8[]) get-tuple-element(p), index=1
    r = ((s32[], u8[]), f32[]) tuple(inner, a)`);
  const kind = "may-alias";
  module.inputOutputAlias = [
    { outputIndex: [0, 1], parameterNumber: 0, parameterIndex: [1, 1], kind },
    { outputIndex: [1], parameterNumber: 0, parameterIndex: [0], kind },
  ];
  flattenTuples(module, new Map([[0, hostArray("f32", [], [7])]]));
  expectSame(
    module,
    moduleOf(
      "a = f32[] constant(7); b = s32[] parameter(0); c = u8[] parameter(1); r = (s32[], u8[], f32[]) tuple(b, c, a)",
    ),
  );
  expect(module.inputOutputAlias).toEqual([{ outputIndex: [1], parameterNumber: 1, parameterIndex: [], kind }]);
});

describe("products", () => {
  const dot = "lhs_contracting_dims={1}, rhs_contracting_dims={1}";

  test("a dot of small floats sums in f32", () =>
    expectRewrite(canonicalizeProducts, {
      given: "x = bf16[2,3] parameter(0); wide = f32[2,3] convert(x)",
      before: `r = bf16[2,2] dot(x, x), ${dot}`,
      after: `d = f32[2,2] dot(wide, wide), ${dot}; r = bf16[2,2] convert(d)`,
      nearMiss: `r = f32[2,2] dot(wide, wide), ${dot}`,
    }));

  test("a convolution becomes channels-last, with its padding outside", () =>
    expectRewrite(canonicalizeProducts, {
      given:
        "x = f32[1,2,5] parameter(0); w = f32[3,2,4] parameter(1); last = f32[1,5,2] transpose(x), dimensions={0,2,1}",
      before: "r = f32[1,5,4] convolution(x, w), window={size=3 pad=1_1}, dim_labels=bf0_0io->b0f",
      after: `zero = f32[] constant(0); padded = f32[1,7,2] pad(last, zero), padding=0_0x1_1x0_0
        r = f32[1,5,4] convolution(padded, w), window={size=3}, dim_labels=b0f_0io->b0f`,
      nearMiss: "r = f32[1,3,4] convolution(last, w), window={size=3}, dim_labels=b0f_0io->b0f",
    }));
});

describe("reductions", () => {
  const callees = [reducer("add"), reducer("add", "f16"), reducer("subtract")].join("\n");

  test("a sum of small floats runs in f32", () =>
    expectRewrite(rewriteReductions, {
      callees,
      given: "x = f16[9] parameter(0); v = f16[] parameter(1)",
      before: "r = f16[] reduce(x, v), dimensions={0}, to_apply=add_f16",
      after: `wide = f32[9] convert(x); start = f32[] convert(v)
        sum = f32[] reduce(wide, start), dimensions={0}, to_apply=add_f32; r = f16[] convert(sum)`,
    }));

  test("a long sum goes in two stages, and takes its initial value once", () =>
    expectRewrite(rewriteReductions, {
      callees,
      given: "x = f32[10240] parameter(0); v = f32[] parameter(1)",
      before: "r = f32[] reduce(x, v), dimensions={0}, to_apply=add_f32",
      after: `blocks = f32[10,1024] reshape(x); identity = f32[] constant(-0)
        parts = f32[10] reduce(blocks, identity), dimensions={1}, to_apply=add_f32
        r = f32[] reduce(parts, v), dimensions={0}, to_apply=add_f32`,
      nearMiss: "r = f32[] reduce(x, v), dimensions={0}, to_apply=subtract_f32",
    }));

  test("a window is padded with the identity, unless it is a scan", () =>
    expectRewrite(rewriteReductions, {
      callees,
      given: "x = f32[4] parameter(0); v = f32[] parameter(1)",
      before: "r = f32[4] reduce-window(x, v), window={size=3 pad=2_0}, to_apply=add_f32",
      after: `identity = f32[] constant(-0); padded = f32[6] pad(x, identity), padding=2_0
        r = f32[4] reduce-window(padded, v), window={size=3}, to_apply=add_f32`,
      nearMiss: "r = f32[4] reduce-window(x, v), window={size=4 pad=3_0}, to_apply=add_f32",
    }));
});

describe("loops", () => {
  /** The loop that is left when `pass` has run over one of two slots, of which the first is the result. */
  function loopAfter(
    pass: (entry: Computation) => unknown,
    body: string,
    next: string,
    second = "f32[4] parameter(2)",
  ) {
    const { callees, on } = countedLoop({ slots: ["f32[4]", "f32[4]"], body, next });
    const { entry } = moduleOf(
      `start = s32[] parameter(0); a = f32[4] parameter(1); two = f32[] constant(2); b = ${second}
       ${on("start, a, b")}; r = f32[4] get-tuple-element(loop), index=1`,
      callees,
    );
    pass(entry);
    const loop = entry.instructions.find(({ opcode }) => opcode === "while") as Instruction<"while">;
    const [outside, inside] = [entry, loop.body].map(({ instructions }) => instructions.map(({ opcode }) => opcode));
    return { state: formatShape(loop.shape), outside, inside };
  }

  test("a slot that no result depends on leaves the state", () => {
    const unused = loopAfter(simplifyWhileLoops, "p = f32[4] abs(s1); q = f32[4] add(s1, s2)", "p, q");
    expect(unused.state).toBe("(s32[], f32[4])");
    const used = loopAfter(simplifyWhileLoops, "p = f32[4] abs(s1); q = f32[4] add(s1, s2)", "q, p");
    expect(used.state).toBe("(s32[], f32[4], f32[4])");
  });

  test("a splat that is only passed round moves into the body", () => {
    const splat = "f32[4] broadcast(two), dimensions={}";
    expect(loopAfter(simplifyWhileLoops, "p = f32[4] add(s1, s2)", "p, s2", splat).state).toBe("(s32[], f32[4])");
    expect(loopAfter(simplifyWhileLoops, "p = f32[4] add(s1, s2)", "p, s1", splat).state).toBe(
      "(s32[], f32[4], f32[4])",
    );
  });

  test("what is the same on every trip is computed before the loop", () => {
    const body = "e = f32[4] exponential(s2); p = f32[4] add(s1, e)";
    const invariant = loopAfter(hoistLoopInvariants, body, "p, s2");
    expect(invariant.outside).toContain("exponential");
    expect(invariant.inside).not.toContain("exponential");
    expect(loopAfter(hoistLoopInvariants, body, "p, e").inside).toContain("exponential");
  });

  test("the user's own call stays in the loop", () => {
    const body = 'e = f32[4] custom-call(s2), custom_call_target="mine"; p = f32[4] add(s1, e)';
    expect(loopAfter(hoistLoopInvariants, body, "p, s2").inside).toContain("custom-call");
  });
});
