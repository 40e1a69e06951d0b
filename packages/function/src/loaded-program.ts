import {
  allThunks,
  CustomCallThunk,
  type Executable,
  type LoadedExecutable,
  type Profile,
  plannedMemory,
  type Threads,
} from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { type ArraySpec, specOf } from "@hloom/tree";
import type { ClusterReport } from "./graph/graph-program.js";

export interface CpuCode {
  readonly kind: "native" | "wasm";
  readonly reason: string;
}

/** What was decided as a program was placed. */
export interface Placement extends Pick<Report, "reason" | "code"> {
  /** What the backend is called. By default, its platform. */
  readonly backend?: string;
}

/** How a program runs. For the interpreter, the lists are empty and the sizes are 0. */
export interface Report {
  /** Under `"auto"`: why it took this backend. */
  readonly reason?: string;
  /** On the CPU: which code runs, and why. */
  readonly code?: CpuCode;
  /** Each launch of a generated kernel, in program order, those in loops and branches included. */
  readonly kernels: readonly string[];
  /** The ops that run in JavaScript on the host: FFTs, LAPACK routines and the user's custom calls. */
  readonly hostCalls: readonly { readonly name: string; readonly target: string }[];
  readonly copies: number;
  /**
   * For a TensorFlow graph whose shapes depend on data: its parts so far. `hostCalls` then has the ops between them too,
   * and the rest is summed over those that the last run launched.
   */
  readonly clusters?: readonly ClusterReport[];
  /** Bytes on the device. Inputs, outputs and temporaries are held only during a run. */
  readonly memory: {
    readonly inputs: number;
    readonly outputs: number;
    readonly constants: number;
    readonly temporaries: number;
  };
}

export interface ProfiledRun extends Profile {
  readonly outputs: HostArray[];
}

/** Where the code of a function came from. */
export type Origin = "compiler" | "cache" | "file";

/** What a function tells of its code. */
export interface Description {
  readonly backend: string;
  readonly origin: Origin;
  readonly outputs: readonly ArraySpec[];
  readonly threads: Threads;
  report(): Report;
}

export const INTERPRETER = "interpreter";

export const ONE_THREAD: Threads = { count: 1, reason: "backend", detail: "Only the cpu backend uses threads." };

export function reportOf(executable: Executable): Report {
  // The interpreter is one thunk on the host, with no plan to report.
  if (executable.code.platform === INTERPRETER)
    return { kernels: [], hostCalls: [], copies: 0, memory: { inputs: 0, outputs: 0, constants: 0, temporaries: 0 } };
  const thunks = allThunks(executable.main.thunks);
  const { parameter, output, constant, prepared, temp } = plannedMemory(executable);
  return {
    kernels: thunks.filter(({ kind }) => kind === "kernel").map(({ info }) => info.profileAnnotation),
    hostCalls: thunks
      .filter((thunk) => thunk instanceof CustomCallThunk)
      .map(({ info, target }) => ({ name: info.profileAnnotation, target })),
    copies: thunks.filter(({ kind }) => kind === "copy").length,
    memory: { inputs: parameter, outputs: output, constants: constant + prepared, temporaries: temp },
  };
}

interface Circumstances extends Placement {
  readonly origin: Origin;
  readonly outputNames?: readonly (string | null | undefined)[];
  /** As many as were asked for. */
  readonly threads: number | undefined;
}

/** An executable on its device, and how it came to be there. */
export class LoadedProgram implements Description {
  constructor(
    readonly loaded: LoadedExecutable,
    private readonly circumstances: Circumstances,
  ) {}

  get backend(): string {
    return this.circumstances.backend ?? this.loaded.device.platform;
  }

  get origin(): Origin {
    return this.circumstances.origin;
  }

  get outputs(): ArraySpec[] {
    const { outputNames } = this.circumstances;
    return this.loaded.executable.outputs.map((port, i) => specOf({ ...port, name: outputNames?.[i] ?? port.name }));
  }

  get threads(): Threads {
    const { device, executable } = this.loaded;
    return device.planThreads?.(executable.code, this.circumstances.threads) ?? ONE_THREAD;
  }

  report(): Report {
    const { reason, code } = this.circumstances;
    return { ...(reason && { reason }), ...(code && { code }), ...reportOf(this.loaded.executable) };
  }

  dispose(): void {
    this.loaded.dispose();
  }
}
