import { type Computation, dimensionsOf, type HloModule, type Instruction, rewrite } from "@hloom/hlo";
import { byteWidth, elementCount } from "@hloom/shape";
import type { PassContext } from "../../backend.js";
import { storedWidth } from "../../kernel/templates/panels.js";
import { MANY_ROWS } from "../../kernel/templates/tile.js";
import type { Target } from "../../target.js";
import { swapOperands } from "../dot-operand-order.js";
import { weightFinders } from "./fixed-weights.js";
import { narrowFormOf } from "./narrow-form.js";
import { decodingOf, NarrowPacker } from "./narrow-packing.js";
import { WeightMatrix } from "./weight-matrix.js";

export { tieTables } from "./tied-tables.js";
export { decodingOf, NarrowPacker, narrowFormOf };

/** `W · x → (x · W)ᵀ` for narrow weights, since only a product's rhs is kept narrow. */
export function moveNarrowWeightsRight(computation: Computation, invariant: ReadonlySet<Instruction>): boolean {
  return rewrite(computation, (op, builder) => {
    if (op.opcode !== "dot" || !invariant.has(op.operands[0]) || invariant.has(op.operands[1])) return undefined;
    const matrix = new WeightMatrix(dimensionsOf(op.operands[0]), op.lhsBatchDims, op.lhsContractingDims);
    return narrowFormOf(op.operands[0], matrix) && swapOperands(op, builder, (swapped) => builder.append(swapped));
  });
}

function narrowOperands(module: HloModule, target: Target, widthFor: (op: Instruction) => number | undefined): void {
  const packer = new NarrowPacker(target);
  for (const [computation, findWeights] of weightFinders(module, narrowFormOf)) {
    rewrite(computation, (op, builder) => {
      const width = widthFor(op);
      if (!width || (op.opcode !== "gather" && op.opcode !== "dot" && op.opcode !== "convolution")) return undefined;
      const fixed = findWeights(op, builder);
      if (!fixed?.form) return undefined;
      const { form, matrix } = fixed;
      const stored = storedWidth(width, matrix.columns, decodingOf(form, matrix), target);
      const packed = packer.pack(builder, form, matrix, Math.min(stored, matrix.columns));
      op.operands[op.opcode === "gather" ? 0 : 1] = fixed.operandFrom(packed);
      return undefined;
    });
  }
}

const wordsInLine = ({ cacheLineBytes }: Target): number => cacheLineBytes / byteWidth("s32");

/**
 * Keeps the tables of embeddings narrow, in the panels that a product would want, since many models have one read their
 * table too. A gather that reads more than its table is left alone.
 */
export function narrowTables(module: HloModule, { target, templates }: PassContext): void {
  const size = (array: Instruction): number => elementCount(dimensionsOf(array));
  narrowOperands(module, target, (op) => {
    if (op.opcode !== "gather" || size(op) > size(op.operands[0])) return undefined;
    const { columns } = WeightMatrix.of(op);
    return target.vectorBytes > 0
      ? (templates.tileFor("f32", MANY_ROWS, columns, target)?.columns ?? 1)
      : wordsInLine(target);
  });
}

/** Keeps the weights of products narrow, for templates that rearrange the operands as they stage them. */
export function narrowProducts(module: HloModule, { target }: PassContext): void {
  narrowOperands(module, target, ({ opcode }) =>
    opcode === "dot" || opcode === "convolution" ? wordsInLine(target) : undefined,
  );
}
