import type { Computation, Instruction } from "@hloom/hlo";
import { getOrCreate, lookUp } from "./maps.js";
import { isMonoid } from "./monoid.js";
import { Fingerprints } from "./queries.js";

const isEquality = (op: Instruction): boolean =>
  op.opcode === "compare" && (op.direction === "EQ" || op.direction === "NE");

/** The operands that `op` depends on in no order. `|a - b|`, and a test of `a - b` for NaN, do so on `a` and `b`. */
function unorderedOperands(op: Instruction): readonly Instruction[] | undefined {
  const [x, y] = op.operands;
  const ignoresSign = op.opcode === "abs" || (isEquality(op) && x === y);
  if (ignoresSign && x.opcode === "subtract") return x.operands;
  return isMonoid(op.opcode) || isEquality(op) ? op.operands : undefined;
}

/** Whether a reducer is the same formula with its two halves of parameters exchanged, as a complex product and `logaddexp` are. */
export function isCommutative(reducer: Computation): boolean {
  const count = reducer.parameters().length;
  const fingerprints = new Fingerprints();
  const formulas = new Map<string, number>();
  const formulaOfRoot = (shift: number): number => {
    const ids = new Map<Instruction, number>();
    const keyOf = (op: Instruction): string => {
      if (op.opcode === "parameter") return String((op.number + shift) % count);
      const unordered = unorderedOperands(op);
      const operands = (unordered ?? op.operands).map((operand) => lookUp(ids, operand));
      // A difference that is looked through leaves its mark.
      const mark = unordered && unordered !== op.operands ? "-" : "";
      return `${unordered ? operands.sort() : operands}${mark} ${fingerprints.ofOperation(op)}`;
    };
    for (const op of reducer.instructions)
      ids.set(
        op,
        getOrCreate(formulas, keyOf(op), () => formulas.size),
      );
    return lookUp(ids, reducer.root);
  };
  return formulaOfRoot(0) === formulaOfRoot(count / 2);
}
