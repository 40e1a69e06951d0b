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

/** Whether each of its elements is a formula of single elements of its operands. */
export const isPointwise = (op: Instruction): boolean =>
  op.opcode === "constant" ? isScalar(op) : isElementwise(op) || isIndexMap(op);

/** Whether the op can be part of a kernel. The others are thunks, or only name memory. */
export const isFusible = (op: Instruction): boolean => isPointwise(op) || isPrologue(op) || heroKind(op) !== undefined;

/** How many of its leading operands the op overwrites to make its results. */
export function updatedOperandCount({ opcode, shape }: Instruction): number {
  return opcode === "dynamic-update-slice" || opcode === "scatter" ? leafShapes(shape).length : 0;
}

export const isWide = (instruction: Instruction): boolean => isWideType(dtypeOf(instruction));

export const codeSize = (instruction: Instruction): number =>
  isElementwise(instruction) ? operationCost(instruction.opcode, dtypeOf(instruction)) : 1;

/** The arrays that are updated in place, under any of their shapes, each with the position of its first update. */
export function updatedArrays({ instructions }: Computation): Map<Instruction, number> {
  const updated = new Map<Instruction, number>();
  const note = (array: Instruction, position?: number): void => {
    if (position !== undefined) updated.set(array, Math.min(position, updated.get(array) ?? position));
  };
  for (const [position, instruction] of [...instructions.entries()].reverse()) {
    if (instruction.opcode === "reshape") note(instruction.operands[0], updated.get(instruction));
    for (const operand of instruction.operands.slice(0, updatedOperandCount(instruction))) note(operand, position);
  }
  for (const instruction of instructions)
    if (instruction.opcode === "reshape") note(instruction, updated.get(instruction.operands[0]));
  return updated;
}
