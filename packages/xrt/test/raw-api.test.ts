// The cases of XRT's raw_api_test, under their names there.
import {
  add,
  broadcast,
  constantR0,
  conv,
  convertElementType,
  createScalarAddComputation,
  dotGeneral,
  getTupleElement,
  mul,
  ne,
  reduceAll,
  sub,
  tuple,
  zero,
} from "@hloom/hlo/ops";
import {
  arrayShape,
  asArray,
  byteSize,
  hostArray,
  type Literal,
  leafShapes,
  type Shape,
  tupleShape,
} from "@hloom/shape";
import { expect, test } from "vitest";
import {
  decodeLiteral,
  decodeProgramShape,
  encodeAllocation,
  encodeChainedPlan,
  encodeComputation,
  encodeExecutionConfig,
  encodeLiteral,
  encodeTupleNode,
  type Handle,
  type Xrt,
} from "../src/index.js";
import { build, describeOn, f32, failure, startXrt } from "./support.js";

const SCALAR = arrayShape("f32");
const PAIR = arrayShape("f32", [2]);
const KEEP = encodeExecutionConfig({ releaseInputHandles: false, releaseCompilationHandle: false });
const RELEASE = encodeExecutionConfig({ releaseInputHandles: true, releaseCompilationHandle: true });
const EXPLODE = encodeExecutionConfig({
  releaseInputHandles: true,
  releaseCompilationHandle: true,
  returnExplodedTuple: true,
});

const scalar = (value: number) => hostArray("f32", [], [value]);
const matrix = (...values: number[]) => hostArray("f32", [2, 2], values);
const intMatrix = (...values: number[]) => hostArray("s32", [2, 2], values);
const columnMajor = (...dimensions: number[]) => arrayShape("f32", dimensions, { minorToMajor: [0, 1] });

const TWO_ELEMENT_TUPLE = [f32(1, 3), intMatrix(4, 5, 6, 7)];
const NESTED_TUPLE = [TWO_ELEMENT_TUPLE, scalar(12)];

const ADD_AND_SCALE = encodeComputation(build("AddAndScale", [PAIR, PAIR], ([x, y]) => mul(add(x, y), 3)));
const SUB_AND_SCALE = encodeComputation(build("SubAndScale", [PAIR, PAIR], ([x, y]) => mul(sub(x, y), 11)));
const ADD_AND_TUPLE = encodeComputation(build("AddAndTuple", [PAIR, PAIR], ([x, y], b) => tuple(b, [add(x, y)])));

const allocateAll = (xrt: Xrt, ...literals: Literal[]) =>
  Promise.all(literals.map((literal) => xrt.allocate(encodeAllocation(literal))));
const read = async (xrt: Xrt, handle: Handle) => decodeLiteral(await xrt.readLiteral(handle));
const readAndRelease = async (xrt: Xrt, handle: Handle) => decodeLiteral(await xrt.readLiteralAndRelease(handle));

describeOn(["cpu", "native", "webgpu"], (open, platform) => {
  const start = async () => startXrt(await open());

  test("AllocFromTensor", async () => {
    const xrt = await start();
    const handle = await xrt.allocateFromTensor([matrix(4, 5, 6, 7)], { layouts: [1, 0] });
    expect(await readAndRelease(xrt, handle)).toEqual(matrix(4, 5, 6, 7));
  });

  test("AllocUninitialized", async () => {
    const xrt = await start();
    const handle = await xrt.allocateUninitialized("f32", [2, 2]);
    expect(await read(xrt, handle)).toMatchObject({ dtype: "f32", shape: [2, 2] });
    await xrt.writeLiteral(handle, encodeLiteral(matrix(9, 2, 4, 1)));
    expect(await readAndRelease(xrt, handle)).toEqual(matrix(9, 2, 4, 1));
  });

  test("AllocFromTensorTuple", async () => {
    const xrt = await start();
    const tensors = [matrix(4, 5, 6, 7), matrix(14, -5, 16, 17)];
    const handle = await xrt.allocateFromTensor(tensors, { layouts: [1, 0, 1, 0] });
    expect(await readAndRelease(xrt, handle)).toEqual(tensors);
  });

  test("AllocFromTensorTupleSingle", async () => {
    const xrt = await start();
    const handle = await xrt.allocateFromTensor([matrix(4, 5, 6, 7)], { layouts: [1, 0], makeTuple: true });
    expect(await readAndRelease(xrt, handle)).toEqual([matrix(4, 5, 6, 7)]);
  });

  test("AllocFromTensorRelayout", async () => {
    const xrt = await start();
    const handle = await xrt.allocateFromTensor([matrix(4, 5, 6, 7)], { layouts: [0, 1] });
    expect(await readAndRelease(xrt, handle)).toEqual(matrix(4, 6, 5, 7));
  });

  test("AllocAndRewrite", async () => {
    const xrt = await start();
    const [handle] = await allocateAll(xrt, intMatrix(4, 5, 6, 7));
    expect(await read(xrt, handle)).toEqual(intMatrix(4, 5, 6, 7));
    expect(await xrt.writeLiteral(handle, encodeLiteral(intMatrix(9, 2, 4, 1)))).toBe(handle);
    expect(await read(xrt, handle)).toEqual(intMatrix(9, 2, 4, 1));
    await xrt.releaseAllocationHandle(BigInt64Array.of(handle));
  });

  test("AllocReleaseMany", async () => {
    const xrt = await start();
    const handles = await allocateAll(xrt, intMatrix(4, 5, 6, 7), intMatrix(6, 7, 4, 5));
    expect(xrt.metrics().allocations).toBe(2);
    await xrt.releaseAllocationHandle(BigInt64Array.from(handles));
    expect(xrt.metrics().allocations).toBe(0);
  });

  test("CompileAndReleaseMany", async () => {
    const xrt = await start();
    const compilations = await Promise.all([xrt.compile(ADD_AND_SCALE), xrt.compile(ADD_AND_TUPLE)]);
    expect(xrt.metrics().compilations).toBe(2);
    await xrt.releaseCompilationHandle(BigInt64Array.from(compilations, ({ handle }) => handle));
    expect(xrt.metrics().compilations).toBe(0);
  });

  test("AllocAndClearAll", async () => {
    const xrt = await start();
    const [handle] = await allocateAll(xrt, intMatrix(4, 5, 6, 7));
    expect(await xrt.releaseAllAllocations()).toBeUndefined();
    await expect(xrt.readLiteral(handle)).rejects.toEqual(failure("NOT_FOUND"));
  });

  test("ReadAndWriteState", async () => {
    const xrt = await start();
    const [handle] = await allocateAll(xrt, TWO_ELEMENT_TUPLE);
    const [literal] = await Promise.all([read(xrt, handle), xrt.releaseAllocationHandle(handle)]);
    expect(literal).toEqual(TWO_ELEMENT_TUPLE);
  });

  test("ReadAndWriteStateAutoFree", async () => {
    const xrt = await start();
    const [handle] = await allocateAll(xrt, TWO_ELEMENT_TUPLE);
    expect(await readAndRelease(xrt, handle)).toEqual(TWO_ELEMENT_TUPLE);
    expect(xrt.metrics().deviceBytes).toBe(0);
  });

  test("SubBuffer", async () => {
    const xrt = await start();
    const [base] = await allocateAll(xrt, NESTED_TUPLE);
    const sub0 = await xrt.subTuple(base, [0]);
    const sub1 = await xrt.subTuple(base, [1]);
    const sub00 = await xrt.subTupleAndRelease(base, [0, 0]);
    expect(await readAndRelease(xrt, sub0)).toEqual(TWO_ELEMENT_TUPLE);
    expect(await readAndRelease(xrt, sub1)).toEqual(scalar(12));
    expect(await readAndRelease(xrt, sub00)).toEqual(f32(1, 3));
    expect(xrt.metrics().buffers).toBe(0);
  });

  test("MakeTuple", async () => {
    const xrt = await start();
    const [handle0, handle1] = await allocateAll(xrt, TWO_ELEMENT_TUPLE, scalar(12));
    const handle2 = await xrt.makeTuple(encodeTupleNode({ inputIndex: 0, releaseInputHandle: true }), [handle0]);
    const nested = { tuples: [{ inputIndex: 0 }, { tuples: [{ inputIndex: 0 }, { inputIndex: 1 }] }] };
    const handle3 = await xrt.makeTuple(encodeTupleNode(nested), [handle1, handle2]);
    const flipped = { tuples: [1, 0].map((inputIndex) => ({ inputIndex, releaseInputHandle: true })) };
    const handle4 = await xrt.makeTuple(encodeTupleNode(flipped), [handle1, handle2]);
    expect(await readAndRelease(xrt, handle3)).toEqual([scalar(12), [scalar(12), TWO_ELEMENT_TUPLE]]);
    expect(await readAndRelease(xrt, handle4)).toEqual(NESTED_TUPLE);
    expect(xrt.metrics()).toMatchObject({ allocations: 0, buffers: 0 });
  });

  test("ExecuteChainedOpByOp", async () => {
    const xrt = await start();
    const [addScale, subScale] = await Promise.all([xrt.compile(ADD_AND_SCALE), xrt.compile(SUB_AND_SCALE)]);
    const inputs = await allocateAll(xrt, f32(1, 2), f32(8, 5));
    const [result0] = await xrt.execute(addScale.handle, KEEP, inputs);
    const [result1] = await xrt.execute(subScale.handle, KEEP, inputs);
    const [result] = await xrt.execute(addScale.handle, KEEP, [result0, result1]);
    expect(await readAndRelease(xrt, result)).toEqual(f32(-150, -36));
  });

  test("ExecuteChained", async () => {
    const xrt = await start();
    const [addScale, subScale] = await Promise.all([xrt.compile(ADD_AND_SCALE), xrt.compile(SUB_AND_SCALE)]);
    const [p0, p1] = await allocateAll(xrt, f32(1, 2), f32(8, 5));
    const plan = encodeChainedPlan([
      { dataHandle: p0 },
      { dataHandle: p1 },
      { computationHandle: addScale.handle, inputs: [{ opIndex: 0 }, { opIndex: 1 }] },
      { computationHandle: subScale.handle, inputs: [{ opIndex: 0 }, { opIndex: 1 }] },
      { computationHandle: addScale.handle, inputs: [{ opIndex: 2 }, { opIndex: 3 }], outputs: [{ resultIndex: 0 }] },
    ]);
    const handles = await xrt.executeChained(plan, new Uint8Array());
    expect(handles).toHaveLength(1);
    expect(await readAndRelease(xrt, handles[0])).toEqual(f32(-150, -36));
    expect(xrt.metrics().buffers).toBe(2);
  });

  test("CompileAndExecute", async () => {
    const xrt = await start();
    const { handle, programShape } = await xrt.compile(ADD_AND_SCALE);
    const [result] = await xrt.execute(handle, RELEASE, await allocateAll(xrt, f32(1, 2), f32(8, 5)));
    expect(await readAndRelease(xrt, result)).toEqual(f32(27, 21));
    expect(decodeProgramShape(programShape).parameters).toHaveLength(2);
    expect(xrt.metrics()).toMatchObject({ allocations: 0, compilations: 0 });
  });

  test("CompileAndExecuteWithArgumentVector", async () => {
    const xrt = await start();
    const { handle, programShape } = await xrt.compile(ADD_AND_SCALE);
    const packed = BigInt64Array.from(await allocateAll(xrt, f32(1, 2), f32(8, 5)));
    const [result] = await xrt.execute(handle, RELEASE, [packed]);
    expect(await readAndRelease(xrt, result)).toEqual(f32(27, 21));
    expect(decodeProgramShape(programShape).parameters).toHaveLength(2);
  });

  test("CompileWithXlaReturnShapes", async () => {
    const client = await open();
    const xrt = startXrt(client);
    const parameters = [tupleShape([arrayShape("bf16", [32, 3, 128, 128]), arrayShape("bf16", [3, 3, 5, 5])])];
    const computation = build("XrtXlaShapes", parameters, ([p]) =>
      conv(getTupleElement(p, 0), getTupleElement(p, 1), [1, 1], "SAME"),
    );
    const result = arrayShape("bf16", asArray(computation.programShape.result).dimensions);
    const compiled = await xrt.compile(encodeComputation(computation, { parameters, result }));
    await xrt.releaseCompilationHandle(compiled.handle);

    const shape = decodeProgramShape(compiled.programShape);
    using local = await client.compile(computation, { argumentLayouts: parameters, resultLayout: result });
    const layoutsOf = (of: Shape) => leafShapes(of).map((leaf) => leaf.shape.layout?.minorToMajor);
    expect(shape.parameters).toHaveLength(1);
    expect(layoutsOf(shape.parameters[0])).toEqual(layoutsOf(local.programShape.parameters[0]));
    expect(layoutsOf(shape.result)).toEqual(layoutsOf(local.programShape.result));
    expect(layoutsOf(shape.result)).toEqual([[3, 2, 1, 0]]);
  });

  test("DotGeneralWithLayoutTest", async () => {
    const xrt = await start();
    const [parameters, result] = [[columnMajor(2, 2), columnMajor(2, 1)], columnMajor(2, 1)];
    const dot = build("Dot", parameters, ([x, y]) =>
      dotGeneral(x, y, { lhsContractingDims: [1], rhsContractingDims: [0] }),
    );
    const { handle } = await xrt.compile(encodeComputation(dot, { parameters, result }));
    const p0 = await xrt.allocate(encodeAllocation(matrix(1, 2, 3, 4), parameters[0]));
    const p1 = await xrt.allocate(encodeAllocation(hostArray("f32", [2, 1], [8, 5]), parameters[1]));
    const [product] = await xrt.execute(handle, RELEASE, [p0, p1]);
    expect(await xrt.readLiteralAndRelease(product)).toEqual(encodeLiteral(hostArray("f32", [2, 1], [18, 44]), result));
  });

  test("CompileAndExecuteZeroArg", async () => {
    const xrt = await start();
    const onePlusTwo = build("OnePlusTwo", [], (_, b) => add(constantR0(b, "f32", 1), constantR0(b, "f32", 2)));
    const { handle } = await xrt.compile(encodeComputation(onePlusTwo));
    const [result] = await xrt.execute(handle, RELEASE, []);
    expect(await readAndRelease(xrt, result)).toEqual(scalar(3));
  });

  test("CompileAndExecuteReturnTuple", async () => {
    const xrt = await start();
    const { handle } = await xrt.compile(ADD_AND_TUPLE);
    const [result] = await xrt.execute(handle, RELEASE, await allocateAll(xrt, f32(1, 2), f32(8, 5)));
    expect(await readAndRelease(xrt, result)).toEqual([f32(9, 7)]);
  });

  test("CompileAndExecuteReturnExplodedTuple", async () => {
    const xrt = await start();
    const addAndSub = build("AddAndSubTuple", [SCALAR, SCALAR], ([x, y], b) => tuple(b, [add(x, y), sub(x, y)]));
    const { handle } = await xrt.compile(encodeComputation(addAndSub));
    const results = await xrt.execute(handle, EXPLODE, await allocateAll(xrt, scalar(12), scalar(3)));
    expect(await Promise.all(results.map((result) => readAndRelease(xrt, result)))).toEqual([scalar(15), scalar(9)]);
  });

  test("LeakCompilationReference", async () => {
    const xrt = await start();
    await xrt.compile(ADD_AND_TUPLE);
    expect(xrt.metrics().compilations).toBe(1);
  });

  test("CompileAndExecuteWithReusedBuffers", async () => {
    const xrt = await start();
    const computation = build("ReuseBuffer", [tupleShape([PAIR, PAIR])], ([p], builder) => {
      const [p0, p1] = [getTupleElement(p, 0), getTupleElement(p, 1)];
      builder.setUpAlias([1], 0, [0]);
      builder.setUpAlias([0], 0, [1]);
      return tuple(builder, [add(p0, p1), sub(p0, p1), p0, p1]);
    });
    const { handle } = await xrt.compile(encodeComputation(computation));
    const [input] = await allocateAll(xrt, [f32(1, 2), f32(5, 9)]);
    const config = encodeExecutionConfig({ releaseInputHandles: false, releaseCompilationHandle: true });

    const [result] = await xrt.execute(handle, config, [input]);

    expect(await read(xrt, result)).toEqual([f32(6, 11), f32(-4, -7), f32(1, 2), f32(5, 9)]);
    await xrt.releaseAllocationHandle(result);
    expect(await read(xrt, input)).toEqual([f32(-4, -7), f32(6, 11)]);
    await xrt.releaseAllocationHandle(input);
  });

  test("CompileAndExecuteWithS64Argument", async () => {
    const xrt = await start();
    const [shape, s64] = [arrayShape("s64"), (value: bigint) => hostArray("s64", [], [value])];
    const compiled = await xrt.compile(encodeComputation(build("AddS64", [shape, shape], ([x, y]) => add(x, y))));
    const [result] = await xrt.execute(compiled.handle, EXPLODE, await allocateAll(xrt, s64(11031965n), s64(4091934n)));
    expect(await readAndRelease(xrt, result)).toEqual(s64(15123899n));
    expect(decodeProgramShape(compiled.programShape).parameters).toHaveLength(2);
    expect(decodeProgramShape(compiled.programShape).result).toMatchObject({ dtype: "s64" });
  });

  test("TestDeviceMemoryCompaction", async () => {
    const xrt = await start();
    const based = (base: number) => [f32(base, base + 1), matrix(base + 2, base + 3, base + 4, base + 5)];
    const literals = Array.from({ length: 32 }, (_, i) => based(i * 4));
    const handles = await allocateAll(xrt, ...literals);
    const isOdd = (_: unknown, i: number) => i % 2 === 1;
    await xrt.releaseAllocationHandle(handles.filter((handle, i) => !isOdd(handle, i)));

    await xrt.compactAllocations();

    expect(await Promise.all(handles.filter(isOdd).map((handle) => read(xrt, handle)))).toEqual(literals.filter(isOdd));
  });

  test("TestDeviceMemorySwap", { timeout: 300_000 }, async () => {
    const shape = arrayShape("f32", [5000, 5000]);
    const memoryBudget = 350e6;
    const xrt = startXrt(await open({ memoryBudget }));
    const spread = build("BroadcastComputation", [SCALAR], ([x]) => broadcast(x, shape.dimensions));
    const differences = build("IsEqualComputation", [shape, shape], ([x, y], builder) => {
      const differs = convertElementType(ne(sub(x, y), zero(builder, "f32")), "s32");
      return reduceAll(differs, zero(builder, "s32"), createScalarAddComputation("s32", builder));
    });
    const [fill, compare] = await Promise.all([spread, differences].map((c) => xrt.compile(encodeComputation(c))));
    const [p0] = await allocateAll(xrt, scalar(0.90434));

    // A software GPU takes ten seconds for each comparison.
    const beyondBudget = platform === "cpu" ? 8 : 1;
    const count = beyondBudget + Math.floor(memoryBudget / byteSize(shape));
    const handles: Handle[] = [];
    for (let i = 0; i < count; i++) handles.push(...(await xrt.execute(fill.handle, KEEP, [p0])));
    expect(handles).toHaveLength(count);
    expect(xrt.metrics().swappedBytes).toBe(beyondBudget * byteSize(shape));

    for (let i = 0; i + 1 < count; i++) {
      const [result] = await xrt.execute(compare.handle, KEEP, [handles[i], handles[i + 1]]);
      expect(await read(xrt, result)).toEqual(hostArray("s32", [], [0]));
    }
    expect(xrt.metrics().swapIns).toBeGreaterThanOrEqual(beyondBudget);
    const [{ data }] = await xrt.readToTensor(handles[0]);
    expect([data.at(0), data.at(-1)]).toEqual([Math.fround(0.90434), Math.fround(0.90434)]);
  });
});
