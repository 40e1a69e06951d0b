import type { Op } from "@hloom/hlo";
import {
  bitWidth,
  type DType,
  FLOAT_FORMATS,
  hasPlainSign,
  integerRange,
  isFloat,
  isSigned,
  isSmallFloat,
  isUnsigned,
  precisionReduction,
} from "@hloom/shape";
import { unimplemented } from "@hloom/status";
import type { ScalarOp } from "../graph/expr.js";
import type { Value } from "../loop/ir.js";
import { isNan } from "../math/primitives.js";
import { FLOAT_RULES } from "./float-ops.js";
import { INTEGER_RULES, PRED_RULES } from "./integer-ops.js";
import { type Representation, valueType } from "./representation.js";
import { demoteToOdd, reducePrecisionBits } from "./small-float.js";

function convert(forms: Representation, from: DType, to: DType, x: Value): Value {
  const { b } = forms;
  const type = valueType(to);
  if (from === to) return x;
  if (to === "pred") return b.compare("ne", x, 0);
  if (from === "pred") return b.select(x, b.constant(type, 1), 0);
  if (!isFloat(from)) {
    const converted = b.convert(isSigned(from) || bitWidth(from) < 32 ? "convert" : "convertU", x, type);
    // Both hold every integer of a byte.
    const isExact = (to === "bf16" || to === "f16") && bitWidth(from) <= 8;
    return isExact ? converted : forms.narrow(to, converted);
  }
  if (isFloat(to))
    return forms.narrow(to, from === "f64" && isSmallFloat(to) ? demoteToOdd(b, x) : b.convert("convert", x, type));
  if (bitWidth(to) >= 32) return b.convert(isSigned(to) ? "convert" : "convertU", x, type);
  const [least, greatest] = integerRange(to).map(Number);
  return b.op("min", b.op("max", b.convert("convert", x, "i32"), least), greatest);
}

/** An integer that sorts as the float does in IEEE's total order. */
function totalOrderKey(forms: Representation, dtype: DType, x: Value): Value {
  const { b } = forms;
  if (dtype === "f8e8m0fnu") return forms.toBits(dtype, x);
  const width = Math.max(bitWidth(dtype), 32);
  const bits = b.op("shl", forms.toBits(dtype, x), width - bitWidth(dtype));
  const key = b.op("xor", bits, b.op("shrU", b.op("shr", bits, width - 1), 1));
  // The NaN that stands in place of -0 is the least.
  return hasPlainSign(dtype) ? key : b.select(b.compare("eq", key, -1), bits, key);
}

export function compare(
  forms: Representation,
  { direction, type }: Op<"compare">,
  dtype: DType,
  operands: readonly Value[],
): Value {
  const { b } = forms;
  const [x, y] = operands.map((value) => {
    if (dtype === "pred") return forms.toStored(dtype, value);
    return type === "TOTALORDER" && isFloat(dtype) ? totalOrderKey(forms, dtype, value) : value;
  });
  const [less, atMost] = isUnsigned(dtype) ? (["ltU", "leU"] as const) : (["lt", "le"] as const);
  if (direction === "EQ" || direction === "NE") return b.compare(direction === "EQ" ? "eq" : "ne", x, y);
  if (direction === "LT" || direction === "LE") return b.compare(direction === "LT" ? less : atMost, x, y);
  return b.compare(direction === "GT" ? less : atMost, y, x);
}

function reducePrecision(forms: Representation, op: Op<"reduce-precision">, dtype: DType, x: Value): Value {
  const { b } = forms;
  const { format, exponentBits } = precisionReduction(dtype, op.exponentBits);
  const working = format === FLOAT_FORMATS.f32 ? "f32" : dtype;
  const reduced = reducePrecisionBits(b, forms.toBits(working, x), format, exponentBits, op.mantissaBits);
  return b.select(isNan(b, x), x, convert(forms, working, dtype, forms.fromBits(working, reduced)));
}

/** Results that already fit their dtype when the operands do. */
const EXACT = new Set(["and", "or", "xor", "maximum", "minimum", "is-finite"]);

/** `op` on values whose dtype is `from`, giving a value of dtype `to`. */
export function lowerScalarOp(
  forms: Representation,
  op: ScalarOp,
  from: DType,
  to: DType,
  operands: readonly Value[],
): Value {
  const [x, y, z] = operands;
  switch (op.opcode) {
    case "convert":
      return convert(forms, from, to, x);
    case "bitcast-convert":
      return from === to ? x : forms.fromBits(to, forms.toBits(from, x));
    case "compare":
      return compare(forms, op, from, operands);
    case "select":
      return forms.select(to, x, y, z);
    case "reduce-precision":
      return reducePrecision(forms, op, to, x);
    case "multiply-add":
      return forms.narrow(to, forms.b.mulAdd(x, y, z));
    default: {
      const rules = from === "pred" ? PRED_RULES : isFloat(from) ? FLOAT_RULES : INTEGER_RULES;
      const result = rules[op.opcode]?.(forms, from, x, y);
      if (!result) throw unimplemented(`${op.opcode} is not implemented for ${from}`);
      return EXACT.has(op.opcode) ? result : forms.narrow(to, result);
    }
  }
}
