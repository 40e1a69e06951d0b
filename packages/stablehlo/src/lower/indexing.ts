import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { broadcastInDim } from "./data-movement.js";
import { knownSizes, type OpContext, type Rules } from "./op-context.js";
import { promote } from "./reduction.js";

function gather({ builder, attributes, operands }: OpContext, sliceSizes: readonly number[]): Instruction {
  return builder.add(
    {
      opcode: "gather",
      offsetDims: attributes.integers("offset_dims", []),
      collapsedSliceDims: attributes.integers("collapsed_slice_dims", []),
      startIndexMap: attributes.integers("start_index_map", []),
      operandBatchingDims: attributes.integers("operand_batching_dims", []),
      startIndicesBatchingDims: attributes.integers("start_indices_batching_dims", []),
      indexVectorDim: attributes.integer("index_vector_dim", 0),
      sliceSizes,
      indicesAreSorted: attributes.boolean("indices_are_sorted", false),
    },
    operands.slice(0, 2),
  );
}

function scatter(op: OpContext): Instruction {
  const { builder, attributes, operands } = op;
  const count = op.pairCount(1);
  const toApply = op.scalarComputation();
  return builder.add(
    {
      opcode: "scatter",
      updateWindowDims: attributes.integers("update_window_dims", []),
      insertedWindowDims: attributes.integers("inserted_window_dims", []),
      scatterDimsToOperandDims: attributes.integers("scatter_dims_to_operand_dims", []),
      inputBatchingDims: attributes.integers("input_batching_dims", []),
      scatterIndicesBatchingDims: attributes.integers("scatter_indices_batching_dims", []),
      indexVectorDim: attributes.integer("index_vector_dim", 0),
      indicesAreSorted: attributes.boolean("indices_are_sorted", false),
      uniqueIndices: attributes.boolean("unique_indices", false),
      toApply,
    },
    [
      ...promote(op, operands.slice(0, count), toApply),
      operands[count],
      ...promote(op, operands.slice(count + 1), toApply),
    ],
  );
}

/** Takes along `dim`, with the first `batch_dims` dimensions of the operand and of the index in step. */
function torchIndexSelect(op: OpContext): Instruction {
  const [operand, index] = op.tensors(2);
  const sizes = dimensionsOf(operand);
  const indexRank = dimensionsOf(index).length;
  const wrap = (value: number, rank: number) => (value < 0 ? value + rank : value);
  const axis = wrap(op.attributes.integer("dim"), sizes.length);
  const batchRank = wrap(op.attributes.integer("batch_dims"), indexRank);
  const axes = [...sizes.keys()];
  const batch = axes.slice(0, batchRank);
  const indexSizes = [...sizes.slice(0, batchRank), ...dimensionsOf(index).slice(batchRank)];
  return op.builder.add(
    {
      opcode: "gather",
      offsetDims: axes
        .filter((i) => i >= batchRank && i !== axis)
        .map((i) => (i < axis ? i : i + indexRank - batchRank - 1)),
      collapsedSliceDims: [axis],
      startIndexMap: [axis],
      operandBatchingDims: batch,
      startIndicesBatchingDims: batch,
      indexVectorDim: indexRank,
      sliceSizes: sizes.map((size, i) => (i < batchRank || i === axis ? Math.min(size, 1) : size)),
    },
    [operand, broadcastInDim(op.builder, index, indexSizes, [...indexSizes.keys()])],
  );
}

export const indexingRules: Rules = {
  dynamic_gather: (op) => gather(op, knownSizes(op.tensors(3)[2], "size of the slices")),
  gather: (op) => {
    op.tensors(2);
    return gather(op, op.attributes.integers("slice_sizes"));
  },
  scatter,
  torch_index_select: torchIndexSelect,
};
