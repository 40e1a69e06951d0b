import { readFileSync } from "node:fs";
import { evaluateModule } from "@hloom/interpreter";
import { flattenLiteral } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { CORE_KERNELS } from "../../src/compiler/ops/index.js";
import { OP_TABLE } from "../../src/graph/op-table.js";
import { Graph, nodeDef, OpRegistry, toDataType, XlaCompiler, XlaOpRegistry } from "../../src/index.js";
import { warnings } from "../support.js";
import { difference, type OpCase, parseArray, runOp, valuesOf } from "./single-op.js";

interface Recorded extends OpCase {
  /** The leading outputs; `null` if the op must be refused. */
  readonly outputs: readonly string[] | null;
}

/** What TensorFlow gives, as scripts/kernel-cases.py recorded it. */
const RECORDED: Recorded[] = readFileSync(new URL("../fixtures/kernel-cases.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const T = "f32";
const VECTOR = "f32[4] 1 2 3 4";

/** For ops that TensorFlow's Python cannot build alone, and for XLA's way with indices out of range. */
const WORKED_OUT: Recorded[] = [
  { op: "AccumulateNV2", attrs: { T, N: 2, shape: [4] }, inputs: [VECTOR, VECTOR], outputs: ["f32[4] 2 4 6 8"] },
  {
    op: "ApproxTopK",
    attrs: { T, k: 1, reduction_dimension: 0, is_max_k: false },
    inputs: ["f32[2,2] 1 5 3 2"],
    outputs: ["f32[1,2] 1 2", "s32[1,2] 0 1"],
  },
  {
    op: "_FusedConv3D",
    attrs: {
      T,
      num_args: 1,
      strides: [1, 1, 1, 1, 1],
      padding: "VALID",
      padding_list: [0, 0, 1, 0, 0, 0, 0, 0, 0, 0],
      fused_ops: ["BiasAdd", "Relu"],
    },
    inputs: ["f32[1,2,1,1,1] 1 2", "f32[2,1,1,1,1] 10 1", "f32[1] -3"],
    outputs: ["f32[1,2,1,1,1] 0 9"],
  },
  {
    op: "_MklFusedBatchMatMulV2",
    attrs: { T, num_args: 2, adj_y: true, fused_ops: ["Mul", "Add"] },
    inputs: ["f32[2,1,2] 1 2 3 4", "f32[2,1,2] 1 1 1 0", "f32[] 2", "f32[2,1,1] 10 20"],
    outputs: ["f32[2,1,1] 16 26"],
  },
  { op: "TopK", attrs: { T, k: 1 }, inputs: [VECTOR], outputs: ["f32[1] 4", "s32[1] 3"] },
  {
    op: "BatchNormWithGlobalNormalization",
    attrs: { T, variance_epsilon: 1, scale_after_normalization: true },
    inputs: ["f32[1,1,2,1] 3 9", "f32[1] 1", "f32[1] 3", "f32[1] 10", "f32[1] 5"],
    outputs: ["f32[1,1,2,1] 15 30"],
  },
  { op: "XlaEinsum", attrs: { T, equation: "i,i->" }, inputs: [VECTOR, VECTOR], outputs: ["f32[] 30"] },
  {
    op: "XlaDynamicSlice",
    attrs: { T, Tindices: "s32" },
    inputs: [VECTOR, "s32[1] 3", "const s32[1] 2"],
    outputs: ["f32[2] 3 4"],
  },
  {
    op: "XlaDynamicUpdateSlice",
    attrs: { T, Tindices: "s32" },
    inputs: [VECTOR, "f32[1] 9", "s32[1] 1"],
    outputs: ["f32[4] 1 9 3 4"],
  },
  { op: "Gather", attrs: { Tparams: T, Tindices: "s32" }, inputs: [VECTOR, "s32[2] -1 7"], outputs: ["f32[2] 1 4"] },
  {
    op: "SparseSoftmaxCrossEntropyWithLogits",
    attrs: { T },
    inputs: ["f32[1,2] 0 0", "s64[1] 2"],
    outputs: ["f32[1] nan", "f32[1,2] nan nan"],
  },
  {
    op: "Conv2DBackpropInput",
    attrs: { T, strides: [1, 1, 1, 1], padding: "VALID" },
    inputs: ["const s32[4] 1 1 1 4", "f32[1,1,2,2] 1 2 3 4", "f32[1,1,1,2] 1 10"],
    outputs: ["f32[1,1,1,4] 1 3 20 40"],
  },
];

const CASES = [...RECORDED, ...WORKED_OUT];
const titled = (cases: Recorded[]) =>
  cases.map((c) => [`${c.op}(${c.inputs.map((input) => input.split("]")[0]).join("], ")}])`, c] as const);
const failure = (code: string, text: string) =>
  expect.objectContaining({ code, message: expect.stringContaining(text) });

test.each(titled(CASES.filter(({ outputs }) => outputs)))("%s has TensorFlow's value", (_, opCase) => {
  const found = runOp(opCase);
  for (const [i, expected] of (opCase.outputs ?? []).entries())
    expect(difference(found[i], parseArray(expected))).toBeUndefined();
});

test.each(titled(CASES.filter(({ outputs }) => !outputs)))("%s is refused, as in TensorFlow", (_, opCase) => {
  expect(() => runOp(opCase)).toThrow(failure("INVALID_ARGUMENT", `'tested' (${opCase.op})`));
});

test.each<OpCase>([
  { op: "Where", attrs: { T }, inputs: [VECTOR] },
  { op: "Unique", attrs: { T }, inputs: [VECTOR] },
  {
    op: "StridedSlice",
    attrs: { T, Index: "s32", end_mask: 1 },
    inputs: [VECTOR, "s32[1] 1", "const s32[1] 0", "const s32[1] 1"],
  },
])("$op refuses a shape that depends on data", (opCase) => {
  expect(() => runOp(opCase)).toThrow(failure("UNIMPLEMENTED", "only at run time"));
});

test.each([
  [["BiasAdd", "Dequantize"], "UNIMPLEMENTED", '"Dequantize" in fused_ops'],
  [["BiasAdd", "Prelu"], "INVALID_ARGUMENT", "to be 2, got 1"],
  [[], "INVALID_ARGUMENT", "at least one op"],
])("fused_ops of %j, with one argument, is refused", (fused_ops, code, text) => {
  const inputs = ["f32[1,1] 1", "f32[1,1] 1", "f32[1] 1"];
  expect(() => runOp({ op: "_FusedMatMul", attrs: { T, fused_ops, num_args: 1 }, inputs })).toThrow(
    failure(code, text),
  );
});

test("BlockLSTM refuses a length beyond its input", () => {
  const [state, peephole] = ["f32[1,1] 0", "f32[1] 0"];
  const weights = `f32[2,4]${" 0".repeat(8)}`;
  const inputs = ["const s64[] 2", "f32[1,1,1] 0", state, state, weights, peephole, peephole, peephole, VECTOR];
  expect(() => runOp({ op: "BlockLSTM", attrs: { T }, inputs })).toThrow(failure("INVALID_ARGUMENT", "seq_len_max"));
});

test("a quantized constant reaches Dequantize", () => {
  const bound = (name: string, value: number) =>
    nodeDef(name, "Const", [], { dtype: T, value: parseArray(`f32[] ${value}`) });
  const dtype = toDataType("qint8");
  const tensor = { dtype, tensorShape: { dim: [{ size: 3 }] }, intVal: [-128, 3] };
  const graph = new Graph([
    { name: "levels", op: "Const", attr: { dtype: { type: dtype }, value: { tensor } } },
    nodeDef("read", "Identity", ["levels"], { T: "qint8" }),
    bound("min", 0),
    bound("max", 510),
    nodeDef("weights", "Dequantize", ["read", "min", "max"], { T: "qint8" }),
    nodeDef("result", "_Retval", ["weights"], { T, index: 0 }),
  ]);
  const { module } = new XlaCompiler().compileGraph({}, "dequantize", graph, []);
  expect(valuesOf(flattenLiteral(evaluateModule(module, []))[0])).toEqual([0, 262, 262]);
});

test("a resize to an absurd size allocates nothing", () => {
  const inputs = ["f32[1,1,1,1] 0", "const s32[2] 2000000000 2000000000"];
  expect(() => runOp({ op: "ResizeBilinear", attrs: { T }, inputs })).toThrow(
    failure("RESOURCE_EXHAUSTED", "2000000000"),
  );
});

test("a shape of more axes than TensorFlow allows is refused", () => {
  const inputs = [`const s32[255]${" 1".repeat(255)}`, "f32[] 0"];
  expect(() => runOp({ op: "Fill", attrs: { T }, inputs })).toThrow(failure("INVALID_ARGUMENT", "to 254, got 255"));
});

test("singular vectors and eigenvectors are right up to their signs", () => {
  const magnitudes = (op: string, input: string) =>
    runOp({ op, attrs: { T }, inputs: [input] }).map((array) =>
      valuesOf(array).map((value) => Math.abs(Number(value))),
    );
  const near = (...lists: number[][]) => lists.map((list) => list.map((value) => expect.closeTo(value, 5)));
  // 10 (0.6, 0.8)ᵀ(0, 0, 1) + 5 (0.8, -0.6)ᵀ(1, 0, 0)
  expect(magnitudes("Svd", "f32[2,3] 4 0 6 -3 0 8")).toEqual(near([10, 5], [0.6, 0.8, 0.8, 0.6], [0, 1, 0, 0, 1, 0]));
  expect(magnitudes("SelfAdjointEigV2", "f32[3,3] 2 0 0 0 3 0 0 0 1")).toEqual(
    near([1, 2, 3], [0, 1, 0, 0, 0, 1, 1, 0, 0]),
  );
});

const COUNT = 4000;
const SHAPE = `const s32[1] ${COUNT}`;
const STATEFUL: (OpCase & { mean: number; deviation: number })[] = [
  {
    op: "RandomUniform",
    attrs: { T: "s32", dtype: T, seed: 1 },
    inputs: [SHAPE],
    mean: 0.5,
    deviation: Math.sqrt(1 / 12),
  },
  { op: "RandomStandardNormal", attrs: { T: "s32", dtype: T }, inputs: [SHAPE], mean: 0, deviation: 1 },
  { op: "TruncatedNormal", attrs: { T: "s32", dtype: T }, inputs: [SHAPE], mean: 0, deviation: 0.8796 },
  {
    op: "RandomUniformInt",
    attrs: { T: "s32", Tout: "s32" },
    inputs: [SHAPE, "s32[] -3", "s32[] -1"],
    mean: -2.5,
    deviation: 0.5,
  },
  { op: "Multinomial", attrs: { T }, inputs: ["f32[1,3] 5 -inf 5", `const s32[] ${COUNT}`], mean: 1, deviation: 1 },
  {
    op: "RandomShuffle",
    attrs: { T },
    inputs: [`f32[${COUNT}]${" 0 1".repeat(COUNT / 2)}`],
    mean: 0.5,
    deviation: 0.5,
  },
];

// The bounds are over seven standard errors wide.
test.each(STATEFUL)("$op has its distribution, and new numbers in each run", (opCase) => {
  const [values, again] = [0, 1].map(() => valuesOf(runOp(opCase)[0]).map(Number));
  const average = (list: number[]) => list.reduce((total, value) => total + value) / COUNT;
  expect(Math.abs(average(values) - opCase.mean) / opCase.deviation).toBeLessThan(0.12);
  const deviation = Math.sqrt(average(values.map((value) => (value - opCase.mean) ** 2)));
  expect(Math.abs(deviation / opCase.deviation - 1)).toBeLessThan(0.1);
  expect(again).not.toEqual(values);
});

describe("the registry", () => {
  const registry = new XlaOpRegistry();
  const WITHOUT_KERNEL = {
    "XLA has no strings or files":
      "DecodeRaw MergeV2Checkpoints ParseExampleV2 RestoreV2 SaveV2 ScalarSummary ShardedFilename StaticRegexFullMatch StringJoin",
    "the graph's executor runs them itself":
      "_Arg _Retval _SwitchN Enter Exit LoopCond Merge NextIteration Switch RefEnter RefExit RefMerge RefNextIteration RefSwitch",
    "a table is filled once, as the graph is read": "InitializeTableV2 LookupTableImportV2",
    "TensorFlow has replaced them with While and TensorArrayV3": "For TensorArray",
  };

  test("every op that is defined has a kernel, or a reason to have none", () => {
    const defined = OP_TABLE.trim()
      .split("\n")
      .map((line) => line.split(" ")[0]);
    const lacking = defined.filter((op) => !registry.lookUp(op) && !Object.hasOwn(CORE_KERNELS, op));
    const excused = Object.values(WITHOUT_KERNEL).join(" ").split(" ");
    expect(lacking.filter((op) => !excused.includes(op))).toEqual([]);
  });

  test("every kernel has a definition and a test", () => {
    const tested = new Set([...CASES.filter(({ outputs }) => outputs), ...STATEFUL].map(({ op }) => op));
    expect(registry.opTypes().filter((op) => !new OpRegistry().lookUp(op) || !tested.has(op))).toEqual([]);
  });

  test("a kernel that is registered belongs to that registry alone", () => {
    const kernel = () => [];
    expect(new XlaOpRegistry().register("Relu", kernel).lookUp("Relu")).toBe(kernel);
    expect(new XlaOpRegistry().lookUp("Relu")).not.toBe(kernel);
    expect(registry.lookUp("constructor")).toBeUndefined();
  });
});

describe("a slice whose start is known only at run time", () => {
  const constant = (name: string, text: string) =>
    nodeDef(name, "Const", [], { dtype: "s32", value: parseArray(text) });
  const s32 = { T: "s32" };

  /** `op` on `x[1:3, i:end]`, where `end` is a node. What a gradient or an update writes is ones. */
  function sliced(i: number, end: string, { T = "f32", op = "StridedSlice", masks = {} } = {}) {
    const ones = nodeDef("ones", "Const", [], { dtype: T, value: parseArray(`${T}[2,2] 1 1 1 1`) });
    const operands = [op === "StridedSliceGrad" ? "shape" : "x", "begin", "end", "strides"];
    const graph = new Graph([
      nodeDef("x", "_Arg", [], { T, index: 0 }),
      nodeDef("i", "_Arg", [], { ...s32, index: 1 }),
      ...[1, 2, 3].map((n) => constant(`c${n}`, `s32[] ${n}`)),
      constant("strides", "s32[2] 1 1"),
      constant("shape", "s32[2] 3 4"),
      ones,
      nodeDef("i_plus_2", "AddV2", ["i", "c2"], s32),
      nodeDef("i_minus_2", "Sub", ["i", "c2"], s32),
      nodeDef("i_times_2", "Mul", ["i", "c2"], s32),
      nodeDef("begin", "Pack", ["c1", "i"], { ...s32, N: 2 }),
      nodeDef("end", "Pack", ["c3", end], { ...s32, N: 2 }),
      nodeDef("slice", op, op === "StridedSlice" ? operands : [...operands, "ones"], { T, Index: "s32", ...masks }),
      nodeDef("result", "_Retval", ["slice"], { T, index: 0 }),
    ]);
    const inputs = [parseArray(`${T}[3,4] 0 1 2 3 4 5 6 7 8 9 10 11`), parseArray(`s32[] ${i}`)];
    const args = inputs.map(({ dtype, shape }) => ({ kind: "parameter", type: dtype, shape }) as const);
    const { module } = new XlaCompiler().compileGraph({}, "slice", graph, args);
    return valuesOf(flattenLiteral(evaluateModule(module, inputs))[0]);
  }

  test("may stand beside known bounds", () =>
    expect(sliced(-1, "i_plus_2", { masks: { shrink_axis_mask: 2 } })).toEqual([7, 11]));
  test("may have a length that is the same in every run", () => expect(sliced(1, "i_plus_2")).toEqual([5, 6, 9, 10]));
  test("is NaN where TensorFlow's would be shorter", () => expect(sliced(3, "i_plus_2")).toEqual([NaN, NaN, NaN, NaN]));
  test.each(["i_times_2", "i_minus_2"])("is refused if its length varies, as it does up to %s", (end) =>
    expect(() => sliced(1, end)).toThrow("only at run time"),
  );

  test.each([
    ["StridedSliceGrad", [0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 0]],
    ["TensorStridedSliceUpdate", [0, 1, 2, 3, 4, 1, 1, 7, 8, 1, 1, 11]],
  ])("%s writes NaN where TensorFlow's window would be shorter", (op, inside) => {
    expect(sliced(1, "i_plus_2", { op })).toEqual(inside);
    expect(sliced(3, "i_plus_2", { op }).slice(-2)).toEqual([NaN, NaN]);
  });

  test("gets a warning if its type has no NaN, unless it is a single index", () => {
    const heard = warnings();
    sliced(1, "i_plus_2");
    sliced(1, "i_plus_2", { T: "s32", masks: { shrink_axis_mask: 2 } });
    expect(heard).toEqual([]);
    expect(sliced(1, "i_plus_2", { T: "s32" })).toEqual([5, 6, 9, 10]);
    expect(heard).toEqual([expect.stringMatching(/'slice'.*slice of s32.*past the end/)]);
  });
});
