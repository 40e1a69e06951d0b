import { totalmem } from "node:os";
import { Child } from "../child.js";
import type { ProbeMethods } from "../children/probe.js";
import type { Usage } from "../results.js";
import { median, medianRatio } from "../statistics.js";
import { figures, type Probe } from "./figures.js";
import { llama, sharedWeights } from "./large-models.js";
import { obstacleToNativeCode } from "./rivals.js";

const MIB = 2 ** 20;
const [FEW, MANY] = [10_000, 100_000];
const MAX_GROWTH = 13;
/** A pair of compilations takes as long as several rounds of the race. */
const ROUNDS_PER_PAIR = 3;
const WEIGHT_WIDTH = 8192;
/** The caller's weights and the device's copy, and some for everything else. */
const MEMORY_OVER_WEIGHTS = 2.5;
/** During the warm-up the engine optimises most of the code. */
const REPEATS = { runs: { warmUp: 1000, count: 10_000 }, compiles: { warmUp: 500, count: 1000 } } as const;
/** The engine's own code and its allocators' slack move the last two even when nothing leaks. */
const FLAT_MIB: Usage = { device: 0, heap: 2, resident: 16 };
const MEMORIES: Readonly<Record<keyof Usage, string>> = {
  device: "device bytes",
  heap: "JS heap after GC",
  resident: "resident set",
};

/** Left alone, V8 doubles its young generation at some point in a long run, which looks like a leak of 16 MiB. */
const FIXED_YOUNG_GENERATION = ["--min-semi-space-size=4", "--max-semi-space-size=4"];

const probe = (flags?: readonly string[]) => Child.node<ProbeMethods>("probe", flags);
const grouped = (count: number): string => count.toLocaleString("en-US");

const growth = (graph: "chain" | "wide"): Probe => ({
  name: graph,
  async measure({ rounds }) {
    const compile = (instructions: number) => probe().once("compileGraph", { graph, instructions });
    const pairs: Awaited<ReturnType<typeof compile>>[][] = [];
    for (let i = 0; i < Math.max(1, Math.floor(rounds / ROUNDS_PER_PAIR)); i++)
      pairs.push([await compile(MANY), await compile(FEW)]);
    const compare = (what: string, key: "ms" | "bytes", format: (value: number) => string) => {
      const [many, few] = [0, 1].map((side) => pairs.map((pair) => pair[side][key]));
      return {
        what: `${what}, ${grouped(MANY)} over ${grouped(FEW)} instructions`,
        value: medianRatio(many, few),
        unit: "×",
        budget: MAX_GROWTH,
        detail: `${format(median(many))} against ${format(median(few))}`,
      };
    };
    return [
      compare("compile time", "ms", (ms) => `${ms.toFixed(0)} ms`),
      compare("compile memory", "bytes", (bytes) => `${(bytes / MIB).toFixed(0)} MiB`),
    ];
  },
});

const weights = (backend: "wasm" | "native", count: number): Probe => ({
  name: `weights-${backend}`,
  async measure({ threads, results }) {
    const bytes = count * WEIGHT_WIDTH ** 2 * 4;
    const needed = MEMORY_OVER_WEIGHTS * bytes;
    const obstacle = backend === "native" ? obstacleToNativeCode() : undefined;
    if (obstacle) {
      results.notes.push(`weights-native is unmeasured. ${obstacle}`);
      return [];
    }
    const gigabytes = (size: number) => `${(size / 1e9).toFixed(1)} GB`;
    // With no limit, `constrainedMemory` gives 0, undefined or a huge number.
    if (Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY) < needed) {
      results.notes.push(`weights-${backend} is unmeasured: it needs a machine with ${gigabytes(needed)}.`);
      return [];
    }
    const { compileMs, runMs, peakBytes } = await probe().once("runHeavy", {
      backend,
      count,
      width: WEIGHT_WIDTH,
      threads,
    });
    const what = `${gigabytes(bytes)} of weights run right; peak memory over their size`;
    const detail = `compile ${compileMs.toFixed(0)} ms, first run ${runMs.toFixed(0)} ms`;
    return [{ what, value: peakBytes / bytes, unit: "×", detail }];
  },
});

const leak = (what: keyof typeof REPEATS, backend: "cpu" | "webgpu"): Probe => ({
  name: `${what}-${backend}`,
  async measure({ threads, backends, results }) {
    if (!backends.includes(backend)) return [];
    const { warmUp, count } = REPEATS[what];
    const usages = await probe(FIXED_YOUNG_GENERATION).once("repeat", { backend, what, count, warmUp, threads });
    if (!usages) {
      results.notes.push(`${what}-${backend} is unmeasured: there is no adapter.`);
      return [];
    }
    const [before, after] = usages;
    return (Object.keys(MEMORIES) as (keyof Usage)[]).map((memory) => ({
      what: `growth of ${MEMORIES[memory]} in ${grouped(count)} ${what === "runs" ? what : "compile-dispose rounds"}`,
      value: (after[memory] - before[memory]) / MIB,
      unit: "MiB",
      budget: FLAT_MIB[memory],
      detail: `from ${(before[memory] / MIB).toFixed(2)} MiB`,
    }));
  },
});

export const scale = figures("scale", [
  growth("chain"),
  growth("wide"),
  weights("wasm", 10),
  weights("native", 24),
  sharedWeights,
  llama,
  ...(["cpu", "webgpu"] as const).flatMap((backend) => [leak("runs", backend), leak("compiles", backend)]),
]);
