import { SWEEPS_PER_VALUE } from "./hermitian.js";
import { equilibrate, isolateEigenvalues, reduceToHessenberg } from "./hessenberg.js";
import {
  adjointOf,
  makeReflector,
  productOfReflectors,
  type Reflector,
  reflectLeft,
  reflectRight,
} from "./householder.js";
import { type Matrix, realVector, unitOf, Vector } from "./matrix.js";
import {
  abs1,
  add,
  type Complex,
  complex,
  divide,
  isZero,
  multiply,
  sqrt,
  subtract,
  TINY,
  times,
  ULP,
  withSignOf,
  ZERO,
} from "./scalar.js";

/** Every so many sweeps without a deflation, an arbitrary shift breaks a cycle. */
const EXCEPTIONAL_PERIOD = 10;

/** Whether the subdiagonal element in row `k` can be dropped, by the test of Ahues and Tisseur. */
function isNegligible(t: Matrix, k: number): boolean {
  const size = (i: number, j: number) => (j >= 0 && i < t.rows ? abs1(t.get(i, j)) : 0);
  const below = size(k, k - 1);
  if (below <= TINY) return true;
  if (below > ULP * (size(k - 1, k - 1) + size(k, k) || size(k - 1, k - 2) + size(k + 1, k))) return false;
  const gap = abs1(subtract(t.get(k - 1, k - 1), t.get(k, k)));
  return below * size(k - 1, k) <= Math.max(TINY, ULP * size(k, k) * gap);
}

/** The eigenvalue of the 2 by 2 block that ends at `last` which is nearer to its last element. */
function nearerEigenvalue(t: Matrix, last: number): Complex {
  const corner = t.get(last, last);
  const product = multiply(t.get(last - 1, last), t.get(last, last - 1));
  if (isZero(product)) return corner;
  const half = times(subtract(t.get(last - 1, last - 1), corner), 0.5);
  const root = sqrt(add(multiply(half, half), product));
  const sameWay = half.re * root.re + half.im * root.im >= 0;
  return subtract(corner, divide(product, sameWay ? add(half, root) : subtract(half, root)));
}

function chooseShift(t: Matrix, first: number, last: number, sweeps: number): Complex {
  if (sweeps % EXCEPTIONAL_PERIOD !== 0) return nearerEigenvalue(t, last);
  const atBottom = sweeps % (2 * EXCEPTIONAL_PERIOD) === 0;
  const row = atBottom ? last : first + 1;
  const next = t.isComplex ? row : row + (atBottom ? -1 : 1);
  const size = abs1(t.get(row, row - 1)) + abs1(t.get(next, next - 1));
  const anchor = atBottom ? last : first;
  return add(t.get(anchor, anchor), complex(0.75 * size, 0.66 * size));
}

/** The first column of T - shift, or for a real matrix of (T - shift)(T - conj shift), up to a factor. */
function shiftedColumn(t: Matrix, k: number, shift: Complex): Vector {
  if (t.isComplex)
    return t
      .column(k, k, k + 2)
      .copy()
      .update((value, i) => (i === 0 ? subtract(value, shift) : value));
  const lead = t.real(k, k) - shift.re;
  const unit = Math.abs(lead) + Math.abs(shift.im) + Math.abs(t.real(k + 1, k));
  const below = t.real(k + 1, k) / unit;
  return realVector([
    below * t.real(k, k + 1) + lead * (lead / unit) + shift.im * (shift.im / unit),
    below * (lead + t.real(k + 1, k + 1) - shift.re),
    below * t.real(k + 2, k + 1),
  ]);
}

/** `t = Hᴴ t H` and `z = z H`, for a reflector on the rows from `k`; below row `end`, `t` is zero in its columns. */
export function transform(t: Matrix, z: Matrix | undefined, reflector: Reflector, k: number, end: number): void {
  const stop = k + reflector.v.length;
  reflectLeft(adjointOf(reflector), t.block(k, k, stop));
  reflectRight(t.block(0, k, end, stop), reflector);
  if (z) reflectRight(z.block(0, k, z.rows, stop), reflector);
}

/** Francis's implicit QR sweep: starts a bulge at `first` and chases it off the bottom. */
function sweep(t: Matrix, z: Matrix | undefined, first: number, last: number, shift: Complex): void {
  const start = shiftedColumn(t, first, shift);
  for (let k = first; k < last; k++) {
    const bulge = k === first ? start : t.column(k - 1, k, Math.min(k + start.length, last + 1));
    const reflector = makeReflector(bulge);
    bulge.slice(1).update(() => ZERO);
    transform(t, z, reflector, k, Math.min(k + start.length, last) + 1);
  }
}

/** As `lanv2`: makes the real 2 by 2 block at `k` triangular, or if its eigenvalues are complex, evens its diagonal. */
function standardizeBlock(t: Matrix, z: Matrix | undefined, k: number): void {
  const rotate = (x: number, y: number) => {
    const [cos, sin] = [x / Math.hypot(x, y), y / Math.hypot(x, y)];
    t.row(k, k).rotate(t.row(k + 1, k), cos, sin);
    t.column(k, 0, k + 2).rotate(t.column(k + 1, 0, k + 2), cos, sin);
    z?.column(k).rotate(z.column(k + 1), cos, sin);
  };
  const entries = () => [(t.real(k, k) - t.real(k + 1, k + 1)) / 2, t.real(k, k + 1), t.real(k + 1, k)];
  let [half, above, below] = entries();
  if (half !== 0 && half * half + above * below < 0) {
    const sum = above + below;
    const length = Math.hypot(sum, 2 * half);
    const cos = Math.sqrt((1 + Math.abs(sum) / length) / 2);
    rotate(cos, withSignOf(-half / (length * cos), sum));
    const mean = complex((t.real(k, k) + t.real(k + 1, k + 1)) / 2);
    t.set(k, k, mean);
    t.set(k + 1, k + 1, mean);
    [half, above, below] = entries();
  }
  const discriminant = half * half + above * below;
  if (below === 0 || discriminant < 0) return;
  rotate(above === 0 ? 0 : half + withSignOf(Math.sqrt(discriminant), half), above === 0 ? 1 : below);
  t.set(k + 1, k, ZERO);
}

/** Takes a Hessenberg matrix to Schur form, and tells whether that converged. */
function triangularize(t: Matrix, z: Matrix | undefined): boolean {
  let sweeps = 0;
  for (let last = t.rows - 1; last > 0; ) {
    let first = last;
    while (first > 0 && !isNegligible(t, first)) first--;
    if (first > 0) t.set(first, first - 1, ZERO);
    if (last - first >= (t.isComplex ? 1 : 2)) {
      if (++sweeps > SWEEPS_PER_VALUE * Math.max(t.rows, 10)) return false;
      sweep(t, z, first, last, chooseShift(t, first, last, sweeps));
      continue;
    }
    if (first < last) standardizeBlock(t, z, first);
    last = first - 1;
    sweeps = 0;
  }
  return true;
}

/**
 * `matrix = unit (S z) t (S z)⁻¹`, where `z` is unitary and S has `scales` on its diagonal. A real `t` has a 2 by 2
 * block on its diagonal for each pair of complex eigenvalues.
 */
export interface Schur {
  readonly t: Matrix;
  readonly z: Matrix | undefined;
  readonly scales: readonly number[];
  readonly unit: number;
}

/** The scales are 1 unless the matrix is to be `balanced`. Gives nothing for a matrix that is not finite. */
export function schurDecomposition(
  matrix: Matrix,
  options: { vectors: boolean; balanced: boolean },
): Schur | undefined {
  if (!Number.isFinite(matrix.maxAbs())) return undefined;
  const unit = unitOf(matrix);
  const a = matrix.map((value) => times(value, 1 / unit));
  const balance = isolateEigenvalues(a);
  if (options.balanced) equilibrate(a, balance);
  const taus = reduceToHessenberg(a, balance.start, balance.end);
  const q = options.vectors ? productOfReflectors(a, taus, a.rows, 1) : undefined;
  const t = a.map((value, i, j) => (i > j + 1 ? ZERO : value));
  if (!triangularize(t, q)) return undefined;
  const sources = balance.order.map((_, row) => balance.order.indexOf(row));
  return { t, z: q?.map((_, i, j) => q.get(sources[i], j)), scales: sources.map((i) => balance.scales[i]), unit };
}

/** The eigenvalues of a Schur form. Of a conjugate pair, the one above the real axis comes first. */
export function eigenvaluesOf(t: Matrix): Vector {
  const imaginary = (k: number) =>
    k < 0 || k + 1 >= t.rows ? 0 : Math.sqrt(Math.abs(t.real(k, k + 1))) * Math.sqrt(Math.abs(t.real(k + 1, k)));
  return Vector.zeros(t.rows, true).update((_, k) => add(t.get(k, k), complex(0, imaginary(k) - imaginary(k - 1))));
}
