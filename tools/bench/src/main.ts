import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { check, type Measurement, measure } from "./measure.js";
import { formatTable, withShares } from "./table.js";
import { WORKLOADS } from "./workloads.js";

const BUDGET_MS = 700;
const MAX_DEFAULT_THREADS = 8;
const NAMES = WORKLOADS.map(({ name }) => name).join(", ");
const USAGE = `npm run bench -- [--only <regex>] [--threads <count>] [--json]\nWorkloads: ${NAMES}`;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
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
  const chosen = WORKLOADS.filter(({ name }) => new RegExp(values.only ?? "").test(name));
  if (chosen.length === 0) throw new Error(`--only: "${values.only}" matches none of ${NAMES}`);

  const measurements: Measurement[] = [];
  for (const workload of chosen) {
    await check(workload);
    measurements.push(await measure(workload, { threads, size: "full", budgetMs: BUDGET_MS }));
  }
  const machine = { cpu: cpus()[0]?.model, node: process.version, threads };
  const workloads = withShares(measurements);
  if (values.json) console.log(JSON.stringify({ ...machine, workloads }, undefined, 2));
  else console.log(`${machine.cpu}, Node ${machine.node}, threads: ${threads}\n\n${formatTable(workloads)}`);
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
