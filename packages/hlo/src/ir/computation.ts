import type { Instruction } from "./instruction.js";

/** A function in HLO. Each instruction stands after its operands, so one sweep visits the graph without recursion. */
export class Computation {
  name: string;
  instructions: Instruction[];
  root: Instruction;

  constructor(name: string, instructions: Instruction[], root: Instruction) {
    this.name = name;
    this.instructions = instructions;
    this.root = root;
  }

  /** In order of their numbers. Each call looks through all instructions. */
  parameters(): Instruction<"parameter">[] {
    return this.instructions
      .filter((instruction) => instruction.opcode === "parameter")
      .sort((a, b) => a.number - b.number);
  }

  /** The distinct users of each instruction, as they stand now. */
  users(): Map<Instruction, Instruction[]> {
    const users = new Map<Instruction, Instruction[]>();
    for (const instruction of this.instructions) {
      users.set(instruction, []);
      for (const operand of instruction.operands) {
        const list = users.get(operand);
        if (list && list.at(-1) !== instruction) list.push(instruction);
      }
    }
    return users;
  }
}
