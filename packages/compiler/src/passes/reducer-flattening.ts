import {
  type Computation,
  type ComputationBuilder,
  computationsPostOrder,
  dimensionsOf,
  dtypeOf,
  type HloModule,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { sequentialComputations } from "../queries.js";

function selectWhole(
  builder: ComputationBuilder,
  condition: Instruction,
  onTrue: Instruction,
  onFalse: Instruction,
): Instruction {
  if (onTrue.shape.kind !== "tuple")
    return builder.select(builder.broadcast(condition, dimensionsOf(onTrue), []), onTrue, onFalse);
  return builder.tuple(
    onTrue.shape.elements.map((_, i) =>
      selectWhole(builder, condition, builder.getTupleElement(onTrue, i), builder.getTupleElement(onFalse, i)),
    ),
  );
}

function flatten(computation: Computation): void {
  rewrite(computation, (op, builder) => {
    if (op.opcode !== "conditional") return op.opcode === "opt-barrier" ? op.operands[0] : undefined;
    const [selector, ...args] = op.operands;
    const isTaken = (branch: number): Instruction =>
      dtypeOf(selector) === "pred" ? selector : builder.compare("EQ", selector, builder.splatLike(selector, branch));
    const results = op.branchComputations.map((branch, i) => builder.inline(branch, [args[i]]));
    return results.reduceRight((otherwise, result, i) => selectWhole(builder, isTaken(i), result, otherwise));
  });
}

/** A reducer or a comparator becomes one expression, so it computes every branch of a conditional and selects. */
export function flattenReducers(module: HloModule): void {
  const sequential = new Set(sequentialComputations(module));
  for (const computation of computationsPostOrder(module.entry)) if (!sequential.has(computation)) flatten(computation);
}
