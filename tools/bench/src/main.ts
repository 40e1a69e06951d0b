import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { HloomError } from "hloom";
import { check, type Measurement, measure } from "./measure.js";
import { formatTable, withShares } from "./table.js";
import { formatGpuReport, type GpuReport, measureGpu } from "./webgpu.js";
import { WORKLOADS } from "./workloads.js";

const BUDGET_MS = 700;
const MAX_DEFAULT_THREADS = 8;
const NAMES = WORKLOADS.map(({ name }) => name).join(", ");
const USAGE = `npm run bench -- [--backend cpu|webgpu] [--only <regex>] [--threads <count>] [--json]\nWorkloads: ${NAMES}`;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      backend: { type: "string" },
      only: { type: "string" },
      threads: { type: "string" },
      json: { type: "boolean" },
      help: { type: "boolean" },
    },
  });
  if (values.help) return console.log(USAGE);
  const threads = Number(values.threads ?? Math.min(availableParallelism(), MAX_DEFAULT_THREADS));
  if (!Number.isInteger(threads) || threads < 1)
    throw new Error(`--threads: expected 1 or more, got ${values.threads}`);
  const { backend } = values;
  if (backend !== undefined && backend !== "cpu" && backend !== "webgpu")
    throw new Error(`--backend: expected cpu or webgpu, got ${backend}`);
  const chosen = WORKLOADS.filter(({ name }) => new RegExp(values.only ?? "").test(name));
  if (chosen.length === 0) throw new Error(`--only: "${values.only}" matches none of ${NAMES}`);

  const measurements: Measurement[] = [];
  for (const workload of backend === "webgpu" ? [] : chosen) {
    await check(workload);
    measurements.push(await measure(workload, { threads, size: "full", budgetMs: BUDGET_MS }));
  }
  const machine = { cpu: cpus()[0]?.model, node: process.version, threads };
  const workloads = withShares(measurements);
  if (!values.json && backend !== "webgpu")
    console.log(`${machine.cpu}, Node ${machine.node}, threads: ${threads}\n\n${formatTable(workloads)}\n`);

  let webgpu: GpuReport | undefined;
  try {
    if (backend !== "cpu") webgpu = await measureGpu(chosen, "full", BUDGET_MS);
  } catch (error) {
    if (backend || !(error instanceof HloomError && error.code === "UNAVAILABLE")) throw error;
    console.error(`GPU speed is unmeasured. ${error.message}`);
  }
  if (values.json) console.log(JSON.stringify({ ...machine, workloads, webgpu }, undefined, 2));
  else if (webgpu) console.log(formatGpuReport(webgpu));
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
