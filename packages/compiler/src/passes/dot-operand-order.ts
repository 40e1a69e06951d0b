import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { arrayShape, elementCount } from "@hloom/shape";
import { ZERO } from "../kernel/graph/index-expr.js";
import { contractionOf } from "../kernel/templates/contraction.js";
import { inversePermutation } from "./layout-normalization.js";
import { strideThroughViews } from "./view-strides.js";

type Dot = Instruction<"dot">;

/** They become the columns, which should fill a tile. */
const MIN_SWAPPED_ROWS = 8;

/** `B · A` for `A · B`, which is not yet in the computation, and the order in which it has the other's dimensions. */
export function swapped(dot: Dot): { dot: Dot; order: number[] } {
  const [lhs, rhs] = dot.operands;
  const sizes = dimensionsOf(dot);
  const all = [...sizes.keys()];
  const [batch, split] = [dot.lhsBatchDims.length, dimensionsOf(lhs).length - dot.lhsContractingDims.length];
  const order = [...all.slice(0, batch), ...all.slice(split), ...all.slice(batch, split)];
  const product = {
    ...dot,
    lhsBatchDims: dot.rhsBatchDims,
    rhsBatchDims: dot.lhsBatchDims,
    lhsContractingDims: dot.rhsContractingDims,
    rhsContractingDims: dot.lhsContractingDims,
    operandPrecision: dot.operandPrecision?.toReversed(),
    operands: [rhs, lhs],
    shape: arrayShape(
      dtypeOf(dot),
      order.map((i) => sizes[i]),
    ),
  };
  return { dot: product, order };
}

/** `A · B → (B · A)ᵀ`. `compute` gives the value of `B · A`. */
export function swapOperands(
  dot: Dot,
  builder: ComputationBuilder,
  compute: (product: Dot) => Instruction,
): Instruction {
  const { dot: product, order } = swapped(dot);
  return builder.transpose(compute(product), inversePermutation(order));
}

/**
 * A product packs its rhs. Where that is the far larger operand, runs along the depth and changes with each run, as the
 * weights of attention do, the operands change places.
 */
export function orderDotOperands(computation: Computation, invariant: ReadonlySet<Instruction>): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "dot") return undefined;
    const rhs = op.operands[1];
    const { batch, rows, columns, depth, rhsIndex } = contractionOf(op);
    const isLarger = rows[0] >= MIN_SWAPPED_ROWS && 2 * rows[0] <= Math.min(columns, elementCount(depth));
    if (!isLarger || invariant.has(rhs)) return undefined;
    const [atBatch, atDepth] = [batch, depth].map((sizes) => sizes.map(() => ZERO));
    if (strideThroughViews(rhs, columns, (n) => rhsIndex(atBatch, atDepth, n)) === 1) return undefined;
    return swapOperands(op, builder, (product) => builder.append(product));
  });
}
