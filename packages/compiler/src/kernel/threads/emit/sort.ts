import { elementCount } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { computeExpr, type Expr } from "../../graph/expr.js";
import { applyScalar } from "../../graph/expression-graph.js";
import { delinearize, type Index } from "../../graph/index-expr.js";
import type { Value } from "../../loop/ir.js";
import type { Launch, Stage } from "../../templates/stage.js";
import { type SortPlan, sortLines } from "../plan/sort.js";
import { forTaskShare } from "./loop-nest.js";
import { Permutation } from "./permutation.js";

/** Sorts each line's positions, then gathers the results through them. */
export function emitSort(stage: Stage, { algorithm, sieve, linesPerTask }: SortPlan): Launch {
  const { lowering, graph, outputs } = stage;
  const { hero, dimension, length, kept, lineSizes, key } = sortLines(stage);

  const sortLine = (line: Index): void => {
    const at = (position: Index): Index[] => delinearize(line, lineSizes).toSpliced(dimension, 0, position);
    const elements = (position: Index): Expr[] => hero.operands.map((operand) => graph.at(operand, at(position)));
    const order = new Permutation(lowering, length);
    const precedes = (a: Index, b: Index): Value => {
      const [x, y] = [a, b].map(elements);
      if (hero.opcode === "sort") {
        const pairs = x.flatMap((element, i) => [element, y[i]]);
        return lowering.value(applyScalar(graph.atoms, hero.toApply, pairs)[0]);
      }
      const compare = { opcode: "compare", direction: hero.largest ? "GT" : "LT", type: "TOTALORDER" } as const;
      return lowering.value(computeExpr(compare, "pred", [x[0], y[0]]));
    };
    const putInOrder = (): Value => {
      if (algorithm === "insertion") return order.insertBest(kept, precedes, sieve);
      if (algorithm === "merge") return order.mergeSort(precedes);
      if (!key) throw internalError(`${hero.name} has no key for a ${algorithm} sort`);
      const keyAt = (position: Value): Value => key(lowering, elements(order.position(position)));
      return algorithm === "keyed-merge" ? order.mergeSort(order.byKeys(keyAt)) : order.radixSort(keyAt);
    };
    const first = putInOrder();
    lowering.loop(kept, (rank) => {
      const position = order.position(order.get(lowering.b.add(first, lowering.indexValue(rank))));
      const results: Expr[] = [...elements(position), { kind: "index", dtype: "s32", index: position }];
      stage.store(outputs.map((array, i) => ({ array, index: at(rank), expr: results[i] })));
    });
  };
  const taskCount = forTaskShare(lowering, elementCount(lineSizes), linesPerTask, sortLine);
  return { taskCount, scratchBytes: Permutation.words(length) * 4 };
}
