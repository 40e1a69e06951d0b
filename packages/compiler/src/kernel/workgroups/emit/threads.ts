import { bitWidth, type DType, elementCount, isFloat, isInteger } from "@hloom/shape";
import { type ArrayRef, convertExpr, type Expr, valueExpr } from "../../graph/expr.js";
import { delinearize, type Index, linearize, ZERO } from "../../graph/index-expr.js";
import type { Lowering } from "../../lower/lowering.js";
import type { Launch } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import type { Threads } from "../plan/threads.js";

/** The running thread's position in a workgroup of the given shape. */
export function threadIndex(lowering: Lowering, sizes: readonly number[]): Index[] {
  return delinearize(lowering.indexOf(lowering.b.workgroup("thread"), 0, elementCount(sizes) - 1), sizes);
}

/** Emits `body` for the threads whose `index` is below `count`. It may not hold a barrier. */
export function ifBelow(lowering: Lowering, index: Index, count: number, body: (index: Index) => void): void {
  if (index.max < count) body(index);
  else if (index.min < count) {
    const value = lowering.indexValue(index);
    lowering.b.if(lowering.b.compare("lt", value, count), () => body(lowering.indexOf(value, index.min, count - 1)));
  }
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
  const whole = lowering.indexOf(lowering.indexValue(flat), 0, flat.max);
  ifBelow(lowering, whole, count, (position) => body(delinearize(position, sizes)));
  return { taskCount, workgroupSize };
}

/** Whole words only, so that threads never share one. */
function wordType(dtype: DType): DType {
  if (isFloat(dtype)) return "f32";
  return isInteger(dtype) && bitWidth(dtype) >= 32 ? dtype : "s32";
}

/** Arrays in a workgroup's shared memory. */
export class SharedMemory {
  bytes = 0;

  constructor(readonly lowering: Lowering) {}

  array(
    dtype: DType,
    dimensions: readonly number[],
  ): { read(index: readonly Index[]): Expr; write(index: readonly Index[], expr: Expr): void } {
    const { lowering } = this;
    const stored = wordType(dtype);
    const start = lowering.b.advance(lowering.b.bufferStart("scratch"), this.bytes);
    const array: ArrayRef = { buffer: "scratch", dtype: stored, dimensions, part: { start, origin: ZERO } };
    this.bytes += (elementCount(dimensions) * bitWidth(stored)) / 8;
    return {
      read: (index) => convertExpr(valueExpr(stored, lowering.loadNow(array, index)), dtype),
      write: (index, expr) => lowering.store(array, index, lowering.value(convertExpr(expr, stored))),
    };
  }
}
