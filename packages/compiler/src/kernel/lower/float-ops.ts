import type { Opcode } from "@hloom/hlo";
import type { LoopBuilder } from "../loop/builder.js";
import type { Value } from "../loop/ir.js";
import { erf } from "../math/erf.js";
import { cbrt, exp, expm1, log, log1p, pow, tanh } from "../math/exponential.js";
import * as exponential64 from "../math/f64/exponential.js";
import * as trigonometric64 from "../math/f64/trigonometric.js";
import { withSignOf } from "../math/primitives.js";
import { remainder } from "../math/remainder.js";
import { atan2, cos, sin, tan } from "../math/trigonometric.js";
import type { ScalarRule } from "./integer-ops.js";

type Formula = (b: LoopBuilder, x: Value, y: Value) => Value;

const byType =
  (inF32: Formula, inF64: Formula): ScalarRule =>
  ({ b }, _, x, y) =>
    (x.type === "f32" ? inF32 : inF64)(b, x, y);

/** Against a constant, as in ReLU and clamps, there are forms at a fraction of the cost that still mind NaN and -0. */
const extremum =
  (op: "min" | "max"): ScalarRule =>
  ({ b }, _, first, second) => {
    const [x, bound] = b.constantBits(first) === undefined ? [first, second] : [second, first];
    const bits = b.constantBits(bound);
    if (bits === undefined) return b.op(op, x, bound);
    if (op === "max" && bits === 0n) return b.select(b.compare("le", x, 0), 0, x);
    const [width, infinity] = bound.type === "f32" ? [32, 0x7f8n << 20n] : [64, 0x7ffn << 52n];
    const magnitude = BigInt.asUintN(width - 1, bits);
    return magnitude === 0n || magnitude > infinity
      ? b.op(op, x, bound)
      : b.op(op === "max" ? "pmax" : "pmin", x, bound);
  };

const roundHalfAway: ScalarRule = ({ b }, _, x) => {
  const size = b.op("abs", x);
  const whole = b.op("trunc", size);
  return withSignOf(b, b.select(b.compare("le", 0.5, b.sub(size, whole)), b.add(whole, 1), whole), x);
};

/** Rules on f32 and f64 values; the caller rounds the result to a small float. */
export const FLOAT_RULES: Partial<Record<Opcode, ScalarRule>> = {
  abs: ({ b }, _, x) => b.op("abs", x),
  add: ({ b }, _, x, y) => b.add(x, y),
  atan2: byType(atan2, trigonometric64.atan2),
  cbrt: byType(cbrt, exponential64.cbrt),
  ceil: ({ b }, _, x) => b.op("ceil", x),
  cosine: byType(cos, trigonometric64.cos),
  divide: ({ b }, _, x, y) => b.op("div", x, y),
  erf: byType(erf, exponential64.erf),
  exponential: byType(
    (b, x) => exp(b, x),
    (b, x) => exponential64.exp(b, x),
  ),
  "exponential-minus-one": byType(expm1, exponential64.expm1),
  floor: ({ b }, _, x) => b.op("floor", x),
  "is-finite": ({ b }, _, x) => b.compare("lt", b.op("abs", x), Number.POSITIVE_INFINITY),
  log: byType(log, exponential64.log),
  "log-plus-one": byType(log1p, exponential64.log1p),
  maximum: extremum("max"),
  minimum: extremum("min"),
  multiply: ({ b }, _, x, y) => b.mul(x, y),
  negate: ({ b }, _, x) => b.op("neg", x),
  power: byType(pow, exponential64.pow),
  remainder: byType(remainder, (b, x, y) => b.host("fmod", x, y)),
  "round-nearest-afz": roundHalfAway,
  "round-nearest-even": ({ b }, _, x) => b.op("nearest", x),
  rsqrt: ({ b }, _, x) => b.op("div", 1, b.op("sqrt", x)),
  sign: ({ b }, _, x) => b.select(b.compare("lt", 0, x), 1, b.select(b.compare("lt", x, 0), -1, x)),
  sine: byType(sin, trigonometric64.sin),
  sqrt: ({ b }, _, x) => b.op("sqrt", x),
  subtract: ({ b }, _, x, y) => b.sub(x, y),
  tan: byType(tan, trigonometric64.tan),
  tanh: byType(tanh, exponential64.tanh),
};
