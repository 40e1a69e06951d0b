import type { DType } from "./dtype.js";

export interface FloatFormat {
  readonly exponentBits: number;
  readonly mantissaBits: number;
  readonly bias: number;
  /** Without infinities, the top exponent holds numbers too. */
  readonly hasInfinity: boolean;
  /** Which patterns are NaN: those past infinity, the two with all other bits set than the sign, that of -0, or none. */
  readonly nan: "ieee" | "ones" | "negative-zero" | "none";
}

const format = (
  exponentBits: number,
  mantissaBits: number,
  nan: FloatFormat["nan"] = "ieee",
  bias = 2 ** (exponentBits - 1) - 1,
): FloatFormat => ({ exponentBits, mantissaBits, bias, hasInfinity: nan === "ieee", nan });

const SMALL_FORMATS = {
  f4e2m1fn: format(2, 1, "none"),
  f6e2m3fn: format(2, 3, "none"),
  f6e3m2fn: format(3, 2, "none"),
  f8e3m4: format(3, 4),
  f8e4m3: format(4, 3),
  f8e4m3b11fnuz: format(4, 3, "negative-zero", 11),
  f8e4m3fn: format(4, 3, "ones"),
  f8e4m3fnuz: format(4, 3, "negative-zero", 8),
  f8e5m2: format(5, 2),
  f8e5m2fnuz: format(5, 2, "negative-zero", 16),
  /** Only powers of two, for scales: it has no sign and no zero. */
  f8e8m0fnu: format(8, 0, "ones"),
  f16: format(5, 10),
  bf16: format(8, 7),
};

/** The floats that are narrower than f32, and are stored as raw bits. */
export type SmallFloat = keyof typeof SMALL_FORMATS;

export const FLOAT_FORMATS: Readonly<Record<SmallFloat | "f32" | "f64", FloatFormat>> = {
  ...SMALL_FORMATS,
  f32: format(8, 23),
  f64: format(11, 52),
};

export const isSmallFloat = (dtype: DType): dtype is SmallFloat => dtype in SMALL_FORMATS;

/** Whether a float's top bit is the sign of every value, zero and NaN included. */
export const hasPlainSign = (dtype: DType): boolean => !/fnuz?$/.test(dtype);

/** The codes of NaN, and of a positive number that is too large. That is infinity, or else NaN, or else the largest. */
export function specialCodes({ exponentBits, mantissaBits, nan }: FloatFormat): { nan: number; overflow: number } {
  const sign = 2 ** (exponentBits + mantissaBits);
  const infinity = sign - 2 ** mantissaBits;
  if (nan === "ieee") return { nan: infinity + 2 ** (mantissaBits - 1), overflow: infinity };
  // A type without NaN gives -0 for it, as in XLA.
  return { nan: nan === "ones" ? sign - 1 : sign, overflow: nan === "negative-zero" ? sign : sign - 1 };
}

export function decodeSmallFloat(dtype: SmallFloat, bits: number): number {
  const { exponentBits, mantissaBits, bias, nan } = SMALL_FORMATS[dtype];
  const top = 2 ** exponentBits - 1;
  const steps = 2 ** mantissaBits;
  const sign = (bits >> (exponentBits + mantissaBits)) & 1 ? -1 : 1;
  const exponent = (bits >> mantissaBits) & top;
  const mantissa = bits & (steps - 1);
  if (exponent === top && nan === "ieee") return mantissa ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  if (nan === "ones" ? exponent === top && mantissa === steps - 1 : nan === "negative-zero" && bits === 0x80)
    return Number.NaN;
  if (exponent === 0 && mantissaBits > 0) return sign * mantissa * 2 ** (1 - bias - mantissaBits);
  return sign * (steps + mantissa) * 2 ** (exponent - bias - mantissaBits);
}

const scratch = new DataView(new ArrayBuffer(8));

/** Rounds to the nearest value, ties to even. `specialCodes` says what becomes of one that the type lacks. */
export function encodeSmallFloat(dtype: SmallFloat, value: number): number {
  const format = SMALL_FORMATS[dtype];
  const { exponentBits, mantissaBits, bias } = format;
  const { nan, overflow } = specialCodes(format);
  const isUnsigned = mantissaBits === 0;
  if (Number.isNaN(value) || (isUnsigned && value <= 0)) return nan;

  scratch.setFloat64(0, value);
  const high = scratch.getUint16(0);
  const exponent = Math.max(((high & 0x7fff) >> 4) - 1023, 1 - bias);
  // Adding 2^52 leaves no bits for a fraction, so the hardware rounds to even.
  const significand = Math.abs(value) * 2 ** (mantissaBits - exponent) + 2 ** 52 - 2 ** 52;
  const magnitude = Math.min((exponent + bias - 1) * 2 ** mantissaBits + significand, overflow);
  if (magnitude === 0 && format.nan === "negative-zero") return 0;
  return ((high >> 15) << (exponentBits + mantissaBits)) | magnitude;
}

/** The greatest value of a small float: infinity, where it has one. */
export function greatestSmallFloat(dtype: SmallFloat): number {
  const { overflow } = specialCodes(SMALL_FORMATS[dtype]);
  return decodeSmallFloat(dtype, overflow) || decodeSmallFloat(dtype, overflow - 1);
}

/** The format in which `reduce-precision` rounds, and the exponent's width there. It is f32 for a type without infinity. */
export function precisionReduction(dtype: DType, exponentBits: number): { format: FloatFormat; exponentBits: number } {
  const format = FLOAT_FORMATS[dtype as keyof typeof FLOAT_FORMATS];
  if (format.hasInfinity) return { format, exponentBits };
  return { format: FLOAT_FORMATS.f32, exponentBits: exponentBits < format.exponentBits ? exponentBits : 8 };
}
