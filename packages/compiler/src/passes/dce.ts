import type { Computation } from "@hloom/hlo";
import { hasSideEffect } from "../queries.js";

/** Removes the instructions that no result and no side effect depends on. */
export function eliminateDeadCode(computation: Computation): boolean {
  const { instructions } = computation;
  const live = new Set([computation.root]);
  for (let i = instructions.length - 1; i >= 0; i--) {
    const instruction = instructions[i];
    if (!live.has(instruction) && instruction.opcode !== "parameter" && !hasSideEffect(instruction)) continue;
    live.add(instruction);
    for (const operand of instruction.operands) live.add(operand);
  }
  computation.instructions = instructions.filter((instruction) => live.has(instruction));
  return computation.instructions.length < instructions.length;
}
