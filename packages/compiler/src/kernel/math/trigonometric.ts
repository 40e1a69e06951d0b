/** f32 circular functions. The coefficients are minimax fits of the relative error on the stated ranges. */
import type { LoopBuilder } from "../loop/builder.js";
import type { Value } from "../loop/ir.js";
import { arctangentBy } from "./limits.js";
import { bitsOf, flipSign, INFINITY, polynomial, ROUNDER, signBit } from "./primitives.js";

/** π/2 in parts of 11 bits, whose products with a quadrant count below 2^13 are exact. */
const HALF_PI = [1.5703125, 0.0004837512969970703, 7.549533620476723e-8, 2.5633440682570896e-12];
const LARGEST_REDUCED = 12_000;
/** (sin r - r) / r³ and (cos r - 1) / r² in powers of r², for |r| ≤ π/4. */
const SINE_TAIL = [-0.16666655, 0.008332154, -0.0001951437];
const COSINE_TAIL = [-0.5, 0.04166662, -0.0013886669, 2.4382382e-5];
/** (atan t - t) / t³ in powers of t², for t in [0, 1]. */
const ARCTANGENT_TAIL = [
  -0.33333153, 0.19993773, -0.14211056, 0.106660046, -0.07552214, 0.04321186, -0.016367927, 0.0029206919,
];

/** The first 224 bits of 2/π after the point, behind a word of zeros. */
const TWO_OVER_PI = [0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab];

/** The upper word of the unsigned product. */
function multiplyHigh(b: LoopBuilder, x: Value, y: Value): Value {
  const [low, high] = [(word: Value) => b.op("and", word, 0xffff), (word: Value) => b.op("shrU", word, 16)];
  const first = b.add(b.mul(low(x), high(y)), high(b.mul(low(x), low(y))));
  const second = b.add(b.mul(high(x), low(y)), low(first));
  return b.add(b.add(b.mul(high(x), high(y)), high(first)), high(second));
}

/**
 * Payne and Hanek's reduction of a large number, as the two words of a fraction of a turn. Bits of 2/π that would only add
 * whole turns are skipped, and 96 of the rest are multiplied by the significand.
 */
function fractionOfTurn(b: LoopBuilder, size: Value): { upper: Value; lower: Value } {
  const bits = bitsOf(b, size);
  const significand = b.op("or", b.op("and", bits, 0x7fffff), 0x800000);
  // The significand's last place is 2^(exponent - 150), and bits of 2/π worth 4 or more times that are dropped.
  const skipped = b.op("max", b.sub(b.op("shrU", bits, 23), 150 + 2 - 32), 0);
  const [first, shift] = [b.op("shrU", skipped, 5), b.op("and", skipped, 31)];
  const words = [0, 1, 2, 3].map((n) =>
    TWO_OVER_PI.slice(n + 1, n + 5).reduce(
      (found, next, i) => b.select(b.compare("eq", first, i + 1), next, found),
      b.constant("i32", TWO_OVER_PI[n]),
    ),
  );
  const [high, middle, low] = [0, 1, 2].map((n) =>
    b.op("or", b.op("shl", words[n], shift), b.op("shrU", b.op("shrU", words[n + 1], 1), b.sub(31, shift))),
  );
  const partial = b.mul(significand, middle);
  const lower = b.add(partial, multiplyHigh(b, significand, low));
  const carry = b.select(b.compare("ltU", lower, partial), 1, 0);
  return { upper: b.add(b.add(b.mul(significand, high), multiplyHigh(b, significand, middle)), carry), lower };
}

/** The nearest quadrant to a large number, and the rest in radians. */
function reduceExactly(b: LoopBuilder, size: Value): Value[] {
  const { upper, lower } = fractionOfTurn(b, size);
  // Each lower part is taken as signed, and the next higher one makes up for that. So a small rest loses no bits.
  const fine = b.op("shl", lower, 2);
  const coarse = b.op("or", b.op("shl", upper, 2), b.op("shrU", lower, 30));
  const toFloat = (word: Value): Value => b.convert("convert", word, "f32");
  const sign = (word: Value): Value => toFloat(b.op("shrU", word, 31));
  const middle = b.op("shr", b.op("shl", coarse, 16), 16);
  const top = b.add(toFloat(b.op("shr", coarse, 16)), sign(middle));
  const tail = b.mulAdd(toFloat(fine), 2 ** -32, b.add(toFloat(middle), sign(fine)));
  // The top's 16 bits times the first 8 of π/2 are exact, so a large rest is rounded only once.
  const small = b.mulAdd(top, (Math.PI / 2 - HALF_PI[0]) * 2 ** -16, b.mul(tail, (Math.PI / 2) * 2 ** -32));
  return [b.op("shrU", b.add(upper, 2 ** 29), 30), b.mulAdd(top, HALF_PI[0] * 2 ** -16, small)];
}

/** |x| = quadrant * π/2 + r, with the sine and cosine of r. Only the low two bits of `quadrant` have meaning. */
function reduceByHalfPi(b: LoopBuilder, x: Value): { quadrant: Value; sine: Value; cosine: Value } {
  const size = b.op("abs", x);
  const n = b.op("nearest", b.mul(size, 2 / Math.PI));
  const isLarge = b.op("and", b.compare("lt", LARGEST_REDUCED, size), b.compare("lt", size, INFINITY));
  const [quadrant, r] = b.hoisted([x], () => {
    const usual = [bitsOf(b, b.add(n, ROUNDER)), HALF_PI.reduce((rest, part) => b.mulAdd(n, -part, rest), size)];
    const results = usual.map((value) => b.variable(value));
    b.if(b.any(isLarge), () => {
      const exact = reduceExactly(b, b.variable(size));
      for (const [i, result] of results.entries()) b.assign(result, b.select(isLarge, exact[i], usual[i]));
    });
    return results.map((result) => b.read(result));
  });
  const z = b.mul(r, r);
  return {
    quadrant,
    sine: b.mulAdd(b.mul(z, polynomial(b, z, SINE_TAIL)), r, r),
    cosine: polynomial(b, z, [1, ...COSINE_TAIL]),
  };
}

const isEven = (b: LoopBuilder, n: Value): Value => b.compare("eq", b.op("and", n, 1), 0);

function sineInQuadrant(b: LoopBuilder, quadrant: Value, sine: Value, cosine: Value): Value {
  return flipSign(b, b.select(isEven(b, quadrant), sine, cosine), b.op("shl", b.op("and", quadrant, 2), 30));
}

export function sin(b: LoopBuilder, x: Value): Value {
  const { quadrant, sine, cosine } = reduceByHalfPi(b, x);
  return flipSign(b, sineInQuadrant(b, quadrant, sine, cosine), signBit(b, x));
}

export function cos(b: LoopBuilder, x: Value): Value {
  const { quadrant, sine, cosine } = reduceByHalfPi(b, x);
  return sineInQuadrant(b, b.add(quadrant, 1), sine, cosine);
}

export function tan(b: LoopBuilder, x: Value): Value {
  const { quadrant, sine, cosine } = reduceByHalfPi(b, x);
  const even = isEven(b, quadrant);
  const ratio = b.op("div", b.select(even, sine, b.op("neg", cosine)), b.select(even, cosine, sine));
  return flipSign(b, ratio, signBit(b, x));
}

export const atan2 = arctangentBy((b, t) => {
  const z = b.mul(t, t);
  return b.mulAdd(b.mul(z, polynomial(b, z, ARCTANGENT_TAIL)), t, t);
});
