import { elementCount } from "@hloom/shape";
import { clampIndex, delinearize, floorDiv, fromTerms, type Index, plus, times, ZERO } from "../graph/index-expr.js";
import type { Profile } from "../graph/profile.js";
import type { Lanes } from "../loop/ir.js";
import type { Lowering } from "../lower/lowering.js";

/** About 10 µs of work: long enough to hide the claim of a task, and short enough that V8 optimises the kernel early. */
export const TASK_COST = 48_000;
/** Each piece of a split nest repeats the body. 3 × 3 × 3 covers the edges of a stencil in three dimensions. */
const MAX_PIECES = 27;
/** Keeps two tasks off one cache line. */
const TASK_ALIGNMENT = 16;
/** The rows that a transpose reads at a time: few enough that their cache lines and pages last until the next column. */
const TRANSPOSE_STRIP = 32;

/** One loop, over one dimension of the space or over several that lie end to end in every array. */
export interface Axis {
  readonly dimensions: readonly number[];
  readonly size: number;
  /** The profile's axis for the innermost of the dimensions. */
  readonly probe: number;
}

/** `count` trips from `start`, each over `unroll` vectors of `lanes`. */
export interface Segment {
  readonly start: number;
  readonly count: number;
  readonly lanes: Lanes;
  readonly unroll: number;
}

/** The axis that vectors run along, if any does, with `unroll` of the widest to a trip. Its tail has the other widths. */
export interface Vectors {
  readonly axis?: Axis;
  readonly widths: readonly Lanes[];
  readonly unroll?: number;
}

/** A plan for visiting each point of a space once. */
export interface LoopNest {
  readonly sizes: readonly number[];
  readonly axes: readonly Axis[];
  readonly segments: readonly (readonly Segment[])[];
}

/** The loops for a space whose first dimension is the profile's axis `firstProbe`. */
export function mergeAxes(sizes: readonly number[], profile: Profile, firstProbe = 0): Axis[] {
  const axes: Axis[] = [];
  for (const [dimension, size] of sizes.entries()) {
    if (size === 1) continue;
    const probe = firstProbe + dimension;
    const outer = axes.at(-1);
    if (!outer || !profile.canMerge(outer.probe, probe, size)) axes.push({ dimensions: [dimension], size, probe });
    else axes[axes.length - 1] = { dimensions: [...outer.dimensions, dimension], size: outer.size * size, probe };
  }
  return axes;
}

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

/** The cost of one element when `axis` is the vector axis, in the units of `profile.cost`. */
export function vectorCost({ size, probe }: Axis, widths: readonly Lanes[], work: Profile): number {
  const segments = cut(0, size, widths);
  if (!segments.some((segment) => segment.lanes > 1)) return Number.POSITIVE_INFINITY;
  const strides = work.addresses.map((address) => work.stride(address, probe));
  // A quotient of the position usually leaves the lanes side by side; another stride never does.
  const uneven = strides.filter((stride) => stride === undefined).length;
  const scattered = strides.filter((stride) => stride !== 0 && stride !== 1).length - uneven;
  const tripCost = (width: Lanes): number => work.cost + (width > 1 ? 2 * uneven + width * scattered : 0);
  return segments.reduce((cost, segment) => cost + segment.count * tripCost(segment.lanes), 0) / size;
}

/** The positions on `axis` at which a guard starts or stops being always true. Between them, guards fold away. */
function breakPoints({ dimensions, size, probe }: Axis, profile: Profile): number[] {
  const points = new Set<number>();
  for (const { index, min, max } of dimensions.length === 1 ? profile.guards : []) {
    const stride = profile.stride(index, probe);
    if (!stride) continue;
    const whole = fromTerms(index.constant, index.terms);
    const low = (min - (whole.min - Math.min(0, stride * (size - 1)))) / stride;
    const high = (max - (whole.max - Math.max(0, stride * (size - 1)))) / stride;
    const [first, end] = stride > 0 ? [Math.ceil(low), Math.floor(high) + 1] : [Math.ceil(high), Math.floor(low) + 1];
    if (first < end) points.add(first).add(end);
  }
  return [...points].filter((point) => point > 0 && point < size).sort((a, b) => a - b);
}

/** The widest run between break points, with what lies before and after it. */
function keepInterior(points: readonly number[], size: number): number[] {
  const edges = [0, ...points, size];
  let widest = 0;
  for (let i = 1; i + 1 < edges.length; i++)
    if (edges[i + 1] - edges[i] > edges[widest + 1] - edges[widest]) widest = i;
  return edges.slice(widest, widest + 2).filter((point) => point > 0 && point < size);
}

/** Covers [start, end) with as much as fits of each width in turn, and the rest with scalars. */
export function cut(start: number, end: number, widths: readonly Lanes[], widestUnroll = 1): Segment[] {
  const shapes = [[widths[0] ?? 1, widestUnroll], ...[...widths, 1].map((lanes) => [lanes, 1])];
  let at = start;
  return shapes.flatMap(([lanes, unroll]) => {
    const segment = { start: at, count: Math.floor((end - at) / (lanes * unroll)), lanes, unroll };
    at += segment.count * lanes * unroll;
    return segment.count > 0 ? [segment] : [];
  });
}

export function planNest(
  sizes: readonly number[],
  axes: readonly Axis[],
  profile: Profile,
  vectors?: Vectors,
): LoopNest {
  const segments: Segment[][] = [];
  let pieces = 1;
  for (const [a, axis] of [...axes.entries()].reverse()) {
    let points = breakPoints(axis, profile);
    // A concatenation has a piece for each operand, but no piece then holds more than its own.
    const isConcatenation = pieces === 1 && profile.guards.length <= points.length + 1;
    if (!isConcatenation && points.length > 2) points = keepInterior(points, axis.size);
    if (!isConcatenation && pieces * (points.length + 1) > MAX_PIECES) points = [];
    pieces *= points.length + 1;
    const { widths, unroll } = axis === vectors?.axis ? vectors : { widths: [], unroll: 1 };
    segments[a] = [0, ...points].flatMap((start, i) => cut(start, points[i] ?? axis.size, widths, unroll));
  }
  return { sizes, axes, segments };
}

/** The part of each axis that one task covers. */
export interface TaskSplit {
  readonly chunks: readonly number[];
  readonly counts: readonly number[];
}

/** Whether some array is read or written across its rows by the innermost loop, and along them by an outer one. */
export function isTransposing({ axes }: LoopNest, profile: Profile): boolean {
  const inner = axes.at(-1);
  if (!inner || inner.size <= 2 * TRANSPOSE_STRIP) return false;
  return profile.addresses.some(
    (address) =>
      Math.abs(profile.stride(address, inner.probe) ?? 0) >= TASK_ALIGNMENT &&
      axes.some(({ probe }) => profile.stride(address, probe) === 1),
  );
}

/** Cuts a nest into tasks of about `TASK_COST`, given the cost of one element. With `inStrips`, the innermost axis is cut too. */
export function splitTasks({ axes, segments }: LoopNest, elementCost: number, inStrips = false): TaskSplit {
  const widths = segments.map((list) => Math.max(...list.map(({ lanes, unroll }) => lanes * unroll)));
  const chunks = axes.map(({ size }, a) => (inStrips && a === axes.length - 1 ? TRANSPOSE_STRIP : size));
  let split = axes.length - 1;
  let cost = elementCost;
  for (; split >= 0 && cost * chunks[split] <= 2 * TASK_COST; split--) cost *= chunks[split];
  if (split >= 0) {
    const step = widths[split] > 1 ? Math.max(widths[split], TASK_ALIGNMENT) : 1;
    const size = chunks[split];
    chunks.splice(
      0,
      split + 1,
      ...widths.slice(0, split),
      Math.ceil(size / Math.ceil((size * cost) / TASK_COST) / step) * step,
    );
  }
  return { chunks, counts: chunks.map((chunk, a) => Math.ceil(axes[a].size / chunk)) };
}

/** The running task's position in a grid of tasks. */
export function taskIndex(lowering: Lowering, counts: readonly number[]): Index[] {
  return delinearize(lowering.indexOf(lowering.b.task(), 0, elementCount(counts) - 1), counts);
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

/** Shares `count` items of the given cost among tasks, loops over the running task's, and returns the number of tasks. */
export function forTaskShare(
  lowering: Lowering,
  count: number,
  itemCost: number,
  body: (index: Index) => void,
): number {
  const size = Math.min(count, Math.ceil(TASK_COST / Math.max(itemCost, 1)));
  const taskCount = Math.ceil(count / size);
  forShare(lowering, count, taskIndex(lowering, [taskCount])[0], size, body);
  return taskCount;
}

/** Emits the loops, or the running task's share of them. `body` gets the index of each unrolled copy. */
export function emitNest(
  lowering: Lowering,
  nest: LoopNest,
  body: (indices: Index[][]) => void,
  tasks?: TaskSplit,
): void {
  const task = tasks ? taskIndex(lowering, tasks.counts) : [];
  const descend = (a: number, points: readonly Index[][]): void => {
    if (a === nest.axes.length) {
      body(points.map((point) => spaceIndex(nest.sizes, nest.axes, point)));
      return;
    }
    const chunk = tasks && tasks.counts[a] > 1 ? tasks.chunks[a] : undefined;
    if (chunk === 1 && nest.segments[a].length === 1) {
      descend(
        a + 1,
        points.map((point) => [...point, task[a]]),
      );
      return;
    }
    for (const { start, count, lanes, unroll } of nest.segments[a]) {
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
}
