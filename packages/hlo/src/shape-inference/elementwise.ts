import {
  type ArrayShape,
  arrayShape,
  bitWidth,
  componentType,
  type DType,
  formatShape,
  isComplex,
  isFloat,
  isSigned,
  type Shape,
} from "@hloom/shape";
import type { BinaryOpcode, ComparisonType, UnaryOpcode } from "../ir/opcodes.js";
import {
  arrayOperands,
  checkDType,
  checkRange,
  checkShape,
  type DTypeClass,
  declaredArray,
  mismatch,
  type ShapeRule,
} from "./checks.js";
import { ANY, BITS, COMPLEX_PART, FLOAT, INEXACT, INTEGER, NUMERIC, REAL, SIGNED } from "./dtype-classes.js";

type OperandRule = (op: unknown, operands: readonly Shape[]) => Shape;

function elementwise(arity: 1 | 2, allowed: DTypeClass, resultType?: (dtype: DType) => DType): OperandRule {
  return (_, operands) => {
    const first = arrayOperands(operands, arity)[0];
    if (arity === 2) checkShape("operand 1, like operand 0,", operands[1], first);
    checkDType("operand 0", first, allowed);
    return resultType ? arrayShape(resultType(first.dtype), first.dimensions) : first;
  };
}

export const elementwiseRules: Record<UnaryOpcode | BinaryOpcode, OperandRule> = {
  abs: elementwise(1, SIGNED, componentType),
  acos: elementwise(1, INEXACT),
  acosh: elementwise(1, INEXACT),
  asin: elementwise(1, INEXACT),
  asinh: elementwise(1, INEXACT),
  atanh: elementwise(1, INEXACT),
  cbrt: elementwise(1, INEXACT),
  ceil: elementwise(1, FLOAT),
  cosh: elementwise(1, INEXACT),
  cosine: elementwise(1, INEXACT),
  "count-leading-zeros": elementwise(1, INTEGER),
  erf: elementwise(1, FLOAT),
  exponential: elementwise(1, INEXACT),
  "exponential-minus-one": elementwise(1, INEXACT),
  floor: elementwise(1, FLOAT),
  imag: elementwise(1, INEXACT, componentType),
  "is-finite": elementwise(1, FLOAT, () => "pred"),
  log: elementwise(1, INEXACT),
  "log-plus-one": elementwise(1, INEXACT),
  logistic: elementwise(1, INEXACT),
  negate: elementwise(1, NUMERIC),
  not: elementwise(1, BITS),
  popcnt: elementwise(1, INTEGER),
  real: elementwise(1, INEXACT, componentType),
  "round-nearest-afz": elementwise(1, FLOAT),
  "round-nearest-even": elementwise(1, FLOAT),
  rsqrt: elementwise(1, INEXACT),
  sign: elementwise(1, SIGNED),
  sine: elementwise(1, INEXACT),
  sinh: elementwise(1, INEXACT),
  sqrt: elementwise(1, INEXACT),
  tan: elementwise(1, INEXACT),
  tanh: elementwise(1, INEXACT),
  add: elementwise(2, ANY),
  and: elementwise(2, BITS),
  atan2: elementwise(2, INEXACT),
  complex: elementwise(2, COMPLEX_PART, (dtype) => (dtype === "f32" ? "c64" : "c128")),
  divide: elementwise(2, NUMERIC),
  maximum: elementwise(2, ANY),
  minimum: elementwise(2, ANY),
  multiply: elementwise(2, ANY),
  or: elementwise(2, BITS),
  power: elementwise(2, NUMERIC),
  remainder: elementwise(2, REAL),
  "shift-left": elementwise(2, INTEGER),
  "shift-right-arithmetic": elementwise(2, INTEGER),
  "shift-right-logical": elementwise(2, INTEGER),
  subtract: elementwise(2, NUMERIC),
  xor: elementwise(2, BITS),
};

/** How `compare` orders `dtype` when it names no type. */
export function defaultComparisonType(dtype: DType): ComparisonType {
  if (INEXACT.has(dtype)) return "FLOAT";
  return isSigned(dtype) ? "SIGNED" : "UNSIGNED";
}

export const compareShape: ShapeRule<"compare"> = ({ type }, operands) => {
  const [lhs, rhs] = arrayOperands(operands, 2);
  checkShape("operand 1, like operand 0,", rhs, lhs);
  const usual = defaultComparisonType(lhs.dtype);
  if (type && type !== usual && !(type === "TOTALORDER" && isFloat(lhs.dtype))) {
    throw mismatch(`the type of a comparison of ${lhs.dtype}`, usual, type);
  }
  return arrayShape("pred", lhs.dimensions);
};

function checkScalarOrShape(what: string, found: ArrayShape, dtype: DType, dimensions: readonly number[]): void {
  checkShape(what, found, arrayShape(dtype, found.dimensions.length === 0 ? [] : dimensions));
}

export const selectShape: ShapeRule<"select"> = (_, operands) => {
  const [predicate, onTrue, onFalse] = arrayOperands(operands, 3);
  checkShape("operand 2, like operand 1,", onFalse, onTrue);
  checkScalarOrShape("the predicate", predicate, "pred", onTrue.dimensions);
  return onTrue;
};

export const clampShape: ShapeRule<"clamp"> = (_, operands) => {
  const [low, operand, high] = arrayOperands(operands, 3);
  checkScalarOrShape("the lower bound", low, operand.dtype, operand.dimensions);
  checkScalarOrShape("the upper bound", high, operand.dtype, operand.dimensions);
  return operand;
};

export const convertShape: ShapeRule<"convert"> = (_, operands, declared) =>
  arrayShape(declaredArray(declared).dtype, arrayOperands(operands, 1)[0].dimensions);

const storedBits = (dtype: DType): number => (dtype === "pred" ? 8 : bitWidth(dtype));

export const bitcastConvertShape: ShapeRule<"bitcast-convert"> = (_, operands, declared) => {
  const [operand] = arrayOperands(operands, 1);
  const { dtype } = declaredArray(declared);
  if (isComplex(dtype) !== isComplex(operand.dtype)) {
    throw mismatch("the operand and the result", "both complex or both real", `${operand.dtype} and ${dtype}`);
  }
  const [from, to] = [storedBits(operand.dtype), storedBits(dtype)];
  if (from === to) return arrayShape(dtype, operand.dimensions);
  if (Math.max(from, to) % Math.min(from, to) !== 0) {
    throw mismatch("the operand and the result", "of widths of which one divides the other", `${from} and ${to} bits`);
  }
  if (from > to) return arrayShape(dtype, [...operand.dimensions, from / to]);
  if (operand.dimensions.at(-1) !== to / from) {
    throw mismatch(`the last dimension of an operand read as ${dtype}`, to / from, formatShape(operand));
  }
  return arrayShape(dtype, operand.dimensions.slice(0, -1));
};

export const reducePrecisionShape: ShapeRule<"reduce-precision"> = (op, operands) => {
  const [operand] = arrayOperands(operands, 1);
  checkDType("the operand", operand, FLOAT);
  checkRange("exponent_bits", op.exponentBits, 1);
  checkRange("mantissa_bits", op.mantissaBits, 0);
  return operand;
};
