import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import type { Backend } from "../backend.js";
import { isView } from "../fusion/fusible.js";
import { loadExpr } from "../kernel/graph/expr.js";
import { AtomTable, type Index, ZERO } from "../kernel/graph/index-expr.js";
import { type Elements, isIndexMap, mapIndex } from "../kernel/graph/index-maps.js";
import { Profile } from "../kernel/graph/profile.js";
import { tileConfig } from "../kernel/kernel-kind.js";
import { VECTOR_LANES } from "../kernel/loop/ir.js";
import { contractionOf, freeDimensions } from "../kernel/templates/contraction.js";
import { TAPS } from "../kernel/templates/winograd.js";
import { barrier, laidOutAs } from "./laid-out.js";
import { inversePermutation } from "./layout-normalization.js";
import { prefersWinograd, withTransform } from "./winograd.js";

/** With fewer passes of tiles over an operand than this, rearranging it costs more than it saves. */
const MIN_PASSES_TO_PACK = 3;
/** A sum of fewer products is better off in a plain loop, where its operands can be fused. */
const MIN_TILED_DEPTH = 2;
/** They become the columns, which should fill a tile. */
const MIN_SWAPPED_ROWS = 8;
/** Weights of these types are cheap to widen, so a product that is bound by memory reads them as they are. */
const WIDENED_IN_PLACE = ["bf16", "s8", "u8"];

/** How far apart in memory the elements of `operand` are, seen through its views, as one position runs up to `size`. */
function strideThroughViews(
  operand: Instruction,
  size: number,
  indexAt: (position: Index) => Index[],
): number | undefined {
  const atoms = new AtomTable();
  const position = atoms.index({ kind: "variable" }, 0, size - 1);
  const elements: Elements = {
    atoms,
    at: (instruction, index) =>
      isView(instruction) && isIndexMap(instruction)
        ? mapIndex(instruction, index, elements)
        : loadExpr({ buffer: 0, dtype: dtypeOf(instruction), dimensions: dimensionsOf(instruction) }, index),
  };
  const profile = new Profile([position], [elements.at(operand, indexAt(position))]);
  return profile.addresses.length > 0 ? profile.stride(profile.addresses[0], 0) : 0;
}

/** `rhs` again, but read from a copy in which each panel of `width` columns is contiguous. */
function inPanels(
  builder: ComputationBuilder,
  rhs: Instruction,
  batch: readonly number[],
  depth: readonly number[],
  width: number,
): Instruction {
  const sizes = dimensionsOf(rhs);
  const order = [...batch, ...depth, ...freeDimensions(sizes.length, batch, depth)];
  const leading = [...batch, ...depth].map((i) => sizes[i]);
  const columns = elementCount(sizes) / elementCount(leading);
  const panels = Math.ceil(columns / width);
  const ordered = builder.transpose(rhs, order);
  const padding = [...leading.map(() => 0), panels * width - columns].map((high) => ({ low: 0, high, interior: 0 }));
  const padded = builder.pad(
    builder.reshape(ordered, [...leading, columns]),
    builder.splat(dtypeOf(rhs), [], 0),
    padding,
  );
  const panelsFirst = [...leading.keys(), leading.length + 1].toSpliced(batch.length, 0, leading.length);
  const packed = laidOutAs(builder, builder.reshape(padded, [...leading, panels, width]), panelsFirst);
  const trimmed = builder.sliceInDimension(builder.reshape(packed, dimensionsOf(padded)), leading.length, 0, columns);
  return builder.transpose(builder.reshape(trimmed, dimensionsOf(ordered)), inversePermutation(order));
}

function packRhs(
  builder: ComputationBuilder,
  op: Instruction<"dot" | "convolution">,
  rhs: Instruction,
  width: number,
): Instruction {
  if (op.opcode === "dot") return inPanels(builder, rhs, op.rhsBatchDims, op.rhsContractingDims, width);
  const sizes = dimensionsOf(rhs);
  const last = sizes.length - 1;
  const grouped = builder.reshape(
    rhs,
    sizes.toSpliced(last, 1, op.featureGroupCount, sizes[last] / op.featureGroupCount),
  );
  return builder.reshape(inPanels(builder, grouped, [last], [...sizes.keys()].slice(0, last), width), sizes);
}

/** Packs weights that are widened, and perhaps scaled, as they are stored. The rest is done as they are read. */
function packNarrow(
  builder: ComputationBuilder,
  weights: Instruction,
  pack: (matrix: Instruction) => Instruction,
): Instruction | undefined {
  const [source] = weights.operands;
  if (weights.opcode === "convert")
    return WIDENED_IN_PLACE.includes(dtypeOf(source)) ? builder.convert(pack(source), dtypeOf(weights)) : undefined;
  if (weights.opcode === "transpose") {
    const back = inversePermutation(weights.permutation);
    const packed = packNarrow(builder, source, (matrix) =>
      builder.transpose(pack(builder.transpose(matrix, weights.permutation)), back),
    );
    return packed && builder.transpose(packed, weights.permutation);
  }
  const scale =
    weights.opcode === "multiply" ? weights.operands.find(({ opcode }) => opcode === "broadcast") : undefined;
  const widened = scale && weights.operands.find(({ opcode }) => opcode === "convert");
  const packed = widened && packNarrow(builder, widened, pack);
  return packed && builder.binary("multiply", packed, scale);
}

function packLhs(builder: ComputationBuilder, op: Instruction<"dot" | "convolution">): Instruction {
  const [lhs] = op.operands;
  if (op.opcode === "convolution") return barrier(builder, lhs);
  const free = freeDimensions(dimensionsOf(lhs).length, op.lhsBatchDims, op.lhsContractingDims);
  return laidOutAs(builder, lhs, [...op.lhsBatchDims, ...free, ...op.lhsContractingDims]);
}

/**
 * A product packs its rhs. Where that is the far larger operand, runs along the depth and changes with each run, as the
 * weights of attention do, the operands change places.
 */
export function orderDotOperands(computation: Computation, invariant: ReadonlySet<Instruction>): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "dot") return undefined;
    const [lhs, rhs] = op.operands;
    const { batch, rows, columns, depth, rhsIndex } = contractionOf(op);
    const isLarger = rows[0] >= MIN_SWAPPED_ROWS && 2 * rows[0] <= Math.min(columns, elementCount(depth));
    if (!isLarger || invariant.has(rhs)) return undefined;
    const [atBatch, atDepth] = [batch, depth].map((sizes) => sizes.map(() => ZERO));
    if (strideThroughViews(rhs, columns, (n) => rhsIndex(atBatch, atDepth, n)) === 1) return undefined;
    const swapped = builder.add(
      {
        opcode: "dot",
        lhsBatchDims: op.rhsBatchDims,
        rhsBatchDims: op.lhsBatchDims,
        lhsContractingDims: op.rhsContractingDims,
        rhsContractingDims: op.lhsContractingDims,
      },
      [rhs, lhs],
    );
    const order = [...dimensionsOf(op).keys()];
    const split = dimensionsOf(rhs).length - depth.length;
    return builder.transpose(swapped, [
      ...order.slice(0, batch.length),
      ...order.slice(split),
      ...order.slice(batch.length, split),
    ]);
  });
}

/**
 * Picks a tile for each product that has a vector of columns, and lays its operands out for that tile. Packing is
 * plain HLO behind an `opt-barrier`, so for the operands in `invariant` the later passes do it only once.
 */
export function packMatmuls(computation: Computation, invariant: ReadonlySet<Instruction>, backend: Backend): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "dot" && op.opcode !== "convolution") return undefined;
    const contraction = contractionOf(op);
    const { rows, columns, depth } = contraction;
    if (columns < VECTOR_LANES || elementCount(depth) < MIN_TILED_DEPTH) return undefined;
    const tile = backend.matmulTile(
      dtypeOf(op),
      backend.workgroups ? elementCount(rows) : rows[rows.length - 1],
      columns,
    );
    // A workgroup rearranges its operands as it stages them.
    if (!tile || backend.workgroups) {
      op.backendConfig = tile && tileConfig(tile);
      return undefined;
    }
    const [lhs, rhs] = op.operands;
    if (op.opcode === "convolution") {
      // The rows of its tile are patches, whatever the width of the image.
      const patchTile = backend.matmulTile(dtypeOf(op), elementCount(rows), columns);
      if (patchTile && prefersWinograd(op, patchTile, invariant.has(rhs))) {
        const planes = inPanels(builder, withTransform(builder, rhs), [], [0, 1], patchTile.columns);
        op.operands[1] = builder.reshape(builder.sliceInDimension(planes, 0, 0, TAPS), dimensionsOf(rhs));
        op.backendConfig = tileConfig(patchTile, true);
        return undefined;
      }
    }
    const [atBatch, atRow, atDepth] = [contraction.batch, rows, depth].map((sizes) => sizes.map(() => ZERO));
    const inner = depth.findLastIndex((size) => size > 1);
    const lhsStride = strideThroughViews(lhs, depth[inner], (k) =>
      contraction.lhsIndex(atBatch, atRow, atDepth.with(inner, k)),
    );
    const rhsStride = strideThroughViews(rhs, columns, (n) => contraction.rhsIndex(atBatch, atDepth, n));

    const rowPasses = Math.ceil(elementCount(rows) / tile.rows);
    const isOnce = invariant.has(rhs);
    // A few rows against a matrix that runs along the depth: the plain loop reads that as it lies.
    if (!isOnce && rhsStride !== 1 && elementCount(rows) < VECTOR_LANES) return undefined;
    if (isOnce || rhsStride !== 1 || (rowPasses >= MIN_PASSES_TO_PACK && columns > tile.columns)) {
      const pack = (matrix: Instruction): Instruction => packRhs(builder, op, matrix, tile.columns);
      op.operands[1] = (rowPasses === 1 && packNarrow(builder, rhs, pack)) || pack(rhs);
    }
    const strided = lhsStride !== 1 && lhsStride !== 0 && columns >= MIN_PASSES_TO_PACK * tile.columns;
    if (strided || lhsStride === undefined) op.operands[0] = packLhs(builder, op);
    op.backendConfig = tileConfig(tile);
    return undefined;
  });
}
