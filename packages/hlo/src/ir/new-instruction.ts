import type { Shape } from "@hloom/shape";
import type { Instruction } from "./instruction.js";
import type { Op } from "./opcodes.js";

/**
 * `op`, which may be another instruction, with these fields. Every instruction starts as this one literal: a spread is
 * several times slower, and gives the engine more layouts of objects to tell apart.
 */
export function newInstruction(op: Op, name: string, shape: Shape, operands: Instruction[]): Instruction {
  const instruction = Object.assign({ opcode: op.opcode, name, shape, operands }, op);
  instruction.name = name;
  instruction.shape = shape;
  instruction.operands = operands;
  return instruction;
}

/** Whether its name is only the opcode and a number, as a builder gives. */
export const hasDefaultName = ({ name, opcode }: Instruction): boolean =>
  name.startsWith(opcode) && /^\.\d+$/.test(name.slice(opcode.length));
