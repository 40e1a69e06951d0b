/** JAX counts the elements of a random array in 64 bits, which halves the lanes at best, and then takes the two words. */
import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { isSplatOf, splatValue } from "../../queries.js";
import { type Rule, rule } from "./rule.js";

/** An array of rank 8 needs this many levels. */
const MAX_DEPTH = 9;
const WORD = 2 ** 32;

/** The largest element of a sum of products of iotas and constants that are not negative, or else infinity. */
function upperBound(counter: Instruction, depth = 0): number {
  const known = splatValue(counter);
  if (known !== undefined) return known >= 0 ? Number(known) : Number.POSITIVE_INFINITY;
  if (counter.opcode === "iota") return dimensionsOf(counter)[counter.iotaDimension];
  if (depth === MAX_DEPTH || (counter.opcode !== "add" && counter.opcode !== "multiply"))
    return Number.POSITIVE_INFINITY;
  const [x, y] = counter.operands.map((operand) => upperBound(operand, depth + 1));
  return counter.opcode === "add" ? x + y : Math.max(x, y, x * y);
}

function lowWord(counter: Instruction, builder: ComputationBuilder): Instruction {
  if (counter.opcode === "iota") return builder.iota("u32", dimensionsOf(counter), counter.iotaDimension);
  if (counter.opcode !== "add" && counter.opcode !== "multiply")
    return builder.splat("u32", dimensionsOf(counter), Number(splatValue(counter)));
  const [x, y] = counter.operands.map((operand) => lowWord(operand, builder));
  return builder.binary(counter.opcode, x, y);
}

const isSmallCounter = (x: Instruction): boolean => dtypeOf(x) === "u64" && upperBound(x) < WORD;

export const NARROWING_RULES: readonly Rule[] = [
  rule("shift-right-logical", "the high word of a small counter → 0", ({ operands: [x, count] }, builder) =>
    isSmallCounter(x) && isSplatOf(count, 32) ? builder.splatLike(x, 0) : undefined,
  ),

  rule("convert", "the low word of a small counter → the counter in 32 bits", (op, builder) =>
    dtypeOf(op) === "u32" && isSmallCounter(op.operands[0]) ? lowWord(op.operands[0], builder) : undefined,
  ),
];
