import { dimensionsOf } from "@hloom/hlo";
import { internalError } from "@hloom/status";
import type { Expr } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { type Index, plus, times } from "../graph/index-expr.js";
import { heroOf } from "../hero.js";
import { Accumulators } from "./accumulators.js";
import { scanOf } from "./scan.js";
import type { Stage } from "./stage.js";

/** A scan as independent lines. */
export function scanLines(stage: Stage) {
  const scan = scanOf(heroOf(stage.computation, "reduce-window"));
  if (!scan) throw internalError(`${stage.computation.name} is not a scan`);
  const { hero, dimension, reverse } = scan;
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
  return { ...scan, sizes: dimensionsOf(inputs[0]).toSpliced(dimension, 1), length, initial, step, emitLine };
}
