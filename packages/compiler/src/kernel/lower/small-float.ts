import { FLOAT_FORMATS, type FloatFormat, type SmallFloat, specialCodes } from "@hloom/shape";
import type { LoopBuilder } from "../loop/builder.js";
import type { Value } from "../loop/ir.js";
import { bitsOf, isNan } from "../math/primitives.js";

const F32_INFINITY = 0x7f800000;
const F32_NAN = 0x7fc00000;
/** 2^-127, the least f8e8m0fnu, which in f32 is a subnormal. */
const F32_LEAST_SCALE = 0x400000;

function describe(dtype: SmallFloat) {
  const format = FLOAT_FORMATS[dtype];
  const { exponentBits, mantissaBits, bias } = format;
  return {
    format,
    ...specialCodes(format),
    magnitudeBits: exponentBits + mantissaBits,
    dropped: 23 - mantissaBits,
    rebias: (127 - bias) << 23,
  };
}

/** Adds what makes dropping the low `dropped` bits round to nearest, ties to even. */
function biasToEven(b: LoopBuilder, bits: Value, dropped: number): Value {
  const lowestKept = b.op("and", b.op("shrU", bits, dropped), 1);
  return b.add(b.add(bits, lowestKept), b.constant(bits.type, (1n << BigInt(dropped - 1)) - 1n));
}

/** The f32 that a small float's code stands for. */
export function decodeSmall(b: LoopBuilder, dtype: SmallFloat, code: Value): Value {
  if (dtype === "bf16") return b.bitcast(b.op("shl", code, 16), "f32");
  const { format, magnitudeBits, nan, overflow, dropped, rebias } = describe(dtype);
  const { mantissaBits, hasInfinity, bias } = format;
  if (dtype === "f8e8m0fnu") {
    const power = b.op("max", b.op("shl", code, dropped), F32_LEAST_SCALE);
    return b.bitcast(b.select(b.compare("eq", code, nan), F32_NAN, power), "f32");
  }
  const magnitude = b.op("and", code, 2 ** magnitudeBits - 1);
  const shifted = b.op("shl", magnitude, dropped);
  const subnormal = bitsOf(b, b.mul(b.convert("convert", magnitude, "f32"), 2 ** (1 - bias - mantissaBits)));
  const finite = b.select(b.compare("lt", magnitude, 2 ** mantissaBits), subnormal, b.add(shifted, rebias));
  const isNumber = format.nan === "negative-zero" ? b.compare("ne", code, nan) : b.compare("lt", magnitude, overflow);
  const unsigned =
    format.nan === "none"
      ? finite
      : b.select(isNumber, finite, hasInfinity ? b.op("or", shifted, F32_INFINITY) : F32_NAN);
  return b.bitcast(b.op("or", unsigned, b.op("shl", b.op("shrU", code, magnitudeBits), 31)), "f32");
}

/** The code of the small float nearest to an f32. */
export function encodeSmall(b: LoopBuilder, dtype: SmallFloat, x: Value): Value {
  const { format, magnitudeBits, overflow, nan, dropped, rebias } = describe(dtype);
  const { bias } = format;
  const bits = bitsOf(b, x);
  if (dtype === "f8e8m0fnu") {
    // The only significand is 1, which is odd, so a tie goes up.
    const power = b.op("minU", b.op("shrU", b.add(bits, F32_LEAST_SCALE), dropped), nan);
    return b.select(b.compare("le", bits, 0), nan, b.select(b.compare("le", bits, F32_LEAST_SCALE), 0, power));
  }
  if (dtype === "bf16")
    return b.op("shrU", b.select(isNan(b, x), b.op("or", bits, F32_NAN), biasToEven(b, bits, dropped)), dropped);
  const size = b.op("abs", x);
  const normal = b.op("minU", b.op("shrU", b.sub(biasToEven(b, bitsOf(b, size), dropped), rebias), dropped), overflow);
  // The last place of this sum is the small float's least step, so the addition itself rounds.
  const anchor = b.constant("f32", 2 ** (1 - bias + dropped));
  const subnormal = b.sub(bitsOf(b, b.add(size, anchor)), bitsOf(b, anchor));
  const magnitude = b.select(isNan(b, x), nan, b.select(b.compare("lt", size, 2 ** (1 - bias)), subnormal, normal));
  const code = b.op("or", magnitude, b.op("shl", b.op("shrU", bits, 31), magnitudeBits));
  return format.nan === "negative-zero" ? b.select(b.compare("eq", magnitude, 0), 0, code) : code;
}

/** f64 to f32 with the last bit set when inexact, so that a second rounding gives what one would have. */
export function demoteToOdd(b: LoopBuilder, x: Value): Value {
  const nearest = b.convert("convert", x, "f32");
  const [exact, rounded] = [b.op("abs", x), b.op("abs", b.convert("convert", nearest, "f64"))];
  const bits = bitsOf(b, nearest);
  const odd = b.select(
    b.compare("lt", exact, rounded),
    b.op("or", b.sub(bits, 1), 1),
    b.select(b.compare("lt", rounded, exact), b.op("or", bits, 1), bits),
  );
  return b.bitcast(odd, "f32");
}

/** `reduce-precision` on the bits of a float that is not NaN. */
export function reducePrecisionBits(
  b: LoopBuilder,
  input: Value,
  from: FloatFormat,
  exponentBits: number,
  mantissaBits: number,
): Value {
  const constant = (value: bigint): Value => b.constant(input.type, value);
  const atExponent = (value: number): Value => constant(BigInt(value) << BigInt(from.mantissaBits));
  const dropped = from.mantissaBits - mantissaBits;
  const bits = dropped > 0 ? b.op("and", biasToEven(b, input, dropped), constant(-1n << BigInt(dropped))) : input;
  if (exponentBits >= from.exponentBits) return bits;
  const [bias, reach] = [from.exponentBits, exponentBits].map((width) => 2 ** (width - 1) - 1);
  const infinity = atExponent(2 ** from.exponentBits - 1);
  const sign = b.op("and", bits, atExponent(2 ** from.exponentBits));
  const exponent = b.op("and", bits, infinity);
  const bounded = b.select(b.compare("lt", atExponent(bias + reach), exponent), b.op("or", sign, infinity), bits);
  return b.select(b.compare("le", exponent, atExponent(bias - reach)), sign, bounded);
}
