import type { Computation } from "@hloom/hlo";
import { eliminateDeadCode } from "../passes/dce.js";
import type { Target } from "../target.js";
import { isFusible } from "./fusible.js";
import { planFusion } from "./fusion-planner.js";
import { outlineGroups } from "./outline.js";
import type { ArgumentLimit } from "./own-allocations.js";

/** Puts everything that computes into a `fusion`, each of which becomes one kernel. */
export function fuseInstructions(computation: Computation, target: Target, takesArguments?: ArgumentLimit): boolean {
  const { groups, aliases } = planFusion(computation, target, takesArguments);
  outlineGroups(
    computation,
    groups,
    (instruction) => !isFusible(instruction) || instruction.opcode === "constant" || aliases.has(instruction),
  );
  eliminateDeadCode(computation);
  return groups.length > 0;
}
