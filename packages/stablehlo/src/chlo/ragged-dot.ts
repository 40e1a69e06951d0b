import { dimensionsOf, type Instruction, Term } from "@hloom/hlo";
import { invalidArgument } from "@hloom/status";
import { contract, dotDimensionNumbers } from "../lower/contraction.js";
import { broadcastInDim } from "../lower/data-movement.js";
import { checkLength, type OpContext } from "../lower/op-context.js";

/** A dense dot on one copy of the left operand for each group, zero outside that group, as JAX does it on the CPU. */
export function raggedDot(op: OpContext): Instruction {
  const { builder, attributes } = op;
  const [lhs, rhs, groupSizes] = op.tensors(3);
  const numbers = dotDimensionNumbers(attributes);
  const { lhsBatchDims: batch, lhsContractingDims: contracting } = numbers;
  const [ragged] = checkLength("lhs_ragged_dimensions", attributes.integers("lhs_ragged_dimensions"), 1);
  if (batch.includes(ragged)) return contract(op, { opcode: "dot", ...numbers }, lhs, rhs);

  // The groups become the last dimension of the left operand.
  const axes = [...dimensionsOf(lhs).keys()];
  const groupAxis = axes.length;
  const groupCount = dimensionsOf(groupSizes).at(-1);
  if (groupCount === undefined) throw invalidArgument("Expected a list of group sizes, found a scalar");
  const sizes = [...dimensionsOf(lhs), groupCount];
  const isContracted = contracting.includes(ragged);
  const peers = isContracted
    ? contracting
    : axes.filter((axis) => !batch.includes(axis) && !contracting.includes(axis));
  const rank = dimensionsOf(groupSizes).length;
  const mapping = [...(rank === 1 ? [] : [...batch, ...peers.slice(0, peers.indexOf(ragged))]), groupAxis];
  const spread = (x: Instruction) => new Term(builder, broadcastInDim(builder, x, sizes, mapping));

  const counts = builder.convert(groupSizes, "s32");
  const [rows, columns] = [0, 1].map((axis) => builder.iota("s32", [groupCount, groupCount], axis));
  const sum = { lhsBatchDims: [], rhsBatchDims: [], lhsContractingDims: [rank - 1], rhsContractingDims: [0] };
  const starts = spread(
    builder.add({ opcode: "dot", ...sum }, [counts, builder.convert(builder.compare("LT", rows, columns), "s32")]),
  );
  const position = starts.wrap(builder.iota("s32", sizes, ragged));
  const isOutside = position.is("LT", starts).or(position.is("GE", starts.plus(spread(counts))));
  const masked = starts.wrap(builder.broadcast(lhs, sizes, axes)).unless(isOutside, 0).instruction;

  if (!isContracted) {
    const rhsContractingDims = [...numbers.rhsContractingDims, ...attributes.integers("rhs_group_dimensions")];
    return contract(
      op,
      { opcode: "dot", ...numbers, lhsContractingDims: [...contracting, groupAxis], rhsContractingDims },
      masked,
      rhs,
    );
  }
  const product = contract(op, { opcode: "dot", ...numbers }, masked, rhs);
  const groups = groupAxis - contracting.length;
  return builder.transpose(product, [groups, ...[...dimensionsOf(product).keys()].filter((axis) => axis !== groups)]);
}
