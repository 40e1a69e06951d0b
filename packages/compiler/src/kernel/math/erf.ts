import type { LoopBuilder } from "../loop/builder.js";
import type { Value } from "../loop/ir.js";
import { polynomial, withSignOf } from "./primitives.js";

/** From here on, erf rounds to 1 in f32. */
const SATURATION = 3.92;
/** erf(x) / x as a ratio of polynomials in x²: a minimax fit of the relative error up to the saturation. */
const NUMERATOR = [1.1283791, 0.1904069, 0.05274879, 0.0037656373, 0.00028488346, 2.0500875e-6];
const DENOMINATOR = [1, 0.50207645, 0.1141093, 0.014969257, 0.001162541, 3.8091755e-5];

export function erf(b: LoopBuilder, x: Value): Value {
  const size = b.op("abs", x);
  const z = b.mul(size, size);
  const ratio = b.op("div", b.mul(size, polynomial(b, z, NUMERATOR)), polynomial(b, z, DENOMINATOR));
  return withSignOf(b, b.select(b.compare("le", SATURATION, size), 1, b.op("pmin", ratio, 1)), x);
}
