/** What the planners choose for each target, with nothing run. */
import { cloneModule, dimensionsOf, type HloModule, parseHlo, printHlo } from "@hloom/hlo";
import { zeros } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import {
  type CompilerOptions,
  compileModule,
  type KernelPlan,
  type ProductPlan,
  planOf,
  type Target,
} from "../src/index.js";
import { countedLoop, GPU, moduleOf, planningBackend, plansFor, reducer, SSE } from "./helpers.js";

const AVX2: Target = { ...SSE, vectorBytes: 32, features: { wideVectors: true, narrowVectors: true } };
const AVX512: Target = { ...AVX2, vectorBytes: 64, vectorRegisters: 32 };
const TARGETS = { SSE, AVX2, AVX512, GPU };

const CALLEES = `${reducer("add")} ${reducer("subtract")}
  less { x = f32[] parameter(0); y = f32[] parameter(1); z = pred[] compare(x, y), direction=LT }`;
const MATMUL = "lhs_contracting_dims={1}, rhs_contracting_dims={0}";

const product = (rows: number, depth: number, columns: number, dtype = "f32") =>
  `a = ${dtype}[${rows},${depth}] parameter(0); b = ${dtype}[${depth},${columns}] parameter(1)
   y = ${dtype}[${rows},${columns}] dot(a, b), ${MATMUL}`;
const fold = (sizes: number[], dimension: number, opcode = "add") =>
  `x = f32[${sizes}] parameter(0); zero = f32[] constant(0)
   y = f32[${sizes.toSpliced(dimension, 1)}] reduce(x, zero), dimensions={${dimension}}, to_apply=${opcode}_f32`;
const SORT = "x = f32[2,9] parameter(0); y = f32[2,9] sort(x), dimensions={1}, to_apply=less";

/** Of the last kernel, which comes after those that pack its operands. */
const planFor = async (entry: string, target = SSE): Promise<KernelPlan | undefined> =>
  (await plansFor(moduleOf(entry, CALLEES), target)).at(-1);

/** Each loop's segments, as `trips × unroll × lanes`. */
const segmentsOf = (plan?: KernelPlan): string[][] =>
  plan && "nest" in plan
    ? plan.nest.map(({ segments }) => segments.map(({ count, unroll, lanes }) => `${count}×${unroll}×${lanes}`))
    : [];

describe("a product on threads", () => {
  test.each([
    ["SSE", "f32", { rows: 4, columns: 8 }, [4]],
    ["AVX2", "f32", { rows: 4, columns: 16 }, [8, 4]],
    ["AVX512", "f32", { rows: 4, columns: 64 }, [16, 8, 4]],
    ["SSE", "f64", { rows: 4, columns: 2 }, []],
    ["AVX2", "f64", { rows: 4, columns: 8 }, [4, 2]],
  ] as const)("on %s, of %s, fills half of the registers with sums", async (target, dtype, tile, widths) => {
    expect(await planFor(product(256, 256, 256, dtype), TARGETS[target])).toMatchObject({ tile, widths });
  });

  test("has a wide tile for one row, and a tall one for few columns", async () => {
    expect(await planFor(product(1, 256, 256))).toMatchObject({ tile: { rows: 1, columns: 28 } });
    expect(await planFor(product(256, 256, 4))).toMatchObject({ tile: { rows: 8, columns: 4 } });
  });

  test("is no wider than its columns, where the target has narrower vectors", async () => {
    expect(await planFor(product(256, 256, 8), AVX512)).toMatchObject({ tile: { rows: 16, columns: 8 } });
  });

  test("takes as many panels at a time as stay in the target's cache", async () => {
    expect(await planFor(product(512, 1024, 512))).toMatchObject({ panelsPerBlock: 8 });
    expect(await planFor(product(512, 1024, 512), { ...SSE, cacheBytes: 256 * 1024 })).toMatchObject({
      panelsPerBlock: 2,
    });
  });

  test("asks for the next tile's rows where they outgrow the cache, and a row has vectors enough to hide that", async () => {
    expect(await planFor(product(1024, 300, 128), AVX512)).toMatchObject({ nextRows: { bytes: 4 * 300 * 4 } });
    expect(await planFor(product(512, 300, 128), AVX512)).not.toHaveProperty("nextRows");
    expect(await planFor(product(1024, 300, 128), AVX2)).not.toHaveProperty("nextRows");
  });

  test("writes out a depth of 4, and not one of 5", async () => {
    expect(await planFor(product(8, 4, 8))).toMatchObject({ unrollsDepth: true });
    expect(await planFor(product(8, 5, 8))).toMatchObject({ unrollsDepth: false });
  });
});

describe("the operands of a product on threads", () => {
  /** The dot as it stands once it has been planned, before fusion. */
  async function packed(entry: string, constants?: CompilerOptions["constants"]) {
    let found: { sizes: readonly number[]; plan?: ProductPlan } | undefined;
    const onPass = (name: string, { entry }: HloModule) => {
      const dot = entry.instructions.find((op) => op.opcode === "dot");
      if (dot && name === "matmul-packing") found = { sizes: dimensionsOf(dot), plan: planOf(dot) };
    };
    await compileModule(moduleOf(entry), planningBackend(SSE), { constants, onPass });
    return found;
  }
  const alongDepth = (rows: number) => `a = f32[${rows},64] parameter(0); b = f32[64,64] parameter(1)
    y = f32[${rows},64] dot(a, b), lhs_contracting_dims={1}, rhs_contracting_dims={1}`;
  const acrossDepth = (columns: number) => `a = f32[64,8] parameter(0); b = f32[64,${columns}] parameter(1)
    y = f32[8,${columns}] dot(a, b), lhs_contracting_dims={0}, rhs_contracting_dims={0}`;
  const WEIGHTS = { 1: zeros("f32", [64, 64]) };

  test("are packed where enough tiles pass over them", async () => {
    expect((await packed(product(9, 64, 64)))?.plan).toMatchObject({ lhs: "in-place", rhs: "panels" });
    expect((await packed(product(8, 64, 64)))?.plan).toMatchObject({ lhs: "in-place", rhs: "in-place" });
    expect((await packed(acrossDepth(24)))?.plan).toMatchObject({ lhs: "rows" });
    expect((await packed(acrossDepth(16)))?.plan).toMatchObject({ lhs: "in-place" });
  });

  test("are left to a plain loop for a few rows against a matrix that runs along the depth, unless that is a weight", async () => {
    expect(await packed(alongDepth(3))).toEqual({ sizes: [3, 64], plan: undefined });
    expect((await packed(alongDepth(3), WEIGHTS))?.plan).toMatchObject({ rhs: "panels" });
  });

  test("keep one width of panel for large weights, and one row reads one panel at a time", async () => {
    const constants = { 1: zeros("f32", [256, 512]) };
    expect((await packed(product(64, 256, 512), constants))?.plan).toMatchObject({ panelColumns: 8 });
    expect((await packed(product(1, 256, 512), constants))?.plan).toMatchObject({
      panelColumns: 8,
      tile: { columns: 8 },
    });
  });

  test("change places where the smaller one is cheaper to pack, unless the larger is a weight", async () => {
    expect((await packed(alongDepth(16)))?.sizes).toEqual([64, 16]);
    expect((await packed(alongDepth(16), WEIGHTS))?.sizes).toEqual([16, 64]);
    expect((await packed(alongDepth(33)))?.sizes).toEqual([33, 64]);
  });
});

describe("loops on threads", () => {
  test.each([
    ["SSE", "f32", ["7×1×4", "3×1×1"]],
    ["AVX2", "f32", ["3×1×8", "1×1×4", "3×1×1"]],
    ["AVX512", "f32", ["1×1×16", "1×1×8", "1×1×4", "3×1×1"]],
    ["SSE", "f64", ["31×1×1"]],
    ["AVX2", "f64", ["7×1×4", "1×1×2", "1×1×1"]],
    ["AVX2", "s16", ["1×1×16", "1×1×8", "1×1×4", "3×1×1"]],
  ] as const)("on %s cover 31 elements of %s with %j", async (target, dtype, segments) => {
    const plan = await planFor(`x = ${dtype}[31] parameter(0); y = ${dtype}[31] negate(x)`, TARGETS[target]);
    expect(segmentsOf(plan)).toEqual([segments]);
  });

  test("keep their vectors beside a 64-bit value that does not change along them", async () => {
    const plan = await planFor(
      "x = f32[99] parameter(0); i = s64[] parameter(1); y = f32[8] dynamic-slice(x, i), dynamic_slice_sizes={8}",
    );
    expect(segmentsOf(plan)).toEqual([["2×1×4"]]);
  });

  test("are scalar where lanes would be converted one by one, unless the other work pays for that", async () => {
    const converting = (dtype: string, rest = "") =>
      planFor(`x = ${dtype}[32] parameter(0); y = f32[32] convert(x); ${rest}`, AVX2);
    expect(segmentsOf(await converting("s64"))).toEqual([["32×1×1"]]);
    expect(segmentsOf(await converting("s64", "z = f32[32] tanh(y)"))).toEqual([["4×1×8"]]);
    expect(segmentsOf(await converting("s32"))).toEqual([["4×1×8"]]);
  });

  test.each([
    ["s64", "popcnt(x)", "32×1×1"],
    ["u64", "divide(x, y)", "32×1×1"],
    ["s64", "shift-left(x, y)", "32×1×1"],
    ["s64", "shift-left(x, same)", "8×1×4"],
    ["s32", "shift-left(x, y)", "4×1×8"],
  ])("on %s, run %s as %s", async (dtype, op, segment) => {
    const entry = `x = T parameter(0); y = T parameter(1); k = ${dtype}[] parameter(2)
      same = T broadcast(k), dimensions={}; z = T ${op}`;
    expect(segmentsOf(await planFor(entry.replaceAll("T", `${dtype}[32]`), AVX2))).toEqual([[segment]]);
  });

  test("split the interior of a pad from its edges", async () => {
    const plan = await planFor("x = f32[16] parameter(0); v = f32[] parameter(1); y = f32[19] pad(x, v), padding=1_2");
    expect(segmentsOf(plan)).toEqual([["1×1×1", "4×1×4", "2×1×1"]]);
  });

  test("interleave a long formula over many elements, or over few in a loop", async () => {
    const formula = (size: number) => `x = f32[${size}] parameter(0); y = f32[${size}] tanh(x)`;
    expect(segmentsOf(await planFor(formula(1024)))).toEqual([["64×4×4"]]);
    expect(segmentsOf(await planFor(formula(64)))).toEqual([["16×1×4"]]);
    const { callees, on } = countedLoop({ slots: ["f32[64]"], body: "y = f32[64] tanh(s1)", next: "y" });
    const plans = await plansFor(
      moduleOf(`x = f32[64] parameter(0); zero = s32[] constant(0); ${on("zero, x")}`, callees),
    );
    expect(plans.map(segmentsOf)).toContainEqual([["4×4×4"]]);
  });

  test.each([
    ["a sum of rows has vectors along the fold", fold([64, 256], 1), "along"],
    ["a sum of columns has them across it", fold([200, 64], 0), "across"],
    ["a fold whose order matters has them across it", fold([64, 256], 1, "subtract"), "across"],
    ["a short fold is written out", fold([8, 64], 0), undefined],
  ])("%s", async (_, entry, vectors) => {
    const plan = await planFor(entry);
    expect(plan?.kind).toBe("reduce");
    expect(plan && "fold" in plan ? plan.fold?.vectors : undefined).toBe(vectors);
  });

  test("keep four sums of a short step, and one of a long one", async () => {
    const stepsOf = async (op: string) => {
      const plan = await planFor(`x = f32[8,256] parameter(0); v = f32[8,256] ${op}(x); zero = f32[] constant(0)
        y = f32[8] reduce(v, zero), dimensions={1}, to_apply=add_f32`);
      return plan && "fold" in plan && plan.fold?.nest[0].segments;
    };
    expect(await stepsOf("abs")).toMatchObject([{ lanes: 4, unroll: 4 }]);
    expect(await stepsOf("sine")).toMatchObject([{ lanes: 4, unroll: 1 }]);
  });

  test("transpose long rows in strips", async () => {
    const rowShare = async (op: string) => {
      const plan = await planFor(`x = f32[1024,1024] parameter(0); y = f32[1024,1024] ${op}`);
      return plan && "tasks" in plan && plan.tasks?.at(-1);
    };
    expect(await rowShare("transpose(x), dimensions={1,0}")).toBe(32);
    expect(await rowShare("reverse(x), dimensions={0}")).toBe(1024);
  });

  test("are one task when short, and else tasks that share no cache line", async () => {
    const negate = (size: number) => `x = f32[${size}] parameter(0); y = f32[${size}] negate(x)`;
    expect(await planFor(negate(1000))).toMatchObject({ tasks: [1000] });
    expect(await planFor(negate(1_000_000))).toMatchObject({ tasks: [62_512] });
    expect(await planFor(negate(1_000_000), { ...SSE, cacheLineBytes: 256 })).toMatchObject({ tasks: [62_528] });
  });
});

test("a select-and-scatter on threads takes a vector of channels at a time, unless its windows cross them", async () => {
  const pooled = (window: string, source: string) =>
    planFor(`x = f32[8,8] parameter(0); s = f32[${source}] parameter(1); zero = f32[] constant(0)
      y = f32[8,8] select-and-scatter(x, s, zero), window={size=${window} stride=${window}}, select=less, scatter=add_f32`);
  expect(await pooled("2x1", "4,8")).toMatchObject({ lanes: 4 });
  expect(await pooled("1x2", "8,4")).toMatchObject({ lanes: 1 });
});

describe("on workgroups", () => {
  test.each([
    [[1024, 64, 1024], { kind: "matmul", tile: { rows: 128, columns: 64 }, stagedDepth: 16, depthSplits: 1 }],
    [[512, 64, 1024], { kind: "matmul", tile: { rows: 64, columns: 64 }, depthSplits: 1 }],
    [[64, 4096, 64], { kind: "matmul", tile: { rows: 16, columns: 16 }, depthSplits: 16 }],
    [[64, 16, 64], { kind: "matmul", depthSplits: 1 }],
    [[7, 64, 512], { kind: "reduce" }],
  ])("a product of %j is planned as %j", async ([rows, depth, columns], plan) => {
    expect(await planFor(product(rows, depth, columns), GPU)).toMatchObject(plan);
  });

  test("a product stages as much as suits the shared memory", async () => {
    expect(await planFor(product(1024, 64, 1024), { ...GPU, cacheBytes: 8 * 1024 })).toMatchObject({ stagedDepth: 8 });
  });

  test("a long fold has a team, which sums by subgroups where there are any", async () => {
    const teams = { results: 1, team: 256, alongFold: true };
    expect(await planFor(fold([4, 4096], 1), GPU)).toMatchObject({ teams: { ...teams, merge: "tree" } });
    expect(await planFor(fold([4, 4096], 1), { ...GPU, features: { subgroups: true } })).toMatchObject({
      teams: { ...teams, merge: "subgroup" },
    });
    expect(await planFor(fold([4, 4096], 1), { ...GPU, maxTaskThreads: 128 })).toMatchObject({ teams: { team: 128 } });
    expect(await planFor(fold([4, 63], 1), GPU)).not.toHaveProperty("teams");
  });

  test("a sort is a kernel for each doubling of its runs", async () => {
    expect(await plansFor(moduleOf(SORT, CALLEES), GPU)).toMatchObject(
      [1, 2, 4, 8].map((run) => ({ kind: "sort", run })),
    );
  });

  test.each([
    ["to_apply=add_f32", "atomic"],
    ["to_apply=subtract_f32", "ordered"],
    ["to_apply=subtract_f32, unique_indices=true", "unique"],
  ])("a scatter with %s is %s", async (attributes, algorithm) => {
    const entry = `x = f32[9] parameter(0); i = s32[5,1] parameter(1); u = f32[5] parameter(2)
      y = f32[9] scatter(x, i, u), update_window_dims={}, inserted_window_dims={0}, scatter_dims_to_operand_dims={0}, index_vector_dim=1, ${attributes}`;
    expect(await planFor(entry, GPU)).toMatchObject({ kind: "scatter", algorithm });
  });
});

describe.each(["SSE", "GPU"] as const)("on %s", (name) => {
  const target = TARGETS[name];
  const { callees, on } = countedLoop({ slots: ["f32[8,8]"], body: `y = f32[8,8] dot(s1, s1), ${MATMUL}`, next: "y" });
  const PROGRAMS = [
    product(64, 64, 64),
    product(3, 3, 1),
    SORT,
    `${product(8, 8, 8)}; zero = s32[] constant(0); ${on("zero, y")}`,
    `${product(8, 8, 8)}; zero = s32[] constant(0); ones = f32[8,8] iota(), iota_dimension=0; ${on("zero, ones")}
     w = f32[8,8] get-tuple-element(loop), index=1; z = f32[8,8] dot(y, w), ${MATMUL}`,
  ].map((entry) => moduleOf(entry, CALLEES + callees));

  async function planned(module: HloModule): Promise<HloModule> {
    let last = module;
    const onPass = (pass: string, current: HloModule) => {
      if (pass === "kernel-planning") last = cloneModule(current);
    };
    await compileModule(module, planningBackend(target), { onPass });
    return last;
  }

  test("a target and its plans are JSON", async () => {
    const plans = (await Promise.all(PROGRAMS.map((module) => plansFor(module, target)))).flat();
    expect(JSON.parse(JSON.stringify([target, plans]))).toEqual([target, plans]);
  });

  test("a plan shows in the text of its module, but is not read back", async () => {
    const text = printHlo(await planned(PROGRAMS[0]));
    expect(text).toContain('plan={"kind":"matmul"');
    expect(printHlo(parseHlo(text))).not.toContain("plan=");
  });

  test.each([
    '{"kind":"winograd","rows":3,"columns":5,"winograd":true,"run":4}',
    '{"known_trip_count":{"n":"3"}}',
    "not JSON",
  ])("a program's own backend config, %s, changes no plan", async (backendConfig) => {
    for (const module of PROGRAMS) {
      const configured = cloneModule(module);
      for (const instruction of configured.entry.instructions) instruction.backendConfig = backendConfig;
      expect(await plansFor(configured, target)).toEqual(await plansFor(module, target));
    }
  });

  test("the plans of another target are dropped", async () => {
    const other = name === "GPU" ? SSE : GPU;
    const module = await planned(moduleOf(product(4, 64, 64)));
    expect((await plansFor(module, other)).at(-1)?.kind).toBe(other === GPU ? "reduce" : "matmul");
  });
});
