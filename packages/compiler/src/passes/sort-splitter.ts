import { type Computation, ComputationBuilder, dimensionsOf, dtypeOf, type Instruction, rewrite } from "@hloom/hlo";
import { arrayShape, isFloat } from "@hloom/shape";
import { setPlan } from "../kernel/plan.js";

function sortByMerging(
  builder: ComputationBuilder,
  operands: readonly Instruction[],
  dimension: number,
  toApply: Computation,
): readonly Instruction[] {
  let arrays = operands;
  for (let run = 1; run < dimensionsOf(operands[0])[dimension]; run *= 2) {
    const pass = builder.add({ opcode: "sort", dimension, toApply, isStable: true }, arrays);
    if (pass.opcode === "sort") setPlan(pass, { kind: "merge", run });
    arrays = arrays.length === 1 ? [pass] : arrays.map((_, i) => builder.getTupleElement(pass, i));
  }
  return arrays;
}

function expandTopK({ operands: [input], k, largest }: Instruction<"topk">, builder: ComputationBuilder): Instruction {
  const comparator = new ComputationBuilder();
  const [x, y] = ([dtypeOf(input), dtypeOf(input), "s32", "s32"] as const).map((dtype, i) =>
    comparator.parameter(i, arrayShape(dtype)),
  );
  const type = isFloat(dtypeOf(input)) ? "TOTALORDER" : undefined;
  const toApply = comparator.build(
    "topk",
    comparator.add({ opcode: "compare", direction: largest ? "GT" : "LT", type }, [x, y]),
  );
  const last = dimensionsOf(input).length - 1;
  const sorted = sortByMerging(builder, [input, builder.iota("s32", dimensionsOf(input), last)], last, toApply);
  return builder.tuple(sorted.map((array) => builder.sliceInDimension(array, last, 0, k)));
}

/** For workgroups, which cannot wait for each other: a sort or a top-k becomes one kernel for each pass of a merge sort. */
export function splitSorts(computation: Computation): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "sort") return op.opcode === "topk" ? expandTopK(op, builder) : undefined;
    const sorted = sortByMerging(builder, op.operands, op.dimension, op.toApply);
    return sorted.length === 1 ? sorted[0] : builder.tuple(sorted);
  });
}
