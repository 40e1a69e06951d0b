import type { HloModule } from "@hloom/hlo";
import { byteSize } from "@hloom/shape";
import { sequentialComputations } from "../../queries.js";
import { MIN_NARROWED_BYTES } from "./weight-matrix.js";

export type Narrowing = typeof import("./narrow-weights.js");

/** What keeps weights narrow, which a page downloads only for a program that may widen a large array. */
export async function narrowingFor(module: HloModule): Promise<Narrowing | undefined> {
  const mayWiden = sequentialComputations(module).some(({ instructions }) =>
    instructions.some(
      (op) =>
        (op.opcode === "convert" || op.opcode === "gather" || op.opcode === "select") &&
        // The widest array may come later, after a product with a scale.
        Math.max(byteSize(op.shape), byteSize(op.operands[0].shape)) >= MIN_NARROWED_BYTES / 4,
    ),
  );
  return mayWiden ? import("./narrow-weights.js") : undefined;
}
