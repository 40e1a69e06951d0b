/** The runs of passes that every backend has. A backend lists them, with its own between. */
import { type Computation, computationsPostOrder, type HloModule, type Instruction, rewrite } from "@hloom/hlo";
import type { Pass, PassContext } from "./backend.js";
import { expandOps } from "./expanders/index.js";
import { fuseInstructions } from "./fusion/instruction-fusion.js";
import { planKernels } from "./fusion/kernel-planning.js";
import { insertCopies } from "./memory/copy-insertion.js";
import { doubleBufferLoops } from "./memory/double-buffering.js";
import { type ResultSlot, resultSlots } from "./memory/result-slots.js";
import { schedule } from "./memory/scheduler.js";
import { removeAnnotations } from "./passes/annotation-removal.js";
import { inlineCalls } from "./passes/call-inliner.js";
import { eliminateCommonSubexpressions } from "./passes/cse.js";
import { eliminateDeadCode } from "./passes/dce.js";
import { invariantInstructions } from "./passes/hoisting.js";
import { normalizeLayouts } from "./passes/layout-normalization.js";
import { canonicalizeProducts } from "./passes/product-canonicalization.js";
import { flattenReducers } from "./passes/reducer-flattening.js";
import { rewriteReductions } from "./passes/reduction-rewriter.js";
import { rewriteLongScans } from "./passes/scan-rewriter.js";
import { simplifyAlgebra } from "./passes/simplifier/index.js";
import { flattenTuples } from "./passes/tuple-flattening.js";
import { narrowingFor } from "./passes/weights/on-demand.js";
import { hoistLoopInvariants, readsInvariantSlot } from "./passes/while-invariant-code-motion.js";
import { unrollWhileLoops } from "./passes/while-loop-unroller.js";
import { annotateTripCounts, simplifyWhileLoops } from "./passes/while-simplifier.js";
import { sequentialComputations } from "./queries.js";

type ComputationPass = (computation: Computation, context: PassContext) => boolean;

export const everywhere = (name: string, pass: ComputationPass): Pass => ({
  name,
  run: ({ entry }, context) => {
    for (const computation of computationsPostOrder(entry)) pass(computation, context);
  },
});
export const outsideKernels = (name: string, pass: ComputationPass): Pass => ({
  name,
  run: (module, context) => {
    for (const computation of sequentialComputations(module)) pass(computation, context);
  },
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
export const forProducts = (
  name: string,
  pass: (computation: Computation, invariant: ReadonlySet<Instruction>, context: PassContext) => boolean,
): Pass => ({
  name,
  run: (module, context) => {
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
      pass(computation, canHoist ? invariantInstructions(computation, isSource) : new Set(), context);
    }
  },
});

/** These come first, since any other pass may drop a layout that a `bitcast` depends on. */
export const normalization: readonly Pass[] = [
  everywhere("annotation-removal", removeAnnotations),
  everywhere("layout-normalization", normalizeLayouts),
];

/** From any row-major HLO to a small set of ops, each in one form. */
export const canonicalization: readonly Pass[] = [
  everywhere("call-inliner", inlineCalls),
  { name: "op-expanders", run: expandOps },
  { name: "tuple-flattening", run: (module, { constants }) => flattenTuples(module, constants) },
  { name: "reducer-flattening", run: flattenReducers },
  { name: "simplification", run: simplify },
  outsideKernels("product-canonicalization", canonicalizeProducts),
  outsideKernels("reduction-rewriter", settleReductions),
];

export const loopCounting: readonly Pass[] = [
  { name: "simplification", run: simplify },
  outsideKernels("trip-count-annotator", annotateTripCounts),
  outsideKernels("while-loop-unroller", (computation) => unrollWhileLoops(computation) && simplifyAlgebra(computation)),
];

export const narrowWeights: Pass = {
  name: "narrow-weights",
  async run(module, context) {
    const narrowing = await narrowingFor(module);
    if (!narrowing) return;
    forProducts("", narrowing.moveNarrowWeightsRight).run(module, context);
    forProducts("", narrowing.tieTables).run(module, context);
    narrowing.narrowTables(module, context);
  },
};

export const codeMotion: readonly Pass[] = [
  // Inner loops come first, so that a value leaves all the loops that it can.
  outsideKernels(
    "while-invariant-code-motion",
    (computation) => hoistLoopInvariants(computation) && simplifyAlgebra(computation),
  ),
  { name: "simplification", run: simplify },
];

/**
 * The program's own fusions are long gone, so those that are left pack weights. Lowering starts with this, so a packing
 * that has gone to a prepare program is written out once for its recipe.
 */
export const inlinePackings: Pass = {
  name: "packing-inliner",
  run(module) {
    const inlined = sequentialComputations(module).filter((computation) =>
      rewrite(computation, (op, builder) =>
        op.opcode === "fusion" ? builder.inline(op.calls, op.operands) : undefined,
      ),
    );
    if (inlined.length > 0) simplify(module);
  },
};

export const fusion: Pass = outsideKernels("fusion", (computation, { target }) =>
  fuseInstructions(computation, target),
);

export const kernelPlanning: Pass = { name: "kernel-planning", run: planKernels };

export const memoryPlanning: readonly Pass[] = [
  outsideKernels("double-buffering", doubleBufferLoops),
  withSlots("scheduling", schedule),
  withSlots("copy-insertion", insertCopies),
];
