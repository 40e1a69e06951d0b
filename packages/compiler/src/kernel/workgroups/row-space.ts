import { elementCount } from "@hloom/shape";
import { delinearize, type Index, plus, reshapeIndex, times } from "../graph/index-expr.js";
import { type LoopBody, loopBodyOf } from "../templates/loop-body.js";
import type { Stage } from "../templates/stage.js";

/**
 * How arrays divide into rows. Seen as `[major, outer, minor, inner]`, a row is one `major` and one `minor`. A softmax
 * has only `major`. In a group norm, `minor` counts the groups, and `inner` the channels of each.
 */
export interface RowSpace {
  readonly major: number;
  readonly minor: number;
  readonly inner: number;
}

export const rowCount = ({ major, minor }: RowSpace): number => major * minor;

/** The four sizes of an array of `count` elements, if it divides into these rows. */
export function rowView(space: RowSpace, count: number): number[] | undefined {
  const inner = count === rowCount(space) ? 1 : space.inner;
  const outer = count / rowCount(space) / inner;
  return Number.isInteger(outer) ? [space.major, outer, space.minor, inner] : undefined;
}

/** The row in which element `flat` of an array lies, and its place there. */
export function locateInRow(view: readonly number[], flat: Index): { row: Index[]; position: Index } {
  const [major, outer, minor, inner] = delinearize(flat, view);
  return { row: [major, minor], position: plus(times(outer, view[3]), inner) };
}

/** The part of a stage that belongs to one row, over `[outer, inner]`. */
export function bodyOfRow(stage: Stage, space: RowSpace, [major, minor]: readonly Index[]): LoopBody | undefined {
  const { sizes, reduction, writes } = loopBodyOf(stage);
  const view = rowView(space, elementCount(sizes));
  if (!view) return undefined;
  const whole = ([outer, inner]: readonly Index[]): Index[] => reshapeIndex([major, outer, minor, inner], view, sizes);
  return {
    sizes: [view[1], view[3]],
    reduction: reduction && {
      ...reduction,
      element: (index, position) => reduction.element(whole(index), position),
      step: (sums, index, position) => reduction.step(sums, whole(index), position),
    },
    writes: (index, reduced) => writes(whole(index), reduced),
  };
}
