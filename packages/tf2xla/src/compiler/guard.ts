import type { XlaOp } from "@hloom/hlo";
import { and, eq, not } from "@hloom/hlo/ops";

/** That a `Switch` on `selector` took output `branch` of its `count`. */
export interface Choice {
  readonly selector: XlaOp;
  readonly branch: number;
  readonly count: number;
}

/**
 * The choices under which TensorFlow 1 would run a node. Both sides of a `Switch` are compiled and `Merge` selects, so
 * a guard matters only there, to a write, and to a loop.
 */
export type Guard = readonly Choice[];

export const ALWAYS: Guard = [];

export const implies = (guard: Guard, { selector, branch }: Choice): boolean =>
  guard.some((choice) => choice.selector === selector && choice.branch === branch);

export const without = (guard: Guard, known: Guard): Guard => guard.filter((choice) => !implies(known, choice));

/** `undefined` if the two cannot both hold. */
export function conjoin(a: Guard, b: Guard): Guard | undefined {
  if (a === b || b.length === 0) return a;
  if (a.length === 0) return b;
  const extra = without(b, a);
  if (extra.some(({ selector }) => a.some((choice) => choice.selector === selector))) return undefined;
  return extra.length === 0 ? a : a.concat(extra);
}

/** Whether a guard of at least one choice holds. */
export function predicateOf(guard: Guard): XlaOp {
  return guard
    .map(({ selector, branch }) =>
      selector.dtype !== "pred" ? eq(selector, branch) : branch ? selector : not(selector),
    )
    .reduce((all, one) => and(all, one));
}
