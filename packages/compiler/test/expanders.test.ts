import { computationsPostOrder, type HloModule, type Instruction, parseHlo, verifyModule } from "@hloom/hlo";
import { evaluateModule } from "@hloom/interpreter";
import {
  asArray,
  type DType,
  flattenLiteral,
  formatShape,
  type HostArray,
  hostArray,
  isComplex,
  isInteger,
  readScalar,
  storageLength,
} from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { expandOps } from "../src/expanders/index.js";

const { NaN: NAN, POSITIVE_INFINITY: INF } = Number;

const REMOVED =
  /^(batch-norm-.*|map|all-.*|collective-.*|.*-id|get-dimension-size|rng.*|cholesky|triangular-solve|fft|clamp|logistic|a(cos|sin)h?|atanh|cosh|sinh|after-all|add-dependency|real|imag|complex)$/;
const HOLDS_COMPLEX = /^(parameter|constant|tuple|get-tuple-element|while|conditional|custom-call|bitcast)$/;

const instructionsOf = (module: HloModule) =>
  computationsPostOrder(module.entry).flatMap(({ instructions }) => instructions);
const isComplexArray = ({ shape }: Instruction) => shape.kind === "array" && isComplex(shape.dtype);
const valuesOf = (array: HostArray) => Array.from({ length: array.data.length }, (_, i) => readScalar(array, i));

/** A module whose parameters, of `shapes`, are called a, b, c and so on, and whose root is the last line of `body`. */
function moduleOf(shapes: readonly string[], body: string, callees = ""): HloModule {
  const parameters = shapes.map((shape, i) => `${"abcdef"[i]} = ${shape} parameter(${i})`);
  return parseHlo(`HloModule test\n${callees}\nENTRY main {\n${parameters.join("\n")}\n${body}\n}`);
}

function expand(module: HloModule): HloModule {
  expandOps(module);
  verifyModule(module);
  for (const instruction of instructionsOf(module)) {
    expect(instruction.opcode).not.toMatch(REMOVED);
    if ([instruction, ...instruction.operands].some(isComplexArray)) expect(instruction.opcode).toMatch(HOLDS_COMPLEX);
    if ("toApply" in instruction) expect(instruction.toApply.instructions.some(isComplexArray)).toBe(false);
  }
  return module;
}

function sampleArguments(module: HloModule): HostArray[] {
  return module.entry.parameters().map(({ shape }, seed) => {
    const { dtype, dimensions } = asArray(shape);
    const sample = (i: number) =>
      isInteger(dtype) || dtype === "pred" ? (i + seed) % 3 : 1.5 + Math.sin(i * i + seed);
    return hostArray(
      dtype,
      dimensions,
      Array.from({ length: storageLength(dtype, dimensions) }, (_, i) => sample(i)),
    );
  });
}

/** The interpreter evaluates the original op directly, so it is an independent witness. */
function expectSameResults(module: HloModule, args = sampleArguments(module), tolerance = 1e-5): void {
  const expected = flattenLiteral(evaluateModule(module, args));
  const actual = flattenLiteral(evaluateModule(expand(module), args));
  expect(actual.map(({ dtype, shape }) => [dtype, shape])).toEqual(expected.map(({ dtype, shape }) => [dtype, shape]));
  for (const [index, array] of expected.entries()) {
    const want = valuesOf(array);
    const sizeAt = (i: number) =>
      Math.hypot(...(isComplex(array.dtype) ? [i, i ^ 1] : [i]).map((at) => Number(want[at]) || 0));
    const isNear = (value: number, i: number) =>
      Number.isFinite(want[i]) && Math.abs(value - Number(want[i])) <= tolerance * sizeAt(i) + 1e-37;
    const got = valuesOf(actual[index]).map((value, i) =>
      !isInteger(array.dtype) && isNear(Number(value), i) ? want[i] : value,
    );
    expect(got).toEqual(want);
  }
}

const binary = (name: string, dtype: DType, body: string) =>
  `${name} {\nx = ${dtype}[] parameter(0)\ny = ${dtype}[] parameter(1)\n${body}\n}\n`;

describe.each<[DType, number]>([
  ["f64", 1e-14],
  ["f32", 1e-6],
  ["bf16", 1e-2],
])("in %s", (dtype, tolerance) => {
  const sizes = [0, 1e-20, 1e-4, 0.5, 0.999, 1, 1.001, 3, 79, 89, 710, 1e10, 1e30, INF, NAN];
  const points = sizes.flatMap((size) => [size, -size]);

  test.each(["acos", "acosh", "asin", "asinh", "atanh", "cosh", "sinh", "logistic"])("%s stays accurate", (opcode) => {
    const shape = `${dtype}[${points.length}]`;
    expectSameResults(
      moduleOf([shape], `r = ${shape} ${opcode}(a)`),
      [hostArray(dtype, [points.length], points)],
      tolerance,
    );
  });
});

describe.each<[DType, number]>([
  ["c128", 1e-13],
  ["c64", 1e-5],
])("in %s", (dtype, tolerance) => {
  const gridOf = (parts: number[]) => parts.flatMap((re) => parts.map((im) => [re, im]));
  const vector = (points: number[][]) => hostArray(dtype, [points.length], points.flat());

  test.each(
    `acos acosh asin asinh atanh cbrt cosh cosine exponential exponential-minus-one log log-plus-one negate rsqrt sign
     sine sinh sqrt tan tanh`.split(/\s+/),
  )("%s holds on the axes, the cuts and far out", (opcode) => {
    const z = vector(gridOf([0, -0, 1e-12, -0.3, 1, -1, 2.5, -30, 85, 1e25, INF, -INF, NAN]));
    expectSameResults(moduleOf([`${dtype}[${z.shape}]`], `r = ${dtype}[${z.shape}] ${opcode}(a)`), [z], tolerance);
  });

  test.each(["add", "subtract", "multiply", "divide", "power", "maximum", "minimum"])(
    "%s keeps its special cases",
    (opcode) => {
      const grid = gridOf([0, 1, -2.5, INF, NAN]);
      const args = [grid.flatMap((z) => grid.map(() => z)), grid.flatMap(() => grid)].map(vector);
      const shape = `${dtype}[${args[0].shape}]`;
      expectSameResults(moduleOf([shape, shape], `r = ${shape} ${opcode}(a, b)`), args, tolerance);
    },
  );
});

const CALLEES = [
  binary("add", "c64", "z = c64[] add(x, y)"),
  binary("multiply", "c64", "z = c64[] multiply(x, y)"),
  binary(
    "ahead",
    "c64",
    "k = c64[] constant((1, 2))\nw = c64[] multiply(x, k)\nv = c64[] multiply(y, k)\nz = pred[] compare(w, v), direction=GT",
  ),
  binary("sum", "f32", "z = f32[] add(x, y)"),
  binary("formula", "f32", "k = f32[] constant(2)\nw = f32[] clamp(y, x, k)\nz = f32[] sinh(w)"),
  binary(
    "inner",
    "f32",
    "v = f32[3] broadcast(x), dimensions={}\nz = f32[] reduce(v, y), dimensions={0}, to_apply=sum",
  ),
  `mixed {
    x = c64[] parameter(0)
    i = s32[] parameter(1)
    y = c64[] parameter(2)
    j = s32[] parameter(3)
    z = c64[] multiply(x, y)
    k = s32[] add(i, j)
    t = (c64[], s32[]) tuple(z, k)
  }
  byKey {
    i = s32[] parameter(0)
    j = s32[] parameter(1)
    x = c64[] parameter(2)
    y = c64[] parameter(3)
    z = pred[] compare(i, j), direction=LT
  }`,
].join("");
const SCATTER = "update_window_dims={}, inserted_window_dims={0}, scatter_dims_to_operand_dims={0}, index_vector_dim=1";
const NORM = "epsilon=0.01, feature_index=1";

test.each([
  ["c64[3] c64[3]", "c64[3] atan2(a, b)"],
  ["c64[3]", "c64[3] logistic(a)"],
  ["c64[3]", "f32[3] abs(a)"],
  ["c64[3]", "c128[3] convert(a)"],
  ["c64[3]", "s32[3] convert(a)"],
  ["s32[3]", "c64[3] convert(a)"],
  ["f32[3]", "f32[3] imag(a)"],
  ["pred[] c64[3] c64[3]", "c64[3] select(a, b, c)"],
  ["c64[2]", "c64[2,3] iota(), iota_dimension=1"],
  ["c64[3] c64[]", "c64[7] pad(a, b), padding=1_1_1"],
  ["c64[4] c64[2] s32[]", "c64[4] dynamic-update-slice(a, b, c)"],
  ["c64[2,3] c64[3]", "c64[2] dot(a, b), lhs_contracting_dims={1}, rhs_contracting_dims={0}"],
  ["c64[1,2,4] c64[1,2,2]", "c64[1,1,3] convolution(a, b), window={size=2}, dim_labels=bf0_oi0->bf0"],
  ["c64[2,3] c64[]", "c64[2] reduce(a, b), dimensions={1}, to_apply=add"],
  ["c64[3] s32[3] c64[] s32[]", "(c64[], s32[]) reduce(a, b, c, d), dimensions={0}, to_apply=mixed"],
  ["c64[4] c64[]", "c64[3] reduce-window(a, b), window={size=2}, to_apply=multiply"],
  ["c64[3] s32[5,1] c64[5]", `c64[3] scatter(a, b, c), ${SCATTER}, to_apply=add`],
  ["c64[3] s32[5,1] c64[5]", `c64[3] scatter(a, b, c), ${SCATTER}, to_apply=multiply`],
  ["c64[7]", "c64[7] sort(a), dimensions={0}, to_apply=ahead"],
  ["s32[5] c64[5]", "(s32[5], c64[5]) sort(a, b), dimensions={0}, is_stable=true, to_apply=byKey"],
  [
    "c64[2,5] c64[2,6] c64[]",
    "c64[2,5] select-and-scatter(a, b, c), window={size=1x3 pad=0_0x3_0}, select=ahead, scatter=add",
  ],
  ["c64[2,4]", "c64[2,4] fft(a), fft_type=IFFT, fft_length={2,4}"],
  ["f32[4,2,2]", "f32[4,2,2] cholesky(a), lower=true"],
  ["c64[4,2,2]", "c64[4,2,2] cholesky(a), lower=false"],
  ["f16[2,2] f16[3,2]", "f16[3,2] triangular-solve(a, b), lower=true, transpose_a=ADJOINT"],
  ["f32[2,3] f32[2,3]", "f32[2,3] map(a, b), dimensions={0,1}, to_apply=formula"],
  ["f32[2,3] f32[2,3]", "f32[2,3] map(a, b), dimensions={0,1}, to_apply=inner"],
  ["f32[] f32[5] f32[5]", "f32[5] clamp(a, b, c)"],
  ["f64[4,2] f64[2] f64[2] f64[2] f64[2]", `f64[4,2] batch-norm-inference(a, b, c, d, e), ${NORM}`],
  ["f64[4,2] f64[2] f64[2]", `(f64[4,2], f64[2], f64[2]) batch-norm-training(a, b, c), ${NORM}`],
  ["f64[4,2] f64[2] f64[2] f64[2] f64[4,2]", `(f64[4,2], f64[2], f64[2]) batch-norm-grad(a, b, c, d, e), ${NORM}`],
  ["f32[2] f32[3]", "(f32[2], f32[3]) all-reduce(a, b), replica_groups={}, to_apply=sum"],
  ["f32[2]", "f32[2] collective-permute(a), source_target_pairs={}"],
  ["f32[2,7]", "s32[] get-dimension-size(a), dimensions={1}"],
  ["f32[2]", "u32[] partition-id()"],
])("on %s, %s keeps its value", (shapes, root) => {
  expectSameResults(moduleOf(shapes.split(" "), `r = ${root}`, CALLEES));
});

test("Sharding disappears and TopK becomes topk", () => {
  const module = moduleOf(
    ["f32[5]"],
    `s = f32[5] custom-call(a), custom_call_target="Sharding"
     r = (f32[2], s32[2]) custom-call(s), custom_call_target="TopK"`,
  );
  expectSameResults(module);
  expect(instructionsOf(module).map(({ opcode }) => opcode)).toEqual(["parameter", "topk"]);
});

test("a loop carries complex numbers, and its token becomes an empty tuple", () => {
  const callees = `small {
    s = (c64[], token[]) parameter(0)
    z = c64[] get-tuple-element(s), index=0
    size = f32[] abs(z)
    limit = f32[] constant(100)
    r = pred[] compare(size, limit), direction=LT
  }
  square {
    s = (c64[], token[]) parameter(0)
    z = c64[] get-tuple-element(s), index=0
    t = token[] get-tuple-element(s), index=1
    after = c64[] add-dependency(z, t)
    w = c64[] multiply(after, z)
    r = (c64[], token[]) tuple(w, t)
  }`;
  const body = `t = token[] after-all()
    s = (c64[], token[]) tuple(a, t)
    r = (c64[], token[]) while(s), condition=small, body=square`;
  const module = moduleOf(["c64[]"], body, callees);
  expectSameResults(module);
  expect(formatShape(module.entry.root.shape)).toBe("(c64[], ())");
});

describe.each(["rng_three_fry", "rng_philox"])("%s", (algorithm) => {
  test.each(["u32[]", "u32[3,4,2]", "u32[3,5]", "u32[0,3]", "u8[7]", "s16[3]", "u64[]", "u64[3,3]"])(
    "gives the same %s, with a counter that carries",
    (shape) => {
      for (const state of [
        [2n ** 63n + 5n, 2n ** 32n - 1n],
        [9n, 2n ** 64n - 1n, 2n ** 32n - 1n],
      ]) {
        const root = `r = (u64[${state.length}], ${shape}) rng-bit-generator(a), algorithm=${algorithm}`;
        expectSameResults(moduleOf([`u64[${state.length}]`], root), [hostArray("u64", [state.length], state)]);
      }
    },
  );
});

describe("rng", () => {
  function sampler(dtype: DType, distribution: string, a: number, b: number): () => number[] {
    const module = expand(
      moduleOf([`${dtype}[]`, `${dtype}[]`], `r = ${dtype}[4000] rng(a, b), distribution=${distribution}`),
    );
    const args = [a, b].map((value) => hostArray(dtype, [], [value]));
    return () => valuesOf(evaluateModule(module, args) as HostArray).map(Number);
  }

  test("a uniform one covers its range, without the upper end", () => {
    expect(new Set(sampler("s8", "rng_uniform", -2, 2)())).toEqual(new Set([-2, -1, 0, 1]));
    expect(new Set(sampler("bf16", "rng_uniform", 128, 131)())).toEqual(new Set([128, 129, 130]));
  });

  test("a normal one has its mean and deviation, and differs from run to run", () => {
    const draw = sampler("f32", "rng_normal", 10, 2);
    const values = draw();
    const average = (term: (x: number) => number) => values.reduce((sum, x) => sum + term(x), 0) / values.length;
    // Half a unit is more than 15 standard errors.
    expect(average((x) => x)).toBeCloseTo(10, 0);
    expect(Math.sqrt(average((x) => (x - 10) ** 2))).toBeCloseTo(2, 0);
    expect(draw()).not.toEqual(values);
  });
});
