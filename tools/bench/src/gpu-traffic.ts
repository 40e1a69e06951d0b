// What one run asks of a GPU with WebGPU's default limits. It is read off the compiled program, so it needs no adapter.
import { readFileSync } from "node:fs";
import { webgpuBackend } from "@hloom/backend-webgpu";
import { compileModule, type Kernel } from "@hloom/compiler";
import { parseHlo } from "@hloom/hlo";
import { CopyThunk, KernelThunk, type Thunk, WhileThunk } from "@hloom/runtime";
import { argumentsOf, type Case, programOf, splitWeights } from "./cases.js";
import { sum } from "./statistics.js";
import { formatColumns } from "./table.js";

/** A dispatch is heavy if it has this share of a program's work. */
const HEAVY_SHARE = 0.02;

export interface GpuTraffic {
  readonly name: string;
  /** Dispatches and copies, that of each output included. */
  readonly commands: number;
  readonly waits: number;
  /** The sizes of every command's arguments, added up. A kernel that reads a part of one counts all of it. */
  readonly bytes: number;
  /** The threads of the narrowest heavy dispatch. */
  readonly narrowest: number;
}

/** Each thunk with the times that it runs. A loop that depends on data counts one trip, and every branch is counted. */
const runsOf = (thunk: Thunk, times: number): { thunk: Thunk; times: number }[] => [
  { thunk, times },
  ...thunk
    .nested()
    .flatMap((inner) => runsOf(inner, times * (thunk instanceof WhileThunk ? (thunk.tripCount ?? 1) : 1))),
];

export async function gpuTrafficOf(spec: Case): Promise<GpuTraffic> {
  const kernels: Kernel[] = [];
  const { main, outputs } = await compileModule(
    parseHlo(readFileSync(programOf(spec), "utf8")),
    webgpuBackend({ maxStorageBuffers: 8, maxBindingBytes: 2 ** 27, subgroups: false }),
    { constants: splitWeights(argumentsOf(spec)).constants, onKernel: (kernel) => kernels.push(kernel) },
  );
  const runs = runsOf(main.thunks, 1);
  const commands = runs.flatMap(({ thunk, times }) => {
    if (thunk instanceof CopyThunk) return { times, bytes: 2 * thunk.source.size, threads: 0, work: 0 };
    if (!(thunk instanceof KernelThunk)) return [];
    const { taskCount, workgroupSize = 1, taskWork = 0 } = kernels[thunk.kernel];
    return {
      times,
      bytes: sum(thunk.args.map(({ size }) => size)),
      threads: taskCount * workgroupSize,
      work: taskCount * taskWork,
    };
  });
  const waits = runs.filter(({ thunk }) =>
    thunk instanceof WhileThunk ? thunk.tripCount === undefined : ["conditional", "custom-call"].includes(thunk.kind),
  );
  const work = sum(commands.map(({ times, work }) => times * work));
  return {
    name: spec.name,
    commands: outputs.length + sum(commands.map(({ times }) => times)),
    waits: 1 + sum(waits.map(({ times }) => times)),
    bytes: sum(commands.map(({ times, bytes }) => times * bytes)),
    narrowest: Math.min(
      ...commands.filter((each) => each.times * each.work >= HEAVY_SHARE * work).map(({ threads }) => threads),
    ),
  };
}

export const formatGpuTraffic = (rows: readonly GpuTraffic[]): string =>
  formatColumns(rows, {
    program: (row) => row.name,
    commands: (row) => String(row.commands),
    waits: (row) => String(row.waits),
    "MiB moved": (row) => (row.bytes / 2 ** 20).toFixed(1),
    "narrowest heavy dispatch": (row) => String(row.narrowest),
  });
