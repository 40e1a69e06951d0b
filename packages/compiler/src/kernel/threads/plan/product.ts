import { dtypeOf, type Instruction } from "@hloom/hlo";
import { byteSize, elementCount } from "@hloom/shape";
import type { Templates } from "../../../backend.js";
import { strideThroughViews } from "../../../passes/view-strides.js";
import type { Target } from "../../../target.js";
import { ZERO } from "../../graph/index-expr.js";
import { laneCounts } from "../../lane-counts.js";
import type { Decoding, ProductPlan } from "../../plan.js";
import { contractionOf } from "../../templates/contraction.js";
import { panelsDecodedTogether, storedWidth } from "../../templates/panels.js";
import { MANY_ROWS, type MatmulTile, MIN_TILED_DEPTH } from "../../templates/tile.js";
import { fewestLanes, STREAMING_SUMS } from "./tile.js";
import { prefersWinograd } from "./winograd.js";

/** With fewer passes of tiles over an operand than this, rearranging it costs more than it saves. */
const MIN_PASSES_TO_PACK = 3;
/** Fewer rows than this do not pay for turning a matrix that runs along the depth: the plain loop reads it as it lies. */
const MIN_ROWS_TO_TURN = 4;
const MIN_ROWS_FOR_WORDS = 32;

/** The same for a few more under a mask, as in decoding: turning would read the keys that the plain loop can skip. */
const MAX_MASKED_ROWS = 8;

/** Smaller weights are packed for the very tile that reads them, since a second copy costs little. */
const MIN_SHARED_BYTES = 256 * 1024;
/** Fewer bits than a float's have been quantised to save memory, which Winograd's larger kernel would undo. */
const MIN_WINOGRAD_BITS = 16;

/** For an rhs that is packed once. */
export interface WeightsOfProduct {
  /** Whether it is one step of a stack. */
  readonly isStep: boolean;
  readonly decoding?: Decoding;
}

/** `tile`, over whole panels of the width that suits many rows, so that programs of any length can share the weights. */
function overSharedPanels(
  op: Instruction,
  tile: MatmulTile,
  panelColumns: number,
  decoding: Decoding | undefined,
  target: Target,
): MatmulTile {
  const withPanels = (wanted: number): MatmulTile => ({
    rows: tile.rows,
    columns: Math.max(1, Math.min(wanted, Math.floor(tile.columns / panelColumns))) * panelColumns,
  });
  // Each panel is a run of memory. Decoding is slower than memory, so there the sums decide.
  if (!decoding) return withPanels(target.memoryStreams ?? 1);
  const lanes = laneCounts(target, [dtypeOf(op)])[0] ?? 1;
  // Half as many do for plain adds, and then leave registers for taking words apart.
  const sums = !target.features.fma && decoding.perWord > 1 ? STREAMING_SUMS / 2 : STREAMING_SUMS;
  const together = tile.rows === 1 ? panelsDecodedTogether(panelColumns, decoding, target) : 1;
  return withPanels(Math.max(Math.ceil((sums * lanes) / (tile.rows * panelColumns)), together));
}

/** The tile, the algorithm and the layout of the operands of a product, or nothing to compute it as a plain reduction. */
export function planProduct(
  op: Instruction<"dot" | "convolution">,
  weights: WeightsOfProduct | undefined,
  target: Target,
  { tileFor }: Pick<Templates, "tileFor">,
  isMasked: () => boolean,
): ProductPlan | undefined {
  const contraction = contractionOf(op);
  const { rows, columns, depth } = contraction;
  if (columns < fewestLanes("f32", target) || elementCount(depth) < MIN_TILED_DEPTH) return undefined;
  const tile = tileFor(dtypeOf(op), rows[rows.length - 1], columns, target);
  if (!tile) return undefined;
  const decoding = weights?.decoding;
  if (op.opcode === "convolution" && (decoding?.bits ?? MIN_WINOGRAD_BITS) >= MIN_WINOGRAD_BITS) {
    // The rows of its tile are patches, whatever the width of the image.
    const patchTile = tileFor(dtypeOf(op), elementCount(rows), columns, target);
    if (patchTile && prefersWinograd(op, patchTile, weights?.isStep === false, target))
      return { kind: "winograd", tile: patchTile };
  }

  const [lhs, rhs] = op.operands;
  const [atBatch, atRow, atDepth] = [contraction.batch, rows, depth].map((sizes) => sizes.map(() => ZERO));
  const inner = depth.findLastIndex((size) => size > 1);
  const lhsStride = strideThroughViews(lhs, depth[inner], (k) =>
    contraction.lhsIndex(atBatch, atRow, atDepth.with(inner, k)),
  );
  const mustTurn = !weights && strideThroughViews(rhs, columns, (n) => contraction.rhsIndex(atBatch, atDepth, n)) !== 1;
  if (mustTurn && elementCount(rows) < MIN_ROWS_TO_TURN) return undefined;
  if (mustTurn && elementCount(rows) <= MAX_MASKED_ROWS && isMasked()) return undefined;

  const rowPasses = Math.ceil(elementCount(rows) / tile.rows);
  const packsRhs = weights || mustTurn || (rowPasses >= MIN_PASSES_TO_PACK && columns > tile.columns);
  const isStrided = lhsStride !== 1 && lhsStride !== 0 && columns >= MIN_PASSES_TO_PACK * tile.columns;
  const plan = {
    kind: "tiled",
    tile,
    lhs: isStrided || lhsStride === undefined ? "rows" : "in-place",
    rhs: decoding ? "narrow-panels" : packsRhs ? "panels" : "in-place",
  } as const;
  if (!decoding && !(weights && byteSize(rhs.shape) >= MIN_SHARED_BYTES)) return plan;
  const width = (tileFor(dtypeOf(op), MANY_ROWS, columns, target) ?? tile).columns;
  const panelColumns = storedWidth(width, columns, decoding, target);
  return { ...plan, tile: overSharedPanels(op, tile, width, decoding, target), panelColumns, decoding };
}

/** For 8-bit integers on a target with `integerDot`, unless there are too few rows to pay for packing the rhs. */
export function planByteProduct(
  op: Instruction<"dot" | "convolution">,
  isPackedOnce: boolean,
  target: Target,
  { tileFor }: Pick<Templates, "tileFor">,
): ProductPlan | undefined {
  const { rows, columns } = contractionOf(op);
  const pays = columns >= fewestLanes("s32", target) && (isPackedOnce || elementCount(rows) >= MIN_ROWS_FOR_WORDS);
  const tile = target.features.integerDot && pays ? tileFor("s32", rows[rows.length - 1], columns, target) : undefined;
  return tile && { kind: "tiled", tile, lhs: "rows", rhs: "panels" };
}
