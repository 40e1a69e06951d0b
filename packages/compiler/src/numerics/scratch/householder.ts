import { dimensionsOf } from "@hloom/hlo";
import type { Value } from "../../kernel/loop/ir.js";
import type { Line, Lines, Workspace } from "./lines.js";

/** Turns `line`, from position `j` on, into the v of the reflector that clears it after `j`. */
export function makeReflector(w: Workspace, line: Line, j: Value): { beta: Value; tau: Value } {
  const { b, f } = w;
  const next = b.add(j, 1);
  const squares = (inverse: Value): Value =>
    w.fold("add", 1, line, next, (read, sum) =>
      b.mulAdd(b.mul(read(line), inverse), b.mul(read(line), inverse), sum),
    )[0];
  const { beta, tau, tailOfV } = f.reflector(line.get(j), w.largest(line, next), squares);
  w.update([line], next, (read) => [tailOfV(read(line))]);
  line.set(j, 1);
  return { beta, tau };
}

/** Reflects the lines from number `first` on, by the v that stands in `line` from position `j`. */
export function reflectLines(w: Workspace, line: Line, j: Value, tau: Value, lines: Lines, first: Value): void {
  const { b } = w;
  b.if(b.compare("ne", tau, 0), () =>
    w.inGroups(first, lines.count, (numbers) => {
      const targets = numbers.map((k) => lines.at(k));
      w.subtractMultiples(
        targets,
        w.dots(line, targets, j).map((dot) => b.mul(dot, tau)),
        line,
        j,
      );
    }),
  );
}

/** The first `count` columns of the product of `steps` reflectors, of which number j starts at position `j + shift`. */
export function productOfReflectors(
  w: Workspace,
  packed: Lines,
  taus: Line,
  steps: number,
  count: number,
  shift = 0,
): Lines {
  const q = w.identity(count, packed.length);
  if (count > 0) {
    w.backwards(0, steps, (j) => {
      const start = w.b.add(j, shift);
      reflectLines(w, packed.at(j), start, taus.get(j), q, start);
    });
  }
  return q;
}

export function qr(w: Workspace): void {
  const { b, item } = w;
  const a = w.load("columns");
  const steps = Math.min(a.count, a.length);
  b.for(0, steps, (j) => {
    const { beta, tau } = makeReflector(w, a.at(j), j);
    reflectLines(w, a.at(j), j, tau, a, b.add(j, 1));
    a.at(j).set(j, beta);
    item.write(1, [w.indexOf(j, steps)], tau);
  });
  w.store(0, a, "columns");
}

/** In place, from the last column back: once a reflector has been applied to the later columns, its own takes its place. */
export function formQ(w: Workspace): void {
  const { b, f, item } = w;
  const a = w.load("columns");
  const steps = dimensionsOf(item.call.operands[1])[item.index.length];
  b.for(steps, a.count, (j) => {
    w.update([a.at(j)], 0, () => [f.of(0)]);
    a.at(j).set(j, 1);
  });
  w.backwards(0, steps, (j) => {
    const [column, tau] = [a.at(j), item.read(1, w.indexOf(j, steps))];
    column.set(j, 1);
    reflectLines(w, column, j, tau, a, b.add(j, 1));
    w.update([column], j, (read) => [f.lessProduct(f.of(0), tau, read(column))]);
    column.set(j, b.sub(1, tau));
    b.for(0, j, (i) => column.set(i, 0));
  });
  w.store(0, a, "columns");
}
