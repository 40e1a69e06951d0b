/** The results that one pass over the depth keeps in registers. A panel is the `columns` of the rhs that it reads. */
export interface MatmulTile {
  readonly rows: number;
  readonly columns: number;
}

/** A sum of fewer products is better off in a plain loop, where its operands can be fused. */
export const MIN_TILED_DEPTH = 2;

/** Enough for any tile. Weights are packed for the tile of this many rows, whatever the rows that they meet. */
export const MANY_ROWS = 1024;
