import { byteWidth, type DType } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { heroOf } from "../../hero.js";
import { requirePlan } from "../../plan.js";
import type { Stage } from "../../templates/stage.js";
import type { MatmulTile } from "../../templates/tile.js";
import { isWideType } from "../../wide-types.js";

/** With fewer rows or columns, most of a tile is wasted, and the matrix-vector kernel does better. */
const MIN_TILED_SIDE = 8;
/** The large tile reads half as much memory, but needs a result this big to keep every core busy. */
const MIN_RESULT_FOR_LARGE_TILE = 512 * 512;
/** Each thread keeps this many rows and columns in registers: 16 multiply-adds for 8 reads of shared memory. */
const BLOCK = 4;
/** Of shared memory, for the slabs of the largest tile. The rest lets a core hold a second workgroup. */
const SLAB_SHARE = 1 / 2;

/** A workgroup makes one tile of the result, from slabs of both operands that it stages in shared memory. */
export interface WorkgroupMatmulPlan {
  readonly kind: "matmul";
  readonly tile: MatmulTile;
  /** The rows, and the columns, of the tile that each thread makes. */
  readonly block: number;
  /** Of a slab. */
  readonly stagedDepth: number;
}

const largestSide = ({ maxTaskThreads }: Target): number => BLOCK * 2 ** Math.floor(Math.log2(maxTaskThreads) / 2);

export function sharedTile(dtype: DType, rows: number, columns: number, target: Target): MatmulTile | undefined {
  if (Math.min(rows, columns) < MIN_TILED_SIDE) return undefined;
  const isLarge = rows * columns >= MIN_RESULT_FOR_LARGE_TILE && !isWideType(dtype);
  const limit = largestSide(target) / (isLarge ? 1 : 2);
  const side = (size: number): number => Math.min(limit, Math.max(2 * MIN_TILED_SIDE, 2 ** Math.ceil(Math.log2(size))));
  return { rows: side(rows), columns: side(columns) };
}

export function planWorkgroupMatmul({ computation }: Stage, target: Target): WorkgroupMatmulPlan {
  const { tile } = requirePlan(heroOf(computation, "dot", "convolution"));
  const fitting = (SLAB_SHARE * target.cacheBytes) / (2 * largestSide(target) * byteWidth("f32"));
  return { kind: "matmul", tile, block: BLOCK, stagedDepth: 2 ** Math.floor(Math.log2(fitting)) };
}
