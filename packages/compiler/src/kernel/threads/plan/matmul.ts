import { type Computation, dtypeOf, type Instruction } from "@hloom/hlo";
import { byteWidth, elementCount } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { flatIndex } from "../../graph/expr.js";
import { plus, times } from "../../graph/index-expr.js";
import { Profile } from "../../graph/profile.js";
import { laneCounts } from "../../lane-counts.js";
import type { KernelBuffer, Lanes } from "../../loop/ir.js";
import { BYTES_IN_WORD, byteOf, isOneWord } from "../../lower/byte-words.js";
import { type Decoding, requirePlan } from "../../plan.js";
import { contractionOf } from "../../templates/contraction.js";
import { skipsMasked } from "../../templates/masking.js";
import type { Stage } from "../../templates/stage.js";
import type { MatmulTile } from "../../templates/tile.js";
import { spaceIndex } from "../emit/loop-nest.js";
import { type Axis, cut, mergeAxes, type Segment } from "./loop-nest.js";
import { INTERLEAVED_POINTS } from "./loops.js";
import { planScaledRuns, type ScaledRuns } from "./scaled-runs.js";
import { TASK_COST } from "./tasks.js";
import { STREAMING_SUMS } from "./tile.js";

/** A block of panels takes this much of the cache, and stays there while every row passes over it. */
const BLOCK_SHARE = 1 / 4;
/** Asking ahead is an instruction for each row at each step, which takes this many multiply-adds to hide. */
const MIN_VECTORS_TO_READ_AHEAD = 4;
/** An innermost depth this short, such as the three colours of an image, is written out. */
const MAX_UNROLLED_DEPTH = 4;

/** More copies of an epilogue take long to compile, and crowd the registers. */
const MAX_EPILOGUES = 8;

/** Fewer steps do not pay for taking a tile's sums through memory. */
const MIN_DEPTH_TO_OVERLAP = 32;

/** Decoding a weight costs about as much as three rows' use of it, so a task that decodes takes up to this many. */
const ROWS_PER_DECODING = 256;

/** A processor's own prefetching falls behind where each byte takes several instructions, and stops at each page. */
const READ_AHEAD_BYTES = 4096;

/** How one tile of a product is computed. */
export interface Tiles {
  readonly tile: MatmulTile;
  /** The vectors that cover its columns, the widest first. */
  readonly widths: readonly Lanes[];
  readonly depth: readonly Axis[];
  /** Whether the last axis of the depth is written out. */
  readonly unrollsDepth: boolean;
  /** The sets of sums that take the steps of that axis in turn, where one set would wait for its own results. */
  readonly chains?: number;
  /** For narrow weights, whose groups and words each have a loop within that axis. */
  readonly decoding?: Decoding;
  readonly scaledRuns?: ScaledRuns;
  /** Whether a tile that a mask rules out whole is not summed. */
  readonly skipsMasked?: boolean;
  /** Whether both operands are bytes, of which a step takes a word's worth along that axis. */
  readonly takesWords?: boolean;
  /** The vectors whose epilogues are computed side by side. */
  readonly interleave: number;
}

/** A task is a run of row tiles against one block of panels. */
export interface MatmulPlan extends Tiles {
  readonly kind: "matmul";
  readonly algorithm: "tiled";
  readonly panelsPerBlock: number;
  readonly tilesPerTask: number;
  /** Whether a task first decodes its block of narrow weights into scratch memory, for all its rows to read. */
  readonly decodesBlock?: boolean;
  /** For weights that a task reads only once: how many bytes ahead it asks for them. */
  readonly readAhead?: number;
  /** For an lhs that outgrows the cache: its argument, and the bytes from a tile's rows to the next's, which it asks for. */
  readonly nextRows?: { readonly buffer: KernelBuffer; readonly bytes: number };
  /** Whether a tile's sums go to scratch memory, for one copy of the epilogue to take a row at a time. */
  readonly loopsEpilogue?: boolean;
  /**
   * For a last tile that would end in scalars: fewer vectors, of which the last overlaps the one before. Its sums always
   * go to scratch memory, so that the epilogue, which may write over an operand, takes each result once.
   */
  readonly tail?: readonly Segment[];
}

/** The sums decide the width, unless the rest of the fusion has arrays that cannot be vectors at all. */
export function productWidths(fused: Computation, hero: Instruction, target: Target): Lanes[] {
  const dtypes = fused.instructions.flatMap(({ shape }) =>
    shape.kind === "array" && elementCount(shape.dimensions) > 1 ? [shape.dtype] : [],
  );
  return laneCounts(target, dtypes).length > 0 ? laneCounts(target, [dtypeOf(hero)]) : [];
}

const sumsOf = ({ rows, columns }: MatmulTile, widths: readonly Lanes[]): number =>
  rows * Math.ceil(columns / (widths[0] ?? 1));

/** Whether four steps of the depth are one word of each operand, of which one is signed and the other not. */
function hasByteWords(
  { lowering, graph }: Stage,
  hero: Instruction<"dot" | "convolution">,
  axes: readonly Axis[],
): boolean {
  const { batch, rows, columns, depth, lhsIndex, rhsIndex } = contractionOf(hero);
  const inner = axes.at(-1)?.size ?? 1;
  if (dtypeOf(hero) !== "s32" || inner % BYTES_IN_WORD !== 0) return false;
  const sizes = [batch, rows, [columns], axes.map(({ size }) => size).with(-1, inner / BYTES_IN_WORD)];
  const [atBatch, atRow, [atColumn], atWord] = sizes.map((list) => list.map((size) => lowering.probe(size)));
  const steps = Array.from({ length: BYTES_IN_WORD }, (_, i) =>
    spaceIndex(depth, axes, atWord.with(-1, plus(times(atWord[atWord.length - 1], BYTES_IN_WORD), i))),
  );
  const lhs = steps.map((step) => graph.at(hero.operands[0], lhsIndex(atBatch, atRow, step)));
  const rhs = steps.map((step) => graph.at(hero.operands[1], rhsIndex(atBatch, step, atColumn)));
  return isOneWord(lhs) && isOneWord(rhs) && byteOf(lhs[0])?.dtype !== byteOf(rhs[0])?.dtype;
}

export function planTiles(stage: Stage, hero: Instruction<"dot" | "convolution">, target: Target): Tiles {
  const { lowering, graph, computation } = stage;
  const { batch, rows, columns, depth, lhsIndex, rhsIndex } = contractionOf(hero);
  const [atBatch, atRow, [atColumn], atDepth] = [batch, rows, [columns], depth].map((sizes) =>
    sizes.map((size) => lowering.probe(size)),
  );
  const operands = [lhsIndex(atBatch, atRow, atDepth), rhsIndex(atBatch, atDepth, atColumn)].map((index, i) =>
    graph.at(hero.operands[i], index),
  );
  const axes = mergeAxes(depth, new Profile(atDepth, operands)).map(({ dimensions, size }) => ({ dimensions, size }));
  const product = requirePlan(hero);
  const takesWords = target.features.integerDot && hasByteWords(stage, hero, axes);
  const widths = productWidths(computation, hero, target);
  const unrollsDepth = (axes.at(-1)?.size ?? 1) <= MAX_UNROLLED_DEPTH;
  const readsPlainWeights = product.kind === "tiled" && product.panelColumns !== undefined && !product.decoding;
  const chains = readsPlainWeights && !unrollsDepth ? Math.floor(STREAMING_SUMS / sumsOf(product.tile, widths)) : 0;
  return {
    tile: product.tile,
    ...(product.kind === "tiled" && product.decoding && { decoding: product.decoding }),
    ...(skipsMasked(stage, hero) && { skipsMasked: true }),
    ...(takesWords && { takesWords }),
    widths,
    depth: axes,
    unrollsDepth,
    ...(chains > 1 && { chains }),
    interleave: INTERLEAVED_POINTS,
  };
}

/** A processor's own prefetching loses a tile's rows, which are several short runs, and other programs crowd the last cache. */
function nextRowsOf(
  { lowering, graph }: Stage,
  hero: Instruction<"dot" | "convolution">,
  { tile, widths }: Tiles,
  target: Target,
): MatmulPlan["nextRows"] {
  const { batch, rows, depth, lhsIndex } = contractionOf(hero);
  if (tile.columns < MIN_VECTORS_TO_READ_AHEAD * (widths[0] ?? tile.columns) || rows[rows.length - 1] <= tile.rows)
    return undefined;
  const [atBatch, atRow, atDepth] = [batch, rows, depth].map((sizes) => sizes.map((size) => lowering.probe(size)));
  const profile = new Profile(atRow.slice(-1), [graph.at(hero.operands[0], lhsIndex(atBatch, atRow, atDepth))]);
  for (const { array, index } of profile.loads) {
    const width = byteWidth(array.dtype);
    const rowBytes = (profile.stride(flatIndex(array, index), 0) ?? 0) * width;
    if (rowBytes >= target.cacheLineBytes && elementCount(array.dimensions) * width > target.cacheBytes)
      return { buffer: array.buffer, bytes: tile.rows * rowBytes };
  }
  return undefined;
}

/** How far ahead of its loads a tile asks for weights. */
function bytesAhead({ tile, decoding }: Tiles, panelColumns: number, depth: number, target: Target): number {
  // A tile that reads 1/n of each row of a panel moves through memory n times as fast.
  if (tile.columns <= panelColumns) return READ_AHEAD_BYTES * Math.floor(panelColumns / tile.columns);
  // One of several panels would ask for the start of its own next one, too late. So it asks for the next tile.
  const tileBytes = decoding ? Math.ceil((depth * tile.columns * decoding.bits) / 8) : 0;
  return tileBytes <= BLOCK_SHARE * target.cacheBytes ? Math.max(tileBytes, READ_AHEAD_BYTES) : READ_AHEAD_BYTES;
}

const vectorCount = (segments: readonly Segment[]): number => segments.reduce((sum, { count }) => sum + count, 0);

/** Vectors that cover `width` columns, the last reaching back over the one before, if those are fewer than an exact cut has. */
function overlappingTail(width: number, panelColumns: number, widths: readonly Lanes[]): Segment[] | undefined {
  // A tile may span several panels of weights, and a vector must not.
  const inLastPanel = width % panelColumns;
  const start = width - inLastPanel;
  const exact = cut(start, width, widths);
  if (exact.length < 2) return undefined;
  const [widest] = exact;
  const leftOver = inLastPanel - widest.count * widest.lanes;
  const lanes = widths.findLast((some) => some >= leftOver && some <= inLastPanel);
  if (!lanes || widest.count + 1 >= vectorCount(exact)) return undefined;
  return [...cut(0, start, widths), widest, ...cut(width - lanes, width, [lanes])];
}

export function planMatmul(stage: Stage, hero: Instruction<"dot" | "convolution">, target: Target): MatmulPlan {
  const { rows, columns, depth } = contractionOf(hero);
  const planned = planTiles(stage, hero, target);
  const { tile, widths } = planned;
  const hasLongEpilogue = stage.computation.root !== hero && tile.rows > 1 && sumsOf(tile, widths) > MAX_EPILOGUES;
  const product = requirePlan(hero);
  const panelColumns = product.kind === "tiled" ? product.panelColumns : undefined;
  const tail =
    elementCount(depth) >= MIN_DEPTH_TO_OVERLAP &&
    overlappingTail(columns % tile.columns, panelColumns ?? tile.columns, widths);
  const tiles = { ...planned, ...(hasLongEpilogue && { loopsEpilogue: true }), ...(tail && { tail }) };
  const rowTiles = elementCount(rows.slice(0, -1)) * Math.ceil(rows[rows.length - 1] / tile.rows);
  const panels = Math.ceil(columns / tile.columns);

  const panelBytes = elementCount(depth) * tile.columns * byteWidth(dtypeOf(hero));
  const tileCost = (elementCount(depth) * (tile.rows + 1) * tile.columns * 2) / (widths[0] ?? 1);
  if (tiles.decoding && rowTiles > 1) {
    const tilesPerTask = Math.ceil(rowTiles / Math.ceil((rowTiles * tile.rows) / ROWS_PER_DECODING));
    const most = Math.min(
      (BLOCK_SHARE * target.cacheBytes) / panelBytes,
      TASK_COST / (tileCost * tilesPerTask),
      panels,
    );
    const panelsPerBlock = Math.max(1, Math.floor(most));
    return {
      kind: "matmul",
      algorithm: "tiled",
      ...tiles,
      panelsPerBlock,
      tilesPerTask,
      decodesBlock: true,
      readAhead: bytesAhead(planned, panelColumns ?? tile.columns, elementCount(depth), target),
    };
  }
  const fitting = Math.min(
    (BLOCK_SHARE * target.cacheBytes) / panelBytes,
    rowTiles === 1 ? TASK_COST / tileCost : panels,
  );
  const blocks = Math.ceil(panels / Math.max(1, Math.floor(fitting)));
  const panelsPerBlock = Math.ceil(panels / blocks);
  const tilesPerTask = Math.min(rowTiles, Math.ceil(TASK_COST / (tileCost * panelsPerBlock)));
  const scaledRuns = planScaledRuns(stage, hero, planned);
  const nextRows = nextRowsOf(stage, hero, planned, target);
  // Several runs of plain weights fill a core's queue of loads as it is, and asking ahead then slows them.
  const asksAhead = rowTiles === 1 && panelColumns && (tiles.decoding || tile.columns <= panelColumns);
  return {
    kind: "matmul",
    algorithm: "tiled",
    ...tiles,
    panelsPerBlock,
    tilesPerTask,
    ...(scaledRuns && { scaledRuns }),
    ...(nextRows && { nextRows }),
    ...(asksAhead && { readAhead: bytesAhead(planned, panelColumns, elementCount(depth), target) }),
  };
}
