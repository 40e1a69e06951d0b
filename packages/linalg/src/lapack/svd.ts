import { SWEEPS_PER_VALUE, wilkinsonShift } from "./hermitian.js";
import { eliminateColumn, makeReflector, productOfReflectors, reflectRight } from "./householder.js";
import { type Matrix, realParts, unitOf, Vector, withColumnOrder } from "./matrix.js";
import { conjugate, givens, negate, times, ULP } from "./scalar.js";

/** `u B vᴴ`, where B is real and has the diagonal `d` and the superdiagonal `e`. */
interface Bidiagonal {
  readonly d: Float64Array;
  readonly e: Float64Array;
  readonly u: Matrix | undefined;
  readonly v: Matrix | undefined;
}

export type SingularVectors = "none" | "thin" | "full";

/** For a matrix that is not wider than tall. */
function bidiagonalize(a: Matrix, wanted: SingularVectors): Bidiagonal {
  const size = a.columns;
  const leftTaus = Vector.zeros(size, a.isComplex);
  const rightTaus = Vector.zeros(Math.max(size - 1, 0), a.isComplex);
  for (let j = 0; j < size; j++) {
    leftTaus.set(j, eliminateColumn(a, j));
    if (j + 1 === size) break;
    const reflector = makeReflector(a.row(j, j + 1).update(conjugate));
    reflectRight(a.block(j + 1, j + 1), reflector);
    rightTaus.set(j, reflector.tau);
  }
  const d = realParts(a.diagonal());
  const e = d.subarray(1).map((_, j) => a.real(j, j + 1));
  if (wanted === "none") return { d, e, u: undefined, v: undefined };
  const u = productOfReflectors(a, leftTaus, wanted === "full" ? a.rows : size);
  return { d, e, u, v: productOfReflectors(a.transposed(), rightTaus, size, 1) };
}

function rotateColumns(vectors: Matrix | undefined, i: number, j: number, cos: number, sin: number): void {
  vectors?.column(i).rotate(vectors.column(j), cos, sin);
}

/** With a zero at `d[zero]`, rotates away the rest of its row, which splits the matrix. */
function clearRow({ d, e, u }: Bidiagonal, zero: number, last: number): void {
  let stray = e[zero];
  e[zero] = 0;
  for (let i = zero + 1; i <= last; i++) {
    const { cos, sin, length } = givens(d[i], stray);
    d[i] = length;
    rotateColumns(u, i, zero, cos, sin);
    if (i === last) break;
    stray = -sin * e[i];
    e[i] *= cos;
  }
}

/** With a zero at `d[last]`, rotates away the rest of its column. */
function clearColumn({ d, e, v }: Bidiagonal, first: number, last: number): void {
  let stray = e[last - 1];
  e[last - 1] = 0;
  for (let i = last - 1; i >= first; i--) {
    const { cos, sin, length } = givens(d[i], stray);
    d[i] = length;
    rotateColumns(v, i, last, cos, sin);
    if (i === first) break;
    stray = -sin * e[i - 1];
    e[i - 1] *= cos;
  }
}

/** Golub and Kahan's step: a shifted QR sweep over BᵀB, done on B itself. */
function sweep({ d, e, u, v }: Bidiagonal, first: number, last: number): void {
  const above = last - 1 > first ? e[last - 2] : 0;
  const shift = wilkinsonShift(
    d[last - 1] ** 2 + above ** 2,
    d[last - 1] * e[last - 1],
    d[last] ** 2 + e[last - 1] ** 2,
  );
  let lead = d[first] ** 2 - shift;
  let bulge = d[first] * e[first];
  for (let i = first; i < last; i++) {
    const right = givens(lead, bulge);
    if (i > first) e[i - 1] = right.length;
    const upper = right.cos * e[i] - right.sin * d[i];
    const lower = right.cos * d[i + 1];
    const left = givens(right.cos * d[i] + right.sin * e[i], right.sin * d[i + 1]);
    d[i] = left.length;
    lead = left.cos * upper + left.sin * lower;
    e[i] = lead;
    d[i + 1] = left.cos * lower - left.sin * upper;
    if (i + 1 < last) {
      bulge = left.sin * e[i + 1];
      e[i + 1] *= left.cos;
    }
    rotateColumns(v, i, i + 1, right.cos, right.sin);
    rotateColumns(u, i, i + 1, left.cos, left.sin);
  }
}

/** Tells whether it converged. The matrix has been scaled, so its norm is about 1 or more. */
function diagonalize(bidiagonal: Bidiagonal): boolean {
  const { d, e } = bidiagonal;
  const isNegligible = (i: number) => Math.abs(e[i]) <= (ULP / 2) * (Math.abs(d[i]) + Math.abs(d[i + 1]));
  let sweeps = SWEEPS_PER_VALUE * d.length;
  for (let last = d.length - 1; last > 0; ) {
    let first = last;
    while (first > 0 && !isNegligible(first - 1)) first--;
    if (first > 0) e[first - 1] = 0;
    if (first === last) {
      last--;
      continue;
    }
    if (sweeps-- === 0) return false;
    const zero = d.findIndex((value, i) => i >= first && i <= last && Math.abs(value) <= ULP / 16);
    if (zero < 0) {
      sweep(bidiagonal, first, last);
      continue;
    }
    d[zero] = 0;
    if (zero < last) clearRow(bidiagonal, zero, last);
    else clearColumn(bidiagonal, first, last);
  }
  return true;
}

/** `matrix = u diag(values) vᴴ` with the values in descending order, or nothing if it is not finite. */
export function singularValueDecomposition(
  matrix: Matrix,
  wanted: SingularVectors,
): { values: number[]; u: Matrix | undefined; v: Matrix | undefined } | undefined {
  if (!Number.isFinite(matrix.maxAbs())) return undefined;
  if (matrix.rows < matrix.columns) {
    const adjoint = singularValueDecomposition(matrix.adjoint(), wanted);
    return adjoint && { values: adjoint.values, u: adjoint.v, v: adjoint.u };
  }
  const unit = unitOf(matrix);
  const scaled = matrix.map((value) => times(value, 1 / unit));
  const bidiagonal = bidiagonalize(scaled, wanted);
  if (!diagonalize(bidiagonal)) return undefined;
  const { d, u, v } = bidiagonal;
  for (const [i, value] of d.entries()) if (value < 0) v?.column(i).update(negate);
  const order = [...d.keys()].sort((i, j) => Math.abs(d[j]) - Math.abs(d[i]));
  return {
    values: order.map((i) => Math.abs(d[i]) * unit),
    u: u && withColumnOrder(u, order),
    v: v && withColumnOrder(v, order),
  };
}
