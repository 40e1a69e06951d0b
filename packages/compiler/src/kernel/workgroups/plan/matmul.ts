import { dtypeOf } from "@hloom/hlo";
import { byteWidth, type DType, elementCount } from "@hloom/shape";
import type { Target } from "../../../target.js";
import type { Expr } from "../../graph/expr.js";
import type { Index } from "../../graph/index-expr.js";
import { heroOf } from "../../hero.js";
import { requirePlan } from "../../plan.js";
import { contractionOf } from "../../templates/contraction.js";
import type { Stage } from "../../templates/stage.js";
import type { MatmulTile } from "../../templates/tile.js";
import { type Factor, factorsOf } from "../factors.js";
import { strideAlong } from "./strides.js";
import { ENOUGH_WORKGROUPS, powerOfTwoAbove, QUAD } from "./threads.js";

/** With fewer rows or columns, most of a tile is wasted, and the matrix-vector kernel does better. */
const MIN_TILED_SIDE = 8;
const LARGEST_SIDE = 128;
/** Of an element, in multiply-adds. */
const STAGING_COST = 16;
/** The depth that each thread sums between two barriers. */
const DEPTHS_PER_THREAD = [16, 8, 4];

/** How a workgroup makes one tile of a product, from slabs of both operands that it stages in shared memory. */
export interface Tiling {
  readonly tile: MatmulTile;
  /** The part of the tile that each thread keeps in registers. */
  readonly block: MatmulTile;
  /** Of a slab. */
  readonly stagedDepth: number;
  /** The sets of threads that share out each slab's depth, and add up their tiles at the end. */
  readonly depthSplits: number;
}

export interface WorkgroupMatmulPlan extends Tiling {
  readonly kind: "matmul";
  /** For each operand, whether its memory runs along the depth. A slab keeps that order, so it is filled by quads. */
  readonly alongDepth: readonly boolean[];
}

/**
 * A tile's rows and columns, then a block's. A larger tile reads less memory for each sum, but gives fewer workgroups.
 * Blocks of 8 × 8 need more registers than small GPUs have, so only a tuner takes them.
 */
const SHAPES = [
  [128, 64, 8, 4],
  [64, 128, 8, 4],
  [64, 64, 4, 4],
  [64, 32, 4, 4],
  [32, 64, 4, 4],
  [32, 32, 4, 4],
  [32, 16, 4, 4],
  [16, 32, 4, 4],
  [16, 16, 4, 4],
];
const TUNED_SHAPES = [
  [128, 128, 8, 8],
  [64, 64, 8, 8],
  [64, 64, 8, 4],
];

/** The largest tile that the product may have. Its kernel's plan settles on one, since that sees the depth too. */
export function sharedTile(_: DType, rows: number, columns: number): MatmulTile | undefined {
  if (Math.min(rows, columns) < MIN_TILED_SIDE) return undefined;
  const side = (size: number): number => Math.min(LARGEST_SIDE, Math.max(2 * MIN_TILED_SIDE, powerOfTwoAbove(size)));
  return { rows: side(rows), columns: side(columns) };
}

export const threadsOf = ({ tile, block, depthSplits }: Tiling): number =>
  (tile.rows / block.rows) * (tile.columns / block.columns) * depthSplits;

export function runsAlongDepth({ lowering }: Stage, { size, element }: Factor, depth: number): boolean {
  const [position, k] = [lowering.probe(size), lowering.probe(depth)];
  const at = (side: Index, along: Index): Expr[] => [element(side, along)];
  return strideAlong(depth, (each) => at(position, each)) <= strideAlong(size, (each) => at(each, k));
}

/** The way to make each of `shapes` that keeps most threads busy, where there is one. */
function plansOf(stage: Stage, shapes: readonly (readonly number[])[], target: Target): WorkgroupMatmulPlan[] {
  const hero = heroOf(stage.computation, "dot", "convolution");
  const { batch, depth: depthSizes } = contractionOf(hero);
  const depth = elementCount(depthSizes);
  const probes = batch.map((size) => stage.lowering.probe(size));
  const alongDepth = factorsOf(stage, hero, probes).map((factor) => runsAlongDepth(stage, factor, depth));
  const limit = requirePlan(hero).tile;
  const words = target.cacheBytes / byteWidth(dtypeOf(hero));
  return shapes.flatMap(([rows, columns, blockRows, blockColumns]) => {
    if (rows > Math.max(limit.rows, 2 * MIN_TILED_SIDE) || columns > Math.max(limit.columns, 2 * MIN_TILED_SIDE))
      return [];
    const [tile, block] = [
      { rows, columns },
      { rows: blockRows, columns: blockColumns },
    ];
    const fitting = [16, 8, 4, 2, 1]
      .flatMap((depthSplits) =>
        DEPTHS_PER_THREAD.map((each): Tiling => ({ tile, block, depthSplits, stagedDepth: each * depthSplits })),
      )
      .find(
        (tiling) =>
          threadsOf(tiling) <= target.maxTaskThreads &&
          tiling.stagedDepth <= Math.max(QUAD, powerOfTwoAbove(depth)) &&
          (rows + columns + 2 * QUAD) * tiling.stagedDepth <= words &&
          (tiling.depthSplits === 1 ||
            (rows * columns * tiling.depthSplits <= words && depth >= 16 * tiling.depthSplits)),
      );
    return fitting ? [{ kind: "matmul", ...fitting, alongDepth } as const] : [];
  });
}

export function planWorkgroupMatmul(stage: Stage, target: Target): WorkgroupMatmulPlan {
  const { batch, rows, columns } = contractionOf(heroOf(stage.computation, "dot", "convolution"));
  // Too few workgroups take as long as enough of them.
  const cost = ({ tile }: Tiling): number => {
    const tasks = elementCount(batch) * Math.ceil(elementCount(rows) / tile.rows) * Math.ceil(columns / tile.columns);
    return Math.max(tasks, ENOUGH_WORKGROUPS) * (tile.rows * tile.columns + STAGING_COST * (tile.rows + tile.columns));
  };
  return plansOf(stage, SHAPES, target).reduce((best, plan) => (cost(plan) < cost(best) ? plan : best));
}

export const matmulCandidates = (stage: Stage, target: Target): WorkgroupMatmulPlan[] =>
  plansOf(stage, [...SHAPES, ...TUNED_SHAPES], target);
