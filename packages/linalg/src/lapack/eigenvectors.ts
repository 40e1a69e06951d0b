import { makeReflector } from "./householder.js";
import { Matrix, Vector } from "./matrix.js";
import {
  abs,
  abs1,
  complex,
  conjugate,
  divide,
  multiply,
  negate,
  ONE,
  subtract,
  TINY,
  times,
  ULP,
  ZERO,
} from "./scalar.js";
import { eigenvaluesOf, type Schur, transform } from "./schur.js";

/** The complex Schur form, which splits each 2 by 2 block of a real one. */
function complexForm(realT: Matrix, realZ: Matrix, values: Vector): { t: Matrix; z: Matrix } {
  const [t, z] = [realT, realZ].map((matrix) => matrix.map((value) => value, true));
  if (realT.isComplex) return { t, z };
  for (let k = 0; k < t.rows; k++) {
    const { im } = values.get(k);
    if (im <= 0) continue;
    const blockEigenvector = Vector.zeros(2, true).update((_, i) => (i === 0 ? t.get(k, k + 1) : complex(0, im)));
    transform(t, z, makeReflector(blockEigenvector), k, k + 2);
    t.set(k + 1, k, ZERO);
  }
  return { t, z };
}

/** Entries are scaled down from here on, so that a run of tiny pivots cannot overflow. */
const GROWTH_LIMIT = 2 ** 30;

/** The eigenvector of upper triangular `t` for its `k`th eigenvalue, by back substitution, in the basis `z`. */
function eigenvector(t: Matrix, z: Matrix, k: number): Vector {
  const value = t.get(k, k);
  // A repeated eigenvalue is moved by a rounding error, as in `trevc`.
  const leastPivot = Math.max(ULP * abs1(value), TINY);
  const x = Vector.zeros(k + 1, true);
  x.set(k, ONE);
  for (let j = k; j >= 0; j--) {
    const pivot = subtract(t.get(j, j), value);
    if (j < k) x.set(j, divide(x.get(j), abs1(pivot) < leastPivot ? complex(leastPivot) : pivot));
    const size = abs1(x.get(j));
    if (size > GROWTH_LIMIT) x.update((entry) => times(entry, 1 / size));
    x.slice(0, j).addScaled(negate(x.get(j)), t.column(j));
  }
  const result = Vector.zeros(z.rows, true);
  for (let j = 0; j <= k; j++) result.addScaled(x.get(j), z.column(j));
  return result;
}

/** As `geev` gives them: of length 1, with the largest element real. */
function normalize(vector: Vector, isReal: boolean): Vector {
  if (isReal) vector.update(({ re }) => complex(re));
  const at = vector.largestAt(abs);
  const largest = vector.get(at);
  const phase = isReal ? ONE : divide(conjugate(largest), complex(abs(largest)));
  const norm = complex(vector.norm());
  vector.update((value) => divide(multiply(value, phase), norm));
  vector.set(at, complex(vector.get(at).re));
  return vector;
}

/** A complex matrix whose columns are the right or the left eigenvectors. */
export function eigenvectorsOf(schur: Schur, basis: Matrix, side: "left" | "right"): Matrix {
  const size = schur.t.rows;
  const values = eigenvaluesOf(schur.t);
  const { t, z } = complexForm(schur.t, basis, values);
  // The left eigenvectors are the right ones of the adjoint, which is upper triangular when read backwards.
  const backwards = side === "left" ? t.adjoint().reversed() : undefined;
  const vectors = Matrix.zeros(size, size, true);
  for (let k = 0; k < size; k++) {
    const { im } = values.get(k);
    if (!schur.t.isComplex && im < 0) {
      vectors.column(k).update((_, i) => conjugate(vectors.get(i, k - 1)));
      continue;
    }
    const vector = backwards ? eigenvector(backwards, z.reversed(), size - 1 - k).reversed() : eigenvector(t, z, k);
    vector.update((value, i) => times(value, backwards ? 1 / schur.scales[i] : schur.scales[i]));
    vectors.column(k).addScaled(ONE, normalize(vector, !schur.t.isComplex && im === 0));
  }
  return vectors;
}
