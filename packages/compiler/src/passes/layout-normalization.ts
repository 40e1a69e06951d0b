import { type Computation, type ComputationBuilder, describeInstruction, type Instruction, rewrite } from "@hloom/hlo";
import { arrayShape, asArray, bitWidth, formatShape, isComplex, minorToMajor, withoutLayout } from "@hloom/shape";
import { unimplemented } from "@hloom/status";

export const inversePermutation = (permutation: readonly number[]): number[] =>
  permutation.map((_, i) => permutation.indexOf(i));

/** A bitcast keeps the order in memory: go to that order, reshape, and come back from the result's. */
function expandBitcast(bitcast: Instruction, builder: ComputationBuilder): Instruction {
  const [from, to] = [asArray(bitcast.operands[0].shape), asArray(bitcast.shape)];
  const [fromOrder, toOrder] = [from, to].map((shape) => minorToMajor(shape).toReversed());
  const physical = builder.transpose(bitcast.operands[0], fromOrder);
  const dimensions = toOrder.map((i) => to.dimensions[i]);
  const restore = (value: Instruction): Instruction => builder.transpose(value, inversePermutation(toOrder));
  if (
    from.dtype === to.dtype ||
    (bitWidth(from.dtype) === bitWidth(to.dtype) && !isComplex(from.dtype) && !isComplex(to.dtype))
  ) {
    return restore(builder.bitcastConvert(builder.reshape(physical, dimensions), to.dtype));
  }
  if (Math.min(bitWidth(from.dtype), bitWidth(to.dtype)) < 8) {
    throw unimplemented(
      `${describeInstruction(bitcast)}: bitcast from ${formatShape(from)} to ${formatShape(to)} is not implemented`,
    );
  }
  return restore(builder.add({ opcode: "bitcast" }, [physical], arrayShape(to.dtype, dimensions)));
}

/** Makes every array row-major. Only `bitcast` gives a layout any meaning. */
export function normalizeLayouts(computation: Computation): boolean {
  // The results of a rewrite name no layout, so each bitcast is read while its operand still names its own.
  const shapes = new Map(
    computation.instructions.flatMap((i) => (i.opcode === "bitcast" ? [[i, i.operands[0].shape] as const] : [])),
  );
  const changed =
    shapes.size > 0 &&
    rewrite(computation, (instruction, builder) => {
      const declared = instruction.opcode === "bitcast" && shapes.get(instruction);
      if (!declared) return undefined;
      instruction.operands[0] = builder.add({ opcode: "copy" }, instruction.operands, declared);
      return expandBitcast(instruction, builder);
    });
  for (const instruction of computation.instructions) instruction.shape = withoutLayout(instruction.shape);
  return changed;
}
