import { type Computation, dimensionsOf, dtypeOf, type Instruction, rewrite } from "@hloom/hlo";
import { arrayShape, elementCount } from "@hloom/shape";
import { VECTOR_LANES } from "../kernel/loop/ir.js";
import { contractionOf, freeDimensions } from "../kernel/templates/contraction.js";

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

/** Fills two or three columns, such as the colours of a generated image, up to a vector, so that the product is tiled. */
export function padColumns(computation: Computation): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "dot" && op.opcode !== "convolution") return undefined;
    const { rows, columns, depth } = contractionOf(op);
    const pays =
      columns > 1 && columns < VECTOR_LANES && elementCount(rows) >= MIN_ROWS && elementCount(depth) >= MIN_DEPTH;
    const dimensions = pays && dtypeOf(op) === "f32" && columnDimensions(op);
    if (!dimensions) return undefined;
    const [lhs, rhs] = op.operands;
    const padding = dimensionsOf(rhs).map((_, i) => ({
      low: 0,
      high: i === dimensions[0] ? VECTOR_LANES - columns : 0,
      interior: 0,
    }));
    const wide = builder.append({
      ...op,
      operands: [lhs, builder.pad(rhs, builder.splat("f32", [], 0), padding)],
      shape: arrayShape("f32", dimensionsOf(op).with(dimensions[1], VECTOR_LANES)),
    });
    return builder.sliceInDimension(wide, dimensions[1], 0, columns);
  });
}
