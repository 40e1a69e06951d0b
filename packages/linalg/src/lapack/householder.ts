import { Matrix, Vector } from "./matrix.js";
import {
  abs,
  type Complex,
  complex,
  conjugate,
  divide,
  isZero,
  multiply,
  negate,
  ONE,
  withSignOf,
  ZERO,
} from "./scalar.js";

/** The matrix `I - tau v vᴴ`, where the first element of `v` is 1. */
export interface Reflector {
  readonly v: Vector;
  readonly tau: Complex;
}

export const adjointOf = ({ v, tau }: Reflector): Reflector => ({ v, tau: conjugate(tau) });

/** The reflector that LAPACK keeps in `packed`, whose first element stands for the 1. */
export function storedReflector(packed: Vector, tau: Complex): Reflector {
  const v = packed.copy();
  v.set(0, ONE);
  return { v, tau };
}

/** A smaller column is scaled up first: among the subnormals its norm has too few bits for an orthogonal reflector. */
const TINY = 2 ** -900;

/** As `larfg`: the reflector whose adjoint takes `x` to (beta, 0, ...). Leaves the real beta and the tail of v in `x`. */
export function makeReflector(x: Vector): Reflector {
  const alpha = x.get(0);
  const tail = x.slice(1);
  const tailNorm = tail.norm();
  if (tailNorm === 0 && alpha.im === 0) return storedReflector(x, ZERO);
  const beta = -withSignOf(Math.hypot(abs(alpha), tailNorm), alpha.re);
  if (Math.abs(beta) < TINY) {
    x.update((value) => multiply(value, complex(1 / TINY)));
    const reflector = makeReflector(x);
    x.set(0, multiply(x.get(0), complex(TINY)));
    return reflector;
  }
  const pivot = complex(alpha.re - beta, alpha.im);
  tail.update((value) => divide(value, pivot));
  x.set(0, complex(beta));
  return storedReflector(x, divide(negate(pivot), complex(beta)));
}

/** `a = H a` */
export function reflectLeft({ v, tau }: Reflector, a: Matrix): void {
  if (isZero(tau)) return;
  for (let j = 0; j < a.columns; j++) {
    const column = a.column(j);
    column.addScaled(negate(multiply(tau, v.dot(column))), v);
  }
}

/** `a = a H` */
export function reflectRight(a: Matrix, { v, tau }: Reflector): void {
  if (isZero(tau)) return;
  const image = Vector.zeros(a.rows, a.isComplex);
  for (let j = 0; j < a.columns; j++) image.addScaled(v.get(j), a.column(j));
  for (let j = 0; j < a.columns; j++) a.column(j).addScaled(negate(multiply(tau, conjugate(v.get(j)))), image);
}

/** Clears column `j` of `a` below the diagonal, and keeps the reflector there. */
export function eliminateColumn(a: Matrix, j: number): Complex {
  const reflector = makeReflector(a.column(j, j));
  reflectLeft(adjointOf(reflector), a.block(j, j + 1));
  return reflector.tau;
}

/** The first `columns` columns of the product of the reflectors that `packed` keeps from its `shift`th subdiagonal down. */
export function productOfReflectors(packed: Matrix, taus: Vector, columns: number, shift = 0): Matrix {
  const q = Matrix.identity(packed.rows, columns, packed.isComplex);
  for (let j = taus.length - 1; j >= 0; j--) {
    reflectLeft(storedReflector(packed.column(j, j + shift), taus.get(j)), q.block(j + shift, j + shift));
  }
  return q;
}
