import type { Batched, Binding, LapackCall } from "./call.js";
import { eigenvectorsOf } from "./eigenvectors.js";
import { hermitianEigen, hermitianFrom, tridiagonalize } from "./hermitian.js";
import { reduceToHessenberg } from "./hessenberg.js";
import { realVector, type Vector } from "./matrix.js";
import { complex, times } from "./scalar.js";
import { eigenvaluesOf, type Schur, schurDecomposition } from "./schur.js";
import { singularValueDecomposition } from "./svd.js";

/** Reports a matrix that is not finite, or an iteration that did not converge. */
function giveUp(index: number, info: Batched, results: readonly (Batched | undefined)[]): void {
  info.fill(index, 1);
  for (const result of results) result?.fill(index, Number.NaN);
}

/** a -> vectors, values, info */
export const syevd: Binding = (call) => {
  const [n] = call.sizeOf(0);
  const [input, vectors] = [call.operand(0, [n, n]), call.result(0, [n, n])];
  const [values, info] = [call.result(1, [n], call.realType), call.info(2)];
  const [lower, wantVectors] = [call.letter("uplo", "LU") === "L", call.letter("mode", "NV") === "V"];
  return (i) => {
    const eigen = hermitianEigen(hermitianFrom(input.load(i), lower), wantVectors);
    if (!eigen) return giveUp(i, info, [vectors, values]);
    values.storeVector(i, realVector(eigen.values));
    if (eigen.vectors) vectors.store(i, eigen.vectors);
  };
};

/** a -> reflectors, diagonal, off-diagonal, tau, info */
export const sytrd: Binding = (call) => {
  const [n] = call.sizeOf(0);
  const shorter = [Math.max(n - 1, 0)];
  const [input, packed, taus] = [call.operand(0, [n, n]), call.result(0, [n, n]), call.result(3, shorter)];
  const [diagonal, offDiagonal] = [call.result(1, [n], call.realType), call.result(2, shorter, call.realType)];
  const lower = call.letter("uplo", "LU") === "L";
  // The upper triangle is reduced from its last column, which is the lower algorithm read backwards.
  const inOrder = (vector: Vector) => (lower ? vector : vector.reversed());
  return (i) => {
    const a = input.load(i);
    const reduced = tridiagonalize(lower ? a : a.reversed());
    packed.store(i, a);
    diagonal.storeVector(i, inOrder(realVector(reduced.diagonal)));
    offDiagonal.storeVector(i, inOrder(realVector(reduced.offDiagonal)));
    taus.storeVector(i, inOrder(reduced.taus));
  };
};

/** a -> scratch, s, u, vt, info */
export const gesvd: Binding = (call) => {
  const [m, n] = call.sizeOf(0);
  const rank = Math.min(m, n);
  const mode = call.letter("mode", "ASN");
  const wanted = mode === "A" ? "full" : mode === "S" ? "thin" : "none";
  const [input, values, info] = [call.operand(0, [m, n]), call.result(1, [rank], call.realType), call.info(4)];
  const u = wanted === "none" ? undefined : call.result(2, [m, wanted === "full" ? m : rank]);
  const vt = wanted === "none" ? undefined : call.result(3, [wanted === "full" ? n : rank, n]);
  return (i) => {
    const svd = singularValueDecomposition(input.load(i), wanted);
    if (!svd) return giveUp(i, info, [values, u, vt]);
    values.storeVector(i, realVector(svd.values));
    if (svd.u) u?.store(i, svd.u);
    if (svd.v) vt?.store(i, svd.v.adjoint());
  };
};

/** a -> Hessenberg form and reflectors, tau, info */
export const gehrd: Binding = (call) => {
  const [n] = call.sizeOf(0);
  const [input, packed, taus] = [call.operand(0, [n, n]), call.result(0, [n, n]), call.result(1, [Math.max(n - 1, 0)])];
  const [low, high] = [call.integer("low"), call.integer("high")];
  if (low < 1 || high > n) throw call.fail(`expected 1 ≤ low and high ≤ ${n}, got ${low} and ${high}`);
  return (i) => {
    const a = input.load(i);
    taus.storeVector(i, reduceToHessenberg(a, low - 1, high));
    packed.store(i, a);
  };
};

/** The eigenvalues are one complex result from `first`, or for a real matrix two real ones. */
const eigenvalueResults = (call: LapackCall, first: number, n: number): Batched[] =>
  (call.isComplex ? [first] : [first, first + 1]).map((index) => call.result(index, [n]));

function storeEigenvalues([values, imaginary]: readonly Batched[], index: number, { t, unit }: Schur): void {
  const found = eigenvaluesOf(t).update((value) => times(value, unit));
  values.storeVector(index, found);
  imaginary?.storeVector(
    index,
    found.update(({ im }) => complex(im)),
  );
}

/** a -> eigenvalues, left vectors, right vectors, info */
export const geev: Binding = (call) => {
  const [n] = call.sizeOf(0);
  const input = call.operand(0, [n, n]);
  const values = eigenvalueResults(call, 0, n);
  const [left, right] = ["compute_left", "compute_right"].map((name, side) =>
    call.letter(name, "NV") === "V" ? call.result(values.length + side, [n, n], call.complexType) : undefined,
  );
  const info = call.info(values.length + 2);
  return (i) => {
    const schur = schurDecomposition(input.load(i), { vectors: Boolean(left ?? right), balanced: true });
    if (!schur) return giveUp(i, info, [...values, left, right]);
    storeEigenvalues(values, i, schur);
    if (!schur.z) return;
    left?.store(i, eigenvectorsOf(schur, schur.z, "left"));
    right?.store(i, eigenvectorsOf(schur, schur.z, "right"));
  };
};

/** a -> Schur form, Schur vectors, eigenvalues, the number of sorted eigenvalues (none are), info */
export const gees: Binding = (call) => {
  const [n] = call.sizeOf(0);
  call.letter("sort", "N");
  const [input, form] = [call.operand(0, [n, n]), call.result(0, [n, n])];
  const vectors = call.letter("mode", "NV") === "V" ? call.result(1, [n, n]) : undefined;
  const values = eigenvalueResults(call, 2, n);
  const info = call.info(values.length + 3);
  return (i) => {
    const schur = schurDecomposition(input.load(i), { vectors: vectors !== undefined, balanced: false });
    if (!schur) return giveUp(i, info, [form, vectors, ...values]);
    form.store(
      i,
      schur.t.map((value) => times(value, schur.unit)),
    );
    if (schur.z) vectors?.store(i, schur.z);
    storeEigenvalues(values, i, schur);
  };
};
