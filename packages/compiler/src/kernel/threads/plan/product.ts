import { dtypeOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import type { Templates } from "../../../backend.js";
import { strideThroughViews } from "../../../passes/view-strides.js";
import type { Target } from "../../../target.js";
import { ZERO } from "../../graph/index-expr.js";
import type { ProductPlan } from "../../plan.js";
import { contractionOf } from "../../templates/contraction.js";
import { MIN_TILED_DEPTH } from "../../templates/tile.js";
import { fewestLanes } from "./tile.js";
import { prefersWinograd } from "./winograd.js";

/** With fewer passes of tiles over an operand than this, rearranging it costs more than it saves. */
const MIN_PASSES_TO_PACK = 3;
/** Fewer rows than this do not pay for turning a matrix that runs along the depth: the plain loop reads it as it lies. */
const MIN_ROWS_TO_TURN = 4;

/** The tile, the algorithm and the layout of the operands of a product, or nothing to compute it as a plain reduction. */
export function planProduct(
  op: Instruction<"dot" | "convolution">,
  isRhsInvariant: boolean,
  target: Target,
  { tileFor }: Pick<Templates, "tileFor">,
): ProductPlan | undefined {
  const contraction = contractionOf(op);
  const { rows, columns, depth } = contraction;
  if (columns < fewestLanes("f32", target) || elementCount(depth) < MIN_TILED_DEPTH) return undefined;
  const tile = tileFor(dtypeOf(op), rows[rows.length - 1], columns, target);
  if (!tile) return undefined;
  if (op.opcode === "convolution") {
    // The rows of its tile are patches, whatever the width of the image.
    const patchTile = tileFor(dtypeOf(op), elementCount(rows), columns, target);
    if (patchTile && prefersWinograd(op, patchTile, isRhsInvariant, target))
      return { kind: "winograd", tile: patchTile };
  }

  const [lhs, rhs] = op.operands;
  const [atBatch, atRow, atDepth] = [contraction.batch, rows, depth].map((sizes) => sizes.map(() => ZERO));
  const inner = depth.findLastIndex((size) => size > 1);
  const lhsStride = strideThroughViews(lhs, depth[inner], (k) =>
    contraction.lhsIndex(atBatch, atRow, atDepth.with(inner, k)),
  );
  const rhsStride = strideThroughViews(rhs, columns, (n) => contraction.rhsIndex(atBatch, atDepth, n));
  if (!isRhsInvariant && rhsStride !== 1 && elementCount(rows) < MIN_ROWS_TO_TURN) return undefined;

  const rowPasses = Math.ceil(elementCount(rows) / tile.rows);
  const packsRhs = isRhsInvariant || rhsStride !== 1 || (rowPasses >= MIN_PASSES_TO_PACK && columns > tile.columns);
  const panels = rowPasses === 1 ? "narrow-panels" : "panels";
  const isStrided = lhsStride !== 1 && lhsStride !== 0 && columns >= MIN_PASSES_TO_PACK * tile.columns;
  return {
    kind: "tiled",
    tile,
    lhs: isStrided || lhsStride === undefined ? "rows" : "in-place",
    rhs: packsRhs ? panels : "in-place",
  };
}
