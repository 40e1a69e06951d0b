import { type Computation, dtypeOf } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import type { PassContext } from "../backend.js";
import { setPlan } from "../kernel/plan.js";
import { contractionOf } from "../kernel/templates/contraction.js";
import { MIN_TILED_DEPTH } from "../kernel/templates/tile.js";

/** Plans each product that is worth a tile, for templates that rearrange the operands as they stage them. */
export function assignTiles({ instructions }: Computation, { target, templates }: PassContext): boolean {
  for (const op of instructions) {
    if (op.opcode !== "dot" && op.opcode !== "convolution") continue;
    const { rows, columns, depth } = contractionOf(op);
    const tile =
      elementCount(depth) >= MIN_TILED_DEPTH && templates.tileFor(dtypeOf(op), elementCount(rows), columns, target);
    if (tile) setPlan(op, { kind: "tiled", tile, lhs: "staged", rhs: "staged" });
  }
  return false;
}
