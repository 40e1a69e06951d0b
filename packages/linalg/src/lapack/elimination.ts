import type { Matrix, Vector } from "./matrix.js";
import { abs1, complex, conjugate, divide, isZero, multiply, negate, subtract, ZERO } from "./scalar.js";

/** As `potrf` on the lower triangle. Returns the order of the first minor that is not positive definite, or 0. */
export function factorCholesky(a: Matrix): number {
  for (let j = 0; j < a.rows; j++) {
    const column = a.column(j, j);
    for (let k = 0; k < j; k++) column.addScaled(negate(conjugate(a.get(j, k))), a.column(k, j));
    if (!(a.real(j, j) > 0)) return j + 1;
    const root = complex(Math.sqrt(a.real(j, j)));
    column.update((value, i) => (i === 0 ? root : divide(value, root)));
  }
  return 0;
}

/** As `getrf`. Pivots count from 1, and `info` names the first that is zero. */
export function factorLu(a: Matrix): { pivots: number[]; info: number } {
  const pivots: number[] = [];
  let info = 0;
  for (let j = 0; j < Math.min(a.rows, a.columns); j++) {
    const row = j + a.column(j, j).largestAt(abs1);
    pivots.push(row + 1);
    const pivot = a.get(row, j);
    if (isZero(pivot)) {
      info ||= j + 1;
      continue;
    }
    if (row !== j) a.row(j).swap(a.row(row));
    const multipliers = a.column(j, j + 1).update((value) => divide(value, pivot));
    for (let k = j + 1; k < a.columns; k++) a.column(k, j + 1).addScaled(negate(a.get(j, k)), multipliers);
  }
  return { pivots, info };
}

/** Overwrites `b` with the solution of `a x = b`, reading only one triangle of `a`. */
export function solveTriangular(a: Matrix, b: Matrix, lower: boolean, unitDiagonal: boolean): void {
  const [triangle, sides] = lower ? [a, b] : [a.reversed(), b.reversed()];
  for (let k = 0; k < sides.columns; k++) {
    const x = sides.column(k);
    for (let j = 0; j < x.length; j++) {
      if (!unitDiagonal) x.set(j, divide(x.get(j), triangle.get(j, j)));
      x.slice(j + 1).addScaled(negate(x.get(j)), triangle.column(j, j + 1));
    }
  }
}

/**
 * As `gtsv`, with partial pivoting. Row `i` of the matrix is `lower[i], diagonal[i], upper[i]`. Overwrites `b` with the
 * solution and returns 0, or returns the position from 1 of a zero pivot.
 */
export function solveTridiagonal(lower: Vector, diagonal: Vector, upper: Vector, b: Matrix): number {
  const size = diagonal.length;
  // Each row starts at the column being eliminated, and an exchange of rows can fill its third place.
  const rows = Array.from({ length: size }, (_, i) => {
    const right = i + 1 < size ? upper.get(i) : ZERO;
    return i === 0 ? [diagonal.get(i), right, ZERO] : [lower.get(i), diagonal.get(i), right];
  });
  for (let i = 0; i < size; i++) {
    if (i + 1 < size && abs1(rows[i][0]) < abs1(rows[i + 1][0])) {
      [rows[i], rows[i + 1]] = [rows[i + 1], rows[i]];
      b.row(i).swap(b.row(i + 1));
    }
    if (isZero(rows[i][0])) return i + 1;
    if (i + 1 === size) break;
    const factor = divide(rows[i + 1][0], rows[i][0]);
    rows[i + 1] = [...[1, 2].map((k) => subtract(rows[i + 1][k], multiply(factor, rows[i][k]))), ZERO];
    b.row(i + 1).addScaled(negate(factor), b.row(i));
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = 1; k <= 2 && i + k < size; k++) b.row(i).addScaled(negate(rows[i][k]), b.row(i + k));
    b.row(i).update((value) => divide(value, rows[i][0]));
  }
  return 0;
}
