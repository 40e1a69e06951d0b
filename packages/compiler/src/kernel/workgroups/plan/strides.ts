import { arrayShape, byteSize } from "@hloom/shape";
import { type Expr, flatIndex } from "../../graph/expr.js";
import { constantIndex, type Index, minus } from "../../graph/index-expr.js";
import { Profile } from "../../graph/profile.js";

type Load = Extract<Expr, { kind: "load" }>;

const bytesOf = ({ array }: Load): number => byteSize(arrayShape(array.dtype, array.dimensions));

/** The read of the largest array, which decides how threads should walk. */
export const mainLoad = (exprs: readonly Expr[]): Load | undefined =>
  new Profile([], exprs).loads.sort((a, b) => bytesOf(b) - bytesOf(a))[0];

/** How many elements apart two neighbours on an axis of `size` are in the largest array that they read. */
export function strideAlong(size: number, elementAt: (position: Index) => readonly Expr[]): number {
  if (size < 2) return Number.POSITIVE_INFINITY;
  // The middle is clear of padding, and an even place is seldom the end of a line.
  const middle = 2 * Math.floor(size / 4);
  const [first, second] = [middle, middle + 1].map((position) => mainLoad(elementAt(constantIndex(position))));
  if (!first || !second) return 0;
  const distance = minus(flatIndex(second.array, second.index), flatIndex(first.array, first.index));
  return first.array === second.array && distance.terms.length === 0
    ? Math.abs(distance.constant)
    : Number.POSITIVE_INFINITY;
}
