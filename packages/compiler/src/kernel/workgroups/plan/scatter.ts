import type { Instruction } from "@hloom/hlo";
import { type DType, elementCount } from "@hloom/shape";
import { monoidOf } from "../../../monoid.js";
import type { Target } from "../../../target.js";
import { ScatterWindows } from "../../templates/scatter.js";
import type { Stage } from "../../templates/stage.js";
import { isWideType } from "../../wide-types.js";
import { planThreads, type Threads } from "./threads.js";

/** Up to this many windows keep their order when it can matter, as when two set one element. HLO allows any order. */
const MAX_ORDERED_WINDOWS = 4096;

export interface WorkgroupScatterPlan extends Threads {
  readonly kind: "scatter";
  /** A thread for each update, with plain or atomic stores, or threads that each go through all the windows in order. */
  readonly algorithm: "unique" | "atomic" | "ordered";
}

export const scattersAtomically = (
  { toApply }: Instruction<"scatter">,
  dtypes: readonly DType[],
  windows: number,
): boolean =>
  dtypes.length === 1 && !isWideType(dtypes[0]) && (monoidOf(toApply) !== undefined || windows > MAX_ORDERED_WINDOWS);

export function planWorkgroupScatter(stage: Stage, target: Target): WorkgroupScatterPlan {
  const { outputs } = stage;
  const { scatter, batchSizes } = new ScatterWindows(stage);
  const isAtomic = scattersAtomically(
    scatter,
    outputs.map(({ dtype }) => dtype),
    elementCount(batchSizes),
  );
  const shared = isAtomic ? "atomic" : "ordered";
  return { kind: "scatter", algorithm: scatter.uniqueIndices ? "unique" : shared, ...planThreads(target) };
}
