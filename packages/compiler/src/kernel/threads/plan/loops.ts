import { elementCount } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { Profile } from "../../graph/profile.js";
import { findHero } from "../../hero.js";
import { laneCounts } from "../../lane-counts.js";
import type { LoopBody } from "../../templates/loop-body.js";
import { skipsMasked } from "../../templates/masking.js";
import type { Stage } from "../../templates/stage.js";
import { cheapestVectors, cut, type LoopNest, mergeAxes, type ProbedAxis, planNest, vectorCost } from "./loop-nest.js";
import { splitTasks, type TaskSplit, transposedAxis } from "./tasks.js";

/** A fold of up to this many steps and this much code is written out, so that its guards and addresses are constants. */
const MAX_UNROLLED_STEPS = 32;
const MAX_UNROLLED_COST = 400;
/** Enough independent sums to hide the latency of an add, and a whole cache line of a column reduction. */
const ACCUMULATORS = 4;
/** A longer step hides latency by itself, and is not worth repeating. */
const MAX_COST_TO_REPEAT = 24;
/** For each element. A shorter body overlaps with the next trip by itself, and a longer one is too much code to repeat. */
const MIN_INTERLEAVED_COST = 4;
const MAX_INTERLEAVED_COST = 200;
/** Of adding up the lanes of a vector. */
const HORIZONTAL_COST = 10;

/** A function such as `exp` is one long chain. Four at a time fill the pipelines, and more only spill. */
export const INTERLEAVED_POINTS = 4;
const MIN_HOT_ELEMENTS = 1024;

/** The loops round a `LoopBody`. */
export interface Loops {
  readonly nest: LoopNest;
  /** The loops of its fold. There are none when that is written out. */
  readonly fold?: {
    /** Vectors hold several results, each folded in order, or else partial results of one, which takes a monoid. */
    readonly vectors: "across" | "along";
    readonly nest: LoopNest;
    /** Whether a result that a mask rules out is not summed. */
    readonly skipsMasked?: boolean;
  };
  /** Of one element, roughly in machine instructions. */
  readonly cost: number;
  /** Unless one task runs all of it. */
  readonly tasks?: TaskSplit;
}

export interface LoopsPlan extends Loops {
  readonly kind: "loop" | "reduce" | "update";
}

export interface LoopOptions {
  /** Whether the kernel runs on each trip of a loop. */
  readonly isInLoop?: boolean;
  /** Whether to share the loops among tasks. */
  readonly inTasks?: boolean;
}

/** The best vectors along the results, and the best along the fold, if those are better still. */
export function studyLoops({ lowering }: Stage, { sizes, reduction, writes }: LoopBody, target: Target) {
  const foldSizes = reduction?.sizes ?? [];
  const [index, position] = [sizes, foldSizes].map((list) => list.map((size) => lowering.probe(size)));
  const probes = [...index, ...position];
  const folded = reduction?.step(reduction.initial, index, position) ?? [];
  const stores = writes(index, folded);
  const profile = new Profile(probes, [], stores);
  const step = new Profile(probes, folded);
  const repeats = elementCount(foldSizes) - 1;

  const widthsAlong = ({ probe }: ProbedAxis) =>
    laneCounts(target, [...profile.dtypesAlong(probe), ...(reduction?.dtypes ?? [])]);

  const axes = mergeAxes(sizes, profile);
  const across = cheapestVectors(axes, profile.cost + repeats * step.cost, (axis) => {
    const widths = widthsAlong(axis);
    return { widths, cost: vectorCost(axis, widths, profile) + (repeats && repeats * vectorCost(axis, widths, step)) };
  });
  const foldAxes = mergeAxes(foldSizes, step, sizes.length);
  const along = cheapestVectors(reduction?.monoid ? foldAxes : [], across.cost, (axis) => {
    const widths = laneCounts(target, [...step.dtypesAlong(axis.probe), ...(reduction?.dtypes ?? [])]);
    return { widths, cost: profile.cost + HORIZONTAL_COST + repeats * vectorCost(axis, widths, step) };
  });
  return { profile, step, repeats, axes, foldAxes, across, along };
}

export function planLoops(
  stage: Stage,
  body: LoopBody,
  target: Target,
  { isInLoop, inTasks }: LoopOptions = {},
): Loops {
  const { profile, step, repeats, axes, foldAxes, across, along } = studyLoops(stage, body, target);
  const { cost } = along;
  const over = (nest: LoopNest, inStrips = false): Loops => ({
    nest,
    cost,
    tasks: inTasks ? splitTasks(nest, cost, target, inStrips) : undefined,
  });
  const unroll = step.cost <= MAX_COST_TO_REPEAT ? ACCUMULATORS : 1;

  if (along.axis)
    return {
      ...over(planNest(axes, profile)),
      fold: {
        vectors: "along",
        nest: planNest(foldAxes, step, along, unroll),
        ...(skipsMasked(stage, findHero(stage.computation, "dot")) && { skipsMasked: true }),
      },
    };
  if (repeats >= MAX_UNROLLED_STEPS || repeats * step.cost > MAX_UNROLLED_COST)
    return {
      ...over(planNest(axes, profile, across, unroll)),
      fold: { vectors: "across", nest: planNest(foldAxes, step) },
    };
  const isHot = isInLoop || elementCount(stage.outputs[0].dimensions) >= MIN_HOT_ELEMENTS;
  // Guards cut the nest into pieces, each of which would be repeated.
  const interleaves =
    isHot && cost > MIN_INTERLEAVED_COST && cost < MAX_INTERLEAVED_COST && profile.guards.length === 0;
  const turned = transposedAxis(axes, profile, target);
  if (!turned || turned === across.axis || !isHot || cost >= MAX_INTERLEAVED_COST || profile.guards.length > 0)
    return over(planNest(axes, profile, across, interleaves ? INTERLEAVED_POINTS : 1), turned !== undefined);
  // Rows a power of two apart push each other out of the cache, so neighbours in a row are taken at one visit.
  const inTiles = planNest(axes, profile, across).map((loop, a) =>
    axes[a] === turned ? { ...loop, segments: cut(0, loop.size, [], INTERLEAVED_POINTS) } : loop,
  );
  return over(inTiles, true);
}
