import { elementCount } from "@hloom/shape";
import { clampIndex, delinearize, floorDiv, type Index, plus, times, ZERO } from "../../graph/index-expr.js";
import type { Lowering } from "../../lower/lowering.js";
import { taskIndex } from "../../templates/tasks.js";
import type { Axis, LoopNest } from "../plan/loop-nest.js";
import type { TaskSplit } from "../plan/tasks.js";

/** The index in the space of the point at which each axis has the given position. */
export function spaceIndex(sizes: readonly number[], axes: readonly Axis[], point: readonly Index[]): Index[] {
  const index = sizes.map(() => ZERO);
  for (const [a, { dimensions }] of axes.entries()) {
    const positions = delinearize(
      point[a],
      dimensions.map((dimension) => sizes[dimension]),
    );
    for (const [i, dimension] of dimensions.entries()) index[dimension] = positions[i];
  }
  return index;
}

/** A loop over the `size` positions of [0, count) that fall to `part`. */
export function forShare(
  lowering: Lowering,
  count: number,
  part: Index,
  size: number,
  body: (index: Index) => void,
): void {
  const edge = (index: Index) => lowering.indexValue(clampIndex(times(index, size), 0, count));
  lowering.loop(count, body, part.max > 0 ? [edge(part), edge(plus(part, 1))] : undefined);
}

/** Shares `count` items among tasks of `size`, loops over the running task's, and returns the number of tasks. */
export function forTaskShare(lowering: Lowering, count: number, size: number, body: (index: Index) => void): number {
  const taskCount = Math.ceil(count / size);
  forShare(lowering, count, taskIndex(lowering, [taskCount])[0], size, body);
  return taskCount;
}

/** Emits the loops, or the running task's share of them. `body` gets the index of each unrolled copy. Returns the number of tasks. */
export function emitNest(
  lowering: Lowering,
  sizes: readonly number[],
  nest: LoopNest,
  body: (indices: Index[][]) => void,
  tasks?: TaskSplit,
): number {
  const counts = tasks?.map((chunk, a) => Math.ceil(nest[a].size / chunk)) ?? [];
  const task = tasks ? taskIndex(lowering, counts) : [];
  const descend = (a: number, points: readonly Index[][]): void => {
    if (a === nest.length) {
      body(points.map((point) => spaceIndex(sizes, nest, point)));
      return;
    }
    const chunk = tasks && counts[a] > 1 ? tasks[a] : undefined;
    if (chunk === 1 && nest[a].segments.length === 1) {
      descend(
        a + 1,
        points.map((point) => [...point, task[a]]),
      );
      return;
    }
    for (const { start, count, lanes, unroll } of nest[a].segments) {
      const width = lanes * unroll;
      // A task takes the trips that start in its chunk.
      const firstTrip = (block: Index, size: number) =>
        lowering.indexValue(clampIndex(floorDiv(plus(times(block, size), width - 1 - start), width), 0, count));
      const visit = (trip: Index): void => {
        const first = plus(plus(times(trip, width), start), lowering.lane(lanes));
        descend(
          a + 1,
          points.flatMap((point) => Array.from({ length: unroll }, (_, u) => [...point, plus(first, u * lanes)])),
        );
      };
      lowering.loop(count, visit, chunk ? [firstTrip(task[a], chunk), firstTrip(plus(task[a], 1), chunk)] : undefined);
    }
  };
  descend(0, [[]]);
  return elementCount(counts);
}
