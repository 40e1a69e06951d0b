import type { Opcode } from "@hloom/hlo";
import type { LoopBuilder } from "../loop/builder.js";
import type { HostFunction, Value } from "../loop/ir.js";
import { erf } from "../math/erf.js";
import { cbrt, exp, expm1, log, log1p, pow, tanh } from "../math/exponential.js";
import { withSignOf } from "../math/primitives.js";
import { remainder } from "../math/remainder.js";
import { atan2, cos, sin, tan } from "../math/trigonometric.js";
import type { ScalarRule } from "./integer-ops.js";

let inF64: Partial<Record<HostFunction, (b: LoopBuilder, ...args: Value[]) => Value>> = {};

/** Few programs need these, so a page fetches them on demand. Without one, the platform's function is called. */
export async function loadF64Functions(): Promise<void> {
  inF64 = await import("../math/f64/index.js");
}

const ofF64 = (b: LoopBuilder, name: HostFunction, ...args: Value[]): Value =>
  inF64[name]?.(b, ...args) ?? b.host(name, ...args);

const unary =
  (name: HostFunction, inF32: (b: LoopBuilder, x: Value) => Value): ScalarRule =>
  ({ b }, _, x) =>
    x.type === "f32" ? inF32(b, x) : ofF64(b, name, x);

const binary =
  (name: HostFunction, inF32: (b: LoopBuilder, x: Value, y: Value) => Value): ScalarRule =>
  ({ b }, _, x, y) =>
    x.type === "f32" ? inF32(b, x, y) : ofF64(b, name, x, y);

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
  atan2: binary("atan2", atan2),
  cbrt: unary("cbrt", cbrt),
  ceil: ({ b }, _, x) => b.op("ceil", x),
  cosine: unary("cos", cos),
  divide: ({ b }, _, x, y) => b.op("div", x, y),
  erf: unary("erf", erf),
  exponential: unary("exp", exp),
  "exponential-minus-one": unary("expm1", expm1),
  floor: ({ b }, _, x) => b.op("floor", x),
  "is-finite": ({ b }, _, x) => b.compare("lt", b.op("abs", x), Number.POSITIVE_INFINITY),
  log: unary("log", log),
  "log-plus-one": unary("log1p", log1p),
  maximum: extremum("max"),
  minimum: extremum("min"),
  multiply: ({ b }, _, x, y) => b.mul(x, y),
  negate: ({ b }, _, x) => b.op("neg", x),
  power: binary("pow", pow),
  remainder: binary("fmod", remainder),
  "round-nearest-afz": roundHalfAway,
  "round-nearest-even": ({ b }, _, x) => b.op("nearest", x),
  rsqrt: ({ b }, _, x) => b.op("div", 1, b.op("sqrt", x)),
  sign: ({ b }, _, x) => b.select(b.compare("lt", 0, x), 1, b.select(b.compare("lt", x, 0), -1, x)),
  sine: unary("sin", sin),
  sqrt: ({ b }, _, x) => b.op("sqrt", x),
  subtract: ({ b }, _, x, y) => b.sub(x, y),
  tan: unary("tan", tan),
  tanh: unary("tanh", tanh),
};
