import type { Computation } from "@hloom/hlo";

/** A program's own configs and plans were meant for another compiler, or another run of this one. A custom call's config is its argument. */
export function removeAnnotations({ instructions }: Computation): boolean {
  for (const instruction of instructions) {
    if (instruction.plan) instruction.plan = undefined;
    if (instruction.backendConfig && instruction.opcode !== "custom-call") instruction.backendConfig = undefined;
  }
  return false;
}
