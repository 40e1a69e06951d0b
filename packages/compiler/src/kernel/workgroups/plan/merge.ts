import type { Target } from "../../../target.js";
import { heroOf } from "../../hero.js";
import { requirePlan } from "../../plan.js";
import type { Stage } from "../../templates/stage.js";
import { planThreads, type Threads } from "./threads.js";

export interface MergePassPlan extends Threads {
  readonly kind: "sort";
  /** The length of the sorted runs that it merges in pairs. */
  readonly run: number;
}

export function planMergePass({ computation }: Stage, target: Target): MergePassPlan {
  return { kind: "sort", run: requirePlan(heroOf(computation, "sort")).run, ...planThreads(target) };
}
