import type { Target } from "../../../target.js";
import { loadExpr } from "../../graph/expr.js";
import { Profile } from "../../graph/profile.js";
import { ScatterWindows } from "../../templates/scatter.js";
import type { Stage } from "../../templates/stage.js";
import { type LoopNest, planPlainNest } from "./loop-nest.js";

/** The windows go in order on one thread, with vectors within a window. */
export interface ScatterPlan {
  readonly kind: "scatter";
  readonly window: LoopNest;
}

export function planScatter(stage: Stage, target: Target): ScatterPlan {
  const { lowering, outputs } = stage;
  const windows = new ScatterWindows(stage);
  const { batchSizes, windowSizes } = windows;
  const [batch, origin, offset] = [batchSizes, outputs[0].dimensions, windowSizes].map((sizes) =>
    sizes.map((size) => lowering.probe(size)),
  );
  const writes = windows.writesAt(batch, origin)(offset, (i, index) => loadExpr(outputs[i], index));
  return { kind: "scatter", window: planPlainNest(windowSizes, new Profile(offset, [], writes), target).nest };
}
