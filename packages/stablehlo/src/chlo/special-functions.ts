import type { Term } from "./array-math.js";
import {
  ERF_INV_CENTER,
  ERF_INV_TAIL,
  ERFC,
  I1E_CENTER,
  I1E_TAIL,
  LGAMMA_CENTER,
  LGAMMA_TAIL,
} from "./coefficients.js";

const INFINITY = Number.POSITIVE_INFINITY;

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
const seriesPlan = (x: Term) => (x.isDouble ? { shift: 10, terms: 10 } : { shift: 5, terms: 4 });

/** π times the distance from `x` to the nearest integer: exact but for one rounding, which πx is not. */
const reducedAngle = (x: Term): Term => x.minus(x.apply("round-nearest-even")).times(Math.PI);

export function erfc(x: Term): Term {
  const t = x.like(2).over(x.apply("abs").plus(2));
  const scaled = t.times(t.takenFrom(1).times(t.fitted(ERFC)).plus(1));
  const tail = x.times(x).apply("negate").apply("exponential").times(scaled);
  return tail.except(x.is("LT", 0), tail.takenFrom(2));
}

export function erfInv(x: Term): Term {
  // Near ±1, 1 - x² would lose the digits that this product keeps.
  const w = x.takenFrom(1).times(x.plus(1)).apply("log").apply("negate");
  const ratio = w.fitted(ERF_INV_CENTER).except(w.is("GT", 4), w.apply("sqrt").fitted(ERF_INV_TAIL));
  return ratio.except(w.is("EQ", INFINITY), INFINITY).times(x);
}

export function besselI1e(x: Term): Term {
  const size = x.apply("abs");
  const tail = size.reciprocal().fitted(I1E_TAIL).over(size.apply("sqrt"));
  return x.times(size.fitted(I1E_CENTER)).except(size.is("GT", 8), tail.negatedWhere(x.is("LT", 0)));
}

export function lgamma(x: Term): Term {
  const size = x.apply("abs");
  const log = size.apply("log");
  // Below 1, lgamma(a) = lgamma(a + 1) - log a. The zeros at 1 and 2 are factors, so they are exact.
  const isSmall = size.is("LT", 1);
  const zeros = size.minus(1).times(size.minus(2).except(isSmall, size));
  const center = zeros.times(size.except(isSmall, size.plus(1)).fitted(LGAMMA_CENTER));
  const inverse = size.reciprocal();
  const correction = inverse.times(inverse.times(inverse).fitted(LGAMMA_TAIL));
  const stirling = size
    .minus(0.5)
    .times(log.minus(1))
    .plus(correction.plus((Math.log(2 * Math.PI) - 1) / 2));
  const positive = center.except(isSmall, center.minus(log)).except(size.is("GT", 4), stirling);
  // Γ(x) Γ(-x) = -π / (x sin πx).
  const logSine = reducedAngle(x).apply("sine").apply("abs").apply("log");
  const reflected = logSine.plus(log.plus(positive)).takenFrom(Math.log(Math.PI));
  const isPole = x.is("LE", 0).and(x.isInteger());
  return positive.except(x.is("LT", 0), reflected).except(isPole, INFINITY);
}

export function digamma(x: Term): Term {
  const { shift, terms } = seriesPlan(x);
  const isNegative = x.is("LT", 0);
  const start = x.except(isNegative, x.takenFrom(1));
  const moved = start.plus(shift);
  const inverse = moved.reciprocal();
  const inverseSquare = inverse.times(inverse);
  const series = inverseSquare.polynomial(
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
  return positive.except(isNegative, reflected).except(x.is("LE", 0).and(x.isInteger()), Number.NaN);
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
  let sum = power.times(factor).except(power.is("EQ", 0), 0);
  for (let k = shift - 1; k >= 0; k--) sum = sum.plus(q.plus(k).combine("power", exponent));
  return sum;
}

export function zeta(x: Term, q: Term): Term {
  const isNegative = q.is("LE", 0);
  const isOdd = x.combine("remainder", 2).is("NE", 0);
  const floor = q.apply("floor");
  const positive = hurwitzSum(x, q.except(isNegative, q.minus(floor)));
  // The terms of a negative base are those of a sum that runs the other way, less its tail.
  const mirrored = hurwitzSum(x, floor.plus(1).minus(q)).minus(hurwitzSum(x, q.takenFrom(1)));
  const isPole = isNegative.and(q.is("EQ", floor));
  return positive
    .except(isNegative, positive.plus(mirrored.negatedWhere(isOdd)))
    .except(isPole, INFINITY)
    .except(
      isPole
        .and(isOdd)
        .or(isNegative.and(x.isInteger().apply("not")))
        .or(x.is("LT", 1)),
      Number.NaN,
    )
    .except(x.is("EQ", 1), INFINITY);
}

/** (-1)^(n + 1) n! ζ(n + 1, x). */
export function polygamma(n: Term, x: Term): Term {
  const order = n.plus(1);
  const factorial = lgamma(order).apply("exponential");
  return factorial
    .times(zeta(order, x))
    .negatedWhere(n.combine("remainder", 2).is("EQ", 0))
    .except(n.is("EQ", 0), digamma(x))
    .except(n.is("LT", 0).or(n.isInteger().apply("not")), Number.NaN);
}
