import type { Value } from "../../kernel/loop/ir.js";
import type { RoutineOf } from "../routine.js";
import { makeReflector, productOfReflectors } from "./householder.js";
import type { Line, Lines, Workspace } from "./lines.js";
import { deflate, forEachRanked, normalize, reportOutcome, rotateLines, writeLine } from "./spectral.js";

/** Leaves reflector j in line j. Both triangles are kept up, so that every loop runs along lines. */
function tridiagonalize(w: Workspace, a: Lines): { d: Line; e: Line; taus: Line } {
  const { b, f } = w;
  const n = a.count;
  const [d, e, taus, p] = [0, 1, 2, 3].map(() => w.line(n));
  b.for(0, n - 1, (j) => {
    const [v, next] = [a.at(j), b.add(j, 1)];
    const { beta, tau } = makeReflector(w, v, next);
    e.set(j, beta);
    taus.set(j, tau);
    // H A H = A - v pᵀ - p vᵀ, with p = q - (tau/2)(qᵀ v) v and q = tau A v.
    w.update([p], next, () => [f.of(0)]);
    w.inGroups(next, n, (numbers) => {
      const [lines, factors] = [numbers.map((k) => a.at(k)), numbers.map((k) => b.mul(tau, v.get(k)))];
      w.update([p], next, (read) => [lines.reduce((sum, line, i) => b.mulAdd(factors[i], read(line), sum), read(p))]);
    });
    w.subtractMultiples([p], [b.mul(b.mul(tau, 0.5), w.dots(p, [v], next)[0])], v, next);
    w.inGroups(next, n, (numbers) => {
      const [lines, factors] = [numbers.map((k) => a.at(k)), numbers.map((k) => [v.get(k), p.get(k)])];
      w.update(lines, next, (read) =>
        lines.map((line, i) =>
          f.lessProduct(f.lessProduct(read(line), factors[i][0], read(p)), factors[i][1], read(v)),
        ),
      );
    });
  });
  b.for(0, n, (j) => d.set(j, a.at(j).get(j)));
  return { d, e, taus };
}

/** An implicit QR step with Wilkinson's shift, which chases a bulge down the block. */
function sweep(w: Workspace, d: Line, e: Line, z: Lines, first: Value, last: Value): void {
  const { b, f } = w;
  const before = b.sub(last, 1);
  const lead = b.variable(b.sub(d.get(first), f.wilkinsonShift(d.get(before), e.get(before), d.get(last))));
  const bulge = b.variable(e.get(first));
  b.for(first, last, (i) => {
    const next = b.add(i, 1);
    const { cos, sin, length } = f.givens(b.read(lead), b.read(bulge));
    b.if(b.compare("lt", first, i), () => e.set(b.sub(i, 1), length));
    const [upper, lower, off, following] = [d.get(i), d.get(next), e.get(i), e.get(next)];
    const mixed = b.mulAdd(sin, b.sub(lower, upper), b.mul(cos, b.add(off, off)));
    const changed = b.mulAdd(cos, mixed, f.neg(off));
    d.set(i, b.mulAdd(sin, mixed, upper));
    d.set(next, f.lessProduct(lower, sin, mixed));
    e.set(i, changed);
    // After the block, `e` is zero.
    e.set(next, b.mul(cos, following));
    b.assign(lead, changed);
    b.assign(bulge, b.mul(sin, following));
    rotateLines(w, z, i, next, { cos, sin });
  });
}

export function eigh(w: Workspace, { lower, vectors }: RoutineOf<"syevd">): void {
  const { b, item } = w;
  const a = w.load("rows");
  const n = a.count;
  b.for(0, n, (i) => b.for(0, i, (j) => (lower ? a.at(j).set(i, a.at(i).get(j)) : a.at(i).set(j, a.at(j).get(i)))));
  const { unit, isFine } = normalize(w, a);
  const { d, e, taus } = tridiagonalize(w, a);
  const z = productOfReflectors(w, a, taus, n - 1, vectors ? n : 0, 1);
  const hasConverged = deflate(w, d, e, (first, last) => sweep(w, d, e, z, first, last));
  const factor = reportOutcome(w, 2, b.op("and", isFine, hasConverged));
  forEachRanked(w, d, (i, rank) => {
    item.write(1, [rank], b.mul(b.mul(d.get(i), unit), factor));
    if (vectors) writeLine(w, 0, "column", rank, z.at(i), factor);
  });
  if (!vectors) item.clear(0);
}
