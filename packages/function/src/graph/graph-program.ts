// What a TensorFlow graph offers beyond one HLO module. `@hloom/tf2xla` and `@hloom/jit` fill these in.
import type { LocalClient } from "@hloom/client";
import type { HloModule } from "@hloom/hlo";
import type { LoadedExecutable } from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import type { ArraySpec } from "@hloom/tree";
import type { InputShapes } from "../options.js";

/** A model's variables that last from call to call. Each method waits for the calls that were made before it. */
export interface Variables {
  /** By name, in arrays that the caller owns. */
  read(): Promise<Record<string, HostArray>>;
  /** Replaces some or all of them, from arrays or from the bytes of a `.safetensors` or `.npz` file. */
  set(values: Readonly<Record<string, HostArray>> | ReadonlyMap<string, HostArray> | Uint8Array): Promise<void>;
  /** Goes back to the values in the model's files. */
  reset(): Promise<void>;
  /** The bytes of a `.safetensors` file, which `set` takes. */
  save(): Promise<Uint8Array>;
}

export interface GraphVariable extends ArraySpec {
  readonly saved: HostArray;
  readonly isWritten: boolean;
  /** Whether this graph or another signature of its model writes to it. */
  readonly isMutable: boolean;
}

export interface ClusterReport {
  readonly name: string;
  /** How many of the graph's nodes it has. A call counts as one. */
  readonly nodes: number;
  readonly runs: number;
  readonly compilations: number;
  /** How many of its runs were of shapes that were not worth compiling. */
  readonly interpreted: number;
}

export interface ClusterHost {
  readonly client: LocalClient;
  load(module: HloModule): Promise<LoadedExecutable>;
}

/** A graph that runs as clusters, one call at a time. */
export interface Clusters {
  readonly clusters: readonly ClusterReport[];
  readonly hostOps: readonly { readonly name: string; readonly target: string }[];
  run(
    inputs: readonly HostArray[],
    options: {
      readonly signal?: AbortSignal;
      launch(executable: LoadedExecutable, inputs: readonly HostArray[]): Promise<HostArray[]>;
    },
  ): Promise<HostArray[]>;
  dispose(): void;
}

/** A graph whose last inputs are variables. After its own outputs come the new values of those that it writes. */
export interface GraphStep {
  readonly outputs: readonly ArraySpec[];
  /** Nothing if a shape depends on data. One more output, if there is one, is a `pred` that says that one did this time. */
  tryHlo(inputShapes: InputShapes): HloModule | undefined;
  toClusters(constants: Readonly<Record<number, HostArray>>, host: ClusterHost): Promise<Clusters>;
}

export interface GraphProgram {
  readonly variables: readonly GraphVariable[];
  withState(state: readonly string[]): GraphStep;
  /** Every run starts from the saved values. It can refuse if that changes the results. */
  toFrozenHlo(inputShapes: InputShapes, refusesState: boolean): HloModule;
}
