import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import type { PassContext } from "../backend.js";
import { setPlan } from "../kernel/plan.js";
import { freeDimensions } from "../kernel/templates/contraction.js";
import { planProduct } from "../kernel/threads/plan/product.js";
import { TAPS } from "../kernel/threads/plan/winograd.js";
import { barrier, laidOutAs } from "./laid-out.js";
import { inversePermutation } from "./layout-normalization.js";
import { withTransform } from "./winograd-weights.js";

/** Weights of these types are cheap to widen, so a product that is bound by memory reads them as they are. */
const WIDENED_IN_PLACE = ["bf16", "s8", "u8"];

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
 * Plans each product that is worth a tile, and lays its operands out for that plan. Packing is plain HLO behind an
 * `opt-barrier`, so for the operands in `invariant` the later passes do it only once.
 */
export function packMatmuls(
  computation: Computation,
  invariant: ReadonlySet<Instruction>,
  { target, templates }: PassContext,
): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "dot" && op.opcode !== "convolution") return undefined;
    const rhs = op.operands[1];
    const plan = planProduct(op, invariant.has(rhs), target, templates);
    if (!plan) return undefined;
    setPlan(op, plan);
    const { columns } = plan.tile;
    if (plan.kind === "winograd") {
      const planes = inPanels(builder, withTransform(builder, rhs), [], [0, 1], columns);
      op.operands[1] = builder.reshape(builder.sliceInDimension(planes, 0, 0, TAPS), dimensionsOf(rhs));
      return undefined;
    }
    const pack = (matrix: Instruction): Instruction => packRhs(builder, op, matrix, columns);
    if (plan.rhs !== "in-place")
      op.operands[1] = (plan.rhs === "narrow-panels" && packNarrow(builder, rhs, pack)) || pack(rhs);
    if (plan.lhs !== "in-place") op.operands[0] = packLhs(builder, op);
    return undefined;
  });
}
