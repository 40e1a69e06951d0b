import { elementCount } from "@hloom/shape";
import { internalError } from "@hloom/status";
import type { Target } from "../../../target.js";
import { type Index, ZERO } from "../../graph/index-expr.js";
import { contractionOf } from "../../templates/contraction.js";
import type { Stage } from "../../templates/stage.js";
import { type Attention, attentionOf } from "../attention.js";
import { type Factor, factorsOf } from "../factors.js";
import { runsAlongDepth, type Tiling, threadsOf } from "./matmul.js";
import { QUAD } from "./threads.js";

/** The weights of a tile, and the slabs of the queries and the keys, fill WebGPU's 16 KiB of shared memory. */
const SHARED_BYTES = 16 * 1024;
const TILE_QUERIES = 32;
const TILE_KEYS = 64;
const STAGED_DEPTH = 16;
/** With fewer queries or keys, most of a tile is wasted. Kernels of rows take those. */
const MIN_SIDE = 16;
/** Each thread keeps its share of a value's width in registers. */
const MAX_VALUE_WIDTH = 2 * TILE_KEYS;
/** A few workgroups that each go through many keys leave the GPU idle. Separate kernels split the keys too. */
const FEW_TASKS = 16;
const MAX_KEYS_FOR_FEW_TASKS = 1024;

/** Flash attention: a workgroup takes some queries past all the keys, a tile at a time, so no score reaches memory. */
export interface WorkgroupAttentionPlan {
  readonly kind: "attention";
  /**
   * `online` rescales its sums whenever a row's maximum grows. A program that rounds the weights needs their final
   * values, so `two-pass` goes past the keys once for the maxima and the sums, and again for the products.
   */
  readonly algorithm: "online" | "two-pass";
  readonly scoring: Tiling;
  readonly weighting: Tiling;
  /** Of the queries, the keys and the values. */
  readonly alongDepth: readonly boolean[];
}

function valueWidth({ weighting, weightsSide }: Attention): number {
  const { rows, columns } = contractionOf(weighting);
  return weightsSide === 0 ? columns : rows[0];
}

function tilingsOf(attention: Attention): Pick<WorkgroupAttentionPlan, "scoring" | "weighting"> {
  const width = valueWidth(attention);
  // Both products have one grid of threads, so narrow values get fewer keys at a time.
  const columns = width > TILE_KEYS / 2 ? TILE_KEYS : TILE_KEYS / 2;
  const tiling = (quads: number): Tiling => ({
    tile: { rows: TILE_QUERIES, columns: quads * columns },
    block: { rows: QUAD, columns: quads * QUAD },
    stagedDepth: STAGED_DEPTH / quads,
    depthSplits: 1,
  });
  return { scoring: tiling(1), weighting: tiling(Math.ceil(width / columns)) };
}

export function suitsOneKernel(attention: Attention, target: Target): boolean {
  const { queries, keys, weighting } = attention;
  const tasks = elementCount(contractionOf(weighting).batch) * Math.ceil(queries / TILE_QUERIES);
  return (
    Math.min(queries, keys) >= MIN_SIDE &&
    valueWidth(attention) <= MAX_VALUE_WIDTH &&
    (tasks >= FEW_TASKS || keys <= MAX_KEYS_FOR_FEW_TASKS) &&
    target.cacheBytes >= SHARED_BYTES &&
    target.maxTaskThreads >= threadsOf(tilingsOf(attention).scoring)
  );
}

export function requireAttention({ computation }: Stage): Attention {
  const attention = attentionOf(computation.root);
  if (!attention) throw internalError(`${computation.name} is not an attention`);
  return attention;
}

/** The queries, the keys and the values of one batch of the second product. */
export function attentionFactors(stage: Stage, attention: Attention, batch: readonly Index[]): Factor[] {
  const { scoring, keysSide, weighting, weightsSide, queries, trace } = attention;
  const factors = factorsOf(stage, scoring, trace(batch, ZERO, ZERO).batch);
  return [
    { size: queries, element: (query, k) => factors[1 - keysSide].element(trace(batch, query, ZERO).query, k) },
    factors[keysSide],
    factorsOf(stage, weighting, batch)[1 - weightsSide],
  ];
}

export function planWorkgroupAttention(stage: Stage): WorkgroupAttentionPlan {
  const attention = requireAttention(stage);
  const batch = contractionOf(attention.weighting).batch.map((size) => stage.lowering.probe(size));
  const depth = elementCount(contractionOf(attention.scoring).depth);
  return {
    kind: "attention",
    algorithm: attention.isRounded ? "two-pass" : "online",
    ...tilingsOf(attention),
    alongDepth: attentionFactors(stage, attention, batch).map((factor, i) =>
      runsAlongDepth(stage, factor, i < 2 ? depth : attention.keys),
    ),
  };
}
