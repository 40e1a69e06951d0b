import { Batched, type Binding } from "./call.js";
import { factorCholesky, factorLu, solveTriangular, solveTridiagonal } from "./elimination.js";
import { productOfReflectors } from "./householder.js";
import { realParts, realVector } from "./matrix.js";
import { factorPivotedQr, factorQr, multiplyByQ } from "./qr.js";
import { conjugate, multiply, ONE } from "./scalar.js";

/** a -> factor, info */
export const potrf: Binding = (call) => {
  const [n] = call.sizeOf(0);
  const [input, factor, info] = [call.operand(0, [n, n]), call.result(0, [n, n]), call.info(1)];
  const lower = call.letter("uplo", "LU") === "L";
  return (i) => {
    const a = input.load(i);
    info.fill(i, factorCholesky(lower ? a : a.transposed()));
    factor.store(i, a);
  };
};

/** a, b -> x. Older exports also pass a scalar that multiplies b. */
export const trsm: Binding = (call) => {
  const [m, n] = call.sizeOf(1);
  const left = call.letter("side", "LR") === "L";
  const operation = call.letter("trans_x", "NTC");
  const unitDiagonal = call.letter("diag", "NU") === "U";
  // x op(a) = b is op(a)ᵀ xᵀ = bᵀ.
  const transposed = (operation === "N") !== left;
  const lower = (call.letter("uplo", "LU") === "L") !== transposed;
  const triangle = call.operand(0, left ? [m, m] : [n, n]);
  const [sides, solution] = [call.operand(1, [m, n]), call.result(0, [m, n])];
  const alpha = call.operands.length > 2 ? new Batched(call.operands[2], []).load(0).get(0, 0) : ONE;
  return (i) => {
    const a = operation === "C" ? triangle.load(i).map(conjugate) : triangle.load(i);
    const b = alpha === ONE ? sides.load(i) : sides.load(i).map((value) => multiply(alpha, value));
    solveTriangular(transposed ? a.transposed() : a, left ? b : b.transposed(), lower, unitDiagonal);
    solution.store(i, b);
  };
};

/** a -> lu, pivots, info */
export const getrf: Binding = (call) => {
  const [m, n] = call.sizeOf(0);
  const [input, factors] = [call.operand(0, [m, n]), call.result(0, [m, n])];
  const [pivots, info] = [call.result(1, [Math.min(m, n)], "s32"), call.info(2)];
  return (i) => {
    const a = input.load(i);
    const lu = factorLu(a);
    factors.store(i, a);
    pivots.storeVector(i, realVector(lu.pivots));
    info.fill(i, lu.info);
  };
};

/** lower, diagonal, upper, b -> three scratch, x, info */
export const gtsv: Binding = (call) => {
  const [n, count] = call.sizeOf(3);
  const [lower, diagonal, upper] = [0, 1, 2].map((index) => call.operand(index, [n]));
  const [sides, solution, info] = [call.operand(3, [n, count]), call.result(3, [n, count]), call.info(4)];
  return (i) => {
    const b = sides.load(i);
    info.fill(i, solveTridiagonal(lower.loadVector(i), diagonal.loadVector(i), upper.loadVector(i), b));
    solution.store(i, b);
  };
};

/** a -> R and reflectors, tau */
export const geqrf: Binding = (call) => {
  const [m, n] = call.sizeOf(0);
  const [input, packed, taus] = [call.operand(0, [m, n]), call.result(0, [m, n]), call.result(1, [Math.min(m, n)])];
  return (i) => {
    const a = input.load(i);
    taus.storeVector(i, factorQr(a));
    packed.store(i, a);
  };
};

/** a, leading columns -> R and reflectors, column order, tau */
export const geqp3: Binding = (call) => {
  const [m, n] = call.sizeOf(0);
  const [input, leading] = [call.operand(0, [m, n]), call.operand(1, [n], "s32")];
  const [packed, order, taus] = [call.result(0, [m, n]), call.result(1, [n], "s32"), call.result(2, [Math.min(m, n)])];
  return (i) => {
    const a = input.load(i);
    const qr = factorPivotedQr(a, realParts(leading.loadVector(i)));
    packed.store(i, a);
    order.storeVector(i, realVector(qr.order));
    taus.storeVector(i, qr.taus);
  };
};

/** reflectors, tau -> q */
export const orgqr: Binding = (call) => {
  const [[m, n], [k]] = [call.sizeOf(0), call.sizeOf(1, 1)];
  if (k > n || n > m) throw call.fail(`expected rows ≥ columns ≥ reflectors, got ${m}, ${n} and ${k}`);
  const [packed, taus, q] = [call.operand(0, [m, n]), call.operand(1, [k]), call.result(0, [m, n])];
  return (i) => q.store(i, productOfReflectors(packed.load(i), taus.loadVector(i), n));
};

/** reflectors, tau, c -> the product of c and Q */
export const ormqr: Binding = (call) => {
  const [[, width], [k], [m, n]] = [call.sizeOf(0), call.sizeOf(1, 1), call.sizeOf(2)];
  const [left, adjoint] = [call.integer("left") !== 0, call.integer("transpose") !== 0];
  const order = left ? m : n;
  if (k > Math.min(order, width)) throw call.fail(`expected at most ${Math.min(order, width)} reflectors, got ${k}`);
  const [packed, taus] = [call.operand(0, [order, width]), call.operand(1, [k])];
  const [input, product] = [call.operand(2, [m, n]), call.result(0, [m, n])];
  return (i) => {
    const c = input.load(i);
    multiplyByQ(packed.load(i), taus.loadVector(i), c, left, adjoint);
    product.store(i, c);
  };
};
