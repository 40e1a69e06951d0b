import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { type ArrayRef, computeExpr, type Expr } from "../graph/expr.js";
import { applyScalar } from "../graph/expression-graph.js";
import { delinearize, type Index } from "../graph/index-expr.js";
import type { Value } from "../loop/ir.js";
import type { Lowering } from "../lower/lowering.js";
import { forTaskShare } from "./loop-nest.js";
import type { Launch, Stage } from "./stage.js";

/** Up to here, keeping the best few in order beats sorting them all. */
const MAX_INSERTED = 64;
const COMPARISON_COST = 20;

/** Whether the element at one position of a line goes before that at another. */
type Precedes = (a: Index, b: Index) => Expr;

/** The positions of one line, as they are put in order in the thread's scratch memory. */
class Permutation {
  readonly #slots: ArrayRef;

  constructor(
    readonly lowering: Lowering,
    readonly length: number,
    readonly precedes: Precedes,
  ) {
    this.#slots = { buffer: "scratch", dtype: "s32", dimensions: [2 * length] };
  }

  get(slot: Value): Value {
    return this.lowering.loadNow(this.#slots, [this.lowering.indexOf(slot, 0, 2 * this.length - 1)]);
  }

  position(value: Value): Index {
    return this.lowering.indexOf(value, 0, this.length - 1);
  }

  /** A stable merge sort, bottom up, between the two halves of the scratch. Returns the slot where the result starts. */
  mergeSort(): Value {
    const { length, lowering } = this;
    const { b } = lowering;
    b.for(0, length, (i) => this.#set(i, i));
    const passes = Math.ceil(Math.log2(length));
    b.for(0, passes, (pass) => {
      const width = b.op("shl", b.constant("i32", 1), pass);
      const from = b.mul(b.op("and", pass, 1), length);
      const end = b.add(from, length);
      b.for(0, b.add(b.op("shrU", b.constant("i32", length - 1), b.add(pass, 1)), 1), (run) => {
        const start = b.add(from, b.mul(run, b.add(width, width)));
        const middle = b.op("min", b.add(start, width), end);
        this.#merge(start, middle, b.op("min", b.add(middle, width), end), b.sub(length, b.add(from, from)));
      });
    });
    return b.constant("i32", (passes % 2) * length);
  }

  /** Leaves the first `count` in order from slot 0. Slot `count` takes whatever falls off the end. */
  insertBest(count: number): Value {
    const { b } = this.lowering;
    b.for(0, this.length, (next) => {
      const hole = b.variable(b.op("min", next, count));
      b.while(
        () => {
          const slot = b.read(hole);
          // At slot 0 the answer is not used, but the position must still be a real one.
          const above = b.select(b.compare("eq", slot, 0), next, this.get(b.op("max", b.sub(slot, 1), 0)));
          return b.op("and", b.compare("ne", slot, 0), this.#before(next, above));
        },
        () => {
          const slot = b.read(hole);
          this.#set(slot, this.get(b.sub(slot, 1)));
          b.assign(hole, b.sub(slot, 1));
        },
      );
      this.#set(b.read(hole), next);
    });
    return b.constant("i32", 0);
  }

  #merge(start: Value, middle: Value, end: Value, shift: Value): void {
    const { b } = this.lowering;
    const [left, right] = [b.variable(start), b.variable(middle)];
    b.for(start, end, (slot) => {
      const [l, r] = [b.read(left), b.read(right)];
      const [x, y] = [l, r].map((head) => this.get(b.op("min", head, b.sub(end, 1))));
      const takeRight = b.op(
        "or",
        b.compare("le", middle, l),
        b.op("and", b.compare("lt", r, end), this.#before(y, x)),
      );
      this.#set(b.add(slot, shift), b.select(takeRight, y, x));
      b.assign(left, b.select(takeRight, l, b.add(l, 1)));
      b.assign(right, b.select(takeRight, b.add(r, 1), r));
    });
  }

  #before(a: Value, b: Value): Value {
    return this.lowering.value(this.precedes(this.position(a), this.position(b)));
  }

  #set(slot: Value, position: Value): void {
    this.lowering.store(this.#slots, [this.lowering.indexOf(slot, 0, 2 * this.length - 1)], position);
  }
}

/** Sorts each line's positions, then gathers the results through them. `topk` is a sort that keeps the first k. */
export function emitSort(stage: Stage, hero: Instruction<"sort" | "topk">): Launch {
  const { lowering, graph, outputs } = stage;
  const sizes = dimensionsOf(hero.operands[0]);
  const dimension = hero.opcode === "sort" ? hero.dimension : sizes.length - 1;
  const [length, kept] = [sizes[dimension], outputs[0].dimensions[dimension]];
  const lineSizes = sizes.toSpliced(dimension, 1);

  const sortLine = (line: Index): void => {
    const at = (position: Index): Index[] => delinearize(line, lineSizes).toSpliced(dimension, 0, position);
    const elements = (position: Index): Expr[] => hero.operands.map((operand) => graph.at(operand, at(position)));
    const order = new Permutation(lowering, length, (a, b) => {
      const [x, y] = [elements(a), elements(b)];
      if (hero.opcode === "sort")
        return applyScalar(
          graph.atoms,
          hero.toApply,
          x.flatMap((element, i) => [element, y[i]]),
        )[0];
      return computeExpr({ opcode: "compare", direction: hero.largest ? "GT" : "LT", type: "TOTALORDER" }, "pred", [
        x[0],
        y[0],
      ]);
    });
    const first = kept <= MAX_INSERTED && kept < length ? order.insertBest(kept) : order.mergeSort();
    lowering.loop(kept, (rank) => {
      const position = order.position(order.get(lowering.b.add(first, lowering.indexValue(rank))));
      const results: Expr[] = [...elements(position), { kind: "index", dtype: "s32", index: position }];
      stage.store(outputs.map((array, i) => ({ array, index: at(rank), expr: results[i] })));
    });
  };
  const taskCount = forTaskShare(
    lowering,
    elementCount(lineSizes),
    COMPARISON_COST * length * Math.log2(length + 1),
    sortLine,
  );
  return { taskCount, scratchBytes: 2 * length * 4 };
}
