import { dimensionsOf } from "@hloom/hlo";
import type { Value } from "../../kernel/loop/ir.js";
import type { Floats } from "../floats.js";
import type { Item } from "../item.js";
import { identity, type Matrix, range, readMatrix, transposed, writeMatrix } from "./matrix.js";

/** Applies the reflector that `packed` keeps after its element `j`. */
function reflected(f: Floats, packed: readonly Value[], j: number, tau: Value, column: readonly Value[]): Value[] {
  const { b } = f;
  const image = b.mul(
    tau,
    range(j + 1, column.length).reduce((sum, i) => b.mulAdd(packed[i], column[i], sum), column[j]),
  );
  return column.map((x, i) => (i < j ? x : i === j ? b.sub(x, image) : f.lessProduct(x, image, packed[i])));
}

/** Leaves R and the reflectors in `columns`, and returns their factors. */
export function factorQr(f: Floats, columns: Matrix): Value[] {
  const { b } = f;
  return range(0, Math.min(columns.length, columns[0].length)).map((j) => {
    const tail = columns[j].slice(j + 1);
    if (tail.length === 0) return f.of(0);
    const { beta, tau, tailOfV } = f.reflector(
      columns[j][j],
      tail.reduce((size, x) => f.larger(size, x), f.of(0)),
      (inverse) => tail.map((x) => b.mul(x, inverse)).reduce((sum, x) => b.mulAdd(x, x, sum), f.of(0)),
    );
    columns[j] = [...columns[j].slice(0, j), beta, ...tail.map(tailOfV)];
    for (const k of range(j + 1, columns.length)) columns[k] = reflected(f, columns[j], j, tau, columns[k]);
    return tau;
  });
}

/** The first `count` columns of Q. */
export function productOfReflectors(f: Floats, packed: Matrix, taus: readonly Value[], count: number): Matrix {
  return identity(f, count, packed[0].length).map((unit, k) =>
    taus.slice(0, k + 1).reduceRight((column, tau, j) => reflected(f, packed[j], j, tau, column), unit),
  );
}

export function qr(item: Item): void {
  const columns = transposed(readMatrix(item));
  for (const [j, tau] of factorQr(item.f, columns).entries()) item.write(1, [j], tau);
  writeMatrix(item, 0, transposed(columns));
}

export function formQ(item: Item): void {
  const taus = range(0, dimensionsOf(item.call.operands[1])[item.index.length]).map((j) => item.read(1, j));
  writeMatrix(item, 0, transposed(productOfReflectors(item.f, transposed(readMatrix(item)), taus, item.size[1])));
}
