/** f64 circular functions, by Taylor series. */
import type { LoopBuilder } from "../../loop/builder.js";
import type { HostFunction, Value } from "../../loop/ir.js";
import { arctangentBy } from "../limits.js";
import { bitsOf, flipSign, INFINITY, signBit } from "../primitives.js";
import { factorial, ROUNDER, series, terms } from "./series.js";

/** π/2 in three parts of 33 bits, whose products with a quadrant count below 2^20 are exact, and the rest. */
const HALF_PI = [1.5707963267341256, 6.077100506303966e-11, 2.0222662487111665e-21, 8.4784276603689e-32];
const LARGEST_REDUCED = 1.6e6;
/** What `Math.PI / 4` lacks. */
const QUARTER_PI_LOW = 3.061616997868383e-17;
/** (sin r - r) / r³ and (cos r - 1) / r² in powers of r², for |r| ≤ π/4. */
const SINE_TAIL = terms(8, (k) => (-1) ** (k + 1) / factorial(2 * k + 3));
const COSINE_TAIL = terms(8, (k) => (-1) ** (k + 1) / factorial(2 * k + 2));
/** (atan t - t) / t³ in powers of t², for |t| ≤ tan(π/8). */
const ARCTANGENT_TAIL = terms(20, (k) => (-1) ** (k + 1) / (2 * k + 3));

interface Reduced {
  /** Only its low two bits have meaning. */
  readonly quadrant: Value;
  readonly isEven: Value;
  readonly sine: Value;
  readonly cosine: Value;
}

/** size = quadrant * π/2 + r, with the sine and cosine of r. */
function reduceByHalfPi(b: LoopBuilder, size: Value): Reduced {
  const n = b.op("nearest", b.mul(size, 2 / Math.PI));
  // A step that rounds has cancelled little, so what it loses can wait for the last one.
  let [rest, lost] = [b.mulAdd(n, -HALF_PI[0], size), b.mul(n, -HALF_PI[3])];
  for (const part of HALF_PI.slice(1, 3)) {
    const next = b.mulAdd(n, -part, rest);
    [rest, lost] = [next, b.add(lost, b.mulAdd(n, -part, b.sub(rest, next)))];
  }
  const r = b.add(rest, lost);
  const [z, half] = [b.mul(r, r), b.mul(n, 0.5)];
  return {
    quadrant: bitsOf(b, b.add(n, ROUNDER)),
    isEven: b.compare("eq", b.op("trunc", half), half),
    sine: b.add(rest, b.mulAdd(b.mul(z, r), series(b, z, SINE_TAIL), lost)),
    cosine: b.mulAdd(z, series(b, z, COSINE_TAIL), 1),
  };
}

/** A larger argument, which is rare, goes to the platform's function. */
const circular =
  (name: HostFunction, ofReduced: (b: LoopBuilder, x: Value, reduced: Reduced) => Value) =>
  (b: LoopBuilder, x: Value): Value => {
    const size = b.op("abs", x);
    const usual = ofReduced(b, x, reduceByHalfPi(b, size));
    const isLarge = b.op("and", b.compare("lt", LARGEST_REDUCED, size), b.compare("lt", size, INFINITY));
    return b.hoisted([x], () => {
      const result = b.variable(usual);
      b.if(b.any(isLarge), () => b.assign(result, b.select(isLarge, b.host(name, b.variable(x)), usual)));
      return b.read(result);
    });
  };

const signInQuadrant = (b: LoopBuilder, quadrant: Value): Value => b.op("shl", b.op("and", quadrant, 2), 62);

export const sin = circular("sin", (b, x, { quadrant, isEven, sine, cosine }) =>
  flipSign(b, b.select(isEven, sine, cosine), b.op("xor", signInQuadrant(b, quadrant), signBit(b, x))),
);

export const cos = circular("cos", (b, _, { quadrant, isEven, sine, cosine }) =>
  flipSign(b, b.select(isEven, cosine, sine), signInQuadrant(b, b.add(quadrant, 1))),
);

export const tan = circular("tan", (b, x, { isEven, sine, cosine }) =>
  flipSign(b, b.op("div", b.select(isEven, sine, b.op("neg", cosine)), b.select(isEven, cosine, sine)), signBit(b, x)),
);

export const atan2 = arctangentBy((b, t) => {
  const isSteep = b.compare("lt", Math.SQRT2 - 1, t);
  const u = b.select(isSteep, b.op("div", b.sub(t, 1), b.add(t, 1)), t);
  const z = b.mul(u, u);
  const [high, low] = [Math.PI / 4, QUARTER_PI_LOW].map((part) => b.select(isSteep, b.constant("f64", part), 0));
  return b.add(high, b.add(u, b.mulAdd(b.mul(z, u), series(b, z, ARCTANGENT_TAIL), low)));
});
