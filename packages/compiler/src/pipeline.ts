import { type Computation, computationsPostOrder, type HloModule, type Instruction } from "@hloom/hlo";
import type { HostArray } from "@hloom/shape";
import type { Backend } from "./backend.js";
import { expandOps } from "./expanders/index.js";
import { fuseInstructions } from "./fusion/instruction-fusion.js";
import { fuseRows } from "./fusion/row-fusion.js";
import { stageExcessArguments } from "./memory/argument-staging.js";
import { insertCopies } from "./memory/copy-insertion.js";
import { doubleBufferLoops } from "./memory/double-buffering.js";
import { type ResultSlot, resultSlots } from "./memory/result-slots.js";
import { schedule } from "./memory/scheduler.js";
import { packBroadcasts } from "./passes/broadcast-packing.js";
import { inlineCalls } from "./passes/call-inliner.js";
import { padColumns } from "./passes/column-padding.js";
import { eliminateCommonSubexpressions } from "./passes/cse.js";
import { eliminateDeadCode } from "./passes/dce.js";
import { invariantInstructions } from "./passes/hoisting.js";
import { normalizeLayouts } from "./passes/layout-normalization.js";
import { batchLoopProducts } from "./passes/loop-product-batching.js";
import { orderDotOperands, packMatmuls } from "./passes/matmul-packing.js";
import { canonicalizeProducts } from "./passes/product-canonicalization.js";
import { flattenReducers } from "./passes/reducer-flattening.js";
import { rewriteReductions } from "./passes/reduction-rewriter.js";
import { rewriteLongScans } from "./passes/scan-rewriter.js";
import { simplifyAlgebra } from "./passes/simplifier/index.js";
import { splitSorts } from "./passes/sort-splitter.js";
import { flattenTuples } from "./passes/tuple-flattening.js";
import { hoistLoopInvariants, readsInvariantSlot } from "./passes/while-invariant-code-motion.js";
import { unrollWhileLoops } from "./passes/while-loop-unroller.js";
import { annotateTripCounts, simplifyWhileLoops } from "./passes/while-simplifier.js";
import { sequentialComputations } from "./queries.js";

export interface Pass {
  readonly name: string;
  run(module: HloModule): void;
}

type ComputationPass = (computation: Computation) => boolean;

const everywhere = (name: string, pass: ComputationPass): Pass => ({
  name,
  run: ({ entry }) => computationsPostOrder(entry).forEach(pass),
});
const outsideKernels = (name: string, pass: ComputationPass): Pass => ({
  name,
  run: (module) => sequentialComputations(module).forEach(pass),
});
const withSlots = (name: string, pass: (computation: Computation, slots: readonly ResultSlot[]) => void): Pass => ({
  name,
  run: (module) => {
    for (const [computation, slots] of resultSlots(module)) pass(computation, slots);
  },
});

/** Another round is needed only for what a change to a loop, or a merged pair of values, has opened up. */
function simplify(module: HloModule): void {
  for (let again = true; again; ) {
    again = false;
    for (const computation of computationsPostOrder(module.entry)) {
      simplifyAlgebra(computation);
      eliminateDeadCode(computation);
      eliminateCommonSubexpressions(computation);
      if (simplifyWhileLoops(computation)) again = true;
    }
  }
}

function settleReductions(computation: Computation): boolean {
  while (rewriteReductions(computation) || rewriteLongScans(computation)) simplifyAlgebra(computation);
  return true;
}

/** A pass over dots and convolutions. It is told which instructions a later pass will compute only once. */
const forProducts = (
  name: string,
  pass: (computation: Computation, invariant: ReadonlySet<Instruction>) => boolean,
): Pass => ({
  name,
  run: (module) => {
    const computations = sequentialComputations(module);
    const bodies = new Set(
      computations.flatMap(({ instructions }) =>
        instructions.flatMap((loop) => (loop.opcode === "while" ? [loop.body] : [])),
      ),
    );
    for (const computation of computations) {
      if (!computation.instructions.some(({ opcode }) => opcode === "dot" || opcode === "convolution")) continue;
      const isSource = bodies.has(computation) ? readsInvariantSlot(computation) : () => false;
      const canHoist = bodies.has(computation) || computation === module.entry;
      pass(computation, canHoist ? invariantInstructions(computation, isSource) : new Set());
    }
  },
});

/** From any HLO to a small set of ops, with all that is worth doing once moved out of loops. */
export function optimizationPasses(backend: Backend, constants: ReadonlyMap<number, HostArray>): Pass[] {
  return [
    everywhere("layout-normalization", normalizeLayouts),
    everywhere("call-inliner", inlineCalls),
    { name: "op-expanders", run: expandOps },
    { name: "tuple-flattening", run: (module) => flattenTuples(module, constants) },
    { name: "reducer-flattening", run: flattenReducers },
    { name: "simplification", run: simplify },
    outsideKernels("product-canonicalization", canonicalizeProducts),
    outsideKernels("reduction-rewriter", settleReductions),
    ...(backend.workgroups
      ? [outsideKernels("sort-splitter", splitSorts)]
      : [forProducts("dot-operand-order", orderDotOperands), outsideKernels("column-padding", padColumns)]),
    { name: "simplification", run: simplify },
    outsideKernels("trip-count-annotator", annotateTripCounts),
    outsideKernels(
      "while-loop-unroller",
      (computation) => unrollWhileLoops(computation) && simplifyAlgebra(computation),
    ),
    ...(backend.workgroups ? [] : [outsideKernels("loop-product-batching", batchLoopProducts)]),
    forProducts("matmul-packing", (computation, invariant) => packMatmuls(computation, invariant, backend)),
    ...(backend.workgroups ? [] : [outsideKernels("broadcast-packing", packBroadcasts)]),
    // Inner loops come first, so that a value leaves all the loops that it can.
    outsideKernels(
      "while-invariant-code-motion",
      (computation) => hoistLoopInvariants(computation) && simplifyAlgebra(computation),
    ),
    { name: "simplification", run: simplify },
  ];
}

/** From optimised HLO to kernels in order, with every copy explicit. The prepare programs go through these too. */
export function loweringPasses({ limits, workgroups }: Backend): Pass[] {
  return [
    outsideKernels("fusion", (computation) => fuseInstructions(computation, limits)),
    workgroups
      ? outsideKernels("argument-staging", (computation) => stageExcessArguments(computation, limits))
      : outsideKernels("row-fusion", (computation) => fuseRows(computation, limits)),
    outsideKernels("double-buffering", doubleBufferLoops),
    withSlots("scheduling", schedule),
    withSlots("copy-insertion", insertCopies),
  ];
}
