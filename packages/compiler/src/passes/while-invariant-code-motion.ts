import { type Computation, type Instruction, rewrite } from "@hloom/hlo";
import { eliminateDeadCode } from "./dce.js";
import { copyCone, hoistingFrontier } from "./hoisting.js";
import { isInvariantSlot, slotRead, withSlots } from "./while-loop.js";

export const readsInvariantSlot =
  (body: Computation) =>
  (instruction: Instruction): boolean => {
    const slot = slotRead(instruction);
    return slot !== undefined && isInvariantSlot(body, slot);
  };

/** Computes before a loop what is the same on every trip, such as the packing of its weights. */
export function hoistLoopInvariants(computation: Computation): boolean {
  return rewrite(computation, (loop, builder) => {
    if (loop.opcode !== "while") return undefined;
    const frontier = hoistingFrontier(loop.body, readsInvariantSlot(loop.body));
    if (frontier.length === 0) return undefined;
    const initial = loop.operands[0].operands;
    const outside = copyCone(
      builder,
      loop.body.instructions,
      frontier,
      (instruction) => initial[slotRead(instruction) ?? -1],
    );
    const added = frontier.map((inside, i) => ({ inside, outside: outside[i] }));
    const result = withSlots(builder, loop, [...initial.keys()], added);
    eliminateDeadCode(loop.body);
    return result;
  });
}
