import { type AdapterDescription, describeAdapter } from "@hloom/backend-webgpu/device";
import { compile, type HostArray } from "hloom";
import {
  type Argument,
  argumentsOf,
  type Case,
  checkOutputs,
  splitWeights,
} from "../../../tools/bench/src/case-data.js";
import { geometricMean, median } from "../../../tools/bench/src/statistics.js";

export const DEVICES = ["webgpu", "wasm"] as const;
export type Device = (typeof DEVICES)[number];

/** Gives a file of the bundle. */
export type Read = (path: string) => Promise<Uint8Array>;

interface Workload {
  readonly name: string;
  readonly args: readonly Argument[];
  readonly read: Read;
  readonly threads: number;
}

interface Loaded {
  /** From host arrays to host arrays. */
  run(): Promise<HostArray[]>;
  dispose(): unknown;
}

export interface Contender {
  readonly name: string;
  load(device: Device, workload: Workload): Promise<Loaded>;
}

/** With a wrong answer there is only a `problem`. With a right one on a software adapter there is nothing. */
export interface Entry {
  readonly contender: string;
  readonly milliseconds?: number;
  /** From the first byte of the model to the first answer. */
  readonly startMilliseconds?: number;
  readonly problem?: string;
}

export interface Heat {
  readonly workload: string;
  readonly device: Device;
  readonly entries: readonly Entry[];
  /** The fastest rival's time over hloom's. */
  readonly ratio?: number;
}

export interface Results {
  readonly format: 1;
  readonly date: string;
  readonly platform: string;
  readonly threads: number;
  readonly tuned: boolean;
  readonly adapter?: AdapterDescription;
  readonly notes: string[];
  readonly heats: Heat[];
}

export interface RaceOptions {
  readonly cases: readonly Case[];
  readonly devices: readonly Device[];
  readonly rivals: readonly Contender[];
  readonly read: Read;
  readonly platform: string;
  readonly threads: number;
  readonly tune: boolean;
  readonly signal?: AbortSignal;
  onStart?(workload: string, device: Device): void;
  onHeat(results: Results, heat: Heat): void;
}

/** The contenders take turns, so that a slow spell of the machine hits them all. */
const ROUNDS = 3;
const TURN_MS = 100;

const hloom = (tune: boolean): Contender => ({
  name: "hloom",
  async load(backend, { name, args, read, threads }) {
    const { constants, inputs } = splitWeights(args);
    const fn = await compile(await read(`workloads/${name}.hlo`), { backend, constants, threads, tune });
    return { run: () => fn.run(inputs), dispose: () => fn.dispose() };
  },
});

export const readCases = async (read: Read): Promise<Case[]> =>
  JSON.parse(new TextDecoder().decode(await read("workloads/index.json")));

/** A bundle may have been made without them. */
export const importRivals = (url: URL): Promise<Contender[]> =>
  import(/* @vite-ignore */ url.href).then(
    ({ rivals }) => rivals,
    () => [],
  );

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error)).split("\n")[0];

async function timeTurn({ run }: Loaded): Promise<number> {
  const times: number[] = [];
  for (const end = performance.now() + TURN_MS; times.length === 0 || performance.now() < end; ) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return median(times);
}

async function runHeat(
  spec: Case,
  device: Device,
  workload: Workload,
  contenders: readonly Contender[],
  isTimed: boolean,
): Promise<Heat> {
  const lanes = contenders.map(
    (contender) =>
      ({ contender, turns: [] as number[] }) as {
        contender: Contender;
        turns: number[];
        loaded?: Loaded;
        start?: number;
        problem?: string;
      },
  );
  const forEachRunner = async (step: (lane: (typeof lanes)[number]) => Promise<void>): Promise<void> => {
    for (const lane of lanes) {
      if (lane.problem !== undefined) continue;
      await step(lane).catch((error) => {
        lane.problem = messageOf(error);
      });
    }
  };
  await forEachRunner(async (lane) => {
    const began = performance.now();
    lane.loaded = await lane.contender.load(device, workload);
    const outputs = await lane.loaded.run();
    lane.start = performance.now() - began;
    checkOutputs(spec, outputs);
  });
  for (let round = 0; isTimed && round < ROUNDS; round++)
    await forEachRunner(async ({ loaded, turns }) => {
      if (loaded) turns.push(await timeTurn(loaded));
    });
  for (const { loaded } of lanes) await loaded?.dispose();

  const entries = lanes.map(({ contender: { name: contender }, turns, start, problem }): Entry => {
    if (problem !== undefined) return { contender, problem };
    return isTimed ? { contender, milliseconds: median(turns), startMilliseconds: start } : { contender };
  });
  const [ours, ...theirs] = entries.map(({ milliseconds }) => milliseconds);
  const times = theirs.filter((time) => time !== undefined);
  const ratio = ours !== undefined && times.length > 0 ? Math.min(...times) / ours : undefined;
  return { workload: spec.name, device, entries, ratio };
}

export async function race(options: RaceOptions): Promise<Results> {
  const { cases, rivals, read, platform, threads, tune, signal } = options;
  const wantsGpu = options.devices.includes("webgpu");
  const found = wantsGpu ? await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" }) : undefined;
  const adapter = found ? describeAdapter(found.info) : undefined;
  const notes = [
    wantsGpu && !adapter && "There is no WebGPU adapter.",
    adapter?.software && "The WebGPU adapter is software, so its answers are checked and not timed.",
    rivals.length === 0 && "The rivals could not be loaded, so hloom runs alone.",
  ].filter((note) => typeof note === "string");
  const results: Results = {
    format: 1,
    date: new Date().toISOString(),
    platform,
    threads,
    tuned: tune,
    adapter,
    notes,
    heats: [],
  };
  for (const spec of cases) {
    for (const device of options.devices.filter((each) => each === "wasm" || adapter)) {
      if (signal?.aborted) return results;
      options.onStart?.(spec.name, device);
      // Each heat has arrays of its own, since a runtime may take them over.
      const workload = { name: spec.name, args: argumentsOf(spec), read, threads };
      const heat = await runHeat(
        spec,
        device,
        workload,
        [hloom(tune), ...rivals],
        device === "wasm" || !adapter?.software,
      );
      results.heats.push(heat);
      options.onHeat(results, heat);
    }
  }
  return results;
}

export const formatNumber = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function formatEntry({ milliseconds, problem }: Entry): string {
  if (problem !== undefined) return `failed: ${problem}`;
  return milliseconds === undefined ? "right" : `${formatNumber(milliseconds)} ms`;
}

/** The notes, and for each device the geometric mean of the ratios. */
export function summarize({ notes, heats, adapter }: Results): string[] {
  const means = DEVICES.flatMap((device) => {
    const ratios = heats.flatMap((heat) => (heat.device === device ? (heat.ratio ?? []) : []));
    const place = device === "webgpu" ? `WebGPU (${adapter?.name})` : "Wasm";
    return ratios.length > 0
      ? `On ${place}, hloom has ${formatNumber(geometricMean(ratios))} times the speed of the faster rival: the geometric mean of ${ratios.length}.`
      : [];
  });
  return [...notes, ...means];
}
