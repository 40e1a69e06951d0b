import { adjointOf, eliminateColumn, reflectLeft, reflectRight, storedReflector } from "./householder.js";
import { type Matrix, realVector, Vector } from "./matrix.js";
import { abs } from "./scalar.js";

/** As `geqrf`: leaves R and the reflectors in `a`, and returns their factors. */
export function factorQr(a: Matrix): Vector {
  return Vector.zeros(Math.min(a.rows, a.columns), a.isComplex).update((_, j) => eliminateColumn(a, j));
}

/** As `geqp3`: the columns that `leading` marks go first, and then always the longest. `order` counts from 1. */
export function factorPivotedQr(a: Matrix, leading: ArrayLike<number>): { order: number[]; taus: Vector } {
  const order = Array.from(leading, (_, j) => j + 1);
  const exchange = (i: number, j: number) => {
    a.column(i).swap(a.column(j));
    [order[i], order[j]] = [order[j], order[i]];
  };
  let fixed = 0;
  for (let j = 0; j < a.columns; j++) if (leading[j] !== 0) exchange(fixed++, j);
  const taus = Vector.zeros(Math.min(a.rows, a.columns), a.isComplex).update((_, j) => {
    if (j >= fixed) {
      const norms = order.slice(j).map((_, k) => a.column(j + k, j).norm());
      exchange(j, j + realVector(norms).largestAt(abs));
    }
    return eliminateColumn(a, j);
  });
  return { order, taus };
}

/** As `ormqr`: multiplies `c` by Q or its adjoint, from the left or the right. */
export function multiplyByQ(packed: Matrix, taus: Vector, c: Matrix, left: boolean, adjoint: boolean): void {
  for (let step = 0; step < taus.length; step++) {
    const j = left === adjoint ? step : taus.length - 1 - step;
    const stored = storedReflector(packed.column(j, j), taus.get(j));
    const reflector = adjoint ? adjointOf(stored) : stored;
    if (left) reflectLeft(reflector, c.block(j, 0));
    else reflectRight(c.block(0, j), reflector);
  }
}
