import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { arrayShape, componentType, isComplex } from "@hloom/shape";
import { unstack } from "../arrays.js";
import { reinterpret } from "../reinterpret.js";
import { complexView, isComplexArray, join, realView, type Splitter } from "./splitter.js";

/** A copy of `op` that gives a real array. */
export function onParts(op: Instruction, operands: Instruction[], builder: ComputationBuilder): Instruction {
  return builder.append({ ...op, operands, shape: arrayShape(componentType(dtypeOf(op)), dimensionsOf(op)) });
}

/** The operands for the real or the imaginary part of an op that treats the two alike. Indices go to both. */
export const operandsOfPart = (
  op: Instruction,
  part: number,
  builder: ComputationBuilder,
  splitter: Splitter,
): Instruction[] => op.operands.map((operand) => splitter.partsOf(builder, operand)[part] ?? operand);

export function expandMovement(op: Instruction, builder: ComputationBuilder, splitter: Splitter): Instruction {
  return join(
    builder,
    [0, 1].map((part) => onParts(op, operandsOfPart(op, part, builder, splitter), builder)),
  );
}

/** An array that is already in memory, such as a loop's state, is updated there and not taken apart. */
export function expandUpdate(op: Instruction, builder: ComputationBuilder, splitter: Splitter): Instruction {
  const [array, update, ...starts] = op.operands;
  const hasScalarStarts = starts.length > 0 && dimensionsOf(starts[0]).length === 0;
  if (array.opcode === "complex" || !hasScalarStarts) return expandMovement(op, builder, splitter);
  const operands = [realView(builder, array), realView(builder, update), ...starts, builder.splatLike(starts[0], 0)];
  return complexView(builder, builder.add({ opcode: "dynamic-update-slice" }, operands), dtypeOf(op));
}

export function expandIota(op: Instruction, builder: ComputationBuilder): Instruction {
  const real = onParts(op, [], builder);
  return join(builder, [real, builder.splatLike(real, 0)]);
}

export function expandBitcastConvert(op: Instruction, builder: ComputationBuilder): Instruction {
  const [operand] = op.operands;
  const dtype = dtypeOf(op);
  if (dtypeOf(operand) === dtype) return operand;
  const bits = isComplexArray(operand) ? realView(builder, operand) : operand;
  if (!isComplex(dtype)) return reinterpret(builder, bits, dtype, dimensionsOf(op));
  const view = reinterpret(builder, bits, componentType(dtype), [...dimensionsOf(op), 2]);
  return join(
    builder,
    [0, 1].map((part) => unstack(builder, view, part)),
  );
}

/** A dot or convolution is four real ones. */
export function expandProduct(op: Instruction, builder: ComputationBuilder, splitter: Splitter): Instruction {
  const [[a, b], [c, d]] = op.operands.map((operand) => {
    const [re, im] = splitter
      .partsOf(builder, operand)
      .map((part) => builder.convert(part, componentType(dtypeOf(op))));
    return [re, im ?? builder.splatLike(re, 0)];
  });
  const product = (x: Instruction, y: Instruction) => onParts(op, [x, y], builder);
  // A real result keeps only the real parts of its operands, as a conversion does.
  if (!isComplexArray(op)) return product(a, c);
  return join(builder, [
    builder.binary("subtract", product(a, c), product(b, d)),
    builder.binary("add", product(a, d), product(b, c)),
  ]);
}
