import { dtypeOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { constantExpr, type Expr } from "../../graph/expr.js";
import { constantIndex, delinearize, type Index, plus, times } from "../../graph/index-expr.js";
import { Accumulators } from "../../templates/accumulators.js";
import { type Contraction, contractionOf } from "../../templates/contraction.js";
import { multiplyAdd } from "../../templates/reduction.js";
import type { Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import { cut } from "../plan/loop-nest.js";
import type { MatmulPlan, Tiles } from "../plan/matmul.js";
import { forShare, spaceIndex } from "./loop-nest.js";

export class MatmulEmitter {
  readonly #contraction: Contraction;

  constructor(
    readonly stage: Stage,
    readonly hero: Instruction<"dot" | "convolution">,
    readonly plan: Tiles,
  ) {
    this.#contraction = contractionOf(hero);
  }

  emit({ panelsPerBlock, tilesPerTask }: MatmulPlan): Launch {
    const { lowering } = this.stage;
    const { batch, rows, columns } = this.#contraction;
    const { tile } = this.plan;
    const lineLength = rows[rows.length - 1];
    const lines = rows.slice(0, -1);
    const tilesPerLine = Math.ceil(lineLength / tile.rows);
    const rowTiles = elementCount(lines) * tilesPerLine;
    const panels = Math.ceil(columns / tile.columns);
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
    inTiles(count, this.plan.tile.rows, (row, height) => {
      const rows = Array.from({ length: height }, (_, r) => [plus(first, plus(row, r))]);
      inTiles(this.#contraction.columns, this.plan.tile.columns, (column, width) =>
        this.#tile(batch, rows, column, width),
      );
    });
  }

  #lhs(batch: readonly Index[], row: readonly Index[], depth: readonly Index[]): Expr {
    return this.stage.graph.at(this.hero.operands[0], this.#contraction.lhsIndex(batch, row, depth));
  }

  #rhs(batch: readonly Index[], depth: readonly Index[], column: Index): Expr {
    return this.stage.graph.at(this.hero.operands[1], this.#contraction.rhsIndex(batch, depth, column));
  }

  #tile(batch: readonly Index[], rows: readonly Index[][], firstColumn: Index, width: number): void {
    const { stage, hero, plan } = this;
    const { lowering } = stage;
    const dtype = dtypeOf(hero);
    const columns = cut(0, width, plan.widths).flatMap(({ start, count, lanes }) =>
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
    for (let i = 0; i < points.length; i += plan.interleave) {
      const some = points.slice(i, i + plan.interleave);
      stage.store(...some.map(({ index, sum }) => stage.writesAfter(hero, index, sum.read())));
    }
  }

  #forDepth(point: readonly Index[], body: (depth: Index[]) => void): void {
    const { depth: axes, unrollsDepth } = this.plan;
    const axis = axes[point.length];
    const descend = (position: Index): void => this.#forDepth([...point, position], body);
    if (!axis) body(spaceIndex(this.#contraction.depth, axes, point));
    else if (axis !== axes.at(-1) || !unrollsDepth) this.stage.lowering.loop(axis.size, descend);
    else for (let i = 0; i < axis.size; i++) descend(constantIndex(i));
  }
}

/** A register-tiled, cache-blocked product. The operands' index maps are its prologue, and the rest of the fusion its epilogue. */
export const emitMatmul = (stage: Stage, hero: Instruction<"dot" | "convolution">, plan: MatmulPlan): Launch =>
  new MatmulEmitter(stage, hero, plan).emit(plan);
