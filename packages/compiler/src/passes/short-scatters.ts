import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
} from "@hloom/hlo";
import { bitWidth, elementCount } from "@hloom/shape";
import { mapsWholeArrays } from "../expanders/map.js";
import { freeDimensions } from "../kernel/templates/contraction.js";

/** All of a row is read and written. So many elements share a cache line or two with the update in any case. */
const MAX_ROW_LENGTH = 16;

function asSelect(op: Instruction<"scatter">, builder: ComputationBuilder): Instruction | undefined {
  const { toApply, indexVectorDim, inputBatchingDims, scatterIndicesBatchingDims, updateWindowDims } = op;
  if (toApply.root.shape.kind !== "array" || !mapsWholeArrays(toApply)) return undefined;
  const [operand, indices, updates] = op.operands;
  const [sizes, indexSizes, updateSizes] = op.operands.map(dimensionsOf);
  const indexed = op.scatterDimsToOperandDims;
  const rowLength = elementCount(sizes.slice(Math.min(...indexed)));
  const dtypes = [...toApply.parameters(), toApply.root, updates].map(dtypeOf);
  if (indexed.length === 0 || rowLength > MAX_ROW_LENGTH || [...sizes, ...updateSizes].includes(0)) return undefined;
  // Narrower indices could not count to the end of a row.
  if (bitWidth(dtypeOf(indices)) < 8 || dtypes.some((dtype) => dtype !== dtypeOf(operand))) return undefined;

  // The dimension of the operand that each one of the indices and of the updates runs along, if any.
  const indexTargets = [...indexSizes.keys()].map((d) => inputBatchingDims[scatterIndicesBatchingDims.indexOf(d)]);
  const windows = freeDimensions(sizes.length, op.insertedWindowDims, inputBatchingDims);
  const scattered = freeDimensions(indexSizes.length, [indexVectorDim]);
  const updateScattered = freeDimensions(updateSizes.length, updateWindowDims);
  const updateTargets = [...updateSizes.keys()].map(
    (d) => windows[updateWindowDims.indexOf(d)] ?? indexTargets[scattered[updateScattered.indexOf(d)]],
  );
  const isOneWindow = scattered.every((d) => indexSizes[d] === 1 || scatterIndicesBatchingDims.includes(d));
  const windowSize = (d: number): number => updateSizes[updateTargets.indexOf(d)] ?? 1;
  if (!isOneWindow || sizes.some((size, d) => windowSize(d) !== (indexed.includes(d) ? 1 : size))) return undefined;

  const spread = (array: Instruction, targets: readonly number[]): Instruction => {
    const own = dimensionsOf(array);
    const kept = [...own.keys()].filter((d) => own[d] > 1);
    const squeezed = builder.reshape(
      array,
      kept.map((d) => own[d]),
    );
    const order = [...kept.keys()].sort((a, b) => targets[kept[a]] - targets[kept[b]]);
    return builder.broadcast(
      builder.transpose(squeezed, order),
      sizes,
      order.map((i) => targets[kept[i]]),
    );
  };
  // An index that is out of range matches no place, so its update is dropped.
  const isHit = indexed
    .map((d, i) => {
      const index =
        indexVectorDim < indexSizes.length ? builder.sliceInDimension(indices, indexVectorDim, i, i + 1) : indices;
      return builder.compare("EQ", builder.iota(dtypeOf(indices), sizes, d), spread(index, indexTargets));
    })
    .reduce((all, one) => builder.binary("and", all, one));
  const combined = builder.add({ opcode: "map", dimensions: [...sizes.keys()], toApply }, [
    operand,
    spread(updates, updateTargets),
  ]);
  return builder.select(isHit, combined, operand);
}

/**
 * A scatter of one window into each of a batch of short rows, such as a vectorised `x.at[i].set(v)`, becomes a select.
 * That fuses with its neighbours, where a scatter is a dispatch of its own. It takes any row-major HLO.
 */
export const expandShortScatters = (computation: Computation): boolean =>
  rewrite(computation, (op, builder) => (op.opcode === "scatter" ? asSelect(op, builder) : undefined));
