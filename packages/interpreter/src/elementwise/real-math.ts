import type { FloatFormat } from "@hloom/shape";

export const isNegative = (x: number): boolean => x < 0 || Object.is(x, -0);
export const copySign = (magnitude: number, sign: number): number =>
  isNegative(sign) ? -Math.abs(magnitude) : Math.abs(magnitude);

export const roundAwayFromZero = (x: number): number => copySign(Math.round(Math.abs(x)), x);

export function roundToEven(x: number): number {
  // Adding 2^52 leaves no bits for a fraction, so the hardware rounds.
  return Math.abs(x) < 2 ** 52 ? copySign(Math.abs(x) + 2 ** 52 - 2 ** 52, x) : x;
}

/** C's `pow`. JavaScript's gives NaN for 1 to the NaN and for ±1 to the ±inf. */
export function power(base: number, exponent: number): number {
  return base === 1 || (base === -1 && Math.abs(exponent) === Infinity) ? 1 : base ** exponent;
}

export function logistic(x: number): number {
  const small = Math.exp(-Math.abs(x));
  return (x < 0 ? small : 1) / (1 + small);
}

export function erf(x: number): number {
  const size = Math.abs(x);
  if (!(size < 6)) return Math.sign(x);
  const density = Math.exp(-x * x) / Math.sqrt(Math.PI);
  if (size < 2) {
    // The series 2x (1 + 2x²/3 + (2x²)²/(3·5) + ...) has terms of one sign, so nothing cancels.
    let sum = 1;
    for (let n = 32; n > 0; n--) sum = 1 + (sum * 2 * x * x) / (2 * n + 1);
    return 2 * density * sum * x;
  }
  // Laplace's continued fraction for erfc.
  let fraction = size;
  for (let n = 64; n > 0; n--) fraction = size + n / 2 / fraction;
  return copySign(1 - density / fraction, x);
}

const scratch = new DataView(new ArrayBuffer(8));

function exponentOf(x: number): number {
  scratch.setFloat64(0, x);
  return ((scratch.getUint16(0) & 0x7fff) >> 4) - 1023;
}

/** Rounds `x` of `format` to fewer mantissa bits, then sends what fewer exponent bits cannot hold to 0 or infinity. */
export function reducePrecision(x: number, format: FloatFormat, exponentBits: number, mantissaBits: number): number {
  if (!Number.isFinite(x)) return x;
  let rounded = x;
  if (mantissaBits < format.mantissaBits) {
    const exponent = Math.max(exponentOf(x), 2 - 2 ** (format.exponentBits - 1));
    const step = 2 ** (exponent - mantissaBits);
    // Without a mantissa, the bit that a tie makes even is the last of the biased exponent.
    const tiesDown = mantissaBits === 0 && Math.abs(x / step) === 1.5 && exponent % 2 !== 0;
    rounded = (tiesDown ? Math.sign(x) : roundToEven(x / step)) * step;
  }
  if (exponentBits >= format.exponentBits) return rounded;
  const bias = 2 ** (exponentBits - 1) - 1;
  if (exponentOf(rounded) > bias) return copySign(Infinity, x);
  return exponentOf(rounded) <= -bias ? copySign(0, x) : rounded;
}
