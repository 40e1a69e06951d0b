import type { DType } from "@hloom/shape";

/** An input or an output. `null` is a dimension that the program leaves open. */
export interface ArraySpec {
  readonly name: string;
  readonly dtype: DType;
  readonly shape: readonly (number | null)[];
}

export const formatSpec = ({ dtype, shape }: Omit<ArraySpec, "name">): string =>
  `${dtype}[${shape.map((size) => size ?? "?")}]`;

export const fits = ({ shape }: ArraySpec, given: unknown): given is number[] =>
  Array.isArray(given) &&
  given.length === shape.length &&
  shape.every((size, i) => (size === null ? Number.isSafeInteger(given[i]) && given[i] >= 0 : size === given[i]));

export const fixedShape = ({ shape }: ArraySpec): readonly number[] | undefined =>
  shape.every((size) => size !== null) ? shape : undefined;
