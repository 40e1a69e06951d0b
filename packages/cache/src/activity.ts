/** A function was compiled, or its executable was read from a persistent cache. */
export interface XlaJitCompilationActivity {
  readonly kind: "jit-compilation";
  readonly clusterName: string;
  /** This and the cumulative time cover all that one profiler has seen of the function. */
  readonly compileCount: number;
  readonly compileTimeUs: number;
  readonly cumulativeCompileTimeUs: number;
  readonly usedPersistentCache: boolean;
}

/** Why a function is not compiled. */
export interface XlaOptimizationRemark {
  readonly kind: "optimization-remark";
  readonly warning: "MEGAMORPHIC_FUNCTION";
  readonly debugInformation: string;
}

export type XlaActivity = XlaJitCompilationActivity | XlaOptimizationRemark;
export type XlaActivityListener = (activity: XlaActivity) => void;

const listeners = new Set<{ readonly listen: XlaActivityListener }>();

/** `listener` hears of all activity in this process, until the function that is returned is called. */
export function registerXlaActivityListener(listener: XlaActivityListener): () => void {
  const registration = { listen: listener };
  listeners.add(registration);
  return () => void listeners.delete(registration);
}

/** A listener that throws costs neither the compilation nor the other listeners anything. */
export function broadcastActivity(activity: XlaActivity): void {
  for (const { listen } of [...listeners]) {
    try {
      listen(activity);
    } catch (error) {
      console.warn("hloom: an activity listener failed:", error);
    }
  }
}
