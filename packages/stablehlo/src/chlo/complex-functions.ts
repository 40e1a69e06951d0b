import type { Term } from "@hloom/hlo";

// As in XLA, the sign of a zero chooses the side of a branch cut for atan and atanh alone.

const parts = (z: Term): [Term, Term] => [z.apply("real"), z.apply("imag")];
const complex = (real: Term, imaginary: Term): Term => real.combine("complex", imaginary);
const withSignOf = (size: Term, x: Term): Term => size.negatedWhere(x.is("LT", 0));

/** From here on 1 is lost beside |z|, and squares are still far from overflow. */
const largeSize = (x: Term): number => (x.dtype === "f64" ? 2 ** 60 : 2 ** 30);

/** The larger of two sizes, and the ratio of the smaller to it, which is 1 for two infinities. */
function largerAndRatio(x: Term, y: Term): [Term, Term] {
  const larger = x.combine("maximum", y);
  return [larger, x.combine("minimum", y).over(larger).unless(x.is("EQ", y), 1)];
}

/**
 * With asin(|x| + i|y|) = u + iv, gives |x| cot u and v. These are Kahan's formulas in √(1 - z) and √(1 + z), whose
 * terms all have one sign in this quadrant.
 */
function asinKernel(signedX: Term, signedY: Term): [Term, Term] {
  const [x, y] = [signedX.apply("abs"), signedY.apply("abs")];
  const [a, b] = parts(complex(x.takenFrom(1), y).apply("sqrt"));
  const [c, d] = parts(complex(x.plus(1), y).apply("sqrt"));
  const [larger, ratio] = largerAndRatio(x, y);
  const isLarge = larger.is("GT", largeSize(x));
  const logDouble = larger.apply("log").plus(ratio.times(ratio).apply("log-plus-one").times(0.5).plus(Math.LN2));
  return [
    a.times(c).plus(b.times(d)).unless(isLarge, y),
    a.times(d).plus(b.times(c)).apply("asinh").unless(isLarge, logDouble),
  ];
}

function atanhParts(signedX: Term, signedY: Term): [Term, Term] {
  const [x, y] = [signedX.apply("abs"), signedY.apply("abs")];
  const gap = x.takenFrom(1);
  const real = x
    .times(4)
    .over(gap.times(gap).plus(y.times(y)))
    .apply("log-plus-one")
    .times(0.25);
  // Far out the real part is x / |z|², and beside the pole, where y² underflows, it is log(2 / y) / 2.
  const [larger, ratio] = largerAndRatio(x, y);
  const isLarge = larger.is("GT", largeSize(x));
  const far = ratio.unless(x.is("GE", y), 1).over(larger).over(ratio.times(ratio).plus(1));
  const angle = signedY
    .times(2)
    .unless(isLarge, signedY.apply("sign"))
    .combine("atan2", gap.times(x.plus(1)).minus(y.times(y)).unless(isLarge, Number.NEGATIVE_INFINITY));
  const isBesidePole = gap.is("EQ", 0).and(y.is("LT", 1 / largeSize(x)));
  const besidePole = y.apply("log").takenFrom(Math.LN2).times(0.5);
  return [withSignOf(real.unless(isLarge, far).unless(isBesidePole, besidePole), signedX), angle.times(0.5)];
}

/** `size` times `factor`, in which a zero factor wins over an infinite size. */
const scaled = (size: Term, factor: Term): Term => size.times(factor).unless(factor.is("EQ", 0), factor);

export const COMPLEX_FUNCTIONS = {
  _asin_acos_kernel: (z: Term) => complex(...asinKernel(...parts(z))),
  acos(z: Term) {
    const [x, y] = parts(z);
    const [adjacent, v] = asinKernel(x, y);
    return complex(adjacent.combine("atan2", x), withSignOf(v, y).apply("negate"));
  },
  acosh(z: Term) {
    const [x, y] = parts(z);
    const [adjacent, v] = asinKernel(x, y);
    return complex(v, withSignOf(adjacent.combine("atan2", x), y));
  },
  asin(z: Term) {
    const [x, y] = parts(z);
    const [adjacent, v] = asinKernel(x, y);
    return complex(x.combine("atan2", adjacent), withSignOf(v, y));
  },
  asinh(z: Term) {
    const [x, y] = parts(z);
    const [adjacent, v] = asinKernel(y, x);
    return complex(withSignOf(v, x), y.combine("atan2", adjacent));
  },
  atan(z: Term) {
    // atan z = -i atanh iz.
    const [x, y] = parts(z);
    const [real, imaginary] = atanhParts(y.apply("negate"), x);
    return complex(imaginary, real.apply("negate"));
  },
  atanh: (z: Term) => complex(...atanhParts(...parts(z))),
  cosh(z: Term) {
    const [x, y] = parts(z);
    return complex(x.apply("cosh").times(y.apply("cosine")), scaled(x.apply("sinh"), y.apply("sine")));
  },
  sinh(z: Term) {
    const [x, y] = parts(z);
    return complex(x.apply("sinh").times(y.apply("cosine")), scaled(x.apply("cosh"), y.apply("sine")));
  },
  square(z: Term) {
    const [x, y] = parts(z);
    const isDiagonal = x.apply("abs").is("EQ", y.apply("abs")).and(x.apply("is-finite"));
    return complex(x.minus(y).times(x.plus(y)).unless(isDiagonal, 0), x.times(y).times(2));
  },
};
