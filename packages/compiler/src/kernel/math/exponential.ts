/** f32 exponentials and logarithms. The coefficients are minimax fits of the relative error on the stated ranges. */
import type { LoopBuilder } from "../loop/builder.js";
import type { Value } from "../loop/ir.js";
import { cubeRootBy, log1pBy, powerOf, withLogLimits } from "./limits.js";
import { bitsOf, INFINITY, MIN_NORMAL, polynomial, ROUNDER, withSignOf } from "./primitives.js";

// ln 2 in two parts. The first has 12 bits, so its product with an exponent is exact.
const LN2_HIGH = 0.693115234375;
const LN2_LOW = 3.194618329871446e-5;
/** (e^r - 1 - r) / r², for |r| ≤ ln 2 / 2. */
const EXP_TAIL = [0.49999997, 0.16666543, 0.0416672, 0.008366558, 0.0013882514];
/** (2 atanh s - 2s) / s³ in powers of s², for |s| ≤ 0.1716. */
const ATANH_TAIL = [0.66666776, 0.39977527, 0.29872152];
const LARGEST_EXPONENT = 88.72283;
// Below this the result is subnormal, and a later multiply by it would be a hundred times slower. XLA flushes it too.
const SMALLEST_EXPONENT = -87.33654;
const ONE_BITS = 0x3f800000;
const SQRT_HALF_BITS = 0x3f3504f3;

/** `high + low = n ln 2 + r`, with `n` placed in the exponent field of `scale`. */
function reduceByLn2(b: LoopBuilder, high: Value, low?: Value): { r: Value; scale: Value } {
  const n = b.op("nearest", b.mul(low ? b.add(high, low) : high, Math.LOG2E));
  const coarse = b.mulAdd(n, -LN2_HIGH, high);
  const r = low ? b.add(coarse, b.mulAdd(n, -LN2_LOW, low)) : b.mulAdd(n, -LN2_LOW, coarse);
  return { r, scale: b.op("shl", bitsOf(b, b.add(n, ROUNDER)), 23) };
}

/** e^(high + low). */
export function exp(b: LoopBuilder, high: Value, low?: Value): Value {
  const x = low ? b.add(high, low) : high;
  const { r, scale } = reduceByLn2(b, high, low);
  const scaled = b.bitcast(b.add(bitsOf(b, polynomial(b, r, [1, 1, ...EXP_TAIL])), scale), "f32");
  // The sum is infinite when x is too large, and NaN when x is.
  const bounded = b.select(b.compare("le", x, LARGEST_EXPONENT), scaled, b.add(x, INFINITY));
  return b.select(b.compare("lt", x, SMALLEST_EXPONENT), 0, bounded);
}

/** (e^x - 1) * 2^shift, for an x at which the power of two is a normal number. */
function scaledExpm1(b: LoopBuilder, x: Value, shift: number): Value {
  const { r, scale } = reduceByLn2(b, x);
  const small = b.mulAdd(b.mul(polynomial(b, r, EXP_TAIL), r), r, r);
  const power = b.bitcast(b.add(scale, ONE_BITS + shift * 2 ** 23), "f32");
  return b.mulAdd(power, small, b.sub(power, 2 ** shift));
}

export function expm1(b: LoopBuilder, x: Value): Value {
  // Halved, because 2^n alone overflows before the result does.
  const half = scaledExpm1(b, b.op("pmin", b.op("pmax", x, -20), 88.9), -1);
  return b.select(b.compare("lt", b.op("abs", x), 2 ** -25), x, b.add(half, half));
}

export function tanh(b: LoopBuilder, x: Value): Value {
  const size = b.op("pmin", b.op("abs", x), 10);
  const grown = scaledExpm1(b, b.add(size, size), 0);
  return withSignOf(b, b.op("div", grown, b.add(grown, 2)), x);
}

/** A positive `x` as `2^k * m`, with m between √½ and √2. */
function splitExponent(b: LoopBuilder, x: Value): { k: Value; m: Value } {
  const subnormal = b.compare("lt", x, MIN_NORMAL);
  const offset = b.sub(bitsOf(b, b.select(subnormal, b.mul(x, 2 ** 23), x)), SQRT_HALF_BITS);
  return {
    k: b.convert("convert", b.sub(b.op("shr", offset, 23), b.select(subnormal, 23, 0)), "f32"),
    m: b.bitcast(b.add(b.op("and", offset, 0x7fffff), SQRT_HALF_BITS), "f32"),
  };
}

export function log(b: LoopBuilder, x: Value): Value {
  const { k, m } = splitExponent(b, x);
  // ln(1 + f) = 2 atanh s, and 2s = f - s f, which keeps the leading term exact.
  const f = b.sub(m, 1);
  const s = b.op("div", f, b.add(f, 2));
  const z = b.mul(s, s);
  const tail = b.mulAdd(s, b.sub(b.mul(z, polynomial(b, z, ATANH_TAIL)), f), b.mul(k, LN2_LOW));
  const result = b.mulAdd(k, LN2_HIGH, b.add(f, tail));
  return withLogLimits(b, x, result);
}

export const log1p = log1pBy(log);

/** The leading 12 bits. The product of two such numbers is exact. */
const leadingBits = (b: LoopBuilder, x: Value): Value => b.bitcast(b.op("and", bitsOf(b, x), 0xfffff000), "f32");

/** ln x as `high + low`, to about 30 bits, for a positive x. `high` has 12 bits. */
function preciseLog(b: LoopBuilder, x: Value): { high: Value; low: Value } {
  const { k, m } = splitExponent(b, x);
  const f = b.sub(m, 1);
  const divisor = b.add(m, 1);
  const s = b.op("div", f, divisor);
  const sHigh = leadingBits(b, s);
  const divisorHigh = leadingBits(b, divisor);
  const divisorLow = b.sub(m, b.sub(divisorHigh, 1));
  const sLow = b.op("div", b.sub(b.sub(f, b.mul(sHigh, divisorHigh)), b.mul(sHigh, divisorLow)), divisor);
  const z = b.mul(s, s);
  const rest = b.mulAdd(b.mul(s, z), polynomial(b, z, ATANH_TAIL), b.mulAdd(k, LN2_LOW, b.add(sLow, sLow)));
  const [whole, twice] = [b.mul(k, LN2_HIGH), b.add(sHigh, sHigh)];
  const high = leadingBits(b, b.add(b.add(whole, twice), rest));
  return { high, low: b.add(b.add(b.sub(whole, high), twice), rest) };
}

export function pow(b: LoopBuilder, x: Value, y: Value): Value {
  const { high, low } = preciseLog(b, b.op("abs", x));
  const yHigh = leadingBits(b, y);
  const size = exp(b, b.mul(yHigh, high), b.mulAdd(b.sub(y, yHigh), high, b.mul(y, low)));
  return powerOf(b, x, y, size);
}

export const cbrt = cubeRootBy(exp, log);
