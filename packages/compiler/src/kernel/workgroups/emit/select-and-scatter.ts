import { dimensionsOf } from "@hloom/hlo";
import { allOf, computeExpr, type Expr, inRange, selectExpr } from "../../graph/expr.js";
import { applyScalar } from "../../graph/expression-graph.js";
import { clampIndex, floorDiv, type Index, linearize, plus, times } from "../../graph/index-expr.js";
import { heroOf } from "../../hero.js";
import { Accumulators } from "../../templates/accumulators.js";
import { selectInWindow } from "../../templates/select-and-scatter.js";
import type { Launch, Stage } from "../../templates/stage.js";
import type { Threads } from "../plan/threads.js";
import { forEachThread } from "./threads.js";

/** Each element asks the windows that cover it whether they chose it, so no two threads write one place. */
export function emitWorkgroupSelectAndScatter(stage: Stage, plan: Threads): Launch {
  const hero = heroOf(stage.computation, "select-and-scatter");
  const { lowering, graph } = stage;
  const [, source, initial] = hero.operands;
  const [array] = stage.outputs;
  const windowCounts = dimensionsOf(source);
  const covering = hero.window.map(({ size, stride, windowDilation }) =>
    Math.ceil(((size - 1) * windowDilation + 1) / stride),
  );
  return forEachThread(lowering, array.dimensions, plan, (index) => {
    const me: Expr = { kind: "index", dtype: "s32", index: linearize(index, array.dimensions) };
    const sum = new Accumulators(lowering, [graph.at(initial, [])], 1);
    lowering.loops(covering, (nth) => {
      const unsafe = hero.window.map(({ stride, baseDilation, paddingLow }, i) =>
        plus(floorDiv(plus(times(index[i], baseDilation), paddingLow), stride), plus(nth[i], 1 - covering[i])),
      );
      const at: Index[] = unsafe.map((position, i) => clampIndex(position, 0, windowCounts[i] - 1));
      const isMine = computeExpr({ opcode: "compare", direction: "EQ" }, "pred", [selectInWindow(stage, hero, at), me]);
      const chosen = allOf([isMine, ...unsafe.map((position, i) => inRange(position, 0, windowCounts[i] - 1))]);
      sum.update(([current]) => [
        selectExpr(chosen, applyScalar(graph.atoms, hero.scatter, [current, graph.at(source, at)])[0], current),
      ]);
    });
    stage.store([{ array, index, expr: sum.read()[0] }]);
  });
}
