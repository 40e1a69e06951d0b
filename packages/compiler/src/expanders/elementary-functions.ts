import { type Computation, dtypeOf, type Opcode, rewrite, Term } from "@hloom/hlo";
import { isFloat } from "@hloom/shape";

/** From here on, 1 is lost beside x², in f64 too; and x² is still finite in f32. */
export const HUGE = 2 ** 30;
/** Near where e^x overflows f32. Beyond it e^-x no longer counts, in f64 too. */
export const LARGE_EXPONENT = 80;

/** sqrt(1 - x²), which keeps its digits near ±1. */
const complement = (x: Term): Term => x.like(1).minus(x).times(x.plus(1)).apply("sqrt");

/** log(1 + excess), or for a huge `x`, log(2x). */
function logOrLogTwice(x: Term, excess: Term): Term {
  const isHuge = x.is("GT", HUGE);
  const logarithm = excess.unless(isHuge, x.minus(1)).apply("log-plus-one");
  return logarithm.unless(isHuge, logarithm.plus(Math.LN2));
}

/** `near(e^|x| - 1)`, or for a large `x`, e^|x| / 2 as a product that overflows no sooner than the result. */
function hyperbolic(x: Term, near: (grown: Term) => Term): Term {
  const size = x.abs();
  const isLarge = size.is("GT", LARGE_EXPONENT);
  const grown = size.unless(isLarge, size.times(0.5)).apply("exponential-minus-one");
  return near(grown).unless(isLarge, grown.times(0.5).times(grown));
}

const FORMULAS: Partial<Record<Opcode, (x: Term) => Term>> = {
  acos: (x) => complement(x).combine("atan2", x),
  acosh(x) {
    const excess = x.minus(1);
    return logOrLogTwice(x, excess.plus(excess.times(x.plus(1)).apply("sqrt"))).unless(x.is("LT", 1), Number.NaN);
  },
  asin: (x) => x.combine("atan2", complement(x)),
  asinh(x) {
    const [size, square] = [x.abs(), x.squared()];
    return logOrLogTwice(size, size.plus(square.over(square.plus(1).apply("sqrt").plus(1)))).times(x.apply("sign"));
  },
  atanh(x) {
    const size = x.abs();
    return size.times(2).over(x.like(1).minus(size)).apply("log-plus-one").times(0.5).times(x.apply("sign"));
  },
  cosh: (x) =>
    hyperbolic(x, (grown) =>
      grown
        .times(grown.over(grown.plus(1)))
        .times(0.5)
        .plus(1),
    ),
  logistic: (x) => x.like(1).over(x.negated().apply("exponential").plus(1)),
  sinh: (x) => hyperbolic(x, (grown) => grown.plus(grown.over(grown.plus(1))).times(0.5)).times(x.apply("sign")),
};

/** Writes the rarer real functions with `exp`, `log`, `sqrt` and `atan2`. Small floats are computed in f32. */
export function expandElementaryFunctions(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) => {
    const formula = FORMULAS[instruction.opcode];
    if (!formula || !isFloat(dtypeOf(instruction))) return undefined;
    const x = new Term(builder, instruction.operands[0]);
    return formula(x.convert(x.dtype === "f64" ? "f64" : "f32")).convert(x.dtype).instruction;
  });
}
