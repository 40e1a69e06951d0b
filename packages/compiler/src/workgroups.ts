/** For a backend whose tasks are each a workgroup of threads, on scalars. */
import type { Computation } from "@hloom/hlo";
import type { Pass, Pipeline } from "./backend.js";
import { fuseAttention } from "./fusion/flash-attention.js";
import { fuseInstructions } from "./fusion/instruction-fusion.js";
import { type ArgumentLimit, bindingLimit } from "./fusion/own-allocations.js";
import { fuseWorkgroupRows } from "./fusion/workgroup-rows.js";
import { cutSerialScatters, splitOrderedFolds } from "./passes/serial-work.js";
import { expandShortScatters } from "./passes/short-scatters.js";
import { splitSorts } from "./passes/sort-splitter.js";
import { assignTiles } from "./passes/tile-assignment.js";
import { narrowingFor } from "./passes/weights/on-demand.js";
import {
  canonicalization,
  codeMotion,
  everywhere,
  inlinePackings,
  kernelPlanning,
  loopCounting,
  memoryPlanning,
  narrowWeights,
  normalization,
  outsideKernels,
} from "./pipeline.js";
import { sequentialComputations } from "./queries.js";
import type { Target } from "./target.js";

export { workgroupTemplates } from "./kernel/workgroups/templates.js";
export { type TunableKernel, tunableKernels } from "./kernel/workgroups/tuning.js";

const withinBindings = (
  name: string,
  pass: (computation: Computation, target: Target, fits: ArgumentLimit) => boolean,
): Pass => ({
  name,
  run: (module, { target }) => {
    const fits = bindingLimit(module, target.limits);
    for (const computation of sequentialComputations(module)) pass(computation, target, fits);
  },
});

export const workgroupPipeline: Pipeline = {
  optimization: [
    ...normalization,
    everywhere("scatter-cutting", cutSerialScatters),
    everywhere("short-scatter-expander", expandShortScatters),
    ...canonicalization,
    outsideKernels("ordered-fold-splitter", splitOrderedFolds),
    outsideKernels("sort-splitter", splitSorts),
    ...loopCounting,
    narrowWeights,
    {
      name: "narrow-products",
      run: async (module, context) => (await narrowingFor(module))?.narrowProducts(module, context),
    },
    outsideKernels("tile-assignment", assignTiles),
    ...codeMotion,
  ],
  lowering: [
    inlinePackings,
    withinBindings("attention-fusion", fuseAttention),
    withinBindings("fusion", fuseInstructions),
    kernelPlanning,
    withinBindings(
      "row-fusion",
      (computation, target, fits) => !!target.features.storageBarriers && fuseWorkgroupRows(computation, target, fits),
    ),
    ...memoryPlanning,
  ],
};
