import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { isIdentityCall } from "@hloom/interpreter/core";
import { compatible, type Shape } from "@hloom/shape";

function passThrough({ shape, operands }: Instruction, builder: ComputationBuilder): Instruction {
  return operands.length === 1 && compatible(shape, operands[0].shape) ? operands[0] : builder.tuple(operands);
}

function zerosOf(shape: Shape, builder: ComputationBuilder): Instruction {
  if (shape.kind === "array") return builder.splat(shape.dtype, shape.dimensions, 0);
  return builder.tuple(shape.kind === "tuple" ? shape.elements.map((element) => zerosOf(element, builder)) : []);
}

/**
 * Resolves what is known of a program that runs on one device with static shapes. `checkSupported` has refused the
 * collectives that name a second device.
 */
export function expandForOneDevice(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) => {
    switch (instruction.opcode) {
      case "all-gather":
      case "all-reduce":
      case "all-to-all":
      case "collective-broadcast":
      case "reduce-scatter":
        return passThrough(instruction, builder);
      case "collective-permute":
        return instruction.sourceTargetPairs.length > 0
          ? passThrough(instruction, builder)
          : zerosOf(instruction.shape, builder);
      case "partition-id":
      case "replica-id":
        return zerosOf(instruction.shape, builder);
      case "get-dimension-size":
        return builder.splat(dtypeOf(instruction), [], dimensionsOf(instruction.operands[0])[instruction.dimension]);
      case "custom-call":
        return isIdentityCall(instruction) ? passThrough(instruction, builder) : undefined;
      default:
        return undefined;
    }
  });
}
