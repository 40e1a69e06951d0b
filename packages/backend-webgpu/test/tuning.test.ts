import { compileModule, describeBackend, type KernelPlan } from "@hloom/compiler";
import { parseHlo } from "@hloom/hlo";
import { hostArray } from "@hloom/shape";
import { expect, onTestFinished, test } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { planRecorder } from "../../compiler/test/helpers.js";
import { describeAdapter, requestGpuDevice, WebGpuDevice, webgpuBackend } from "../src/index.js";
import { agree } from "../src/tuning/test-bench.js";
import { type Trial, type TuningOptions, tuningBackend } from "../src/tuning.js";

needsAdapter();

const product = (rows: number, depth: number, columns: number, along = 0): string =>
  `ENTRY main {
     a = f32[${rows},${depth}] parameter(0)
     b = f32[${along ? [columns, depth] : [depth, columns]}] parameter(1)
     ROOT y = f32[${rows},${columns}] dot(a, b), lhs_contracting_dims={1}, rhs_contracting_dims={${along}}
   }`;
const MATRIX_VECTOR = product(1, 512, 512, 1);

async function openDevice(): Promise<WebGpuDevice> {
  const gpuDevice = await requestGpuDevice({ limits: "default" });
  onTestFinished(() => gpuDevice.destroy());
  return new WebGpuDevice(gpuDevice);
}

async function tune(text: string, options: TuningOptions) {
  const device = await openDevice();
  const trials: Trial[] = [];
  const { plans, onPass } = planRecorder();
  const backend = tuningBackend(device, { now: () => 0, onTuned: (_, found) => trials.push(...found), ...options });
  await compileModule(parseHlo(text), backend, { onPass });
  expect(device.bytesInUse).toBe(0);
  return { trials, team: teamOf(plans[0]) };
}

const teamOf = (plan: KernelPlan): number | undefined => ("teams" in plan ? plan.teams?.team : undefined);

test.each([
  ["a matrix times a vector", MATRIX_VECTOR, 3],
  ["a vector times a matrix", product(1, 512, 512), 4],
])("every plan for %s gives the answers of the first", async (_, text, count) => {
  const { trials } = await tune(text, { time: async () => 10 });

  expect(trials.map(({ milliseconds }) => milliseconds)).toEqual(Array(count).fill(10));
});

test.each([
  [9, 32],
  [9.9, 128],
])("a plan that takes %d ms where the planner's takes 10 leaves a team of %d", async (milliseconds, team) => {
  const time: TuningOptions["time"] = async (_, plan) => (teamOf(plan) === 32 ? milliseconds : 10);

  expect(await tune(MATRIX_VECTOR, { time })).toMatchObject({ team });
});

test("tuning stops when its time is spent", async () => {
  let clock = 0;
  const time: TuningOptions["time"] = async (_, plan) => {
    clock += 10;
    return teamOf(plan) === 32 ? 2 : 10;
  };

  const { trials, team } = await tune(MATRIX_VECTOR, { time, now: () => clock, budgetMs: 50 });

  expect([trials.length, team]).toEqual([2, 128]);
  expect((await tune(MATRIX_VECTOR, { time, budgetMs: 0 })).trials).toEqual([]);
});

test("a light kernel is not timed", async () => {
  expect((await tune(product(16, 16, 16), {})).trials).toEqual([]);
});

test("the device's own clock times every plan", async () => {
  const { trials } = await tune(MATRIX_VECTOR, {});

  expect(trials.map(({ milliseconds }) => Number.isFinite(milliseconds))).toEqual([true, true, true]);
});

test("answers agree only within rounding, and on where they are NaN", () => {
  const array = (...values: number[]) => hostArray("f32", [values.length], values);

  expect(agree(array(100.001, Number.NaN), array(100, Number.NaN))).toBe(true);
  expect(agree(array(101), array(100))).toBe(false);
  expect(agree(array(Number.NaN), array(1))).toBe(false);
  expect(agree(array(Number.POSITIVE_INFINITY), array(1))).toBe(false);
});

test("tuned code is cached under the adapter's name", async () => {
  const device = await openDevice();

  const { name } = describeAdapter(device.gpuDevice.adapterInfo);
  expect(describeBackend(tuningBackend(device))).toEqual({
    ...(describeBackend(webgpuBackend(device.target)) as object),
    variant: `tuned on ${name}`,
  });
});
