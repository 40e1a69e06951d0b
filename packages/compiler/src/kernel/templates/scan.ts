import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import type { Expr } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { type Index, plus, times } from "../graph/index-expr.js";
import { Profile } from "../graph/profile.js";
import { Accumulators } from "./accumulators.js";
import { cheapestAxis } from "./loop.js";
import { emitNest, mergeAxes, planNest, splitTasks, vectorCost } from "./loop-nest.js";
import type { Launch, Stage } from "./stage.js";

export interface Scan {
  readonly hero: Instruction<"reduce-window">;
  readonly dimension: number;
  readonly reverse: boolean;
}

/** Recognises a reduce-window that is a running fold along one dimension, as JAX writes `cumsum`. */
export function scanOf(hero: Instruction<"reduce-window">): Scan | undefined {
  const { window, operands } = hero;
  const isDense = window.every(
    ({ stride, baseDilation, windowDilation }) => stride * baseDilation * windowDilation === 1,
  );
  const active = window.filter(
    ({ size, paddingLow, paddingHigh }) => size !== 1 || paddingLow !== 0 || paddingHigh !== 0,
  );
  if (!isDense || active.length !== 1) return undefined;
  const [{ size, paddingLow, paddingHigh }] = active;
  const dimension = window.indexOf(active[0]);
  const spansAll = size === dimensionsOf(operands[0])[dimension] && paddingLow + paddingHigh === size - 1;
  return spansAll && paddingLow * paddingHigh === 0 ? { hero, dimension, reverse: paddingLow === 0 } : undefined;
}

/** A scan as independent lines. */
export function scanLines(stage: Stage, { hero, dimension, reverse }: Scan) {
  const { lowering, graph } = stage;
  const inputs = hero.operands.slice(0, hero.operands.length / 2);
  const length = dimensionsOf(inputs[0])[dimension];
  const initial = hero.operands.slice(inputs.length).map((operand) => graph.at(operand, []));
  const step = (sums: readonly Expr[], index: readonly Index[]): Expr[] =>
    applyScalar(graph.atoms, hero.toApply, [...sums, ...inputs.map((input) => graph.at(input, index))]);
  const emitLine = (line: readonly Index[]): void => {
    const sums = new Accumulators(lowering, initial, lowering.lanesOf(line));
    lowering.loop(length, (i) => {
      const index = line.toSpliced(dimension, 0, reverse ? plus(times(i, -1), length - 1) : i);
      sums.update((current) => step(current, index));
      stage.store(stage.writesAfter(hero, index, sums.read()));
    });
  };
  return { sizes: dimensionsOf(inputs[0]).toSpliced(dimension, 1), length, initial, step, emitLine };
}

/** Vectors run across lines. */
export function emitScan(stage: Stage, scan: Scan): Launch {
  const { lowering, widths } = stage;
  const { sizes, length, initial, step, emitLine } = scanLines(stage, scan);
  const probes = sizes.map((size) => lowering.probe(size));
  const probed = probes.toSpliced(scan.dimension, 0, lowering.probe(length));
  const profile = new Profile(probes, [], stage.writesAfter(scan.hero, probed, step(initial, probed)));
  const axes = mergeAxes(sizes, profile);
  const { axis, cost } = cheapestAxis(axes, profile.cost, (candidate) => vectorCost(candidate, widths, profile));
  const nest = planNest(sizes, axes, profile, { axis, widths });
  const tasks = splitTasks(nest, cost * length);
  emitNest(lowering, nest, ([line]) => emitLine(line), tasks);
  return { taskCount: elementCount(tasks.counts) };
}
