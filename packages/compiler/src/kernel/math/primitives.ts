import type { LoopBuilder } from "../loop/builder.js";
import type { HostFunction, Value, ValueType } from "../loop/ir.js";

export const INFINITY = Number.POSITIVE_INFINITY;
export const MIN_NORMAL = 2 ** -126;

/** Adding this to an f32 below 2^22 rounds it to an integer, which then stands in the low bits of the sum. */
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

/** Calls the platform's f64 function on each lane. */
export function viaHost(b: LoopBuilder, name: HostFunction, args: readonly Value[]): Value {
  return b.perLane(args, (scalars) => {
    const result = b.host(name, ...scalars.map((scalar) => b.convert("convert", scalar, "f64")));
    return b.convert("convert", result, args[0].type);
  });
}

/** `fast`, but for the lanes that are `rare`, which take the platform's answer. They cost nothing when there are none. */
export function unlessRare(
  b: LoopBuilder,
  fast: Value,
  rare: Value,
  name: HostFunction,
  args: readonly Value[],
): Value {
  return b.hoisted([fast, rare], () => {
    const result = b.variable(fast);
    b.if(b.any(rare), () => {
      const pinned = args.map((arg) => b.variable(arg));
      b.assign(result, b.select(rare, viaHost(b, name, pinned), fast));
    });
    return b.read(result);
  });
}
