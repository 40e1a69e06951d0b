/** f64 exponentials and logarithms, by Taylor series that end where a term is below a tenth of the last place. */
import type { LoopBuilder } from "../../loop/builder.js";
import type { Value } from "../../loop/ir.js";
import { cubeRootBy, log1pBy, powerOf, withLogLimits } from "../limits.js";
import { bitsOf, withSignOf } from "../primitives.js";
import { factorial, leadingBits, ROUNDER, series, terms } from "./series.js";

// ln 2 in two parts. The first has 32 bits, so its product with an exponent is exact.
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;
/** (e^r - 1 - r) / r², for |r| ≤ ln 2 / 2. */
const EXP_TAIL = terms(12, (k) => 1 / factorial(k + 2));
/** (2 atanh s - 2s) / s³ in powers of s², for |s| ≤ 0.1716. */
const ATANH_TAIL = terms(12, (k) => 2 / (2 * k + 3));
/** `log` needs fewer of those than `pow`, which magnifies their error. */
const LOG_TERMS = 10;
/** Beyond this, the result is 0 or infinite. */
const LARGEST_EXPONENT = 750;
const BIAS = 1023;
const SQRT_HALF_BITS = 0x3fe6a09e667f3bcdn;

const clamped = (b: LoopBuilder, x: Value, min: number, max: number): Value => b.op("pmin", b.op("pmax", x, min), max);

/** For a whole `n` whose power is a normal number. */
const twoToThe = (b: LoopBuilder, n: Value): Value =>
  b.bitcast(b.op("shl", bitsOf(b, b.add(n, ROUNDER + BIAS)), 52), "f64");

/** `e^(high + low) = 2^n (1 + excess)`. */
function reduceByLn2(b: LoopBuilder, high: Value, low?: Value): { n: Value; excess: Value } {
  const n = b.op("nearest", b.mul(low ? b.add(high, low) : high, Math.LOG2E));
  const coarse = b.mulAdd(n, -LN2_HIGH, high);
  const fine = low ? b.mulAdd(n, -LN2_LOW, low) : b.mul(n, -LN2_LOW);
  const r = b.add(coarse, fine);
  return { n, excess: b.add(coarse, b.mulAdd(b.mul(r, r), series(b, r, EXP_TAIL), fine)) };
}

/** e^(high + low), where `low` is below 1 whenever the result is in range. */
export function exp(b: LoopBuilder, high: Value, low?: Value): Value {
  const x = clamped(b, high, -LARGEST_EXPONENT, LARGEST_EXPONENT);
  const { n, excess } = reduceByLn2(b, x, low && clamped(b, low, -1, 1));
  // In two steps, so that only the last can overflow or be subnormal. An underflow is slow, and a masked softmax is full of them.
  const half = b.op("floor", b.mul(n, 0.5));
  const first = b.select(b.compare("eq", x, -LARGEST_EXPONENT), 0, twoToThe(b, half));
  return b.mul(b.mul(b.add(excess, 1), first), twoToThe(b, b.sub(n, half)));
}

/** (e^x - 1) / 2, because 2^n alone overflows before e^x does. */
function halfOfExpm1(b: LoopBuilder, x: Value): Value {
  const { n, excess } = reduceByLn2(b, x);
  const power = twoToThe(b, b.sub(n, 1));
  return b.mulAdd(power, excess, b.sub(power, 0.5));
}

const unlessTiny = (b: LoopBuilder, x: Value, result: Value): Value =>
  b.select(b.compare("lt", b.op("abs", x), 2 ** -54), x, result);

export const expm1 = (b: LoopBuilder, x: Value): Value =>
  unlessTiny(b, x, b.mul(halfOfExpm1(b, clamped(b, x, -40, 710)), 2));

export function tanh(b: LoopBuilder, x: Value): Value {
  const size = b.op("pmin", b.op("abs", x), 20);
  const grown = halfOfExpm1(b, b.add(size, size));
  return unlessTiny(b, x, withSignOf(b, b.op("div", grown, b.add(grown, 1)), x));
}

/** A positive `x` as `2^k * m`, with m between √½ and √2. It needs no signed shift or conversion, which few vectors have. */
function splitExponent(b: LoopBuilder, x: Value): { k: Value; m: Value } {
  const subnormal = b.compare("lt", x, 2 ** -1022);
  const normal = b.select(subnormal, b.mul(x, 2 ** 52), x);
  const offset = b.add(bitsOf(b, normal), b.constant("i64", (BigInt(BIAS) << 52n) - SQRT_HALF_BITS));
  const shifted = b.bitcast(b.op("or", b.op("shrU", offset, 52), (BIAS + 52) * 2 ** 52), "f64");
  return {
    k: b.sub(shifted, b.select(subnormal, b.constant("f64", 2 ** 52 + BIAS + 52), 2 ** 52 + BIAS)),
    m: b.bitcast(b.add(b.op("and", offset, 2 ** 52 - 1), b.constant("i64", SQRT_HALF_BITS)), "f64"),
  };
}

export function log(b: LoopBuilder, x: Value): Value {
  const { k, m } = splitExponent(b, x);
  // ln(1 + f) = 2 atanh s, and 2s = f - f²/2 + s f²/2, which keeps the leading term exact.
  const f = b.sub(m, 1);
  const s = b.op("div", f, b.add(f, 2));
  const [z, halfSquare] = [b.mul(s, s), b.mul(b.mul(f, 0.5), f)];
  const tail = b.mulAdd(s, b.mulAdd(z, series(b, z, ATANH_TAIL.slice(0, LOG_TERMS)), halfSquare), b.mul(k, LN2_LOW));
  return withLogLimits(b, x, b.mulAdd(k, LN2_HIGH, b.add(f, b.sub(tail, halfSquare))));
}

export const log1p = log1pBy(log);
export const cbrt = cubeRootBy(exp, log);

/** ln x as `high + low`, to about 63 bits, for a positive x. `high` has 26 bits. */
function preciseLog(b: LoopBuilder, x: Value): { high: Value; low: Value } {
  const { k, m } = splitExponent(b, x);
  const [f, divisor] = [b.sub(m, 1), b.add(m, 1)];
  const s = b.op("div", f, divisor);
  const [sHigh, divisorHigh] = [leadingBits(b, s, 17), leadingBits(b, divisor, 26)];
  const divisorLow = b.sub(m, b.sub(divisorHigh, 1));
  const sLow = b.op("div", b.sub(b.sub(f, b.mul(sHigh, divisorHigh)), b.mul(sHigh, divisorLow)), divisor);
  // The term 2s³/3 is in two parts as well. The cube of 17 bits is exact.
  const [z, highSquare, twice] = [b.mul(s, s), b.mul(sHigh, sHigh), b.add(sHigh, sHigh)];
  const cubes = b.mul(highSquare, twice);
  const cubic = leadingBits(b, b.mul(cubes, 1 / 3), 26);
  const missed = b.mulAdd(b.add(sLow, sLow), b.mulAdd(s, sHigh, b.add(z, highSquare)), b.mulAdd(cubic, -3, cubes));
  const small = b.mulAdd(missed, 1 / 3, b.mulAdd(k, LN2_LOW, b.add(sLow, sLow)));
  const rest = b.mulAdd(b.mul(b.mul(s, z), z), series(b, z, ATANH_TAIL.slice(1)), small);
  const whole = b.mul(k, LN2_HIGH);
  const sumOnto = (start: Value): Value => [twice, cubic, rest].reduce((sum, part) => b.add(sum, part), start);
  const high = leadingBits(b, sumOnto(whole), 26);
  return { high, low: sumOnto(b.sub(whole, high)) };
}

export function pow(b: LoopBuilder, x: Value, y: Value): Value {
  const { high, low } = preciseLog(b, b.op("abs", x));
  const yHigh = leadingBits(b, y, 26);
  return powerOf(b, x, y, exp(b, b.mul(yHigh, high), b.mulAdd(b.sub(y, yHigh), high, b.mul(y, low))));
}

/** erf(x) / x in powers of x², for |x| ≤ 1. */
const ERF_SERIES = terms(19, (k) => ((2 / Math.sqrt(Math.PI)) * (-1) ** k) / (factorial(k) * (2 * k + 1)));
/** erfc(x) e^(x²) in powers of (x - 3) / (x + 3), interpolated at the Chebyshev points of 1 ≤ x ≤ 6. */
const SCALED_ERFC = [
  0.17900115118138996, -0.32623356004303716, 0.24560380171233195, -0.15011593650078744, 0.07166583719774874,
  -0.024392499318273194, 0.004269136347508256, 0.0007077464443901538, -0.0005970623517093284, 4.525472635483354e-5,
  6.406182073530546e-5, -1.284889451252353e-5, -8.008021319412685e-6, 2.023603179641757e-6, 1.2801900862962662e-6,
];

export function erf(b: LoopBuilder, x: Value): Value {
  // From 6 on, erf rounds to 1.
  const size = b.op("pmin", b.op("abs", x), 6);
  const z = b.mul(size, size);
  const scaled = series(b, b.op("div", b.sub(size, 3), b.add(size, 3)), SCALED_ERFC);
  const far = b.sub(1, b.mul(exp(b, b.op("neg", z)), scaled));
  return withSignOf(b, b.select(b.compare("lt", size, 1), b.mul(size, series(b, z, ERF_SERIES)), far), x);
}
