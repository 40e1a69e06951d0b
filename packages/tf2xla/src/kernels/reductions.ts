import type { XlaOp } from "@hloom/hlo";
import {
  abs,
  add,
  conj,
  convertElementType,
  createScalarComputation,
  div,
  eq,
  exp,
  log1p,
  max,
  min,
  minValue,
  mul,
  reshape,
  select,
  sqrt,
  sub,
} from "@hloom/hlo/ops";
import { elementCount, isInteger } from "@hloom/shape";
import type { XlaOpKernel } from "./context.js";
import { unary } from "./lib/adapters.js";
import { padWith, precisely, widened } from "./lib/arrays.js";
import { checkRange, type Dimensions, type Kernels, perAxisInput, range, tabulate, toAxis } from "./lib/checks.js";
import {
  ALL,
  ANY,
  argExtreme,
  MAXIMUM,
  MINIMUM,
  type Monoid,
  mean,
  PRODUCT,
  reduceWindowWith,
  reduceWith,
  SUM,
  sum,
} from "./lib/monoids.js";
import type { Pair } from "./lib/windows.js";

const reduction =
  (formula: (x: XlaOp, axes: Dimensions) => XlaOp): XlaOpKernel =>
  (context) => {
    const x = context.input(0);
    const named = perAxisInput(context, 1).map((axis) => toAxis("each axis", axis, x.rank));
    const axes = range(x.rank).filter((axis) => named.includes(axis));
    const reduced = formula(x, axes);
    if (!context.boolAttr("keep_dims")) return reduced;
    return reshape(
      reduced,
      x.dimensions.map((size, axis) => (axes.includes(axis) ? 1 : size)),
    );
  };

const reductionWith = (monoid: Monoid) => reduction((x, axes) => reduceWith(monoid, x, axes));

const argReduction =
  (largest: boolean): XlaOpKernel =>
  (context) => {
    const x = context.input(0);
    const axis = toAxis("the axis", context.constantInputAsInt(1), x.rank);
    checkRange(`the size of axis ${axis}`, x.dimensions[axis], 1);
    return convertElementType(argExtreme(x, axis, largest), context.expectedOutputType(0));
  };

/** A window that reaches back to the start, which the compiler turns into a scan. */
const cumulative =
  (monoid: Monoid): XlaOpKernel =>
  (context) => {
    const input = context.input(0);
    const axis = toAxis("the axis", context.constantInputAsInt(1), input.rank);
    if (elementCount(input.dimensions) === 0) return input;
    const [x, length, reverse] = [widened(input), input.dimensions[axis], context.boolAttr("reverse")];
    const along = (near: number, far: number) =>
      tabulate(x.rank, (i): Pair => (i !== axis ? [0, 0] : reverse ? [far, near] : [near, far]));
    const source = context.boolAttr("exclusive") ? padWith(x, monoid.identity(x.builder, x.dtype), along(1, -1)) : x;
    const sizes = tabulate(x.rank, (i) => (i === axis ? length : 1));
    return convertElementType(reduceWindowWith(monoid, source, sizes, [], along(length - 1, 0)), input.dtype);
  };

const LOG_SUM_EXP: Monoid = {
  identity: minValue,
  computation: (dtype, builder) =>
    createScalarComputation("log_add_exp", dtype, builder, (x, y) => {
      const [high, low] = [max(x, y), min(x, y)];
      return select(eq(abs(high), Infinity), high, add(high, log1p(exp(sub(low, high)))));
    }),
};

export const reductionKernels: Kernels = {
  All: reductionWith(ALL),
  Any: reductionWith(ANY),
  ArgMax: argReduction(true),
  ArgMin: argReduction(false),
  Cumprod: cumulative(PRODUCT),
  Cumsum: cumulative(SUM),
  CumulativeLogsumexp: cumulative(LOG_SUM_EXP),
  EuclideanNorm: reduction((x, axes) =>
    precisely((wide) => {
      const squares = sum(mul(wide, conj(wide)), axes);
      return sqrt(isInteger(x.dtype) ? convertElementType(squares, "f64") : squares);
    })(x),
  ),
  L2Loss: unary(precisely((x) => div(sum(mul(x, x), range(x.rank)), 2))),
  Max: reductionWith(MAXIMUM),
  Mean: reduction(mean),
  Min: reductionWith(MINIMUM),
  Prod: reduction((x, axes) => precisely((wide) => reduceWith(PRODUCT, wide, axes))(x)),
  Sum: reduction(sum),
};
