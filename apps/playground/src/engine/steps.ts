import { type Computation, calledComputations, type Instruction, type Opcode } from "@hloom/hlo";
import type { Thunk } from "@hloom/runtime";

/** A thunk, and the instruction that it came from. */
export interface Step {
  readonly instruction: Instruction;
  readonly thunk: Thunk;
  /** The names of the loops that it is in. */
  readonly loops: readonly string[];
  /** The position of the last step inside this one, or its own. */
  last: number;
}

const HAS_THUNK: ReadonlySet<Opcode> = new Set(["fusion", "copy", "while", "conditional", "custom-call"]);

/** The steps of a scheduled computation in program order, with those of its loops and branches. */
export function stepsOf(
  computation: Computation,
  sequence: Thunk,
  loops: readonly string[] = [],
  steps: Step[] = [],
): Step[] {
  const instructions = computation.instructions.filter(({ opcode }) => HAS_THUNK.has(opcode));
  for (const [i, thunk] of sequence.nested().entries()) {
    const step = { instruction: instructions[i], thunk, loops, last: 0 };
    const within = step.instruction.opcode === "while" ? [...loops, step.instruction.name] : loops;
    steps.push(step);
    for (const [j, inner] of thunk.nested().entries())
      stepsOf(calledComputations(step.instruction)[j], inner, within, steps);
    step.last = steps.length - 1;
  }
  return steps;
}
