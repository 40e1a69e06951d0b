import { makeReflector, productOfReflectors } from "./householder.js";
import { type Matrix, realParts, unitOf, Vector, withColumnOrder } from "./matrix.js";
import { add, complex, conjugate, givens, multiply, negate, TINY, times, ULP, withSignOf } from "./scalar.js";

/** The Hermitian matrix that one triangle of `a` stands for. */
export function hermitianFrom(a: Matrix, lower: boolean): Matrix {
  return a.map((value, i, j) => (i === j ? complex(value.re) : i > j === lower ? value : conjugate(a.get(j, i))));
}

export interface Tridiagonal {
  readonly diagonal: Float64Array;
  readonly offDiagonal: Float64Array;
  readonly taus: Vector;
}

/** As `hetrd` on the lower triangle, which alone is read and written. */
export function tridiagonalize(a: Matrix): Tridiagonal {
  const taus = Vector.zeros(Math.max(a.rows - 1, 0), a.isComplex).update((_, j) => {
    const { v, tau } = makeReflector(a.column(j, j + 1));
    const rest = a.block(j + 1, j + 1);
    // Hᴴ A H = A - v wᴴ - w vᴴ, with w = p - (tau/2)(pᴴ v) v and p = tau A v.
    const w = Vector.zeros(v.length, a.isComplex);
    for (let k = 0; k < v.length; k++) {
      rest.set(k, k, complex(rest.real(k, k)));
      w.slice(k).addScaled(v.get(k), rest.column(k, k));
      w.set(k, add(w.get(k), rest.column(k, k + 1).dot(v.slice(k + 1))));
    }
    w.update((value) => multiply(tau, value));
    w.addScaled(times(multiply(tau, w.dot(v)), -0.5), v);
    for (let k = 0; k < v.length; k++) {
      rest.column(k, k).addScaled(negate(conjugate(w.get(k))), v.slice(k));
      rest.column(k, k).addScaled(negate(conjugate(v.get(k))), w.slice(k));
    }
    return tau;
  });
  const diagonal = realParts(a.diagonal().update(({ re }) => complex(re)));
  return { diagonal, offDiagonal: diagonal.subarray(1).map((_, j) => a.real(j + 1, j)), taus };
}

/** Convergence is cubic, so this many sweeps for each value means that it will not come. */
export const SWEEPS_PER_VALUE = 30;

/** The eigenvalue of [[a, b], [b, c]] that is nearer to `c`. */
export function wilkinsonShift(a: number, b: number, c: number): number {
  if (b === 0) return c;
  const half = (a - c) / 2;
  return c - b * (b / (half + withSignOf(Math.hypot(half, b), half)));
}

/** Implicit QR sweeps that diagonalise a real tridiagonal matrix. Tells whether they converged. */
function diagonalize({ diagonal: d, offDiagonal: e }: Tridiagonal, vectors: Matrix | undefined): boolean {
  const isNegligible = (i: number) =>
    Math.abs(e[i]) <= (ULP / 2) * (Math.abs(d[i]) + Math.abs(d[i + 1])) + Math.sqrt(TINY);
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
    let lead = d[first] - wilkinsonShift(d[last - 1], e[last - 1], d[last]);
    let bulge = e[first];
    for (let i = first; i < last; i++) {
      const { cos, sin, length } = givens(lead, bulge);
      if (i > first) e[i - 1] = length;
      const mixed = sin * (d[i + 1] - d[i]) + 2 * cos * e[i];
      d[i] += sin * mixed;
      d[i + 1] -= sin * mixed;
      e[i] = cos * mixed - e[i];
      lead = e[i];
      if (i + 1 < last) {
        bulge = sin * e[i + 1];
        e[i + 1] *= cos;
      }
      vectors?.column(i).rotate(vectors.column(i + 1), cos, sin);
    }
  }
  return true;
}

/** The eigenvalues of a Hermitian matrix in ascending order, or nothing if it is not finite. */
export function hermitianEigen(
  matrix: Matrix,
  wantVectors: boolean,
): { values: number[]; vectors: Matrix | undefined } | undefined {
  if (!Number.isFinite(matrix.maxAbs())) return undefined;
  const unit = unitOf(matrix);
  const a = matrix.map((value) => times(value, 1 / unit));
  const tridiagonal = tridiagonalize(a);
  const vectors = wantVectors ? productOfReflectors(a, tridiagonal.taus, a.rows, 1) : undefined;
  if (!diagonalize(tridiagonal, vectors)) return undefined;
  const { diagonal } = tridiagonal;
  const order = [...diagonal.keys()].sort((i, j) => diagonal[i] - diagonal[j]);
  return { values: order.map((i) => diagonal[i] * unit), vectors: vectors && withColumnOrder(vectors, order) };
}
