import type { Term } from "@hloom/hlo";
import { HUGE, LARGE_EXPONENT } from "../elementary-functions.js";
import {
  abs,
  add,
  divide,
  equalsReal,
  hasInfinity,
  isInfinite,
  magnitudes,
  multiply,
  negate,
  overI,
  type Pair,
  pair,
  timesI,
  unless,
  withSignOf,
} from "./arithmetic.js";

const notFinite = (x: Term): Term => x.apply("is-finite").apply("not");
const angleOf = (z: Pair): Term => z.im.combine("atan2", z.re);

/** A product in which an exact zero `factor` wins over infinity and NaN, so that the axes map to the axes. */
const scale = (size: Term, factor: Term): Term =>
  size.times(factor).unless(factor.is("EQ", 0).and(notFinite(size)), factor);

const polar = (size: Term, angle: Term): Pair =>
  pair(size.times(angle.apply("cosine")), scale(size, angle.apply("sine")));

export function exp({ re, im }: Pair): Pair {
  // A part may be finite although e^re is not, so a large power is applied in two halves.
  const isLarge = re.is("GT", LARGE_EXPONENT);
  const size = re.unless(isLarge, re.times(0.5)).apply("exponential");
  const rest = re.like(1).unless(isLarge, size);
  const first = polar(size, im);
  const isLost = notFinite(im);
  const plain = pair(first.re.times(rest).unless(isLost.and(re.is("EQ", Infinity)), re), scale(rest, first.im));
  return unless(plain, isLost.and(re.is("EQ", -Infinity)), { re: 0, im: 0 });
}

export function expm1(z: Pair): Pair {
  const { re, im } = exp(z);
  const versine = z.im.times(0.5).apply("sine").squared().times(2);
  const near = z.re.apply("exponential-minus-one").times(z.im.apply("cosine")).minus(versine);
  return pair(near.unless(z.re.abs().is("GT", 1), re.minus(1)), im);
}

function logAbs(z: Pair): Term {
  const { large, small, ratio } = magnitudes(z);
  const isNearOne = large.is("GT", 0.5).and(large.is("LT", 2));
  const excess = ratio.squared().unless(isNearOne, large.minus(1).times(large.plus(1)).plus(small.squared()));
  const rough = large.apply("log").unless(isNearOne, 0);
  return rough.plus(excess.apply("log-plus-one").times(0.5)).unless(hasInfinity(z), Infinity);
}

export const log = (z: Pair): Pair => pair(logAbs(z), angleOf(z));

export function log1p({ re, im }: Pair): Pair {
  const plain = log(pair(re.plus(1), im));
  const near = re.times(re.plus(2)).plus(im.squared()).apply("log-plus-one").times(0.5);
  return pair(plain.re.unless(re.abs().is("LT", 0.5).and(im.abs().is("LT", 1)), near), plain.im);
}

export function sqrt(z: Pair): Pair {
  const { re, im } = z;
  // Scaling by a square keeps the sum below clear of overflow and underflow.
  const unit = re.like(0.25).unless(magnitudes(z).large.is("GT", 1), 2);
  const [x, y] = [re.abs(), im].map((part) => part.over(unit.squared()));
  const large = unit.times(
    x
      .plus(abs(pair(x, y)))
      .times(0.5)
      .apply("sqrt"),
  );
  const small = im.abs().over(large.times(2)).unless(large.is("EQ", 0), 0);
  const isLeft = re.is("LT", 0);
  const root = pair(large.unless(isLeft, small), withSignOf(small.unless(isLeft, large), im));
  return unless(root, isInfinite(im), { re: Infinity, im });
}

export function rsqrt(z: Pair): Pair {
  const root = sqrt(z);
  const size = abs(root);
  const plain = pair(root.re.over(size).over(size), root.im.negated().over(size).over(size));
  const vanishing = { re: 0, im: withSignOf(size.like(0), z.im).negated() };
  return unless(unless(plain, hasInfinity(z), vanishing), equalsReal(z, 0), { re: Infinity, im: Number.NaN });
}

export const cbrt = (z: Pair): Pair => polar(abs(z).apply("cbrt"), angleOf(z).over(3));

export function power(z: Pair, w: Pair): Pair {
  const exponent = multiply(w, log(z));
  const isRealPower = w.im.is("EQ", 0);
  const size = exponent.re.apply("exponential").unless(isRealPower, abs(z).combine("power", w.re));
  let result = unless(polar(size, exponent.im), equalsReal(z, Infinity).and(isRealPower), { re: size, im: 0 });
  result = unless(result, equalsReal(z, 0).and(w.re.is("GT", 0)), { re: 0, im: 0 });
  return unless(result, equalsReal(w, 0).or(equalsReal(z, 1)), { re: 1, im: 0 });
}

/** Multiplication by cosh(x) and by sinh(x), without early overflow. */
function hyperbolicFactors(x: Term): Record<"cosh" | "sinh", (factor: Term) => Term> {
  // For a large x, cosh(x) is 2 cosh(x/2)², and sinh(x) is 2 sinh(x/2) cosh(x/2).
  const isLarge = x.abs().is("GT", LARGE_EXPONENT);
  const reduced = x.unless(isLarge, x.times(0.5));
  const [cosh, sinh] = [reduced.apply("cosh"), reduced.apply("sinh")];
  const rest = x.like(1).unless(isLarge, cosh.times(2));
  return {
    cosh: (factor) => scale(rest, scale(cosh, factor)),
    sinh: (factor) => scale(rest, scale(sinh, factor)).unless(x.is("EQ", 0), scale(factor, x)),
  };
}

export function sinh({ re, im }: Pair): Pair {
  const times = hyperbolicFactors(re);
  return pair(times.sinh(im.apply("cosine")), times.cosh(im.apply("sine")));
}

export function cosh({ re, im }: Pair): Pair {
  const times = hyperbolicFactors(re);
  return pair(times.cosh(im.apply("cosine")), times.sinh(im.apply("sine")));
}

export const sin = (z: Pair): Pair => overI(sinh(timesI(z)));
export const cos = (z: Pair): Pair => cosh(timesI(z));

export function tanh({ re, im }: Pair): Pair {
  const cosine = im.apply("cosine");
  const product = im.apply("sine").times(cosine);
  const stretch = re.apply("sinh");
  const denominator = stretch.squared().plus(cosine.squared());
  const plain = pair(stretch.times(re.apply("cosh")).over(denominator), product.over(denominator));
  const tail = product.times(4).times(re.abs().times(-2).apply("exponential")).unless(isInfinite(re), 0);
  const isSaturated = re.abs().is("GT", 20).and(im.apply("is-finite")).or(isInfinite(re));
  return unless(unless(plain, isSaturated, pair(re.apply("sign"), tail)), im.is("EQ", 0), pair(re.apply("tanh"), im));
}

export const tan = (z: Pair): Pair => overI(tanh(timesI(z)));

export function logistic(z: Pair): Pair {
  const { re, im } = exp(negate(z));
  return divide(pair(re.like(1), 0), pair(re.plus(1), im));
}

export function atan2(y: Pair, x: Pair): Pair {
  return overI(log(divide(add(x, timesI(y)), sqrt(add(multiply(x, x), multiply(y, y))))));
}

/** What the inverse sine and cosine share, after Kahan's "Branch cuts for complex elementary functions". */
function arcParts(z: Pair): { below: Pair; above: Pair; isHuge: Term; height: Term } {
  const below = sqrt(pair(z.re.like(1).minus(z.re), z.im.negated()));
  const above = sqrt(pair(z.re.plus(1), z.im));
  const isHuge = abs(z).is("GT", HUGE);
  const near = below.re.times(above.im).minus(below.im.times(above.re)).apply("asinh");
  return { below, above, isHuge, height: near.unless(isHuge, withSignOf(logAbs(z).plus(Math.LN2), z.im)) };
}

export function asin(z: Pair): Pair {
  const { below, above, isHuge, height } = arcParts(z);
  return pair(z.re.combine("atan2", multiply(below, above).re.unless(isHuge, z.im.abs())), height);
}

export function acos(z: Pair): Pair {
  const { below, above, isHuge, height } = arcParts(z);
  const angle = below.re.combine("atan2", above.re).times(2).unless(isHuge, z.im.abs().combine("atan2", z.re));
  return pair(angle, height.negated());
}

export const asinh = (z: Pair): Pair => overI(asin(timesI(z)));

export function acosh(z: Pair): Pair {
  const { re, im } = acos(z);
  return pair(im.abs(), withSignOf(re, z.im));
}

export function atanh(z: Pair): Pair {
  const { re, im } = z;
  const x = re.abs();
  const gap = x.like(1).minus(x);
  const distance = abs(pair(gap, im));
  const atPole = x.like(2).over(distance).apply("log").times(0.5);
  const size = x
    .times(4)
    .over(distance.squared())
    .apply("log-plus-one")
    .times(0.25)
    .unless(distance.is("LT", 1 / HUGE), atPole);
  const angle = im
    .times(2)
    .combine("atan2", gap.times(x.plus(1)).minus(im.squared()))
    .times(0.5);
  const modulus = abs(z);
  const isHuge = modulus.is("GT", HUGE);
  // Far away, atanh(z) is 1/z ± iπ/2.
  const [farSize, shortfall] = [x, im.abs()].map((part) => part.over(modulus).over(modulus).unless(hasInfinity(z), 0));
  const farAngle = withSignOf(x.like(Math.PI / 2).minus(shortfall), im);
  return pair(withSignOf(size.unless(isHuge, farSize), re), angle.unless(isHuge, farAngle));
}
