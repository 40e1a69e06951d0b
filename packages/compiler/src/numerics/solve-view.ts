import { type Index, plus, times } from "../kernel/graph/index-expr.js";
import type { Value } from "../kernel/loop/ir.js";
import type { Item, Position } from "./item.js";
import type { Solve } from "./routine.js";

/** Any triangular solve as one with a lower triangle on the left. An item is one column of that. */
export class SolveView {
  readonly order: number;
  readonly #batch: readonly Index[];
  readonly #isTransposed: boolean;

  constructor(
    private readonly item: Item,
    private readonly how: Solve,
  ) {
    [this.order] = item.size;
    this.#batch = item.index.slice(0, -1);
    // x op(a) = b is op(a)ᵀ xᵀ = bᵀ.
    this.#isTransposed = how.transposed === how.left;
  }

  triangle(row: Position, column: Position): Value {
    const at = [this.#stored(row), this.#stored(column)];
    return this.item.readAt(0, [...this.#batch, ...(this.#isTransposed ? at.toReversed() : at)]);
  }

  /** Of the column that is `shift` after the item's. */
  side(row: Position, shift = 0): Value {
    return this.item.readAt(1, this.#inSides(row, shift));
  }

  write(row: Position, value: Value, shift = 0): void {
    this.item.writeAt(0, this.#inSides(row, shift), value);
  }

  /** An upper triangle is a lower one read backwards. */
  #stored(position: Position): Position {
    if (this.how.lower !== this.#isTransposed) return position;
    return typeof position === "number" ? this.order - 1 - position : plus(times(position, -1), this.order - 1);
  }

  #inSides(row: Position, shift: number): Position[] {
    const at = [this.#stored(row), plus(this.item.index[this.#batch.length], shift)];
    return [...this.#batch, ...(this.how.left ? at : at.toReversed())];
  }
}
