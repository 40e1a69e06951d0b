import type { Progress } from "@hloom/array-io/url";
import type { HostArray } from "@hloom/shape";
import type { StatusCode } from "@hloom/status";
import type { CompiledFunction } from "../compiled-function.js";
import type { Variables } from "../graph/graph-program.js";
import type { Description, ProfiledRun, Report } from "../loaded-program.js";
import type { LoadedWeights } from "../options.js";

/** A `URL` cannot be posted. */
export type Posted<T> = { readonly href: string } | { readonly value: Exclude<T, URL> };

export type PostedWeights =
  Posted<unknown> | { readonly list: readonly Posted<unknown>[] } | { readonly handle: number };

/** Functions and device arrays stay in the worker, and go by number. */
export interface ArrayHandle extends Omit<HostArray, "data"> {
  readonly handle: number;
}

export type PostedArgument = HostArray | { readonly handle: number };

/** What a function with open dimensions knows only after a run. */
export interface Compiled extends Omit<Description, "report"> {
  readonly report: Report;
}

interface Run {
  readonly fn: number;
  readonly inputs: readonly PostedArgument[];
}

export interface Requests {
  compile: {
    readonly source: Posted<unknown>;
    readonly weights: PostedWeights;
    readonly options: object;
    /** The function whose variables it shares. */
    readonly sharesWith?: number;
  };
  loadWeights: { readonly weights: PostedWeights; readonly cache: string | undefined };
  run: Run;
  runOnDevice: Run;
  profile: Run;
  upload: { readonly fn: number; readonly array: HostArray };
  read: { readonly handle: number };
  variables: { readonly owner: number; readonly action: keyof Variables; readonly values: unknown };
}

export interface Results {
  compile: Pick<CompiledFunction, "backend" | "inputs"> & { readonly handle: number; readonly hasVariables: boolean };
  loadWeights: Pick<LoadedWeights, "arrays"> & { readonly handle: number };
  run: HostArray[];
  runOnDevice: ArrayHandle[];
  profile: ProfiledRun;
  upload: ArrayHandle;
  read: HostArray;
  variables: Awaited<ReturnType<Variables[keyof Variables]>>;
}

export type Method = keyof Requests;

export type Mail =
  | {
      readonly kind: "request";
      readonly id: number;
      readonly method: Method;
      readonly request: Requests[Method];
      readonly isStoppable: boolean;
    }
  /** Without an `id`, all that can be stopped. */
  | { readonly kind: "abort"; readonly id?: number }
  | { readonly kind: "dispose"; readonly handle: number };

/** What a request changed in the worker, whether or not it succeeded. */
export interface Effects {
  readonly created: number[];
  /** The arrays that were donated. */
  readonly consumed: number[];
  compiled?: Compiled;
}

export type Reply = { readonly id: number } & (
  | { readonly kind: "progress"; readonly progress: Progress }
  | { readonly kind: "warning"; readonly code: StatusCode; readonly message: string }
  | { readonly kind: "result"; readonly effects: Effects; readonly result: Results[Method] }
  | { readonly kind: "error"; readonly effects: Effects; readonly code: StatusCode; readonly message: string }
);

/** A worker, on either platform. */
export interface WorkerPort {
  post(mail: Mail): void;
  /** Whether it keeps a Node process alive. */
  hold(held: boolean): void;
  stop(): void;
}

export type Spawn = (onReply: (reply: Reply) => void, onFailure: (reason: string) => void) => WorkerPort;
