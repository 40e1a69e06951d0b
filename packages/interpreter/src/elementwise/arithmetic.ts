import type { BinaryOpcode, UnaryOpcode } from "@hloom/hlo";
import { bitWidth, type DType, isComplex, isFloat } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type Element, isWideInteger } from "../elements.js";
import type { Complex } from "./complex.js";
import * as complexMath from "./complex.js";
import { erf, logistic, power, roundAwayFromZero, roundToEven } from "./real-math.js";

/**
 * What an opcode means for each kind of element. Results may be out of range: storing them rounds or wraps.
 * `integer` serves pred and the types of up to 32 bits, and `wide` the 64-bit ones.
 */
interface Rule {
  readonly float?: (x: number, y: number) => Element;
  readonly integer?: (x: number, y: number, bits: number) => number;
  readonly wide?: (x: bigint, y: bigint) => bigint;
  readonly complex?: (x: Complex, y: Complex) => Element;
}

const unsigned = (x: number, bits: number): number => (x << (32 - bits)) >>> (32 - bits);
const signed = (x: number, bits: number): number => (x << (32 - bits)) >> (32 - bits);
const highWord = (x: bigint): number => Number(BigInt.asUintN(32, x >> 32n));
const lowWord = (x: bigint): number => Number(BigInt.asUintN(32, x));

/** A shift amount is unsigned, so a negative one is past the width. */
const isShiftInRange = (amount: number | bigint, bits: number): boolean => amount >= 0 && amount < bits;

function countOnes(x: number): number {
  let count = 0;
  for (let rest = x | 0; rest !== 0; rest &= rest - 1) count++;
  return count;
}

function integerPower(base: number, exponent: number): number {
  if (exponent < 0 && Math.abs(base) !== 1) return 0;
  let result = 1;
  for (let rest = Math.abs(exponent), square = base; rest > 0; rest >>>= 1, square = Math.imul(square, square)) {
    if (rest & 1) result = Math.imul(result, square);
  }
  return result;
}

function widePower(base: bigint, exponent: bigint): bigint {
  if (exponent < 0n && base !== 1n && base !== -1n) return 0n;
  let result = 1n;
  let square = base;
  for (let rest = exponent < 0n ? -exponent : exponent; rest > 0n; rest >>= 1n) {
    if (rest & 1n) result = BigInt.asUintN(64, result * square);
    square = BigInt.asUintN(64, square * square);
  }
  return result;
}

const RULES: Record<UnaryOpcode | BinaryOpcode, Rule> = {
  abs: { float: Math.abs, integer: Math.abs, wide: (x) => (x < 0n ? -x : x), complex: complexMath.abs },
  acos: { float: Math.acos, complex: complexMath.acos },
  acosh: { float: Math.acosh, complex: complexMath.acosh },
  asin: { float: Math.asin, complex: complexMath.asin },
  asinh: { float: Math.asinh, complex: complexMath.asinh },
  atanh: { float: Math.atanh, complex: complexMath.atanh },
  cbrt: { float: Math.cbrt, complex: complexMath.cbrt },
  ceil: { float: Math.ceil },
  cosh: { float: Math.cosh, complex: complexMath.cosh },
  cosine: { float: Math.cos, complex: complexMath.cos },
  "count-leading-zeros": {
    integer: (x, _, bits) => Math.clz32(unsigned(x, bits)) - (32 - bits),
    wide: (x) => BigInt(highWord(x) ? Math.clz32(highWord(x)) : 32 + Math.clz32(lowWord(x))),
  },
  erf: { float: erf },
  exponential: { float: Math.exp, complex: complexMath.exp },
  "exponential-minus-one": { float: Math.expm1, complex: complexMath.expm1 },
  floor: { float: Math.floor },
  imag: { float: () => 0, complex: (z) => z.im },
  "is-finite": { float: (x) => +Number.isFinite(x) },
  log: { float: Math.log, complex: complexMath.log },
  "log-plus-one": { float: Math.log1p, complex: complexMath.log1p },
  logistic: { float: logistic, complex: complexMath.logistic },
  negate: { float: (x) => -x, integer: (x) => -x, wide: (x) => -x, complex: complexMath.negate },
  not: { integer: (x, _, bits) => unsigned(~x, bits), wide: (x) => ~x },
  popcnt: {
    integer: (x, _, bits) => countOnes(unsigned(x, bits)),
    wide: (x) => BigInt(countOnes(highWord(x)) + countOnes(lowWord(x))),
  },
  real: { float: (x) => x, complex: (z) => z.re },
  "round-nearest-afz": { float: roundAwayFromZero },
  "round-nearest-even": { float: roundToEven },
  rsqrt: { float: (x) => 1 / Math.sqrt(x), complex: complexMath.rsqrt },
  sign: { float: Math.sign, integer: Math.sign, wide: (x) => BigInt(Math.sign(Number(x))), complex: complexMath.sign },
  sine: { float: Math.sin, complex: complexMath.sin },
  sinh: { float: Math.sinh, complex: complexMath.sinh },
  sqrt: { float: Math.sqrt, complex: complexMath.sqrt },
  tan: { float: Math.tan, complex: complexMath.tan },
  tanh: { float: Math.tanh, complex: complexMath.tanh },

  add: { float: (x, y) => x + y, integer: (x, y) => x + y, wide: (x, y) => x + y, complex: complexMath.add },
  and: { integer: (x, y) => x & y, wide: (x, y) => x & y },
  atan2: { float: Math.atan2, complex: complexMath.atan2 },
  complex: { float: complexMath.complex },
  divide: {
    float: (x, y) => x / y,
    integer: (x, y) => (y === 0 ? -1 : Math.trunc(x / y)),
    wide: (x, y) => (y === 0n ? -1n : x / y),
    complex: complexMath.divide,
  },
  maximum: {
    float: (x, y) => Math.max(x, y),
    integer: (x, y) => Math.max(x, y),
    wide: (x, y) => (x - y < 0n ? y : x),
    complex: (x, y) => (complexMath.precedes(x, y) ? y : x),
  },
  minimum: {
    float: (x, y) => Math.min(x, y),
    integer: (x, y) => Math.min(x, y),
    wide: (x, y) => (x - y < 0n ? x : y),
    complex: (x, y) => (complexMath.precedes(y, x) ? y : x),
  },
  multiply: { float: (x, y) => x * y, integer: Math.imul, wide: (x, y) => x * y, complex: complexMath.multiply },
  or: { integer: (x, y) => x | y, wide: (x, y) => x | y },
  power: { float: power, integer: integerPower, wide: widePower, complex: complexMath.power },
  remainder: {
    float: (x, y) => x % y,
    integer: (x, y) => (y === 0 ? x : x % y),
    wide: (x, y) => (y === 0n ? x : x % y),
  },
  "shift-left": {
    integer: (x, y, bits) => (isShiftInRange(y, bits) ? x << y : 0),
    wide: (x, y) => (isShiftInRange(y, 64) ? x << y : 0n),
  },
  "shift-right-arithmetic": {
    integer: (x, y, bits) => signed(x, bits) >> (isShiftInRange(y, bits) ? y : 31),
    wide: (x, y) => BigInt.asIntN(64, x) >> (isShiftInRange(y, 64) ? y : 63n),
  },
  "shift-right-logical": {
    integer: (x, y, bits) => (isShiftInRange(y, bits) ? unsigned(x, bits) >>> y : 0),
    wide: (x, y) => (isShiftInRange(y, 64) ? BigInt.asUintN(64, x) >> y : 0n),
  },
  subtract: { float: (x, y) => x - y, integer: (x, y) => x - y, wide: (x, y) => x - y, complex: complexMath.subtract },
  xor: { integer: (x, y) => x ^ y, wide: (x, y) => x ^ y },
};

/** A unary function ignores its second argument. */
export type Arithmetic = (x: Element, y: Element) => Element;

function ruleFor({ float, integer, wide, complex }: Rule, dtype: DType) {
  if (isFloat(dtype)) return float;
  if (isComplex(dtype)) return complex;
  if (isWideInteger(dtype)) return wide;
  const bits = bitWidth(dtype);
  return integer && ((x: number, y: number) => integer(x, y, bits));
}

/** The function that `opcode` stands for on operands of `dtype`. */
export function arithmetic(opcode: UnaryOpcode | BinaryOpcode, dtype: DType): Arithmetic {
  const rule = ruleFor(RULES[opcode], dtype);
  if (!rule) throw invalidArgument(`${opcode} is not defined on ${dtype}`);
  return rule as Arithmetic;
}
