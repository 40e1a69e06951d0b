import { dimensionsOf, dtypeOf, type Instruction, type Window } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { allOf, computeExpr, constantExpr, type Expr, type Guard, selectExpr, valueExpr } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { type Index, linearize, plus, times } from "../graph/index-expr.js";
import { beforePadding } from "../graph/index-maps.js";
import { lanesDividing } from "../lane-counts.js";
import { Accumulators } from "./accumulators.js";
import { windowIndex } from "./contraction.js";
import { emitLoops } from "./loop.js";
import { taskIndex } from "./loop-nest.js";
import type { Launch, Stage } from "./stage.js";

const NONE = constantExpr("s32", -1);
const isSome = (position: Expr): Expr => computeExpr({ opcode: "compare", direction: "NE" }, "pred", [position, NONE]);

/** The element at `position` of the window at `at`, and whether it is not padding. */
function windowElement(
  { operands: [operand], window }: Instruction<"select-and-scatter">,
  at: readonly Index[],
  position: readonly Index[],
): { inside: Guard; index: Index[]; flat: Expr } {
  const sizes = dimensionsOf(operand);
  const axes = windowIndex(window, at, position).map((padded, i) =>
    beforePadding(padded, sizes[i], window[i].paddingLow, window[i].baseDilation),
  );
  const index = axes.map(({ source }) => source);
  const flat: Expr = { kind: "index", dtype: "s32", index: linearize(index, sizes) };
  return { inside: allOf(axes.map(({ guard }) => guard)), index, flat };
}

const windowSizes = ({ window }: Instruction<"select-and-scatter">): number[] => window.map(({ size }) => size);

/** The flat index of the element that the window at `at` selects, or -1 if it covers only padding. */
export function selectInWindow(
  { lowering, graph }: Stage,
  hero: Instruction<"select-and-scatter">,
  at: readonly Index[],
): Expr {
  const [operand] = hero.operands;
  const best = new Accumulators(lowering, [constantExpr(dtypeOf(operand), 0), NONE], lowering.lanesOf(at));
  lowering.loops(windowSizes(hero), (position) => {
    const { inside, index, flat } = windowElement(hero, at, position);
    const candidate = [graph.at(operand, index), flat];
    best.update((current) => {
      const [isBetter] = applyScalar(graph.atoms, hero.select, [current[0], candidate[0]]);
      const keep = allOf([isSome(current[1]), isBetter]);
      return current.map((kept, i) => selectExpr(inside, selectExpr(keep, kept, candidate[i]), kept));
    });
  });
  return best.read()[1];
}

const isUncrossed = ({ size, stride, baseDilation, paddingLow, paddingHigh }: Window[number]): boolean =>
  size * stride * baseDilation === 1 && paddingLow === 0 && paddingHigh === 0;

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

/** A task is one position on the leading dimensions that the window does not cross, since no other touches its results. */
export function emitSelectAndScatter(stage: Stage, hero: Instruction<"select-and-scatter">): Launch {
  const { lowering, graph } = stage;
  const [, source, initial] = hero.operands;
  const [output] = stage.outputs;
  const sizes = output.dimensions;
  const crossed = hero.window.findIndex((dimension) => !isUncrossed(dimension));
  const counts = sizes.slice(0, Math.max(crossed, 0));
  const task = taskIndex(lowering, counts);

  const fill = (index: readonly Index[]) => [
    { array: output, index: [...task, ...index], expr: graph.at(initial, []) },
  ];
  emitLoops(stage, { sizes: sizes.slice(counts.length), writes: fill }, false);

  const rest = dimensionsOf(source).slice(counts.length);
  const channels = rest.at(-1) ?? 1;
  const lanes = lanesDividing(channels, stage.widths);
  if (lanes > 1 && isUncrossed(hero.window[sizes.length - 1])) {
    lowering.loops(rest.with(-1, channels / lanes), (position) => {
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
