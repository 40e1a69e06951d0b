import { bitWidth, type DType, elementCount, isFloat, isInteger } from "@hloom/shape";
import { type ArrayRef, convertExpr, type Expr, valueExpr } from "../../graph/expr.js";
import { delinearize, type Index, linearize, plus, times, ZERO } from "../../graph/index-expr.js";
import type { Lowering } from "../../lower/lowering.js";
import type { Launch } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import { SHARED_ALIGNMENT, type Threads } from "../plan/threads.js";

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

/** The positions of run `number`, where each run has `length`. */
export const runAt = (number: Index, length: number): Index[] =>
  range(length).map((i) => plus(times(number, length), i));

/** The same index as one variable. The terms of a remainder hide its range, and then quotients do not simplify. */
export const asAtom = (lowering: Lowering, index: Index): Index =>
  lowering.indexOf(lowering.indexValue(index), index.min, index.max);

/** The running thread's position in a workgroup of the given shape. */
export function threadIndex(lowering: Lowering, sizes: readonly number[]): Index[] {
  const thread = lowering.indexOf(lowering.b.workgroup("thread"), 0, elementCount(sizes) - 1);
  return delinearize(thread, sizes).map((position) => asAtom(lowering, position));
}

/** Emits `body` for the threads whose `index` is below `count`. It may not hold a barrier. */
export function ifBelow(lowering: Lowering, index: Index, count: number, body: (index: Index) => void): void {
  if (index.max < count) body(index);
  else if (index.min < count) {
    const value = lowering.indexValue(index);
    lowering.b.if(lowering.b.compare("lt", value, count), () => body(lowering.indexOf(value, index.min, count - 1)));
  }
}

/** Emits `body` for this thread's share of `count` items, where it is `member` of `threads`. It may not hold a barrier. */
export function shareOut(
  lowering: Lowering,
  count: number,
  member: Index,
  threads: number,
  body: (item: Index) => void,
): void {
  lowering.loop(Math.ceil(count / threads), (turn) =>
    ifBelow(lowering, plus(times(turn, threads), member), count, body),
  );
}

/** One thread for each point of a space. */
export function forEachThread(
  lowering: Lowering,
  sizes: readonly number[],
  plan: Threads,
  body: (index: Index[]) => void,
): Launch {
  const count = elementCount(sizes);
  const workgroupSize = Math.min(count, plan.workgroupSize);
  const taskCount = Math.ceil(count / workgroupSize);
  const flat = linearize(
    [...taskIndex(lowering, [taskCount]), ...threadIndex(lowering, [workgroupSize])],
    [taskCount, workgroupSize],
  );
  // As one variable, the flat index comes back whole wherever an array is read in order.
  ifBelow(lowering, asAtom(lowering, flat), count, (position) => body(delinearize(position, sizes)));
  return { taskCount, workgroupSize };
}

/** Whole words only, so that threads never share one. */
function wordType(dtype: DType): DType {
  if (isFloat(dtype)) return "f32";
  return isInteger(dtype) && bitWidth(dtype) >= 32 ? dtype : "s32";
}

export interface SharedArray {
  read(index: readonly Index[]): Expr;
  /** Stores several elements at once, so that neighbours can go as one. */
  write(indices: readonly (readonly Index[])[], exprs: readonly Expr[]): void;
}

/** Arrays in a workgroup's shared memory. */
export class SharedMemory {
  /** The most that has been in use. */
  bytes = 0;
  /** Where the next array starts. */
  end = 0;

  constructor(readonly lowering: Lowering) {}

  /** The next arrays take the place of those from `offset` on. A barrier must lie between their uses. */
  reuseFrom(offset: number): void {
    this.end = offset;
    this.bytes = Math.max(this.bytes, offset);
  }

  array(dtype: DType, dimensions: readonly number[]): SharedArray {
    const { lowering } = this;
    const stored = wordType(dtype);
    const start = lowering.b.advance(lowering.b.bufferStart("scratch"), this.end);
    const array: ArrayRef = { buffer: "scratch", dtype: stored, dimensions, part: { start, origin: ZERO } };
    const size = (elementCount(dimensions) * bitWidth(stored)) / 8;
    this.reuseFrom(this.end + Math.ceil(size / SHARED_ALIGNMENT) * SHARED_ALIGNMENT);
    return {
      read: (index) => convertExpr(valueExpr(stored, lowering.loadNow(array, index)), dtype),
      write: (indices, exprs) => {
        const values = exprs.map((expr) => lowering.value(convertExpr(expr, stored)));
        for (const [i, index] of indices.entries()) lowering.store(array, index, values[i]);
      },
    };
  }
}
