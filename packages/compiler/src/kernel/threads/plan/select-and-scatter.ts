import type { Window } from "@hloom/hlo";
import type { Target } from "../../../target.js";
import { heroOf } from "../../hero.js";
import { laneCounts, lanesDividing } from "../../lane-counts.js";
import type { Lanes } from "../../loop/ir.js";
import { dtypesIn } from "../../templates/reduction.js";
import { fillBodyOf } from "../../templates/select-and-scatter.js";
import type { Stage } from "../../templates/stage.js";
import { type Loops, planLoops } from "./loops.js";

export interface SelectAndScatterPlan {
  readonly kind: "select-and-scatter";
  /** A task is one position on this many leading dimensions. No window crosses them, so no other touches its results. */
  readonly taskRank: number;
  readonly fill: Loops;
  /** Of the windows that are taken together along the last dimension. */
  readonly lanes: Lanes;
}

const isUncrossed = ({ size, stride, baseDilation, paddingLow, paddingHigh }: Window[number]): boolean =>
  size * stride * baseDilation === 1 && paddingLow === 0 && paddingHigh === 0;

export function planSelectAndScatter(stage: Stage, target: Target): SelectAndScatterPlan {
  const hero = heroOf(stage.computation, "select-and-scatter");
  const sizes = stage.outputs[0].dimensions;
  const taskRank = Math.max(
    hero.window.findIndex((dimension) => !isUncrossed(dimension)),
    0,
  );
  const task = sizes.slice(0, taskRank).map((size) => stage.lowering.probe(size));
  // The position that each window has chosen is an s32.
  const widths = laneCounts(target, ["s32", ...[stage.computation, hero.select, hero.scatter].flatMap(dtypesIn)]);
  const last = hero.window.at(-1);
  return {
    kind: "select-and-scatter",
    taskRank,
    fill: planLoops(stage, fillBodyOf(stage, hero, task), target),
    lanes: last && isUncrossed(last) ? lanesDividing(sizes[sizes.length - 1], widths) : 1,
  };
}
