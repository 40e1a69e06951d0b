import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount, leafShapes } from "@hloom/shape";
import { getOrCreate } from "../../maps.js";
import { identityOf, type Monoid } from "../../monoid.js";
import { computeExpr, constantExpr, type Expr, valueExpr, type Write } from "../graph/expr.js";
import { constantIndex, delinearize, type Index, plus } from "../graph/index-expr.js";
import { windowStarts } from "../graph/index-maps.js";
import { Profile } from "../graph/profile.js";
import type { Lanes } from "../loop/ir.js";
import type { Lowering } from "../lower/lowering.js";
import { Accumulators } from "./accumulators.js";
import {
  type Axis,
  emitNest,
  isTransposing,
  type LoopNest,
  mergeAxes,
  planNest,
  splitTasks,
  vectorCost,
} from "./loop-nest.js";
import { type ReducingInstruction, type Reduction, reductionOf } from "./reduction.js";
import { INTERLEAVED_POINTS, type Launch, type Stage } from "./stage.js";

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

/** For each point of a space: perhaps a fold, then some stores. */
export interface LoopBody {
  readonly sizes: readonly number[];
  readonly reduction?: Reduction;
  writes(index: readonly Index[], reduced: readonly Expr[]): Write[];
}

/** The body of a loop fusion, or of one round a reducing `hero`, whose space it then runs over. */
export function loopBodyOf(stage: Stage, hero?: ReducingInstruction): LoopBody {
  const sizes = hero ? leafShapes(hero.shape)[0].shape.dimensions : stage.outputs[0].dimensions;
  if (!hero) return { sizes, writes: (index) => stage.writesAt(index, sizes) };
  return {
    sizes,
    reduction: reductionOf(hero, stage.graph),
    writes: (index, reduced) => stage.writesAfter(hero, index, reduced),
  };
}

/** A `dynamic-update-slice` writes only its window: the output already holds the operand. */
export function updateBodyOf(
  { graph, outputs }: Stage,
  { operands: [operand, update, ...starts] }: Instruction,
): LoopBody {
  const sizes = dimensionsOf(update);
  const origin = windowStarts(operand, sizes, starts, graph);
  const target = (index: readonly Index[]): Index[] => index.map((position, i) => plus(origin[i], position));
  return { sizes, writes: (index) => [{ array: outputs[0], index: target(index), expr: graph.at(update, index) }] };
}

export interface LoopPlan {
  readonly outer: LoopNest;
  /** The loops of the fold. There are none when it is written out. */
  readonly inner?: LoopNest;
  /** Set when the vectors run along the fold, and not along the results. */
  readonly lanewise?: Monoid;
  readonly elementCost: number;
  readonly inStrips?: boolean;
}

/** The cheapest axis, if any beats `limit`. The innermost wins a tie. */
export function cheapestAxis(
  axes: readonly Axis[],
  limit: number,
  costOf: (axis: Axis) => number,
): { axis?: Axis; cost: number } {
  return axes.reduceRight<{ axis?: Axis; cost: number }>(
    (best, axis) => (costOf(axis) < best.cost ? { axis, cost: costOf(axis) } : best),
    { cost: limit },
  );
}

export function planLoops(
  lowering: Lowering,
  { sizes, reduction, writes }: LoopBody,
  widths: readonly Lanes[],
  isHot = false,
): LoopPlan {
  const foldSizes = reduction?.sizes ?? [];
  const [index, position] = [sizes, foldSizes].map((list) => list.map((size) => lowering.probe(size)));
  const probes = [...index, ...position];
  const folded = reduction?.step(reduction.initial, index, position) ?? [];
  const stores = writes(index, folded);
  const profile = new Profile(probes, [], stores);
  const step = new Profile(probes, folded);
  const repeats = elementCount(foldSizes) - 1;

  const axes = mergeAxes(sizes, profile);
  const across = cheapestAxis(
    axes,
    profile.cost + repeats * step.cost,
    (axis) => vectorCost(axis, widths, profile) + (repeats && repeats * vectorCost(axis, widths, step)),
  );
  const foldAxes = mergeAxes(foldSizes, step, sizes.length);
  const along = cheapestAxis(
    reduction?.monoid ? foldAxes : [],
    across.cost,
    (axis) => profile.cost + HORIZONTAL_COST + repeats * vectorCost(axis, widths, step),
  );
  const unroll = step.cost <= MAX_COST_TO_REPEAT ? ACCUMULATORS : 1;

  if (along.axis) {
    const inner = planNest(foldSizes, foldAxes, step, { axis: along.axis, widths, unroll });
    return { outer: planNest(sizes, axes, profile), inner, lanewise: reduction?.monoid, elementCost: along.cost };
  }
  if (repeats < MAX_UNROLLED_STEPS && repeats * step.cost <= MAX_UNROLLED_COST) {
    const { cost } = across;
    // Guards cut the nest into pieces, each of which would be repeated.
    const interleaves =
      isHot && cost > MIN_INTERLEAVED_COST && cost < MAX_INTERLEAVED_COST && profile.guards.length === 0;
    const outer = planNest(sizes, axes, profile, {
      axis: across.axis,
      widths,
      unroll: interleaves ? INTERLEAVED_POINTS : 1,
    });
    return { outer, elementCost: across.cost, inStrips: isTransposing(outer, profile) };
  }
  return {
    outer: planNest(sizes, axes, profile, { axis: across.axis, widths, unroll }),
    inner: planNest(foldSizes, foldAxes, step),
    elementCost: across.cost,
  };
}

function foldWrittenOut(lowering: Lowering, reduction: Reduction, index: readonly Index[]): readonly Expr[] {
  let accumulators = reduction.initial;
  for (let i = 0; i < elementCount(reduction.sizes); i++) {
    const next = reduction.step(accumulators, index, delinearize(constantIndex(i), reduction.sizes));
    accumulators = next.map((expr) => valueExpr(expr.dtype, lowering.value(expr)));
  }
  return accumulators;
}

/** Several results at once, each in order. */
function foldAcross(lowering: Lowering, reduction: Reduction, nest: LoopNest, indices: readonly Index[][]): Expr[][] {
  const sums = indices.map((index) => new Accumulators(lowering, reduction.initial, lowering.lanesOf(index)));
  emitNest(lowering, nest, ([position]) => {
    Accumulators.updateEach(sums, (current, i) => reduction.step(current, indices[i], position));
  });
  return sums.map((sum) => sum.read());
}

/** One result, from partial results in every lane. The initial value goes in once, as it need not be the identity. */
function foldAlong(
  lowering: Lowering,
  reduction: Reduction,
  monoid: Monoid,
  nest: LoopNest,
  index: readonly Index[],
): Expr[] {
  const [{ dtype }] = reduction.initial;
  const identity = [constantExpr(dtype, identityOf(monoid, dtype))];
  const merge = (a: Expr, b: Expr): Expr => computeExpr({ opcode: monoid }, dtype, [a, b]);
  const inPairs = (parts: readonly Expr[]): Expr =>
    parts.length === 1
      ? parts[0]
      : merge(inPairs(parts.slice(0, parts.length / 2)), inPairs(parts.slice(parts.length / 2)));
  const vectors = new Map<Lanes, Accumulators[]>();
  for (const { lanes, unroll } of nest.segments.flat().filter((segment) => segment.lanes > 1)) {
    const sums = getOrCreate(vectors, lanes, () => []);
    while (sums.length < unroll) sums.push(new Accumulators(lowering, identity, lanes));
  }
  const scalar = new Accumulators(lowering, reduction.initial, 1);
  emitNest(lowering, nest, (positions) => {
    const sums = vectors.get(lowering.lanesOf(positions[0]))?.slice(0, positions.length) ?? [scalar];
    Accumulators.updateEach(sums, (current, i) => reduction.step(current, index, positions[i]));
  });
  const totals = Array.from(vectors, ([lanes, sums]) => {
    const total = lowering.value(sums.flatMap((sum) => sum.read()).reduce(merge));
    return inPairs(Array.from({ length: lanes }, (_, lane) => valueExpr(dtype, lowering.b.lane(total, lane))));
  });
  return [totals.reduce(merge, scalar.read()[0])];
}

/** Emits the loops: all of them, or with `split` the running task's share. */
export function emitLoops(stage: Stage, body: LoopBody, split = true): Launch {
  const { lowering } = stage;
  const { reduction } = body;
  const { outer, inner, lanewise, elementCost, inStrips } = planLoops(lowering, body, stage.widths, stage.isHot);
  const fold = (indices: readonly Index[][]): readonly (readonly Expr[])[] => {
    if (!reduction) return indices.map(() => []);
    if (!inner) return indices.map((index) => foldWrittenOut(lowering, reduction, index));
    return lanewise
      ? [foldAlong(lowering, reduction, lanewise, inner, indices[0])]
      : foldAcross(lowering, reduction, inner, indices);
  };
  const tasks = split ? splitTasks(outer, elementCost, inStrips) : undefined;
  const visit = (indices: Index[][]): void => {
    stage.store(...fold(indices).map((reduced, i) => body.writes(indices[i], reduced)));
  };
  emitNest(lowering, outer, visit, tasks);
  return { taskCount: elementCount(tasks?.counts ?? []) };
}
