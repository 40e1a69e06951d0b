import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { asArray, leafShapes, zeros } from "@hloom/shape";
import { isControlFlow } from "../../queries.js";

const isEmpty = ({ shape }: Pick<Instruction, "shape">): boolean =>
  shape.kind === "array" && shape.dimensions.includes(0);

/** Replaces whatever makes or reads an array with no elements, so that no kernel ever meets one. */
export function eliminateEmptyArrays(instruction: Instruction, builder: ComputationBuilder): Instruction | undefined {
  const { opcode, operands, shape } = instruction;
  if (!isEmpty(instruction) && !operands.some(isEmpty)) return undefined;
  if (["parameter", "constant", "tuple", "custom-call"].includes(opcode) || isControlFlow(instruction))
    return undefined;
  const leaves = leafShapes(shape);
  const results = (make: (i: number, sizes: readonly number[]) => Instruction): Instruction => {
    const made = leaves.map((leaf, i) => make(i, leaf.shape.dimensions));
    return shape.kind === "tuple" ? builder.tuple(made) : made[0];
  };
  if (leaves.every(isEmpty)) return results((i, sizes) => builder.constant(zeros(leaves[i].shape.dtype, sizes)));
  switch (instruction.opcode) {
    case "concatenate":
      return builder.concatenate(
        operands.filter((operand) => !isEmpty(operand)),
        instruction.dimension,
      );
    case "pad":
      return builder.broadcast(operands[1], dimensionsOf(instruction), []);
    case "reduce":
    case "reduce-window":
      return results((i, sizes) => builder.broadcast(operands[leaves.length + i], sizes, []));
    case "select-and-scatter":
      return builder.broadcast(operands[2], dimensionsOf(instruction), []);
    case "dynamic-update-slice":
      return operands[0];
    case "scatter":
      // Index vectors with no components still place a window, at the origin.
      return isEmpty(operands[leaves.length + 1]) ? results((i) => operands[i]) : undefined;
    case "gather":
      return isEmpty(operands[0]) ? builder.splat(dtypeOf(instruction), asArray(shape).dimensions, 0) : undefined;
    case "dot":
    case "convolution":
      return builder.splatLike(instruction, 0);
    default:
      return undefined;
  }
}
