export interface Complex {
  readonly re: number;
  readonly im: number;
}

/** The gap between 1 and the next double. */
export const ULP = Number.EPSILON;
/** Far enough above underflow that dividing by it, or scaling it by `ULP`, is safe. */
export const TINY = 2 ** -970;

export const complex = (re: number, im = 0): Complex => ({ re, im });
export const ZERO = complex(0);
export const ONE = complex(1);

export const isZero = (z: Complex): boolean => z.re === 0 && z.im === 0;
export const abs = (z: Complex): number => (z.im === 0 ? Math.abs(z.re) : Math.hypot(z.re, z.im));
/** LAPACK's cheap measure of size, by which it picks pivots. */
export const abs1 = (z: Complex): number => Math.abs(z.re) + Math.abs(z.im);
export const conjugate = (z: Complex): Complex => complex(z.re, -z.im);
export const negate = (z: Complex): Complex => complex(-z.re, -z.im);
export const add = (z: Complex, w: Complex): Complex => complex(z.re + w.re, z.im + w.im);
export const subtract = (z: Complex, w: Complex): Complex => complex(z.re - w.re, z.im - w.im);
export const times = (z: Complex, factor: number): Complex => complex(z.re * factor, z.im * factor);
export const withSignOf = (size: number, sign: number): number => (sign < 0 || Object.is(sign, -0) ? -size : size);

// Real operands stay real, so that an infinity never meets an imaginary zero and turns into NaN.
export function multiply(z: Complex, w: Complex): Complex {
  if (z.im === 0 && w.im === 0) return complex(z.re * w.re);
  return complex(z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re);
}

export function divide(z: Complex, w: Complex): Complex {
  if (w.im === 0) return complex(z.re / w.re, z.im === 0 ? 0 : z.im / w.re);
  const size = abs(w);
  const { re, im } = multiply(z, complex(w.re / size, -w.im / size));
  return complex(re / size, im / size);
}

export function sqrt(z: Complex): Complex {
  if (isZero(z)) return ZERO;
  const large = Math.sqrt((Math.abs(z.re) + abs(z)) / 2);
  const small = z.im / (2 * large);
  return z.re < 0 ? complex(Math.abs(small), withSignOf(large, z.im)) : complex(large, small);
}

/** The plane rotation that takes (f, g) to (length, 0). */
export function givens(f: number, g: number): { cos: number; sin: number; length: number } {
  if (g === 0) return { cos: 1, sin: 0, length: f };
  const length = withSignOf(Math.hypot(f, g), f);
  return { cos: f / length, sin: g / length, length };
}
