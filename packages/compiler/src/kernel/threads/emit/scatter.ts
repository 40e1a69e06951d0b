import { type Index, plus, times } from "../../graph/index-expr.js";
import { ScatterWindows } from "../../templates/scatter.js";
import type { Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import type { ScatterPlan } from "../plan/scatter.js";
import { emitNest, forShare } from "./loop-nest.js";

export function emitScatter(stage: Stage, { window, share }: ScatterPlan): Launch {
  const { lowering } = stage;
  const windows = new ScatterWindows(stage);
  const { batchSizes, windowSizes } = windows;
  const taskCount = share
    ? Math.ceil((share.of === "batch" ? batchSizes : windowSizes)[share.dimension] / share.size)
    : 1;
  const [task] = taskIndex(lowering, [taskCount]);
  const strip = share?.of === "window" ? share : undefined;
  const inWindow = (offset: Index[]): Index[] =>
    strip ? offset.with(strip.dimension, plus(times(task, strip.size), offset[strip.dimension])) : offset;
  const visit = (batch: readonly Index[]): void =>
    windows.ifInside(batch, (writes) =>
      emitNest(lowering, strip ? windowSizes.with(strip.dimension, strip.size) : windowSizes, window, (offsets) =>
        stage.store(...offsets.map((offset) => writes(inWindow(offset)))),
      ),
    );
  if (share?.of !== "batch") lowering.loops(batchSizes, visit);
  else {
    const { dimension, size } = share;
    forShare(lowering, batchSizes[dimension], task, size, (own) =>
      lowering.loops(batchSizes.with(dimension, 1), (others) => visit(others.with(dimension, own))),
    );
  }
  return { taskCount };
}
