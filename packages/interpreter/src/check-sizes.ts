import { computationsPostOrder, describeInstruction, type HloModule } from "@hloom/hlo";
import { elementCount, formatShape, leafShapes, type Shape } from "@hloom/shape";
import { HloomError } from "@hloom/status";

/** Positions are kept in 32-bit integers. */
const MAX_ELEMENTS = 2 ** 31 - 1;

/** Refuses an array that is too large before anything is allocated: newer engines would try, until the system steps in. */
export function checkSizes({ entry }: HloModule): void {
  // Many instructions share one long tuple shape, such as a loop's state.
  const seen = new Set<Shape>();
  for (const instruction of computationsPostOrder(entry).flatMap(({ instructions }) => instructions)) {
    if (seen.has(instruction.shape)) continue;
    seen.add(instruction.shape);
    const large = leafShapes(instruction.shape).find(({ shape }) => elementCount(shape.dimensions) > MAX_ELEMENTS);
    if (!large) continue;
    throw new HloomError(
      "RESOURCE_EXHAUSTED",
      `Evaluating ${describeInstruction(instruction)}: ${formatShape(large.shape)} is too large; an array in the interpreter has at most ${MAX_ELEMENTS} elements`,
    );
  }
}
