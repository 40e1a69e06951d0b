// Estimates one call on the CPU and on a GPU, for "auto". docs/webgpu.md says which figures are measured.
import type { Workload } from "@hloom/function";
import {
  ConditionalThunk,
  CustomCallThunk,
  type Executable,
  KernelThunk,
  type Thunk,
  WhileThunk,
} from "@hloom/runtime";

/** One thread of Wasm. */
const CPU_FLOPS_PER_MS = 30e6;
/** Machine code does about twice that with AVX2, and 3.5 times with AVX-512. */
const NATIVE_SPEEDUP = 2.5;
/** Threads gain less than their number, since they share memory and often cores: 1.7 times on two, 5.3 on eight. */
const THREAD_SCALING = 0.8;
/** The GPU of a laptop, since an adapter does not say how fast it is. */
const GPU_FLOPS_PER_MS = 500e6;
const FLOPS_PER_TRANSCENDENTAL = 20;
/** A dispatch or a copy, from its encoding to its end. */
const COMMAND_MS = 0.02;
/** A round trip that brings bytes to the host, in a browser. */
const WAIT_MS = 2.5;
/** The trips that a device starts for each wait, in a loop of kernels that depends on data. */
const TRIPS_PER_WAIT = 16;
const COPIED_BYTES_PER_MS = 1e6;
/** The estimates are rough, and a GPU is slower to start, so it has to promise this many times the speed. */
const MARGIN = 2;

export interface Verdict {
  readonly takesGpu: boolean;
  readonly reason: string;
}

/** What a run asks of a GPU, besides arithmetic. */
interface Traffic {
  readonly commands: number;
  readonly waits: number;
  readonly bytes: number;
  /** Of the kernels that are one workgroup, such as a loop within a shader: the arithmetic that the GPU could do meanwhile. */
  readonly idleFlops: number;
}

/** A program's code for the GPU, and the work of each kernel's tasks. */
export interface GpuCode {
  readonly executable: Executable;
  readonly taskWork: readonly number[];
}

const NONE: Traffic = { commands: 0, waits: 0, bytes: 0, idleFlops: 0 };
const WAIT: Traffic = { ...NONE, waits: 1 };

const millisecondsOf = ({ commands, waits, bytes, idleFlops }: Traffic): number =>
  commands * COMMAND_MS + waits * WAIT_MS + bytes / COPIED_BYTES_PER_MS + idleFlops / GPU_FLOPS_PER_MS;

const sum = (parts: readonly Traffic[], times = 1): Traffic =>
  parts.reduce(
    (total, { commands, waits, bytes, idleFlops }) => ({
      commands: total.commands + times * commands,
      waits: total.waits + times * waits,
      bytes: total.bytes + times * bytes,
      idleFlops: total.idleFlops + times * idleFlops,
    }),
    NONE,
  );

function trafficOf(thunk: Thunk, code: GpuCode, assumedTrips: number): Traffic {
  const nested = thunk.nested().map((inner) => trafficOf(inner, code, assumedTrips));
  if (thunk instanceof WhileThunk) {
    if (thunk.tripCount !== undefined) return sum(nested, thunk.tripCount);
    // With no body, its condition is a loop within a shader, and one launch makes many trips.
    if (thunk.body.thunks.length === 0) return sum([WAIT, assumedTrips > 1 ? nested[0] : { ...NONE, commands: 1 }]);
    const runsAhead = [...thunk.condition.thunks, ...thunk.body.thunks].every(({ kind }) => kind === "kernel");
    const waits = runsAhead ? Math.ceil(assumedTrips / TRIPS_PER_WAIT) : assumedTrips + 1;
    return sum([sum(nested, assumedTrips), { ...NONE, waits }]);
  }
  if (thunk instanceof ConditionalThunk)
    return sum([WAIT, nested.reduce((a, b) => (millisecondsOf(a) >= millisecondsOf(b) ? a : b))]);
  if (thunk instanceof CustomCallThunk)
    return sum([
      WAIT,
      ...[...thunk.operands, ...thunk.results].map(({ slice }) => ({ ...NONE, commands: 1, bytes: slice.size })),
    ]);
  if (thunk instanceof KernelThunk && code.executable.code.kernels[thunk.kernel].taskCount === 1)
    return { ...NONE, commands: 1, idleFlops: code.taskWork[thunk.kernel] };
  return thunk.kind === "sequential" ? sum(nested) : { ...NONE, commands: 1 };
}

const spell = (amount: number): string => amount.toLocaleString("en", { maximumSignificantDigits: 2 });

/**
 * The GPU has to win each workload. Without its code, it is charged only what every call costs, so a verdict for the CPU
 * is final.
 */
export function compareBackends(
  workloads: readonly Workload[],
  { threads, isNative }: { threads: number; isNative: boolean },
  gpuCode?: GpuCode,
): Verdict {
  const verdicts = workloads.map(({ assumedTrips, flops, transcendentals, portBytes }): Verdict => {
    const work = flops + FLOPS_PER_TRANSCENDENTAL * transcendentals;
    const run = gpuCode ? trafficOf(gpuCode.executable.main.thunks, gpuCode, assumedTrips) : NONE;
    const traffic = sum([run, { ...WAIT, bytes: portBytes }]);
    const [cpu, gpu] = [
      work / CPU_FLOPS_PER_MS / threads ** THREAD_SCALING / (isNative ? NATIVE_SPEEDUP : 1),
      work / GPU_FLOPS_PER_MS + millisecondsOf(traffic),
    ];
    const takesGpu = gpu * MARGIN < cpu;
    const parts = `${traffic.commands} commands, ${traffic.waits} waits and ${traffic.bytes} bytes copied`;
    const reason = [
      `A call should take about ${spell(cpu)} ms on the CPU, and`,
      gpuCode ? `${spell(gpu)} ms on the GPU, for ${parts}` : `at least ${spell(gpu)} ms on a GPU`,
      workloads.length > 1 &&
        `if each loop that depends on data makes ${assumedTrips} trip${assumedTrips > 1 ? "s" : ""}`,
    ];
    const rule = takesGpu ? "" : ` A GPU has to promise ${MARGIN} times the speed.`;
    return { takesGpu, reason: `${reason.filter(Boolean).join(" ")}.${rule}` };
  });
  return verdicts.find(({ takesGpu }) => !takesGpu) ?? verdicts[0];
}
