import { byteWidth, elementCount } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { loadExpr } from "../../graph/expr.js";
import { type Index, plus, times } from "../../graph/index-expr.js";
import { Profile } from "../../graph/profile.js";
import { ScatterWindows } from "../../templates/scatter.js";
import type { Stage } from "../../templates/stage.js";
import { type LoopNest, planPlainNest } from "./loop-nest.js";
import { itemsPerTask } from "./tasks.js";

/** Of reading and testing a window's position. */
const WINDOW_COST = 10;
/** Each strip of columns reads all the indices again. */
const MAX_STRIPS = 8;
/** Processors fetch lines in pairs, so two threads would contend for a narrower strip. */
const LINES_IN_STRIP = 2;

/** A task's part of one dimension of the batch, or of the windows. No two tasks then write one element. */
export interface ScatterShare {
  readonly of: "batch" | "window";
  readonly dimension: number;
  readonly size: number;
}

/** Each task takes its windows in order, with vectors within a window, so every run gives the same result. */
export interface ScatterPlan {
  readonly kind: "scatter";
  readonly window: LoopNest;
  readonly share?: ScatterShare;
}

function shareOf(windows: ScatterWindows, cost: number, target: Target): ScatterShare | undefined {
  const { scatter, batchSizes, windowSizes, targetDims, stage } = windows;
  const paired = scatter.scatterIndicesBatchingDims.map((i) => i - (i > scatter.indexVectorDim ? 1 : 0));
  const dimension = paired.find((i) => batchSizes[i] > 1);
  if (dimension !== undefined)
    return { of: "batch", dimension, size: itemsPerTask(batchSizes[dimension], cost / batchSizes[dimension]) };

  // Along a dimension that no index moves, a position in the window is the same one in the output.
  const along = targetDims.findIndex((i, at) => windowSizes[at] > 1 && !scatter.scatterDimsToOperandDims.includes(i));
  if (along < 0) return undefined;
  const length = windowSizes[along];
  const bytes = elementCount(windowSizes.slice(along + 1)) * byteWidth(stage.outputs[0].dtype);
  const least = Math.max(
    length / MAX_STRIPS,
    itemsPerTask(length, cost / length),
    (LINES_IN_STRIP * target.cacheLineBytes) / bytes,
  );
  for (let strips = Math.floor(length / least); strips > 1; strips--) {
    const size = length / strips;
    if (Number.isInteger(size) && (size * bytes) % target.cacheLineBytes === 0)
      return { of: "window", dimension: along, size };
  }
  return undefined;
}

export function planScatter(stage: Stage, target: Target): ScatterPlan {
  const { lowering, outputs } = stage;
  const windows = new ScatterWindows(stage);
  const { batchSizes, windowSizes } = windows;
  const probes = (sizes: readonly number[]): Index[] => sizes.map((size) => lowering.probe(size));
  const writes = windows.writesAt(probes(batchSizes), probes(outputs[0].dimensions));
  const planPart = (sizes: readonly number[]) => {
    const offset = probes(sizes);
    const inWindow = offset.map((position, i) =>
      plus(position, times(lowering.probe(windowSizes[i] / sizes[i]), sizes[i])),
    );
    const stores = writes(inWindow, (i, index) => loadExpr(outputs[i], index));
    return planPlainNest(sizes, new Profile(offset, [], stores), target);
  };
  const { nest, cost } = planPart(windowSizes);
  const share = shareOf(windows, elementCount(batchSizes) * (WINDOW_COST + cost * elementCount(windowSizes)), target);
  const window = share?.of === "window" ? planPart(windowSizes.with(share.dimension, share.size)).nest : nest;
  return { kind: "scatter", window, share };
}
