import type { DType } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { laneCounts } from "../../lane-counts.js";
import type { Lanes } from "../../loop/ir.js";
import type { MatmulTile } from "../../templates/tile.js";

/** The sums that hide the latency of a multiply-add. */
export const STREAMING_SUMS = 4;
const SHORT_LINE = 256;
const MIN_HEIGHT_SHARE = 2 / 3;

/** The lanes of the narrowest vector of `dtype`; 1 where it has none. */
export const fewestLanes = (dtype: DType, target: Target): Lanes => laneCounts(target, [dtype]).at(-1) ?? 1;

/** The size of each of the fewest equal parts of `count`, none larger than `most`. */
const evenShare = (count: number, most: number): number => Math.ceil(count / Math.ceil(count / most));

/** Rows that are left over double a kernel's code. In a short line a lower tile that leaves none is worth its loads. */
function tileRows(rows: number, most: number): number {
  for (let height = most; rows < SHORT_LINE && height >= MIN_HEIGHT_SHARE * most; height--)
    if (rows % height === 0) return height;
  return evenShare(rows, most);
}

/**
 * The tile for a product with `rows` rows side by side. Its sums leave registers for the operands and a product. A square
 * one loads the fewest vectors for each multiply-add, so it is as square as the sizes allow.
 */
export function registerTile(dtype: DType, rows: number, columns: number, target: Target): MatmulTile {
  const lanes = laneCounts(target, [dtype]).find((count) => count <= columns) ?? fewestLanes(dtype, target);
  const sums = target.sumRegisters ?? Math.floor(target.vectorRegisters / 2);
  const squareRows = Math.floor(sums / 2 ** Math.floor(Math.log2(sums) / 2));
  // A whole row of the rhs is loaded before it is multiplied, so a tile of one row has to leave a register for the lhs.
  const most = Math.min(Math.floor(sums / Math.min(rows, squareRows)), Math.max(sums - 1, 1));
  const vectors = evenShare(Math.ceil(columns / lanes), most);
  return { rows: tileRows(rows, Math.floor(sums / vectors)), columns: vectors * lanes };
}
