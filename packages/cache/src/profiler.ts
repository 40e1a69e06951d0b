import { broadcastActivity } from "./activity.js";

/**
 * - `strict` compiles now.
 * - `lazy` compiles now if the profiler thinks that it will pay, and otherwise not at all.
 * - `async` compiles in the background, and gives nothing until that is done.
 */
export type DeviceCompileMode = "strict" | "lazy" | "async";

/** A function, such as a `NameAttrList`. Its statistics cover all its signatures. */
export interface Cluster {
  readonly name?: string | null;
}

export interface ClusterCompileStats {
  readonly compileCount: number;
  readonly executionCount: number;
  readonly cumulativeCompileTimeUs: number;
  /** It is compiled so often, for how often it runs, that only strict mode compiles it again. This never clears. */
  readonly isMegamorphic: boolean;
}

type Stats = { -readonly [K in keyof ClusterCompileStats]: ClusterCompileStats[K] };

/** Lazy mode compiles a signature when it is asked for this many times. */
const LAZY_THRESHOLD = 2;
const MAX_ONGOING_ASYNC_COMPILATIONS = 10;
/** A function is megamorphic with more compilations than this, and fewer executions than that for each. */
const MEGAMORPHIC_COMPILATIONS = 10;
const MIN_EXECUTIONS_PER_COMPILATION = 50;

/** Counts the runs and the compilations of each function, and decides when compiling is worth it. */
export class DeviceCompilationProfiler {
  readonly #stats = new Map<string, Stats>();
  #ongoingAsyncCompilations = 0;

  get ongoingAsyncCompilations(): number {
    return this.#ongoingAsyncCompilations;
  }

  /** Nothing for a function that it has not seen. */
  getCompileStats(cluster: Cluster): ClusterCompileStats | undefined {
    const stats = this.#stats.get(cluster.name ?? "");
    return stats && { ...stats };
  }

  /** `requestCount` is how often this signature has been asked for, this time included. */
  shouldCompileCluster(cluster: Cluster, mode: DeviceCompileMode, requestCount: number): boolean {
    if (mode === "strict") return true;
    if (!this.#stats.has(cluster.name ?? "")) this.registerExecution(cluster);
    const { isMegamorphic, executionCount, compileCount } = this.#statsOf(cluster);
    if (isMegamorphic) {
      const debugInformation = `${cluster.name} was compiled ${compileCount} times in ${executionCount} executions`;
      broadcastActivity({ kind: "optimization-remark", warning: "MEGAMORPHIC_FUNCTION", debugInformation });
      return false;
    }
    // Most functions have one signature, so the first run is not made to wait for a second.
    if (executionCount === 1) return true;
    if (mode === "async") return this.#ongoingAsyncCompilations < MAX_ONGOING_ASYNC_COMPILATIONS;
    return requestCount >= LAZY_THRESHOLD;
  }

  registerExecution(cluster: Cluster): void {
    const stats = this.#statsOf(cluster);
    stats.executionCount++;
    stats.isMegamorphic ||=
      stats.compileCount > MEGAMORPHIC_COMPILATIONS &&
      stats.executionCount < MIN_EXECUTIONS_PER_COMPILATION * stats.compileCount;
  }

  /** Tells the activity listeners. */
  registerCompilation(cluster: Cluster, compileTimeUs: number, usedPersistentCache: boolean): void {
    const stats = this.#statsOf(cluster);
    stats.compileCount++;
    stats.cumulativeCompileTimeUs += compileTimeUs;
    broadcastActivity({
      kind: "jit-compilation",
      clusterName: cluster.name ?? "",
      compileCount: stats.compileCount,
      compileTimeUs,
      cumulativeCompileTimeUs: stats.cumulativeCompileTimeUs,
      usedPersistentCache,
    });
  }

  incrementOngoingAsyncCompilations(): void {
    this.#ongoingAsyncCompilations++;
  }

  decrementOngoingAsyncCompilations(): void {
    this.#ongoingAsyncCompilations--;
  }

  #statsOf(cluster: Cluster): Stats {
    const name = cluster.name ?? "";
    const stats = this.#stats.get(name) ?? {
      compileCount: 0,
      executionCount: 0,
      cumulativeCompileTimeUs: 0,
      isMegamorphic: false,
    };
    this.#stats.set(name, stats);
    return stats;
  }
}
