/** Operations that x86 lacks for some type, or does slowly, in terms of others. */
import type { Arithmetic } from "@hloom/compiler/loop";
import type { Selector } from "./selector.js";
import { isFloat, LANE_BYTES, type Numbers, signBitOf } from "./values.js";

const COMMUTES = new Set<Arithmetic>(["add", "mul", "and", "or", "xor"]);
const LOW_HALF = 0xffffffffn;
/** As a truth table of (a, b, c): `a & b` where `c` is set, and `a | b` elsewhere. */
const AND_WHERE_SET_ELSE_OR = 0xd4;

const exponentOf = (bits: bigint): number | undefined =>
  bits > 0n && (bits & (bits - 1n)) === 0n ? bits.toString(2).length - 1 : undefined;

/** The high half of the product of each unsigned i32 with `factor`. */
function multiplyHigh(s: Selector, x: Numbers, factor: bigint): Numbers {
  if (x.lanes === 1) return s.convert(s.op("shrU", s.op("mul", s.convert(x, "i64", true), factor), 32), "i32");
  const times = (words: Numbers) => s.map("vpmuludq", [words, s.like(x, factor)]);
  const highHalves = (pairs: Numbers) => s.map("vpsrlq_imm", [pairs], 32);
  const odd = s.map("vpsllq_imm", [highHalves(times(highHalves(x)))], 32);
  return s.op("or", highHalves(times(x)), odd);
}

/** Granlund and Montgomery's method, which is exact for every unsigned i32. */
function divideByConstant(s: Selector, dividend: Numbers, divisor: bigint): Numbers {
  const exponent = exponentOf(divisor);
  if (exponent !== undefined) return s.op("shrU", dividend, exponent);
  const x = s.settle(dividend);
  const bits = divisor.toString(2).length;
  const estimate = multiplyHigh(s, x, (((1n << BigInt(bits)) - divisor) << 32n) / divisor + 1n);
  return s.op("shrU", s.op("add", s.op("shrU", s.op("sub", x, estimate), 1), estimate), bits - 1);
}

const remainder = (s: Selector, op: "rem" | "remU", x: Numbers, y: Numbers): Numbers =>
  s.op("sub", x, s.op("mul", s.op(op === "rem" ? "div" : "divU", x, y), y));

/** Something cheaper than the instruction, for integers with a constant. */
export function simplify(s: Selector, op: Arithmetic, x: Numbers, y: Numbers | undefined): Numbers | undefined {
  if (!y) return undefined;
  const { bits } = y;
  if (bits === undefined) return x.bits !== undefined && COMMUTES.has(op) ? s.op(op, y, x) : undefined;
  if (bits === 0n && (op === "add" || op.startsWith("sh"))) return x;
  const exponent = exponentOf(bits);
  if (op === "mul") return exponent === undefined ? undefined : s.op("shl", x, exponent);
  if (x.type !== "i32" || bits === 0n || bits >= signBitOf("i32")) return undefined;
  if (op === "divU") return divideByConstant(s, x, bits);
  if (op === "rem" || op === "remU") return remainder(s, op, s.settle(x), y);
  if (op !== "div") return undefined;
  const dividend = s.settle(x);
  const sign = s.op("shr", dividend, 31);
  const withSign = (size: Numbers) => s.op("sub", s.op("xor", size, sign), sign);
  return withSign(divideByConstant(s, withSign(dividend), bits));
}

/**
 * The instructions give their second operand for a NaN or for two zeros. So both orders together have every bit of a
 * NaN, and differ otherwise only in the sign of a zero.
 */
function floatExtremum(s: Selector, op: "min" | "max", first: Numbers, second: Numbers): Numbers {
  const [x, y] = [s.settle(first), s.settle(second)];
  const [one, other] = [s.op(`p${op}`, x, y), s.op(`p${op}`, y, x)];
  if (op === "min") return s.op("or", one, other);
  if (s.m.hasAvx512) return s.map("vpternlogd", [one, other, s.like(x, signBitOf(x.type))], AND_WHERE_SET_ELSE_OR);
  return s.op("sub", s.op("or", one, other), s.op("xor", one, other));
}

function multiplyLongs(s: Selector, x: Numbers, y: Numbers): Numbers {
  const lowProduct = (a: Numbers, b: Numbers) => s.map("vpmuludq", [a, b]);
  const first = lowProduct(s.op("shrU", x, 32), y);
  const isShort = y.bits !== undefined && y.bits <= LOW_HALF;
  const cross = isShort ? first : s.op("add", first, lowProduct(x, s.op("shrU", y, 32)));
  return s.op("add", lowProduct(x, y), s.op("shl", cross, 32));
}

function shift(s: Selector, op: "shl" | "shr" | "shrU", x: Numbers, count: Numbers): Numbers {
  const { type } = x;
  const known = count.bits === undefined ? undefined : count.bits % BigInt(8 * LANE_BYTES[type]);
  if (known === undefined && type !== "i64") {
    const words = s.op(op, s.convert(x, "i32", op === "shrU"), s.convert(count, "i32", true));
    return s.convert(words, type);
  }
  if (op === "shr") {
    const signBit = signBitOf(type);
    const sign = known === undefined ? s.op("shrU", s.like(x, signBit), count) : s.like(x, signBit >> known);
    return s.op("sub", s.op("xor", s.op("shrU", x, count), sign), sign);
  }
  // Bytes are shifted in pairs, and lose what crossed between them.
  const pairs = s.map(op === "shl" ? "vpsllw_imm" : "vpsrlw_imm", [x], Number(known));
  return s.op("and", pairs, op === "shl" ? 0xff << Number(known) : 0xff >> Number(known));
}

export function expand(s: Selector, op: Arithmetic, first: Numbers, second: Numbers | undefined): Numbers | undefined {
  const x = s.settle(first);
  const y = second ? s.settle(second) : x;
  const { type } = x;
  switch (op) {
    case "not":
      return s.op("xor", x, -1n);
    case "neg":
      return isFloat(type) ? s.op("xor", x, signBitOf(type)) : s.op("sub", s.like(x, 0), x);
    case "abs":
      return isFloat(type) ? s.op("and", x, signBitOf(type) - 1n) : s.op("max", x, s.op("neg", x));
    case "min":
    case "max":
    case "minU":
    case "maxU": {
      if (isFloat(type)) return floatExtremum(s, op === "min" ? op : "max", x, y);
      const isLess = s.compare(op.endsWith("U") ? "ltU" : "lt", x, y);
      return op.startsWith("min") ? s.choose(isLess, x, y) : s.choose(isLess, y, x);
    }
    case "mul":
      return multiplyLongs(s, x, y);
    case "shl":
    case "shr":
    case "shrU":
      return shift(s, op, x, y);
    case "div":
    case "divU": {
      // An f64 holds the operands, and their quotient well enough that it truncates to the right integer.
      if (type !== "i32") return undefined;
      const [dividend, divisor] = [x, y].map((words) => s.convert(words, "f64", op === "divU"));
      return s.convert(s.op("div", dividend, divisor), type, op === "divU");
    }
    case "rem":
    case "remU":
      return type === "i32" ? remainder(s, op, x, y) : undefined;
    default:
      return undefined;
  }
}
