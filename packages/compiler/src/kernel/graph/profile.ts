import type { DType } from "@hloom/shape";
import { laneByLane, operationCost } from "../../cost.js";
import { type Expr, flatIndex, type Write } from "./expr.js";
import type { Atom, Index } from "./index-expr.js";

/** A set of the variables being studied. Those past the 31st share a bit, which only makes answers more cautious. */
type Mask = number;
const bit = (axis: number): Mask => 1 << Math.min(axis, 30);

/** What some expressions read and compute as their variables run: what a template needs to plan its loops. */
export class Profile {
  /** The flat index of each load and store. */
  readonly addresses: Index[] = [];
  readonly loads: Extract<Expr, { kind: "load" }>[] = [];
  readonly guards: Extract<Expr, { kind: "in-range" }>[] = [];
  /** Roughly, machine instructions for one element. */
  cost = 0;
  readonly #otherIndices: Index[] = [];
  readonly #masks = new Map<Expr | Atom, Mask>();
  readonly #variables: readonly (Atom | undefined)[];
  readonly #byLane: { mask: Mask; cost: number }[] = [];
  readonly #dtypeMasks = new Map<DType, Mask>();

  /** `variables` has an index for each axis: a bare variable, or a constant for an axis of size 1. */
  constructor(variables: readonly Index[], exprs: readonly Expr[], writes: readonly Write[] = []) {
    this.#variables = variables.map(({ terms }) => terms[0]?.atom);
    for (const [axis, atom] of this.#variables.entries()) if (atom) this.#masks.set(atom, bit(axis));
    for (const expr of exprs) this.#visit(expr);
    for (const { array, index, expr } of writes) {
      this.#visit(expr);
      this.#note(array.dtype, this.#address(flatIndex(array, index)));
    }
  }

  /** How far `index` moves with a step along `axis`; nothing when that is not constant. */
  stride(index: Index, axis: number): number | undefined {
    let stride = 0;
    for (const { atom, factor } of index.terms) {
      if (atom === this.#variables[axis]) stride = factor;
      else if (atom.kind !== "variable" && this.#atomMask(atom) & bit(axis)) return undefined;
    }
    return stride;
  }

  /** The types of the values that change along `axis`, and so would be vectors if it were vectorised. */
  dtypesAlong(axis: number): DType[] {
    return [...this.#dtypeMasks].flatMap(([dtype, mask]) => (mask & bit(axis) ? [dtype] : []));
  }

  /** What each lane would cost by itself if `axis` were vectorised, in ops that vectors lack. */
  laneCostAlong(axis: number): number {
    return this.#byLane.reduce((sum, { mask, cost }) => sum + (mask & bit(axis) ? cost : 0), 0);
  }

  /** Whether two axes can run as one loop with no index the worse for it. */
  canMerge(outer: number, inner: number, innerSize: number): boolean {
    return [...this.addresses, ...this.#otherIndices].every((index) => {
      const stride = this.stride(index, inner);
      return stride !== undefined && this.stride(index, outer) === stride * innerSize;
    });
  }

  #note(dtype: DType, mask: Mask): void {
    this.#dtypeMasks.set(dtype, (this.#dtypeMasks.get(dtype) ?? 0) | mask);
  }

  #address(index: Index): Mask {
    this.addresses.push(index);
    this.cost++;
    return this.#indexMask(index);
  }

  #indexMask({ terms }: Index): Mask {
    return terms.reduce((mask, { atom }) => mask | this.#atomMask(atom), 0);
  }

  #atomMask(atom: Atom): Mask {
    let mask = this.#masks.get(atom);
    if (mask === undefined) {
      if (atom.kind === "dynamic") mask = this.#visit(atom.expr);
      else if (atom.kind === "quotient") mask = this.#indexMask(atom.dividend);
      else mask = atom.kind === "clamp" ? this.#indexMask(atom.operand) : 0;
      this.#masks.set(atom, mask);
    }
    return mask;
  }

  #visit(expr: Expr): Mask {
    let mask = this.#masks.get(expr);
    if (mask !== undefined) return mask;
    mask = 0;
    if (expr.kind === "load") {
      this.loads.push(expr);
      mask = this.#address(flatIndex(expr.array, expr.index));
    } else if (expr.kind === "compute") {
      for (const operand of expr.operands) mask |= this.#visit(operand);
      this.cost += operationCost(expr.op.opcode, expr.dtype);
      const byLane = laneByLane(expr.op.opcode, expr.dtype, expr.operands);
      if (byLane)
        this.#byLane.push({ cost: byLane.cost, mask: byLane.causes.reduce((all, x) => all | this.#visit(x), 0) });
    } else if (expr.kind === "index" || expr.kind === "in-range") {
      if (expr.kind === "in-range") this.guards.push(expr);
      this.#otherIndices.push(expr.index);
      mask = this.#indexMask(expr.index);
    }
    this.#note(expr.dtype, mask);
    this.#masks.set(expr, mask);
    return mask;
  }
}
