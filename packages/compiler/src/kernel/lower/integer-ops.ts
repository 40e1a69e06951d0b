import type { Opcode } from "@hloom/hlo";
import { bitWidth, type DType, isSigned } from "@hloom/shape";
import type { Value } from "../loop/ir.js";
import type { Representation } from "./representation.js";

export type ScalarRule = (forms: Representation, dtype: DType, x: Value, y: Value) => Value;

/** Vectors have no division of integers, but f64 holds every quotient of words closely enough to truncate. */
function divideSigned({ b, unit }: Representation, x: Value, y: Value, remainder: boolean): Value {
  if (x.type !== "i32" || Math.max(x.lanes, y.lanes) === 1 || !unit.features.wideVectors)
    return b.op(remainder ? "rem" : "div", x, y);
  const quotient = b.convert(
    "convert",
    b.op("div", b.convert("convert", x, "f64"), b.convert("convert", y, "f64")),
    "i32",
  );
  return remainder ? b.sub(x, b.mul(quotient, y)) : quotient;
}

/** Division by 0 and by -1 is done by 1 instead, since both can trap, and the answer is then put right. */
function divide(forms: Representation, dtype: DType, x: Value, y: Value, remainder: boolean): Value {
  const { b } = forms;
  const known = b.constantBits(y);
  // Left bare, a constant divisor lets the engine multiply instead.
  if (known && known < 2 ** 31)
    return isSigned(dtype) ? divideSigned(forms, x, y, remainder) : b.op(remainder ? "remU" : "divU", x, y);
  const byZero = b.compare("eq", y, 0);
  if (!isSigned(dtype))
    return b.select(byZero, remainder ? x : -1, b.op(remainder ? "remU" : "divU", x, b.select(byZero, 1, y)));
  const byMinusOne = b.compare("eq", y, -1);
  const divisor = b.select(b.op("or", byZero, byMinusOne), 1, y);
  if (remainder) return b.select(byZero, x, divideSigned(forms, x, divisor, true));
  return b.select(byZero, -1, b.select(byMinusOne, b.op("neg", x), divideSigned(forms, x, divisor, false)));
}

const power: ScalarRule = ({ b }, dtype, x, y) =>
  b.hoisted([x, y], () => {
    const lanes = x.lanes === 1 ? y.lanes : x.lanes;
    const [result, base, exponent] = [b.constant(x.type, 1), x, y].map((value) => b.variable(b.widen(value, lanes)));
    b.while(
      () => b.any(b.compare("ne", b.read(exponent), 0)),
      () => {
        const [product, square, rest] = [result, base, exponent].map((variable) => b.read(variable));
        b.assign(result, b.select(b.compare("eq", b.op("and", rest, 1), 0), product, b.mul(product, square)));
        b.assign(base, b.mul(square, square));
        b.assign(exponent, b.op("shrU", rest, 1));
      },
    );
    if (!isSigned(dtype)) return b.read(result);
    // To a negative power, only 1 and -1 give more than a fraction.
    return b.select(b.op("and", b.compare("lt", y, 0), b.compare("ne", b.op("abs", x), 1)), 0, b.read(result));
  });

/** A shift by the width or more leaves nothing. */
function shiftOrZero({ b }: Representation, dtype: DType, op: "shl" | "shrU", x: Value, count: Value): Value {
  const known = b.constantBits(count);
  if (known !== undefined && known < bitWidth(dtype)) return b.op(op, x, count);
  return b.select(b.compare("ltU", count, bitWidth(dtype)), b.op(op, x, count), 0);
}

const signedOf = (dtype: DType): DType => `s${bitWidth(dtype)}` as DType;

/** Rules whose result may lie outside a narrow dtype; the caller wraps it. */
export const INTEGER_RULES: Partial<Record<Opcode, ScalarRule>> = {
  abs: ({ b }, dtype, x) => (isSigned(dtype) ? b.op("abs", x) : x),
  add: ({ b }, _, x, y) => b.add(x, y),
  and: ({ b }, _, x, y) => b.op("and", x, y),
  "count-leading-zeros": (forms, dtype, x) =>
    forms.b.sub(forms.b.op("clz", forms.toBits(dtype, x)), Math.max(32 - bitWidth(dtype), 0)),
  divide: (forms, dtype, x, y) => divide(forms, dtype, x, y, false),
  maximum: ({ b }, dtype, x, y) => b.op(isSigned(dtype) ? "max" : "maxU", x, y),
  minimum: ({ b }, dtype, x, y) => b.op(isSigned(dtype) ? "min" : "minU", x, y),
  multiply: ({ b }, _, x, y) => b.mul(x, y),
  negate: ({ b }, _, x) => b.op("neg", x),
  not: ({ b }, _, x) => b.op("not", x),
  or: ({ b }, _, x, y) => b.op("or", x, y),
  popcnt: (forms, dtype, x) => forms.b.op("popcnt", forms.toBits(dtype, x)),
  power,
  remainder: (forms, dtype, x, y) => divide(forms, dtype, x, y, true),
  "shift-left": (forms, dtype, x, y) => shiftOrZero(forms, dtype, "shl", x, y),
  "shift-right-arithmetic": (forms, dtype, x, y) =>
    forms.b.op("shr", forms.narrow(signedOf(dtype), x), forms.b.op("minU", y, bitWidth(dtype) - 1)),
  "shift-right-logical": (forms, dtype, x, y) => shiftOrZero(forms, dtype, "shrU", forms.toBits(dtype, x), y),
  sign: ({ b }, dtype, x) => (isSigned(dtype) ? b.op("min", b.op("max", x, -1), 1) : b.op("minU", x, 1)),
  subtract: ({ b }, _, x, y) => b.sub(x, y),
  xor: ({ b }, _, x, y) => b.op("xor", x, y),
};

const both: ScalarRule = ({ b }, _, x, y) => b.op("and", x, y);
const either: ScalarRule = ({ b }, _, x, y) => b.op("or", x, y);

export const PRED_RULES: Partial<Record<Opcode, ScalarRule>> = {
  add: either,
  and: both,
  maximum: either,
  minimum: both,
  multiply: both,
  not: INTEGER_RULES.not,
  or: either,
  xor: INTEGER_RULES.xor,
};
