import type { DType } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { fromTerms } from "../../graph/index-expr.js";
import type { Profile } from "../../graph/profile.js";
import { laneCounts } from "../../lane-counts.js";
import type { Lanes } from "../../loop/ir.js";

/** Each piece of a split nest repeats the body. 3 × 3 × 3 covers the edges of a stencil in three dimensions. */
const MAX_PIECES = 27;

/** Dimensions of a space that run as one loop, because they lie end to end in every array. */
export interface Axis {
  readonly dimensions: readonly number[];
  readonly size: number;
}

/** An axis while it is being planned. */
export interface ProbedAxis extends Axis {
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

export interface Loop extends Axis {
  readonly segments: readonly Segment[];
}

/** A plan for visiting each point of a space once, the outermost loop first. */
export type LoopNest = readonly Loop[];

/** A choice of the axis that vectors run along, if any does. */
export interface Vectors {
  readonly axis?: ProbedAxis;
  /** The widest first. The others are for its tail. */
  readonly widths: readonly Lanes[];
  /** Of one element, in the units of `Profile.cost`. */
  readonly cost: number;
}

/** The loops for a space whose first dimension is the profile's axis `firstProbe`. */
export function mergeAxes(sizes: readonly number[], profile: Profile, firstProbe = 0): ProbedAxis[] {
  const axes: ProbedAxis[] = [];
  for (const [dimension, size] of sizes.entries()) {
    if (size === 1) continue;
    const probe = firstProbe + dimension;
    const outer = axes.at(-1);
    if (!outer || !profile.canMerge(outer.probe, probe, size)) axes.push({ dimensions: [dimension], size, probe });
    else axes[axes.length - 1] = { dimensions: [...outer.dimensions, dimension], size: outer.size * size, probe };
  }
  return axes;
}

/** The cost of one element when `axis` is the vector axis, in the units of `Profile.cost`. */
export function vectorCost({ size, probe }: ProbedAxis, widths: readonly Lanes[], work: Profile): number {
  const segments = cut(0, size, widths);
  if (!segments.some((segment) => segment.lanes > 1)) return Number.POSITIVE_INFINITY;
  const strides = work.addresses.map((address) => work.stride(address, probe));
  // A quotient of the position usually leaves the lanes side by side; another stride never does.
  const uneven = strides.filter((stride) => stride === undefined).length;
  const scattered = strides.filter((stride) => stride !== 0 && stride !== 1).length - uneven;
  const perLane = scattered + work.laneCostAlong(probe);
  const tripCost = (width: Lanes): number => work.cost + (width > 1 ? 2 * uneven + width * perLane : 0);
  return segments.reduce((cost, segment) => cost + segment.count * tripCost(segment.lanes), 0) / size;
}

/** The cheapest of the axes, if any beats `limit`. The innermost wins a tie. */
export function cheapestVectors(
  axes: readonly ProbedAxis[],
  limit: number,
  vectorsAlong: (axis: ProbedAxis) => Omit<Vectors, "axis">,
): Vectors {
  return axes
    .map((axis) => ({ axis, ...vectorsAlong(axis) }))
    .reduceRight<Vectors>((best, next) => (next.cost < best.cost ? next : best), { widths: [], cost: limit });
}

/** The positions on `axis` at which a guard starts or stops being always true. Between them, guards fold away. */
function breakPoints({ dimensions, size, probe }: ProbedAxis, profile: Profile): number[] {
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

/** Cuts each axis where its guards change, and the one with `vectors` into `unroll` of the widest to a trip and a tail. */
export function planNest(axes: readonly ProbedAxis[], profile: Profile, vectors?: Vectors, unroll = 1): LoopNest {
  const loops: Loop[] = [];
  let pieces = 1;
  for (const axis of axes.toReversed()) {
    const { dimensions, size } = axis;
    let points = breakPoints(axis, profile);
    // A concatenation has a piece for each operand, but no piece then holds more than its own.
    const isConcatenation = pieces === 1 && profile.guards.length <= points.length + 1;
    if (!isConcatenation && points.length > 2) points = keepInterior(points, size);
    if (!isConcatenation && pieces * (points.length + 1) > MAX_PIECES) points = [];
    pieces *= points.length + 1;
    const segments = [0, ...points].flatMap((start, i) => {
      const end = points[i] ?? size;
      return axis === vectors?.axis ? cut(start, end, vectors.widths, unroll) : cut(start, end, []);
    });
    loops.unshift({ dimensions, size, segments });
  }
  return loops;
}

/** The loops for a body with no fold in it, whose cost is then that of one element. `carried` are the types of its accumulators. */
export function planPlainNest(
  sizes: readonly number[],
  profile: Profile,
  target: Target,
  carried: readonly DType[] = [],
): { nest: LoopNest; cost: number } {
  const axes = mergeAxes(sizes, profile);
  const vectors = cheapestVectors(axes, profile.cost, (axis) => {
    const widths = laneCounts(target, [...profile.dtypesAlong(axis.probe), ...carried]);
    return { widths, cost: vectorCost(axis, widths, profile) };
  });
  return { nest: planNest(axes, profile, vectors), cost: vectors.cost };
}
