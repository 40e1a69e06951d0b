import { type Computation, calledComputations, type HloModule } from "@hloom/hlo";
import type { PassContext } from "../backend.js";
import { type KernelPlan, setPlan } from "../kernel/plan.js";
import { getOrCreate } from "../maps.js";
import { Fingerprints, isControlFlow, sequentialComputations } from "../queries.js";

/** Puts a plan on each fusion. Those that compute the same thing get the same plan, and so can share a kernel. */
export function planKernels(module: HloModule, { target, templates }: PassContext): void {
  const all = sequentialComputations(module);
  const inLoops = new Set<Computation>();
  for (const computation of all.toReversed()) {
    for (const caller of computation.instructions.filter(isControlFlow))
      if (caller.opcode === "while" || inLoops.has(computation))
        for (const called of calledComputations(caller)) inLoops.add(called);
  }
  const fingerprints = new Fingerprints();
  const plans = new Map<string, KernelPlan>();
  // Loops come first, since a kernel that is also used outside one should suit the loop.
  for (const computation of new Set([...inLoops, ...all])) {
    for (const fusion of computation.instructions) {
      if (fusion.opcode !== "fusion") continue;
      const plan = () => templates.plan(fusion, target, inLoops.has(computation));
      setPlan(fusion, getOrCreate(plans, fingerprints.ofComputation(fusion.calls), plan));
    }
  }
}
