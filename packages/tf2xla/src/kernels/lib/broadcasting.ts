import type { XlaOp } from "@hloom/hlo";
import { broadcastInDim } from "@hloom/hlo/ops";
import { sameNumbers } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { axesExcept, type Dimensions, range, tabulate } from "./checks.js";

/** The shape that NumPy's broadcasting gives, if there is one. */
export function tryBroadcastShapes(a: Dimensions, b: Dimensions): number[] | undefined {
  const rank = Math.max(a.length, b.length);
  const sizes = tabulate(rank, (axis) => {
    const [x, y] = [a[axis - rank + a.length] ?? 1, b[axis - rank + b.length] ?? 1];
    return x === 1 ? y : y === 1 || y === x ? x : undefined;
  });
  return sizes.every((size) => size !== undefined) ? sizes : undefined;
}

export function broadcastShapes(a: Dimensions, b: Dimensions): number[] {
  const sizes = tryBroadcastShapes(a, b);
  if (!sizes) throw invalidArgument(`expected shapes that broadcast together, got [${a}] and [${b}]`);
  return sizes;
}

export function broadcastTo(x: XlaOp, sizes: Dimensions): XlaOp {
  if (!sameNumbers(broadcastShapes(x.dimensions, sizes), sizes)) {
    throw invalidArgument(`expected a shape that broadcasts to [${sizes}], got [${x.dimensions}]`);
  }
  return broadcastInDim(x, sizes, range(x.rank, sizes.length - x.rank));
}

export function broadcastAll(operands: readonly XlaOp[]): XlaOp[] {
  const sizes = operands.reduce<Dimensions>((common, x) => broadcastShapes(common, x.dimensions), []);
  return operands.map((x) => broadcastTo(x, sizes));
}

/** Two stacks of matrices, with their leading dimensions broadcast together. */
export function broadcastBatches(x: XlaOp, y: XlaOp): XlaOp[] {
  const batch = broadcastShapes(x.dimensions.slice(0, -2), y.dimensions.slice(0, -2));
  return [x, y].map((matrices) => broadcastTo(matrices, [...batch, ...matrices.dimensions.slice(-2)]));
}

/** Undoes a reduction of `like` over `axes`. */
export const spread = (reduced: XlaOp, like: XlaOp, axes: Dimensions): XlaOp =>
  broadcastInDim(reduced, like.dimensions, axesExcept(like.rank, axes));
