import { CpuDevice, cpuBackend } from "@hloom/backend-cpu";
import { parseHlo, XlaBuilder } from "@hloom/hlo";
import { add, customCall, getTupleElement, mul, parameter, sub, tuple } from "@hloom/hlo/ops";
import { arrayShape, hostArray, TOKEN_SHAPE, tupleShape } from "@hloom/shape";
import { literalToProto } from "@hloom/shape/proto";
import { expect, test } from "vitest";
import { LocalClient } from "../src/index.js";
import { literalProtoToShapedBuffer, shapedBufferToLiteralProto } from "../src/proto.js";
import { bytesInUse, describeOn, f32, failure, TestAllocator } from "./platforms.js";

const PAIR = arrayShape("f32", [2]);
const COLUMN_MAJOR = arrayShape("s32", [2, 3], { minorToMajor: [0, 1] });

/** x + y, written over x if there is an `alias`. */
function sum(alias?: "may-alias" | "must-alias") {
  const builder = new XlaBuilder("sum");
  add(parameter(builder, 0, PAIR, "x"), parameter(builder, 1, PAIR, "y"));
  if (alias) builder.setUpAlias([], 0, [], alias);
  return builder.build();
}

describeOn(["cpu", "native", "webgpu", "interpreter"], (open) => {
  test("tuples, tokens and empty arrays go to the device and come back", async () => {
    const client = await open();
    const literal = [[hostArray("s8", [3], [-1, 2, 3]), []], f32(), hostArray("u64", [], [2n ** 64n - 1n])];
    const shape = tupleShape([
      tupleShape([arrayShape("s8", [3]), TOKEN_SHAPE]),
      arrayShape("f32", [0]),
      arrayShape("u64"),
    ]);
    using buffer = await client.literalToShapedBuffer(literal, { shape });
    expect(await client.shapedBufferToLiteral(buffer)).toEqual(literal);
    expect(await client.shapedBufferToLiteral(buffer.subShapedBuffer([2]))).toEqual(literal[2]);
    expect(buffer.buffer([0, 0]).size).toBe(3);
  });

  test("a literal proto is read in its layout, and written in the result's", async () => {
    const client = await open();
    const builder = new XlaBuilder("scale");
    mul(parameter(builder, 0, arrayShape("s32", [2, 3]), "x"), 10);
    const proto = {
      ...literalToProto(hostArray("s32", [2, 3], [0, 0, 0, 0, 0, 0]), COLUMN_MAJOR),
      s32s: [1, 4, 2, 5, 3, 6],
    };
    using x = await literalProtoToShapedBuffer(client, proto);
    expect(await client.shapedBufferToLiteral(x)).toEqual(hostArray("s32", [2, 3], [1, 2, 3, 4, 5, 6]));

    using plain = await client.compile(builder.build());
    using rows = await plain.run([x]);
    expect((await shapedBufferToLiteralProto(client, rows)).s32s).toEqual([10, 20, 30, 40, 50, 60]);
    using laidOut = await client.compile(builder.build(), { resultLayout: COLUMN_MAJOR });
    using columns = await laidOut.run([x]);
    expect((await shapedBufferToLiteralProto(client, columns)).s32s).toEqual([10, 40, 20, 50, 30, 60]);
  });

  test("a new buffer holds zeros, and a view writes a part of it", async () => {
    const client = await open();
    using _program = await client.compile(sum());
    (await client.literalToShapedBuffer([f32(7, 7), f32(7, 7)])).dispose();
    using buffer = await client.allocateShapedBuffer(tupleShape([PAIR, PAIR]));
    await client.transferLiteralToDevice(f32(1, 2), buffer.subShapedBuffer([1]));
    expect(await client.shapedBufferToLiteral(buffer)).toEqual([f32(0, 0), f32(1, 2)]);
  });

  test("a buffer and its views end with its scope, and a part that was taken lives on", async () => {
    const client = await open();
    const allocator = new TestAllocator(client);
    const take = async () => {
      using whole = await client.literalToShapedBuffer([f32(1), f32(2)], { allocator });
      const taken = whole.takeSubTree([1]);
      expect(() => whole.buffer([1])).toThrow(failure("FAILED_PRECONDITION", "moved"));
      return { view: whole.subShapedBuffer([0]), taken };
    };
    const { view, taken } = await take();
    await expect(client.shapedBufferToLiteral(view)).rejects.toEqual(failure("FAILED_PRECONDITION", "disposed"));
    expect(await client.shapedBufferToLiteral(taken)).toEqual(f32(2));
    taken.dispose();
    taken.dispose();
    expect([allocator.held.size, allocator.deallocationCount]).toEqual([0, 2]);
  });

  test("an aliased output takes the donated memory, which goes back to its own allocator", async () => {
    const client = await open();
    const [own, forRun] = [new TestAllocator(client), new TestAllocator(client)];
    using executable = await client.compile(sum("may-alias"));
    using x = await client.literalToShapedBuffer(f32(1, 2), { allocator: own });
    using y = await client.literalToShapedBuffer(f32(10, 20));
    const memory = x.buffer();

    const result = await executable.run([x, y], { allocator: forRun });

    expect(result.buffer()).toBe(memory);
    expect(await client.shapedBufferToLiteral(result)).toEqual(f32(11, 22));
    await expect(executable.run([x, y])).rejects.toEqual(failure("FAILED_PRECONDITION", "Argument 0 was donated"));
    result.dispose();
    expect([own.held.size, forRun.held.size]).toEqual([0, 0]);
  });

  test("a view is copied for may-alias, and refused for must-alias", async () => {
    const client = await open();
    using may = await client.compile(sum("may-alias"));
    using must = await client.compile(sum("must-alias"));
    using x = await client.literalToShapedBuffer(f32(1, 2));
    using result = await may.run([x.subShapedBuffer(), x]);
    await expect(must.run([x.subShapedBuffer(), x])).rejects.toEqual(failure("INVALID_ARGUMENT", "must alias"));
    await expect(may.run([x, x])).rejects.toEqual(failure("INVALID_ARGUMENT", "may be passed once"));
    expect(await client.shapedBufferToLiteral(result)).toEqual(f32(2, 4));
    expect(await client.shapedBufferToLiteral(x)).toEqual(f32(1, 2));
  });

  test("aliases may cross, and only the aliased parts of a tuple are consumed", async () => {
    const client = await open();
    const builder = new XlaBuilder("cross");
    const p = parameter(builder, 0, tupleShape([PAIR, PAIR, PAIR]), "p");
    const [a, b, c] = [0, 1, 2].map((i) => getTupleElement(p, i));
    tuple(builder, [sub(b, c), a]);
    builder.setUpAlias([0], 0, [0]);
    builder.setUpAlias([1], 0, [1]);
    using executable = await client.compile(builder.build());
    using argument = await client.literalToShapedBuffer([f32(1, 2), f32(30, 40), f32(5, 6)]);
    using result = await executable.run([argument]);
    expect(await client.shapedBufferToLiteral(result)).toEqual([f32(25, 34), f32(1, 2)]);
    expect(await client.shapedBufferToLiteral(argument.subShapedBuffer([2]))).toEqual(f32(5, 6));
  });

  test("a buffer may be disposed of or donated while a run still reads it", async () => {
    const client = await open();
    const allocator = new TestAllocator(client);
    const [reads, consumes] = [await client.compile(sum()), await client.compile(sum("may-alias"))];
    const x = await client.literalToShapedBuffer(f32(1, 2), { allocator });
    const y = await client.literalToShapedBuffer(f32(10, 20), { allocator });
    const runs = [reads.run([x, y], { allocator }), consumes.run([x, y], { allocator })];
    for (const owner of [y, reads, consumes]) owner.dispose();
    for (const result of await Promise.all(runs)) {
      expect(await client.shapedBufferToLiteral(result)).toEqual(f32(11, 22));
      result.dispose();
    }
    expect(allocator.held.size).toBe(0);
    await expect(reads.run([x, y])).rejects.toEqual(failure("FAILED_PRECONDITION", "sum has been disposed"));
  });

  test("constants are bound by value, and the other arrays are the parameters", async () => {
    const client = await open();
    const x = f32(1, 2);
    using executable = await client.compile(sum(), { constants: { 0: x } });
    x.data.fill(0);
    using y = await client.literalToShapedBuffer(f32(10, 20));
    using result = await executable.run([y]);
    expect(await client.shapedBufferToLiteral(result)).toEqual(f32(11, 22));
    expect(await executable.loaded.run([f32(5, 5)])).toEqual([f32(6, 7)]);
  });

  test("an executable that was compiled ahead loads with a flat signature, or with its own", async () => {
    const client = await open();
    const executable = await client.compileAheadOfTime(sum());
    using flat = await client.load(executable);
    using shaped = await client.load(executable, { programShape: client.programShape(sum()) });
    using x = await client.literalToShapedBuffer(f32(1, 2));
    using fromFlat = await flat.run([x, x]);
    using fromShaped = await shaped.run([x, x]);
    expect(await client.shapedBufferToLiteral(fromFlat)).toEqual([f32(2, 4)]);
    expect(await client.shapedBufferToLiteral(fromShaped)).toEqual(f32(2, 4));
    const programShape = { parameters: [PAIR], result: PAIR };
    await expect(client.load(executable, { programShape })).rejects.toEqual(failure("INVALID_ARGUMENT"));
  });

  test("a run that fails gives all its memory back", async () => {
    const client = await open();
    const allocator = new TestAllocator(client);
    const builder = new XlaBuilder("fails");
    add(customCall(builder, "refuse", [parameter(builder, 0, PAIR, "x")], PAIR), 1);
    builder.setUpAlias([], 0, []);
    const refuse = () => {
      throw new Error("not today");
    };
    using executable = await client.compile(builder.build(), { customCalls: { refuse } });
    using x = await client.literalToShapedBuffer(f32(1, 2), { allocator });
    await expect(executable.run([x], { allocator })).rejects.toThrow("not today");
    expect(allocator.held.size).toBe(0);
  });
});

describeOn(["cpu", "native", "webgpu"], (open) => {
  test("a lack of memory consumes nothing and leaks nothing", async () => {
    const client = await open({ memoryBudget: 4096 });
    using executable = await client.compile(
      parseHlo(`HloModule grow, input_output_alias={ {0}: (0, {}, may-alias) }
        ENTRY main {
          x = f32[2] parameter(0)
          y = f32[2] negate(x)
          wide = f32[2,1000] broadcast(x), dimensions={0}
          ROOT result = (f32[2], f32[2,1000]) tuple(y, wide)
        }`),
    );
    using x = await client.literalToShapedBuffer(f32(1, 2));
    const before = bytesInUse(client);
    await expect(executable.run([x])).rejects.toEqual(failure("RESOURCE_EXHAUSTED"));
    const tooMuch = tupleShape([PAIR, arrayShape("f32", [2000])]);
    await expect(client.allocateShapedBuffer(tooMuch)).rejects.toEqual(failure("RESOURCE_EXHAUSTED"));
    expect(bytesInUse(client)).toBe(before);
    expect(await client.shapedBufferToLiteral(x)).toEqual(f32(1, 2));
  });

  test("wrong arguments are refused by name", async () => {
    const client = await open({ deviceCount: 2 });
    using executable = await client.compile(sum());
    using x = await client.literalToShapedBuffer(f32(1, 2));
    using long = await client.literalToShapedBuffer(f32(1, 2, 3));
    using elsewhere = await client.literalToShapedBuffer(f32(1, 2), { deviceOrdinal: 1 });
    const allocator = { ...client.memoryAllocator, allocate: () => client.memoryAllocator.allocate(0, 4) };
    const before = bytesInUse(client);
    const cases: [() => Promise<unknown>, string][] = [
      [() => executable.run([x]), "expected 2 arguments, got 1"],
      [() => executable.run([x, long]), "Argument 1: expected f32[2], got f32[3]"],
      [() => executable.run([x, elsewhere]), "device 1"],
      [() => executable.run([x, f32(1, 2) as never]), "expected a ShapedBuffer"],
      [() => executable.run([x, x], { deviceOrdinal: 1 }), "deviceOrdinal: expected 0"],
      [() => executable.run([x, x], { allocator }), "expected the 8 bytes"],
      [() => client.compile(sum(), { deviceOrdinal: 2 }), "expected 0 to 1, got 2"],
      [() => client.compile(sum(), { argumentLayouts: [PAIR] }), "each of the 2 parameters"],
      [() => client.compile(sum(), { resultLayout: COLUMN_MAJOR }), "expected f32[2], got s32[2,3]"],
      [() => client.compile("HloModule" as never), "parseHlo"],
      [() => client.literalToShapedBuffer({ ...f32(1), shape: [2] }), "Float32Array(2)"],
      [() => client.allocateShapedBuffer(arrayShape("f32", [2], { minorToMajor: [1] })), "each dimension once"],
      [() => client.transferLiteralToDevice(f32(1), x), "expected f32[2], got f32[1]"],
      [async () => x.subShapedBuffer([0]), "tuple index into f32[2]"],
    ];
    for (const [call, message] of cases) await expect(call()).rejects.toEqual(failure("INVALID_ARGUMENT", message));
    expect(bytesInUse(client)).toBe(before);
  });
});

test("the program shape has the layouts that were asked for, then the program's own, then row-major", () => {
  const module = parseHlo(`HloModule m, entry_computation_layout={(s32[2,3]{0,1}, s32[2,3]{0,1})->s32[2,3]{1,0}}
    ENTRY main {
      x = s32[2,3] parameter(0)
      y = s32[2,3] parameter(1)
      ROOT sum = s32[2,3] add(x, y)
    }`);
  const rowMajor = arrayShape("s32", [2, 3], { minorToMajor: [1, 0] });
  const argumentLayouts = [arrayShape("s32", [2, 3]), rowMajor];
  expect(new LocalClient("interpreter").programShape(module, { argumentLayouts })).toEqual({
    parameters: [COLUMN_MAJOR, rowMajor],
    result: rowMajor,
  });
});

test("a client needs devices of its backend's platform", () => {
  const other = new LocalClient("interpreter").device();
  expect(() => new LocalClient(cpuBackend(), [])).toThrow(failure("INVALID_ARGUMENT", "one or more"));
  expect(() => new LocalClient(cpuBackend(), [new CpuDevice(), other])).toThrow(
    failure("INVALID_ARGUMENT", "Device 1"),
  );
});
