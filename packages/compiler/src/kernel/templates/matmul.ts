import { dtypeOf, type Instruction } from "@hloom/hlo";
import { byteWidth, elementCount } from "@hloom/shape";
import { constantExpr, type Expr } from "../graph/expr.js";
import { constantIndex, delinearize, type Index, plus, times } from "../graph/index-expr.js";
import { Profile } from "../graph/profile.js";
import { Accumulators } from "./accumulators.js";
import { type Contraction, contractionOf } from "./contraction.js";
import { type Axis, cut, forShare, mergeAxes, spaceIndex, TASK_COST, taskIndex } from "./loop-nest.js";
import { multiplyAdd } from "./reduction.js";
import { INTERLEAVED_POINTS, type Launch, type Stage } from "./stage.js";

/** The results that one pass over the depth keeps in registers. A panel is the `columns` of the rhs that it reads. */
export interface MatmulTile {
  readonly rows: number;
  readonly columns: number;
}

/** A block of panels stays in the L2 cache while every row passes over it. */
const BLOCK_BYTES = 256 * 1024;
/** An innermost depth this short, such as the three colours of an image, is written out. */
const MAX_UNROLLED_DEPTH = 4;

export class MatmulEmitter {
  readonly #contraction: Contraction;
  readonly #depthAxes: readonly Axis[];

  constructor(
    readonly stage: Stage,
    readonly hero: Instruction<"dot" | "convolution">,
    readonly tile: MatmulTile,
  ) {
    this.#contraction = contractionOf(hero);
    const { batch, rows, columns, depth } = this.#contraction;
    const [atBatch, atRow, [atColumn], atDepth] = [batch, rows, [columns], depth].map((sizes) =>
      sizes.map((size) => stage.lowering.probe(size)),
    );
    const operands = [this.#lhs(atBatch, atRow, atDepth), this.#rhs(atBatch, atDepth, atColumn)];
    this.#depthAxes = mergeAxes(depth, new Profile(atDepth, operands));
  }

  /** A task is a run of row tiles against one block of panels. */
  emit(): Launch {
    const { lowering } = this.stage;
    const { batch, rows, columns, depth } = this.#contraction;
    const { tile } = this;
    const lineLength = rows[rows.length - 1];
    const lines = rows.slice(0, -1);
    const tilesPerLine = Math.ceil(lineLength / tile.rows);
    const rowTiles = elementCount(lines) * tilesPerLine;
    const panels = Math.ceil(columns / tile.columns);

    const panelBytes = elementCount(depth) * tile.columns * byteWidth(dtypeOf(this.hero));
    const tileCost = (elementCount(depth) * (tile.rows + 1) * tile.columns * 2) / (this.stage.widths[0] ?? 1);
    const fitting = Math.min(BLOCK_BYTES / panelBytes, rowTiles === 1 ? TASK_COST / tileCost : panels);
    const blocks = Math.ceil(panels / Math.max(1, Math.floor(fitting)));
    const panelsPerBlock = Math.ceil(panels / blocks);
    const tilesPerTask = Math.min(rowTiles, Math.ceil(TASK_COST / (tileCost * panelsPerBlock)));
    const counts = [...batch, Math.ceil(panels / panelsPerBlock), Math.ceil(rowTiles / tilesPerTask)];

    const task = taskIndex(lowering, counts);
    const [block, run] = task.slice(batch.length);
    const when = (index: Index, value: number, onTrue: () => void, onFalse?: () => void): void => {
      if (index.min === index.max) (index.min === value ? onTrue : onFalse)?.();
      else lowering.b.if(lowering.b.compare("eq", lowering.indexValue(index), value), onTrue, onFalse);
    };
    const sweepBlock = (line: readonly Index[], firstRow: Index, height: number): void => {
      const tileRows = Array.from({ length: height }, (_, r) => [...line, plus(firstRow, r)]);
      const emitTile = (first: Index, width: number): void =>
        this.#tile(task.slice(0, batch.length), tileRows, first, width);
      const [whole, rest] = [Math.floor(columns / tile.columns), columns % tile.columns];
      forShare(lowering, whole, block, panelsPerBlock, (panel) => emitTile(times(panel, tile.columns), tile.columns));
      if (rest) when(block, block.max, () => emitTile(constantIndex(columns - rest), rest));
    };

    forShare(lowering, rowTiles, run, tilesPerTask, (rowTile) => {
      const position = delinearize(rowTile, [...lines, tilesPerLine]);
      const [line, inLine] = [position.slice(0, -1), position[lines.length]];
      const [whole, rest] = [Math.floor(lineLength / tile.rows), lineLength % tile.rows];
      const full = (position: Index): void => sweepBlock(line, times(position, tile.rows), tile.rows);
      // Pinned, so that no load for a full tile moves above the test.
      const pinned = (): Index => lowering.indexOf(lowering.b.variable(lowering.indexValue(inLine)), 0, whole - 1);
      if (rest === 0) full(inLine);
      else
        when(
          inLine,
          whole,
          () => sweepBlock(line, constantIndex(lineLength - rest), rest),
          () => full(pinned()),
        );
    });
    return { taskCount: elementCount(counts) };
  }

  /** `count` rows from `first`, of a dot. */
  emitRows(batch: readonly Index[], first: Index, count: number): void {
    const inTiles = (length: number, size: number, body: (start: Index, extent: number) => void): void => {
      this.stage.lowering.loop(Math.floor(length / size), (i) => body(times(i, size), size));
      if (length % size) body(constantIndex(length - (length % size)), length % size);
    };
    inTiles(count, this.tile.rows, (row, height) => {
      const rows = Array.from({ length: height }, (_, r) => [plus(first, plus(row, r))]);
      inTiles(this.#contraction.columns, this.tile.columns, (column, width) => this.#tile(batch, rows, column, width));
    });
  }

  #lhs(batch: readonly Index[], row: readonly Index[], depth: readonly Index[]): Expr {
    return this.stage.graph.at(this.hero.operands[0], this.#contraction.lhsIndex(batch, row, depth));
  }

  #rhs(batch: readonly Index[], depth: readonly Index[], column: Index): Expr {
    return this.stage.graph.at(this.hero.operands[1], this.#contraction.rhsIndex(batch, depth, column));
  }

  #tile(batch: readonly Index[], rows: readonly Index[][], firstColumn: Index, width: number): void {
    const { stage, hero } = this;
    const { lowering } = stage;
    const dtype = dtypeOf(hero);
    const columns = cut(0, width, stage.widths).flatMap(({ start, count, lanes }) =>
      Array.from({ length: count }, (_, i) => plus(plus(firstColumn, start + i * lanes), lowering.lane(lanes))),
    );
    const sums = rows.map(() =>
      columns.map((column) => new Accumulators(lowering, [constantExpr(dtype, 0)], lowering.lanesOf([column]))),
    );

    this.#forDepth([], (depth) => {
      const rhs = columns.map((column) => this.#rhs(batch, depth, column));
      for (const [r, row] of rows.entries()) {
        const lhs = this.#lhs(batch, row, depth);
        for (const [c, sum] of sums[r].entries()) sum.update(([current]) => [multiplyAdd(dtype, lhs, rhs[c], current)]);
      }
    });
    const points = rows.flatMap((row, r) =>
      columns.map((column, c) => ({ index: this.#contraction.resultIndex(batch, row, column), sum: sums[r][c] })),
    );
    for (let i = 0; i < points.length; i += INTERLEAVED_POINTS) {
      const some = points.slice(i, i + INTERLEAVED_POINTS);
      stage.store(...some.map(({ index, sum }) => stage.writesAfter(hero, index, sum.read())));
    }
  }

  #forDepth(point: readonly Index[], body: (depth: Index[]) => void): void {
    const axes = this.#depthAxes;
    const axis = axes[point.length];
    const descend = (position: Index): void => this.#forDepth([...point, position], body);
    if (!axis) body(spaceIndex(this.#contraction.depth, axes, point));
    else if (axis !== axes.at(-1) || axis.size > MAX_UNROLLED_DEPTH) this.stage.lowering.loop(axis.size, descend);
    else for (let i = 0; i < axis.size; i++) descend(constantIndex(i));
  }
}

/** A register-tiled, cache-blocked product. The operands' index maps are its prologue, and the rest of the fusion its epilogue. */
export const emitMatmul = (stage: Stage, hero: Instruction<"dot" | "convolution">, tile: MatmulTile): Launch =>
  new MatmulEmitter(stage, hero, tile).emit();
