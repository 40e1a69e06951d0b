import { type Computation, type Instruction, rewrite } from "@hloom/hlo";
import { byteSize } from "@hloom/shape";
import { Fingerprints, hasSideEffect, isControlFlow } from "../queries.js";

/** Weights are never read to be compared. */
const MAX_COMPARED_BYTES = 64;

/** Common subexpression elimination. */
export function eliminateCommonSubexpressions(computation: Computation): boolean {
  const fingerprints = new Fingerprints();
  const ids = new Map<Instruction, number>();
  const seen = new Map<string, Instruction>();
  return rewrite(computation, (instruction) => {
    ids.set(instruction, ids.size);
    if (instruction.opcode === "parameter" || isControlFlow(instruction) || hasSideEffect(instruction))
      return undefined;
    if (instruction.opcode === "constant" && byteSize(instruction.shape) > MAX_COMPARED_BYTES) return undefined;
    const key = `${instruction.operands.map((operand) => ids.get(operand))} ${fingerprints.ofOperation(instruction)}`;
    const earlier = seen.get(key);
    if (!earlier) seen.set(key, instruction);
    return earlier;
  });
}
