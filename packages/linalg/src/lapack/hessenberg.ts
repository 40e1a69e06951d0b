import { adjointOf, makeReflector, reflectLeft, reflectRight } from "./householder.js";
import { type Matrix, Vector } from "./matrix.js";
import { isZero, TINY, times } from "./scalar.js";

/** As `gehrd`, for a matrix that is triangular outside rows and columns `start` to `end`, which is excluded. */
export function reduceToHessenberg(a: Matrix, start: number, end: number): Vector {
  const taus = Vector.zeros(Math.max(a.rows - 1, 0), a.isComplex);
  for (let j = start; j < end - 1; j++) {
    const reflector = makeReflector(a.column(j, j + 1, end));
    reflectRight(a.block(0, j + 1, end, end), reflector);
    reflectLeft(adjointOf(reflector), a.block(j + 1, j + 1, end));
    taus.set(j, reflector.tau);
  }
  return taus;
}

/** Row `i` of the balanced matrix is row `order[i]` of the original, divided by `scales[i]`. */
export interface Balance {
  readonly order: number[];
  readonly scales: number[];
  /** The part whose eigenvalues are not yet on the diagonal. */
  start: number;
  end: number;
}

/** Permutes to the corners the eigenvalues that can be read off, in the order in which `gebal` does. */
export function isolateEigenvalues(a: Matrix): Balance {
  const order = Array.from({ length: a.rows }, (_, i) => i);
  const balance = { order, scales: order.map(() => 1), start: 0, end: a.rows };
  const exchange = (i: number, j: number) => {
    a.row(i).swap(a.row(j));
    a.column(i).swap(a.column(j));
    [order[i], order[j]] = [order[j], order[i]];
  };
  const isAlone = (line: Vector, diagonal: number) => {
    for (let i = balance.start; i < balance.end; i++) if (i !== diagonal && !isZero(line.get(i))) return false;
    return true;
  };
  for (let before = -1; before !== balance.end; ) {
    before = balance.end;
    for (let i = before - 1; i >= 0; i--) if (isAlone(a.row(i), i)) exchange(i, --balance.end);
  }
  for (let before = -1; before !== balance.start; ) {
    before = balance.start;
    for (let j = before; j < balance.end; j++) if (isAlone(a.column(j), j)) exchange(j, balance.start++);
  }
  return balance;
}

/** Scales by powers of two until each row is about as long as its column, which shrinks the rounding errors. */
export function equilibrate(a: Matrix, { scales, start, end }: Balance): void {
  for (let changed = true; changed; ) {
    changed = false;
    for (let i = start; i < end; i++) {
      const columnNorm = a.column(i, start, end).norm();
      const rowNorm = a.row(i, start, end).norm();
      if (columnNorm < TINY || rowNorm < TINY) continue;
      let factor = 1;
      while (columnNorm * factor < rowNorm / factor / 2) factor *= 2;
      while ((columnNorm * factor) / 2 >= rowNorm / factor) factor /= 2;
      const isWorthIt = columnNorm * factor + rowNorm / factor < 0.95 * (columnNorm + rowNorm);
      if (!isWorthIt || Math.abs(Math.log2(scales[i] * factor)) > 400) continue;
      scales[i] *= factor;
      a.row(i).update((value) => times(value, 1 / factor));
      a.column(i).update((value) => times(value, factor));
      changed = true;
    }
  }
}
