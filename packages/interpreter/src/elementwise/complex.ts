import { copySign, power as realPower } from "./real-math.js";

export interface Complex {
  readonly re: number;
  readonly im: number;
}

export const complex = (re: number, im: number): Complex => ({ re, im });
const ONE = complex(1, 0);

const isInfinite = (x: number): boolean => Math.abs(x) === Infinity;
const hasInfinity = (z: Complex): boolean => isInfinite(z.re) || isInfinite(z.im);
const isFiniteComplex = (z: Complex): boolean => Number.isFinite(z.re) && Number.isFinite(z.im);
const isZero = (z: Complex): boolean => z.re === 0 && z.im === 0;
const timesI = (z: Complex): Complex => complex(-z.im, z.re);
const overI = (z: Complex): Complex => complex(z.im, -z.re);
/** A product in which an exact zero `factor` wins over infinity and NaN, so that the axes map to the axes. */
const scale = (size: number, factor: number): number =>
  factor === 0 && !Number.isFinite(size) ? factor : size * factor;

/** XLA's formula, `large * sqrt(1 + ratio²)`, in which the sum is rounded once, as by a fused multiply-add. */
export function abs(z: Complex): number {
  if (hasInfinity(z)) return Infinity;
  const large = Math.max(Math.abs(z.re), Math.abs(z.im));
  const ratio = large === 0 ? 0 : Math.min(Math.abs(z.re), Math.abs(z.im)) / large;
  const head = Math.floor(ratio * 2 ** 26) / 2 ** 26;
  return large * Math.sqrt(1 + head * head + (ratio - head) * (ratio + head));
}

export const negate = (z: Complex): Complex => complex(-z.re, -z.im);
export const add = (z: Complex, w: Complex): Complex => complex(z.re + w.re, z.im + w.im);
export const subtract = (z: Complex, w: Complex): Complex => complex(z.re - w.re, z.im - w.im);
export const multiply = (z: Complex, w: Complex): Complex =>
  complex(z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re);

/** Smith's division, with C's rules for zeros and infinities. */
export function divide(z: Complex, w: Complex): Complex {
  const [top, bottom] = Math.abs(w.re) < Math.abs(w.im) ? [overI(z), overI(w)] : [z, w];
  const ratio = bottom.im / bottom.re;
  const denominator = bottom.re + bottom.im * ratio;
  const quotient = complex((top.re + top.im * ratio) / denominator, (top.im - top.re * ratio) / denominator);
  if (!Number.isNaN(quotient.re) || !Number.isNaN(quotient.im)) return quotient;

  if (isZero(w)) return complex(copySign(Infinity, w.re) * z.re, copySign(Infinity, w.re) * z.im);
  const direction = ({ re, im }: Complex) => complex(copySign(+isInfinite(re), re), copySign(+isInfinite(im), im));
  const along = (size: number, u: Complex, v: Complex) =>
    complex(size * (u.re * v.re + u.im * v.im), size * (u.im * v.re - u.re * v.im));
  if (hasInfinity(z) && isFiniteComplex(w)) return along(Infinity, direction(z), w);
  return hasInfinity(w) && isFiniteComplex(z) ? along(0, z, direction(w)) : quotient;
}

export function sign(z: Complex): Complex {
  const size = abs(z);
  return size === 0 ? z : complex(z.re / size, z.im / size);
}

/** `e^x * factor`, which may be finite although `e^x` is not. */
function timesExp(x: number, factor: number): number {
  if (x < 700) return Math.exp(x) * factor;
  const half = Math.exp(x / 2);
  return scale(half, scale(half, factor));
}

export function exp({ re, im }: Complex): Complex {
  if (isInfinite(re) && !Number.isFinite(im)) return re < 0 ? complex(0, 0) : complex(re, Number.NaN);
  return complex(timesExp(re, Math.cos(im)), timesExp(re, Math.sin(im)));
}

export function expm1(z: Complex): Complex {
  const { re, im } = exp(z);
  if (Math.abs(z.re) > 1) return complex(re - 1, im);
  return complex(Math.expm1(z.re) * Math.cos(z.im) - 2 * Math.sin(z.im / 2) ** 2, im);
}

function logAbs(z: Complex): number {
  if (hasInfinity(z)) return Infinity;
  const large = Math.max(Math.abs(z.re), Math.abs(z.im));
  const small = Math.min(Math.abs(z.re), Math.abs(z.im));
  if (large > 0.5 && large < 2) return Math.log1p((large - 1) * (large + 1) + small * small) / 2;
  return Math.log(large) + (large === 0 ? 0 : Math.log1p((small / large) ** 2) / 2);
}

export const log = (z: Complex): Complex => complex(logAbs(z), Math.atan2(z.im, z.re));

export function log1p({ re, im }: Complex): Complex {
  const plain = log(complex(1 + re, im));
  return Math.abs(re) < 0.5 && Math.abs(im) < 1 ? complex(Math.log1p(re * (2 + re) + im * im) / 2, plain.im) : plain;
}

export function sqrt(z: Complex): Complex {
  const { re, im } = z;
  if (isZero(z)) return complex(0, im);
  if (isInfinite(im)) return complex(Infinity, im);
  const unit = Math.max(Math.abs(re), Math.abs(im)) > 1 ? 2 : 0.25;
  const [x, y] = [Math.abs(re) / unit ** 2, im / unit ** 2];
  const large = unit * Math.sqrt((x + Math.hypot(x, y)) / 2);
  const small = Math.abs(im) / (2 * large);
  return re < 0 ? complex(small, copySign(large, im)) : complex(large, copySign(small, im));
}

export function rsqrt(z: Complex): Complex {
  if (isZero(z)) return complex(Infinity, Number.NaN);
  if (hasInfinity(z)) return complex(0, -copySign(0, z.im));
  const root = sqrt(z);
  const size = abs(root);
  return complex(root.re / size / size, -root.im / size / size);
}

const polar = (size: number, angle: number): Complex => complex(size * Math.cos(angle), scale(size, Math.sin(angle)));

export const cbrt = (z: Complex): Complex => polar(Math.cbrt(abs(z)), Math.atan2(z.im, z.re) / 3);

export function power(z: Complex, w: Complex): Complex {
  if (isZero(w) || (z.re === 1 && z.im === 0)) return ONE;
  if (isZero(z) && w.re > 0) return complex(0, 0);
  if (z.re === Infinity && z.im === 0 && w.im === 0) return complex(z.re ** w.re, 0);
  const { re: logSize, im: angle } = log(z);
  const size = w.im === 0 ? realPower(abs(z), w.re) : Math.exp(w.re * logSize - w.im * angle);
  return polar(size, w.re * angle + w.im * logSize);
}

/** `cosh(x) * factor` and `sinh(x) * factor`, without early overflow. */
const timesCosh = (x: number, factor: number): number =>
  Math.abs(x) > 700 ? timesExp(Math.abs(x), factor / 2) : scale(Math.cosh(x), factor);
function timesSinh(x: number, factor: number): number {
  if (Math.abs(x) > 700) return Math.sign(x) * timesExp(Math.abs(x), factor / 2);
  return x === 0 ? scale(factor, x) : scale(Math.sinh(x), factor);
}

export const sinh = ({ re, im }: Complex): Complex => complex(timesSinh(re, Math.cos(im)), timesCosh(re, Math.sin(im)));
export const cosh = ({ re, im }: Complex): Complex => complex(timesCosh(re, Math.cos(im)), timesSinh(re, Math.sin(im)));
export const sin = (z: Complex): Complex => overI(sinh(timesI(z)));
export const cos = (z: Complex): Complex => cosh(timesI(z));

export function tanh({ re, im }: Complex): Complex {
  if (im === 0) return complex(Math.tanh(re), im);
  const [sine, cosine] = [Math.sin(im), Math.cos(im)];
  if (isInfinite(re)) return complex(Math.sign(re), 0);
  if (Math.abs(re) > 20 && Number.isFinite(im)) {
    return complex(Math.sign(re), 4 * sine * cosine * Math.exp(-2 * Math.abs(re)));
  }
  const denominator = Math.sinh(re) ** 2 + cosine ** 2;
  return complex((Math.sinh(re) * Math.cosh(re)) / denominator, (sine * cosine) / denominator);
}

export const tan = (z: Complex): Complex => overI(tanh(timesI(z)));
export const logistic = (z: Complex): Complex => divide(ONE, add(ONE, exp(negate(z))));

export function atan2(y: Complex, x: Complex): Complex {
  return overI(log(divide(add(x, timesI(y)), sqrt(add(multiply(x, x), multiply(y, y))))));
}

/** From here on, 1 ± z is z, and the inverse functions are logarithms. */
const isHuge = (z: Complex): boolean => abs(z) > 1e17;

// The inverse functions follow Kahan's "Branch cuts for complex elementary functions".
export function asin(z: Complex): Complex {
  if (isHuge(z)) return complex(Math.atan2(z.re, Math.abs(z.im)), copySign(logAbs(z) + Math.LN2, z.im));
  const below = sqrt(complex(1 - z.re, -z.im));
  const above = sqrt(complex(1 + z.re, z.im));
  return complex(
    Math.atan2(z.re, below.re * above.re - below.im * above.im),
    Math.asinh(below.re * above.im - below.im * above.re),
  );
}

export function acos(z: Complex): Complex {
  const im = -asin(z).im;
  if (isHuge(z)) return complex(Math.atan2(Math.abs(z.im), z.re), im);
  return complex(2 * Math.atan2(sqrt(complex(1 - z.re, -z.im)).re, sqrt(complex(1 + z.re, z.im)).re), im);
}

export const asinh = (z: Complex): Complex => overI(asin(timesI(z)));

export function acosh(z: Complex): Complex {
  const { re, im } = acos(z);
  return complex(Math.abs(im), copySign(re, z.im));
}

export function atanh(z: Complex): Complex {
  const { re, im } = z;
  if (isHuge(z)) return complex(hasInfinity(z) ? copySign(0, re) : re / abs(z) / abs(z), copySign(Math.PI / 2, im));
  const x = Math.abs(re);
  const distance = Math.hypot(1 - x, im);
  const size = distance < 1e-17 ? Math.log(2 / distance) / 2 : Math.log1p((4 * x) / distance ** 2) / 4;
  return complex(copySign(size, re), Math.atan2(2 * im, (1 - x) * (1 + x) - im * im) / 2);
}

/** Whether `z` comes before `w`, by real part and then by imaginary part. */
export const precedes = (z: Complex, w: Complex): boolean => z.re < w.re || (z.re === w.re && z.im < w.im);
export const equals = (z: Complex, w: Complex): boolean => z.re === w.re && z.im === w.im;
