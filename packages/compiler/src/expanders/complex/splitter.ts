import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { arrayShape, componentType, type DType, type HostArray, isComplex, zeros } from "@hloom/shape";
import { stack, unstack } from "../arrays.js";

export const isComplexArray = ({ shape }: Instruction): boolean => shape.kind === "array" && isComplex(shape.dtype);

/** A complex array as a real one with a last dimension of 2. Of a value in memory, that is a free view. */
export function realView(builder: ComputationBuilder, value: Instruction): Instruction {
  const dimensions = dimensionsOf(value);
  if (value.opcode === "complex") return stack(builder, value.operands, dimensions.length);
  return builder.add({ opcode: "bitcast" }, [value], arrayShape(componentType(dtypeOf(value)), [...dimensions, 2]));
}

export function complexView(builder: ComputationBuilder, view: Instruction, dtype: DType): Instruction {
  return builder.add({ opcode: "bitcast" }, [view], arrayShape(dtype, dimensionsOf(view).slice(0, -1)));
}

function partOfLiteral({ dtype, shape, data }: HostArray, part: number): HostArray {
  const result = zeros(componentType(dtype), shape);
  for (let i = 0; i < result.data.length; i++) result.data[i] = data[2 * i + part];
  return result;
}

/** Takes values apart, each once. An expanded value is a `complex` instruction, whose operands are its parts. */
export class Splitter {
  readonly #parts = new Map<Instruction, readonly Instruction[]>();

  /** The real and the imaginary part of a complex array; any other value is its own only part. */
  partsOf(builder: ComputationBuilder, value: Instruction): readonly Instruction[] {
    if (!isComplexArray(value)) return [value];
    if (value.opcode === "complex") return value.operands;
    const parts = this.#parts.get(value) ?? split(builder, value);
    this.#parts.set(value, parts);
    return parts;
  }
}

function split(builder: ComputationBuilder, value: Instruction): Instruction[] {
  if (value.opcode === "constant")
    return [0, 1].map((part) => builder.constant(partOfLiteral(value.literal as HostArray, part)));
  const view = realView(builder, value);
  return [0, 1].map((part) => unstack(builder, view, part));
}

/** The inverse of `partsOf`. */
export const join = (builder: ComputationBuilder, parts: readonly Instruction[]): Instruction =>
  parts.length === 1 ? parts[0] : builder.binary("complex", parts[0], parts[1]);
