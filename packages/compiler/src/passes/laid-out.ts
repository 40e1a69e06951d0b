import type { ComputationBuilder, Instruction } from "@hloom/hlo";
import { inversePermutation } from "./layout-normalization.js";

/** `operand` again, but from memory: nothing fuses or simplifies across it. */
export const barrier = (builder: ComputationBuilder, operand: Instruction): Instruction =>
  builder.add({ opcode: "opt-barrier" }, [operand]);

/** `operand` again, but read from a copy whose dimensions are in `order`. */
export function laidOutAs(builder: ComputationBuilder, operand: Instruction, order: readonly number[]): Instruction {
  return builder.transpose(barrier(builder, builder.transpose(operand, order)), inversePermutation(order));
}
