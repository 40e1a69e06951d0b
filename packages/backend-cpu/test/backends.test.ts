/** Backends made from the CPU's parts: by `defineBackend`, and by hand from the fields of `Backend`. */
import {
  type Backend,
  compileModule,
  defineBackend,
  describeBackend,
  type Kernel,
  type KernelPlan,
  type MatmulTile,
} from "@hloom/compiler";
import { parseHlo } from "@hloom/hlo";
import { LoadedExecutable } from "@hloom/runtime";
import type { DType } from "@hloom/shape";
import { describe, expect, expectTypeOf, onTestFinished, test } from "vitest";
import { planRecorder } from "../../compiler/test/helpers.js";
import { cpuBackend, cpuDefinition } from "../src/index.js";
import { filled, interpret, reducer, sharedDevice } from "./helpers.js";

const cpu = cpuBackend();
const parts = cpuDefinition();

/** A product, a reduction, and a loop of `narrow` alone. */
const program = (dtype: DType, narrow: DType) => `${reducer("add", dtype)}
  ENTRY main {
    a = ${dtype}[13,21] parameter(0)
    b = ${dtype}[21,37] parameter(1)
    c = ${narrow}[67] parameter(2)
    product = ${dtype}[13,37] dot(a, b), lhs_contracting_dims={1}, rhs_contracting_dims={0}
    zero = ${dtype}[] constant(0)
    sums = ${dtype}[13] reduce(product, zero), dimensions={1}, to_apply=add
    twice = ${narrow}[67] add(c, c)
    all = (${dtype}[13], ${narrow}[67]) tuple(sums, twice)
  }`;

/** Checks the results, and gives the plans. */
async function run(backend: Backend, dtype: DType = "f32", narrow: DType = "s8"): Promise<KernelPlan[]> {
  const args = [[13, 21], [21, 37], [67]].map((shape, i) =>
    filled(i < 2 ? dtype : narrow, shape, (j) => ((j * j) % 7) - 3),
  );
  const { plans, onPass } = planRecorder();
  const executable = await compileModule(parseHlo(program(dtype, narrow)), backend, { onPass });
  const loaded = await LoadedExecutable.load(executable, sharedDevice);
  onTestFinished(() => loaded.dispose());
  expect(await loaded.run(args)).toEqual(interpret(program(dtype, narrow), args));
  return plans;
}

const codeOf = async (backend: Backend): Promise<Uint8Array> =>
  (await compileModule(parseHlo(program("f32", "s8")), backend)).code.bytes;

const tilesOf = (plans: readonly KernelPlan[]): MatmulTile[] =>
  plans.flatMap((plan) => (plan.kind === "matmul" ? [plan.tile] : []));

describe("a defined backend", () => {
  test("runs the plans that a tuner puts in place of the planner's", async () => {
    const tuned = (plan: KernelPlan): KernelPlan => {
      if ("panelsPerBlock" in plan)
        return { ...plan, tile: { rows: 3, columns: 12 }, panelsPerBlock: 2, tilesPerTask: 1, interleave: 1 };
      return "nest" in plan ? { ...plan, tasks: plan.nest.map(() => 5) } : plan;
    };
    const backend = defineBackend({
      ...parts,
      templates: { ...parts.templates, plan: (...args) => tuned(parts.templates.plan(...args)) },
    });
    expect(tilesOf(await run(backend))).toEqual([{ rows: 3, columns: 12 }]);
    const taskCounts = async (which: Backend) =>
      (await compileModule(parseHlo(program("f32", "s8")), which)).code.kernels.map(({ taskCount }) => taskCount);
    expect(await taskCounts(backend)).toEqual(expect.arrayContaining([2 * 5, 3, 14]));
    expect(new Set(await taskCounts(cpu))).toEqual(new Set([1]));
  });

  test("runs the passes that it lists", async () => {
    const optimization = parts.pipeline.optimization.filter(({ name }) => name !== "matmul-packing");
    expect(tilesOf(await run(defineBackend({ ...parts, pipeline: { ...parts.pipeline, optimization } })))).toEqual([]);
  });

  test("is described by its target alone", () => {
    expect(describeBackend(cpu)).toEqual(JSON.parse(JSON.stringify(parts.target)));
    const variant = defineBackend({ ...parts, target: { ...parts.target, variant: "tuned" } });
    expect(describeBackend(variant)).not.toEqual(describeBackend(cpu));
  });

  test("emits for the target that describes it", async () => {
    const { target } = cpuDefinition({ fma: false });
    expect(await codeOf(defineBackend({ ...cpuDefinition({ fma: true }), target }))).toEqual(
      await codeOf(cpuBackend({ fma: false })),
    );
  });
});

describe("a backend with no definition of its own", () => {
  /** The type and lanes of each value that the kernels define or use. */
  function valuesIn(kernels: readonly Kernel[]): Set<string> {
    const found = new Set<string>();
    JSON.stringify(kernels, (_, item) => {
      if (item?.lanes) found.add(`${item.type}x${item.lanes}`);
      return typeof item === "bigint" ? undefined : item;
    });
    return found;
  }
  const KNOWN = ["boolx1", "i32x1", "i64x1", "f32x1", "f64x1", "boolx4", "i32x4", "f32x4"];

  class Handwritten implements Backend {
    readonly platform = cpu.platform;
    readonly limits = { maxKernelArguments: 16, maxBufferBytes: 2 ** 30, alignment: 64 };
    /** A name that a definition has too. */
    readonly target = "my machine";
    readonly #tile = { rows: 2, columns: 12 };
    constructor(readonly seen: Kernel[] = []) {}
    matmulTile(): MatmulTile {
      return this.#tile;
    }
    emit(kernels: readonly Kernel[]): Uint8Array {
      this.seen.push(...kernels);
      return cpu.emit(kernels);
    }
  }
  const wrapping = (seen: Kernel[]): Backend => ({
    ...cpu,
    emit: (kernels) => {
      seen.push(...kernels);
      return cpu.emit(kernels);
    },
  });

  describe.each([
    ["written by hand", (seen: Kernel[]) => new Handwritten(seen)],
    ["with a wrapped emit", wrapping],
  ])("%s", (_, make) => {
    test.each([
      ["f32", "s8"],
      ["f64", "s16"],
      ["s64", "f64"],
    ] as const)("runs %s and %s with four lanes of words, and addresses as i32", async (dtype, narrow) => {
      const seen: Kernel[] = [];
      const backend = make(seen);
      expect(tilesOf(await run(backend, dtype, narrow))).toEqual([backend.matmulTile(dtype, 13, 37)]);
      expect(KNOWN).toEqual(expect.arrayContaining([...valuesIn(seen)]));
      expect(valuesIn(seen).has("f32x4")).toBe(dtype === "f32");
    });
  });

  test("with workgroups is given scalar kernels, with their sizes and bindings", async () => {
    const seen: Kernel[] = [];
    const backend: Backend = {
      platform: "mine",
      limits: cpu.limits,
      workgroups: { subgroups: true },
      unsupportedTypes: ["f64"],
      matmulTile: () => ({ rows: 16, columns: 16 }),
      emit: (kernels) => new Uint8Array(seen.push(...kernels)),
    };
    const { code } = await compileModule(parseHlo(program("f32", "s8")), backend);
    expect(code.platform).toBe("mine");
    expect(seen.find(({ name }) => name.startsWith("matmul"))).toMatchObject({
      workgroupSize: 16,
      bindings: { length: 3 },
    });
    expect([...valuesIn(seen)].sort()).toEqual(["boolx1", "f32x1", "i32x1"]);
    await expect(compileModule(parseHlo(program("f64", "s8")), backend)).rejects.toThrow(
      "f64 is not supported on mine",
    );
  });
});

describe("the fields of the CPU's backend", () => {
  test("can be read", () => {
    expect(cpu).toMatchObject({ platform: parts.target.platform, limits: parts.target.limits });
    expect(cpu.workgroups).toBeUndefined();
    expect(cpu.matmulTile("f32", 64, 64)).toEqual({ rows: 4, columns: 8 });
    expect(cpu.matmulTile("f64", 64, 64)).toEqual({ rows: 4, columns: 2 });
  });

  test("are all that its type has, so that one written by hand can take its place", () => {
    expectTypeOf(cpuBackend).returns.toEqualTypeOf<Backend>();
    expect(Object.keys(cpu).sort()).toEqual(["emit", "limits", "matmulTile", "platform"]);
  });

  test("can be replaced by those of another", async () => {
    const [fused, plain] = [true, false].map((fma) => cpuBackend({ fma }));
    expect(await codeOf({ ...fused, emit: plain.emit })).toEqual(await codeOf(plain));
  });

  test("can be assigned to", async () => {
    const backend = cpuBackend();
    backend.matmulTile = () => undefined;
    expect(tilesOf(await run(backend))).toEqual([]);
  });

  test.each([
    ["f64", 1],
    ["f64", 3],
    ["s64", 5],
    ["s16", 4],
    ["s8", 12],
  ] as const)("can give %s a tile of %d columns, which its vectors do not divide", async (dtype, columns) => {
    const tile = { rows: 2, columns };
    expect(tilesOf(await run({ ...cpu, matmulTile: () => tile }, dtype))).toEqual([tile]);
  });

  test("can be replaced", async () => {
    expect(tilesOf(await run({ ...cpu, matmulTile: () => ({ rows: 5, columns: 4 }) }))).toEqual([
      { rows: 5, columns: 4 },
    ]);
    expect(tilesOf(await run({ ...cpu, matmulTile: () => undefined }))).toEqual([]);
    await expect(run({ ...cpu, limits: { ...cpu.limits, maxBufferBytes: 100 } })).rejects.toThrow("too large");
    await expect(run({ ...cpu, unsupportedTypes: ["s8"] })).rejects.toThrow("s8 is not supported");
  });

  test("count in its description once they are", () => {
    const backends: Backend[] = [
      cpuBackend({ fma: true }),
      cpuBackend({ fma: false }),
      { ...cpu, matmulTile: () => undefined },
      { ...cpu, limits: { ...cpu.limits, alignment: 256 } },
      { ...cpu, emit: () => Uint8Array.of(1) },
      { ...cpu, emit: () => Uint8Array.of(2) },
    ];
    expect(new Set(backends.map((backend) => JSON.stringify(describeBackend(backend)))).size).toBe(backends.length);
  });
});
