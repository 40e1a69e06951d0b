/** Eigenvalues and singular values of small matrices by Jacobi's rotations, which all the lanes of a vector take in step. */
import type { Value } from "../../kernel/loop/ir.js";
import { flipSign, signBit, withSignOf } from "../../kernel/math/primitives.js";
import type { Floats, Rotation } from "../floats.js";
import type { Item } from "../item.js";
import type { RoutineOf } from "../routine.js";
import { factorQr, productOfReflectors } from "./householder.js";
import { identity, type Matrix, range, readMatrix, transposed, writeMatrix } from "./matrix.js";

/** Convergence is quadratic, and takes fewer than ten. */
const MAX_SWEEPS = 40;

/** `a` divided by a unit near its largest element; zeros where it is not finite, so that the sweeps end. */
function normalized(f: Floats, a: Matrix): { scaled: Matrix; unit: Value; isFinite: Value } {
  const { b } = f;
  const all = [...new Set(a.flat())];
  const { unit, inverse } = f.unitOf(all.reduce((size, x) => f.larger(size, x), f.of(0)));
  const isFine = f.isFinite(all.reduce((sum, x) => b.mulAdd(x, 0, sum), f.of(0)));
  return { scaled: a.map((line) => line.map((x) => b.select(isFine, b.mul(x, inverse), 0))), unit, isFinite: isFine };
}

/** Whether `off` is too large to ignore beside two diagonal elements of a matrix whose largest element is about 1. */
function matters(f: Floats, off: Value, p: Value, q: Value): Value {
  const { b } = f;
  return b.compare("lt", b.mulAdd(b.add(f.abs(p), f.abs(q)), f.epsilon / 2, f.epsilon ** 2), f.abs(off));
}

/** The smaller rotation that makes [[p, off], [off, q]] diagonal, and what it adds to p and takes from q. None unless `isWanted`. */
function jacobiRotation(f: Floats, p: Value, off: Value, q: Value, isWanted: Value): Rotation & { change: Value } {
  const { b } = f;
  const half = b.mul(b.sub(p, q), 0.5);
  const radius = withSignOf(b, f.sqrt(b.mulAdd(half, half, b.mul(off, off))), half);
  const tan = b.select(isWanted, f.div(off, b.add(half, radius)), 0);
  const cos = f.div(1, f.sqrt(b.mulAdd(tan, tan, 1)));
  return { cos, sin: b.mul(tan, cos), change: b.mul(tan, off) };
}

function rotateLines(f: Floats, lines: Matrix, p: number, q: number, rotation: Rotation): void {
  if (lines.length === 0) return;
  const pairs = lines[p].map((x, k) => f.rotated(rotation, x, lines[q][k]));
  [lines[p], lines[q]] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
}

/** Rotates every pair of `order` positions in turn, until `step` says of none that it had work. Tells which lanes never got there. */
function sweepUntilDiagonal(
  { b, f, lanes }: Item,
  matrices: Matrix[],
  order: number,
  step: (current: Matrix[], p: number, q: number) => Value,
): { results: Matrix[]; hasFailed: Value } {
  const mapAll = (all: Matrix[], change: (x: Value) => Value) => all.map((a) => a.map((line) => line.map(change)));
  const variables = mapAll(matrices, (x) => b.variable(b.widen(x, lanes)));
  const [busy, sweeps] = [b.variable(b.widen(f.of(1), lanes)), b.variable(b.constant("i32", 0))];
  const isBusy = (): Value => b.compare("ne", b.read(busy), 0);
  b.while(
    () => b.op("and", b.any(isBusy()), b.compare("lt", b.read(sweeps), MAX_SWEEPS)),
    () => {
      const current = mapAll(variables, (x) => b.read(x));
      const worked = range(0, order).flatMap((p) => range(p + 1, order).map((q) => step(current, p, q)));
      const next = current.flat(2);
      for (const [i, variable] of variables.flat(2).entries()) b.assign(variable, next[i]);
      b.assign(
        busy,
        worked.reduce((flag, hasWorked) => b.select(hasWorked, 1, flag), f.of(0)),
      );
      b.assign(sweeps, b.add(b.read(sweeps), 1));
    },
  );
  return { results: mapAll(variables, (x) => b.read(x)), hasFailed: isBusy() };
}

/** Sorts lines by their first elements, and keeps equal ones in order. */
function sorted({ b }: Floats, lines: Matrix, descending: boolean): Matrix {
  const result = [...lines];
  for (const end of range(1, lines.length)) {
    for (const i of range(0, end).toReversed()) {
      const [x, y] = [result[i], result[i + 1]];
      const swaps = descending ? b.compare("lt", x[0], y[0]) : b.compare("lt", y[0], x[0]);
      result[i] = x.map((value, k) => b.select(swaps, y[k], value));
      result[i + 1] = y.map((value, k) => b.select(swaps, x[k], value));
    }
  }
  return result;
}

/** Writes `info`, and gives what turns a matrix to NaN where that is not 0. */
function reportFailure(item: Item, result: number, isFine: Value, hasFailed: Value): (a: Matrix) => Matrix {
  const { b } = item;
  const isBad = b.op("or", b.op("not", isFine), hasFailed);
  item.write(result, [], b.select(isBad, 1, 0));
  return (a) => a.map((line) => line.map((x) => b.select(isBad, Number.NaN, x)));
}

export function eigh(item: Item, { lower, vectors }: RoutineOf<"syevd">): void {
  const { b, f } = item;
  const [given, [n]] = [readMatrix(item), item.size];
  const symmetric = given.map((row, i) => row.map((x, j) => (i > j === lower ? x : given[j][i])));
  const { scaled, unit, isFinite: isFine } = normalized(f, symmetric);
  const triangle = scaled.map((row, i) => row.slice(0, i + 1));
  const { results, hasFailed } = sweepUntilDiagonal(
    item,
    [triangle, identity(f, vectors ? n : 0, n)],
    n,
    ([a, v], p, q) => {
      const isWanted = matters(f, a[q][p], a[p][p], a[q][q]);
      const rotation = jacobiRotation(f, a[p][p], a[q][p], a[q][q], isWanted);
      [a[p][p], a[q][q], a[q][p]] = [b.add(a[p][p], rotation.change), b.sub(a[q][q], rotation.change), f.of(0)];
      for (const k of range(0, n).filter((other) => other !== p && other !== q)) {
        const [[i, j], [r, s]] = [p, q].map((side) => [Math.max(side, k), Math.min(side, k)]);
        [a[i][j], a[r][s]] = f.rotated(rotation, a[i][j], a[r][s]);
      }
      rotateLines(f, v, p, q, rotation);
      return isWanted;
    },
  );
  const [a, v] = results;
  const checked = reportFailure(item, 2, isFine, hasFailed);
  const pairs = checked(
    sorted(
      f,
      a.map((row, i) => [row[i], ...(v[i] ?? [])]),
      false,
    ),
  );
  for (const [i, [value]] of pairs.entries()) item.write(1, [i], b.mul(value, unit));
  if (vectors) writeMatrix(item, 0, transposed(pairs).slice(1));
  else item.clear(0);
}

/** Two-sided rotations of the R of a QR factorisation, so that the vectors are orthogonal whatever the rank. */
export function svd(item: Item, { vectors }: RoutineOf<"gesdd">): void {
  const { b, f } = item;
  const isWide = item.size[0] < item.size[1];
  const {
    scaled: columns,
    unit,
    isFinite: isFine,
  } = normalized(f, isWide ? readMatrix(item) : transposed(readMatrix(item)));
  const [n, m] = [columns.length, columns[0].length];
  const taus = m > n ? factorQr(f, columns) : [];
  const square = range(0, n).map((i) => columns.map((column, j) => (m > n && i > j ? f.of(0) : column[i])));
  const q = productOfReflectors(f, columns, taus, { none: 0, thin: n, full: m }[vectors]);
  const start = [square, q.slice(0, n), identity(f, vectors === "none" ? 0 : n, n)];
  const { results, hasFailed } = sweepUntilDiagonal(item, start, n, (current, p, r) => {
    const [a, u, v] = current;
    const isWanted = matters(f, f.larger(f.abs(a[p][r]), a[r][p]), a[p][p], a[r][r]);
    // One rotation of the rows makes the four elements symmetric, and Jacobi's then makes them diagonal.
    const first = f.givens(b.add(a[p][p], a[r][r]), b.select(isWanted, b.sub(a[r][p], a[p][r]), 0));
    const [[top], [off, bottom]] = [p, r].map((k) => f.rotated(first, a[p][k], a[r][k]));
    const right = jacobiRotation(f, top, off, bottom, b.op("and", isWanted, matters(f, off, top, bottom)));
    const [cos, sin] = f.rotated({ cos: right.cos, sin: f.neg(right.sin) }, first.cos, first.sin);
    for (const lines of [a, u]) rotateLines(f, lines, p, r, { cos, sin });
    for (const row of a) [row[p], row[r]] = f.rotated(right, row[p], row[r]);
    [a[p][r], a[r][p]] = [f.of(0), f.of(0)];
    rotateLines(f, v, p, r, right);
    return isWanted;
  });
  const [a, u, v] = results;
  const checked = reportFailure(item, 4, isFine, hasFailed);
  const signed = (line: readonly Value[], like: Value): Value[] => line.map((x) => flipSign(b, x, signBit(b, like)));
  const triples = checked(
    sorted(
      f,
      a.map((row, i) => [f.abs(row[i]), ...signed(v[i] ?? [], row[i]), ...(u[i] ?? [])]),
      true,
    ),
  );
  for (const [i, [value]] of triples.entries()) item.write(1, [i], b.mul(value, unit));
  for (const result of vectors === "none" ? [0, 2, 3] : [0]) item.clear(result);
  if (vectors === "none") return;
  const sides = [
    [...triples.map((line) => line.slice(n + 1)), ...checked(q.slice(n))],
    triples.map((line) => line.slice(1, n + 1)),
  ];
  const [left, right] = isWide ? sides.toReversed() : sides;
  writeMatrix(item, 2, transposed(left));
  writeMatrix(item, 3, right);
}
