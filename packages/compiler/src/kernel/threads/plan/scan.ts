import type { Target } from "../../../target.js";
import { Profile } from "../../graph/profile.js";
import { dtypesIn } from "../../templates/reduction.js";
import { scanLines } from "../../templates/scan-lines.js";
import type { Stage } from "../../templates/stage.js";
import { type LoopNest, planPlainNest } from "./loop-nest.js";
import { splitTasks, type TaskSplit } from "./tasks.js";

/** Loops over the lines, across which vectors run. */
export interface ScanPlan {
  readonly kind: "scan";
  readonly nest: LoopNest;
  readonly tasks: TaskSplit;
}

export function planScan(stage: Stage, target: Target): ScanPlan {
  const { lowering } = stage;
  const { hero, dimension, sizes, length, initial, step } = scanLines(stage);
  const probes = sizes.map((size) => lowering.probe(size));
  const probed = probes.toSpliced(dimension, 0, lowering.probe(length));
  const profile = new Profile(probes, [], stage.writesAfter(hero, probed, step(initial, probed)));
  const { nest, cost } = planPlainNest(sizes, profile, target, dtypesIn(hero.toApply));
  return { kind: "scan", nest, tasks: splitTasks(nest, cost * length, target) };
}
