import type { DType } from "./dtype.js";

/** The floats that are narrower than f32, and are stored as raw bits. */
export type SmallFloat = "f8e4m3fn" | "f8e5m2" | "f16" | "bf16";

export interface FloatFormat {
  readonly exponentBits: number;
  readonly mantissaBits: number;
  /** Without infinities, the top exponent holds numbers too, and only the pattern of all ones is NaN. */
  readonly hasInfinity: boolean;
}

export const FLOAT_FORMATS: Readonly<Record<SmallFloat | "f32" | "f64", FloatFormat>> = {
  f8e4m3fn: { exponentBits: 4, mantissaBits: 3, hasInfinity: false },
  f8e5m2: { exponentBits: 5, mantissaBits: 2, hasInfinity: true },
  f16: { exponentBits: 5, mantissaBits: 10, hasInfinity: true },
  bf16: { exponentBits: 8, mantissaBits: 7, hasInfinity: true },
  f32: { exponentBits: 8, mantissaBits: 23, hasInfinity: true },
  f64: { exponentBits: 11, mantissaBits: 52, hasInfinity: true },
};

export const isSmallFloat = (dtype: DType): dtype is SmallFloat =>
  dtype === "bf16" || dtype === "f16" || dtype === "f8e5m2" || dtype === "f8e4m3fn";

export function decodeSmallFloat(dtype: SmallFloat, bits: number): number {
  const { exponentBits, mantissaBits, hasInfinity } = FLOAT_FORMATS[dtype];
  const top = 2 ** exponentBits - 1;
  const bias = top >> 1;
  const steps = 2 ** mantissaBits;
  const sign = bits >> (exponentBits + mantissaBits) ? -1 : 1;
  const exponent = (bits >> mantissaBits) & top;
  const mantissa = bits & (steps - 1);
  if (exponent === top && hasInfinity) return mantissa ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  if (exponent === top && mantissa === steps - 1) return Number.NaN;
  const significand = exponent === 0 ? mantissa : steps + mantissa;
  return sign * significand * 2 ** (Math.max(exponent, 1) - bias - mantissaBits);
}

const scratch = new DataView(new ArrayBuffer(8));

/** Rounds to the nearest value, ties to even. What is too large becomes infinity, or NaN in a type without one. */
export function encodeSmallFloat(dtype: SmallFloat, value: number): number {
  const { exponentBits, mantissaBits, hasInfinity } = FLOAT_FORMATS[dtype];
  const top = 2 ** exponentBits - 1;
  const bias = top >> 1;
  const steps = 2 ** mantissaBits;
  const overflow = hasInfinity ? top * steps : top * steps + steps - 1;
  if (Number.isNaN(value)) return hasInfinity ? overflow + steps / 2 : overflow;

  scratch.setFloat64(0, value);
  const high = scratch.getUint16(0);
  const sign = (high >> 15) << (exponentBits + mantissaBits);
  const exponent = Math.max(((high & 0x7fff) >> 4) - 1023, 1 - bias);
  if (exponent > bias + 1) return sign | overflow;
  // Adding 2^52 leaves no bits for a fraction, so the hardware rounds to even.
  const significand = Math.abs(value) * 2 ** (mantissaBits - exponent) + 2 ** 52 - 2 ** 52;
  return sign | Math.min((exponent + bias - 1) * steps + significand, overflow);
}
