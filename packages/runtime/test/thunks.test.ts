import { arrayShape } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import {
  allThunks,
  ConditionalThunk,
  CopyThunk,
  CustomCallThunk,
  KernelThunk,
  type Thunk,
  WhileThunk,
} from "../src/index.js";
import { bytesIn, CallbackThunk, FakeDevice, INFO, nextTurn, sequence } from "./helpers.js";

const slice = (offset: number, size = 1) => ({ allocation: 0, offset, size });
const neverRuns = new CallbackThunk(() => expect.unreachable());
const counted = (name: string, trips: number, ...body: Thunk[]) =>
  new WhileThunk(INFO, name, slice(0), sequence(neverRuns), sequence(...body), trips);
const noteTrip = (log: number[], loop?: string) =>
  new CallbackThunk((params) => void log.push(WhileThunk.currentLoopIteration(params, loop)));
const pause = new CallbackThunk(nextTurn);

describe("a loop of known trip count", () => {
  test.each([0, 5])("makes its %i trips at once, with no condition and nothing read back", (trips) => {
    const [device, log] = [new FakeDevice(true), []];
    expect(counted("loop", trips, noteTrip(log, "loop")).execute(device.paramsWith())).toBeUndefined();
    expect(log).toEqual([0, 1, 2, 3, 4].slice(0, trips));
    expect(device.reads).toBe(0);
  });

  test("inside another, tells the trip of either, and by default its own", () => {
    const [outer, innermost] = [[], []];
    counted("outer", 3, counted("inner", 2, noteTrip(outer, "outer"), noteTrip(innermost))).execute(
      new FakeDevice().paramsWith(),
    );
    expect(outer).toEqual([0, 0, 1, 1, 2, 2]);
    expect(innermost).toEqual([0, 1, 0, 1, 0, 1]);
  });

  test("has no trip for a loop that is not running, and is not running after an error", () => {
    const params = new FakeDevice().paramsWith();
    const notFound = (message: string) => expect.objectContaining({ code: "NOT_FOUND", message });
    expect(() => counted("loop", 3, noteTrip([], "other")).execute(params)).toThrow(
      notFound("Loop other is not running"),
    );
    expect(() => WhileThunk.currentLoopIteration(params)).toThrow(notFound("No loop is running"));
  });

  test("keeps the counters of overlapping runs apart", async () => {
    const log: number[] = [];
    const [device, loop] = [new FakeDevice(), counted("loop", 3, pause, noteTrip(log))];
    await Promise.all([loop.execute(device.paramsWith()), loop.execute(device.paramsWith())]);
    expect(log).toEqual([0, 0, 1, 1, 2, 2]);
  });

  test("goes on from where a trip first had to wait", async () => {
    const log: number[] = [];
    const pauseOnce = new CallbackThunk(() => (log.length === 2 ? nextTurn() : undefined));
    await counted("loop", 5, pauseOnce, noteTrip(log)).execute(new FakeDevice().paramsWith());
    expect(log).toEqual([0, 1, 2, 3, 4]);
  });

  test("stops at a rejection", async () => {
    const [log, params] = [[], new FakeDevice().paramsWith()];
    const fail = new CallbackThunk(() => Promise.reject(new Error("lost")));
    await expect(counted("loop", 3, noteTrip(log), fail, neverRuns).execute(params)).rejects.toThrow("lost");
    expect([log, params.loops]).toEqual([[0], []]);
  });
});

describe.each([false, true])("on a device whose reads are promises: %s", (slow) => {
  test.each([
    [0, 4],
    [9, 9],
  ])("a loop tests its condition before each trip, and counts from %i to %i", async (start, end) => {
    const params = new FakeDevice(slow).paramsWith([start, 1]);
    const bytes = bytesIn(params.buffers[0]);
    const below4 = new CallbackThunk(() => void bytes.set([Number(bytes[0] < 4)], 1));
    const increment = new KernelThunk(INFO, 0, [slice(0)]);
    const pending = new WhileThunk(INFO, "loop", slice(1), sequence(below4), sequence(increment)).execute(params);
    expect(pending instanceof Promise).toBe(slow);
    await pending;
    expect(bytes[0]).toBe(end);
  });

  test.each([
    ["true", [1], 0],
    ["false", [0], 1],
    ["1", [1, 0, 0, 0], 1],
    ["256", [0, 1, 0, 0], 2],
    ["-1", [255, 255, 255, 255], 2],
  ])("a conditional on %s takes the right branch", async (_, selector, expected) => {
    const taken: number[] = [];
    const branches = [0, 1, 2].map((i) => sequence(new CallbackThunk(() => void taken.push(i))));
    await new ConditionalThunk(INFO, slice(1, selector.length), branches).execute(
      new FakeDevice(slow).paramsWith([7, ...selector]),
    );
    expect(taken).toEqual([expected]);
  });

  test("a copy sees what the custom call before it wrote", async () => {
    const params = new FakeDevice(slow).paramsWith([3, 4, 0, 0, 0]);
    const shape = arrayShape("u8", [2]);
    const call = new CustomCallThunk(
      INFO,
      "scale",
      "10",
      [{ slice: slice(0, 2), shape }],
      [{ slice: slice(2, 2), shape }],
    );
    await sequence(call, new CopyThunk(INFO, slice(3), slice(4))).execute({
      ...params,
      routines: {
        scale: ([x], [y], config) => {
          for (const i of [0, 1]) y.data[i] = Number(x.data[i]) * Number(config);
        },
      },
    });
    expect([...bytesIn(params.buffers[0])]).toEqual([3, 4, 30, 40, 40]);
  });
});

test("allThunks lists nested thunks in program order", () => {
  const kinds = allThunks(counted("loop", 1, new CopyThunk(INFO, slice(0), slice(1)))).map(({ kind }) => kind);
  expect(kinds).toEqual(["while", "sequential", "callback", "sequential", "copy"]);
});
