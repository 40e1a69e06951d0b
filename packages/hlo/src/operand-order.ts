import { invalidArgument } from "@hloom/status";
import type { Computation } from "./ir/computation.js";
import type { Instruction } from "./ir/instruction.js";
import { atInstruction } from "./verifier.js";

/** Moves each instruction's operands before it, and otherwise keeps the order. */
export function putOperandsFirst(computation: Computation): void {
  const placed = new Set<Instruction>();
  const open = new Set<Instruction>();
  const isPlaced = (instruction: Instruction) => placed.has(instruction);
  for (const first of computation.instructions) {
    if (first.operands.every(isPlaced)) {
      placed.add(first);
      continue;
    }
    const stack = [{ instruction: first, next: 0 }];
    for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
      const { instruction } = frame;
      const operand = instruction.operands[frame.next++];
      open.add(instruction);
      if (!operand) {
        placed.add(instruction);
        stack.pop();
      } else if (!placed.has(operand)) {
        if (open.has(operand)) throw atInstruction(operand, computation, invalidArgument("it depends on itself"));
        stack.push({ instruction: operand, next: 0 });
      }
    }
  }
  computation.instructions = [...placed];
}
