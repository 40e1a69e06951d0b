import { type ComputationBuilder, dimensionsOf, type HloModule, type Instruction, rewrite } from "@hloom/hlo";
import type { PassContext } from "../backend.js";
import { setPlan } from "../kernel/plan.js";
import { freeDimensions } from "../kernel/templates/contraction.js";
import { maskOf } from "../kernel/templates/masking.js";
import { planByteProduct, planProduct } from "../kernel/threads/plan/product.js";
import { TAPS } from "../kernel/threads/plan/winograd.js";
import { isByteProduct, packByteProduct } from "./byte-products.js";
import { barrier, laidOutAs } from "./laid-out.js";
import { weightFinders } from "./weights/fixed-weights.js";
import { narrowingFor } from "./weights/on-demand.js";
import { fromPanels, toPanels, WeightMatrix } from "./weights/weight-matrix.js";
import { withTransform } from "./winograd-weights.js";

/** `rhs` again, but read from a copy in which each panel of `width` columns is contiguous. */
function inPanels(builder: ComputationBuilder, rhs: Instruction, matrix: WeightMatrix, width: number): Instruction {
  const packed = barrier(builder, toPanels(builder, matrix.arrange(builder, rhs), width));
  return matrix.restore(builder, fromPanels(builder, packed, matrix.columns));
}

function packLhs(builder: ComputationBuilder, op: Instruction<"dot" | "convolution">): Instruction {
  const [lhs] = op.operands;
  if (op.opcode === "convolution") return barrier(builder, lhs);
  const free = freeDimensions(dimensionsOf(lhs).length, op.lhsBatchDims, op.lhsContractingDims);
  return laidOutAs(builder, lhs, [...op.lhsBatchDims, ...free, ...op.lhsContractingDims]);
}

/**
 * Plans each product that is worth a tile, and lays its operands out for that plan. Packing is plain HLO behind an
 * `opt-barrier`, so for weights the later passes do it only once.
 */
export async function packMatmuls(module: HloModule, { target, templates }: PassContext): Promise<void> {
  const narrowing = await narrowingFor(module);
  const packer = narrowing && new narrowing.NarrowPacker(target, { readsAllFields: true });
  for (const [computation, findWeights] of weightFinders(module, narrowing?.narrowFormOf)) {
    if (!computation.instructions.some(({ opcode }) => opcode === "dot" || opcode === "convolution")) continue;
    const users = computation.users();
    rewrite(computation, (op, builder) => {
      if (op.opcode !== "dot" && op.opcode !== "convolution") return undefined;
      const rhs = op.operands[1];
      const fixed = findWeights(op, builder);
      const bytePlan = isByteProduct(op) && planByteProduct(op, fixed?.weights === rhs, target, templates);
      if (bytePlan) {
        setPlan(op, bytePlan);
        return packByteProduct(builder, op, bytePlan.tile.columns);
      }
      const form = fixed?.form;
      const weights = fixed && {
        isStep: fixed.weights !== rhs,
        decoding: form && narrowing?.decodingOf(form, fixed.matrix),
      };
      const plan = planProduct(op, weights, target, templates, () => maskOf(op, users, computation.root) !== undefined);
      if (!plan) return undefined;
      setPlan(op, plan);
      if (plan.kind === "winograd") {
        const transformed = withTransform(builder, rhs);
        const matrix = new WeightMatrix(dimensionsOf(transformed), [], [0, 1]);
        const planes = inPanels(builder, transformed, matrix, plan.tile.columns);
        op.operands[1] = builder.reshape(builder.sliceInDimension(planes, 0, 0, TAPS), dimensionsOf(rhs));
        return undefined;
      }
      const width = plan.panelColumns ?? plan.tile.columns;
      if (fixed) {
        const { weights, matrix } = fixed;
        op.operands[1] = fixed.operandFrom(
          form && packer ? packer.pack(builder, form, matrix, width) : inPanels(builder, weights, matrix, width),
        );
      } else if (plan.rhs !== "in-place") op.operands[1] = inPanels(builder, rhs, WeightMatrix.of(op), width);
      if (plan.lhs !== "in-place") op.operands[0] = packLhs(builder, op);
      return undefined;
    });
  }
}
