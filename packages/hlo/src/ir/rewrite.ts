import type { Computation } from "./computation.js";
import { ComputationBuilder } from "./computation-builder.js";
import type { Instruction } from "./instruction.js";

/** Returns what takes `instruction`'s place, made with `builder` or found before it, or nothing to keep it. */
export type Rewriter = (instruction: Instruction, builder: ComputationBuilder) => Instruction | undefined;

/**
 * One forward sweep over a computation, in place; tells whether anything was replaced. `rewriter` sees each instruction
 * with its operands already replaced, and does not see what it built. New instructions inherit the source location.
 */
export function rewrite(computation: Computation, rewriter: Rewriter): boolean {
  const builder = new ComputationBuilder();
  const replacements = new Map<Instruction, Instruction>();
  for (const instruction of computation.instructions) {
    if (replacements.size > 0) {
      const { operands } = instruction;
      for (let i = 0; i < operands.length; i++) operands[i] = replacements.get(operands[i]) ?? operands[i];
    }
    builder.metadata = instruction.metadata;
    const replacement = rewriter(instruction, builder);
    if (replacement && replacement !== instruction) replacements.set(instruction, replacement);
    else builder.append(instruction);
  }
  computation.instructions = builder.instructions;
  computation.root = replacements.get(computation.root) ?? computation.root;
  return replacements.size > 0;
}
