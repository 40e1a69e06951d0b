import type { ComputationBuilder, Instruction, Opcode } from "@hloom/hlo";

/** A rewrite that holds for every input, NaN and signed zero included. */
export interface Rule {
  readonly opcodes: readonly Opcode[];
  readonly name: string;
  apply(instruction: Instruction, builder: ComputationBuilder): Instruction | undefined;
}

export function rule<K extends Opcode>(
  opcodes: K | readonly K[],
  name: string,
  apply: (instruction: Instruction<K>, builder: ComputationBuilder) => Instruction | undefined,
): Rule {
  return { opcodes: typeof opcodes === "string" ? [opcodes] : opcodes, name, apply: apply as Rule["apply"] };
}
