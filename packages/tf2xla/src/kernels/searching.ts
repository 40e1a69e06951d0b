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
  const [{ shape }, strides] = [condition, rowMajorStrides(condition.shape)];
  const found = scalarsOf(condition).flatMap((value, i) => (Number(value) === 0 ? [] : [i]));
  const coordinates = found.flatMap((i) => strides.map((stride, axis) => Math.floor(i / stride) % shape[axis]));
  return table(context.builder, "s64", [found.length, shape.length], coordinates);
};

const listDiff: XlaOpKernel = (context) => {
  for (const name of ["x", "y"]) checkRank(name, context.input(name), 1);
  const unwanted = new Set(scalarsOf(shapingInput(context, "y")).filter((value) => !Number.isNaN(value)));
  const kept = scalarsOf(shapingInput(context, "x")).flatMap((value, i) => (unwanted.has(value) ? [] : [i]));
  return [take(context.input(0), 0, kept), constantR1(context.builder, context.expectedOutputType(1), kept)];
};

const unique: XlaOpKernel = (context) => {
  checkRank("x", context.input(0), 1);
  const seen = new Map<Scalar, number>();
  const firsts: number[] = [];
  const indices = scalarsOf(shapingInput(context, "x")).map((value, i) => {
    const index = seen.get(value) ?? firsts.push(i) - 1;
    if (!Number.isNaN(value)) seen.set(value, index);
    return index;
  });
  return [take(context.input(0), 0, firsts), constantR1(context.builder, context.expectedOutputType(1), indices)];
};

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
  Unique: unique,
  UnravelIndex: unravelIndex,
  UpperBound: bound(notAbove),
  Where: where,
};
