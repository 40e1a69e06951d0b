import { dimensionsOf } from "@hloom/hlo";
import { constantIndex, type Index, plus, times } from "../../kernel/graph/index-expr.js";
import type { Value } from "../../kernel/loop/ir.js";
import type { Item } from "../item.js";
import { TRIDIAGONAL_ROW } from "../sizes.js";

/**
 * As `gtsv`, with partial pivoting and no branch. An item is one right-hand side. The first three results, which JAX
 * has only as scratch, are not written.
 */
export function solveTridiagonal(item: Item): void {
  const { b, f, lanes, lowering } = item;
  const [batch, column] = [item.index.slice(0, -1), item.index[item.index.length - 1]];
  const n = dimensionsOf(item.call.operands[0])[batch.length];
  const factor = item.scratchArray([n, TRIDIAGONAL_ROW]);
  const zero = f.of(0);
  const rowAt = (i: Index): Value[] => {
    const [lower, diagonal, upper] = [0, 1, 2].map((operand) => item.readAt(operand, [...batch, i]));
    const isInside = b.compare("lt", lowering.indexValue(i), n - 1);
    return [lower, diagonal, b.select(isInside, upper, zero), item.readAt(3, [...batch, i, column])];
  };
  const matrixLanes = lowering.lanesOf(batch);
  const [, ...first] = rowAt(constantIndex(0));
  const pending = first.map((x, k) => b.variable(b.widen(x, k < 2 ? matrixLanes : lanes)));
  const pendingRow = (): Value[] => pending.map((x) => b.read(x)).toSpliced(2, 0, zero);
  const info = b.variable(b.constant("i32", 0, matrixLanes));
  const keep = (i: Index, row: readonly Value[]): void => {
    b.assign(info, f.firstFailure(b.read(info), b.compare("eq", row[0], 0), lowering.indexValue(i)));
    for (const [k, x] of row.entries()) factor.set([i, k], x);
  };

  lowering.loop(n - 1, (i) => {
    const [above, below] = [pendingRow(), rowAt(plus(i, 1))];
    const swaps = b.compare("lt", f.abs(above[0]), f.abs(below[0]));
    const [pivot, other] = [
      above.map((x, k) => b.select(swaps, below[k], x)),
      below.map((x, k) => b.select(swaps, above[k], x)),
    ];
    keep(i, pivot);
    const multiple = f.div(other[0], pivot[0]);
    for (const [k, variable] of pending.entries())
      b.assign(variable, f.lessProduct(other[k + 1], multiple, pivot[k + 1]));
  });
  keep(constantIndex(n - 1), pendingRow());
  item.writeAt(4, batch, b.read(info));

  const later = [0, 1].map(() => b.variable(b.widen(zero, lanes)));
  lowering.loop(n, (step) => {
    const i = plus(times(step, -1), n - 1);
    const [[diagonal, near, far, side], [next, last]] = [
      [0, 1, 2, 3].map((k) => factor.get([i, k])),
      later.map((x) => b.read(x)),
    ];
    const x = f.div(f.lessProduct(f.lessProduct(side, far, last), near, next), diagonal);
    item.writeAt(3, [...batch, i, column], x);
    b.assign(later[0], x);
    b.assign(later[1], next);
  });
}
