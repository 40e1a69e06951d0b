import { type Computation, dimensionsOf, rewrite } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { VECTOR_LANES } from "../kernel/loop/ir.js";
import { laidOutAs } from "./laid-out.js";

/** With fewer points, or fewer reads of each, the copy costs more than it saves. */
const MIN_POINTS = 16;
const MIN_READS = 16;

/**
 * A list of points of two or three coordinates that is read many times over, as in the distances of all pairs, is read
 * from a copy with one row for each coordinate. Vectors then run along the points without gathering.
 */
export function packBroadcasts(computation: Computation): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "broadcast") return undefined;
    const [sizes, result] = [op.operands[0], op].map(dimensionsOf);
    const last = sizes.length - 1;
    const isPoints = last >= 1 && sizes[last] > 1 && sizes[last] < VECTOR_LANES && sizes[last - 1] >= MIN_POINTS;
    const isInnermost = op.dimensions[last] === result.length - 1 && op.dimensions[last - 1] === result.length - 2;
    if (isPoints && isInnermost && elementCount(result) >= MIN_READS * elementCount(sizes))
      op.operands[0] = laidOutAs(builder, op.operands[0], [...sizes.keys()].toSpliced(last - 1, 2, last, last - 1));
    return undefined;
  });
}
