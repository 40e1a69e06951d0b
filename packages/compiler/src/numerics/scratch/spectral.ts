/** What `eigh` and the SVD share: scaling, the deflation of a two-diagonal matrix, and sorted results. */
import type { Index } from "../../kernel/graph/index-expr.js";
import type { Value } from "../../kernel/loop/ir.js";
import type { Rotation } from "../floats.js";
import type { Line, Lines, Workspace } from "./lines.js";

/** Convergence is cubic, so this many sweeps for each value means that it will not come. */
const SWEEPS_PER_VALUE = 30;

/** Divides `a` by a unit near its largest element. One that is not finite becomes zeros, so that the sweeps end. */
export function normalize(w: Workspace, a: Lines): { unit: Value; isFine: Value } {
  const { b, f } = w;
  const [largest, poison] = [0, 1].map(() => b.variable(f.of(0)));
  b.for(0, a.count, (i) => {
    const line = a.at(i);
    b.assign(largest, f.larger(b.read(largest), w.largest(line, 0)));
    b.assign(poison, b.add(b.read(poison), w.fold("add", 1, line, 0, (read, sum) => b.mulAdd(read(line), 0, sum))[0]));
  });
  const [{ unit, inverse }, isFine] = [f.unitOf(b.read(largest)), f.isFinite(b.read(poison))];
  b.for(0, a.count, (i) => {
    const line = a.at(i);
    w.update([line], 0, (read) => [b.select(isFine, b.mul(read(line), inverse), 0)]);
  });
  return { unit, isFine };
}

export function rotateLines(w: Workspace, lines: Lines, i: Value, j: Value, rotation: Rotation): void {
  if (lines.count === 0) return;
  const [x, y] = [lines.at(i), lines.at(j)];
  w.update([x, y], 0, (read) => w.f.rotated(rotation, read(x), read(y)));
}

/** Runs `sweep` on the last block in which no element of `e` is negligible, until there is none. Tells whether it got there. */
export function deflate(w: Workspace, d: Line, e: Line, sweep: (first: Value, last: Value) => void): Value {
  const { b, f } = w;
  const [end, sweeps] = [d.length - 1, SWEEPS_PER_VALUE * d.length].map((start) =>
    b.variable(b.constant("i32", start)),
  );
  const isPositive = (variable: Value): Value => b.compare("lt", 0, b.read(variable));
  const isJoinedToEarlier = (i: Value): Value => {
    const before = b.op("max", b.sub(i, 1), 0);
    const negligible = b.mulAdd(b.add(f.abs(d.get(before)), f.abs(d.get(i))), f.epsilon, f.epsilon ** 2);
    return b.op("and", b.compare("lt", 0, i), b.compare("lt", negligible, f.abs(e.get(before))));
  };
  const countDown = (variable: Value): void => b.assign(variable, b.sub(b.read(variable), 1));
  b.while(
    () => b.op("and", isPositive(end), isPositive(sweeps)),
    () => {
      const last = b.read(end);
      const start = b.variable(last);
      b.while(
        () => isJoinedToEarlier(b.read(start)),
        () => countDown(start),
      );
      const first = b.read(start);
      b.if(b.compare("lt", 0, first), () => e.set(b.sub(first, 1), 0));
      const goOn = (): void => {
        countDown(sweeps);
        sweep(first, last);
      };
      b.if(b.compare("eq", first, last), () => countDown(end), goOn);
    },
  );
  return b.op("not", isPositive(end));
}

/** Visits each position of `keys` with its place in ascending order. Equal keys keep their order. */
export function forEachRanked(w: Workspace, keys: Line, visit: (position: Value, rank: Index) => void): void {
  const { b } = w;
  b.for(0, keys.length, (i) => {
    const [key, rank] = [keys.get(i), b.variable(b.constant("i32", 0))];
    b.for(0, keys.length, (j) => {
      const other = keys.get(j);
      const isEarlier = b.op(
        "or",
        b.compare("lt", other, key),
        b.op("and", b.compare("eq", other, key), b.compare("lt", j, i)),
      );
      b.assign(rank, b.add(b.read(rank), b.select(isEarlier, 1, 0)));
    });
    visit(i, w.indexOf(b.read(rank), keys.length));
  });
}

/** Writes `line` times `factor` as a row or a column of a result. */
export function writeLine(
  w: Workspace,
  result: number,
  as: "row" | "column",
  place: Index,
  line: Line,
  factor: Value,
): void {
  w.b.for(0, line.length, (i) => {
    const index = [place, w.indexOf(i, line.length)];
    w.item.write(result, as === "row" ? index : index.toReversed(), w.b.mul(line.get(i), factor));
  });
}

/** Writes `info`, and gives the factor for the results: 1, or NaN after a failure. */
export function reportOutcome({ b, f, item }: Workspace, result: number, hasSucceeded: Value): Value {
  item.write(result, [], b.select(hasSucceeded, 0, 1));
  return b.select(hasSucceeded, f.of(1), Number.NaN);
}
