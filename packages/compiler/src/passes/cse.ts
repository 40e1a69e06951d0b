import { type Computation, type Instruction, rewrite } from "@hloom/hlo";
import { byteSize, formatShape } from "@hloom/shape";
import { getOrCreate } from "../maps.js";
import { constantArray, Fingerprints, hasSideEffect, isControlFlow } from "../queries.js";

/** Weights are never read to be compared: larger constants are equal only if they have one `data`. */
const MAX_COMPARED_BYTES = 64;

/** Common subexpression elimination. */
export function eliminateCommonSubexpressions(computation: Computation): boolean {
  const fingerprints = new Fingerprints();
  const ids = new Map<Instruction, number>();
  const seen = new Map<string, Instruction>();
  const byData = new Map<unknown, Map<string, Instruction>>();
  const keyOf = (op: Instruction): string => `${op.operands.map((x) => ids.get(x))} ${fingerprints.ofOperation(op)}`;
  // Most values have one reader, which can then equal no other. So a first reader gets its key only when a second comes.
  const firstReaders = new Map<Instruction, Instruction | "keyed">();
  return rewrite(computation, (instruction) => {
    ids.set(instruction, ids.size);
    if (instruction.opcode === "parameter" || isControlFlow(instruction) || hasSideEffect(instruction))
      return undefined;
    if (instruction.opcode === "constant" && byteSize(instruction.shape) > MAX_COMPARED_BYTES) {
      const alike = getOrCreate(byData, constantArray(instruction)?.data ?? instruction, () => new Map());
      return getOrCreate(alike, formatShape(instruction.shape), () => instruction);
    }
    const [operand] = instruction.operands;
    if (operand) {
      const first = firstReaders.get(operand);
      firstReaders.set(operand, first ? "keyed" : instruction);
      if (!first) return undefined;
      if (first !== "keyed") seen.set(keyOf(first), first);
    }
    const key = keyOf(instruction);
    const earlier = seen.get(key);
    if (!earlier) seen.set(key, instruction);
    return earlier;
  });
}
