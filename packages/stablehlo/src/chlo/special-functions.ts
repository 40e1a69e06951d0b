import type { Term } from "@hloom/hlo";
import {
  ERF_INV_CENTER,
  ERF_INV_TAIL,
  ERFC,
  I1E_CENTER,
  I1E_TAIL,
  LGAMMA_CENTER,
  LGAMMA_TAIL,
} from "./coefficients.js";
import { fitted, polynomial } from "./fits.js";

const INFINITY = Number.POSITIVE_INFINITY;

const isInteger = (x: Term): Term => x.is("EQ", x.apply("floor"));

/** B₂, B₄, B₆… */
const BERNOULLI = [
  1 / 6,
  -1 / 30,
  1 / 42,
  -1 / 30,
  5 / 66,
  -691 / 2730,
  7 / 6,
  -3617 / 510,
  43867 / 798,
  -174611 / 330,
];

/** How far a recurrence moves the argument up, and how many terms the asymptotic series then needs. */
const seriesPlan = (x: Term) => (x.dtype === "f64" ? { shift: 10, terms: 10 } : { shift: 5, terms: 4 });

/** π times the distance from `x` to the nearest integer: exact but for one rounding, which πx is not. */
const reducedAngle = (x: Term): Term => x.minus(x.apply("round-nearest-even")).times(Math.PI);

export function erfc(x: Term): Term {
  const t = x.like(2).over(x.apply("abs").plus(2));
  const scaled = t.times(t.takenFrom(1).times(fitted(ERFC, t)).plus(1));
  const tail = x.times(x).apply("negate").apply("exponential").times(scaled);
  return tail.unless(x.is("LT", 0), tail.takenFrom(2));
}

export function erfInv(x: Term): Term {
  // Near ±1, 1 - x² would lose the digits that this product keeps.
  const w = x.takenFrom(1).times(x.plus(1)).apply("log").apply("negate");
  const ratio = fitted(ERF_INV_CENTER, w).unless(w.is("GT", 4), fitted(ERF_INV_TAIL, w.apply("sqrt")));
  return ratio.unless(w.is("EQ", INFINITY), INFINITY).times(x);
}

export function besselI1e(x: Term): Term {
  const size = x.apply("abs");
  const tail = fitted(I1E_TAIL, size.reciprocal()).over(size.apply("sqrt"));
  return x.times(fitted(I1E_CENTER, size)).unless(size.is("GT", 8), tail.negatedWhere(x.is("LT", 0)));
}

export function lgamma(x: Term): Term {
  const size = x.apply("abs");
  const log = size.apply("log");
  // Below 1, lgamma(a) = lgamma(a + 1) - log a. The zeros at 1 and 2 are factors, so they are exact.
  const isSmall = size.is("LT", 1);
  const zeros = size.minus(1).times(size.minus(2).unless(isSmall, size));
  const center = zeros.times(fitted(LGAMMA_CENTER, size.unless(isSmall, size.plus(1))));
  const inverse = size.reciprocal();
  const correction = inverse.times(fitted(LGAMMA_TAIL, inverse.times(inverse)));
  const stirling = size
    .minus(0.5)
    .times(log.minus(1))
    .plus(correction.plus((Math.log(2 * Math.PI) - 1) / 2));
  const positive = center.unless(isSmall, center.minus(log)).unless(size.is("GT", 4), stirling);
  // Γ(x) Γ(-x) = -π / (x sin πx).
  const logSine = reducedAngle(x).apply("sine").apply("abs").apply("log");
  const reflected = logSine.plus(log.plus(positive)).takenFrom(Math.log(Math.PI));
  const isPole = x.is("LE", 0).and(isInteger(x));
  return positive.unless(x.is("LT", 0), reflected).unless(isPole, INFINITY);
}

export function digamma(x: Term): Term {
  const { shift, terms } = seriesPlan(x);
  const isNegative = x.is("LT", 0);
  const start = x.unless(isNegative, x.takenFrom(1));
  const moved = start.plus(shift);
  const inverse = moved.reciprocal();
  const inverseSquare = inverse.times(inverse);
  const series = polynomial(
    inverseSquare,
    BERNOULLI.slice(0, terms)
      .map((b, i) => b / (2 * i + 2))
      .reverse(),
  );
  let sum = inverseSquare.times(series).plus(inverse.times(0.5));
  for (let k = shift - 1; k >= 0; k--) sum = sum.plus(start.plus(k).reciprocal());
  const positive = moved.apply("log").minus(sum);
  // ψ(x) = ψ(1 - x) - π cot πx.
  const angle = reducedAngle(x);
  const reflected = positive.minus(angle.apply("cosine").over(angle.apply("sine")).times(Math.PI));
  return positive.unless(isNegative, reflected).unless(x.is("LE", 0).and(isInteger(x)), Number.NaN);
}

/** The sum of (q + k)^-x over all k ≥ 0, for q > 0, by the formula of Euler and Maclaurin. */
function hurwitzSum(x: Term, q: Term): Term {
  const { shift, terms } = seriesPlan(x);
  const exponent = x.apply("negate");
  const moved = q.plus(shift);
  const inverseSquare = moved.times(moved).reciprocal();
  let series = x.like(BERNOULLI[terms - 1]);
  for (let j = terms - 1; j > 0; j--) {
    const rising = x.plus(2 * j - 1).times(x.plus(2 * j));
    series = series.times(rising.times(inverseSquare).over((2 * j + 1) * (2 * j + 2))).plus(BERNOULLI[j - 1]);
  }
  const factor = x
    .minus(1)
    .reciprocal()
    .plus(moved.reciprocal().plus(series.times(x).times(inverseSquare)).times(0.5));
  const power = moved.combine("power", x.takenFrom(1));
  // For a large x the series overflows where the power underflows.
  let sum = power.times(factor).unless(power.is("EQ", 0), 0);
  for (let k = shift - 1; k >= 0; k--) sum = sum.plus(q.plus(k).combine("power", exponent));
  return sum;
}

export function zeta(x: Term, q: Term): Term {
  const isNegative = q.is("LE", 0);
  const isOdd = x.combine("remainder", 2).is("NE", 0);
  const floor = q.apply("floor");
  const positive = hurwitzSum(x, q.unless(isNegative, q.minus(floor)));
  // The terms of a negative base are those of a sum that runs the other way, less its tail.
  const mirrored = hurwitzSum(x, floor.plus(1).minus(q)).minus(hurwitzSum(x, q.takenFrom(1)));
  const isPole = isNegative.and(q.is("EQ", floor));
  return positive
    .unless(isNegative, positive.plus(mirrored.negatedWhere(isOdd)))
    .unless(isPole, INFINITY)
    .unless(
      isPole
        .and(isOdd)
        .or(isNegative.and(isInteger(x).apply("not")))
        .or(x.is("LT", 1)),
      Number.NaN,
    )
    .unless(x.is("EQ", 1), INFINITY);
}

/** (-1)^(n + 1) n! ζ(n + 1, x). */
export function polygamma(n: Term, x: Term): Term {
  const order = n.plus(1);
  const factorial = lgamma(order).apply("exponential");
  return factorial
    .times(zeta(order, x))
    .negatedWhere(n.combine("remainder", 2).is("EQ", 0))
    .unless(n.is("EQ", 0), digamma(x))
    .unless(n.is("LT", 0).or(isInteger(n).apply("not")), Number.NaN);
}
