import type { Shape, ShapeIndex } from "@hloom/shape";
import { Computation } from "./computation.js";
import { calledComputations, cloneInstruction, type Instruction } from "./instruction.js";

/** Lets the output at `outputIndex` take over the memory of a donated parameter. */
export interface InputOutputAlias {
  readonly outputIndex: ShapeIndex;
  readonly parameterNumber: number;
  readonly parameterIndex: ShapeIndex;
  readonly kind: "may-alias" | "must-alias";
}

/** The shapes of a computation's parameters and result. */
export interface ProgramShape {
  readonly parameters: readonly Shape[];
  readonly result: Shape;
}

/** A whole program: the entry computation and all that it calls. */
export interface HloModule {
  name: string;
  entry: Computation;
  inputOutputAlias: readonly InputOutputAlias[];
  /** The layouts at the boundary, when the program names others than those of the entry's parameters and root. */
  entryComputationLayout?: ProgramShape;
}

/** `entry` and every computation that it reaches, each after those that it calls. */
export function computationsPostOrder(entry: Computation): Computation[] {
  const order: Computation[] = [];
  const seen = new Set<Computation>();
  const stack = [{ computation: entry, expanded: false }];
  for (let frame = stack.pop(); frame; frame = stack.pop()) {
    const { computation, expanded } = frame;
    if (expanded) order.push(computation);
    if (seen.has(computation)) continue;
    seen.add(computation);
    stack.push({ computation, expanded: true });
    const { instructions } = computation;
    for (let i = instructions.length - 1; i >= 0; i--) {
      const called = calledComputations(instructions[i]);
      for (let j = called.length - 1; j >= 0; j--) {
        if (!seen.has(called[j])) stack.push({ computation: called[j], expanded: false });
      }
    }
  }
  return order;
}

/** A copy of one computation, which calls `replace(c)` wherever the original calls `c`. */
export function cloneComputation(
  computation: Computation,
  replace?: (called: Computation) => Computation,
): Computation {
  const clones = new Map<Instruction, Instruction>();
  const cloneOf = (instruction: Instruction) => clones.get(instruction) ?? instruction;
  for (const instruction of computation.instructions) {
    clones.set(instruction, cloneInstruction(instruction, instruction.operands.map(cloneOf), replace));
  }
  return new Computation(computation.name, [...clones.values()], cloneOf(computation.root));
}

/** A copy that shares only literals with the original. */
export function cloneModule(module: HloModule): HloModule {
  const clones = new Map<Computation, Computation>();
  const cloneOf = (computation: Computation) => clones.get(computation) ?? computation;
  for (const computation of computationsPostOrder(module.entry)) {
    clones.set(computation, cloneComputation(computation, cloneOf));
  }
  return { ...module, entry: cloneOf(module.entry) };
}
