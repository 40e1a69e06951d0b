import { compileModule, defineBackend, type KernelPlan } from "@hloom/compiler";
import type { Kernel } from "@hloom/compiler/loop";
import { parseHlo } from "@hloom/hlo";
import { allThunks, LoadedExecutable } from "@hloom/runtime";
import type { DType, HostArray } from "@hloom/shape";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { filled, interpret, scalar, valuesOf } from "../../backend-cpu/test/helpers.js";
import { stageOf } from "../../compiler/src/kernel/templates/stage.js";
import { matmulCandidates } from "../../compiler/src/kernel/workgroups/plan/matmul.js";
import { countedLoop, moduleOf, planRecorder, reducer, stepsOf } from "../../compiler/test/helpers.js";
import { decodeKernels, MAX_WORK } from "../src/device/kernel-abi.js";
import { requestGpuDevice, WebGpuDevice, webgpuBackend, webgpuDefinition } from "../src/index.js";

needsAdapter();

let opened: Promise<WebGpuDevice> | undefined;
afterAll(async () => (await opened)?.gpuDevice.destroy());

function sharedDevice(): Promise<WebGpuDevice> {
  opened ??= requestGpuDevice({ limits: "default" }).then(WebGpuDevice.of);
  return opened;
}

const noise = (shape: number[], dtype: DType = "f32", seed = shape.length): HostArray =>
  filled(dtype, shape, (i) => ((Math.imul((i + seed) ** 2, 0x9e3779b1) >>> 28) - 7) / (dtype === "f32" ? 8 : 1));
const MATMUL = "lhs_contracting_dims={1}, rhs_contracting_dims={0}";
type Definition = ReturnType<typeof webgpuDefinition>;

/** Compares a warm run with the interpreter's answer, and tells how it went. */
async function check(
  args: HostArray[],
  body: string,
  callees = "",
  change?: (backend: Definition) => Partial<Definition>,
) {
  const device = await sharedDevice();
  const parameters = args.map(({ dtype, shape }, i) => `p${i} = ${dtype}[${shape}] parameter(${i})`);
  const text = `${reducer("add")} ${reducer("maximum")} ${callees}
    ENTRY main { ${parameters.join(";")}; ${body} }`.replaceAll(";", "\n");
  const { plans, onPass } = planRecorder();
  const backend = webgpuDefinition(device.target);
  const executable = await compileModule(parseHlo(text), defineBackend({ ...backend, ...change?.(backend) }), {
    onPass,
  });
  const loaded = await LoadedExecutable.load(executable, device);
  onTestFinished(() => loaded.dispose());
  await loaded.run(args);
  const [before, created] = [device.counters, vi.spyOn(device.gpuDevice, "createBuffer")];

  const found = await loaded.run(args);

  const after = device.counters;
  const made = [created.mock.calls.length, after.bindGroups - before.bindGroups];
  created.mockRestore();
  expect(made).toEqual([0, 0]);
  for (const [i, wanted] of interpret(text, args).map(valuesOf).entries()) {
    const near = (x: unknown, at: number) =>
      Math.abs(Number(x) - Number(wanted[at])) < 2e-5 * (1 + Math.abs(Number(x)));
    expect(valuesOf(found[i]).map((x, at) => (typeof x === "number" && near(x, at) ? wanted[at] : x))).toEqual(wanted);
  }
  return {
    plans,
    steps: stepsOf(executable.main.thunks),
    thunks: allThunks(executable.main.thunks),
    source: decodeKernels(executable.code.bytes)
      .map(({ source }) => source)
      .join("\n"),
    dispatches: after.dispatches - before.dispatches,
    submissions: after.submissions - before.submissions,
    waits: after.readBacks - before.readBacks,
  };
}

/** `weights` is the softmax of `scores` along their last dimension. */
function softmax(sizes: number[]): string {
  const [whole, rows, kept] = [`f32[${sizes}]`, `f32[${sizes.slice(0, -1)}]`, [...sizes.keys()].slice(0, -1)];
  return `low = f32[] constant(-inf); zero = f32[] constant(0)
    most = ${rows} reduce(scores, low), dimensions={${kept.length}}, to_apply=maximum_f32
    mosts = ${whole} broadcast(most), dimensions={${kept}}; shifted = ${whole} subtract(scores, mosts)
    powers = ${whole} exponential(shifted); sum = ${rows} reduce(powers, zero), dimensions={${kept.length}}, to_apply=add_f32
    sums = ${whole} broadcast(sum), dimensions={${kept}}; weights = ${whole} divide(powers, sums)`;
}

describe("products", () => {
  test.each([...Array(12).keys()])("plan %d is right with tails on every side", async (number) => {
    const [rows, depth, columns] = number % 2 ? [67, 70, 69] : [68, 260, 72];
    const isTransposed = number % 4 > 1;
    const args = isTransposed
      ? [noise([depth, rows]), noise([columns, depth])]
      : [noise([rows, depth]), noise([depth, columns])];
    const along = isTransposed ? "lhs_contracting_dims={0}, rhs_contracting_dims={1}" : MATMUL;

    const { plans } = await check(
      args,
      `d = f32[${rows},${columns}] dot(p0, p1), ${along}; y = f32[${rows},${columns}] abs(d)`,
      "",
      ({ templates }) => ({
        templates: {
          ...templates,
          plan: (fusion, target) => matmulCandidates(stageOf(fusion, target), target)[number],
        },
      }),
    );

    expect(plans).toMatchObject([{ kind: "matmul", alongDepth: [!isTransposed, isTransposed] }]);
  });

  test("a convolution pads as it stages, and moves 16 bytes at a time", async () => {
    const { steps, source } = await check(
      [noise([1, 6, 6, 8]), noise([3, 3, 8, 12])],
      "y = f32[1,6,6,12] convolution(p0, p1), window={size=3x3 pad=1_1x1_1}, dim_labels=b01f_01io->b01f",
    );

    expect(steps).toEqual(["matmul"]);
    expect(source.match(/(memory\d|scratch): array<vec4u/g)).toHaveLength(4);
  });

  test("three products of one input share a dispatch, and one that needs them does not", async () => {
    const dots = [1, 2, 3].map((i) => `d${i} = f32[16,16] dot(p0, p${i}), ${MATMUL}`).join(";");
    const { dispatches } = await check(
      [0, 1, 2, 3].map((seed) => noise([16, 16], "f32", seed)),
      `${dots}; e = f32[16,16] dot(d1, d2), ${MATMUL}; y = (f32[16,16], f32[16,16]) tuple(e, d3)`,
    );

    expect(dispatches).toBe(2);
  });
});

describe("attention", () => {
  const attention = (queries: number, keys: number, width: number, { rounded = false, more = "", depth = 10 } = {}) => {
    const scores = `[2,${queries},${keys}]`;
    const batched = "lhs_batch_dims={0}, rhs_batch_dims={0}, lhs_contracting_dims={2}";
    // Query 0 sees no key at all, and the later ones none in the first tile.
    const mask = filled("pred", [queries, keys], (i) =>
      Number(i >= keys && i % keys >= Math.min(keys - 2, 4 * Math.floor(i / keys))),
    );
    return check(
      [noise([2, queries, depth]), noise([2, keys, depth], "f32", 5), noise([2, keys, width]), mask],
      `products = f32${scores} dot(p0, p1), ${batched}, rhs_contracting_dims={2}
       mask = pred${scores} broadcast(p3), dimensions={1,2}; none = f32[] constant(-inf)
       nones = f32${scores} broadcast(none), dimensions={}; scores = f32${scores} select(mask, products, nones)
       ${softmax([2, queries, keys])}
       ${rounded ? `small = f8e5m2${scores} convert(weights); used = f32${scores} convert(small)` : `used = f32${scores} reshape(weights)`}
       y = f32[2,${queries},${width}] dot(used, p2), ${batched}, rhs_contracting_dims={1}; ${more}`,
    );
  };

  test.each([
    [35, 70, 6],
    [32, 132, 72],
  ])("of %d queries, %d masked keys and values of %d is one kernel", async (queries, keys, width) => {
    expect((await attention(queries, keys, width)).plans).toMatchObject([{ kind: "attention", algorithm: "online" }]);
  });

  test("whose products are too small for tiles of their own is one kernel", async () => {
    expect((await attention(19, 32, 1, { depth: 1 })).plans).toMatchObject([{ kind: "attention" }]);
  });

  test("rounds its weights as the program does", async () => {
    expect((await attention(20, 40, 8, { rounded: true })).plans).toMatchObject([{ algorithm: "two-pass" }]);
  });

  test("whose weights are a result stays apart", async () => {
    const { steps } = await attention(20, 40, 8, { more: "r = (f32[2,20,8], f32[2,20,40]) tuple(y, weights)" });

    expect(steps).toEqual(["matmul", "rows", "matmul"]);
  });

  test.each([
    [
      "scores are made symmetric",
      "turned = f32[20,20] transpose(d), dimensions={1,0}; scores = f32[20,20] add(turned, d)",
      "p2",
    ],
    ["values are its scores", "scores = f32[20,20] add(d, p2)", "scores"],
    ["values are its weights", "scores = f32[20,20] add(d, p2)", "weights"],
  ])("whose %s stays apart", async (_, scores, values) => {
    const { steps } = await check(
      [noise([20, 8]), noise([8, 20], "f32", 5), noise([20, 20])],
      `d = f32[20,20] dot(p0, p1), ${MATMUL}; ${scores}; ${softmax([20, 20])}
       y = f32[20,20] dot(weights, ${values}), ${MATMUL}`,
    );

    expect(steps).not.toContain("attention");
  });

  test("of a few queries is a kernel of rows", async () => {
    expect((await attention(2, 40, 8)).steps).toEqual(["rows"]);
  });

  test("with grouped queries, as JAX writes it, is one kernel", async () => {
    const { steps } = await check(
      [noise([2, 20, 8]), noise([9, 2, 3, 8]), noise([2, 20, 12], "f32", 7)],
      `products = f32[2,20,9,3] dot(p0, p1), lhs_batch_dims={0}, lhs_contracting_dims={2}, rhs_batch_dims={1}, rhs_contracting_dims={3}
       scores = f32[2,3,9,20] transpose(products), dimensions={0,3,2,1}; ${softmax([2, 3, 9, 20])}
       y = f32[2,12,3,9] dot(p2, weights), lhs_batch_dims={0}, lhs_contracting_dims={1}, rhs_batch_dims={0}, rhs_contracting_dims={3}`,
    );

    expect(steps).toEqual(["attention"]);
  });
});

describe("rows", () => {
  test.each([
    [37, 10],
    [5, 197],
    [2, 5000],
  ])("a softmax of %d rows of %d is one kernel", async (...sizes) => {
    const { steps, source } = await check([noise(sizes)], `scores = f32[${sizes}] negate(p0); ${softmax(sizes)}`);

    expect(steps).toEqual(["rows"]);
    // Only a row that is too long for shared memory goes by way of the arena.
    expect(source.includes("storageBarrier")).toBe(sizes[1] === 5000);
  });

  const centred = (sizes: number[], reduced: number[]) => {
    const kept = [...sizes.keys()].filter((i) => !reduced.includes(i));
    return `zero = f32[] constant(0); sum = f32[${kept.map((i) => sizes[i])}] reduce(p0, zero), dimensions={${reduced}}, to_apply=add_f32
      sums = f32[${sizes}] broadcast(sum), dimensions={${kept}}; y = f32[${sizes}] subtract(p0, sums)`;
  };

  test("a group norm is one kernel, and a norm of columns is not", async () => {
    const { plans } = await check([noise([2, 30, 3, 4])], centred([2, 30, 3, 4], [1, 3]));

    expect(plans).toMatchObject([{ kind: "rows", space: { major: 2, minor: 3, inner: 4 } }]);
    expect((await check([noise([30, 8])], centred([30, 8], [0]))).steps).toEqual(["reduce", "loop"]);
  });
});

describe("loops", () => {
  test("a recurrence over a small state is one dispatch", async () => {
    const { callees, on } = countedLoop({
      slots: ["f32[40]", "f32[40,40]"],
      body: `d = f32[40] dot(s2, s1), ${MATMUL}; scores = f32[40] tanh(d); ${softmax([40])}`,
      next: "weights, s2",
      limit: 20,
    });

    const { steps, waits } = await check(
      [noise([40]), noise([40, 40])],
      `start = s32[] constant(0); ${on("start, p0, p1")}`,
      callees,
    );

    expect([steps.filter((step) => step !== "copy"), waits]).toEqual([["sequence"], 1]);
  });

  test("a loop that reads more arrays than a shader may bind is one dispatch too", async () => {
    const slots = Array(11).fill("f32[3]");
    const sums = slots.slice(1).map((_, i) => `t${i + 2} = f32[3] add(${i ? `t${i + 1}` : "s1"}, s${i + 2})`);
    const { callees, on } = countedLoop({
      slots,
      body: `${sums.slice(0, -1).join(";")}; u = f32[3] cosine(t10); t11 = f32[3] multiply(u, s11)`,
      next: ["t11", ...sums.map((_, i) => `s${i + 2}`)].join(),
      limit: 9,
    });

    const { steps } = await check(
      slots.map((_, seed) => noise([3], "f32", seed)),
      `start = s32[] constant(0); ${on(`start, ${slots.map((_, i) => `p${i}`)}`)}; y = f32[3] get-tuple-element(loop), index=1`,
      callees,
    );

    expect(steps.filter((step) => step !== "copy")).toEqual(["sequence"]);
  });

  test("a condition may end in a kernel of rows", async () => {
    const read = "s = (f32[8]) parameter(0); x = f32[8] get-tuple-element(s), index=0";
    const { plans } = await check(
      [noise([8])],
      "t = (f32[8]) tuple(p0); w = (f32[8]) while(t), condition=c, body=b",
      `c { ${read}; zero = f32[] constant(0); sum = f32[] reduce(x, zero), dimensions={0}, to_apply=add_f32
         most = f32[] reduce(x, sum), dimensions={0}, to_apply=maximum_f32; limit = f32[] constant(30)
         go = pred[] compare(most, limit), direction=LT }
       b { ${read}; i = f32[8] iota(), iota_dimension=0; y = f32[8] add(x, i); next = (f32[8]) tuple(y) }`,
    );

    expect(plans.map(({ kind }) => kind)).toContain("rows");
  });

  /** Adds its counter to an array, until that reaches the input. */
  function untilInput(length: number, trips: number) {
    const state = `(s32[], s32[${length}], s32[])`;
    const read = `s = ${state} parameter(0); i = s32[] get-tuple-element(s), index=0; n = s32[] get-tuple-element(s), index=2`;
    return check(
      [scalar("s32", trips), noise([length], "s32")],
      `start = s32[] constant(0); t = ${state} tuple(start, p1, p0); w = ${state} while(t), condition=c, body=b`,
      `c { ${read}; go = pred[] compare(i, n), direction=LT }
       b { ${read}; x = s32[${length}] get-tuple-element(s), index=1; one = s32[] constant(1); j = s32[] add(i, one)
         is = s32[${length}] broadcast(i), dimensions={}; r = s32[${length}] reverse(x), dimensions={0}
         y = s32[${length}] add(r, is); next = ${state} tuple(j, y, n) }`,
    );
  }

  test.each([0, 50])("a small loop that depends on data makes %d trips in one dispatch", async (trips) => {
    const { steps, waits } = await untilInput(5, trips);

    expect([steps.filter((step) => step !== "copy"), waits]).toEqual([["while", "sequence"], 2]);
  });

  test.each([
    [0, 2],
    [4, 2],
    [13, 4],
  ])("a large one makes %d trips with %d waits", async (trips, waits) => {
    expect(await untilInput(20_000, trips)).toMatchObject({ waits });
  });

  test("a long counted loop is cut into dispatches, and reads nothing back", async () => {
    const { callees, on } = countedLoop({ slots: ["s32[]"], body: "y = s32[] add(s1, i)", next: "y", limit: 100_000 });
    const device = await sharedDevice();
    const module = moduleOf(`x = s32[] parameter(0); start = s32[] constant(0); ${on("start, x")}`, callees);
    const loaded = await LoadedExecutable.load(await compileModule(module, webgpuBackend(device.target)), device);
    onTestFinished(() => loaded.dispose());
    const before = device.counters;

    const results = await loaded.run([scalar("s32", 3)]);

    expect(results.map(valuesOf)).toEqual([[100_000], [(3 + (100_000 * 99_999) / 2) | 0]]);
    expect(device.counters.dispatches - before.dispatches).toBeGreaterThan(2);
    expect(device.counters.readBacks - before.readBacks).toBe(1);
  });
});

describe("a scatter of one window into each row", () => {
  const EACH_ROW =
    "update_window_dims={}, inserted_window_dims={1}, scatter_dims_to_operand_dims={1}, input_batching_dims={0}, scatter_indices_batching_dims={0}, index_vector_dim=1";
  const ONE_COLUMN =
    "update_window_dims={0}, inserted_window_dims={1}, scatter_dims_to_operand_dims={1}, index_vector_dim=0";
  const TWO_INDICES =
    "update_window_dims={}, inserted_window_dims={1,2}, scatter_dims_to_operand_dims={2,1}, input_batching_dims={0}, scatter_indices_batching_dims={1}, index_vector_dim=0";
  const TWO_WINDOWS = EACH_ROW.replace("index_vector_dim=1", "index_vector_dim=2");
  const ONE_ROW =
    "update_window_dims={0}, inserted_window_dims={0}, scatter_dims_to_operand_dims={0}, index_vector_dim=0";

  // A batch of indices goes from -7 to 8, so some are out of range on each side.
  test.each([
    ["a place of its own in each", 1, [300, 6], [300, 1], [300], EACH_ROW],
    ["one column", 1, [300, 16], [1], [300], ONE_COLUMN],
    ["two indices", 1, [300, 5, 3], [2, 300], [300], TWO_INDICES],
    ["long rows", 3, [300, 17], [300, 1], [300], EACH_ROW],
    ["two windows in a row", 3, [300, 6], [300, 2], [300, 2], TWO_WINDOWS],
    ["one of a few long rows", 3, [9, 300], [1], [300], ONE_ROW],
  ])("with %s, and an op on each side, is %d kernels", async (_, kernels, sizes, indices, updates, dimensions) => {
    const { plans } = await check(
      [noise(sizes), indices.length > 1 ? noise(indices, "s32") : filled("s32", indices, () => 4), noise(updates)],
      `x = f32[${sizes}] abs(p0); y = f32[${sizes}] scatter(x, p1, p2), ${dimensions}, to_apply=subtract_f32
       z = f32[${sizes}] negate(y)`,
      reducer("subtract"),
    );

    expect(plans).toHaveLength(kernels);
  });

  test.each(["u8", "s64", "u64"] as const)("sets the places that indices of %s name", async (dtype) => {
    const { plans } = await check(
      [noise([300, 6]), noise([300, 1], dtype), noise([300])],
      `y = f32[300,6] scatter(p0, p1, p2), ${EACH_ROW}, to_apply=set`,
      "set { x = f32[] parameter(0); ROOT y = f32[] parameter(1) }",
    );

    expect(plans).toMatchObject([{ kind: "loop" }]);
  });

  test("keeps its layout for a bitcast", async () => {
    const { plans } = await check(
      [noise([300, 6]), noise([300, 1], "s32"), noise([300])],
      `y = f32[300,6]{0,1} scatter(p0, p1, p2), ${EACH_ROW}, to_apply=add_f32; z = f32[1800]{0} bitcast(y)`,
    );

    expect(plans).toMatchObject([{ kind: "loop" }]);
  });
});

describe("long work", () => {
  test("a heavy kernel is cut into dispatches, each in a submission of its own", async () => {
    const heavy = (kernel: Kernel): Kernel => ({ ...kernel, taskWork: MAX_WORK / 4 });

    const run = await check([noise([640])], "y = f32[640] negate(p0)", "", ({ emitCode }) => ({
      emitCode: (kernels, target) => emitCode(kernels.map(heavy), target),
    }));

    expect(run).toMatchObject({ dispatches: 3, submissions: 3 });
  });

  test("a scatter of 64-bit integers goes in pieces, and keeps its layout for a bitcast", async () => {
    const { steps } = await check(
      [noise([3, 4], "s64"), noise([70_000, 2], "s32"), noise([70_000], "s64")],
      `y = s64[3,4]{0,1} scatter(p0, p1, p2), update_window_dims={}, inserted_window_dims={0,1}, scatter_dims_to_operand_dims={0,1}, index_vector_dim=1, to_apply=add_s64
       z = s64[12]{0} bitcast(y)`,
      reducer("add", "s64"),
    );

    expect(steps.filter((step) => /while|scatter/.test(step))).toEqual(["while", "scatter", "scatter"]);
  });

  test("an argmax goes in stages, and keeps the first of equal values", async () => {
    const { plans } = await check(
      [noise([70_001])],
      "i = s32[70001] iota(), iota_dimension=0; low = f32[] constant(-inf); zero = s32[] constant(0); y = (f32[], s32[]) reduce(p0, i, low, zero), dimensions={0}, to_apply=argmax",
      `argmax { a = f32[] parameter(0); i = s32[] parameter(1); b = f32[] parameter(2); j = s32[] parameter(3)
         keep = pred[] compare(a, b), direction=GE; v = f32[] select(keep, a, b); k = s32[] select(keep, i, j); r = (f32[], s32[]) tuple(v, k) }`,
    );

    expect(plans.filter(({ kind }: KernelPlan) => kind === "reduce")).toHaveLength(2);
  });
});
