import type { XlaOp } from "@hloom/hlo";
import {
  abs,
  acos,
  acosh,
  and,
  asin,
  asinh,
  atan2,
  atanh,
  bitcastConvertType,
  ceil,
  complex,
  conj,
  convertElementType,
  cos,
  cosh,
  div,
  eq,
  erf,
  exp,
  expm1,
  isFinite as finite,
  floor,
  gt,
  imag,
  log,
  log1p,
  logistic,
  lt,
  min,
  mul,
  ne,
  neg,
  not,
  populationCount,
  real,
  reshape,
  roundNearestEven,
  rsqrt,
  select,
  shiftLeft,
  shiftRightLogical,
  sign,
  sin,
  sinh,
  sqrt,
  sub,
  tan,
  tanh,
  type UnaryFunction,
} from "@hloom/hlo/ops";
import {
  bitWidth,
  byteWidth,
  componentType,
  type DType,
  FLOAT_FORMATS,
  isComplex,
  isFloat,
  isInteger,
  isUnsigned,
} from "@hloom/shape";
import type { XlaOpKernel } from "./context.js";
import { unary } from "./lib/adapters.js";
import { elementAt, flatten, isNan, precisely, stack } from "./lib/arrays.js";
import { checkDimensions, type Kernels } from "./lib/checks.js";
import { chlo } from "./lib/chlo.js";

const wholeOr = (rounding: UnaryFunction) => unary((x) => (isInteger(x.dtype) ? x : rounding(x)));
const realOrComplex = (name: string, formula: UnaryFunction) =>
  unary((x) => (isComplex(x.dtype) ? chlo(name)(x) : formula(x)));
const reciprocal = unary((x) => div(1, x));

/** Keeps only the mantissa bits that `dtype` has, so that the conversion to it rounds toward zero. */
function truncated(x: XlaOp, dtype: DType): XlaOp {
  const mantissa = (type: DType) => FLOAT_FORMATS[type as keyof typeof FLOAT_FORMATS].mantissaBits;
  const spare = mantissa(x.dtype) - mantissa(dtype);
  if (spare <= 0) return x;
  const bits = bitcastConvertType(x, `u${bitWidth(x.dtype)}` as DType);
  return select(isNan(x), x, bitcastConvertType(shiftLeft(shiftRightLogical(bits, spare), spare), x.dtype));
}

const cast: XlaOpKernel = (context) => {
  const [input, dtype] = [context.input(0), context.expectedOutputType(0)];
  const x = isComplex(input.dtype) && !isComplex(dtype) ? real(input) : input;
  if (dtype === "pred" && x.dtype !== "pred") return ne(x, 0);
  const truncates = context.boolAttr("Truncate") && isFloat(x.dtype) && isFloat(dtype);
  return convertElementType(truncates ? truncated(x, dtype) : x, dtype);
};

const bitcastKernel: XlaOpKernel = (context) => {
  const [input, dtype] = [context.input(0), context.expectedOutputType(0)];
  if (input.dtype === dtype) return input;
  if (!isComplex(input.dtype) && !isComplex(dtype)) return bitcastConvertType(input, dtype);
  // A complex number is a pair of floats, so these go by way of a flat list of words.
  const ratio = byteWidth(input.dtype) / byteWidth(dtype);
  if (ratio < 1) checkDimensions("the last axis", input.dimensions.slice(-1), [1 / ratio]);
  const sizes = ratio > 1 ? [...input.dimensions, ratio] : ratio < 1 ? input.dimensions.slice(0, -1) : input.dimensions;
  const words = flatten(isComplex(input.dtype) ? stack([real(input), imag(input)], input.rank) : input);
  const group = byteWidth(componentType(dtype)) / byteWidth(words.dtype);
  const grouped = group > 1 ? reshape(words, [words.dimensions[0] / group, group]) : words;
  const converted = bitcastConvertType(grouped, componentType(dtype));
  if (!isComplex(dtype)) return reshape(converted, sizes);
  const pairs = reshape(converted, [...sizes, 2]);
  return complex(elementAt(pairs, sizes.length, 0), elementAt(pairs, sizes.length, 1));
};

/** Below this probability, `2p - 1` has lost too many of its digits. */
const TAIL = 0.01;

/** The quantile of the normal distribution. In the tails, Newton's method solves log Φ(x) = log p from the asymptote. */
function ndtri(p: XlaOp): XlaOp {
  const tail = min(p, sub(1, p));
  const twiceLog = mul(log(tail), -2);
  let x = neg(sqrt(sub(twiceLog, log(mul(twiceLog, 2 * Math.PI)))));
  for (let step = 0; step < (p.dtype === "f64" ? 3 : 2); step++) {
    const reached = mul(chlo("erfc")(mul(x, -Math.SQRT1_2)), 0.5);
    const density = div(exp(mul(mul(x, x), -0.5)), Math.sqrt(2 * Math.PI));
    x = select(gt(reached, 0), sub(x, mul(log(div(reached, tail)), div(reached, density))), x);
  }
  const central = mul(chlo("erf_inv")(sub(mul(p, 2), 1)), Math.SQRT2);
  return select(and(gt(tail, 0), lt(tail, TAIL)), select(lt(p, 0.5), x, neg(x)), central);
}

export const unaryKernels: Kernels = {
  Abs: unary((x) => (isUnsigned(x.dtype) ? x : abs(x))),
  Acos: realOrComplex("acos", acos),
  Acosh: realOrComplex("acosh", acosh),
  Angle: unary((z) => atan2(imag(z), real(z))),
  Asin: realOrComplex("asin", asin),
  Asinh: realOrComplex("asinh", asinh),
  Atan: realOrComplex("atan", (x) => atan2(x, 1)),
  Atanh: realOrComplex("atanh", atanh),
  BesselI1e: unary(chlo("bessel_i1e")),
  Bitcast: bitcastKernel,
  Cast: cast,
  Ceil: unary(ceil),
  ComplexAbs: unary(abs),
  Conj: unary(conj),
  Cos: unary(cos),
  Cosh: realOrComplex("cosh", cosh),
  Digamma: unary(chlo("digamma")),
  Erf: unary(erf),
  Erfc: unary(chlo("erfc")),
  Erfinv: unary(chlo("erf_inv")),
  Exp: unary(exp),
  Expm1: unary(expm1),
  Floor: unary(floor),
  Imag: unary(imag),
  Inv: reciprocal,
  Invert: unary(not),
  IsFinite: unary(finite),
  IsInf: unary((x) => eq(abs(x), Infinity)),
  IsNan: unary(isNan),
  Lgamma: unary(chlo("lgamma")),
  Log: unary(log),
  Log1p: unary(log1p),
  LogicalNot: unary(not),
  Ndtri: unary(precisely(ndtri)),
  Neg: unary(neg),
  PopulationCount: unary((x) => convertElementType(populationCount(x), "u8")),
  Real: unary(real),
  Reciprocal: reciprocal,
  Rint: wholeOr(roundNearestEven),
  Round: wholeOr(roundNearestEven),
  Rsqrt: unary(rsqrt),
  Sigmoid: unary(logistic),
  Sign: unary((x) => (isUnsigned(x.dtype) ? min(x, 1) : sign(x))),
  Sin: unary(sin),
  Sinh: realOrComplex("sinh", sinh),
  Sqrt: unary(sqrt),
  Square: unary((x) => mul(x, x)),
  Tan: unary(tan),
  Tanh: unary(tanh),
};
