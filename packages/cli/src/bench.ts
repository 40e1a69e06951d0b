import { analyzeCost } from "@hloom/hlo";
import type { Command } from "commander";
import { counted, formatMilliseconds, formatTable } from "./format.js";
import type { FrontDoor } from "./front-door.js";
import { loadOrGenerate } from "./inputs.js";
import { addJson, printJson } from "./json.js";
import { openModel } from "./model.js";
import { addExamples, addRunOptions, parseCount, type RunFlags, stopOptions } from "./options.js";
import { showProfile } from "./profile.js";
import { withProgress } from "./progress.js";

/** Without `--runs`, a program runs this long, and at least this often. */
const BUDGET_MS = 1000;
const MIN_RUNS = 5;

async function timed<T>(work: () => Promise<T>): Promise<[number, T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

async function bench(door: FrontDoor, place: string, flags: RunFlags & { readonly runs?: number }): Promise<void> {
  const { backend, threads, cache, runs } = flags;
  const [readTime, { program, constants, inputs: parameters, allShapes }] = await timed(() =>
    openModel(door, place, flags),
  );
  const inputs = await loadOrGenerate(parameters, flags.inputs);
  const inputShapes = allShapes(inputs.map(({ shape }) => shape));
  const [compileTime, fn] = await withProgress("Compiling", () =>
    timed(() => door.compile(program, { ...stopOptions(flags), backend, threads, cache, inputShapes, constants })),
  );
  try {
    const timeRun = async () => (await timed(() => fn.run(inputs, stopOptions(flags))))[0];
    const firstRun = await withProgress("Running", timeRun);
    const times: number[] = [];
    const deadline = performance.now() + BUDGET_MS;
    await withProgress("Timing", async () => {
      while (times.length < (runs ?? MIN_RUNS) || (!runs && performance.now() < deadline)) times.push(await timeRun());
    });
    times.sort((a, b) => a - b);
    const median = (times[(times.length - 1) >> 1] + times[times.length >> 1]) / 2;

    const rows = [
      ["backend", fn.backend],
      ["read", formatMilliseconds(readTime)],
      ["compile", `${formatMilliseconds(compileTime)}${fn.origin === "compiler" ? "" : `, from the ${fn.origin}`}`],
      ["first run", formatMilliseconds(firstRun)],
      ["median", `${formatMilliseconds(median)} of ${counted(times.length, "run")}`],
      ["fastest", formatMilliseconds(times[0])],
    ];
    const cost = fn.report().clusters ? undefined : analyzeCost(program.toHlo(inputShapes));
    const gflops = cost && cost.uncountedLoops + cost.uncountedCalls === 0 ? cost.flops / median / 1e6 : null;
    if (gflops !== null) rows.push(["rate", `${gflops.toPrecision(3)} GFLOP/s`]);
    if (flags.json) {
      const milliseconds = { read: readTime, compile: compileTime, firstRun, median, fastest: times[0] };
      printJson({
        backend: fn.backend,
        threads: fn.threads.count,
        origin: fn.origin,
        runs: times.length,
        milliseconds,
        gflops,
      });
    } else console.log(formatTable(rows, ""));
    if (flags.profile !== undefined) await showProfile(await fn.profile(inputs, stopOptions(flags)), flags.profile);
  } finally {
    fn.dispose();
  }
}

export function addBenchCommand(hloom: Command, door: FrontDoor): void {
  const command = addRunOptions(
    hloom.command("bench").description("time the compilation, the first run and the median run"),
  )
    .option("-n, --runs <count>", "runs to time after the first (default: as many as fit in a second)", parseCount)
    .action((place, flags) => bench(door, place, flags));
  addExamples(
    addJson(command),
    "hloom bench model.mlir --weights weights.safetensors",
    "hloom bench model.hlo --threads 1 --profile trace.json",
  );
}
