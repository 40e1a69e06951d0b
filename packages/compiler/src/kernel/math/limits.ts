/** What the functions of f32 and f64 share: their answers at zeros, infinities and NaN, and those made from others. */
import type { LoopBuilder } from "../loop/builder.js";
import type { Value } from "../loop/ir.js";
import { bitsOf, flipSign, INFINITY, isNan, signBit, withSignOf } from "./primitives.js";

type Unary = (b: LoopBuilder, x: Value) => Value;

/** ln x, given the `result` for a positive and finite x. */
export function withLogLimits(b: LoopBuilder, x: Value, result: Value): Value {
  const outside = b.select(b.compare("eq", x, 0), b.constant(x.type, -INFINITY), Number.NaN);
  return b.select(b.compare("lt", 0, x), b.select(b.compare("lt", x, INFINITY), result, x), outside);
}

export const log1pBy =
  (log: Unary): Unary =>
  (b, x) => {
    const sum = b.add(x, 1);
    const logarithm = log(b, sum);
    // What the sum rounded away, times the slope there.
    const corrected = b.add(logarithm, b.op("div", b.sub(x, b.sub(sum, 1)), sum));
    const result = b.select(b.compare("lt", b.op("abs", logarithm), INFINITY), corrected, logarithm);
    return b.select(b.compare("eq", sum, 1), x, result);
  };

/** x^y, given the `size` that it has for a finite y and a finite x that is not zero. */
export function powerOf(b: LoopBuilder, x: Value, y: Value, size: Value): Value {
  const base = b.op("abs", x);
  const both = (p: Value, q: Value): Value => b.op("and", p, q);
  const isPositive = both(b.compare("lt", 0, base), b.compare("lt", base, INFINITY));
  // To so large a power, any base but 1 leaves the range of its type.
  const isOrdinary = both(isPositive, b.compare("lt", b.op("abs", y), x.type === "f32" ? 2 ** 32 : 2 ** 64));
  const shrinks = b.op("xor", b.compare("lt", 1, base), b.compare("lt", 0, y));
  const magnitude = b.select(
    isOrdinary,
    size,
    b.select(b.compare("eq", base, 1), 1, b.select(shrinks, 0, b.constant(x.type, INFINITY))),
  );
  const isWhole = b.compare("eq", b.op("trunc", y), y);
  const half = b.mul(y, 0.5);
  const isOdd = both(isWhole, b.compare("ne", b.op("trunc", half), half));
  const signed = b.select(isOdd, flipSign(b, magnitude, signBit(b, x)), magnitude);
  const isUndefined = b.op(
    "or",
    b.op("or", isNan(b, x), isNan(b, y)),
    both(both(isPositive, b.compare("lt", x, 0)), b.op("not", isWhole)),
  );
  return b.select(
    b.op("or", b.compare("eq", x, 1), b.compare("eq", y, 0)),
    1,
    b.select(isUndefined, Number.NaN, signed),
  );
}

export const cubeRootBy =
  (exp: Unary, log: Unary): Unary =>
  (b, x) => {
    const size = b.op("abs", x);
    const guess = exp(b, b.mul(log(b, size), 1 / 3));
    const refined = b.mulAdd(b.sub(b.op("div", size, b.mul(guess, guess)), guess), 1 / 3, guess);
    const ordinary = b.op("and", b.compare("lt", 0, size), b.compare("lt", size, INFINITY));
    return b.select(ordinary, withSignOf(b, refined, x), x);
  };

/** atan2, given the arctangent of a number in [0, 1]. */
export const arctangentBy =
  (inOctant: Unary) =>
  (b: LoopBuilder, y: Value, x: Value): Value => {
    const [rise, run] = [b.op("abs", y), b.op("abs", x)];
    const ratio = b.op("div", b.op("pmin", rise, run), b.op("pmax", rise, run));
    // Equal sides include 0/0 and ∞/∞, which have answers of their own.
    const t = b.select(b.compare("eq", rise, run), b.select(b.compare("eq", rise, 0), 0, b.constant(x.type, 1)), ratio);
    const octant = inOctant(b, t);
    const quadrant = b.select(b.compare("lt", run, rise), b.sub(Math.PI / 2, octant), octant);
    const half = b.select(b.compare("lt", bitsOf(b, x), 0), b.sub(Math.PI, quadrant), quadrant);
    return b.select(isNan(b, x), x, withSignOf(b, half, y));
  };
