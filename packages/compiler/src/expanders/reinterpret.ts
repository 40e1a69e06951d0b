import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { arrayShape, bitWidth, type DType, elementCount } from "@hloom/shape";

/** Reads the bits of a real array, in row-major order, as an array of another real type and shape. */
export function reinterpret(
  builder: ComputationBuilder,
  operand: Instruction,
  dtype: DType,
  dimensions: readonly number[],
): Instruction {
  const ratio = bitWidth(dtypeOf(operand)) / bitWidth(dtype);
  if (ratio === 1) return builder.bitcastConvert(builder.reshape(operand, dimensions), dtype);
  const count = elementCount(ratio > 1 ? dimensionsOf(operand) : dimensions);
  const [from, to] = ratio > 1 ? [[count], [count, ratio]] : [[count, 1 / ratio], [count]];
  const converted = builder.add({ opcode: "bitcast-convert" }, [builder.reshape(operand, from)], arrayShape(dtype, to));
  return builder.reshape(converted, dimensions);
}
