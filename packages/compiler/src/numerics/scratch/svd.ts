import type { Value } from "../../kernel/loop/ir.js";
import { flipSign, signBit } from "../../kernel/math/primitives.js";
import type { RoutineOf } from "../routine.js";
import { makeReflector, productOfReflectors, reflectLines } from "./householder.js";
import type { Line, Lines, Workspace } from "./lines.js";
import { deflate, forEachRanked, normalize, reportOutcome, rotateLines, writeLine } from "./spectral.js";

/** `u B vᵀ`, where B has the diagonal `d` and the superdiagonal `e`. The lines of `u` and `v` are their columns. */
interface Bidiagonal {
  readonly d: Line;
  readonly e: Line;
  readonly u: Lines;
  readonly v: Lines;
}

/** For the columns of a matrix that is not wider than tall. `u` gets `leftCount` of its own. */
function bidiagonalize(w: Workspace, a: Lines, leftCount: number): Bidiagonal {
  const { b, f } = w;
  const n = a.count;
  const [d, e, leftTaus, rightTaus] = [0, 1, 2, 3].map(() => w.line(n));
  const [rows, image] = [w.zeros(n, n), w.line(a.length)];
  b.for(0, n, (j) => {
    const [row, next] = [rows.at(j), b.add(j, 1)];
    const left = makeReflector(w, a.at(j), j);
    d.set(j, left.beta);
    leftTaus.set(j, left.tau);
    reflectLines(w, a.at(j), j, left.tau, a, next);
    b.if(b.compare("lt", next, n), () => {
      b.for(next, n, (k) => row.set(k, a.at(k).get(j)));
      const { beta, tau } = makeReflector(w, row, next);
      e.set(j, beta);
      rightTaus.set(j, tau);
      w.update([image], next, () => [f.of(0)]);
      w.inGroups(next, n, (numbers) => {
        const [lines, factors] = [numbers.map((k) => a.at(k)), numbers.map((k) => b.mul(tau, row.get(k)))];
        w.update([image], next, (read) => [
          lines.reduce((sum, line, i) => b.mulAdd(factors[i], read(line), sum), read(image)),
        ]);
      });
      w.inGroups(next, n, (numbers) =>
        w.subtractMultiples(
          numbers.map((k) => a.at(k)),
          numbers.map((k) => row.get(k)),
          image,
          next,
        ),
      );
    });
  });
  const u = productOfReflectors(w, a, leftTaus, n, leftCount);
  return { d, e, u, v: productOfReflectors(w, rows, rightTaus, n - 1, Math.min(leftCount, n), 1) };
}

/** With a zero at `d[zero]`, rotates away the rest of its row, which splits the matrix. */
function clearRow(w: Workspace, { d, e, u }: Bidiagonal, zero: Value, last: Value): void {
  const { b, f } = w;
  const stray = b.variable(e.get(zero));
  e.set(zero, 0);
  b.for(b.add(zero, 1), b.add(last, 1), (i) => {
    const { cos, sin, length } = f.givens(d.get(i), b.read(stray));
    d.set(i, length);
    rotateLines(w, u, i, zero, { cos, sin });
    b.assign(stray, f.neg(b.mul(sin, e.get(i))));
    e.set(i, b.mul(cos, e.get(i)));
  });
}

/** With a zero at `d[last]`, rotates away the rest of its column. */
function clearColumn(w: Workspace, { d, e, v }: Bidiagonal, first: Value, last: Value): void {
  const { b, f } = w;
  const [carried, kept] = [b.variable(f.of(1)), b.variable(f.of(0))];
  w.backwards(first, last, (i) => {
    const off = e.get(i);
    e.set(i, b.mul(off, b.read(kept)));
    const { cos, sin, length } = f.givens(d.get(i), b.mul(off, b.read(carried)));
    d.set(i, length);
    rotateLines(w, v, i, last, { cos, sin });
    b.assign(carried, f.neg(sin));
    b.assign(kept, cos);
  });
}

/** Golub and Kahan's step: a shifted QR sweep over BᵀB, done on B itself. Outside the block, `e` is zero. */
function sweep(w: Workspace, { d, e, u, v }: Bidiagonal, first: Value, last: Value): void {
  const { b, f } = w;
  const before = b.sub(last, 1);
  const above = b.select(b.compare("lt", first, before), e.get(b.op("max", b.sub(before, 1), 0)), 0);
  const squares = (x: Value, y: Value): Value => b.mulAdd(x, x, b.mul(y, y));
  const [p, off, top] = [d.get(before), e.get(before), d.get(first)];
  const shift = f.wilkinsonShift(squares(p, above), b.mul(p, off), squares(d.get(last), off));
  const [lead, bulge] = [b.variable(b.mulAdd(top, top, f.neg(shift))), b.variable(b.mul(top, e.get(first)))];
  b.for(first, last, (i) => {
    const next = b.add(i, 1);
    const right = f.givens(b.read(lead), b.read(bulge));
    b.if(b.compare("lt", first, i), () => e.set(b.sub(i, 1), right.length));
    const [[diagonal, upper], below, following] = [f.rotated(right, d.get(i), e.get(i)), d.get(next), e.get(next)];
    const left = f.givens(diagonal, b.mul(right.sin, below));
    const [changed, lower] = f.rotated(left, upper, b.mul(right.cos, below));
    d.set(i, left.length);
    e.set(i, changed);
    d.set(next, lower);
    e.set(next, b.mul(left.cos, following));
    b.assign(lead, changed);
    b.assign(bulge, b.mul(left.sin, following));
    rotateLines(w, v, i, next, right);
    rotateLines(w, u, i, next, left);
  });
}

function step(w: Workspace, matrix: Bidiagonal, first: Value, last: Value): void {
  const { b, f } = w;
  const found = b.variable(b.constant("i32", -1));
  w.backwards(first, b.add(last, 1), (i) =>
    b.assign(found, b.select(b.compare("le", f.abs(matrix.d.get(i)), f.epsilon / 8), i, b.read(found))),
  );
  const zero = b.read(found);
  const split = (): void => {
    matrix.d.set(zero, 0);
    b.if(
      b.compare("lt", zero, last),
      () => clearRow(w, matrix, zero, last),
      () => clearColumn(w, matrix, first, last),
    );
  };
  b.if(b.compare("lt", zero, 0), () => sweep(w, matrix, first, last), split);
}

export function svd(w: Workspace, { vectors }: RoutineOf<"gesdd">): void {
  const { b, f, item } = w;
  const isWide = item.size[0] < item.size[1];
  const a = w.load(isWide ? "rows" : "columns");
  const { unit, isFine } = normalize(w, a);
  const matrix = bidiagonalize(w, a, { none: 0, thin: a.count, full: a.length }[vectors]);
  const { d, e, u, v } = matrix;
  const hasConverged = deflate(w, d, e, (first, last) => step(w, matrix, first, last));
  const factor = reportOutcome(w, 4, b.op("and", isFine, hasConverged));
  const sides = [
    [2, "column"],
    [3, "row"],
  ] as const;
  const [long, short] = isWide ? sides.toReversed() : sides;
  w.update([e], 0, (read) => [f.neg(f.abs(read(d)))]);
  forEachRanked(w, e, (i, rank) => {
    item.write(1, [rank], b.mul(b.mul(f.abs(d.get(i)), unit), factor));
    if (vectors === "none") return;
    writeLine(w, long[0], long[1], rank, u.at(i), factor);
    writeLine(w, short[0], short[1], rank, v.at(i), flipSign(b, factor, signBit(b, d.get(i))));
  });
  if (u.count > a.count)
    b.for(a.count, u.count, (i) => writeLine(w, long[0], long[1], w.indexOf(i, u.count), u.at(i), factor));
  for (const result of vectors === "none" ? [0, 2, 3] : [0]) item.clear(result);
}
