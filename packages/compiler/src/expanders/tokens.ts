import { type Computation, rewrite } from "@hloom/hlo";
import { type Shape, tupleShape } from "@hloom/shape";

/**
 * A token becomes the empty tuple, in signatures too. Neither holds an array, so flattened arguments, results and
 * custom calls are as they were. Side effects are then ordered by their place in the computation alone.
 */
export function expandTokens(computation: Computation): boolean {
  // Many instructions share one long tuple shape, such as a loop's state.
  const known = new Map<Shape, Shape>();
  function withoutTokens(shape: Shape): Shape {
    if (shape.kind !== "tuple") return shape.kind === "token" ? tupleShape([]) : shape;
    let result = known.get(shape);
    if (!result) {
      const elements = shape.elements.map(withoutTokens);
      result = elements.every((element, i) => element === shape.elements[i]) ? shape : tupleShape(elements);
      known.set(shape, result);
    }
    return result;
  }

  let reshaped = false;
  const replaced = rewrite(computation, (instruction, builder) => {
    if (instruction.opcode === "after-all") return builder.tuple([]);
    if (instruction.opcode === "add-dependency") return instruction.operands[0];
    const shape = withoutTokens(instruction.shape);
    reshaped ||= shape !== instruction.shape;
    instruction.shape = shape;
    return undefined;
  });
  return replaced || reshaped;
}
