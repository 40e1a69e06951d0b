import { type Backend, defineBackend, type KernelPlan, type Pass } from "@hloom/compiler";
import { type TunableKernel, tunableKernels } from "@hloom/compiler/workgroups";
import { HloomError } from "@hloom/status";
import { describeAdapter } from "./device/acquire.js";
import type { WebGpuDevice } from "./device/webgpu-device.js";
import { agree, TestBench } from "./tuning/test-bench.js";
import { webgpuDefinition } from "./webgpu-backend.js";

/** What was found of one plan. The first of a kernel's is the planner's own. */
export interface Trial {
  readonly plan: KernelPlan;
  /** Of one launch. It is infinite for a plan whose answers differ from the first plan's. */
  readonly milliseconds: number;
}

export interface TuningOptions {
  /** No kernel and no timing is begun after this long. By default 10 s. */
  readonly budgetMs?: number;
  readonly onTuned?: (kernel: string, trials: readonly Trial[], chosen: KernelPlan) => void;
  /** By default `performance.now`. */
  readonly now?: () => number;
  /** The milliseconds that `work`, which launches `plan` some times, takes on the device. By default `device.time`. */
  readonly time?: (work: () => void, plan: KernelPlan) => Promise<number>;
}

const BUDGET_MS = 10_000;
/** Browsers round timestamps to 0.1 ms, so a short kernel is repeated for about this long. */
const SAMPLE_MS = 2;
const MAX_REPEATS = 64;
const SAMPLES = 2;
/** Timings are noisy, so another plan has to take less than this share of the planner's time. */
const MARGIN = 0.95;

async function tryPlans(
  bench: TestBench,
  { plans }: TunableKernel,
  time: NonNullable<TuningOptions["time"]>,
  hasTime: () => boolean,
): Promise<Trial[]> {
  // A driver compiles them side by side. One that it refuses, for its registers say, drops out.
  const loaded = await Promise.allSettled(plans.map((plan) => bench.load(plan)));
  if (loaded[0].status === "rejected") throw loaded[0].reason;
  const wanted = await bench.answers(loaded[0].value);
  const trials: Trial[] = [];
  for (const [i, outcome] of loaded.entries()) {
    if (outcome.status === "rejected" || !hasTime()) continue;
    const [plan, launch] = [plans[i], outcome.value];
    const timeOf = async (repeats: number): Promise<number> =>
      (await time(() => Array.from({ length: repeats }, launch), plan)) / repeats;
    let milliseconds = Number.POSITIVE_INFINITY;
    if (i === 0 || (await bench.answers(launch)).every((found, output) => agree(found, wanted[output]))) {
      const repeats = Math.min(MAX_REPEATS, Math.ceil(SAMPLE_MS / (await timeOf(1))));
      for (let sample = 0; sample < SAMPLES; sample++) milliseconds = Math.min(milliseconds, await timeOf(repeats));
    }
    trials.push({ plan, milliseconds });
  }
  return trials;
}

function tuningPass(device: WebGpuDevice, options: TuningOptions): Pass {
  const { budgetMs = BUDGET_MS, onTuned, now = () => performance.now(), time = (work) => device.time(work) } = options;
  const tune = async (kernel: TunableKernel, hasTime: () => boolean): Promise<void> => {
    const bench = new TestBench(device, kernel);
    try {
      bench.fill();
      const trials = await tryPlans(bench, kernel, time, hasTime);
      const [own] = trials;
      if (!own) return;
      const best = trials.reduce((a, b) => (b.milliseconds < a.milliseconds ? b : a));
      const chosen = best.milliseconds < MARGIN * own.milliseconds ? best.plan : own.plan;
      kernel.choose(kernel.plans.find((plan) => plan === chosen) ?? kernel.plans[0]);
      onTuned?.(kernel.name, trials, chosen);
    } catch (error) {
      // With no room for the samples, the planner's choice stands.
      if (!(error instanceof HloomError && error.code === "RESOURCE_EXHAUSTED")) throw error;
    } finally {
      bench.dispose();
    }
  };
  return {
    name: "tuning",
    async run(module, { target }) {
      const deadline = now() + budgetMs;
      const hasTime = (): boolean => now() < deadline;
      for (const kernel of tunableKernels(module, target)) if (hasTime()) await tune(kernel, hasTime);
    },
  };
}

/**
 * A backend that times several plans for each heavy kernel on `device`, and compiles with the fastest. Its target names
 * the adapter, so a compilation cache keeps what it has compiled for that adapter alone.
 */
export function tuningBackend(device: WebGpuDevice, options: TuningOptions = {}): Backend {
  const definition = webgpuDefinition(device.target);
  const { target, pipeline } = definition;
  const place = pipeline.lowering.findIndex(({ name }) => name === "row-fusion") + 1;
  return defineBackend({
    ...definition,
    target: { ...target, variant: `tuned on ${describeAdapter(device.gpuDevice.adapterInfo).name}` },
    pipeline: { ...pipeline, lowering: pipeline.lowering.toSpliced(place, 0, tuningPass(device, options)) },
  });
}
