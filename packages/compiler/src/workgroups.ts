/** For a backend whose tasks are each a workgroup of threads, on scalars. */
import type { Pipeline } from "./backend.js";
import { stageExcessArguments } from "./memory/argument-staging.js";
import { splitSorts } from "./passes/sort-splitter.js";
import { assignTiles } from "./passes/tile-assignment.js";
import { narrowProducts } from "./passes/weights/narrow-weights.js";
import {
  canonicalization,
  codeMotion,
  fusion,
  kernelPlanning,
  loopCounting,
  memoryPlanning,
  narrowWeights,
  outsideKernels,
} from "./pipeline.js";

export { workgroupTemplates } from "./kernel/workgroups/templates.js";

export const workgroupPipeline: Pipeline = {
  optimization: [
    ...canonicalization,
    outsideKernels("sort-splitter", splitSorts),
    ...loopCounting,
    ...narrowWeights,
    { name: "narrow-products", run: narrowProducts },
    outsideKernels("tile-assignment", assignTiles),
    ...codeMotion,
  ],
  lowering: [
    fusion,
    kernelPlanning,
    outsideKernels("argument-staging", (computation, { target }) => stageExcessArguments(computation, target.limits)),
    ...memoryPlanning,
  ],
};
