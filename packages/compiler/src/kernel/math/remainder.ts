import type { LoopBuilder } from "../loop/builder.js";
import type { Value } from "../loop/ir.js";
import { bitsOf, INFINITY, withSignOf } from "./primitives.js";

/** The bits by which a 24-bit remainder can move up and still fit a word. */
const STEP = 8;

/** |x| as `significand * 2^(exponent - 150)`. */
function decompose(b: LoopBuilder, size: Value): { significand: Value; exponent: Value } {
  const exponent = b.op("max", b.op("shrU", bitsOf(b, size), 23), 1);
  return { significand: b.sub(bitsOf(b, size), b.op("shl", b.sub(exponent, 1), 23)), exponent };
}

/** C's `fmod` in f32. It is exact: long division of the significands. */
export function remainder(b: LoopBuilder, x: Value, y: Value): Value {
  const [size, limit] = [b.op("abs", x), b.op("abs", y)];
  const [dividend, divisor] = [decompose(b, size), decompose(b, limit)];
  const modulus = b.op("max", divisor.significand, 1);
  const rest = b.hoisted([x, y], () => {
    const gap = b.variable(b.op("max", b.sub(dividend.exponent, divisor.exponent), 0));
    const partial = b.variable(b.widen(dividend.significand, gap.lanes));
    b.while(
      () => {
        const step = b.op("min", b.read(gap), STEP);
        b.assign(partial, b.op("remU", b.op("shl", b.read(partial), step), modulus));
        b.assign(gap, b.sub(b.read(gap), step));
        return b.any(b.compare("ne", b.read(gap), 0));
      },
      () => {},
    );
    return b.read(partial);
  });
  const scale = b.bitcast(b.op("shl", divisor.exponent, 23), "f32");
  const reduced = withSignOf(b, b.mul(b.mul(b.convert("convert", rest, "f32"), 2 ** -23), scale), x);
  const defined = b.op("and", b.compare("lt", size, INFINITY), b.compare("lt", 0, limit));
  return b.select(defined, b.select(b.compare("lt", size, limit), x, reduced), Number.NaN);
}
