import { analyzeCost } from "@hloom/hlo";
import { type DType, type HostArray, isComplex, isFloat, writeScalar, zeros } from "@hloom/shape";
import type { Command } from "commander";
import { compileProgram, resolveInputs } from "../compile.js";
import { openProgram } from "./files.js";
import { counted, formatMilliseconds, formatTable, note } from "./format.js";
import { loadInputs } from "./inputs.js";
import { addRunOptions, parseCount, type RunFlags, requireShapes, resolveShapeFlags, stopOptions } from "./options.js";
import { showProfile } from "./profile.js";

/** Without `--runs`, a program runs this long, and at least this often. */
const BUDGET_MS = 1000;
const MIN_RUNS = 5;

/** The same on every call: floats in (0, 1), where no common function gives NaN, and integers 0 and 1. */
function generate(dtype: DType, shape: readonly number[], seed: number): HostArray {
  const array = zeros(dtype, shape);
  const isContinuous = isFloat(dtype) || isComplex(dtype);
  for (let i = 0, state = seed; i < array.data.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    writeScalar(array, i, isContinuous ? (state + 0.5) / 2 ** 32 : state >>> 31);
  }
  return array;
}

async function timed<T>(work: () => Promise<T>): Promise<[number, T]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

async function bench(place: string, flags: RunFlags & { readonly runs?: number }): Promise<void> {
  const { backend, threads, cache, runs } = flags;
  const [readTime, program] = await timed(() => openProgram(place, flags));
  const parameters = resolveInputs(program, { inputShapes: resolveShapeFlags(program.inputs, flags.inputShapes) });
  const inputs = flags.inputs
    ? await loadInputs(parameters, flags.inputs)
    : requireShapes(parameters).map((shape, i) => generate(parameters[i].dtype, shape, i));
  if (!flags.inputs && inputs.length > 0) note("the inputs are generated. Pass --inputs to time your own.");

  const inputShapes = inputs.map(({ shape }) => shape);
  const [compileTime, fn] = await timed(() =>
    compileProgram(program, { ...stopOptions(flags), backend, threads, cache, inputShapes }),
  );
  try {
    const timeRun = async () => (await timed(() => fn.run(inputs, stopOptions(flags))))[0];
    const firstRun = await timeRun();
    const times: number[] = [];
    const deadline = performance.now() + BUDGET_MS;
    while (times.length < (runs ?? MIN_RUNS) || (!runs && performance.now() < deadline)) times.push(await timeRun());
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
    const { flops, uncountedLoops, uncountedCalls } = analyzeCost(program.toHlo(inputShapes));
    if (uncountedLoops + uncountedCalls === 0) rows.push(["rate", `${(flops / median / 1e6).toPrecision(3)} GFLOP/s`]);
    console.log(formatTable(rows, ""));
    if (flags.profile !== undefined) await showProfile(await fn.profile(inputs, stopOptions(flags)), flags.profile);
  } finally {
    fn.dispose();
  }
}

export function addBenchCommand(hloom: Command): void {
  addRunOptions(hloom.command("bench").description("time the compilation, the first run and the median run"))
    .option("-n, --runs <count>", "runs to time after the first (default: as many as fit in a second)", parseCount)
    .action(bench);
}
