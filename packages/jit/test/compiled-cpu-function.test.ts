import { CpuDevice } from "@hloom/backend-cpu";
import { tensorflow } from "@hloom/proto/tensorflow";
import { parseText } from "@hloom/proto/text";
import { arrayShape, compatible, type TupleShape } from "@hloom/shape";
import { describe, expect, onTestFinished, test } from "vitest";
import { type JitCompileOptions, XlaCompiledCpuFunction, XlaJitCompiledCpuFunction } from "../src/index.js";

const { DT_INT32 } = tensorflow.DataType;

const sumGraph = (sumAttrs = {}): tensorflow.IGraphDef => ({
  node: [
    { name: "x", op: "Placeholder", attr: { dtype: { type: DT_INT32 } } },
    { name: "y", op: "Placeholder", attr: { dtype: { type: DT_INT32 } } },
    { name: "sum", op: "Add", input: ["x", "y"], attr: { T: { type: DT_INT32 }, ...sumAttrs } },
  ],
});

const sumConfig = (shape?: tensorflow.ITensorShapeProto): tensorflow.tf2xla.IConfig => ({
  feed: [
    { id: { nodeName: "x" }, name: "x_name", shape },
    { id: { nodeName: "y" }, name: "y_name", shape },
  ],
  fetch: [{ id: { nodeName: "sum" }, name: "sum_name" }],
});

async function instantiate(
  graph: tensorflow.IGraphDef,
  config: tensorflow.tf2xla.IConfig,
  options?: JitCompileOptions,
) {
  const jit = await XlaJitCompiledCpuFunction.compile(graph, config, options);
  const fn = new XlaCompiledCpuFunction(jit.staticData);
  onTestFinished(() => {
    fn.dispose();
    jit.dispose();
  });
  return { jit, fn };
}

describe("XlaJitCompiledCpuFunction", () => {
  test("Sum", async () => {
    const { fn } = await instantiate(sumGraph(), sumConfig());

    fn.argData(0)[0] = 10;
    fn.argData(1)[0] = 32;
    expect(fn.run()).toBe(true);
    expect(fn.errorMsg).toBe("");
    expect(fn.resultData(0)[0]).toBe(42);

    fn.argData(0)[0] = 100;
    fn.argData(1)[0] = 320;
    expect(fn.run()).toBe(true);
    expect(fn.errorMsg).toBe("");
    expect(fn.resultData(0)[0]).toBe(420);

    expect(fn.hasNameIndices()).toBe(true);
    expect(fn.lookupArgIndex("x_name")).toBe(0);
    expect(fn.lookupArgIndex("y_name")).toBe(1);
    for (const name of ["", "x", "y", "sum", "sum_name"]) expect(fn.lookupArgIndex(name)).toBe(-1);
    expect(fn.lookupResultIndex("sum_name")).toBe(0);
    for (const name of ["", "x", "y", "sum", "x_name", "y_name"]) expect(fn.lookupResultIndex(name)).toBe(-1);

    const s32 = arrayShape("s32", []);
    const { parameters, result } = fn.programShape;
    expect(parameters).toHaveLength(2);
    expect(compatible(parameters[0], s32)).toBe(true);
    expect(compatible(parameters[1], s32)).toBe(true);
    expect(result.kind).toBe("tuple");
    expect((result as TupleShape).elements).toHaveLength(1);
    expect(compatible((result as TupleShape).elements[0], s32)).toBe(true);
  });

  test("SumWithJunkAttr", async () => {
    const device = new CpuDevice();
    await expect(
      XlaJitCompiledCpuFunction.compile(sumGraph({ junk: { type: DT_INT32 } }), sumConfig(), { device }),
    ).rejects.toMatchObject({ code: "INVALID_ARGUMENT", message: expect.stringContaining("junk") });
    expect(device.bytesInUse).toBe(0);
  });
});

test("views stay on the function's memory as the heap grows, and each instance has its own", async () => {
  const device = new CpuDevice();
  const { jit, fn } = await instantiate(sumGraph(), sumConfig({ dim: [{ size: 5 }] }), { device });
  const other = new XlaCompiledCpuFunction(jit.staticData);
  const [x, y, sum] = [fn.argData(0), fn.argData(1), fn.resultData(0)] as Int32Array[];
  device.allocator.deallocate(device.allocator.allocate(2 ** 26));
  x.set([1, 2, 3, 4, 5]);
  y.fill(10);
  const before = device.bytesInUse;
  expect([fn.run(), other.run()]).toEqual([true, true]);
  expect(Array.from(sum)).toEqual([11, 12, 13, 14, 15]);
  expect(Array.from(other.resultData(0) as Int32Array)).toEqual([0, 0, 0, 0, 0]);
  expect(device.bytesInUse).toBe(before);

  expect(() => fn.argData(2)).toThrow(/expected an index below 2/);
  jit.dispose();
  expect(fn.run()).toBe(false);
  expect(fn.errorMsg).toMatch(/disposed/);
  for (const instance of [fn, other]) instance.dispose();
  expect(device.bytesInUse).toBe(0);
});

test("a run leaves its arguments alone, and a variable that it does not assign to", async () => {
  const graph = sumGraph();
  const type = { dtype: { type: DT_INT32 } };
  graph.node?.splice(
    1,
    1,
    { name: "v", op: "VarHandleOp", attr: { ...type, shape: { shape: {} } } },
    { name: "y", op: "ReadVariableOp", input: ["v"], attr: type },
  );
  const { fn } = await instantiate(graph, {
    feed: [{ id: { nodeName: "x" } }],
    fetch: ["sum", "x", "y"].map((nodeName) => ({ id: { nodeName } })),
    variable: [{ nodeName: "v" }],
  });
  fn.argData(0)[0] = 1;
  fn.argData(1)[0] = 2;
  expect([fn.run(), fn.run(), fn.hasNameIndices()]).toEqual([true, true, false]);
  expect([0, 1, 2, 3].map((i) => fn.resultData(i)[0])).toEqual([3, 1, 2, 2]);
});

test("a variable is an argument that keeps what a run assigns to it", async () => {
  const float = (key: string) => `attr { key: "${key}" value { type: DT_FLOAT } }`;
  const graph = parseText(
    "tensorflow.GraphDef",
    tensorflow.GraphDef,
    `node { name: "step" op: "Placeholder" ${float("dtype")} }
     node { name: "v" op: "VarHandleOp" ${float("dtype")} attr { key: "shape" value { shape {} } } }
     node { name: "add" op: "AssignAddVariableOp" input: ["v", "step"] ${float("dtype")} }
     node { name: "read" op: "ReadVariableOp" input: ["v", "^add"] ${float("dtype")} }`,
  );
  const config = parseText(
    "tensorflow.tf2xla.Config",
    tensorflow.tf2xla.Config,
    `feed { id { node_name: "step" } } fetch { id { node_name: "read" } }
     variable { node_name: "v" name: "total" type: DT_FLOAT }`,
  );
  const { fn } = await instantiate(graph, config);
  expect([fn.numArgs, fn.numVariables, fn.lookupVariableIndex("total"), fn.lookupArgIndex("")]).toEqual([2, 1, 1, -1]);
  fn.argData(0)[0] = 1.5;
  fn.argData(1)[0] = 10;
  expect([fn.run(), fn.run()]).toEqual([true, true]);
  expect([fn.resultData(0)[0], fn.argData(1)[0]]).toEqual([13, 13]);
});
