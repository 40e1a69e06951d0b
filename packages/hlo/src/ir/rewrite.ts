import type { Computation } from "./computation.js";
import { ComputationBuilder } from "./computation-builder.js";
import type { Instruction } from "./instruction.js";
import { hasDefaultName } from "./new-instruction.js";

/** Returns what takes `instruction`'s place, made with `builder` or found before it, or nothing to keep it. */
export type Rewriter = (instruction: Instruction, builder: ComputationBuilder) => Instruction | undefined;

/** The name goes to the op of the same kind among what was built, such as a product between new views, or else to the result. */
function bequeathName({ opcode, uniqueId }: Instruction, replacement: Instruction, built: Instruction[]): void {
  if (built.some((instruction) => instruction.uniqueId === uniqueId)) return;
  const nameless = built.filter((instruction) => instruction.uniqueId === undefined && hasDefaultName(instruction));
  const heir = nameless.findLast((other) => other.opcode === opcode) ?? nameless.find((other) => other === replacement);
  if (heir) heir.uniqueId = uniqueId;
}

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
    const mark = builder.instructions.length;
    const replacement = rewriter(instruction, builder);
    if (replacement && replacement !== instruction) {
      replacements.set(instruction, replacement);
      if (builder.instructions.length > mark) bequeathName(instruction, replacement, builder.instructions.slice(mark));
    } else builder.append(instruction);
  }
  computation.instructions = builder.instructions;
  computation.root = replacements.get(computation.root) ?? computation.root;
  return replacements.size > 0;
}
