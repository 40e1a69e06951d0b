// The sections `native`, `race` and `shapes`: runtimes and the machine's peak take turns on one case after another.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { bytesMoved, type Case, readCases } from "../cases.js";
import { Child } from "../child.js";
import type { ContenderMethods, Entry } from "../children/contender.js";
import type { PeakMethods } from "../children/peak.js";
import type { ProbeMethods } from "../children/probe.js";
import { type Context, measureEach, type Section } from "../context.js";
import type { Code, Contest, Peer, Rival, Start } from "../results.js";
import { medianStart, shareOfPeak, standingOf, type Work } from "../standings.js";
import { median, sum } from "../statistics.js";
import { findPython, type NativeMethods, nativeXla, obstacleToNativeCode, providePeers } from "./rivals.js";

const PLANS = {
  native: { cases: "race", code: "native", turnMs: 150, warmUpRounds: 3, starts: 3 },
  race: { cases: "race", code: "wasm", turnMs: 150, warmUpRounds: 3, starts: 3 },
  programs: { cases: "programs", code: "native", turnMs: 150, warmUpRounds: 3, starts: 1 },
  shapes: { cases: "shapes", code: "native", turnMs: 50, warmUpRounds: 2, starts: 1 },
} as const;
const PEAK_TURN_MS = 20;

/** ONNX Runtime is in every race. Without `--all-peers`, the others run only where they come near it. */
const CLOSE_PEERS: Readonly<Record<string, readonly Peer[]>> = {
  "matmul-1024": ["tfjs", "jaxjs"],
  mlp: ["tfjs"],
  "mobilenet-v2": ["tfjs"],
  "resnet-18": ["tfjs"],
  "train-step": ["jaxjs"],
};

/** The processes that serve a whole section. */
interface Track {
  readonly plan: (typeof PLANS)[keyof typeof PLANS];
  readonly code: Code;
  readonly hasPeers: boolean;
  readonly native: Child<NativeMethods> | undefined;
  /** One for each thread. */
  readonly cores: readonly Child<PeakMethods>[];
  readonly counter: Child<ProbeMethods>;
}

type Contender = Entry["runtime"] | "wasm";

interface Runner {
  readonly runtime: "hloom" | Rival;
  turn(): Promise<number>;
  readonly times: number[];
}

const blame = (runtime: string) => (error: Error) => Promise.reject(new Error(`${runtime}: ${error.message}`));

async function measurePeak(cores: Track["cores"], bytes: number): Promise<Work> {
  const onAll = async (rate: (core: Child<PeakMethods>) => Promise<number>) => sum(await Promise.all(cores.map(rate)));
  return {
    flops: await onAll((core) => core.call("flopsPerSecond", PEAK_TURN_MS)),
    bytes: await onAll((core) => core.call("bytesPerSecond", { bytes: bytes / cores.length, budgetMs: PEAK_TURN_MS })),
  };
}

async function contest(spec: Case, track: Track, { threads, rounds, allPeers, scratch }: Context): Promise<Contest> {
  const { name, about } = spec;
  const { plan, code, hasPeers, native, cores, counter } = track;
  const modelFile = join(scratch, "model.onnx");
  const children: Child<ContenderMethods>[] = [];
  const starts: Partial<Record<Contender, Start[]>> = {};
  const runners: Runner[] = [];

  const start = async (runtime: Contender) => {
    const child = Child.node<ContenderMethods>("contender");
    children.push(child);
    const entry = runtime === "wasm" ? ({ runtime: "hloom", code: "wasm" } as const) : { runtime, code };
    const measured = await child.call("load", { ...entry, name, threads, modelFile }).catch(blame(runtime));
    starts[runtime] = [...(starts[runtime] ?? []), measured];
    return child;
  };

  try {
    if (hasPeers) await Child.node<ContenderMethods>("contender").once("writeOnnx", { name, modelFile });
    const compared: Contender[] = !hasPeers ? ["hloom"] : code === "wasm" ? ["hloom", "ort"] : ["hloom", "ort", "wasm"];
    // The last start of each is the one that goes on to race.
    for (let i = 1; i < Math.min(plan.starts, rounds); i++)
      for (const runtime of compared) await (await start(runtime)).close();
    const others =
      !hasPeers || code === "native" ? [] : allPeers ? (["tfjs", "jaxjs"] as const) : (CLOSE_PEERS[name] ?? []);
    for (const runtime of [...compared, ...others]) {
      const child = await start(runtime);
      runners.push({ runtime, turn: () => child.call("turn", plan.turnMs), times: [] });
    }
    if (native) {
      await native.call("load", name).catch(blame("xla"));
      runners.push({ runtime: "xla", turn: () => native.call("turn", plan.turnMs), times: [] });
    }

    const work = { flops: spec.flops ?? (await counter.call("countFlops", name)), bytes: bytesMoved(spec) };
    const peaks: Work[] = [];
    for (let round = -plan.warmUpRounds; round < rounds; round++) {
      const peak = await measurePeak(cores, work.bytes);
      if (round >= 0) peaks.push(peak);
      for (const { runtime, turn, times } of runners) {
        const ms = await turn().catch(blame(runtime));
        if (round >= 0) times.push(ms);
      }
    }

    const [ours, ...rivals] = runners;
    return {
      name,
      about,
      code,
      ms: median(ours.times),
      rivals: Object.fromEntries(rivals.map(({ runtime, times }) => [runtime, standingOf(times, ours.times)])),
      peak: shareOfPeak(work, ours.times, peaks),
      start: {
        hloom: medianStart(starts.hloom ?? []),
        ort: starts.ort && medianStart(starts.ort),
        wasm: starts.wasm && medianStart(starts.wasm),
      },
    };
  } finally {
    await Promise.all(children.map((child) => child.close()));
    rmSync(modelFile, { force: true });
  }
}

export function contests(section: keyof typeof PLANS): Section {
  const cases = () => readCases().filter((spec) => spec.section === PLANS[section].cases);
  return {
    names: () => cases().map(({ name }) => name),
    async run(context) {
      const { threads, results } = context;
      const obstacle = PLANS[section].code === "native" ? obstacleToNativeCode() : undefined;
      if (obstacle) results.notes.push(`${section} is ${section === "native" ? "unmeasured" : "of Wasm"}. ${obstacle}`);
      if (obstacle && section === "native") return;
      const code = obstacle ? "wasm" : PLANS[section].code;
      const python = await findPython(context);
      const track: Track = {
        plan: PLANS[section],
        code,
        hasPeers: PLANS[section].cases === "race" && providePeers(context),
        native: python === undefined ? undefined : nativeXla(python, threads),
        cores: Array.from({ length: threads }, () =>
          Child.node<PeakMethods>(code === "native" ? "native-peak" : "peak"),
        ),
        counter: Child.node<ProbeMethods>("probe"),
      };
      try {
        // Nothing is timed while these start.
        await Promise.all([track.native?.call("version", undefined), track.counter.call("ready", undefined)]);
        const [hasFma] = await Promise.all(track.cores.map((core) => core.call("hasFma", undefined)));
        if (code === "wasm") results.fma = hasFma;
        results[section] = await measureEach(context, cases(), async (spec) => [await contest(spec, track, context)]);
      } finally {
        await Promise.all([track.native, track.counter, ...track.cores].map((child) => child?.close()));
      }
    },
  };
}
