/** The product of two slabs after two more, into blocks of sums in registers. */
import type { DType } from "@hloom/shape";
import { constantExpr, type Expr, inRange, selectExpr } from "../../graph/expr.js";
import { clampIndex, delinearize, floorDiv, type Index, modulo, plus, times, ZERO } from "../../graph/index-expr.js";
import type { Lowering } from "../../lower/lowering.js";
import { Accumulators } from "../../templates/accumulators.js";
import { multiplyAdd } from "../../templates/reduction.js";
import type { Factor } from "../factors.js";
import { type Tiling, threadsOf } from "../plan/matmul.js";
import { QUAD } from "../plan/threads.js";
import { asAtom, ifBelow, range, runAt, type SharedArray, type SharedMemory, threadIndex } from "./threads.js";

const LANES = range(QUAD);

/** The positions of a quad on an axis of `size`. Those past its end repeat others. */
export const quadWithin = (quad: Index, size: number): Index[] =>
  size % QUAD === 0
    ? runAt(clampIndex(quad, 0, size / QUAD - 1), QUAD)
    : runAt(quad, QUAD).map((position) => clampIndex(position, 0, size - 1));

/** A part of an operand in shared memory, as squares of 4 × 4 elements. Each square is four quads. */
export class Slab {
  readonly #array: SharedArray;

  constructor(
    memory: SharedMemory,
    dtype: DType,
    readonly side: number,
    depth: number,
    readonly alongDepth: boolean,
  ) {
    // The extra quad puts the lines that are filled at one time into different banks.
    this.#array = memory.array(dtype, [depth / QUAD, QUAD, side / QUAD + Number(alongDepth), QUAD]);
  }

  /** By position, then by depth. */
  square(sideQuad: Index, depthQuad: Index): Expr[][] {
    const quads = runAt(ZERO, QUAD).map((line) =>
      runAt(ZERO, QUAD).map((lane) => this.#array.read([depthQuad, line, sideQuad, lane])),
    );
    return this.alongDepth ? quads : LANES.map((position) => quads.map((quad) => quad[position]));
  }

  /** One quad of a square. `line` is its position if the quads run along the depth, and else its depth. */
  write(sideQuad: Index, depthQuad: Index, line: Index, values: readonly Expr[]): void {
    this.#array.write(
      runAt(ZERO, QUAD).map((lane) => [depthQuad, line, sideQuad, lane]),
      values,
    );
  }
}

/** An operand whose positions from quad `first` on go through a slab. With no `factor`, the slab holds it all already. */
export interface Staged {
  readonly slab: Slab;
  readonly source?: { readonly factor: Factor; readonly first: Index };
}

/** The `length` steps from quad `first` of a depth of `size`. Past that, the operands count as zero. */
export interface DepthRange {
  readonly first: Index;
  readonly length: number;
  readonly size: number;
}

/** One thread's part in making tiles. */
export class TileMaker {
  readonly split: Index;
  readonly thread: Index;
  /** Its quads of the tile's rows, and of its columns. They are a grid apart, so neighbours read neighbouring quads. */
  readonly quads: readonly Index[][];

  constructor(
    private readonly lowering: Lowering,
    private readonly dtype: DType,
    private readonly tiling: Tiling,
  ) {
    const { tile, block, depthSplits } = tiling;
    const grid = [tile.rows / block.rows, tile.columns / block.columns];
    const [split, ...place] = threadIndex(lowering, [depthSplits, ...grid]);
    this.split = split;
    [this.thread] = threadIndex(lowering, [threadsOf(tiling)]);
    this.quads = [block.rows, block.columns].map((size, axis) =>
      range(size / QUAD).map((i) => plus(place[axis], i * grid[axis])),
    );
  }

  /** A block of sums, a row to each. */
  zeros(): Accumulators[] {
    const { rows, columns } = this.tiling.block;
    const zeros = range(columns).map(() => constantExpr(this.dtype, 0));
    return range(rows).map(() => new Accumulators(this.lowering, zeros, 1));
  }

  /** Adds a product to `sums`, and ends with a barrier. The next slabs are on their way while these are multiplied. */
  multiply(sums: readonly Accumulators[], operands: readonly Staged[], depth: DepthRange): void {
    const { lowering, dtype } = this;
    const { stagedDepth, depthSplits } = this.tiling;
    const [slabs, quadsDeep] = [Math.ceil(depth.length / stagedDepth), stagedDepth / QUAD];
    const transfers = operands.flatMap((operand) => this.#transfers(operand, depth.size));
    const fetched = transfers.map(({ fetch }) => new Accumulators(lowering, fetch(depth.first), 1));
    lowering.loop(slabs, (slab) => {
      for (const [i, { put }] of transfers.entries()) put(fetched[i].read());
      lowering.b.barrier();
      const next = plus(depth.first, times(clampIndex(plus(slab, 1), 0, slabs - 1), quadsDeep));
      if (slabs > 1) for (const [i, { fetch }] of transfers.entries()) fetched[i].update(() => fetch(next));
      lowering.loop(quadsDeep / depthSplits, (turn) => {
        const k = plus(times(turn, depthSplits), this.split);
        const [lhs, rhs] = operands.map((operand, axis) =>
          this.quads[axis].flatMap((quad) =>
            operand.slab.square(quad, operand.source ? k : plus(times(slab, quadsDeep), k)),
          ),
        );
        for (const [r, row] of sums.entries())
          row.update((current) =>
            current.map((start, c) => LANES.reduce((sum, i) => multiplyAdd(dtype, lhs[r][i], rhs[c][i], sum), start)),
          );
      });
      lowering.b.barrier();
    });
  }

  /** For each quad that this thread brings into a slab: how to read it, from a quad of depth on, and where to put it. */
  #transfers({ slab, source }: Staged, depth: number) {
    if (!source) return [];
    const { lowering } = this;
    const { factor, first } = source;
    const { stagedDepth } = this.tiling;
    const [count, threads] = [(slab.side * stagedDepth) / QUAD, threadsOf(this.tiling)];
    const zero = constantExpr(this.dtype, 0);
    return range(Math.ceil(count / threads)).map((turn) => {
      const number = plus(this.thread, turn * threads);
      const sizes = slab.alongDepth ? [slab.side, stagedDepth / QUAD] : [stagedDepth, slab.side / QUAD];
      const [line, quad] = delinearize(clampIndex(number, 0, count - 1), sizes).map((each) => asAtom(lowering, each));
      const fetch = (firstDepth: Index): Expr[] => {
        const orZero = (k: Index, element: Expr): Expr => selectExpr(inRange(k, 0, depth - 1), element, zero);
        if (slab.alongDepth) {
          const position = clampIndex(plus(times(first, QUAD), line), 0, factor.size - 1);
          const wanted = runAt(plus(firstDepth, quad), QUAD);
          return quadWithin(plus(firstDepth, quad), depth).map((k, i) =>
            orZero(wanted[depth % QUAD === 0 ? 0 : i], factor.element(position, k)),
          );
        }
        const k = plus(times(firstDepth, QUAD), line);
        return quadWithin(plus(first, quad), factor.size).map((position) =>
          orZero(k, factor.element(position, clampIndex(k, 0, depth - 1))),
        );
      };
      const [sideQuad, depthQuad] = slab.alongDepth ? [floorDiv(line, QUAD), quad] : [quad, floorDiv(line, QUAD)];
      const put = (values: readonly Expr[]): void =>
        ifBelow(lowering, number, count, () => slab.write(sideQuad, depthQuad, modulo(line, QUAD), values));
      return { fetch, put };
    });
  }

  /** Goes through the thread's rows in a loop, so that what follows the product is emitted for only one. */
  forEachRow(sums: readonly Accumulators[], body: (row: Index, values: Expr[]) => void): void {
    const [[first, second = first]] = this.quads;
    this.lowering.loop(sums.length, (i) => {
      const quad = plus(first, times(floorDiv(i, QUAD), second.constant - first.constant));
      body(plus(times(quad, QUAD), modulo(i, QUAD)), sums[0].read());
      for (const [r, row] of sums.slice(0, -1).entries()) row.update(() => sums[r + 1].read());
    });
  }
}

/** Emits `body` for those of a quad's `values` that lie on an axis of `size`: all together if none can be outside alone. */
export function ifInside(
  lowering: Lowering,
  quad: Index,
  size: number,
  values: readonly Expr[],
  body: (points: [position: Index, value: Expr][]) => void,
): void {
  if (size % QUAD === 0)
    ifBelow(lowering, quad, size / QUAD, (inside) => body(runAt(inside, QUAD).map((at, i) => [at, values[i]])));
  else
    for (const [i, at] of runAt(quad, QUAD).entries())
      ifBelow(lowering, at, size, (inside) => body([[inside, values[i]]]));
}
