/** f32 circular functions. The coefficients are minimax fits of the relative error on the stated ranges. */
import type { LoopBuilder } from "../loop/builder.js";
import type { Value } from "../loop/ir.js";
import { bitsOf, flipSign, isNan, polynomial, ROUNDER, signBit, unlessRare, withSignOf } from "./primitives.js";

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

/** |x| = quadrant * π/2 + r, with the sine and cosine of r. Only the low bits of `quadrant` have meaning. */
function reduceByHalfPi(b: LoopBuilder, x: Value): { quadrant: Value; sine: Value; cosine: Value; rare: Value } {
  const size = b.op("abs", x);
  const shifted = b.mulAdd(size, 2 / Math.PI, ROUNDER);
  const n = b.sub(shifted, ROUNDER);
  const r = HALF_PI.reduce((rest, part) => b.mulAdd(n, -part, rest), size);
  const z = b.mul(r, r);
  return {
    quadrant: bitsOf(b, shifted),
    sine: b.mulAdd(b.mul(z, polynomial(b, z, SINE_TAIL)), r, r),
    cosine: polynomial(b, z, [1, ...COSINE_TAIL]),
    rare: b.compare("lt", LARGEST_REDUCED, size),
  };
}

const isEven = (b: LoopBuilder, n: Value): Value => b.compare("eq", b.op("and", n, 1), 0);

function sineInQuadrant(b: LoopBuilder, quadrant: Value, sine: Value, cosine: Value): Value {
  return flipSign(b, b.select(isEven(b, quadrant), sine, cosine), b.op("shl", b.op("and", quadrant, 2), 30));
}

export function sin(b: LoopBuilder, x: Value): Value {
  const { quadrant, sine, cosine, rare } = reduceByHalfPi(b, x);
  return unlessRare(b, flipSign(b, sineInQuadrant(b, quadrant, sine, cosine), signBit(b, x)), rare, "sin", [x]);
}

export function cos(b: LoopBuilder, x: Value): Value {
  const { quadrant, sine, cosine, rare } = reduceByHalfPi(b, x);
  return unlessRare(b, sineInQuadrant(b, b.add(quadrant, 1), sine, cosine), rare, "cos", [x]);
}

export function tan(b: LoopBuilder, x: Value): Value {
  const { quadrant, sine, cosine, rare } = reduceByHalfPi(b, x);
  const even = isEven(b, quadrant);
  const ratio = b.op("div", b.select(even, sine, b.op("neg", cosine)), b.select(even, cosine, sine));
  return unlessRare(b, flipSign(b, ratio, signBit(b, x)), rare, "tan", [x]);
}

export function atan2(b: LoopBuilder, y: Value, x: Value): Value {
  const [rise, run] = [b.op("abs", y), b.op("abs", x)];
  const ratio = b.op("div", b.op("pmin", rise, run), b.op("pmax", rise, run));
  // Equal sides include 0/0 and ∞/∞, which have answers of their own.
  const t = b.select(b.compare("eq", rise, run), b.op("pmin", b.mul(b.mul(rise, 2 ** 100), 2 ** 100), 1), ratio);
  const z = b.mul(t, t);
  const octant = b.mulAdd(b.mul(z, polynomial(b, z, ARCTANGENT_TAIL)), t, t);
  const quadrant = b.select(b.compare("lt", run, rise), b.sub(Math.PI / 2, octant), octant);
  const half = b.select(b.compare("lt", bitsOf(b, x), 0), b.sub(Math.PI, quadrant), quadrant);
  return b.select(isNan(b, x), x, withSignOf(b, half, y));
}
