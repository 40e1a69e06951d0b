/** For a backend whose tasks are each one thread's work, on vectors. */
import type { Pass, Pipeline } from "./backend.js";
import { transposeGatheredOperands } from "./fusion/operand-transposition.js";
import { fuseRows } from "./fusion/row-fusion.js";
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
  inlinePackings,
  kernelPlanning,
  loopCounting,
  memoryPlanning,
  narrowWeights,
  normalization,
  outsideKernels,
} from "./pipeline.js";
import { sequentialComputations } from "./queries.js";

export { threadTemplates } from "./kernel/threads/templates.js";

/** A page downloads it only for a program that may have attention. */
const attentionLayout: Pass = {
  name: "attention-layout",
  async run(module) {
    for (const computation of sequentialComputations(module)) {
      const opcodes = computation.instructions.map(({ opcode }) => opcode);
      const firstReduce = opcodes.indexOf("reduce", opcodes.indexOf("dot"));
      if (firstReduce >= 0 && opcodes.includes("dot", firstReduce))
        (await import("./passes/attention-layout.js")).layOutAttention(computation);
    }
  },
};

export const threadPipeline: Pipeline = {
  optimization: [
    ...normalization,
    ...canonicalization,
    attentionLayout,
    outsideKernels("loop-product-batching", batchLoopProducts),
    forProducts("dot-operand-order", orderDotOperands),
    outsideKernels("column-padding", (computation, { target }) => padColumns(computation, target)),
    outsideKernels("scatter-splitter", splitScatters),
    ...loopCounting,
    narrowWeights,
    { name: "matmul-packing", run: packMatmuls },
    ...codeMotion,
  ],
  lowering: [
    inlinePackings,
    fusion,
    outsideKernels("operand-transposition", (computation, { target }) =>
      transposeGatheredOperands(computation, target),
    ),
    kernelPlanning,
    outsideKernels("row-fusion", (computation, { target }) => fuseRows(computation, target)),
    ...memoryPlanning,
  ],
};
