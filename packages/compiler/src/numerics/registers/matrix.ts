import type { Value } from "../../kernel/loop/ir.js";
import type { Floats } from "../floats.js";
import type { Item } from "../item.js";

/** A list of lines. */
export type Matrix = Value[][];

export const range = (start: number, end: number): number[] => Array.from({ length: end - start }, (_, i) => start + i);

export const transposed = (a: Matrix): Matrix => a[0].map((_, j) => a.map((line) => line[j]));

export const identity = (f: Floats, count: number, length: number): Matrix =>
  range(0, count).map((i) => range(0, length).map((j) => f.of(Number(i === j))));

/** The rows of the first operand. */
export function readMatrix(item: Item): Matrix {
  const [rows, columns] = item.size;
  return range(0, rows).map((i) => range(0, columns).map((j) => item.read(0, i, j)));
}

export function writeMatrix(item: Item, result: number, rows: Matrix): void {
  for (const [i, row] of rows.entries()) for (const [j, value] of row.entries()) item.write(result, [i, j], value);
}
