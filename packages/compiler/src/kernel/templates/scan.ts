import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { monoidOf } from "../../monoid.js";
import { computeExpr, convertExpr, type Expr } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { type Index, plus, times } from "../graph/index-expr.js";
import { Profile } from "../graph/profile.js";
import { Accumulators } from "./accumulators.js";
import { cheapestAxis, lanesOf } from "./loop.js";
import { emitNest, mergeAxes, planNest, splitTasks, vectorCost } from "./loop-nest.js";
import { hasWideValues } from "./reduction.js";
import type { Launch, Stage } from "./stage.js";

/** A longer running sum of f32 is kept in f64: in one chain, its rounding errors would outgrow those of XLA's blocked sum. */
const MAX_SINGLE_PRECISION_LENGTH = 1024;

/** The dimension along which a reduce-window is a running fold, as JAX writes `cumsum`. */
export function scanOf({
  window,
  operands,
}: Instruction<"reduce-window">): { dimension: number; reverse: boolean } | undefined {
  if (
    window.some(
      ({ stride, baseDilation, windowDilation }) => stride !== 1 || baseDilation !== 1 || windowDilation !== 1,
    )
  )
    return undefined;
  const active = window.filter(
    ({ size, paddingLow, paddingHigh }) => size !== 1 || paddingLow !== 0 || paddingHigh !== 0,
  );
  if (active.length !== 1) return undefined;
  const [{ size, paddingLow, paddingHigh }] = active;
  const dimension = window.indexOf(active[0]);
  const spansAll = size === dimensionsOf(operands[0])[dimension] && paddingLow + paddingHigh === size - 1;
  return spansAll && paddingLow * paddingHigh === 0 ? { dimension, reverse: paddingLow === 0 } : undefined;
}

export function emitScan(
  stage: Stage,
  hero: Instruction<"reduce-window">,
  dimension: number,
  reverse: boolean,
): Launch {
  const { lowering, graph } = stage;
  const inputs = hero.operands.slice(0, hero.operands.length / 2);
  const length = dimensionsOf(inputs[0])[dimension];
  const sizes = dimensionsOf(inputs[0]).toSpliced(dimension, 1);
  const initial = hero.operands.slice(inputs.length).map((operand) => graph.at(operand, []));
  const widened =
    length > MAX_SINGLE_PRECISION_LENGTH && initial[0].dtype === "f32" && monoidOf(hero.toApply) === "add";

  const step = (sums: readonly Expr[], index: readonly Index[]): Expr[] => {
    const elements = inputs.map((input) => graph.at(input, index));
    if (widened) return [computeExpr({ opcode: "add" }, "f64", [sums[0], convertExpr(elements[0], "f64")])];
    return applyScalar(graph.atoms, hero.toApply, [...sums, ...elements]);
  };
  const start = widened ? [convertExpr(initial[0], "f64")] : initial;
  const writes = (sums: readonly Expr[], index: readonly Index[]) =>
    stage.writesAfter(
      hero,
      index,
      sums.map((sum, i) => convertExpr(sum, initial[i].dtype)),
    );

  const probes = sizes.map((size) => lowering.probe(size));
  const probed = probes.toSpliced(dimension, 0, lowering.probe(length));
  const stores = writes(step(start, probed), probed);
  const profile = new Profile(probes, [], stores);
  const axes = mergeAxes(sizes, profile);
  const { axis, cost } = cheapestAxis(widened || hasWideValues(hero.toApply) ? [] : axes, profile.cost, (candidate) =>
    vectorCost(candidate, profile),
  );
  const nest = planNest(sizes, axes, profile, axis);
  const tasks = splitTasks(nest, cost * length);

  const visit = ([line]: Index[][]): void => {
    const sums = new Accumulators(lowering, start, lanesOf(lowering, line));
    lowering.loop(length, (i) => {
      const index = line.toSpliced(dimension, 0, reverse ? plus(times(i, -1), length - 1) : i);
      sums.update((current) => step(current, index));
      stage.store(writes(sums.read(), index));
    });
  };
  emitNest(lowering, nest, visit, tasks);
  return { taskCount: elementCount(tasks.counts) };
}
