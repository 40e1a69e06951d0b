import type { Computation } from "@hloom/hlo";
import { type DType, integerRange, isFloat, type Scalar } from "@hloom/shape";

const MONOIDS = ["add", "multiply", "maximum", "minimum", "and", "or", "xor"] as const;

/** A commutative and associative op with an identity: a reduction by one may run in any order. */
export type Monoid = (typeof MONOIDS)[number];

export const isMonoid = (opcode: string): opcode is Monoid => MONOIDS.some((monoid) => monoid === opcode);

/** The op that a reducer applies to its two parameters, if that is all it does. */
export function monoidOf({ root }: Computation): Monoid | undefined {
  const [x, y] = root.operands;
  if (x?.opcode !== "parameter" || y?.opcode !== "parameter" || x === y) return undefined;
  return isMonoid(root.opcode) ? root.opcode : undefined;
}

export function identityOf(monoid: Monoid, dtype: DType): Scalar {
  // For floats only -0 leaves every sum alone: -0 + 0 is +0.
  if (monoid === "add" && isFloat(dtype)) return -0;
  if (monoid === "multiply") return 1;
  if (monoid === "and") return -1;
  if (monoid !== "maximum" && monoid !== "minimum") return 0;
  const range = isFloat(dtype) ? [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY] : integerRange(dtype);
  return range[monoid === "maximum" ? 0 : 1];
}
