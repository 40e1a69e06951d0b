/** How much of a problem one kernel takes. */
import { byteWidth } from "@hloom/shape";
import { laneCounts } from "../kernel/lane-counts.js";
import type { Lanes } from "../kernel/loop/ir.js";
import type { Target } from "../target.js";
import type { FloatType, RoutineOf } from "./routine.js";

/** A matrix with no side above this is written out, with no loop. Its code grows as the cube. */
export const MAX_UNROLLED_SIDE = 8;
/** A panel is factored at a fraction of a product's speed, and a narrower one means more kernels. */
const MAX_PANEL = 64;
/** A triangle is solved in register tiles, nearly as fast as a product while it is in cache. */
const MAX_TRIANGLE = 128;
/** Each thread that runs the kernel holds this for as long as the program is loaded. */
const MAX_OWN_SCRATCH_BYTES = 2 ** 28;

/**
 * One thread of a workgroup is slow, and Mesa's software driver silently ends its loops after 65,535 trips in all
 * (`LP_MAX_TGSI_LOOP_ITERATIONS`).
 */
const MAX_TRIPS_IN_WORKGROUP = 45_000;

const maxTrips = ({ maxTaskThreads }: Target): number =>
  maxTaskThreads > 1 ? MAX_TRIPS_IN_WORKGROUP : Number.POSITIVE_INFINITY;

export const widestLanes = (dtype: FloatType, target: Target): Lanes => laneCounts(target, [dtype])[0] ?? 1;

/** Where threads run a task together, its scratch memory is the cache that they share. */
const maxScratchBytes = ({ maxTaskThreads, cacheBytes }: Target): number =>
  maxTaskThreads > 1 ? cacheBytes : MAX_OWN_SCRATCH_BYTES;

/** The elements that a line takes in scratch memory. A whole vector lies at any position up to its end. */
export const paddedLength = (length: number, lanes: Lanes): number => (Math.floor(length / lanes) + 1) * lanes;

function linesThatFit(length: number, dtype: FloatType, target: Target): number {
  return Math.floor(maxScratchBytes(target) / byteWidth(dtype) / paddedLength(length, widestLanes(dtype, target)));
}

export interface BlockSizes {
  /** The most columns that are factored at once. */
  readonly panel: number;
  /** The order of the largest triangle that is solved at once. */
  readonly triangle: number;
}

/** For a matrix whose panels have `height` rows. Nothing if they would be too narrow to be worth a kernel. */
export function blockSizes(height: number, columns: number, dtype: FloatType, target: Target): BlockSizes | undefined {
  const side = 2 ** Math.floor(Math.log2(target.cacheBytes / 16) / 2);
  // A line is kept for the pivots or the reflectors' factors.
  const room = linesThatFit(Math.max(height, Math.min(side, MAX_PANEL)), dtype, target) - 1;
  let panel = Math.min(side, MAX_PANEL, room);
  // Each element is visited for every other column, and a few times more.
  while (panel > 0 && height * panel * (panel + 8) > maxTrips(target)) panel--;
  return panel < Math.min(columns, MAX_UNROLLED_SIDE) ? undefined : { panel, triangle: Math.min(side, MAX_TRIANGLE) };
}

/** Each panel of LU or QR brings about eight shaders for a driver to compile, and only one thread factors it. */
const MAX_PANELS_IN_WORKGROUPS = 8;

/** Whether a batch of `count` matrices is factored better by the target than by the host, which takes them in turn. */
export const panelsPay = (columns: number, count: number, { panel }: BlockSizes, target: Target): boolean =>
  target.maxTaskThreads === 1 || Math.ceil(columns / panel) <= MAX_PANELS_IN_WORKGROUPS * count;

/** Beside the matrix and its vectors, a spectral routine keeps a few lines such as the diagonals. */
const SPARE_LINES = 6;
/** Its reductions and sweeps take at most as long as this many products of the matrix with itself. */
const TRIPS_PER_PRODUCT = 10;

export function spectralFits(
  routine: RoutineOf<"syevd" | "gesdd">,
  rows: number,
  columns: number,
  dtype: FloatType,
  target: Target,
): boolean {
  const [long, short] = [Math.max(rows, columns), Math.min(rows, columns)];
  const { vectors } = routine;
  const lines = routine.kind === "syevd" ? 2 * short : 3 * short + (vectors === "full" ? long : short);
  const trips = TRIPS_PER_PRODUCT * long * short * (vectors === "full" ? long : short);
  return lines + SPARE_LINES <= linesThatFit(long, dtype, target) && trips <= maxTrips(target);
}

/** A row of a tridiagonal matrix's factor has three elements, and its right-hand side one. */
export const TRIDIAGONAL_ROW = 4;

export const tridiagonalFits = (order: number, dtype: FloatType, target: Target): boolean =>
  order * TRIDIAGONAL_ROW * widestLanes(dtype, target) * byteWidth(dtype) <= maxScratchBytes(target);
