import { type Computation, dimensionsOf, rewrite } from "@hloom/hlo";
import { spread } from "./arrays.js";

/** Removes `clamp`, and the scalar predicate of a `select`: then all operands of an elementwise op have one shape. */
export function expandImplicitBroadcasts(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) => {
    if (instruction.opcode !== "clamp" && instruction.opcode !== "select") return undefined;
    const [first, second, third] = instruction.operands.map((operand) =>
      spread(builder, operand, dimensionsOf(instruction)),
    );
    if (instruction.opcode === "clamp")
      return builder.binary("minimum", builder.binary("maximum", second, first), third);
    return first === instruction.operands[0] ? undefined : builder.select(first, second, third);
  });
}
