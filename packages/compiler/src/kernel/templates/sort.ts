import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { computeExpr, type Expr } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { delinearize, type Index } from "../graph/index-expr.js";
import type { Value } from "../loop/ir.js";
import { forTaskShare } from "./loop-nest.js";
import { Permutation } from "./permutation.js";
import { sortKeyOf } from "./sort-key.js";
import type { Launch, Stage } from "./stage.js";

/** Up to here, keeping the best few in order beats sorting them all. */
const MAX_INSERTED = 64;
/** A shorter line does not pay for clearing and summing the counts. */
const MIN_RADIX_SORTED = 40;
const COMPARISON_COST = 20;

/** Sorts each line's positions, then gathers the results through them. `topk` is a sort that keeps the first k. */
export function emitSort(stage: Stage, hero: Instruction<"sort" | "topk">): Launch {
  const { lowering, graph, outputs } = stage;
  const sizes = dimensionsOf(hero.operands[0]);
  const dimension = hero.opcode === "sort" ? hero.dimension : sizes.length - 1;
  const [length, kept] = [sizes[dimension], outputs[0].dimensions[dimension]];
  const lineSizes = sizes.toSpliced(dimension, 1);
  const key = sortKeyOf(lowering, hero);

  const sortLine = (line: Index): void => {
    const at = (position: Index): Index[] => delinearize(line, lineSizes).toSpliced(dimension, 0, position);
    const elements = (position: Index): Expr[] => hero.operands.map((operand) => graph.at(operand, at(position)));
    const order = new Permutation(lowering, length);
    const precedes = (a: Value, b: Value): Value => {
      const [x, y] = [a, b].map((position) => elements(order.position(position)));
      if (hero.opcode === "sort") {
        const pairs = x.flatMap((element, i) => [element, y[i]]);
        return lowering.value(applyScalar(graph.atoms, hero.toApply, pairs)[0]);
      }
      const compare = { opcode: "compare", direction: hero.largest ? "GT" : "LT", type: "TOTALORDER" } as const;
      return lowering.value(computeExpr(compare, "pred", [x[0], y[0]]));
    };
    const putInOrder = (): Value => {
      if (kept <= MAX_INSERTED && kept < length) return order.insertBest(kept, precedes);
      if (!key) return order.mergeSort(precedes);
      const keyAt = (position: Value): Value => key(elements(order.position(position)));
      return length < MIN_RADIX_SORTED ? order.mergeSort(order.byKeys(keyAt)) : order.radixSort(keyAt);
    };
    const first = putInOrder();
    lowering.loop(kept, (rank) => {
      const position = order.position(order.get(lowering.b.add(first, lowering.indexValue(rank))));
      const results: Expr[] = [...elements(position), { kind: "index", dtype: "s32", index: position }];
      stage.store(outputs.map((array, i) => ({ array, index: at(rank), expr: results[i] })));
    });
  };
  const taskCount = forTaskShare(
    lowering,
    elementCount(lineSizes),
    COMPARISON_COST * length * Math.log2(length + 1),
    sortLine,
  );
  return { taskCount, scratchBytes: Permutation.words(length) * 4 };
}
