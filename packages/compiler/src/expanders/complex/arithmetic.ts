import { type ComparisonDirection, type Operand, Term } from "@hloom/hlo";

/** A complex array as two real ones. */
export interface Pair {
  readonly re: Term;
  readonly im: Term;
}

export const pair = (re: Term, im: Operand): Pair => ({ re, im: re.like(im) });

/** `z`, but for (re, im) where `predicate` holds. */
export const unless = (z: Pair, predicate: Term, { re, im }: { re: Operand; im: Operand }): Pair =>
  pair(z.re.unless(predicate, re), z.im.unless(predicate, im));

export const isInfinite = (x: Term): Term => x.abs().is("EQ", Infinity);
export const hasInfinity = (z: Pair): Term => isInfinite(z.re).or(isInfinite(z.im));
export const equalsReal = (z: Pair, value: number): Term => z.re.is("EQ", value).and(z.im.is("EQ", 0));
const isFinitePair = (z: Pair): Term => z.re.apply("is-finite").and(z.im.apply("is-finite"));

/** `size`, which is not negative, with the sign bit of `sign`. */
export function withSignOf(size: Term, { builder, instruction, dtype }: Term): Term {
  const bits = new Term(builder, builder.bitcastConvert(instruction, dtype === "f64" ? "s64" : "s32"));
  return size.unless(bits.is("LT", 0), size.negated());
}

export const negate = (z: Pair): Pair => pair(z.re.negated(), z.im.negated());
export const timesI = (z: Pair): Pair => pair(z.im.negated(), z.re);
export const overI = (z: Pair): Pair => pair(z.im, z.re.negated());
export const add = (z: Pair, w: Pair): Pair => pair(z.re.plus(w.re), z.im.plus(w.im));
export const subtract = (z: Pair, w: Pair): Pair => pair(z.re.minus(w.re), z.im.minus(w.im));
export const multiply = (z: Pair, w: Pair): Pair =>
  pair(z.re.times(w.re).minus(z.im.times(w.im)), z.re.times(w.im).plus(z.im.times(w.re)));

/** The larger and the smaller of the parts' sizes, and their ratio, which is 0 for zero. */
export function magnitudes(z: Pair): { large: Term; small: Term; ratio: Term } {
  const [x, y] = [z.re.abs(), z.im.abs()];
  const [large, small] = [x.combine("maximum", y), x.combine("minimum", y)];
  return { large, small, ratio: small.over(large).unless(large.is("EQ", 0), 0) };
}

/** 1 + ratio². In f64 it is rounded once, as by XLA's fused multiply-add: the square of a 26-bit head is exact. */
function onePlusSquare(ratio: Term): Term {
  if (ratio.dtype !== "f64") return ratio.squared().plus(1);
  const head = ratio
    .times(2 ** 26)
    .apply("floor")
    .times(2 ** -26);
  return head
    .squared()
    .plus(1)
    .plus(ratio.minus(head).times(ratio.plus(head)));
}

export function abs(z: Pair): Term {
  const { large, ratio } = magnitudes(z);
  return large.times(onePlusSquare(ratio).apply("sqrt")).unless(hasInfinity(z), Infinity);
}

export function sign(z: Pair): Pair {
  const size = abs(z);
  return unless(pair(z.re.over(size), z.im.over(size)), size.is("EQ", 0), z);
}

/** Smith's division, with C's rules for zeros and infinities. */
export function divide(z: Pair, w: Pair): Pair {
  const isSteep = w.re.abs().is("LT", w.im.abs());
  const [top, bottom] = [z, w].map((value) => unless(value, isSteep, overI(value)));
  const ratio = bottom.im.over(bottom.re);
  const denominator = bottom.re.plus(bottom.im.times(ratio));
  const quotient = pair(
    top.re.plus(top.im.times(ratio)).over(denominator),
    top.im.minus(top.re.times(ratio)).over(denominator),
  );

  const unit = (x: Term) => withSignOf(isInfinite(x).convert(x.dtype), x);
  const along = (size: number, u: Pair, v: Pair) => {
    const { re, im } = multiply(u, pair(v.re, v.im.negated()));
    return pair(re.times(size), im.times(size));
  };
  const infinity = withSignOf(w.re.like(Infinity), w.re);
  let special = unless(quotient, hasInfinity(w).and(isFinitePair(z)), along(0, z, pair(unit(w.re), unit(w.im))));
  special = unless(special, hasInfinity(z).and(isFinitePair(w)), along(Infinity, pair(unit(z.re), unit(z.im)), w));
  special = unless(special, equalsReal(w, 0), pair(infinity.times(z.re), infinity.times(z.im)));
  return unless(quotient, quotient.re.is("NE", quotient.re).and(quotient.im.is("NE", quotient.im)), special);
}

/** Complex numbers are ordered by real part and then by imaginary part. */
export function compare(direction: ComparisonDirection, z: Pair, w: Pair): Term {
  if (direction === "NE") return z.re.is("NE", w.re).or(z.im.is("NE", w.im));
  const byImaginary = z.re.is("EQ", w.re).and(z.im.is(direction, w.im));
  if (direction === "EQ") return byImaginary;
  return z.re.is(direction === "LT" || direction === "LE" ? "LT" : "GT", w.re).or(byImaginary);
}

export const maximum = (z: Pair, w: Pair): Pair => unless(z, compare("LT", z, w), w);
export const minimum = (z: Pair, w: Pair): Pair => unless(z, compare("GT", z, w), w);
