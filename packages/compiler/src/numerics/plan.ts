import { dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { byteWidth, elementCount } from "@hloom/shape";
import { heroOf } from "../kernel/hero.js";
import { laneCounts } from "../kernel/lane-counts.js";
import type { Lanes } from "../kernel/loop/ir.js";
import { requirePlan } from "../kernel/plan.js";
import { itemsPerTask } from "../kernel/threads/plan/tasks.js";
import type { Target } from "../target.js";
import { radicesOf } from "./fourier.js";
import type { FloatType, Routine } from "./routine.js";
import { MAX_UNROLLED_SIDE } from "./sizes.js";

/** The rows of a triangle that are solved together. With its vectors, the sums take half of the registers. */
export const TILE_ROWS = 4;
/** A sum along a line ends by adding up its lanes, which pays only if the line has a few vectors. */
const MIN_VECTORS_IN_LINE = 3;
const MAX_WORKGROUP_SIZE = 64;

/** A routine works on independent items: matrices, columns of a solve, or lines of a transform. */
export interface Items {
  readonly sizes: readonly number[];
  /** The dimension along which several items are the lanes of `vectors` vectors. */
  readonly across?: { readonly dimension: number; readonly lanes: Lanes; readonly vectors: number };
  /** The groups that a task takes in turn; or else the most threads of a workgroup, which take one each. */
  readonly share: { readonly inTurn: number } | { readonly threads: number; readonly scratchBytes: number };
}

export interface RoutinePlan {
  readonly kind: "routine";
  readonly routine: Routine["kind"];
  /** Whether an item is written out in values, or is worked on by loops in scratch memory. */
  readonly storage: "registers" | "scratch";
  readonly items: Items;
  /** Of the vectors that run along the lines of one matrix. */
  readonly lineLanes: Lanes;
  /** For a transform, of each pass. */
  readonly radices?: readonly number[];
}

/** The innermost of the dimensions that fill the widest vector. */
function vectorsAcross(sizes: readonly number[], widths: readonly Lanes[], from = 0, most = 1): Items["across"] {
  const lanes = widths.find((width) => sizes.slice(from).some((size) => size >= width));
  if (!lanes) return undefined;
  const dimension = sizes.findLastIndex((size) => size >= lanes);
  return { dimension, lanes, vectors: Math.min(most, Math.floor(sizes[dimension] / lanes)) };
}

export function planRoutine(fusion: Instruction<"fusion">, target: Target): RoutinePlan {
  const call = heroOf(fusion.calls, "custom-call");
  const routine = requirePlan(call);
  const [shape, dtype] = [dimensionsOf(call.operands[0]), dtypeOf(call.operands[0]) as FloatType];
  const widths = laneCounts(target, [dtype]);
  const planned = (
    storage: RoutinePlan["storage"],
    sizes: readonly number[],
    cost: number,
    across?: Items["across"],
  ) => {
    const width = across ? across.lanes * across.vectors : 1;
    const groups = elementCount(sizes.map((size, i) => (i === across?.dimension ? Math.ceil(size / width) : size)));
    // Two tasks keep off one cache line.
    const fewest = across ? Math.min(groups, Math.ceil(target.cacheLineBytes / byteWidth(dtype) / width)) : 1;
    const share =
      target.maxTaskThreads > 1
        ? { threads: Math.min(groups, MAX_WORKGROUP_SIZE, target.maxTaskThreads), scratchBytes: target.cacheBytes }
        : { inTurn: Math.ceil(itemsPerTask(groups, cost) / fewest) * fewest };
    return { kind: "routine", routine: routine.kind, storage, items: { sizes, across, share }, lineLanes: 1 } as const;
  };

  if (routine.kind === "pivots_to_permutation")
    return planned("scratch", shape.slice(0, -1), 8 * dimensionsOf(call)[shape.length - 1]);
  if (routine.kind === "dft") {
    const [[n, ...lines], radices] = [shape, radicesOf(shape[0], target)];
    const storage = radices.length === 1 ? "registers" : "scratch";
    return { ...planned(storage, lines, 8 * n * Math.log2(2 * n), vectorsAcross(lines, widths)), radices };
  }

  if (routine.kind === "gtsv") {
    const sizes = dimensionsOf(call.operands[3]).toSpliced(-2, 1);
    return planned("scratch", sizes, 60 * shape[shape.length - 1], vectorsAcross(sizes, widths));
  }

  const [batch, [m, n]] = [shape.slice(0, -2), shape.slice(-2)];
  const isSmall = Math.max(m, n) <= MAX_UNROLLED_SIDE;
  if (routine.kind === "trsm") {
    const sizes = [...batch, dimensionsOf(call.operands[1])[batch.length + (routine.left ? 1 : 0)]];
    if (isSmall) return planned("registers", sizes, 4 * n * n, vectorsAcross(sizes, widths));
    const across = vectorsAcross(
      sizes,
      widths,
      batch.length,
      Math.max(1, Math.floor(target.vectorRegisters / 2 / TILE_ROWS)),
    );
    return planned("scratch", sizes, n * n * (across?.vectors ?? 1), across);
  }
  const cost = m * n * Math.min(m, n) * (routine.kind === "syevd" || routine.kind === "gesdd" ? 30 : 3);
  if (isSmall) return planned("registers", batch, cost + 8 * m * n, vectorsAcross(batch, widths));
  // Lines are padded, so they need no masks.
  const whole = laneCounts({ ...target, features: { ...target.features, masks: false } }, [dtype]);
  const lineLanes = whole.find((lanes) => MIN_VECTORS_IN_LINE * lanes <= Math.max(m, n)) ?? whole.at(-1) ?? 1;
  return { ...planned("scratch", batch, cost / lineLanes + 8 * m * n), lineLanes };
}
