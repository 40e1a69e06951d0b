import { evaluateModule } from "@hloom/interpreter";
import { formatShape, hostArray } from "@hloom/shape";
import { expect, test } from "vitest";
import {
  convertGraphDefToXla,
  FunctionLibraryDefinition,
  nodeDef,
  type XlaArgument,
  XlaCompiler,
} from "../src/index.js";
import { FLOAT, f32, failureOf, functionOf, placeholder, s32 } from "./support.js";

const VECTOR: XlaArgument = { kind: "parameter", type: "f32", shape: [2] };
const RESHAPE = functionOf(
  "reshape",
  { x: "f32", shape: "s32" },
  [nodeDef("y", "Reshape", ["x", "shape"], FLOAT)],
  [["y", "f32"]],
);
const ACCUMULATE = functionOf(
  "accumulate",
  { total: "resource", x: "f32" },
  [
    nodeDef("before", "ReadVariableOp", ["total"], { dtype: "f32" }),
    nodeDef("add", "AssignAddVariableOp", ["total", "x", "^before"], { dtype: "f32" }),
  ],
  [["before", "f32"]],
);
const compiler = new XlaCompiler({ flibDef: new FunctionLibraryDefinition({ function: [RESHAPE, ACCUMULATE] }) });

test("a constant argument is no parameter, and can be a shape", () => {
  const shape: XlaArgument = { kind: "constant", type: "s32", shape: [2], constantValue: s32(-1, 1) };
  const result = compiler.compileFunction({}, { name: "reshape" }, [VECTOR, shape]);
  expect(result.inputMapping).toEqual([0]);
  expect(result.outputs).toEqual([{ type: "f32", shape: [2, 1] }]);
  expect(evaluateModule(result.module, [f32(1, 2)])).toEqual([hostArray("f32", [2, 1], [1, 2])]);
});

test("a shape that is a parameter is refused by node and input", async () => {
  const compile = () => compiler.compileFunction({}, { name: "reshape" }, [VECTOR, { ...VECTOR, type: "s32" }]);
  expect(await failureOf(compile)).toMatch(/Node 'y' \(Reshape\): input 1 \(shape\) must be a compile-time constant/);
});

test("a resource that is written comes back after the outputs", () => {
  const result = compiler.compileFunction({}, { name: "accumulate" }, [{ ...VECTOR, kind: "resource" }, VECTOR]);
  expect(result.resourceUpdates).toEqual([{ inputIndex: 0, modified: true, type: "f32", shape: [2] }]);
  expect(evaluateModule(result.module, [f32(1, 2), f32(10, 20)])).toEqual([f32(1, 2), f32(11, 22)]);
});

test("a single op takes a tuple and gives a bare array when asked to", () => {
  const options = { useTupleArg: true, alwaysReturnTuple: false };
  const result = compiler.compileSingleOp(options, nodeDef("op", "Sub", [], FLOAT), [VECTOR, VECTOR]);
  expect(result.xlaInputShapes.map((shape) => formatShape(shape))).toEqual(["(f32[2], f32[2])"]);
  expect(evaluateModule(result.module, [[f32(5, 5), f32(1, 2)]])).toEqual(f32(4, 3));
});

test.each<[XlaArgument[], RegExp]>([
  [[VECTOR], /Expected 2 arguments/],
  [[VECTOR, VECTOR], /Node 'shape'.*expected s32, got f32\[2\]/],
  [[{ ...VECTOR, shape: [-1] }, VECTOR], /Argument 0: expected a shape with no unknown dimension/],
  [[VECTOR, { kind: "constant", type: "s32", shape: [1] }], /Argument 1: expected a constantValue of s32\[1\]/],
])("wrong arguments are named: %#", async (args, message) => {
  expect(await failureOf(() => compiler.compileFunction({}, { name: "reshape" }, args))).toMatch(message);
});

const GRAPH = {
  node: [
    placeholder("x", "f32"),
    nodeDef("v", "VariableV2", [], { dtype: "f32", shape: [2] }),
    nodeDef("sum", "AssignAdd", ["v", "x"], FLOAT),
  ],
};
const CONFIG = {
  feed: [{ id: { nodeName: "x" }, shape: { dim: [{ size: 2 }] } }],
  fetch: [{ id: { nodeName: "sum" } }],
};

test("a config's variable is a parameter, and a result unless it is read-only", async () => {
  const { module } = convertGraphDefToXla(GRAPH, { ...CONFIG, variable: [{ nodeName: "v" }] });
  expect(evaluateModule(module, [f32(1, 2), f32(10, 20)])).toEqual([f32(11, 22), f32(11, 22)]);
  const readOnly = { ...CONFIG, variable: [{ nodeName: "v", readonly: true }] };
  expect(await failureOf(() => convertGraphDefToXla(GRAPH, readOnly))).toMatch(/v is read-only/);
});

test("a GraphDef's own variable has no value", async () => {
  expect(await failureOf(() => convertGraphDefToXla(GRAPH, CONFIG))).toMatch(
    /FAILED_PRECONDITION.*variable v has no value/,
  );
});

test("a config needs fetches, and distinct names", async () => {
  expect(await failureOf(() => convertGraphDefToXla(GRAPH, {}))).toMatch(/fetches must be specified/);
  const fetch = [CONFIG.fetch[0], CONFIG.fetch[0]].map((entry) => ({ ...entry, name: "y" }));
  expect(await failureOf(() => convertGraphDefToXla(GRAPH, { ...CONFIG, fetch }))).toMatch(/duplicate fetch name: y/);
});
