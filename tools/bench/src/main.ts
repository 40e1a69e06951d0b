import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, constants, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { killChildren } from "./child.js";
import type { Options, Section } from "./context.js";
import { describeMachine, tablesOf, toText } from "./report/tables.js";
import { writeReport } from "./report/write.js";
import type { Results } from "./results.js";
import { contests } from "./sections/contests.js";
import { gpuTraffic, kernels, webgpu } from "./sections/kernels.js";
import { overheads } from "./sections/overheads.js";
import { scale } from "./sections/scale.js";
import { tfjs } from "./sections/tfjs.js";
import { formatTable } from "./table.js";

const MAX_DEFAULT_THREADS = 8;
const DEFAULT_ROUNDS = 5;

/** In the order in which they run. */
const SECTIONS = {
  native: contests("native"),
  race: contests("race"),
  programs: contests("programs"),
  shapes: contests("shapes"),
  tfjs,
  overheads,
  scale,
  kernels,
  webgpu,
  "webgpu-traffic": gpuTraffic,
} satisfies Record<string, Section>;
type SectionName = keyof typeof SECTIONS;
const ALL = Object.keys(SECTIONS) as SectionName[];

const listNames = (sections: readonly SectionName[]): string =>
  sections.map((section) => `  ${section}: ${SECTIONS[section].names().join(", ")}`).join("\n");

const USAGE = `npm run bench -- [options]
  --sections <a,b>      which to run; by default all
  --only <regex>        only the workloads whose names match
  --backend cpu|webgpu  leave out the other backend
  --threads <count>     by default one for each core, up to ${MAX_DEFAULT_THREADS}
  --rounds <count>      timed turns of each contender; by default ${DEFAULT_ROUNDS}
  --all-peers           race TF.js and jax-js on every workload, and not only where they come near
  --python <path|none>  a Python with JAX, for native XLA; by default the one on the PATH
  --json                print JSON in place of tables

npm run bench -- --report <chart.svg> <run.json>...
  Writes the chart of saved runs, and prints their tables as Markdown.

Sections and workloads:`;

function countOf(flag: string, given: string | undefined, otherwise: number): number {
  const count = Number(given ?? otherwise);
  if (!Number.isInteger(count) || count < 1) throw new Error(`${flag}: expected 1 or more, got ${given}`);
  return count;
}

function chooseSections(given: string | undefined, { only, backends }: Options): SectionName[] {
  const named = given?.split(",") ?? ALL;
  const unknown = named.find((name) => !Object.hasOwn(SECTIONS, name));
  if (unknown !== undefined) throw new Error(`--sections: expected some of ${ALL.join(",")}, got "${unknown}"`);
  const sections = ALL.filter(
    (name) => named.includes(name) && backends.includes(name.startsWith("webgpu") ? "webgpu" : "cpu"),
  );
  if (sections.length === 0) throw new Error(`--sections: none of ${given} is for --backend ${backends}`);
  const chosen = sections.filter((section) => SECTIONS[section].names().some((name) => only.test(name)));
  if (chosen.length === 0) throw new Error(`--only: "${only.source}" matches none of\n${listNames(sections)}`);
  return chosen;
}

async function textOf(results: Results, section: SectionName): Promise<string[]> {
  if (section === "kernels") return [`Single kernels\n\n${formatTable(results.workloads)}`];
  if (section === "webgpu-traffic")
    return [(await import("./gpu-traffic.js")).formatGpuTraffic(results.gpuTraffic ?? [])];
  if (section !== "webgpu") return tablesOf(results, section).map(toText);
  return results.webgpu ? [(await import("./webgpu.js")).formatGpuReport(results.webgpu)] : [];
}

async function run(sections: readonly SectionName[], options: Options, json: boolean): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), "hloom-bench-"));
  process.on("exit", () => {
    killChildren();
    rmSync(scratch, { recursive: true, force: true });
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));

  const machine = { cpu: cpus()[0]?.model, node: process.version, threads: options.threads };
  const results: Results = { ...machine, versions: {}, workloads: [], notes: [], failures: [] };
  for (const section of sections) {
    await SECTIONS[section].run({ ...options, results, scratch });
    if (!json) for (const text of await textOf(results, section)) console.log(`${text}\n`);
  }
  console.log(json ? JSON.stringify(results, undefined, 2) : describeMachine(results));
  for (const note of results.notes) console.error(note);
  for (const failure of results.failures) console.error(`FAILED ${failure}`);
  if (results.failures.length > 0) process.exitCode = 1;
}

async function main(): Promise<void> {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ...{ sections: text, only: text, backend: text, threads: text, rounds: text, python: text, report: text },
      ...{ "all-peers": flag, json: flag, help: flag },
    },
  });
  if (values.help) return console.log(`${USAGE}\n${listNames(ALL)}`);
  if (values.report !== undefined) return console.log(writeReport(values.report, positionals));
  if (positionals.length > 0) throw new Error(`Expected an option, got "${positionals[0]}". See --help.`);
  const { backend } = values;
  if (backend !== undefined && backend !== "cpu" && backend !== "webgpu")
    throw new Error(`--backend: expected cpu or webgpu, got ${backend}`);
  const options: Options = {
    threads: countOf("--threads", values.threads, Math.min(availableParallelism(), MAX_DEFAULT_THREADS)),
    rounds: countOf("--rounds", values.rounds, DEFAULT_ROUNDS),
    only: new RegExp(values.only ?? ""),
    backends: backend ? [backend] : ["cpu", "webgpu"],
    allPeers: values["all-peers"] ?? false,
    python: values.python,
  };
  await run(chooseSections(values.sections, options), options, values.json ?? false);
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
