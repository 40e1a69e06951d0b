import { type Computation, type ComputationBuilder, type Instruction, type Opcode, rewrite } from "@hloom/hlo";
import { getOrCreate } from "../../maps.js";
import { foldConstant } from "../constant-folding.js";
import { ARITHMETIC_RULES } from "./arithmetic-rules.js";
import { eliminateEmptyArrays } from "./empty-arrays.js";
import { NARROWING_RULES } from "./narrowing-rules.js";
import type { Rule } from "./rule.js";
import { SHAPE_RULES } from "./shape-rules.js";

const RULES = new Map<Opcode, Rule[]>();
for (const rule of [...SHAPE_RULES, ...ARITHMETIC_RULES, ...NARROWING_RULES]) {
  for (const opcode of rule.opcodes) getOrCreate(RULES, opcode, () => []).push(rule);
}

function simplifyOnce(instruction: Instruction, builder: ComputationBuilder): Instruction | undefined {
  const emptied = eliminateEmptyArrays(instruction, builder);
  if (emptied) return emptied;
  for (const rule of RULES.get(instruction.opcode) ?? []) {
    const replacement = rule.apply(instruction, builder);
    if (replacement) return replacement;
  }
  return foldConstant(instruction, builder);
}

/** Simplifies `instruction`, and then what that built, so that a chain of any length settles in one sweep. */
function simplifyFully(instruction: Instruction, builder: ComputationBuilder): Instruction | undefined {
  const mark = builder.instructions.length;
  const replacement = simplifyOnce(instruction, builder);
  if (!replacement) return undefined;
  const settled = new Map<Instruction, Instruction>();
  for (const built of builder.instructions.splice(mark)) {
    built.operands = built.operands.map((operand) => settled.get(operand) ?? operand);
    settled.set(built, simplifyFully(built, builder) ?? builder.append(built));
  }
  return settled.get(replacement) ?? replacement;
}

/** Algebraic simplification and constant folding. */
export const simplifyAlgebra = (computation: Computation): boolean => rewrite(computation, simplifyFully);
