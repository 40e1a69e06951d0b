import type { LoopBuilder } from "../../loop/builder.js";
import type { Value } from "../../loop/ir.js";
import { bitsOf } from "../primitives.js";

/** Added to this, a whole f64 below 2^51 stands in the low bits of the sum. */
export const ROUNDER = 1.5 * 2 ** 52;

export const factorial = (n: number): number => (n < 2 ? 1 : n * factorial(n - 1));

/** The first `count` coefficients of a power series. */
export const terms = (count: number, coefficient: (k: number) => number): number[] =>
  Array.from({ length: count }, (_, k) => coefficient(k));

/** Estrin's scheme, whose chain of dependent steps is short, as a sampler's scalars need. The constant term is added last. */
export function series(b: LoopBuilder, x: Value, [first, ...others]: readonly number[]): Value {
  let parts = others.map((coefficient) => b.constant("f64", coefficient));
  for (let power = x; parts.length > 1; power = b.mul(power, power)) {
    parts = parts.flatMap((part, i, all) => {
      if (i % 2) return [];
      return i + 1 < all.length ? b.mulAdd(all[i + 1], power, part) : part;
    });
  }
  return b.mulAdd(parts[0], x, first);
}

/** The leading `count` bits, so that short products are exact. */
export const leadingBits = (b: LoopBuilder, x: Value, count: number): Value =>
  b.bitcast(b.op("and", bitsOf(b, x), -(2 ** (53 - count))), "f64");
