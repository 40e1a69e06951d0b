import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { allOf, computeExpr, constantExpr, type Expr, type Guard, selectExpr } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { type Index, linearize } from "../graph/index-expr.js";
import { beforePadding } from "../graph/index-maps.js";
import { Accumulators } from "./accumulators.js";
import { windowIndex } from "./contraction.js";
import type { LoopBody } from "./loop-body.js";
import type { Stage } from "./stage.js";

const NONE = constantExpr("s32", -1);
export const isSome = (position: Expr): Expr =>
  computeExpr({ opcode: "compare", direction: "NE" }, "pred", [position, NONE]);

/** The element at `position` of the window at `at`, and whether it is not padding. */
export function windowElement(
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

export const windowSizes = ({ window }: Instruction<"select-and-scatter">): number[] => window.map(({ size }) => size);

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

/** Sets the results at one position on the leading dimensions to the initial value. */
export function fillBodyOf({ graph, outputs: [array] }: Stage, hero: Instruction, leading: readonly Index[]): LoopBody {
  return {
    sizes: array.dimensions.slice(leading.length),
    writes: (index) => [{ array, index: [...leading, ...index], expr: graph.at(hero.operands[2], []) }],
  };
}
