import type { Term } from "@hloom/hlo";

/** A polynomial, from its highest power down, in the variable that runs from -1 to 1 between `low` and `high`. */
export interface Piece {
  readonly low: number;
  readonly high: number;
  readonly coefficients: readonly number[];
}

export type Fit = Readonly<Record<"f32" | "f64", readonly Piece[]>>;

/** By Horner's rule, from the highest power down. */
export function polynomial(x: Term, coefficients: readonly number[]): Term {
  return coefficients.slice(1).reduce((sum, c) => sum.times(x).plus(c), x.like(coefficients[0]));
}

function evaluate({ low, high, coefficients }: Piece, x: Term): Term {
  const t = x.minus((low + high) / 2).times(2 / (high - low));
  return polynomial(t, coefficients);
}

/** The function that `fit` approximates, at `x`. */
export function fitted(fit: Fit, x: Term): Term {
  const [first, ...rest] = fit[x.dtype === "f64" ? "f64" : "f32"];
  return rest.reduce((below, piece) => below.unless(x.is("GT", piece.low), evaluate(piece, x)), evaluate(first, x));
}
