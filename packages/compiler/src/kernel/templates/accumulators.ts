import type { DType } from "@hloom/shape";
import { type Expr, valueExpr } from "../graph/expr.js";
import type { Lanes, Value } from "../loop/ir.js";
import type { Lowering } from "../lower/lowering.js";

/** Values that a loop carries from trip to trip. */
export class Accumulators {
  readonly #lowering: Lowering;
  readonly #dtypes: readonly DType[];
  readonly #variables: readonly Value[];

  constructor(lowering: Lowering, initial: readonly Expr[], lanes: Lanes) {
    const { b } = lowering;
    this.#lowering = lowering;
    this.#dtypes = initial.map(({ dtype }) => dtype);
    this.#variables = initial.map((expr) => b.variable(lowering.widened(expr, lanes)));
  }

  read(): Expr[] {
    return this.#variables.map((variable, i) => valueExpr(this.#dtypes[i], this.#lowering.b.read(variable)));
  }

  update(next: (current: Expr[]) => readonly Expr[]): void {
    Accumulators.updateEach([this], next);
  }

  /** Updates sets that do not depend on each other, side by side. */
  static updateEach(sets: readonly Accumulators[], next: (current: Expr[], set: number) => readonly Expr[]): void {
    const lowering = sets[0].#lowering;
    const values = lowering.b.interleaved([...sets.keys()], (i) =>
      next(sets[i].read(), i).map((expr, j) => lowering.widened(expr, sets[i].#variables[j].lanes)),
    );
    for (const [i, set] of sets.entries())
      for (const [j, variable] of set.#variables.entries()) lowering.b.assign(variable, values[i][j]);
  }
}
