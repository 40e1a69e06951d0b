import { attributesKey, type ComparisonType, type Computation, dtypeOf, type Instruction } from "@hloom/hlo";
import { bitWidth, type DType, formatShape, hasPlainSign, isFloat, isInteger, isSigned } from "@hloom/shape";
import { lookUp } from "../../maps.js";
import { computeExpr, convertExpr, type Expr } from "../graph/expr.js";
import { ExpressionGraph } from "../graph/expression-graph.js";
import type { Value } from "../loop/ir.js";
import type { Lowering } from "../lower/lowering.js";

/** From the operands' elements at one position to a word, such that the sort is by those words, unsigned and ascending. */
export type SortKey = (lowering: Lowering, elements: readonly Expr[]) => Value;

const SIGN_BIT = 2 ** 31;

function orderedWord(lowering: Lowering, key: Expr, descending: boolean): Value {
  const { b } = lowering;
  const { dtype } = key;
  const bits = isFloat(dtype) ? computeExpr({ opcode: "bitcast-convert" }, `s${bitWidth(dtype)}` as DType, [key]) : key;
  const word = lowering.value(convertExpr(bits, "s32"));
  // Negative floats grow downwards.
  const flipped = isFloat(dtype) ? b.op("or", b.op("shr", word, 31), SIGN_BIT) : isSigned(dtype) ? SIGN_BIT : 0;
  const ascending = b.op("xor", word, flipped);
  return descending ? b.op("not", ascending) : ascending;
}

const fitsWord = (dtype: DType, type?: ComparisonType): boolean =>
  bitWidth(dtype) <= 32 &&
  (isInteger(dtype) || (isFloat(dtype) && type === "TOTALORDER" && hasPlainSign(dtype) && bitWidth(dtype) !== 6));

/** Numbers what each instruction computes, reading either side's parameters alike, and notes the sides that it reads. */
function formulas({ instructions }: Computation): Map<Instruction, { formula: number; sides: number }> {
  const numbers = new Map<string, number>();
  const found = new Map<Instruction, { formula: number; sides: number }>();
  for (const instruction of instructions) {
    const operands = instruction.operands.flatMap((operand) => found.get(operand) ?? []);
    const isParameter = instruction.opcode === "parameter";
    const text = isParameter
      ? `${instruction.number >> 1}`
      : `${formatShape(instruction.shape)} ${attributesKey(instruction, String)}(${operands.map(({ formula }) => formula)})`;
    if (!numbers.has(text)) numbers.set(text, numbers.size);
    const sides = isParameter ? 1 << (instruction.number & 1) : operands.reduce((all, { sides }) => all | sides, 0);
    found.set(instruction, { formula: lookUp(numbers, text), sides });
  }
  return found;
}

/** The key of a sort that compares one function of each side, as those of JAX and TensorFlow do. */
export function sortKeyOf(hero: Instruction<"sort" | "topk">): SortKey | undefined {
  if (hero.opcode === "topk") {
    return fitsWord(dtypeOf(hero.operands[0]), "TOTALORDER")
      ? (lowering, [x]) => orderedWord(lowering, x, hero.largest)
      : undefined;
  }
  const { root } = hero.toApply;
  if (root.opcode !== "compare" || !["LT", "GT"].includes(root.direction)) return undefined;
  const known = formulas(hero.toApply);
  const [left, right] = root.operands.map((operand) => lookUp(known, operand));
  const isMirrored = left.formula === right.formula && left.sides * right.sides === 2;
  if (!isMirrored || !fitsWord(dtypeOf(root.operands[0]), root.type)) return undefined;
  const descending = (root.direction === "GT") === (left.sides === 1);
  return (lowering, elements) => {
    const graph = new ExpressionGraph(lowering.atoms, (number) => elements[number >> 1]);
    return orderedWord(lowering, graph.at(root.operands[0], []), descending);
  };
}
