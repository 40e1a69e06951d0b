import type { XlaOp } from "@hloom/hlo";
import {
  abs,
  add,
  and,
  convertElementType,
  div,
  eq,
  exp,
  isFinite as finite,
  floor,
  ge,
  gt,
  le,
  log,
  log1p,
  lt,
  mul,
  neg,
  not,
  or,
  rsqrt,
  select,
  sub,
} from "@hloom/hlo/ops";
import { binary, unary } from "./lib/adapters.js";
import { filled, precisely } from "./lib/arrays.js";
import { broadcastAll } from "./lib/broadcasting.js";
import { type Kernels, range } from "./lib/checks.js";
import { chlo } from "./lib/chlo.js";
import { forEachIndex } from "./lib/loops.js";
import { ANY, reduceWith } from "./lib/monoids.js";

/** TensorFlow's limit. The terms that are needed grow as the square root of the parameters. */
const MAX_TERMS = 2000;
/** Stands in for a denominator of zero. */
const TINY = 1e-30;

const lgamma = chlo("lgamma");
const like = (x: XlaOp, value: number): XlaOp => filled(x.builder, x.dtype, x.dimensions, value);
const epsilonOf = ({ dtype }: XlaOp): number => (dtype === "f64" ? 2 ** -52 : 2 ** -23);
const nonZero = (x: XlaOp): XlaOp => select(lt(abs(x), TINY), TINY, x);

/** Refines the `wanted` elements of `initial[0]` with terms 1, 2, …, each until its relative change is negligible. */
function converge(
  name: string,
  wanted: XlaOp,
  initial: readonly XlaOp[],
  refine: (n: XlaOp, state: XlaOp[]) => { change: XlaOp; next: XlaOp[] },
): XlaOp {
  const [, value] = forEachIndex(
    name,
    MAX_TERMS,
    [wanted, ...initial],
    (index, [active, ...state]) => {
      const { change, next } = refine(convertElementType(add(index, 1), state[0].dtype), state);
      return [and(active, gt(abs(change), epsilonOf(change))), select(active, next[0], state[0]), ...next.slice(1)];
    },
    ([active]) => reduceWith(ANY, active, range(active.rank)),
  );
  return value;
}

/** first + a₁ / (b₁ + a₂ / (b₂ + …)) by Lentz's method, where `term` gives aₙ and bₙ. */
function continuedFraction(
  wanted: XlaOp,
  first: XlaOp,
  operands: readonly XlaOp[],
  term: (n: XlaOp, operands: XlaOp[]) => [XlaOp, XlaOp],
): XlaOp {
  const initial = [nonZero(first), nonZero(first), like(first, 0), like(first, 1), ...operands];
  return converge("fraction", wanted, initial, (n, [value, above, below, before, ...fixed]) => {
    const [a, b] = term(n, fixed);
    const [up, down] = [nonZero(add(b, div(a, above))), div(1, nonZero(add(b, mul(a, below))))];
    const ratio = mul(up, down);
    const change = abs(sub(ratio, 1));
    // Odd and even terms may differ greatly in size, so one small change does not show convergence.
    return {
      change: select(gt(change, before), change, before),
      next: [mul(value, ratio), up, down, change, ...fixed],
    };
  });
}

/** The regularized incomplete gamma function, below `x` or above it. */
const incompleteGamma = (side: "lower" | "upper") =>
  precisely((a, x) => {
    const valid = and(gt(a, 0), ge(x, 0));
    const far = and(gt(x, 1), gt(x, a));
    const series = converge(
      "series",
      and(valid, not(far)),
      [like(x, 1), like(x, 1), a, x],
      (n, [total, last, a, x]) => {
        const term = mul(last, div(x, add(a, n)));
        return { change: div(mul(term, 2), total), next: [add(total, term), term, a, x] };
      },
    );
    const fraction = continuedFraction(and(valid, far), add(sub(x, a), 1), [a, x], (n, [a, x]) => [
      mul(sub(a, n), n),
      add(sub(x, a), add(mul(n, 2), 1)),
    ]);
    const density = exp(sub(sub(mul(a, log(x)), x), lgamma(a)));
    const near = select(far, select(finite(x), div(density, fraction), 0), div(mul(density, series), a));
    const value = select(side === "upper" ? far : not(far), near, sub(1, near));
    return side === "upper" ? select(valid, value, NaN) : select(eq(x, 0), 0, select(valid, value, NaN));
  });

/** The fraction converges quickly below the mean, and I(a, b, x) is 1 - I(b, a, 1 - x). */
function incompleteBeta(p: XlaOp, q: XlaOp, at: XlaOp): XlaOp {
  const valid = and(and(gt(p, 0), gt(q, 0)), and(ge(at, 0), le(at, 1)));
  const mirrored = or(gt(at, div(add(p, 1), add(add(p, q), 2))), eq(at, 1));
  const operands = [select(mirrored, q, p), select(mirrored, p, q), select(mirrored, sub(1, at), at)];
  const fraction = continuedFraction(valid, like(at, 1), operands, (n, [a, b, x]) => {
    const m = floor(div(n, 2));
    const [even, odd] = [mul(sub(b, m), m), neg(mul(add(a, m), add(add(a, b), m)))];
    const numerator = select(eq(add(like(x, 0), mul(m, 2)), n), even, odd);
    return [div(mul(numerator, x), mul(add(a, sub(n, 1)), add(a, n))), like(x, 1)];
  });
  const logBeta = sub(add(lgamma(p), lgamma(q)), lgamma(add(p, q)));
  const tail = div(exp(sub(add(mul(p, log(at)), mul(q, log1p(neg(at)))), logBeta)), mul(operands[0], fraction));
  return select(valid, select(mirrored, sub(1, tail), tail), NaN);
}

/** 1 + r(1) t (1 + r(2) t (1 + …)) */
const nestedSeries = (t: XlaOp, terms: number, ratio: (k: number) => number): XlaOp =>
  range(terms, 1).reduceRight((rest, k) => add(mul(mul(t, ratio(k)), rest), 1), like(t, 1));

/** The power series up to where the asymptotic one reaches the type's precision. No term of either is negative. */
function besselI0e(signed: XlaOp): XlaOp {
  const x = abs(signed);
  const [edge, nearTerms, farTerms] = x.dtype === "f64" ? [20, 36, 26] : [10, 20, 9];
  const near = mul(
    nestedSeries(mul(x, x), nearTerms, (k) => 1 / (2 * k) ** 2),
    exp(neg(x)),
  );
  const far = nestedSeries(div(1, x), farTerms, (k) => (2 * k - 1) ** 2 / (8 * k));
  return select(gt(x, edge), mul(mul(far, rsqrt(x)), 1 / Math.sqrt(2 * Math.PI)), near);
}

export const specialFunctionKernels: Kernels = {
  BesselI0e: unary(precisely(besselI0e)),
  BesselI1e: unary(chlo("bessel_i1e")),
  Betainc: (context) => {
    const [a, b, x] = broadcastAll(["a", "b", "x"].map((name) => context.input(name)));
    return incompleteBeta(a, b, x);
  },
  Igamma: binary(incompleteGamma("lower")),
  Igammac: binary(incompleteGamma("upper")),
};
