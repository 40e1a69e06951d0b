import { type Instruction, type XlaBuilder, XlaOp } from "@hloom/hlo";
import { constantR0, convertElementType } from "@hloom/hlo/ops";
import type { HostArray } from "@hloom/shape";
import { DynamicShapeError } from "../../dynamic-shape.js";
import type { InputId, XlaOpKernelContext } from "../context.js";
import { elementAt, numbersOf } from "./arrays.js";
import { checkPerAxis, checkRank, tabulate } from "./checks.js";

/** An integer that is known now, or a scalar that is known only at run time. */
export type Index = number | XlaOp;

/** The entries of an integer vector. `x[1:3, i]` packs known bounds with one that is not, so a `Pack` is looked into. */
export function indicesInput(context: XlaOpKernelContext, id: InputId): Index[] {
  const vector = context.input(id);
  checkRank(`input ${id}`, vector, 1);
  checkPerAxis(context, id);
  const known = context.tryEvaluate(vector);
  if (known) return numbersOf(known);
  const { instruction, builder } = vector;
  const pieces = instruction.opcode === "concatenate" ? instruction.operands : [instruction];
  return pieces.flatMap((piece): Index[] => {
    const op = new XlaOp(builder, piece);
    const value = context.tryEvaluate(op);
    if (value) return numbersOf(value);
    const packed = piece.opcode === "reshape" ? new XlaOp(builder, piece.operands[0]) : undefined;
    return packed?.rank === 0 ? [packed] : tabulate(op.dimensions[0], (i) => elementAt(op, 0, i));
  });
}

/** How many steps of arithmetic `knownDifference` looks through. */
const MAX_DEPTH = 8;

/** Adds `scale * op` to a sum of unknown terms, and returns its constant part. */
function addTerms(
  context: XlaOpKernelContext,
  op: XlaOp,
  scale: number,
  terms: Map<Instruction, number>,
  depth: number,
): number {
  const known = (value: XlaOp) => {
    const array = context.tryEvaluate(value);
    return array && numbersOf(array)[0];
  };
  const value = known(op);
  if (value !== undefined) return scale * value;
  const { instruction } = op;
  const [x, y] = instruction.operands.map((operand) => new XlaOp(op.builder, operand));
  const next = (operand: XlaOp, factor: number) => addTerms(context, operand, scale * factor, terms, depth + 1);
  if (depth < MAX_DEPTH) {
    if (instruction.opcode === "add") return next(x, 1) + next(y, 1);
    if (instruction.opcode === "subtract") return next(x, 1) + next(y, -1);
    if (instruction.opcode === "multiply") {
      const [left, right] = [known(x), known(y)];
      if (left !== undefined) return next(y, left);
      if (right !== undefined) return next(x, right);
    }
  }
  terms.set(instruction, (terms.get(instruction) ?? 0) + scale);
  return 0;
}

/** `end - start` of two integer scalars, when it is the same in every run: 4 for `4 * i` and `4 * (i + 1)`. */
export function knownDifference(context: XlaOpKernelContext, start: XlaOp, end: XlaOp): number | undefined {
  const terms = new Map<Instruction, number>();
  const difference = addTerms(context, end, 1, terms, 0) + addTerms(context, start, -1, terms, 0);
  return [...terms.values()].every((scale) => scale === 0) ? difference : undefined;
}

export const indexOp = (builder: XlaBuilder, index: Index): XlaOp =>
  typeof index === "number" ? constantR0(builder, "s32", index) : convertElementType(index, "s32");

/** An input that decides the shape of the result by its values, not just by its own shape. */
export function shapingInput(context: XlaOpKernelContext, id: InputId): HostArray {
  return context.constantInput(
    id,
    () =>
      new DynamicShapeError(
        "UNIMPLEMENTED",
        `the shape of the result depends on the values of ${id}, which are known only at run time`,
        { isHostOp: true },
      ),
  );
}
