import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { allOf, computeExpr, selectExpr, valueExpr } from "../../graph/expr.js";
import { applyScalar } from "../../graph/expression-graph.js";
import { type Index, plus, times } from "../../graph/index-expr.js";
import { heroOf } from "../../hero.js";
import { fillBodyOf, isSome, selectInWindow, windowElement, windowSizes } from "../../templates/select-and-scatter.js";
import type { Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import type { SelectAndScatterPlan } from "../plan/select-and-scatter.js";
import { emitLoops } from "./loops.js";

/** Each lane has chosen its own element, so the whole window is visited, and keeps what was not chosen. */
function scatterByLane(stage: Stage, hero: Instruction<"select-and-scatter">, at: readonly Index[]): void {
  const { lowering, graph } = stage;
  const [array] = stage.outputs;
  const chosen = selectInWindow(stage, hero, at);
  lowering.loops(windowSizes(hero), (position) => {
    const { inside, index, flat } = windowElement(hero, at, position);
    const isChosen = allOf([inside, computeExpr({ opcode: "compare", direction: "EQ" }, "pred", [chosen, flat])]);
    const current = valueExpr(array.dtype, lowering.loadNow(array, index));
    const [next] = applyScalar(graph.atoms, hero.scatter, [current, graph.at(hero.operands[1], at)]);
    stage.store([{ array, index, expr: selectExpr(isChosen, next, current) }]);
  });
}

export function emitSelectAndScatter(stage: Stage, { taskRank, fill, lanes }: SelectAndScatterPlan): Launch {
  const { lowering, graph } = stage;
  const hero = heroOf(stage.computation, "select-and-scatter");
  const [, source] = hero.operands;
  const [output] = stage.outputs;
  const sizes = output.dimensions;
  const counts = sizes.slice(0, taskRank);
  const task = taskIndex(lowering, counts);
  emitLoops(stage, fillBodyOf(stage, hero, task), fill);

  const rest = dimensionsOf(source).slice(taskRank);
  if (lanes > 1) {
    lowering.loops(rest.with(-1, rest[rest.length - 1] / lanes), (position) => {
      const vector = plus(times(position[rest.length - 1], lanes), lowering.lane(lanes));
      scatterByLane(stage, hero, [...task, ...position.with(-1, vector)]);
    });
    return { taskCount: elementCount(counts) };
  }

  lowering.loops(rest, (position) => {
    const at = [...task, ...position];
    const chosen = selectInWindow(stage, hero, at);
    lowering.b.if(lowering.value(isSome(chosen)), () => {
      const array = { ...output, dimensions: [elementCount(sizes)] };
      const index = [lowering.indexOf(lowering.value(chosen), 0, elementCount(sizes) - 1)];
      const current = valueExpr(array.dtype, lowering.loadNow(array, index));
      const [expr] = applyScalar(graph.atoms, hero.scatter, [current, graph.at(source, at)]);
      stage.store([{ array, index, expr }]);
    });
  });
  return { taskCount: elementCount(counts) };
}
