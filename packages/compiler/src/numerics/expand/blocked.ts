/** Large factorisations as small ones and products, so that most of their work is in the tuned product, on threads. */
import { type Instruction, Term } from "@hloom/hlo";
import { arrayShape } from "@hloom/shape";
import { callRoutine, type Solve } from "../routine.js";
import type { BlockSizes } from "../sizes.js";
import type { Matrices } from "./matrices.js";

/** Each step has kernels of its own, so a larger matrix gets larger blocks, which are blocked in turn. */
const MAX_STEPS = 8;

const roundUp = (size: number, unit: number): number => Math.ceil(size / unit) * unit;

/** The start and the end of each block of `size`. */
function blocksOf(size: number, leaf: number): [number, number][] {
  const width = roundUp(size / MAX_STEPS, leaf);
  return Array.from({ length: Math.ceil(size / width) }, (_, i) => [i * width, Math.min(size, (i + 1) * width)]);
}

/** LAPACK's `info` for a whole, from that of its first `done` columns and that of the rest. */
const firstFailure = (earlier: Term, later: Term, done: number): Term =>
  later.plus(done).unless(later.is("EQ", 0), 0).unless(earlier.is("NE", 0), earlier);

const vectorPart = ({ builder, batch }: Matrices, vector: Instruction, start: number, end: number): Instruction =>
  builder.sliceInDimension(vector, batch.length, start, end);

export class Blocked {
  constructor(private readonly sizes: BlockSizes) {}

  solve(a: Matrices, b: Matrices, how: Solve): Matrices {
    const { left, lower, transposed } = how;
    if (a.rows <= this.sizes.triangle)
      return b.wrap(callRoutine(a.builder, { ...how, kind: "trsm" }, [a.value, b.value])[0]);
    if (!left) return this.solve(a, b.transposed(), { ...how, left: true, transposed: !transposed }).transposed();
    if (transposed) return this.solve(a.transposed(), b, { ...how, lower: !lower, transposed: false });
    const middle = roundUp(a.rows / 2, this.sizes.triangle);
    const halves: [number, number][] = [
      [0, middle],
      [middle, a.rows],
    ];
    const [first, second] = lower ? halves : halves.toReversed();
    const x = this.solve(a.rowsFrom(...first).columnsFrom(...first), b.rowsFrom(...first), how);
    const rest = b.rowsFrom(...second).minus(
      a
        .rowsFrom(...second)
        .columnsFrom(...first)
        .times(x),
    );
    const y = this.solve(a.rowsFrom(...second).columnsFrom(...second), rest, how);
    return lower ? x.above(y) : y.above(x);
  }

  /** As `potrf`, which leaves the other triangle as it was. */
  cholesky(a: Matrices, lower: boolean): { factor: Matrices; info: Term } {
    if (a.rows <= this.sizes.panel) {
      const [factor, info] = callRoutine(a.builder, { kind: "potrf", lower }, [a.value]);
      return { factor: a.wrap(factor), info: new Term(a.builder, info) };
    }
    if (lower) return this.#lowerCholesky(a);
    const { factor, info } = this.#lowerCholesky(a.transposed());
    return { factor: factor.transposed(), info };
  }

  /** A block of columns at a time, each from all those before it, and in place. */
  #lowerCholesky(a: Matrices): { factor: Matrices; info: Term } {
    let factor = a;
    const infos: Term[] = [];
    for (const [start, end] of blocksOf(a.rows, this.sizes.panel)) {
      const block = (first: number, last: number): Matrices => factor.part([first, last], [start, end]);
      const done = (first: number, last: number): Matrices => factor.part([first, last], [0, start]);
      const given = block(start, a.rows);
      const panel = start === 0 ? given : given.minus(done(start, a.rows).times(done(start, end).transposed()));
      const { factor: corner, info } = this.cholesky(
        panel.rowsFrom(0, end - start).unlessRowIs("LT", block(start, end)),
        true,
      );
      const how = { left: false, lower: true, transposed: true, unitDiagonal: false };
      const below = end < a.rows && this.solve(corner, panel.rowsFrom(end - start), how);
      factor = factor.with(corner, start, start);
      if (below) factor = factor.with(below, end, start);
      infos.push(start === 0 ? info : firstFailure(infos[infos.length - 1], info, start));
    }
    return { factor, info: infos[infos.length - 1] };
  }

  /** As `getrf`, by halves of the columns. */
  lu(a: Matrices): { factors: Matrices; pivots: Term; info: Term } {
    const { builder, batch, rows: m, columns: n } = a;
    if (n <= this.sizes.panel) {
      const [factors, pivots, info] = callRoutine(builder, { kind: "getrf" }, [a.value]);
      return { factors: a.wrap(factors), pivots: new Term(builder, pivots), info: new Term(builder, info) };
    }
    const exchanged = (part: Matrices, pivots: Term): Matrices => {
      const order = arrayShape("s32", [...batch, part.rows]);
      return part.rowsInOrder(
        callRoutine(builder, { kind: "pivots_to_permutation" }, [pivots.instruction], [order])[0],
      );
    };
    const half = Math.min(m, roundUp(Math.min(m, n) / 2, this.sizes.panel));
    const left = this.lu(a.columnsFrom(0, half));
    const right = exchanged(a.columnsFrom(half), left.pivots);
    const corner = left.factors.rowsFrom(0, half);
    const how = { left: true, lower: true, transposed: false, unitDiagonal: true };
    const upper = this.solve(corner, right.rowsFrom(0, half), how);
    if (half === m) return { ...left, factors: corner.beside(upper) };
    const lower = left.factors.rowsFrom(half);
    const rest = this.lu(right.rowsFrom(half).minus(lower.times(upper)));
    const pivots = [left.pivots, rest.pivots.plus(half)].map(({ instruction }) => instruction);
    return {
      factors: corner.beside(upper).above(exchanged(lower, rest.pivots).beside(rest.factors)),
      pivots: new Term(builder, builder.concatenate(pivots, batch.length)),
      info: firstFailure(left.info, rest.info, half),
    };
  }

  /**
   * Multiplies `c` by the product of a panel's reflectors, or its transpose. Reflector i takes yᵢ = τᵢ vᵢᵀ (c - Σ vₖ yₖ)
   * from it, summed over those that went before, and that is a triangular system.
   */
  #reflect(packed: Matrices, taus: Instruction, c: Matrices, transposed: boolean): Matrices {
    const v = packed.unlessRowIs("EQ", 1).unlessRowIs("LT", 0);
    const [overlaps, images] = [v, c].map((side) => v.transposed().times(side).rowsScaledBy(taus));
    const how = { left: true, lower: transposed, transposed: false, unitDiagonal: true };
    return c.minus(v.times(this.solve(overlaps, images, how)));
  }

  /** As `geqrf`. */
  qr(a: Matrices): { packed: Matrices; taus: Instruction } {
    const { builder, batch, rows: m, columns: n } = a;
    if (n <= this.sizes.panel) {
      const [packed, taus] = callRoutine(builder, { kind: "geqrf" }, [a.value]);
      return { packed: a.wrap(packed), taus };
    }
    let [packed, rest] = [a, a];
    const taus: Instruction[] = [];
    for (const [start, end] of blocksOf(Math.min(m, n), this.sizes.panel)) {
      const panel = this.qr(rest.columnsFrom(0, end - start));
      const reflected = end < n && this.#reflect(panel.packed, panel.taus, rest.columnsFrom(end - start), true);
      packed = packed.with(panel.packed, start, start);
      taus.push(panel.taus);
      if (!reflected) break;
      packed = packed.with(reflected.rowsFrom(0, end - start), start, end);
      rest = reflected.rowsFrom(end - start);
    }
    return { packed, taus: builder.concatenate(taus, batch.length) };
  }

  /** As `orgqr`, from the last panel back, since each changes only the rows and columns from its own on. */
  productOfReflectors(packed: Matrices, taus: Term): Matrices {
    const { builder, rows: m, columns: n } = packed;
    if (n <= this.sizes.panel)
      return packed.wrap(callRoutine(builder, { kind: "orgqr" }, [packed.value, taus.instruction])[0]);
    const count = taus.dimensions[packed.batch.length];
    const identity = (rows: number, columns: number): Matrices => packed.zeros(rows, columns).unlessRowIs("EQ", 1);
    let q = identity(m - count, n - count);
    for (const [start, end] of blocksOf(count, this.sizes.panel).toReversed()) {
      const first = identity(m - start, end - start);
      const grown = end === n ? first : first.beside(packed.zeros(end - start, n - end).above(q));
      const panel = packed.rowsFrom(start).columnsFrom(start, end);
      q = this.#reflect(panel, vectorPart(packed, taus.instruction, start, end), grown, false);
    }
    return q;
  }
}
