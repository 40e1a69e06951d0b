import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { chooseBackend } from "../src/backends.js";
import { compileToBytes, type HostArray, hostArray, profileToTrace, writeNpy } from "../src/index.js";
import { load } from "../src/runtime.js";
import {
  arraysOf,
  collectGarbage,
  compiled,
  f32,
  failureOf,
  fixtureUrl,
  folderWith,
  hloom,
  SUBTRACT,
} from "./support.js";

/** Adds `step` to 0 until it reaches 6, which for a step of 0 is never. */
const COUNT_UP = `more {
  state = (f32[], f32[]) parameter(0)
  sum = f32[] get-tuple-element(state), index=0
  six = f32[] constant(6)
  ROOT more = pred[] compare(sum, six), direction=LT
}
body {
  state = (f32[], f32[]) parameter(0)
  sum = f32[] get-tuple-element(state), index=0
  step = f32[] get-tuple-element(state), index=1
  next = f32[] add(sum, step)
  ROOT out = (f32[], f32[]) tuple(next, step)
}
ENTRY main {
  step = f32[] parameter(0)
  zero = f32[] constant(0)
  start = (f32[], f32[]) tuple(zero, step)
  count = (f32[], f32[]) while(start), condition=more, body=body
  ROOT sum = f32[] get-tuple-element(count), index=0
}`;

const scalar = (value: number): HostArray => hostArray("f32", [], [value]);

describe.each(["cpu", "wasm", "webgpu"] as const)("on %s", (backend) => {
  if (backend === "webgpu") needsAdapter();

  test("a signal stops a loop that never ends, with no leak and no harm to the runs beside it", async () => {
    const [fn, other] = [await compiled(COUNT_UP, { backend }), await compiled(SUBTRACT, { backend })];
    const device = (await chooseBackend({ backend })).client.device() as unknown as { bytesInUse: number };
    const before = device.bytesInUse;
    const controller = new AbortController();
    const cancelled = failureOf(fn.runOnDevice([scalar(0)], { signal: controller.signal }));
    const late = failureOf(fn.run([scalar(0)], { signal: AbortSignal.timeout(1) }));
    const beside = [
      fn.run([scalar(4)], { signal: controller.signal }),
      fn.run([scalar(7)]),
      other.run([f32(3, 4), f32(1, 1)]),
    ];
    expect(await Promise.all(beside)).toEqual([[scalar(8)], [scalar(7)], [f32(2, 3)]]);
    controller.abort();
    expect([await cancelled, await late]).toEqual([
      expect.stringMatching(/^CANCELLED/),
      expect.stringMatching(/^DEADLINE_EXCEEDED/),
    ]);
    expect(device.bytesInUse).toBe(before);
  });

  test("a signal that has already fired consumes nothing", async () => {
    const fn = await compiled(SUBTRACT, { backend, donate: [0] });
    using x = await fn.upload(f32(1, 2));
    expect(await failureOf(fn.run([x, f32(1, 1)], { signal: AbortSignal.abort() }))).toMatch(/^CANCELLED/);
    expect(await x.read()).toEqual(f32(1, 2));
  });

  test("a profile counts each thunk, and its trace nests them in their loop", async () => {
    const profile = await (await compiled(COUNT_UP, { backend })).profile([scalar(2)]);
    expect(profile.outputs).toEqual([scalar(6)]);
    expect(profile.thunks).toContainEqual(expect.objectContaining({ kind: "while", calls: 1 }));
    // So small a loop is one kernel, with its condition and its body.
    expect(profile.thunks).toContainEqual(expect.objectContaining({ kind: "kernel", calls: 1 }));
    const sum = (values: number[]) => values.reduce((a, b) => a + b);
    expect(sum(profile.thunks.map(({ selfMilliseconds }) => selfMilliseconds))).toBeCloseTo(
      sum(profile.events.map(({ depth, duration }) => (depth === 0 ? duration : 0))),
    );
    const events: { cat: string; ph: string; ts: number; dur: number }[] = JSON.parse(
      profileToTrace(profile),
    ).traceEvents;
    const [loop] = events.filter(({ cat }) => cat === "while");
    const inside = events.filter(({ ts, dur }) => ts > loop.ts && ts + dur <= loop.ts + loop.dur);
    expect(inside).toHaveLength(profile.events.filter(({ depth }) => depth === 1).length);
    expect(events.map(({ ph }) => ph).join("")).toBe("X".repeat(profile.events.length + 1));
  });
});

test("a signal stops a long loop that is run at load, because it needs no input", async () => {
  const source = `more {
    state = (s64[], f32[]) parameter(0)
    i = s64[] get-tuple-element(state), index=0
    end = s64[] constant(1000000000000)
    ROOT more = pred[] compare(i, end), direction=LT
  }
  body {
    state = (s64[], f32[]) parameter(0)
    i = s64[] get-tuple-element(state), index=0
    x = f32[] get-tuple-element(state), index=1
    one = s64[] constant(1)
    next = s64[] add(i, one)
    y = f32[] cosine(x)
    ROOT out = (s64[], f32[]) tuple(next, y)
  }
  ENTRY main {
    start = (s64[], f32[]) constant((0, 1))
    ROOT loop = (s64[], f32[]) while(start), condition=more, body=body
  }`;
  const signal = AbortSignal.timeout(200);
  const work = compiled(source, { backend: "cpu", signal }).then((fn) => fn.run([], { signal }));
  expect(await failureOf(work)).toMatch(/^DEADLINE_EXCEEDED/);
});

test("a signal stops the interpreter in a loop, and changes no result", async () => {
  const fn = await compiled(COUNT_UP, { backend: "interpreter" });
  expect(await failureOf(fn.run([scalar(0)], { signal: AbortSignal.timeout(20) }))).toMatch(/^DEADLINE_EXCEEDED/);
  expect(await fn.run([scalar(4)], { signal: new AbortController().signal })).toEqual([scalar(8)]);
});

test("with a signal, the interpreter follows calls and conditionals to a loop that makes custom calls", async () => {
  const fn = await compiled(
    `more { x = f32[] parameter(0)  nine = f32[] constant(9)  ROOT more = pred[] compare(x, nine), direction=LT }
    body { x = f32[] parameter(0)  ROOT y = f32[] custom-call(x), custom_call_target="double" }
    grow { x = f32[] parameter(0)  ROOT y = f32[] while(x), condition=more, body=body }
    called { x = f32[] parameter(0)  ROOT y = f32[] call(x), to_apply=grow }
    flip { x = f32[] parameter(0)  ROOT y = f32[] negate(x) }
    ENTRY main {
      p = pred[] parameter(0)
      x = f32[] parameter(1)
      ROOT y = f32[] conditional(p, x, x), true_computation=called, false_computation=flip
    }`,
    {
      backend: "interpreter",
      customCalls: { double: ([x], [y]) => void (y.data as Float32Array).fill(2 * Number(x.data[0])) },
    },
  );
  const { signal } = new AbortController();
  expect([await fn.call([true, 3], { signal }), await fn.call([false, 3], { signal })]).toEqual([
    scalar(12),
    scalar(-3),
  ]);
});

describe("runSync", () => {
  test.each(["cpu", "interpreter"] as const)("gives its outputs at once on %s", async (backend) => {
    const fn = await compiled(COUNT_UP, { backend });
    expect(fn.runSync([scalar(4)])).toEqual([scalar(8)]);
    expect(() => fn.runSync([f32(1)])).toThrow("expected f32[], got f32[1]");
  });

  test("with open dimensions takes the shapes that have been run", async () => {
    const [fn, inputs] = [
      await compiled(fixtureUrl("poly-mlp/program.mlir"), { backend: "cpu" }),
      arraysOf("poly-mlp/inputs.npz"),
    ];
    expect(() => fn.runSync(inputs)).toThrow("await run first");
    const outputs = await fn.run(inputs);
    expect(fn.runSync(inputs)).toEqual(outputs);
  });

  describe("on webgpu", () => {
    needsAdapter();

    test("is refused", async () => {
      const fn = await compiled(SUBTRACT, { backend: "webgpu" });
      expect(() => fn.runSync([f32(1, 2), f32(1, 2)])).toThrow("a GPU must be waited for");
    });
  });
});

test.each(["compile", "load"])("a function from %s does not keep the host's weights alive", async (entry) => {
  const source = SUBTRACT.replaceAll("[2]", "[4096]");
  const filled = (value: number) => hostArray("f32", [4096], Array(4096).fill(value));
  const make = async () => {
    const constants = { 1: filled(3) };
    if (entry === "compile")
      return {
        fn: await compiled(source, { constants, backend: "cpu" }),
        weights: new WeakRef(constants[1].data.buffer),
      };
    const file = await compileToBytes(source, { constants });
    return { fn: await load(file), weights: new WeakRef(file.buffer) };
  };
  const { fn, weights } = await make();
  await collectGarbage();
  expect(weights.deref()).toBeUndefined();
  expect(fn.runSync([filled(5)])).toEqual([filled(2)]);
  fn.dispose();
});

describe("hloom run", () => {
  const runWith = (step: number, flags: (path: (name: string) => string) => string[]) => {
    const path = folderWith({ program: COUNT_UP, "step.npy": writeNpy(scalar(step)) });
    return { path, result: hloom("run", path("program"), "-b", "cpu", ...flags(path), "-i", path("step.npy")) };
  };

  test("stops at --timeout", async () => {
    const { result } = runWith(0, () => ["--timeout", "0.3"]);
    expect(await result).toMatchObject({ status: 1, stderr: expect.stringContaining("DEADLINE_EXCEEDED") });
  });

  test("writes a trace for --profile", async () => {
    const { path, result } = runWith(2, (path) => ["--profile", path("trace.json")]);
    expect(await result).toMatchObject({ status: 0, stderr: expect.stringMatching(/self +share +calls[\s\S]*while/) });
    expect(JSON.parse(readFileSync(path("trace.json"), "utf8")).traceEvents).toContainEqual(
      expect.objectContaining({ cat: "while" }),
    );
  });
});

describe("large runs with a signal", () => {
  const LENGTH = 17 * 2 ** 20;
  /** Negates 68 MiB as many times as it is told, and gives the first element. */
  const LARGE = `more {
    s = (s32[], f32[${LENGTH}]) parameter(0)  left = s32[] get-tuple-element(s), index=0  zero = s32[] constant(0)
    ROOT more = pred[] compare(left, zero), direction=GT
  }
  body {
    s = (s32[], f32[${LENGTH}]) parameter(0)  left = s32[] get-tuple-element(s), index=0  one = s32[] constant(1)
    x = f32[${LENGTH}] get-tuple-element(s), index=1  y = f32[${LENGTH}] negate(x)  fewer = s32[] subtract(left, one)
    ROOT next = (s32[], f32[${LENGTH}]) tuple(fewer, y)
  }
  ENTRY main {
    trips = s32[] parameter(0)  seed = f32[] parameter(1)  x = f32[${LENGTH}] broadcast(seed), dimensions={}
    start = (s32[], f32[${LENGTH}]) tuple(trips, x)
    end = (s32[], f32[${LENGTH}]) while(start), condition=more, body=body
    y = f32[${LENGTH}] get-tuple-element(end), index=1
    ROOT first = f32[1] slice(y), slice={[0:1]}
  }`;
  const trips = (count: number) => hostArray("s32", [], [count]);

  test("take turns, and small ones and those without a signal go ahead", async () => {
    const [fn, small] = [await compiled(LARGE, { backend: "cpu" }), await compiled(SUBTRACT, { backend: "cpu" })];
    const device = (await chooseBackend({ backend: "cpu" })).client.device() as unknown as { bytesInUse: number };
    const [before, endless, impatient] = [device.bytesInUse, new AbortController(), new AbortController()];
    const { signal } = new AbortController();
    const first = failureOf(fn.run([trips(2e9), scalar(0)], { signal: endless.signal }));
    const oneRun = device.bytesInUse - before;

    const [seed, state] = [scalar(0), await fn.upload(scalar(7))];
    const gaveUp = failureOf(fn.run([trips(2e9), state], { signal: impatient.signal }));
    state.dispose();
    const waiting = [1, 2, 3].map((value) => {
      seed.data[0] = value;
      return fn.run([trips(1), seed], { signal });
    });
    expect(device.bytesInUse - before).toBeLessThan(1.1 * oneRun);
    expect(await small.run([f32(3, 4), f32(1, 1)], { signal })).toEqual([f32(2, 3)]);
    expect(fn.runSync([trips(1), scalar(5)])).toEqual([f32(-5)]);
    impatient.abort();
    expect(await gaveUp).toMatch(/^CANCELLED/);

    endless.abort();
    expect(await first).toMatch(/^CANCELLED/);
    expect(await Promise.all(waiting)).toEqual([[f32(-1)], [f32(-2)], [f32(-3)]]);
    expect(device.bytesInUse).toBe(before);
  });
});

test("runs with a signal do not take turns over a large array that is on the device already", async () => {
  const table = `f32[${17 * 2 ** 20}]`;
  const source = COUNT_UP.replace(
    "zero = f32[] constant(0)",
    `table = ${table} parameter(1)  head = f32[1] slice(table), slice={[0:1]}  zero = f32[] reshape(head)`,
  );
  const fn = await compiled(source, { backend: "cpu" });
  const large = await fn.upload({ dtype: "f32", shape: [17 * 2 ** 20], data: new Float32Array(17 * 2 ** 20) });
  const controller = new AbortController();
  const endless = failureOf(fn.run([scalar(0), large], controller));
  expect(await fn.run([scalar(4), large], controller)).toEqual([scalar(8)]);
  controller.abort();
  await endless;
  large.dispose();
});
