// The sections that run in this process. They import hloom late, which keeps the parent of the others small.
import { readCases } from "../cases.js";
import { measureEach, type Section } from "../context.js";
import { withShares } from "../table.js";
import { WORKLOADS } from "../workloads.js";

const BUDGET_MS = 700;
const names = () => WORKLOADS.map(({ name }) => name);

export const kernels: Section = {
  names,
  async run(context) {
    const { check, measure } = await import("../measure.js");
    const measurements = await measureEach(context, WORKLOADS, async (workload) => {
      await check(workload);
      return [await measure(workload, { threads: context.threads, size: "full", budgetMs: BUDGET_MS })];
    });
    context.results.workloads = withShares(measurements);
  },
};

export const webgpu: Section = {
  names,
  async run({ only, backends, results }) {
    const [{ HloomError }, { measureGpu }] = await Promise.all([import("hloom"), import("../webgpu.js")]);
    const chosen = WORKLOADS.filter(({ name }) => only.test(name));
    try {
      results.webgpu = await measureGpu(chosen, "full", BUDGET_MS);
    } catch (error) {
      const wasAskedFor = !backends.includes("cpu");
      if (wasAskedFor || !(error instanceof HloomError && error.code === "UNAVAILABLE")) throw error;
      results.notes.push(`GPU speed is unmeasured. ${error.message}`);
    }
  },
};

const racers = () => readCases().filter(({ section }) => section === "race");

export const gpuTraffic: Section = {
  names: () => racers().map(({ name }) => name),
  async run(context) {
    const { gpuTrafficOf } = await import("../gpu-traffic.js");
    context.results.gpuTraffic = await measureEach(context, racers(), async (spec) => [await gpuTrafficOf(spec)]);
  },
};
