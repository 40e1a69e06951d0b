import { dimensionsOf } from "@hloom/hlo";
import type { Expr } from "../../graph/expr.js";
import { applyScalar } from "../../graph/expression-graph.js";
import { heroOf } from "../../hero.js";
import type { Value } from "../../loop/ir.js";
import type { Launch, Stage } from "../../templates/stage.js";
import type { MergePassPlan } from "../plan/merge.js";
import { forEachThread } from "./threads.js";

/** One pass of a stable merge sort. Each thread finds, by binary search, the element that belongs at its place. */
export function emitMergePass(stage: Stage, plan: MergePassPlan): Launch {
  const { lowering, graph, outputs } = stage;
  const { b } = lowering;
  const { run } = plan;
  const sort = heroOf(stage.computation, "sort");
  const sizes = dimensionsOf(sort.operands[0]);
  const length = sizes[sort.dimension];

  return forEachThread(lowering, sizes, plan, (index) => {
    const elements = (position: Value): Expr[] => {
      const at = index.with(sort.dimension, lowering.indexOf(b.op("min", position, length - 1), 0, length - 1));
      return sort.operands.map((operand) => graph.at(operand, at));
    };
    const place = lowering.indexValue(index[sort.dimension]);
    const start = b.op("and", place, -2 * run);
    const middle = b.op("min", b.add(start, run), length);
    const end = b.op("min", b.add(middle, run), length);
    /** The head of the right run, when the left one has been used up to `left`. */
    const rightOf = (left: Value): Value => b.add(middle, b.sub(place, left));
    const precedes = (x: Value, y: Value): Value => {
      const others = elements(y);
      return lowering.value(
        applyScalar(
          graph.atoms,
          sort.toApply,
          elements(x).flatMap((element, i) => [element, others[i]]),
        )[0],
      );
    };

    const low = b.variable(b.op("max", start, b.sub(place, b.sub(end, middle))));
    const high = b.variable(b.op("min", place, middle));
    b.while(
      () => b.compare("lt", b.read(low), b.read(high)),
      () => {
        const [from, to] = [b.read(low), b.read(high)];
        const probe = b.op("shrU", b.add(from, to), 1);
        const isLater = precedes(b.sub(rightOf(probe), 1), probe);
        b.assign(low, b.select(isLater, from, b.add(probe, 1)));
        b.assign(high, b.select(isLater, probe, to));
      },
    );
    const left = b.read(low);
    const right = rightOf(left);
    const takeRight = b.op(
      "or",
      b.compare("le", middle, left),
      b.op("and", b.compare("lt", right, end), precedes(right, left)),
    );
    const chosen = elements(b.select(takeRight, right, left));
    stage.store(outputs.map((array, i) => ({ array, index, expr: chosen[i] })));
  });
}
