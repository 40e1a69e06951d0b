import type { Port } from "@hloom/runtime";
import type { DType } from "@hloom/shape";

/** An input or an output. `null` is a dimension that the program leaves open. */
export interface ArraySpec {
  readonly name: string;
  readonly dtype: DType;
  readonly shape: readonly (number | null)[];
  /** Set where the program leaves even the number of dimensions open. `shape` is then empty. */
  readonly unknownRank?: true;
  /** Its place in Python's arguments, such as `params['w']`, where the program says so and `name` does not. */
  readonly path?: string;
}

export const specOf = ({ name, shape }: Port): ArraySpec => ({ name, dtype: shape.dtype, shape: shape.dimensions });

export const formatSpec = ({ dtype, shape, unknownRank }: Omit<ArraySpec, "name">): string =>
  `${dtype}[${unknownRank ? "*" : shape.map((size) => size ?? "?")}]`;

export const fits = ({ shape, unknownRank }: ArraySpec, given: unknown): given is number[] =>
  Array.isArray(given) &&
  (unknownRank || given.length === shape.length) &&
  Array.from(given).every((size, i) => Number.isSafeInteger(size) && size >= 0 && size === (shape[i] ?? size));

export const fixedShape = ({ shape, unknownRank }: ArraySpec): readonly number[] | undefined =>
  !unknownRank && shape.every((size) => size !== null) ? shape : undefined;
