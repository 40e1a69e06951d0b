import { arrayShape, type DType, formatShape, hostArray, tupleShape } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import * as xla from "../src/builder/ops/index.js";
import { OPCODES, parseHlo, printHlo, XlaBuilder, type XlaOp } from "../src/index.js";

type Param = (dimensions: number[], dtype?: DType) => XlaOp;

function start(): [XlaBuilder, Param] {
  const builder = new XlaBuilder("main");
  let count = 0;
  return [builder, (dimensions, dtype = "f32") => xla.parameter(builder, count++, arrayShape(dtype, dimensions))];
}

const sum = (b: XlaBuilder) => xla.createScalarAddComputation("f32", b);
const zero = (b: XlaBuilder) => xla.zero(b, "f32");

function lambda(builder: XlaBuilder, body: (x: XlaOp) => XlaOp) {
  const sub = builder.createSubBuilder("lambda");
  return sub.build(body(xla.parameter(sub, 0, arrayShape("f32"))));
}

const FLOAT_UNARY =
  "abs acos acosh asin asinh atanh cbrt ceil cos cosh erf exp expm1 floor imag log log1p logistic neg real round roundNearestEven rsqrt sign sin sinh sqrt tan tanh copy optimizationBarrier";
const functions: Record<string, unknown> = { ...xla };
const named = (name: string) => functions[name] as (...operands: XlaOp[]) => XlaOp;
type Row = [name: string, build: (p: Param, b: XlaBuilder) => XlaOp, shape: string];
const rows = (names: string, arity: number, dtype: DType, shape: string) =>
  names
    .split(" ")
    .map((name): Row => [name, (p) => named(name)(...Array.from({ length: arity }, () => p([2], dtype))), shape]);

const OPS: Row[] = [
  ...rows(FLOAT_UNARY, 1, "f32", "f32[2]"),
  ...rows("isFinite", 1, "f32", "pred[2]"),
  ...rows("clz not populationCount", 1, "s32", "s32[2]"),
  ...rows("add atan2 div max min mul pow rem sub", 2, "f32", "f32[2]"),
  ...rows("and or xor shiftLeft shiftRightArithmetic shiftRightLogical", 2, "s32", "s32[2]"),
  ...rows("eq ne lt le gt ge ltTotalOrder", 2, "f32", "pred[2]"),
  ...rows("complex", 2, "f32", "c64[2]"),
  ["a scalar broadcasts", (p) => xla.add(p([]), p([2, 3])), "f32[2,3]"],
  ["a number is a scalar", (p) => xla.sub(1, p([2], "s64")), "s64[2]"],
  ["broadcast dimensions", (p) => xla.add(p([2, 3]), p([2]), [0]), "f32[2,3]"],
  ["degenerate dimensions", (p) => xla.mul(p([2, 1]), p([1, 3])), "f32[2,3]"],
  ["both at once", (p) => xla.add(p([1, 2]), p([4, 3, 1]), [1, 2]), "f32[4,3,2]"],
  ["size 1 stretches to 0", (p) => xla.add(p([1]), p([0])), "f32[0]"],
  ["select", (p) => xla.select(p([2], "pred"), p([]), 0), "f32[2]"],
  ["select of tuples", (p, b) => xla.select(p([], "pred"), xla.tuple(b, [p([2])]), xla.tuple(b, [p([2])])), "(f32[2])"],
  ["clamp", (p) => xla.clamp(0, p([2]), 6), "f32[2]"],
  ["convert", (p) => xla.convertElementType(p([2]), "u8"), "u8[2]"],
  ["bitcastConvertType", (p) => xla.bitcastConvertType(p([2]), "u8"), "u8[2,4]"],
  ["bitcast", (p) => xla.bitcast(p([2, 3]), arrayShape("f32", [6])), "f32[6]"],
  ["reducePrecision", (p) => xla.reducePrecision(p([2]), 5, 10), "f32[2]"],
  ["constantR2", (_, b) => xla.constantR2(b, "s32", [[1, 2, 3]]), "s32[1,3]"],
  ["a tuple literal", (_, b) => xla.constantLiteral(b, [hostArray("u8", [1], [7]), []]), "(u8[1], ())"],
  ["iota", (_, b) => xla.iota(b, "s32", 3), "s32[3]"],
  ["broadcast", (p) => xla.broadcast(p([2]), [4, 3]), "f32[4,3,2]"],
  ["collapse", (p) => xla.collapse(p([2, 3, 4]), [1, 2]), "f32[2,12]"],
  ["transpose", (p) => xla.transpose(p([2, 3]), [1, 0]), "f32[3,2]"],
  ["rev", (p) => xla.rev(p([2]), [0]), "f32[2]"],
  ["sliceInDim", (p) => xla.sliceInDim(p([2, 7]), 1, 6, 2, 1), "f32[2,3]"],
  ["dynamicSlice", (p) => xla.dynamicSlice(p([5]), [p([], "s32")], [2]), "f32[2]"],
  ["dynamicUpdateSlice", (p) => xla.dynamicUpdateSlice(p([5]), p([2]), [p([], "s32")]), "f32[5]"],
  ["concatInDim", (p, b) => xla.concatInDim(b, [p([1]), p([2])], 0), "f32[3]"],
  ["pad", (p, b) => xla.pad(p([3]), zero(b), [{ low: -1, interior: 2 }]), "f32[6]"],
  ["getDimensionSize", (p) => xla.getDimensionSize(p([3]), 0), "s32[]"],
  [
    "gather",
    (p) =>
      xla.gather(
        p([5, 3]),
        p([4], "s32"),
        { offsetDims: [1], collapsedSliceDims: [0], startIndexMap: [0], indexVectorDim: 1 },
        [1, 3],
      ),
    "f32[4,3]",
  ],
  [
    "scatter",
    (p, b) =>
      xla.scatter(p([5]), p([4], "s32"), p([4]), sum(b), {
        insertedWindowDims: [0],
        scatterDimsToOperandDims: [0],
        indexVectorDim: 1,
      }),
    "f32[5]",
  ],
  ["dot", (p) => xla.dot(p([2, 3], "s8"), p([3], "s8"), { preferredElementType: "s32" }), "s32[2]"],
  ["conv", (p) => xla.conv(p([1, 2, 5, 5]), p([4, 2, 3, 3]), [2, 1], "SAME"), "f32[1,4,3,5]"],
  ["reduce", (p, b) => xla.reduce(p([2, 3]), zero(b), sum(b), [0]), "f32[3]"],
  [
    "reduceWindow",
    (p, b) => xla.reduceWindow(p([7]), zero(b), sum(b), [2], [1], [[1, 0]], { windowDilations: [3] }),
    "f32[5]",
  ],
  [
    "selectAndScatter",
    (p, b) =>
      xla.selectAndScatter(p([4]), xla.createScalarGeComputation("f32", b), [2], [2], "VALID", p([2]), zero(b), sum(b)),
    "f32[4]",
  ],
  ["map", (p, b) => xla.map(b, [p([2]), p([2])], sum(b)), "f32[2]"],
  [
    "sort",
    (p, b) => xla.sort([p([2]), p([2], "s32")], xla.createScalarLtComputation(["f32", "s32"], b)),
    "(f32[2], s32[2])",
  ],
  ["topK", (p) => xla.getTupleElement(xla.topK(p([2, 5]), 3), 1), "s32[2,3]"],
  ["call", (p, b) => xla.call(b, sum(b), [p([]), p([])]), "f32[]"],
  ["fusion", (p, b) => xla.fusion(b, [p([]), p([])], "kLoop", sum(b)), "f32[]"],
  [
    "whileLoop",
    (p, b) =>
      xla.whileLoop(
        lambda(b, (x) => xla.lt(x, 9)),
        lambda(b, xla.exp),
        p([]),
      ),
    "f32[]",
  ],
  [
    "conditional",
    (p, b) => xla.conditional(p([], "pred"), p([]), lambda(b, xla.exp), p([]), lambda(b, xla.neg)),
    "f32[]",
  ],
  ["indexed conditional", (p, b) => xla.conditional(p([], "s32"), [lambda(b, xla.isFinite)], [p([])]), "pred[]"],
  ["customCall", (p, b) => xla.customCall(b, "Sharding", [p([2])], arrayShape("f32", [2])), "f32[2]"],
  ["tokens", (p, b) => xla.addDependency(p([2]), xla.createToken(b)), "f32[2]"],
  ["fft", (p) => xla.fft(p([8]), "RFFT", [8]), "c64[5]"],
  ["cholesky", (p) => xla.cholesky(p([3, 3]), true), "f32[3,3]"],
  ["triangularSolve", (p) => xla.triangularSolve(p([3, 3]), p([3, 2]), true, true, false, "NO_TRANSPOSE"), "f32[3,2]"],
  ["batchNormTraining", (p) => xla.batchNormTraining(p([4, 2]), p([2]), p([2]), 0.5, 1), "(f32[4,2], f32[2], f32[2])"],
  ["batchNormInference", (p) => xla.batchNormInference(p([4, 2]), p([2]), p([2]), p([2]), p([2]), 0.5, 1), "f32[4,2]"],
  [
    "batchNormGrad",
    (p) => xla.batchNormGrad(p([4, 2]), p([2]), p([2]), p([2]), p([4, 2]), 0.5, 1),
    "(f32[4,2], f32[2], f32[2])",
  ],
  ["rngUniform", (p) => xla.rngUniform(p([]), p([]), arrayShape("f32", [3])), "f32[3]"],
  [
    "rngBitGenerator",
    (p) => xla.rngBitGenerator("rng_philox", p([2], "u64"), arrayShape("u32", [3])),
    "(u64[2], u32[3])",
  ],
  ["allReduce", (p, b) => xla.allReduce(p([2]), sum(b)), "f32[2]"],
  ["allGather", (p) => xla.allGather(p([2]), 0, 2, { replicaGroups: [[0, 1]] }), "f32[4]"],
  ["reduceScatter", (p, b) => xla.reduceScatter(p([4]), sum(b), 0, 2), "f32[2]"],
  ["allToAll", (p) => xla.allToAll(p([4]), 0), "f32[4]"],
  ["collectives", (p) => xla.collectivePermute(xla.collectiveBroadcast(p([4])), [[0, 0]]), "f32[4]"],
  ["device ids", (_, b) => xla.add(xla.replicaId(b), xla.partitionId(b)), "u32[]"],
];

function built(build: Row[1]) {
  const [builder, param] = start();
  return builder.build(build(param, builder));
}

describe("ops", () => {
  test.each(OPS)("%s has its shape, and prints as HLO that parses", (_, build, shape) => {
    expect(formatShape(parseHlo(printHlo(built(build).module)).entry.root.shape)).toBe(shape);
  });

  test("every opcode can be built", () => {
    const seen = new Set(
      OPS.flatMap(([, build]) => built(build).module.entry.instructions.map(({ opcode }) => opcode)),
    );
    expect(OPCODES.filter((opcode) => !seen.has(opcode))).toEqual([]);
  });

  test.each<Row>([
    [
      "sizes",
      (p) => xla.add(p([2]), p([3])),
      "add: expected sizes that are equal or 1 in dimension 0, got f32[2] and f32[3]",
    ],
    ["ranks", (p) => xla.add(p([3]), p([2, 3])), "or 1 broadcast dimensions"],
    ["order", (p) => xla.add(p([2, 2]), p([2, 2, 2]), [1, 0]), "broadcast dimensions that increase"],
    ["dtypes", (p) => xla.add(p([2]), p([2], "s32")), "to be f32[2], got s32[2]"],
    ["a fraction", (p) => xla.mul(p([2], "s32"), 0.5), "expected a value of s32, got 0.5"],
    ["an overflow", (_, b) => xla.constantR1(b, "u8", [256]), "expected a value of u8, got 256"],
    [
      "a short literal",
      (_, b) => xla.constantLiteral(b, { dtype: "f32", shape: [2], data: new Float32Array(1) }),
      "expected 2 values",
    ],
    ["another builder", (p) => xla.add(p([]), start()[1]([])), "of another builder"],
    ["a second parameter 0", (p, b) => xla.parameter(b, 0, p([]).shape), "parameter 0 is already defined"],
    ["a negative size", (p) => p([-1]), "at least 0, got -1"],
    ["a dtype", (p) => p([1], "float" as DType), "got float"],
    ["a reshape", (p) => xla.reshape(p([2]), [3]), "of 2 elements"],
    ["a tuple", (_, b) => xla.reshape(xla.tuple(b, []), []), "to be an array, got ()"],
    [
      "a reducer",
      (p, b) => xla.reduce(p([2], "s32"), xla.zero(b, "s32"), sum(b), [0]),
      "the parameters of the reducer",
    ],
  ])("the wrong call throws: %s", (_, build, message) => {
    const [builder, param] = start();
    expect(() => build(param, builder)).toThrow(
      expect.objectContaining({ code: "INVALID_ARGUMENT", message: expect.stringContaining(message) }),
    );
    expect(builder.build(zero(builder)).programShape.result).toEqual(arrayShape("f32"));
  });
});

describe("XlaBuilder", () => {
  test("the root is the last op, and a built computation does not change", () => {
    const [builder, p] = start();
    const x = xla.neg(p([2]));
    const first = builder.build();
    xla.tuple(builder, [x, p([])]);
    expect(first.module.entry.instructions.map(({ opcode }) => opcode)).toEqual(["parameter", "negate"]);
    expect(builder.getProgramShape().result).toEqual(tupleShape([x.shape, arrayShape("f32")]));
  });

  test("an empty builder and a gap in the parameters are errors", () => {
    const [builder] = start();
    expect(() => builder.build()).toThrow("at least one op");
    xla.parameter(builder, 1, arrayShape("f32"));
    expect(() => builder.build()).toThrow("without gaps");
    expect(() => builder.getProgramShape()).toThrow("0 is missing");
  });

  test("layouts, names, metadata and aliases reach the module", () => {
    const [builder] = start();
    const shape = arrayShape("f32", [2, 3], { minorToMajor: [0, 1] });
    const x = xla.parameter(builder, 0, shape, "x");
    builder.setOpMetadata({ opName: "layer" });
    xla.tuple(builder, [xla.neg(x)]);
    builder.setUpAlias([0], 0, []);
    const { module, programShape } = builder.build();
    expect(programShape.parameters).toEqual([shape]);
    expect(printHlo(module)).toContain("x = f32[2,3]{0,1} parameter(0)");
    expect(module.entry.root.metadata).toEqual({ opName: "layer" });
    expect(module.inputOutputAlias).toEqual([
      { outputIndex: [0], parameterNumber: 0, parameterIndex: [], kind: "may-alias" },
    ]);
    builder.setUpAlias([1], 0, []);
    expect(() => builder.build()).toThrow("has no element {1}");
  });

  test("a constant's subgraph holds only what it needs", () => {
    const [builder, p] = start();
    const three = xla.constantR0(builder, "f32", 3);
    const [variable, random] = [xla.add(p([]), three), xla.rngNormal(three, three, three.shape)];
    const nine = xla.mul(three, three);
    expect([variable, random, nine].map((op) => builder.isConstant(op))).toEqual([false, false, true]);
    const { instructions } = builder.buildConstantSubGraph(nine).module.entry;
    expect(instructions.map(({ opcode }) => opcode)).toEqual(["constant", "multiply"]);
  });
});
