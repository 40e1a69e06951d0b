import { loadExpr } from "../../graph/expr.js";
import { plus } from "../../graph/index-expr.js";
import { ScatterWindows } from "../../templates/scatter.js";
import type { Launch, Stage } from "../../templates/stage.js";
import type { WorkgroupScatterPlan } from "../plan/scatter.js";
import { forEachThread } from "./threads.js";

export function emitWorkgroupScatter(stage: Stage, plan: WorkgroupScatterPlan): Launch {
  const { lowering, outputs } = stage;
  const windows = new ScatterWindows(stage);
  const { scatter, batchSizes, windowSizes, targetDims } = windows;

  if (plan.algorithm !== "ordered") {
    return forEachThread(lowering, [...batchSizes, ...windowSizes], plan, (point) => {
      const offset = point.slice(batchSizes.length);
      windows.ifInside(point.slice(0, batchSizes.length), (writes) => {
        const [{ array, index }] = writes(offset, (i, at) => loadExpr(outputs[i], at));
        if (plan.algorithm === "unique") stage.store(writes(offset));
        else lowering.updateAtomically(array, index, (current) => writes(offset, () => current)[0].expr);
      });
    });
  }

  // No index moves a window along these dimensions, so threads that differ there never meet.
  const isFixed = targetDims.map((dimension) => !scatter.scatterDimsToOperandDims.includes(dimension));
  const [fixedSizes, movingSizes] = [true, false].map((fixed) =>
    windowSizes.map((size, i) => (isFixed[i] === fixed ? size : 1)),
  );
  return forEachThread(lowering, fixedSizes, plan, (fixed) =>
    lowering.loops(batchSizes, (batch) =>
      windows.ifInside(batch, (writes) =>
        lowering.loops(movingSizes, (moving) =>
          stage.store(writes(moving.map((position, i) => plus(position, fixed[i])))),
        ),
      ),
    ),
  );
}
