import { type Computation, dimensionsOf, dtypeOf, type Instruction, rewrite } from "@hloom/hlo";
import { arrayShape, elementCount } from "@hloom/shape";
import { contractionOf, freeDimensions } from "../kernel/templates/contraction.js";
import { fewestLanes } from "../kernel/threads/plan/tile.js";
import type { Target } from "../target.js";

/** Smaller products, such as those of 3 × 3 rotations, do well in a plain loop along the rows or the batch. */
const MIN_ROWS = 8;
const MIN_DEPTH = 16;

/** The dimensions of the rhs and of the result along which the columns run, if there is just one. */
function columnDimensions(op: Instruction<"dot" | "convolution">): [number, number] | undefined {
  const [rhs, result] = [op.operands[1], op].map(dimensionsOf);
  if (op.opcode === "convolution") return op.featureGroupCount === 1 ? [rhs.length - 1, result.length - 1] : undefined;
  const free = freeDimensions(rhs.length, op.rhsBatchDims, op.rhsContractingDims);
  return free.length === 1 ? [free[0], result.length - 1] : undefined;
}

/** Fills two or three columns, such as the colours of a generated image, up to the narrowest vector, so that the product is tiled. */
export function padColumns(computation: Computation, target: Target): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "dot" && op.opcode !== "convolution") return undefined;
    const { rows, columns, depth } = contractionOf(op);
    const lanes = fewestLanes(dtypeOf(op), target);
    const pays = columns > 1 && columns < lanes && elementCount(rows) >= MIN_ROWS && elementCount(depth) >= MIN_DEPTH;
    const dimensions = pays && dtypeOf(op) === "f32" && columnDimensions(op);
    if (!dimensions) return undefined;
    const [lhs, rhs] = op.operands;
    const padding = dimensionsOf(rhs).map((_, i) => ({
      low: 0,
      high: i === dimensions[0] ? lanes - columns : 0,
      interior: 0,
    }));
    const wide = builder.append({
      ...op,
      operands: [lhs, builder.pad(rhs, builder.splat("f32", [], 0), padding)],
      shape: arrayShape("f32", dimensionsOf(op).with(dimensions[1], lanes)),
    });
    return builder.sliceInDimension(wide, dimensions[1], 0, columns);
  });
}
