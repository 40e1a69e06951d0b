/** Small factorisations, written out with no branch. A value may hold one element of several matrices. */
import type { Value } from "../../kernel/loop/ir.js";
import type { Item } from "../item.js";
import type { RoutineOf } from "../routine.js";
import { SolveView } from "../solve-view.js";
import { range, readMatrix, transposed, writeMatrix } from "./matrix.js";

export function cholesky(item: Item, { lower }: RoutineOf<"potrf">): void {
  const { b, f } = item;
  const given = readMatrix(item);
  const a = lower ? given : transposed(given);
  let info = b.constant("i32", 0);
  for (const j of a.keys()) {
    info = f.firstFailure(info, b.op("not", b.compare("lt", 0, a[j][j])), j);
    a[j][j] = f.sqrt(a[j][j]);
    for (const i of range(j + 1, a.length)) {
      a[i][j] = f.div(a[i][j], a[j][j]);
      for (const k of range(j + 1, i + 1)) a[i][k] = f.lessProduct(a[i][k], a[i][j], a[k][j]);
    }
  }
  writeMatrix(item, 0, lower ? a : transposed(a));
  item.write(1, [], info);
}

export function solve(item: Item, how: RoutineOf<"trsm">): void {
  const { f } = item;
  const view = new SolveView(item, how);
  const x: Value[] = [];
  for (const i of range(0, view.order)) {
    const rest = x.reduce((sum, known, k) => f.lessProduct(sum, view.triangle(i, k), known), view.side(i));
    x.push(how.unitDiagonal ? rest : f.div(rest, view.triangle(i, i)));
  }
  for (const [i, value] of x.entries()) view.write(i, value);
}

export function lu(item: Item): void {
  const { b, f } = item;
  const [a, [m, n]] = [readMatrix(item), item.size];
  let info = b.constant("i32", 0);
  for (const j of range(0, Math.min(m, n))) {
    // The row's number is a float, so that its comparisons give masks of the matrix's own width.
    let [row, largest] = [f.of(j), f.abs(a[j][j])];
    for (const i of range(j + 1, m))
      [row, largest] = [b.select(b.compare("lt", largest, f.abs(a[i][j])), i, row), f.larger(largest, a[i][j])];
    const old = a[j];
    for (const i of range(j + 1, m)) {
      const isPivot = b.compare("eq", row, i);
      a[j] = a[j].map((value, k) => b.select(isPivot, a[i][k], value));
      a[i] = a[i].map((value, k) => b.select(isPivot, old[k], value));
    }
    item.write(1, [j], b.convert("convert", b.add(row, 1), "i32"));
    const isZero = b.compare("eq", a[j][j], 0);
    info = f.firstFailure(info, isZero, j);
    for (const i of range(j + 1, m)) {
      a[i][j] = f.div(a[i][j], b.select(isZero, 1, a[j][j]));
      for (const k of range(j + 1, n)) a[i][k] = f.lessProduct(a[i][k], a[i][j], a[j][k]);
    }
  }
  writeMatrix(item, 0, a);
  item.write(2, [], info);
}
