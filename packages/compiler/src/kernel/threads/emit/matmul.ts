import { dtypeOf, type Instruction } from "@hloom/hlo";
import { byteWidth, elementCount } from "@hloom/shape";
import { type ArrayRef, computeExpr, constantExpr, type Expr, loadExpr, valueExpr } from "../../graph/expr.js";
import {
  constantIndex,
  delinearize,
  floorDiv,
  type Index,
  linearize,
  modulo,
  plus,
  times,
  ZERO,
} from "../../graph/index-expr.js";
import { Profile } from "../../graph/profile.js";
import type { Lanes, Value } from "../../loop/ir.js";
import { BYTES_IN_WORD, byteOf, wordOf } from "../../lower/byte-words.js";
import type { Decoding } from "../../plan.js";
import { Accumulators } from "../../templates/accumulators.js";
import { type Contraction, contractionOf } from "../../templates/contraction.js";
import { isKeptAt } from "../../templates/masking.js";
import { multiplyAdd } from "../../templates/reduction.js";
import type { Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import { cut, type Segment } from "../plan/loop-nest.js";
import type { MatmulPlan, Tiles } from "../plan/matmul.js";
import { forShare, spaceIndex } from "./loop-nest.js";
import { type Sums, sumScaledRuns } from "./scaled-runs.js";

type VisitPanel = (firstColumn: Index, width: number) => void;

/** For a tile whose sums wait in scratch memory, for an epilogue that is a loop. */
interface SetAside {
  readonly offset: number;
  /** The vectors that are summed, where those are not the ones that the epilogue takes. */
  readonly summed?: readonly Segment[];
}

export class MatmulEmitter {
  readonly #contraction: Contraction;
  /** Reads the running task's block of weights from scratch memory, once it is there. */
  #decoded?: (depth: readonly Index[], column: Index) => Expr;

  constructor(
    readonly stage: Stage,
    readonly hero: Instruction<"dot" | "convolution">,
    readonly plan: Tiles,
  ) {
    this.#contraction = contractionOf(hero);
  }

  emit({ panelsPerBlock, tilesPerTask, decodesBlock, loopsEpilogue, tail, readAhead, nextRows }: MatmulPlan): Launch {
    const { lowering } = this.stage;
    const { batch, rows, columns } = this.#contraction;
    const { tile } = this.plan;
    const lineLength = rows[rows.length - 1];
    const lines = rows.slice(0, -1);
    const tilesPerLine = Math.ceil(lineLength / tile.rows);
    const rowTiles = elementCount(lines) * tilesPerLine;
    const panels = Math.ceil(columns / tile.columns);
    const counts = [...batch, Math.ceil(panels / panelsPerBlock), Math.ceil(rowTiles / tilesPerTask)];

    if (readAhead) for (const { array } of this.#weightLoads()) lowering.readAhead.set(array.buffer, readAhead);
    if (nextRows) lowering.readAhead.set(nextRows.buffer, nextRows.bytes);
    const task = taskIndex(lowering, counts);
    const [block, run] = task.slice(batch.length);
    const when = (index: Index, value: number, onTrue: () => void, onFalse?: () => void): void => {
      if (index.min === index.max) (index.min === value ? onTrue : onFalse)?.();
      else lowering.b.if(lowering.b.compare("eq", lowering.indexValue(index), value), onTrue, onFalse);
    };
    const forPanels = (visit: VisitPanel): void => {
      const [whole, rest] = [Math.floor(columns / tile.columns), columns % tile.columns];
      forShare(lowering, whole, block, panelsPerBlock, (panel) => visit(times(panel, tile.columns), tile.columns));
      if (rest) when(block, block.max, () => visit(constantIndex(columns - rest), rest));
    };
    const scratchBytes = decodesBlock
      ? this.#decodeBlock(task.slice(0, batch.length), block, panelsPerBlock, forPanels)
      : 0;
    let sumBytes = 0;
    const sweepBlock = (line: readonly Index[], firstRow: Index, height: number): void => {
      const tileRows = Array.from({ length: height }, (_, r) => [...line, plus(firstRow, r)]);
      forPanels((first, width) => {
        const summed = width < tile.columns ? tail : undefined;
        const aside = loopsEpilogue || summed ? { offset: scratchBytes, summed } : undefined;
        if (aside) sumBytes = tile.rows * tile.columns * byteWidth(dtypeOf(this.hero));
        this.#tile(task.slice(0, batch.length), tileRows, first, width, aside);
      });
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
    return { taskCount: elementCount(counts), scratchBytes: scratchBytes + sumBytes };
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
    if (this.#decoded) return this.#decoded(depth, column);
    return this.stage.graph.at(this.hero.operands[1], this.#contraction.rhsIndex(batch, depth, column));
  }

  #weightLoads(): Profile["loads"] {
    const { batch, depth, columns } = this.#contraction;
    const [atBatch, atDepth, [column]] = [batch, depth, [columns]].map((sizes) =>
      sizes.map((size) => this.stage.lowering.probe(size)),
    );
    return new Profile([], [this.#rhs(atBatch, atDepth, column)]).loads;
  }

  #vectors(firstColumn: Index, width: number, segments: readonly Segment[] = cut(0, width, this.plan.widths)): Index[] {
    const { lowering } = this.stage;
    return segments.flatMap(({ start, count, lanes }) =>
      Array.from({ length: count }, (_, i) => plus(plus(firstColumn, start + i * lanes), lowering.lane(lanes))),
    );
  }

  /** Gives the bytes of scratch memory that it takes. */
  #decodeBlock(batch: readonly Index[], block: Index, panels: number, forPanels: (visit: VisitPanel) => void): number {
    const { lowering } = this.stage;
    const { b } = lowering;
    const { columns, depth } = this.#contraction;
    const [dtype, width] = [dtypeOf(this.hero), this.plan.tile.columns];
    const length = panels * elementCount(depth) * width;
    // Pinned, so that no read moves above the writes.
    const array = (): ArrayRef => ({
      buffer: "scratch",
      dtype,
      dimensions: [Math.ceil(columns / width), ...depth, width],
      part: { start: b.variable(b.bufferStart("scratch")), origin: times(block, length) },
    });
    const indexOf = (at: readonly Index[], column: Index) => [floorDiv(column, width), ...at, modulo(column, width)];
    const written = array();
    forPanels((first, count) =>
      this.#forDepth([], (at) => {
        for (const column of this.#vectors(first, count))
          lowering.store(written, indexOf(at, column), lowering.value(this.#rhs(batch, at, column)));
      }),
    );
    const read = array();
    this.#decoded = (at, column) => loadExpr(read, indexOf(at, column));
    return length * byteWidth(dtype);
  }

  #tile(batch: readonly Index[], rows: readonly Index[][], firstColumn: Index, width: number, aside?: SetAside): void {
    const { stage, hero, plan } = this;
    const { lowering } = stage;
    const dtype = dtypeOf(hero);
    const columns = this.#vectors(firstColumn, width, aside?.summed);
    const zeros = (): Sums =>
      rows.map(() =>
        columns.map((column) => new Accumulators(lowering, [constantExpr(dtype, 0)], lowering.lanesOf([column]))),
      );
    const sums = zeros();

    const weightsAt = (depth: readonly Index[]): Expr[] => columns.map((column) => this.#rhs(batch, depth, column));
    const addProducts = (into: Sums, depth: readonly Index[], rhs: readonly Expr[]): void => {
      for (const [r, row] of rows.entries()) {
        const lhs = this.#lhs(batch, row, depth);
        for (const [c, sum] of into[r].entries()) sum.update(([current]) => [this.#step(lhs, rhs[c], current)]);
      }
    };
    const sumUp = (): void => {
      if (plan.scaledRuns) {
        sumScaledRuns(lowering, this.#contraction, plan, plan.scaledRuns, { sums, zeros, weightsAt, addProducts });
        return;
      }
      const chains = [sums, ...Array.from({ length: (plan.chains ?? 1) - 1 }, zeros)];
      this.#forDepth([], (depth, chain = 0) => addProducts(chains[chain], depth, weightsAt(depth)));
      for (const parts of chains.slice(1).map((chain) => chain.flat()))
        for (const [i, sum] of sums.flat().entries())
          sum.update(([current]) => [computeExpr({ opcode: "add" }, dtype, [current, parts[i].read()[0]])]);
    };
    const resultColumns = aside?.summed ? this.#vectors(firstColumn, width) : columns;
    const indicesOf = (row: readonly Index[]) =>
      resultColumns.map((column) => this.#contraction.resultIndex(batch, row, column));
    if (plan.skipsMasked) lowering.b.if(this.#isAnyKept(rows.flatMap(indicesOf)), sumUp);
    else sumUp();
    if (!aside) {
      const all = sums.flat();
      this.#finish(rows.flatMap(indicesOf), (i) => all[i].read());
      return;
    }
    const inTile = this.#vectors(ZERO, width);
    const stored = this.#setAside(sums, this.#vectors(ZERO, width, aside.summed), aside.offset);
    const [first] = rows;
    lowering.loop(rows.length, (r) =>
      this.#finish(indicesOf(first.with(-1, plus(first[first.length - 1], r))), (c) => [
        loadExpr(stored, [r, inTile[c]]),
      ]),
    );
  }

  #step(lhs: Expr, rhs: Expr, sum: Expr): Expr {
    if (!this.plan.takesWords) return multiplyAdd(sum.dtype, lhs, rhs, sum);
    const { lowering } = this.stage;
    const bytes = [lhs, rhs].flatMap((factor) => byteOf(factor) ?? []);
    const [unsigned, signed] = (bytes[0].dtype === "u8" ? bytes : bytes.toReversed()).map((byte) =>
      lowering.value(wordOf(byte)),
    );
    return valueExpr("s32", lowering.b.dotBytes(unsigned, signed, lowering.value(sum)));
  }

  /** The epilogue, for the results at `indices`. */
  #finish(indices: readonly Index[][], sumAt: (position: number) => Expr[]): void {
    const { stage, hero, plan } = this;
    for (let first = 0; first < indices.length; first += plan.interleave) {
      const some = indices.slice(first, first + plan.interleave);
      stage.store(...some.map((index, i) => stage.writesAfter(hero, index, sumAt(first + i))));
    }
  }

  /** Writes a tile's sums to scratch memory, and gives the array to read them from. */
  #setAside(sums: Sums, columns: readonly Index[], offset: number): ArrayRef {
    const { lowering } = this.stage;
    const { b } = lowering;
    // Pinned, so that no read moves above the writes.
    const array = (): ArrayRef => ({
      buffer: "scratch",
      dtype: dtypeOf(this.hero),
      dimensions: [this.plan.tile.rows, this.plan.tile.columns],
      part: { start: b.variable(b.advance(b.bufferStart("scratch"), offset)), origin: ZERO },
    });
    const written = array();
    for (const [r, row] of sums.entries())
      for (const [c, sum] of row.entries())
        lowering.store(written, [constantIndex(r), columns[c]], lowering.value(sum.read()[0]));
    return array();
  }

  #isAnyKept(indices: readonly Index[][]): Value {
    const { lowering } = this.stage;
    const { b } = lowering;
    const byLanes = new Map<Lanes, Value>();
    for (const index of indices) {
      const isKept = lowering.value(isKeptAt(this.stage, this.hero, index) as Expr);
      const earlier = byLanes.get(isKept.lanes);
      byLanes.set(isKept.lanes, earlier ? b.op("or", earlier, isKept) : isKept);
    }
    return Array.from(byLanes.values(), (kept) => b.any(kept)).reduce((x, y) => b.op("or", x, y));
  }

  #forDepth(point: readonly Index[], body: (depth: Index[], chain?: number) => void): void {
    const { depth: axes, unrollsDepth, decoding, chains } = this.plan;
    const axis = axes[point.length];
    const descend = (position: Index): void => this.#forDepth([...point, position], body);
    if (!axis) body(spaceIndex(this.#contraction.depth, axes, point));
    else if (axis === axes.at(-1) && this.plan.takesWords)
      this.stage.lowering.loop(axis.size / BYTES_IN_WORD, (word) => descend(times(word, BYTES_IN_WORD)));
    else if (axis === axes.at(-1) && decoding && !this.#decoded) this.#forWeights(axis.size, decoding, descend);
    else if (axis === axes.at(-1) && chains)
      this.#inTurns(axis.size, chains, (position, chain) =>
        body(spaceIndex(this.#contraction.depth, axes, [...point, position]), chain),
      );
    else if (axis !== axes.at(-1) || !unrollsDepth) this.stage.lowering.loop(axis.size, descend);
    else for (let i = 0; i < axis.size; i++) descend(constantIndex(i));
  }

  #inTurns(size: number, chains: number, body: (position: Index, chain: number) => void): void {
    const turn = (first: Index, count: number): void => {
      for (let chain = 0; chain < count; chain++) body(plus(first, chain), chain);
    };
    this.stage.lowering.loop(Math.floor(size / chains), (i) => turn(times(i, chains), chains));
    turn(constantIndex(size - (size % chains)), size % chains);
  }

  /** A loop for each level of groups, so that a scale is read once for its group, and a word's weights written out. */
  #forWeights(size: number, { groups, perWord }: Decoding, body: (position: Index) => void): void {
    const counts = [size, ...groups].map((run, i) => run / (groups[i] ?? perWord));
    this.stage.lowering.loops(counts, (word) => {
      for (let i = 0; i < perWord; i++) body(plus(times(linearize(word, counts), perWord), i));
    });
  }
}

/** A register-tiled, cache-blocked product. The operands' index maps are its prologue, and the rest of the fusion its epilogue. */
export const emitMatmul = (stage: Stage, hero: Instruction<"dot" | "convolution">, plan: MatmulPlan): Launch =>
  new MatmulEmitter(stage, hero, plan).emit(plan);
