import type { HostFunction } from "@hloom/compiler";

/** From here on, erf rounds to 1. */
const ERF_SATURATION = 6;

/** erf x = 2/√π e^(-x²) Σ 2^n x^(2n+1) / (2n+1)!!. All terms have one sign, so nothing cancels. */
function erf(x: number): number {
  if (!(Math.abs(x) < ERF_SATURATION)) return Math.sign(x);
  const square = x * x;
  let sum = x;
  for (let n = 3, term = x; Math.abs(term) > Math.abs(sum) * 2 ** -55; n += 2) {
    term *= (2 * square) / n;
    sum += term;
  }
  return Math.max(-1, Math.min(1, (2 / Math.sqrt(Math.PI)) * Math.exp(-square) * sum));
}

/** C's `pow`. JavaScript's differs for a base of ±1. */
const pow = (x: number, y: number): number =>
  x === 1 || (x === -1 && Math.abs(y) === Number.POSITIVE_INFINITY) ? 1 : x ** y;

const { exp, expm1, log, log1p, sin, cos, tan, tanh, cbrt, atan2 } = Math;

export const HOST_FUNCTIONS: Record<HostFunction, (x: number, y: number) => number> = {
  exp,
  expm1,
  log,
  log1p,
  sin,
  cos,
  tan,
  tanh,
  cbrt,
  erf,
  pow,
  atan2,
  fmod: (x, y) => x % y,
};

export const HOST_FUNCTION_NAMES = Object.keys(HOST_FUNCTIONS) as readonly HostFunction[];
