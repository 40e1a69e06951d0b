import type { DType } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { laneCounts } from "../../lane-counts.js";
import type { Lanes } from "../../loop/ir.js";
import type { MatmulTile } from "../../templates/tile.js";

/** The lanes of the narrowest vector of `dtype`; 1 where it has none. */
export const fewestLanes = (dtype: DType, target: Target): Lanes => laneCounts(target, [dtype]).at(-1) ?? 1;

/** The size of each of the fewest equal parts of `count`, none larger than `most`. */
const evenShare = (count: number, most: number): number => Math.ceil(count / Math.ceil(count / most));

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
  return { rows: evenShare(rows, Math.floor(sums / vectors)), columns: vectors * lanes };
}
