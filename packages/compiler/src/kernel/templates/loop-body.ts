import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { leafShapes } from "@hloom/shape";
import type { Expr, Write } from "../graph/expr.js";
import { type Index, plus } from "../graph/index-expr.js";
import { windowStarts } from "../graph/index-maps.js";
import { findHero } from "../hero.js";
import { type Reduction, reductionOf } from "./reduction.js";
import type { Stage } from "./stage.js";

/** For each point of a space: perhaps a fold, then some stores. */
export interface LoopBody {
  readonly sizes: readonly number[];
  readonly reduction?: Reduction;
  writes(index: readonly Index[], reduced: readonly Expr[]): Write[];
}

/** A `dynamic-update-slice` writes only its window: the output already holds the operand. */
function updateBodyOf({ graph, outputs }: Stage, { operands: [operand, update, ...starts] }: Instruction): LoopBody {
  const sizes = dimensionsOf(update);
  const origin = windowStarts(operand, sizes, starts, graph);
  const target = (index: readonly Index[]): Index[] => index.map((position, i) => plus(origin[i], position));
  return { sizes, writes: (index) => [{ array: outputs[0], index: target(index), expr: graph.at(update, index) }] };
}

/** The body of a fusion with no hero, or one that updates or folds. It runs over the hero's space. */
export function loopBodyOf(stage: Stage): LoopBody {
  const hero = findHero(stage.computation, "dynamic-update-slice", "reduce", "reduce-window", "dot", "convolution");
  if (hero?.opcode === "dynamic-update-slice") return updateBodyOf(stage, hero);
  const sizes = hero ? leafShapes(hero.shape)[0].shape.dimensions : stage.outputs[0].dimensions;
  if (!hero) return { sizes, writes: (index) => stage.writesAt(index, sizes) };
  return {
    sizes,
    reduction: reductionOf(hero, stage.graph),
    writes: (index, reduced) => stage.writesAfter(hero, index, reduced),
  };
}
