import type { XlaOp } from "@hloom/hlo";
import {
  add,
  and,
  type BinaryFunction,
  constantR0,
  constantR1,
  convertElementType,
  div,
  isFinite as finite,
  ge,
  getTupleElement,
  gt,
  le,
  lt,
  not,
  rem,
  select,
  sub,
  topK,
  transpose,
} from "@hloom/hlo/ops";
import { type HostArray, isComplex, readScalar, rowMajorStrides, type Scalar } from "@hloom/shape";
import { unimplemented } from "@hloom/status";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { elementAt, filled, firstAndSecond, inversePermutation, stack, table } from "./lib/arrays.js";
import {
  axesExcept,
  checkDimensions,
  checkRange,
  checkRank,
  type Kernels,
  mismatch,
  sizesInput,
  tabulate,
  toAxis,
} from "./lib/checks.js";
import { gatherAlong, take } from "./lib/indexing.js";
import { ALL, reduceWith, sum } from "./lib/monoids.js";
import { shapingInput } from "./lib/partial-constants.js";

/** How many entries of each row of `sorted` precede each of `values`, by a binary search. */
export function searchSorted(sorted: XlaOp, values: XlaOp, precedes: BinaryFunction): XlaOp {
  const axis = sorted.rank - 1;
  const length = sorted.dimensions[axis];
  let count = filled(values.builder, "s32", values.dimensions, 0);
  for (let step = length === 0 ? 0 : 2 ** Math.floor(Math.log2(length)); step >= 1; step /= 2) {
    const more = add(count, step);
    const entry = gatherAlong(sorted, sub(more, 1), axis, axis);
    count = select(and(le(more, length), precedes(entry, values)), more, count);
  }
  return count;
}

const notAbove: BinaryFunction = (entry, value) => not(gt(entry, value));

const bound =
  (precedes: BinaryFunction): XlaOpKernel =>
  (context) => {
    for (const name of ["sorted_inputs", "values"]) checkRank(name, context.input(name), 2);
    return convertElementType(
      searchSorted(context.input(0), context.input(1), precedes),
      context.expectedOutputType(0),
    );
  };

const bucketize: XlaOpKernel = (context) => {
  const [x, boundaries] = [context.input(0), context.floatsAttr("boundaries")];
  if (boundaries.some((boundary, i) => boundary < boundaries[i - 1]))
    throw mismatch("boundaries", "sorted", `[${boundaries}]`);
  const dtype = x.dtype === "f64" ? "f64" : "f32";
  return searchSorted(constantR1(x.builder, dtype, boundaries), convertElementType(x, dtype), notAbove);
};

function topKOutputs(context: XlaOpKernelContext, k: number): XlaOp[] {
  const [values, indices] = firstAndSecond(topK(context.input(0), k));
  return [values, convertElementType(indices, context.expectedOutputType(1))];
}

/** Ties count in the target's favour. A target out of range, or a row that is not finite, gives false. */
function inTopK(context: XlaOpKernelContext, k: XlaOp): XlaOp {
  const [predictions, targets] = [context.input(0), context.input(1)];
  checkRank("predictions", predictions, 2);
  checkDimensions("targets", targets.dimensions, predictions.dimensions.slice(0, 1));
  const better = gt(predictions, gatherAlong(predictions, targets, 1, 1), [0]);
  const inRange = and(ge(targets, 0), lt(targets, predictions.dimensions[1]));
  const valid = and(inRange, reduceWith(ALL, finite(predictions), [1]));
  return and(valid, lt(sum(convertElementType(better, k.dtype), [1]), k));
}

const nthElement: XlaOpKernel = (context) => {
  const x = context.input(0);
  checkRank("the input", x, 1, Infinity);
  const n = checkRange("n", context.constantInputAsInt(1), 0, x.dimensions[x.rank - 1] - 1);
  return elementAt(getTupleElement(topK(x, n + 1, context.boolAttr("reverse")), 0), x.rank - 1, n);
};

/** Exact, which meets any `recall_target`. */
const approxTopK: XlaOpKernel = (context) => {
  const x = context.input(0);
  if (!context.boolAttr("aggregate_to_topk")) throw unimplemented("aggregate_to_topk=false is not supported");
  const axis = toAxis("reduction_dimension", context.intAttr("reduction_dimension"), x.rank);
  const order = [...axesExcept(x.rank, [axis]), axis];
  const top = topK(transpose(x, order), context.intAttr("k"), context.boolAttr("is_max_k"));
  return firstAndSecond(top).map((result) => transpose(result, inversePermutation(order)));
};

function scalarsOf(array: HostArray): Scalar[] {
  if (isComplex(array.dtype)) throw unimplemented(`${array.dtype} is not supported`);
  return tabulate(array.data.length, (i) => readScalar(array, i));
}

const where: XlaOpKernel = (context) => {
  const condition = shapingInput(context, "input");
  if (isComplex(condition.dtype)) throw unimplemented(`${condition.dtype} is not supported`);
  const [{ shape, data }, strides] = [condition, rowMajorStrides(condition.shape)];
  const coordinates: number[] = [];
  let count = 0;
  for (let i = 0; i < data.length; i++) {
    // Small floats are stored as their bits, and -0 has one set.
    if (!data[i] || Number(readScalar(condition, i)) === 0) continue;
    count++;
    for (const [axis, stride] of strides.entries()) coordinates.push(Math.floor(i / stride) % shape[axis]);
  }
  return table(context.builder, "s64", [count, shape.length], coordinates);
};

const listDiff: XlaOpKernel = (context) => {
  for (const name of ["x", "y"]) checkRank(name, context.input(name), 1);
  const unwanted = new Set(scalarsOf(shapingInput(context, "y")).filter((value) => !Number.isNaN(value)));
  const kept = scalarsOf(shapingInput(context, "x")).flatMap((value, i) => (unwanted.has(value) ? [] : [i]));
  return [take(context.input(0), 0, kept), constantR1(context.builder, context.expectedOutputType(1), kept)];
};

/** The distinct slices of `x` along an axis, which of them each slice is, and how often each comes. */
function unique(context: XlaOpKernelContext, axes: readonly number[] = []): XlaOp[] {
  const x = context.input(0);
  checkRange("the number of axes", axes.length, 0, 1);
  if (axes.length === 0) checkRank("x", x, 1);
  const axis = toAxis("axis", axes[0] ?? 0, x.rank);
  const [length, stride] = [x.dimensions[axis], rowMajorStrides(x.dimensions)[axis]];
  const slices = tabulate(length, (): Scalar[] => []);
  for (const [i, value] of scalarsOf(shapingInput(context, "x")).entries())
    slices[Math.floor(i / stride) % length].push(value);
  const seen = new Map<string, number>();
  const firsts: number[] = [];
  const counts: number[] = [];
  const indices = slices.map((values, i) => {
    const index = seen.get(`${values}`) ?? firsts.push(i) - 1;
    if (!values.some(Number.isNaN)) seen.set(`${values}`, index);
    counts[index] = (counts[index] ?? 0) + 1;
    return index;
  });
  const lists = [indices, counts].map((list) => constantR1(context.builder, context.expectedOutputType(1), list));
  return [take(x, axis, firsts), ...lists].slice(0, context.numOutputs);
}

const uniqueAlong: XlaOpKernel = (context) => unique(context, context.constantInputAsInts("axis"));

const unravelIndex: XlaOpKernel = (context) => {
  const sizes = sizesInput(context, "dims");
  checkRange("the length of dims", sizes.length, 1);
  return stack(
    rowMajorStrides(sizes).map((stride, axis) =>
      rem(div(context.input(0), stride), checkRange("each of dims", sizes[axis], 1)),
    ),
    0,
  );
};

export const searchKernels: Kernels = {
  ApproxTopK: approxTopK,
  Bucketize: bucketize,
  InTopK: (context) => inTopK(context, constantR0(context.builder, "s32", context.intAttr("k"))),
  InTopKV2: (context) => inTopK(context, context.input("k")),
  ListDiff: listDiff,
  LowerBound: bound(lt),
  NthElement: nthElement,
  TopK: (context) => topKOutputs(context, context.intAttr("k")),
  TopKV2: (context) => topKOutputs(context, context.constantInputAsInt("k")),
  Unique: (context) => unique(context),
  UniqueV2: uniqueAlong,
  UniqueWithCounts: (context) => unique(context),
  UniqueWithCountsV2: uniqueAlong,
  UnravelIndex: unravelIndex,
  UpperBound: bound(notAbove),
  Where: where,
};
