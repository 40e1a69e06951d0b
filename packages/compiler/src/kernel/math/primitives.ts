import type { LoopBuilder } from "../loop/builder.js";
import type { Value, ValueType } from "../loop/ir.js";

export const INFINITY = Number.POSITIVE_INFINITY;
export const MIN_NORMAL = 2 ** -126;

/** Added to this, a whole f32 below 2^22 stands in the low bits of the sum: a conversion in one cheap instruction. */
export const ROUNDER = 1.5 * 2 ** 23;

export const bitsType = (float: Value): ValueType => (float.type === "f64" ? "i64" : "i32");
export const bitsOf = (b: LoopBuilder, float: Value): Value => b.bitcast(float, bitsType(float));
export const isNan = (b: LoopBuilder, x: Value): Value => b.compare("ne", x, x);

/** The sign bit of a float, in place. */
export const signBit = (b: LoopBuilder, x: Value): Value =>
  b.op("and", bitsOf(b, x), x.type === "f64" ? 2 ** 63 : 2 ** 31);

/** Flips the sign of `x` where `sign` has the sign bit set. */
export const flipSign = (b: LoopBuilder, x: Value, sign: Value): Value =>
  b.bitcast(b.op("xor", bitsOf(b, x), sign), x.type);

/** A magnitude with the sign of `from`. */
export const withSignOf = (b: LoopBuilder, magnitude: Value, from: Value): Value =>
  flipSign(b, magnitude, signBit(b, from));

/** Horner's rule; `coefficients` start at the constant term. */
export function polynomial(b: LoopBuilder, x: Value, coefficients: readonly number[]): Value {
  const [highest, ...lower] = coefficients.toReversed();
  return lower.reduce((sum, coefficient) => b.mulAdd(sum, x, coefficient), b.constant(x.type, highest));
}
