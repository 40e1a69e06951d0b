import {
  type ComputationBuilder,
  describeInstruction,
  dtypeOf,
  type ElementwiseOpcode,
  type Instruction,
  Term,
} from "@hloom/hlo";
import { componentType, isComplex } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { Pair } from "./arithmetic.js";
import * as arithmetic from "./arithmetic.js";
import * as functions from "./functions.js";
import { join, type Splitter } from "./splitter.js";

const FORMULAS: Partial<Record<ElementwiseOpcode, (z: Pair, w: Pair) => Pair | Term>> = {
  abs: arithmetic.abs,
  acos: functions.acos,
  acosh: functions.acosh,
  add: arithmetic.add,
  asin: functions.asin,
  asinh: functions.asinh,
  atan2: functions.atan2,
  atanh: functions.atanh,
  cbrt: functions.cbrt,
  cosh: functions.cosh,
  cosine: functions.cos,
  divide: arithmetic.divide,
  exponential: functions.exp,
  "exponential-minus-one": functions.expm1,
  imag: (z) => z.im,
  log: functions.log,
  "log-plus-one": functions.log1p,
  logistic: functions.logistic,
  maximum: arithmetic.maximum,
  minimum: arithmetic.minimum,
  multiply: arithmetic.multiply,
  negate: arithmetic.negate,
  power: functions.power,
  real: (z) => z.re,
  rsqrt: functions.rsqrt,
  sign: arithmetic.sign,
  sine: functions.sin,
  sinh: functions.sinh,
  sqrt: functions.sqrt,
  subtract: arithmetic.subtract,
  tan: functions.tan,
  tanh: functions.tanh,
};

function compute(op: Instruction<ElementwiseOpcode>, operands: readonly (readonly Term[])[]): Pair | Term {
  const [x, y, z] = operands.map(([re, im]): Pair => ({ re, im }));
  if (op.opcode === "compare") return arithmetic.compare(op.direction, x, y);
  if (op.opcode === "select") return arithmetic.unless(z, x.re, y);
  if (op.opcode === "convert") {
    const [re, im] = operands[0].map((part) => part.convert(componentType(dtypeOf(op))));
    return isComplex(dtypeOf(op)) ? arithmetic.pair(re, im ?? 0) : re;
  }
  const formula = FORMULAS[op.opcode];
  if (!formula) throw invalidArgument(`${describeInstruction(op)}: ${op.opcode} is not defined on complex numbers`);
  return formula(x, y);
}

export function expandElementwise(
  op: Instruction<ElementwiseOpcode>,
  builder: ComputationBuilder,
  splitter: Splitter,
): Instruction {
  const operands = op.operands.map((operand) =>
    splitter.partsOf(builder, operand).map((part) => new Term(builder, part)),
  );
  const result = compute(op, operands);
  return result instanceof Term ? result.instruction : join(builder, [result.re.instruction, result.im.instruction]);
}
