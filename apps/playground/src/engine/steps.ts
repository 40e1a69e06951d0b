import { type Computation, calledComputations, type Instruction } from "@hloom/hlo";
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

/** A kernel's thunk is called by the kernel and then by each instruction that it computes, and any other by its instruction. */
export const instructionsIn = (thunkName: string): string[] =>
  thunkName.split(" ").slice(thunkName.includes(" ") ? 1 : 0);

/** The steps of a scheduled computation in program order, with those of its loops and branches. */
export function stepsOf(
  computation: Computation,
  sequence: Thunk,
  loops: readonly string[] = [],
  steps: Step[] = [],
): Step[] {
  const byName = new Map(computation.instructions.map((instruction) => [instruction.name, instruction]));
  for (const thunk of sequence.nested()) {
    const instruction = byName.get(instructionsIn(thunk.info.profileAnnotation)[0]);
    if (!instruction) throw new Error(`${computation.name} has no instruction for ${thunk.info.profileAnnotation}.`);
    const step = { instruction, thunk, loops, last: 0 };
    const within = step.instruction.opcode === "while" ? [...loops, step.instruction.name] : loops;
    steps.push(step);
    for (const [j, inner] of thunk.nested().entries())
      stepsOf(calledComputations(step.instruction)[j], inner, within, steps);
    step.last = steps.length - 1;
  }
  return steps;
}
