import { type Computation, dtypeOf, type Instruction, isElementwise, type Opcode } from "@hloom/hlo";
import { leafShapes } from "@hloom/shape";
import { operationCost } from "../cost.js";
import { isIndexMap } from "../kernel/graph/index-maps.js";
import { heroKind } from "../kernel/hero.js";
import { isWideType } from "../kernel/wide-types.js";
import { isScalar } from "../queries.js";

const VIEWS = new Set<Opcode>(["broadcast", "dynamic-slice", "iota", "reshape", "reverse", "slice", "transpose"]);

/** An op that only changes which element is read, with no test. It costs nothing to repeat. */
export const isView = ({ opcode }: Instruction): boolean => VIEWS.has(opcode);

/** It decodes narrow weights, in each kernel that reads them. All other calls have been inlined by the time that one is made. */
export const isPrologue = (op: Instruction): boolean => op.opcode === "call";

/** Whether the op can be part of a kernel. The others are thunks, or only name memory. */
export function isFusible(instruction: Instruction): boolean {
  if (instruction.opcode === "constant") return isScalar(instruction);
  return (
    isElementwise(instruction) ||
    isIndexMap(instruction) ||
    isPrologue(instruction) ||
    heroKind(instruction) !== undefined
  );
}

/** How many of its leading operands the op overwrites to make its results. */
export function updatedOperandCount({ opcode, shape }: Instruction): number {
  return opcode === "dynamic-update-slice" || opcode === "scatter" ? leafShapes(shape).length : 0;
}

export const isWide = (instruction: Instruction): boolean => isWideType(dtypeOf(instruction));

export const codeSize = (instruction: Instruction): number =>
  isElementwise(instruction) ? operationCost(instruction.opcode, dtypeOf(instruction)) : 1;

/** The arrays that are updated in place, under any of their shapes. */
export function updatedArrays({ instructions }: Computation): Set<Instruction> {
  const updated = new Set<Instruction>();
  for (const instruction of instructions.toReversed()) {
    const count = instruction.opcode === "reshape" && updated.has(instruction) ? 1 : updatedOperandCount(instruction);
    for (const operand of instruction.operands.slice(0, count)) updated.add(operand);
  }
  for (const instruction of instructions)
    if (instruction.opcode === "reshape" && updated.has(instruction.operands[0])) updated.add(instruction);
  return updated;
}
