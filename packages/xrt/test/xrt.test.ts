import { parseHlo } from "@hloom/hlo";
import { add, constantLiteral, constantR0, customCall, mul, rev, rngUniform, sub, tuple } from "@hloom/hlo/ops";
import { encodeMessage } from "@hloom/proto";
import { xrt as protos } from "@hloom/proto/xrt";
import { arrayShape, hostArray, type Literal, TOKEN_SHAPE, tupleShape } from "@hloom/shape";
import { expect, test } from "vitest";
import {
  type ChainedOp,
  decodeLiteral,
  encodeAllocation,
  encodeChainedPlan,
  encodeComputation,
  encodeExecutionConfig,
  encodeLiteral,
  encodeTupleNode,
  type Handle,
  Xrt,
} from "../src/index.js";
import { build, bytesInUse, describeOn, f32, failure, startXrt } from "./support.js";

const PAIR = arrayShape("f32", [2]);
const KIB = 1024;
const KEEP = encodeExecutionConfig({});
const RELEASE = encodeExecutionConfig({ releaseInputHandles: true, releaseCompilationHandle: true });
const SUM = encodeComputation(build("sum", [PAIR, PAIR], ([x, y]) => add(x, y)));
/** (x - reverse(y), x + y), the first written over x. */
const IN_PLACE = encodeComputation(
  build("in_place", [PAIR, PAIR], ([x, y], builder) => {
    builder.setUpAlias([0], 0, []);
    return tuple(builder, [sub(x, rev(y, [0])), add(x, y)]);
  }),
);

const filled = (bytes: number, value: number) => hostArray("f32", [bytes / 4], new Array(bytes / 4).fill(value));
const allocateAll = (xrt: Xrt, ...literals: Literal[]) =>
  Promise.all(literals.map((literal) => xrt.allocate(encodeAllocation(literal))));
const read = async (xrt: Xrt, handle: Handle) => decodeLiteral(await xrt.readLiteral(handle));

describeOn(["cpu", "native", "webgpu", "interpreter"], (open) => {
  test("a tensor that is not square is read in its layout, and a literal is written in the allocation's", async () => {
    const xrt = startXrt(await open());
    const tensor = hostArray("s16", [2, 3], [1, 4, 2, 5, 3, 6]);
    const pending = xrt.allocateFromTensor([tensor, f32(7)], { layouts: [0, 1, -1] });
    tensor.data.fill(0);
    const handle = await pending;
    const expected = [hostArray("s16", [2, 3], [1, 2, 3, 4, 5, 6]), f32(7)];
    const shape = tupleShape([arrayShape("s16", [2, 3], { minorToMajor: [0, 1] }), arrayShape("f32", [1])]);
    expect(await xrt.readToTensor(handle)).toEqual(expected);
    await xrt.writeLiteral(handle, encodeLiteral(expected));
    expect(await xrt.readLiteral(handle)).toEqual(encodeLiteral(expected, shape));
  });

  test("tokens and empty tuples keep their shapes", async () => {
    const xrt = startXrt(await open());
    const shape = tupleShape([TOKEN_SHAPE, tupleShape([])]);
    const handle = await xrt.allocate(encodeAllocation([[], []], shape));
    expect(await xrt.readLiteral(handle)).toEqual(encodeLiteral([[], []], shape));
  });

  test("a buffer that is passed twice keeps its value while an alias writes over it", async () => {
    const xrt = startXrt(await open());
    const { handle } = await xrt.compile(IN_PLACE);
    const [x] = await allocateAll(xrt, f32(1, 5));
    const [result] = await xrt.execute(handle, KEEP, [x, x]);
    expect(await read(xrt, result)).toEqual([f32(-4, 4), f32(2, 10)]);
    expect(await read(xrt, x)).toEqual(f32(-4, 4));
  });

  test("a plan selects elements, orders its results, and leaves its inputs alone", async () => {
    const xrt = startXrt(await open());
    const { handle: computationHandle } = await xrt.compile(IN_PLACE);
    const [dataHandle] = await allocateAll(xrt, [f32(1, 2), f32(10, 20)]);
    const element = (opIndex: number, outputIndex: number) => ({ opIndex, outputIndex });
    const handles = await xrt.executeChained(
      encodeChainedPlan([
        { dataHandle, outputs: [{ resultIndex: 2 }] },
        { computationHandle, inputs: [element(0, 1), element(0, 2)], outputs: [{ outputIndex: 1, resultIndex: 1 }] },
        { computationHandle, inputs: [element(1, 1), element(0, 1)], outputs: [{ outputIndex: 2, resultIndex: 0 }] },
      ]),
    );
    expect(await Promise.all(handles.map((handle) => read(xrt, handle)))).toEqual([
      f32(-18, -6),
      f32(-19, -8),
      [f32(1, 2), f32(10, 20)],
    ]);
    expect(xrt.metrics().buffers).toBe(4);
  });

  test("a run that fails part of the way loses only what it was writing over", async () => {
    const refuse = () => {
      throw new Error("not today");
    };
    const xrt = startXrt(await open(), { customCalls: { refuse } });
    const fails = build("fails", [PAIR, PAIR], ([x, y], builder) => {
      builder.setUpAlias([], 0, []);
      return add(x, customCall(builder, "refuse", [y], PAIR));
    });
    const { handle } = await xrt.compile(encodeComputation(fails));
    const [x, y] = await allocateAll(xrt, f32(1, 2), f32(3, 4));
    await expect(xrt.execute(handle, RELEASE, [x, y])).rejects.toThrow("not today");
    await expect(xrt.readLiteral(x)).rejects.toEqual(failure("FAILED_PRECONDITION", "lost its contents"));
    expect(await read(xrt, y)).toEqual(f32(3, 4));
    await xrt.writeLiteral(x, encodeLiteral(f32(5, 6)));
    expect(await read(xrt, x)).toEqual(f32(5, 6));
  });
});

describeOn(["cpu", "native", "webgpu"], (open) => {
  test("the least recently used allocation goes to the host, and comes back for a run", async () => {
    const xrt = startXrt(await open({ memoryBudget: 14 * KIB }));
    const shape = arrayShape("f32", [KIB]);
    const { handle } = await xrt.compile(encodeComputation(build("twice", [shape], ([x]) => mul(x, 2))));
    const [a, b, c] = await allocateAll(xrt, filled(4 * KIB, 1), filled(4 * KIB, 2), filled(4 * KIB, 3));
    await xrt.readLiteral(a);
    const [d] = await allocateAll(xrt, filled(4 * KIB, 4));
    expect(xrt.metrics()).toMatchObject({ swapOuts: 1, swappedBytes: 4 * KIB, deviceBytes: 12 * KIB });
    await xrt.releaseAllocationHandle([a, c, d]);
    expect(xrt.metrics()).toMatchObject({ swappedBytes: 4 * KIB, deviceBytes: 0 });

    const [twice] = await xrt.execute(handle, KEEP, [b]);
    expect(await read(xrt, twice)).toEqual(filled(4 * KIB, 4));
    expect(xrt.metrics()).toMatchObject({ swapIns: 1, swappedBytes: 0, peakDeviceBytes: 12 * KIB });
  });

  test("a program's constants leave the device when nothing else makes room", async () => {
    const xrt = startXrt(await open({ memoryBudget: 16 * KIB }));
    const ramp = hostArray(
      "f32",
      [KIB],
      Array.from({ length: KIB }, (_, i) => i),
    );
    const scale = build("scale", [arrayShape("f32")], ([x], builder) => mul(constantLiteral(builder, ramp), x));
    const { handle } = await xrt.compile(encodeComputation(scale));
    const [one, large] = await allocateAll(xrt, hostArray("f32", [], [1]), filled(16 * KIB, 7));
    const [result] = await xrt.execute(handle, KEEP, [one]);
    expect([await read(xrt, result), await read(xrt, large)]).toEqual([ramp, filled(16 * KIB, 7)]);
  });

  test("a loop that works in place is right under any budget, or fails and changes nothing", async () => {
    const swaps = encodeComputation(
      parseHlo(`HloModule swaps, input_output_alias={ {}: (0, {}, may-alias) }
        more { s = (s32[], f32[256], f32[256]) parameter(0)
          i = s32[] get-tuple-element(s), index=0
          n = s32[] constant(30)
          ROOT less = pred[] compare(i, n), direction=LT }
        step { s = (s32[], f32[256], f32[256]) parameter(0)
          i = s32[] get-tuple-element(s), index=0
          a = f32[256] get-tuple-element(s), index=1
          b = f32[256] get-tuple-element(s), index=2
          one = s32[] constant(1)
          next = s32[] add(i, one)
          sum = f32[256] add(a, b)
          ROOT t = (s32[], f32[256], f32[256]) tuple(next, b, sum) }
        ENTRY main { x = f32[256] parameter(0)
          zero = s32[] constant(0)
          start = (s32[], f32[256], f32[256]) tuple(zero, x, x)
          end = (s32[], f32[256], f32[256]) while(start), condition=more, body=step
          ROOT last = f32[256] get-tuple-element(end), index=2 }`),
    );
    const outcomes = new Set<boolean>();
    for (let memoryBudget = 1.5 * KIB; memoryBudget < 9 * KIB; memoryBudget += KIB) {
      const xrt = startXrt(await open({ memoryBudget }));
      const { handle } = await xrt.compile(swaps);
      const [, x] = await allocateAll(xrt, filled(KIB, 9), filled(KIB, 1));
      const error = await xrt.execute(handle, KEEP, [x]).then(
        () => undefined,
        (reason) => reason,
      );
      if (error) expect(error).toEqual(failure("RESOURCE_EXHAUSTED"));
      expect(await read(xrt, x)).toEqual(filled(KIB, error ? 1 : 2178309));
      outcomes.add(error === undefined);
    }
    expect(outcomes.size).toBe(2);
  });

  test("what cannot fit even after swapping is RESOURCE_EXHAUSTED, and the rest stays whole", async () => {
    const xrt = startXrt(await open({ memoryBudget: 8 * KIB }));
    const [kept] = await allocateAll(xrt, filled(4 * KIB, 1));
    await expect(allocateAll(xrt, [f32(1), filled(9 * KIB, 2)])).rejects.toEqual(failure("RESOURCE_EXHAUSTED"));
    await expect(xrt.allocateUninitialized("f32", [2 ** 40, 2 ** 20])).rejects.toEqual(failure("RESOURCE_EXHAUSTED"));
    expect(await read(xrt, kept)).toEqual(filled(4 * KIB, 1));
    expect(xrt.metrics()).toMatchObject({ allocations: 1, buffers: 1, calls: { allocate: { count: 2, failures: 1 } } });
  });

  test("equal computations share a handle, and a released one is not compiled again", async () => {
    const client = await open();
    const xrt = startXrt(client, { cacheSize: 1 });
    const [first, second] = await Promise.all([xrt.compile(SUM), xrt.compile(SUM.slice())]);
    expect(second).toEqual(first);
    const run = async (handle: Handle) => xrt.execute(handle, RELEASE, await allocateAll(xrt, f32(1, 2), f32(3, 4)));
    await run(first.handle);
    await run(first.handle);
    await expect(run(first.handle)).rejects.toEqual(failure("NOT_FOUND", `${first.handle}`));

    const [result] = await run((await xrt.compile(SUM)).handle);
    expect(await read(xrt, result)).toEqual(f32(4, 6));
    expect(xrt.metrics()).toMatchObject({ compilations: 0, cacheHits: 2, cacheMisses: 1 });
    await run((await xrt.compile(IN_PLACE)).handle);
    await xrt.releaseAllAllocations();
    expect(bytesInUse(client)).toBe(0);
    await xrt.compile(SUM);
    expect(xrt.metrics().cacheMisses).toBe(3);
  });
});

describeOn(["cpu"], (open) => {
  test("compaction keeps the buffers and the programs, and leaves room for a large allocation", async () => {
    const client = await open({ memoryBudget: 64 * KIB + 64 });
    const xrt = startXrt(client, { swap: false });
    const fill = (from: number) => allocateAll(xrt, ...[0, 1, 2, 3].map((i) => filled(8 * KIB, from + i)));
    const low = await fill(0);
    const sum = await xrt.compile(SUM);
    const handles = [...low, ...(await fill(4))];
    await xrt.releaseAllocationHandle(handles.filter((_, i) => i === 0 || i % 2 === 1));

    await xrt.compactAllocations();

    const large = await xrt.allocateUninitialized("u8", [39 * KIB]);
    expect(await read(xrt, large)).toEqual(hostArray("u8", [39 * KIB], new Uint8Array(39 * KIB)));
    for (const i of [2, 4, 6]) expect(await read(xrt, handles[i])).toEqual(filled(8 * KIB, i));
    const [result] = await xrt.execute(sum.handle, KEEP, await allocateAll(xrt, f32(1, 2), f32(3, 4)));
    expect(await read(xrt, result)).toEqual(f32(4, 6));
    expect(xrt.metrics()).toMatchObject({ compactions: 1, swapOuts: 0, swappedBytes: 0 });
  });

  test("a wrong call says what is wrong, and changes nothing", async () => {
    const client = await open({ deviceCount: 2 });
    const xrt = startXrt(client);
    const [stranger] = await allocateAll(startXrt(client, { deviceOrdinal: 1 }), f32(1, 2));
    const [x, pair, gone] = await allocateAll(xrt, f32(1, 2), [f32(1, 2), f32(3)], f32(0, 0));
    await xrt.releaseAllocationHandle(gone);
    const { handle: sum } = await xrt.compile(SUM);
    const compile = async (...args: Parameters<typeof build>) =>
      (await xrt.compile(encodeComputation(build(...args)))).handle;
    const random = await compile("random", [], (_, b) =>
      rngUniform(constantR0(b, "f32", 0), constantR0(b, "f32", 1), PAIR),
    );
    const both = await compile("both", [PAIR, PAIR], ([a, b], builder) => {
      for (const i of [0, 1]) builder.setUpAlias([i], i, []);
      return tuple(builder, [add(a, b), sub(a, b)]);
    });
    const plan = (...ops: ChainedOp[]) => xrt.executeChained(encodeChainedPlan([{ dataHandle: x }, ...ops]));
    const node = (inputIndex: number) => ({ inputIndex, releaseInputHandle: true });
    const replicated = Uint8Array.of(...SUM, ...encodeMessage(protos.XLAComputation, { config: { numReplicas: 2 } }));
    const misshapen = encodeComputation(
      build("same", [PAIR], ([p]) => p),
      { parameters: [PAIR], result: TOKEN_SHAPE },
    );
    const cases: Record<string, [() => Promise<unknown>, string][]> = {
      NOT_FOUND: [
        [() => xrt.readLiteral(gone), `readLiteral: there is no allocation with the handle ${gone}`],
        [() => xrt.readLiteral(stranger), "no allocation"],
        [() => xrt.readLiteral(sum), "no allocation"],
        [() => xrt.releaseAllocationHandle([x, gone]), "no allocation"],
        [() => xrt.releaseAllocationHandle([x, x]), "no allocation"],
        [() => xrt.releaseCompilationHandle([sum, sum]), "no compilation"],
        [() => xrt.execute(x, RELEASE, [x, x]), "no compilation"],
        [() => xrt.execute(sum, RELEASE, [x, gone]), "no allocation"],
        [() => plan({ dataHandle: gone }), "op 1 of the plan"],
      ],
      INVALID_ARGUMENT: [
        [() => xrt.readLiteral(1 as never), "bigint"],
        [() => xrt.allocate(new Uint8Array()), "with a value"],
        [() => xrt.allocate(f32(1) as never), "serialized XLAAllocation"],
        [() => xrt.allocate(encodeAllocation(f32(1, 2)).subarray(0, 9)), "truncated or damaged"],
        [() => xrt.allocateUninitialized("f32", [-1]), "whole sizes"],
        [() => xrt.allocateFromTensor([f32(1)], { layouts: [1] }), "each dimension once"],
        [() => xrt.allocateFromTensor([f32(1)], { layouts: [] }), "1 dimensions"],
        [() => xrt.writeLiteral(x, encodeLiteral(f32(1))), "expected a literal of f32[2], got f32[1]"],
        [() => xrt.subTupleAndRelease(pair, [2]), "into (f32[2], f32[1]), got {2}"],
        [() => xrt.subTuple(pair, [0, 0]), "got {0,0}"],
        [() => xrt.makeTuple(encodeTupleNode({ tuples: [node(0), node(1)] }), [x]), "input_index"],
        [() => xrt.makeTuple(encodeTupleNode({ tuples: [node(0), node(0)] }), [x]), "more than once"],
        [() => xrt.compile(new Uint8Array()), "hlo_snapshot"],
        [() => xrt.compile(SUM.subarray(0, 50)), "truncated or damaged"],
        [() => xrt.compile(misshapen), "expected f32[2], got token[]"],
        [() => xrt.execute(sum, RELEASE, [x]), "expected 2 inputs for sum, got 1"],
        [() => xrt.execute(sum, RELEASE, [x, pair]), "input 1 of sum: expected f32[2]"],
        [() => xrt.execute(sum, encodeExecutionConfig({ deviceOrdinal: 1 }), [x, x]), "device_ordinal"],
        [() => xrt.execute(both, RELEASE, [x, x]), "share one buffer"],
        [() => plan({ computationHandle: sum, inputs: [{ opIndex: 0 }, { opIndex: 1 }] }), "op_index"],
        [() => plan({ dataHandle: pair, outputs: [{ outputIndex: 3 }] }), "output_index"],
        [() => plan({ dataHandle: pair, outputs: [{ resultIndex: 2 ** 40 }] }), "result_index"],
      ],
      UNIMPLEMENTED: [
        [() => xrt.compile(replicated), "num_replicas"],
        [() => xrt.execute(random, encodeExecutionConfig({ rngSeed: 1 }), []), "rng_seed"],
      ],
    };
    const held = bytesInUse(client);
    for (const [code, calls] of Object.entries(cases))
      for (const [call, message] of calls) await expect(call()).rejects.toEqual(failure(code, message));
    expect(xrt.metrics()).toMatchObject({ allocations: 2, compilations: 3, buffers: 3 });
    expect([bytesInUse(client), await read(xrt, x)]).toEqual([held, f32(1, 2)]);
  });

  test("a damaged request is an HloomError or a request all the same", async () => {
    const xrt = startXrt(await open({ memoryBudget: 64 * KIB }));
    const requests = [
      [encodeAllocation([f32(1, 2), [hostArray("s64", [1], [3n])]]), (bytes: Uint8Array) => xrt.allocate(bytes)],
      [SUM, (bytes: Uint8Array) => xrt.compile(bytes)],
    ] as const;
    const codes = new Set<string>();
    for (const [request, call] of requests) {
      for (let i = 0; i < request.length; i++)
        await call(request.with(i, request[i] ^ (1 << (i % 8)))).catch(({ code }) => codes.add(code));
    }
    codes.delete("UNIMPLEMENTED");
    expect([...codes]).toEqual(["INVALID_ARGUMENT"]);
  });

  test("a tuple that doubles again and again is refused before it is large", async () => {
    const xrt = startXrt(await open());
    const wide = encodeTupleNode({ tuples: new Array(200).fill({ inputIndex: 0 }) });
    const [x] = await allocateAll(xrt, f32(1));
    const square = await xrt.makeTuple(wide, await xrt.makeTuple(wide, x));
    await expect(xrt.makeTuple(wide, square)).rejects.toEqual(failure("INVALID_ARGUMENT", "at most"));
  });

  test("the calls that were made before dispose end, and later ones are refused", async () => {
    const xrt = new Xrt(await open());
    const [x] = await allocateAll(xrt, f32(1));
    const reading = read(xrt, x);
    await xrt[Symbol.asyncDispose]();
    expect(await reading).toEqual(f32(1));
    await expect(xrt.readLiteral(x)).rejects.toEqual(failure("FAILED_PRECONDITION", "disposed"));
  });
});
