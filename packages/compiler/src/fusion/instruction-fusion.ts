import type { Computation } from "@hloom/hlo";
import { eliminateDeadCode } from "../passes/dce.js";
import type { Target } from "../target.js";
import { isFusible } from "./fusible.js";
import { planFusion } from "./fusion-planner.js";
import { outlineGroups } from "./outline.js";

/** Puts everything that computes into a `fusion`, each of which becomes one kernel. */
export function fuseInstructions(computation: Computation, target: Target): boolean {
  const { groups, aliases } = planFusion(computation, target);
  outlineGroups(
    computation,
    groups,
    (instruction) => !isFusible(instruction) || instruction.opcode === "constant" || aliases.has(instruction),
  );
  eliminateDeadCode(computation);
  return groups.length > 0;
}
