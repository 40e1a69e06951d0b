import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { monoidOf } from "../../../monoid.js";
import { allOf, computeExpr, type Expr, inRange, loadExpr, selectExpr } from "../../graph/expr.js";
import { applyScalar } from "../../graph/expression-graph.js";
import { clampIndex, floorDiv, type Index, linearize, plus, times } from "../../graph/index-expr.js";
import { isWideType } from "../../wide-types.js";
import { Accumulators } from "../accumulators.js";
import { ScatterWindows } from "../scatter.js";
import { selectInWindow } from "../select-and-scatter.js";
import type { Launch, Stage } from "../stage.js";
import { forEachThread } from "./threads.js";

/** Up to this many windows keep their order when it can matter, as when two set one element. HLO allows any order. */
const MAX_ORDERED_WINDOWS = 4096;

export function emitWorkgroupScatter(stage: Stage, scatter: Instruction<"scatter">): Launch {
  const { lowering, outputs } = stage;
  const windows = new ScatterWindows(stage, scatter);
  const { batchSizes, windowSizes, targetDims } = windows;
  const isAtomic =
    outputs.length === 1 &&
    !isWideType(outputs[0].dtype) &&
    (monoidOf(scatter.toApply) || elementCount(batchSizes) > MAX_ORDERED_WINDOWS);

  if (scatter.uniqueIndices || isAtomic) {
    return forEachThread(lowering, [...batchSizes, ...windowSizes], (point) => {
      const offset = point.slice(batchSizes.length);
      windows.ifInside(point.slice(0, batchSizes.length), (writes) => {
        const [{ array, index }] = writes(offset, (i, at) => loadExpr(outputs[i], at));
        if (scatter.uniqueIndices) stage.store(writes(offset));
        else lowering.updateAtomically(array, index, (current) => writes(offset, () => current)[0].expr);
      });
    });
  }

  // No index moves a window along these dimensions, so threads that differ there never meet.
  const isFixed = targetDims.map((dimension) => !scatter.scatterDimsToOperandDims.includes(dimension));
  const [fixedSizes, movingSizes] = [true, false].map((fixed) =>
    windowSizes.map((size, i) => (isFixed[i] === fixed ? size : 1)),
  );
  return forEachThread(lowering, fixedSizes, (fixed) =>
    lowering.loops(batchSizes, (batch) =>
      windows.ifInside(batch, (writes) =>
        lowering.loops(movingSizes, (moving) =>
          stage.store(writes(moving.map((position, i) => plus(position, fixed[i])))),
        ),
      ),
    ),
  );
}

/** Each element asks the windows that cover it whether they chose it, so no two threads write one place. */
export function emitWorkgroupSelectAndScatter(stage: Stage, hero: Instruction<"select-and-scatter">): Launch {
  const { lowering, graph } = stage;
  const [, source, initial] = hero.operands;
  const [array] = stage.outputs;
  const windowCounts = dimensionsOf(source);
  const covering = hero.window.map(({ size, stride, windowDilation }) =>
    Math.ceil(((size - 1) * windowDilation + 1) / stride),
  );
  return forEachThread(lowering, array.dimensions, (index) => {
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
