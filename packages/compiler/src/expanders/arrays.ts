import { type ComputationBuilder, dimensionsOf, type Instruction } from "@hloom/hlo";

/** Broadcasts a scalar, and leaves an array as it is. */
export function spread(builder: ComputationBuilder, value: Instruction, dimensions: readonly number[]): Instruction {
  return dimensionsOf(value).length === 0 ? builder.broadcast(value, dimensions, []) : value;
}

/** Arrays of one shape, side by side along a new dimension. */
export function stack(builder: ComputationBuilder, parts: readonly Instruction[], dimension: number): Instruction {
  const dimensions = dimensionsOf(parts[0]).toSpliced(dimension, 0, 1);
  return builder.concatenate(
    parts.map((part) => builder.reshape(part, dimensions)),
    dimension,
  );
}

/** The elements at `index` along the last dimension, without that dimension. */
export function unstack(builder: ComputationBuilder, array: Instruction, index: number): Instruction {
  const outer = dimensionsOf(array).slice(0, -1);
  return builder.reshape(builder.sliceInDimension(array, outer.length, index, index + 1), outer);
}
