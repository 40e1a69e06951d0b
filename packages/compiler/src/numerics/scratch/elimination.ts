/** The panels of Cholesky's and LU factorisations, and triangular solves. */
import { dimensionsOf } from "@hloom/hlo";
import { constantIndex, type Index, plus, times } from "../../kernel/graph/index-expr.js";
import type { Value } from "../../kernel/loop/ir.js";
import type { Item } from "../item.js";
import { TILE_ROWS } from "../plan.js";
import { range } from "../registers/matrix.js";
import type { RoutineOf } from "../routine.js";
import { SolveView } from "../solve-view.js";
import type { Workspace } from "./lines.js";

/** The lines are the rows of the upper factor. */
export function cholesky(w: Workspace, { lower }: RoutineOf<"potrf">): void {
  const { b, f, item } = w;
  const a = w.load(lower ? "columns" : "rows");
  const info = b.variable(b.constant("i32", 0));
  b.for(0, a.count, (j) => {
    const [row, next] = [a.at(j), b.add(j, 1)];
    const square = row.get(j);
    b.assign(info, f.firstFailure(b.read(info), b.op("not", b.compare("lt", 0, square)), j));
    const root = f.sqrt(square);
    w.update([row], next, (read) => [f.div(read(row), root)]);
    row.set(j, root);
    b.for(next, a.count, (i) => w.subtractMultiples([a.at(i)], [row.get(i)], row, i));
  });
  w.store(0, a, lower ? "columns" : "rows");
  item.write(1, [], b.read(info));
}

export function lu(w: Workspace): void {
  const { b, f, item } = w;
  const a = w.load("columns");
  const steps = Math.min(a.count, a.length);
  const info = b.variable(b.constant("i32", 0));
  b.for(0, steps, (j) => {
    const [column, next] = [a.at(j), b.add(j, 1)];
    // The first of the largest. A NaN is passed over, unless it is the first.
    const [largest, found] = [w.largest(column, j), b.variable(j)];
    b.if(b.compare("lt", f.abs(column.get(j)), largest), () =>
      b.while(
        () => b.compare("ne", f.abs(column.get(b.read(found))), largest),
        () => b.assign(found, b.add(b.read(found), 1)),
      ),
    );
    const row = b.read(found);
    item.write(1, [w.indexOf(j, steps)], b.add(row, 1));
    b.for(0, a.count, (k) => {
      const line = a.at(k);
      const [upper, lower] = [line.get(j), line.get(row)];
      line.set(j, lower);
      line.set(row, upper);
    });
    const pivot = column.get(j);
    const isZero = b.compare("eq", pivot, 0);
    b.assign(info, f.firstFailure(b.read(info), isZero, j));
    w.update([column], next, (read) => [f.div(read(column), b.select(isZero, 1, pivot))]);
    w.inGroups(next, a.count, (numbers) => {
      const targets = numbers.map((k) => a.at(k));
      w.subtractMultiples(
        targets,
        targets.map((line) => line.get(j)),
        column,
        next,
      );
    });
  });
  w.store(0, a, "columns");
  item.write(2, [], b.read(info));
}

/** A strip of columns, `vectors` wide. A tile of its rows stays in registers while the rows above are taken from it. */
export function solve(item: Item, how: RoutineOf<"trsm">, vectors: number): void {
  const { b, f, lanes, lowering } = item;
  const view = new SolveView(item, how);
  const solved = item.scratchArray([view.order, vectors]);
  const parts = range(0, vectors);

  const solveTile = (first: Index, height: number): void => {
    const rows = range(0, height).map((r) => plus(first, r));
    const sums = rows.map(() => parts.map(() => b.variable(b.constant(f.type, 0, lanes))));
    const addRow = (k: Index): void => {
      const known = parts.map((v) => solved.get([k, v]));
      for (const [r, row] of rows.entries())
        for (const [v, sum] of sums[r].entries()) b.assign(sum, b.mulAdd(view.triangle(row, k), known[v], b.read(sum)));
    };
    lowering.loop(first.max, addRow, [0, lowering.indexValue(first)]);
    const x: Value[][] = [];
    for (const [r, row] of rows.entries()) {
      const values = parts.map((v) => {
        const outer = b.sub(view.side(row, v * lanes), b.read(sums[r][v]));
        const rest = x.reduce((sum, known, k) => f.lessProduct(sum, view.triangle(row, rows[k]), known[v]), outer);
        return how.unitDiagonal ? rest : f.div(rest, view.triangle(row, row));
      });
      x.push(values);
      for (const [v, value] of values.entries()) {
        solved.set([row, v], value);
        view.write(row, value, v * lanes);
      }
    }
  };
  const odd = view.order % TILE_ROWS;
  solveTile(constantIndex(0), odd);
  lowering.loop(Math.floor(view.order / TILE_ROWS), (tile) => solveTile(plus(times(tile, TILE_ROWS), odd), TILE_ROWS));
}

/** The order in which LAPACK's exchanges leave the rows. It works in the result. */
export function pivotsToPermutation(item: Item): void {
  const { b, lowering, index, stage } = item;
  const [[rows], steps] = [item.sizeOfResult(0), dimensionsOf(item.call.operands[0])[index.length]];
  lowering.loop(rows, (i) => item.write(0, [i], lowering.indexValue(i)));
  lowering.loop(steps, (i) => {
    const other = lowering.indexOf(b.op("minU", b.sub(item.read(0, i), 1), rows - 1), 0, rows - 1);
    const [mine, theirs] = [i, other].map((at) => lowering.loadNow(stage.outputs[0], [...index, at]));
    item.write(0, [i], theirs);
    item.write(0, [other], mine);
  });
}
