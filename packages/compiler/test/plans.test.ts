/** What the compiler decides, with nothing run. */
import { printHlo } from "@hloom/hlo";
import { allThunks, type Executable, KernelThunk, plannedMemory, WhileThunk } from "@hloom/runtime";
import { hostArray } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { countedLoop, GPU, moduleOf, plan, plansFor, reducer, SSE, stepsOf } from "./helpers.js";

const REDUCERS = `${reducer("add")} ${reducer("maximum")}`;
const MATMUL = "lhs_contracting_dims={1}, rhs_contracting_dims={0}";
const WEIGHTS = hostArray("f32", [64, 64], [...Array(64 * 64).keys()]);
const stepsFor = async (entry: string) => stepsOf((await plan(moduleOf(entry, REDUCERS))).main.thunks);
const loopOf = ({ main }: Executable) =>
  allThunks(main.thunks).find((thunk) => thunk instanceof WhileThunk) as WhileThunk;
const times = (count: number, line: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");

describe("fusion", () => {
  test("bias and ReLU are in the matmul's kernel", async () => {
    const steps = await stepsFor(`
      x = f32[8,64] parameter(0); w = f32[64,8] parameter(1); b = f32[8] parameter(2)
      product = f32[8,8] dot(x, w), ${MATMUL}
      bias = f32[8,8] broadcast(b), dimensions={1}
      sum = f32[8,8] add(product, bias)
      zero = f32[] constant(0); zeros = f32[8,8] broadcast(zero), dimensions={}
      relu = f32[8,8] maximum(sum, zeros)`);
    expect(steps).toEqual(["matmul"]);
  });

  test("softmax is one kernel, and needs no arena", async () => {
    const softmax = `
      x = f32[16,128] parameter(0); zero = f32[] constant(0); least = f32[] constant(-inf)
      top = f32[16] reduce(x, least), dimensions={1}, to_apply=maximum_f32
      tops = f32[16,128] broadcast(top), dimensions={0}
      shifted = f32[16,128] subtract(x, tops)
      e = f32[16,128] exponential(shifted)
      sum = f32[16] reduce(e, zero), dimensions={1}, to_apply=add_f32
      sums = f32[16,128] broadcast(sum), dimensions={0}
      p = f32[16,128] divide(e, sums)`;
    const executable = await plan(moduleOf(softmax, REDUCERS));
    expect(stepsOf(executable.main.thunks)).toEqual(["rows"]);
    expect(plannedMemory(executable).temp).toBe(0);
  });

  test("a row that needs the sums of other rows waits for a kernel of its own", async () => {
    const steps = await stepsFor(`
      x = f32[64,64] parameter(0); zero = f32[] constant(0)
      sum = f32[64] reduce(x, zero), dimensions={1}, to_apply=add_f32
      sums = f32[64,64] broadcast(sum), dimensions={1}
      p = f32[64,64] divide(x, sums)`);
    expect(steps).toEqual(["reduce", "loop"]);
  });

  test("cumsum is a scan", async () => {
    const steps = await stepsFor(`
      x = f32[1000] parameter(0); zero = f32[] constant(0)
      r = f32[1000] reduce-window(x, zero), window={size=1000 pad=999_0}, to_apply=add_f32`);
    expect(steps).toEqual(["scan"]);
  });

  test("no kernel has more arguments than the backend allows", async () => {
    const sum = times(40, (i) => `p${i} = f32[8] parameter(${i + 1}); x${i + 1} = f32[8] add(x${i}, p${i})`);
    const { main } = await plan(moduleOf(`x0 = f32[8] parameter(0); ${sum}`), {}, { maxKernelArguments: 8 });
    const counts = allThunks(main.thunks).flatMap((thunk) => (thunk instanceof KernelThunk ? [thunk.args.length] : []));
    expect(Math.max(...counts)).toBeLessThanOrEqual(8);
  });

  test("identical layers share a kernel", async () => {
    const layers = times(
      6,
      (i) =>
        `w${i} = f32[8,8] parameter(${i + 1}); d${i} = f32[8,8] dot(x${i}, w${i}), ${MATMUL}; x${i + 1} = f32[8,8] tanh(d${i})`,
    );
    const { main, code } = await plan(moduleOf(`x0 = f32[8,8] parameter(0); ${layers}`));
    expect(stepsOf(main.thunks)).toEqual(Array(6).fill("matmul"));
    expect(code.kernels).toHaveLength(1);
  });
});

describe("weights", () => {
  test("are packed in the prepare program, and only the packed copy stays", async () => {
    const module = moduleOf(
      `x = f32[32,64] parameter(0); w = f32[64,64] parameter(1); y = f32[32,64] dot(x, w), ${MATMUL}`,
    );
    const executable = await plan(module, { constants: { 1: WEIGHTS } });
    expect(executable.prepare.map(({ thunks }) => stepsOf(thunks))).toEqual([["loop"]]);
    expect(stepsOf(executable.main.thunks)).toEqual(["matmul"]);
    expect(plannedMemory(executable)).toMatchObject({ constant: 0, prepared: WEIGHTS.data.byteLength });
  });

  test("are packed there from inside a loop too", async () => {
    const { callees, on } = countedLoop({
      slots: ["f32[32,64]", "f32[64,64]"],
      body: `y = f32[32,64] dot(s1, s2), ${MATMUL}`,
      next: "y, s2",
    });
    const module = moduleOf(
      `x = f32[32,64] parameter(0); w = f32[64,64] parameter(1); zero = s32[] constant(0)
       ${on("zero, x, w")}; r = f32[32,64] get-tuple-element(loop), index=1`,
      callees,
    );
    const executable = await plan(module, { constants: { 1: WEIGHTS } });
    expect(executable.prepare).toHaveLength(1);
    // The one loop kernel is the counter's, and the body holds two trips.
    expect(stepsOf(loopOf(executable).body).filter((step) => step !== "copy")).toEqual([
      "matmul",
      "loop",
      "matmul",
      "loop",
    ]);
    expect(plannedMemory(executable).prepared).toBe(WEIGHTS.data.byteLength);
    expect(plannedMemory(executable).constant).toBeLessThan(WEIGHTS.data.byteLength);
  });
});

describe("loops", () => {
  test("a scan updates its array in place, even when it reads it too", async () => {
    const body = `
      row = f32[1,64] dynamic-slice(s1, i, i), dynamic_slice_sizes={1,64}
      sum = f32[1,64] add(row, s2)
      stacked = f32[100,64] dynamic-update-slice(s1, sum, i, i)`;
    const { callees, on } = countedLoop({ slots: ["f32[100,64]", "f32[1,64]"], body, next: "stacked, sum" });
    const executable = await plan(
      moduleOf(
        `xs = f32[100,64] parameter(0); h = f32[1,64] parameter(1); zero = s32[] constant(0); ${on("zero, xs, h")}`,
        callees,
      ),
    );
    expect(stepsOf(loopOf(executable).body)).toContain("update");
    expect(stepsOf(loopOf(executable).body)).not.toContain("copy");
    expect(plannedMemory(executable).temp).toBeLessThan(100 * 64 * 4);
  });

  test.each([
    ["constant(0)", 10, 1, 10],
    ["constant(-3)", 10, 4, 4],
    ["constant(12)", 10, 1, 0],
    ["parameter(1)", 10, 1, undefined],
    ["constant(0)", 10, -1, undefined],
    // The counter wraps before it gets there.
    ["constant(0)", 2 ** 31 - 1, 2, undefined],
  ])("from %s to %i by %i, the trip count is %s", async (start, limit, step, trips) => {
    // A product, since a short loop of plain arithmetic would be written out.
    const body = `y = f32[4,4] dot(s1, s1), ${MATMUL}`;
    const { callees, on } = countedLoop({ slots: ["f32[4,4]"], body, next: "y", limit, step });
    const executable = await plan(
      moduleOf(`x = f32[4,4] parameter(0); start = s32[] ${start}; ${on("start, x")}`, callees),
    );
    expect(loopOf(executable).tripCount).toBe(trips);
  });
});

describe("memory", () => {
  const BYTES = 1024 * 4;
  /** A sort is a kernel of its own, and cannot write over its operand. */
  const sorts = moduleOf(
    `x0 = f32[1024] parameter(0); ${times(10, (i) => `x${i + 1} = f32[1024] sort(x${i}), dimensions={0}, to_apply=less`)}`,
    "less { x = f32[] parameter(0); y = f32[] parameter(1); z = pred[] compare(x, y), direction=LT }",
  );
  const arenaOf = ({ main }: Executable) =>
    main.allocations.filter(({ kind }) => kind === "temp").map(({ size }) => size);

  test("nine temporaries in a chain share the room of two", async () => {
    expect(arenaOf(await plan(sorts))).toEqual([2 * BYTES]);
  });

  test("the arena splits at the largest buffer", async () => {
    expect(arenaOf(await plan(sorts, {}, { maxBufferBytes: 1.5 * BYTES }))).toEqual([BYTES, BYTES]);
  });

  test("an array larger than that is refused by name", async () => {
    await expect(plan(sorts, {}, { maxBufferBytes: BYTES - 1 })).rejects.toMatchObject({
      code: "RESOURCE_EXHAUSTED",
      message: expect.stringContaining("x0: f32[1024] is too large"),
    });
  });

  test("an update is in place in a donated argument, and in a copy of any other", async () => {
    const module = moduleOf(`x = f32[100] parameter(0); u = f32[2] parameter(1); i = s32[] parameter(2)
      r = f32[100] dynamic-update-slice(x, u, i)`);
    expect(stepsOf((await plan(module)).main.thunks)).toEqual(["copy", "update"]);
    module.inputOutputAlias = [{ outputIndex: [], parameterNumber: 0, parameterIndex: [], kind: "may-alias" }];
    expect(stepsOf((await plan(module)).main.thunks)).toEqual(["update"]);
  });
});

test("compiling leaves the module as it was", async () => {
  const { callees, on } = countedLoop({
    slots: ["f32[64,64]"],
    body: `y = f32[64,64] dot(s1, s1), ${MATMUL}`,
    next: "y",
  });
  const module = moduleOf(`x = f32[64,64]{0,1} parameter(0); zero = s32[] constant(0); ${on("zero, x")}`, callees);
  const before = printHlo(module);
  await plan(module);
  expect(printHlo(module)).toBe(before);
});

test.each([
  ["arithmetic", (i: number) => `x${i + 1} = f32[6,6] ${i % 2 ? "add" : "multiply"}(x${i}, x0)`],
  [
    "views",
    (i: number) =>
      `x${i + 1} = f32[6,6] ${i % 2 ? `reverse(x${i}), dimensions={0}` : `transpose(x${i}), dimensions={1,0}`}`,
  ],
])("a chain of 20,000 instructions of %s does not overflow the stack", async (_, line) => {
  const { main } = await plan(moduleOf(`x0 = f32[6,6] parameter(0); ${times(20_000, line)}`));
  expect(new Set(stepsOf(main.thunks))).toEqual(new Set(["loop"]));
});

test.each([10, 11])("a stencil of %i trips copies nothing back in its loop", async (limit) => {
  const { callees, on } = countedLoop({
    slots: ["f32[4096]"],
    body: "mirrored = f32[4096] reverse(s1), dimensions={0}; sum = f32[4096] add(s1, mirrored)",
    next: "sum",
    limit,
  });
  const entry = `x = f32[4096] parameter(0); zero = s32[] constant(0); ${on("zero, x")}
    y = f32[4096] get-tuple-element(loop), index=1`;

  const loop = loopOf(await plan(moduleOf(entry, callees)));

  expect(loop.tripCount).toBe(5);
  expect(stepsOf(loop.body)).not.toContain("copy");
});

test.each([
  ["a GPU", [120, 120], true],
  ["a GPU", [121, 121], false],
  ["a GPU", [2, 121, 121], true],
  ["a GPU", [256, 16], true],
  ["a CPU", [121, 121], true],
])(
  "whether %s compiles the QR of %j, and does not leave its many panels to the host: %s",
  async (where, sizes, compiles) => {
    const module = moduleOf(`a = f32[${sizes}] parameter(0)
    y = (f32[${sizes}], f32[${sizes.toSpliced(-2, 1)}]) custom-call(a), custom_call_target="lapack_sgeqrf_ffi"`);
    const plans = await plansFor(module, where === "a GPU" ? GPU : SSE);
    expect(plans.some(({ kind }) => kind === "routine")).toBe(compiles);
  },
);

test.each([
  [4, true],
  [256, false],
])("whether a GPU compiles the product of %i reflectors of 256 rows: %s", async (count, compiles) => {
  const module = moduleOf(`a = f32[256,256] parameter(0); taus = f32[${count}] parameter(1)
    q = f32[256,256] custom-call(a, taus), custom_call_target="lapack_sorgqr_ffi"`);
  expect((await plansFor(module, GPU)).some(({ kind }) => kind === "routine")).toBe(compiles);
});
