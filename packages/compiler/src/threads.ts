/** For a backend whose tasks are each one thread's work, on vectors. */
import type { Pipeline } from "./backend.js";
import { transposeGatheredOperands } from "./fusion/operand-transposition.js";
import { fuseRows } from "./fusion/row-fusion.js";
import { layOutAttention } from "./passes/attention-layout.js";
import { padColumns } from "./passes/column-padding.js";
import { orderDotOperands } from "./passes/dot-operand-order.js";
import { batchLoopProducts } from "./passes/loop-product-batching.js";
import { packMatmuls } from "./passes/matmul-packing.js";
import { splitScatters } from "./passes/scatter-splitter.js";
import {
  canonicalization,
  codeMotion,
  forProducts,
  fusion,
  kernelPlanning,
  loopCounting,
  memoryPlanning,
  narrowWeights,
  outsideKernels,
} from "./pipeline.js";

export { threadTemplates } from "./kernel/threads/templates.js";

export const threadPipeline: Pipeline = {
  optimization: [
    ...canonicalization,
    outsideKernels("attention-layout", layOutAttention),
    outsideKernels("loop-product-batching", batchLoopProducts),
    forProducts("dot-operand-order", orderDotOperands),
    outsideKernels("column-padding", (computation, { target }) => padColumns(computation, target)),
    outsideKernels("scatter-splitter", splitScatters),
    ...loopCounting,
    ...narrowWeights,
    { name: "matmul-packing", run: packMatmuls },
    ...codeMotion,
  ],
  lowering: [
    fusion,
    outsideKernels("operand-transposition", (computation, { target }) =>
      transposeGatheredOperands(computation, target),
    ),
    kernelPlanning,
    outsideKernels("row-fusion", (computation, { target }) => fuseRows(computation, target)),
    ...memoryPlanning,
  ],
};
