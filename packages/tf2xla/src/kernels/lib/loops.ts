import type { XlaOp } from "@hloom/hlo";
import { add, and, getTupleElement, lt, parameter, tuple, whileLoop, zero } from "@hloom/hlo/ops";

/**
 * Runs `step` for the s32 scalars 0 to `count - 1`, or until `unfinished` is false. Both can use only what they are
 * given, as they build the loop's computations.
 */
export function forEachIndex(
  name: string,
  count: number,
  initial: readonly XlaOp[],
  step: (index: XlaOp, state: XlaOp[]) => XlaOp[],
  unfinished?: (state: XlaOp[]) => XlaOp,
): XlaOp[] {
  const [{ builder }] = initial;
  const start = tuple(builder, [zero(builder, "s32"), ...initial]);
  const stateOf = (all: XlaOp) => initial.map((_, i) => getTupleElement(all, i + 1));
  const [condition, body] = [builder.createSubBuilder(`${name}_condition`), builder.createSubBuilder(name)];
  const tested = parameter(condition, 0, start.shape);
  const inRange = lt(getTupleElement(tested, 0), count);
  const more = unfinished ? and(inRange, unfinished(stateOf(tested))) : inRange;
  const current = parameter(body, 0, start.shape);
  const index = getTupleElement(current, 0);
  const next = tuple(body, [add(index, 1), ...step(index, stateOf(current))]);
  return stateOf(whileLoop(condition.build(more), body.build(next), start));
}
