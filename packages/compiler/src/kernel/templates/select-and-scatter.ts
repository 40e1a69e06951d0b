import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { allOf, computeExpr, constantExpr, type Expr, selectExpr, valueExpr } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { type Index, linearize } from "../graph/index-expr.js";
import { beforePadding } from "../graph/index-maps.js";
import { Accumulators } from "./accumulators.js";
import { windowIndex } from "./contraction.js";
import { emitLoops } from "./loop.js";
import { taskIndex } from "./loop-nest.js";
import type { Launch, Stage } from "./stage.js";

const NONE = constantExpr("s32", -1);
const isSome = (position: Expr): Expr => computeExpr({ opcode: "compare", direction: "NE" }, "pred", [position, NONE]);

/** The flat index of the element that the window at `at` selects, or -1 if it covers only padding. */
export function selectInWindow(
  { lowering, graph }: Stage,
  { operands: [operand], window, select }: Instruction<"select-and-scatter">,
  at: readonly Index[],
): Expr {
  const sizes = dimensionsOf(operand);
  const best = new Accumulators(lowering, [constantExpr(dtypeOf(operand), 0), NONE], 1);
  const consider = (position: readonly Index[]): void => {
    const axes = windowIndex(window, at, position).map((padded, i) =>
      beforePadding(padded, sizes[i], window[i].paddingLow, window[i].baseDilation),
    );
    const inside = allOf(axes.map(({ guard }) => guard));
    const index = axes.map(({ source }) => source);
    const candidate: Expr[] = [
      graph.at(operand, index),
      { kind: "index", dtype: "s32", index: linearize(index, sizes) },
    ];
    best.update((current) => {
      const [isBetter] = applyScalar(graph.atoms, select, [current[0], candidate[0]]);
      const keep = allOf([isSome(current[1]), isBetter]);
      return current.map((kept, i) => selectExpr(inside, selectExpr(keep, kept, candidate[i]), kept));
    });
  };
  lowering.loops(
    window.map(({ size }) => size),
    consider,
  );
  return best.read()[1];
}

/** A task is one position on the leading dimensions that the window does not cross, since no other touches its results. */
export function emitSelectAndScatter(stage: Stage, hero: Instruction<"select-and-scatter">): Launch {
  const { lowering, graph } = stage;
  const [, source, initial] = hero.operands;
  const [output] = stage.outputs;
  const sizes = output.dimensions;
  const crossed = hero.window.findIndex(
    ({ size, stride, baseDilation, paddingLow, paddingHigh }) =>
      size * stride * baseDilation !== 1 || paddingLow !== 0 || paddingHigh !== 0,
  );
  const counts = sizes.slice(0, Math.max(crossed, 0));
  const task = taskIndex(lowering, counts);

  const fill = (index: readonly Index[]) => [
    { array: output, index: [...task, ...index], expr: graph.at(initial, []) },
  ];
  emitLoops(stage, { sizes: sizes.slice(counts.length), writes: fill }, false);

  lowering.loops(dimensionsOf(source).slice(counts.length), (rest) => {
    const at = [...task, ...rest];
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
