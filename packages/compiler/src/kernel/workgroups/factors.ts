import type { Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import type { Expr } from "../graph/expr.js";
import { delinearize, type Index } from "../graph/index-expr.js";
import { contractionOf } from "../templates/contraction.js";
import type { Stage } from "../templates/stage.js";

/** An operand of a product as a matrix: by its row or its column in the result, and by depth. */
export interface Factor {
  readonly size: number;
  readonly element: (position: Index, depth: Index) => Expr;
}

/** The index in operand `side` of a product, by its position and depth as a `Factor`. */
export function factorIndex(
  product: Instruction<"dot" | "convolution">,
  side: number,
  batch: readonly Index[],
  position: Index,
  k: Index,
): Index[] {
  const { lhsIndex, rhsIndex, rows, depth } = contractionOf(product);
  return side === 0
    ? lhsIndex(batch, delinearize(position, rows), delinearize(k, depth))
    : rhsIndex(batch, delinearize(k, depth), position);
}

export function factorsOf(
  { graph }: Stage,
  product: Instruction<"dot" | "convolution">,
  batch: readonly Index[],
): Factor[] {
  const { rows, columns } = contractionOf(product);
  return [elementCount(rows), columns].map((size, side) => ({
    size,
    element: (position, k) => graph.at(product.operands[side], factorIndex(product, side, batch, position, k)),
  }));
}
