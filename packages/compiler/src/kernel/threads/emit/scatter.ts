import { ScatterWindows } from "../../templates/scatter.js";
import type { Launch, Stage } from "../../templates/stage.js";
import type { ScatterPlan } from "../plan/scatter.js";
import { emitNest } from "./loop-nest.js";

export function emitScatter(stage: Stage, { window }: ScatterPlan): Launch {
  const { lowering } = stage;
  const windows = new ScatterWindows(stage);
  lowering.loops(windows.batchSizes, (batch) =>
    windows.ifInside(batch, (writes) =>
      emitNest(lowering, windows.windowSizes, window, (offsets) =>
        stage.store(...offsets.map((offset) => writes(offset))),
      ),
    ),
  );
  return { taskCount: 1 };
}
