import { elementCount } from "@hloom/shape";
import { delinearize, type Index } from "../graph/index-expr.js";
import type { Lowering } from "../lower/lowering.js";

/** The running task's position in a grid of tasks. */
export function taskIndex(lowering: Lowering, counts: readonly number[]): Index[] {
  return delinearize(lowering.indexOf(lowering.b.task(), 0, elementCount(counts) - 1), counts);
}
