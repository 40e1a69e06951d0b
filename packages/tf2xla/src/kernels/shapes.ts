import type { XlaOp } from "@hloom/hlo";
import {
  add,
  broadcast,
  constantR0,
  constantR1,
  div,
  eq,
  fullLike,
  iota,
  mul,
  ne,
  reshape,
  select,
  sub,
  zerosLike,
} from "@hloom/hlo/ops";
import { elementCount, hostArray, isInteger, readScalar, type Scalar, sameNumbers } from "@hloom/shape";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { unary } from "./lib/adapters.js";
import { asIndices, concat, filled, numbersOf, positions, precisely } from "./lib/arrays.js";
import { broadcastShapes, broadcastTo, spread } from "./lib/broadcasting.js";
import {
  checkDimensions,
  checkRange,
  checkRank,
  type Dimensions,
  type Kernels,
  mismatch,
  perAxisInput,
  range,
  sizesInput,
  tabulate,
  toAxis,
} from "./lib/checks.js";
import { knownDifference } from "./lib/partial-constants.js";

/** Sizes as output `index` of the node. */
function sizesOutput(context: XlaOpKernelContext, index: number, sizes: Dimensions): XlaOp {
  return constantR1(context.builder, context.expectedOutputType(index), sizes);
}

const reshapeKernel: XlaOpKernel = (context) => {
  const [x, sizes] = [context.input(0), perAxisInput(context, 1)];
  const unknown = sizes.indexOf(-1);
  if (sizes.some((size, i) => size < 0 && i !== unknown))
    throw mismatch("the shape", "sizes with at most one -1", `[${sizes}]`);
  const known = sizes.filter((size) => size >= 0);
  // With a 0 among the new sizes, the zeros on both sides are left out of the count.
  const product = (list: Dimensions) => elementCount(known.includes(0) ? list.filter((size) => size > 0) : list);
  const resolved = unknown < 0 ? sizes : sizes.with(unknown, Math.floor(product(x.dimensions) / product(known)));
  const count = elementCount(x.dimensions);
  if (elementCount(resolved) !== count)
    throw mismatch("the shape", `one of ${count} elements, like [${x.dimensions}]`, `[${sizes}]`);
  return reshape(x, resolved);
};

const squeeze: XlaOpKernel = (context) => {
  const x = context.input(0);
  const axes = context.intsAttr("squeeze_dims").map((axis) => toAxis("each of squeeze_dims", axis, x.rank));
  for (const axis of axes) {
    if (x.dimensions[axis] !== 1) throw mismatch(`axis ${axis} of [${x.dimensions}]`, "of size 1", x.dimensions[axis]);
  }
  return reshape(
    x,
    x.dimensions.filter((size, axis) => (axes.length > 0 ? !axes.includes(axis) : size !== 1)),
  );
};

const ensureShape: XlaOpKernel = (context) => {
  const [x, shape] = [context.input(0), context.shapeAttr("shape")];
  if (shape && (shape.length !== x.rank || shape.some((size, i) => size >= 0 && size !== x.dimensions[i]))) {
    throw mismatch("the shape", `[${shape}]`, `[${x.dimensions}]`);
  }
  return x;
};

/** For each of two shapes, the axes of their broadcast along which its gradient is summed. */
const broadcastGradientArgs: XlaOpKernel = (context) => {
  const shapes = [sizesInput(context, 0), sizesInput(context, 1)];
  const rank = broadcastShapes(shapes[0], shapes[1]).length;
  const same = sameNumbers(shapes[0], shapes[1]);
  return shapes.map((shape, i) =>
    sizesOutput(context, i, same ? [] : range(rank).filter((axis) => (shape[axis - rank + shape.length] ?? 1) === 1)),
  );
};

const concatOffset: XlaOpKernel = (context) => {
  const shapes = context.constantInputList("shape").map(numbersOf);
  const axis = toAxis("concat_dim", context.constantInputAsInt(0), shapes[0].length);
  let offset = 0;
  return shapes.map((shape, i) => {
    checkDimensions(`input ${i}`, shape, shapes[0].with(axis, shape[axis]));
    offset += shape[axis];
    return sizesOutput(
      context,
      i,
      shape.map((size, j) => (j === axis ? offset - size : 0)),
    );
  });
};

function rangeLength(context: XlaOpKernelContext): number {
  const dtype = context.inputType(0);
  const scalar = (id: number) => readScalar(context.constantInput(id), 0);
  const delta = scalar(2);
  if (Number(delta) === 0) throw mismatch("delta", "other than 0", 0);
  const checkDirection = (span: Scalar) => {
    if (Number(span) * Number(delta) >= 0) return;
    throw mismatch("limit - start", `of the sign of delta (${delta})`, String(span));
  };
  if (isInteger(dtype)) {
    const moving = context.tryConstantInput(0)
      ? undefined
      : knownDifference(context, context.input(0), context.input(1));
    const [span, step] = [moving === undefined ? BigInt(scalar(1)) - BigInt(scalar(0)) : BigInt(moving), BigInt(delta)];
    checkDirection(span);
    return Number((span + step - (step > 0n ? 1n : -1n)) / step);
  }
  const rounded = (value: number) => Number(readScalar(hostArray(dtype, [], [value]), 0));
  const span = rounded(Number(scalar(1)) - Number(scalar(0)));
  checkDirection(span);
  return Math.ceil(Math.abs(rounded(span / Number(delta))));
}

const rangeKernel: XlaOpKernel = (context) => {
  for (const name of ["start", "limit", "delta"]) checkRank(name, context.input(name), 0);
  const length = rangeLength(context);
  return precisely((start, delta) => add(start, mul(iota(context.builder, start.dtype, length), delta)))(
    context.input(0),
    context.input(2),
  );
};

const linSpace: XlaOpKernel = (context) => {
  const count = checkRange("num", context.constantInputAsInt(2), 1);
  if (count === 1) return reshape(context.input(0), [1]);
  return precisely((start, stop) => {
    const steps = mul(iota(context.builder, start.dtype, count - 1), div(sub(stop, start), count - 1));
    return concat([add(start, steps), reshape(stop, [1])], 0);
  })(context.input(0), context.input(1));
};

const oneHot: XlaOpKernel = (context) => {
  const indices = asIndices(context.input("indices"));
  const named = checkRange("axis", context.intAttr("axis"), -1, indices.rank);
  const axis = named < 0 ? indices.rank : named;
  const sizes = indices.dimensions.toSpliced(axis, 0, checkRange("depth", context.constantInputAsInt("depth"), 0));
  const classes = positions(context.builder, sizes, axis, indices.dtype);
  for (const name of ["on_value", "off_value"]) checkRank(name, context.input(name), 0);
  return select(eq(classes, spread(indices, classes, [axis])), context.input("on_value"), context.input("off_value"));
};

const toBool = unary((x) => {
  if (x.rank > 0) return constantR0(x.builder, "pred", elementCount(x.dimensions) > 0);
  return x.dtype === "pred" ? x : ne(x, 0);
});

/** Ops that read, change or fill a shape. */
export const shapeKernels: Kernels = {
  BroadcastArgs: (context) => sizesOutput(context, 0, broadcastShapes(sizesInput(context, 0), sizesInput(context, 1))),
  BroadcastGradientArgs: broadcastGradientArgs,
  BroadcastTo: (context) => broadcastTo(context.input(0), sizesInput(context, 1)),
  // Compiled code cannot raise an error, so XLA drops the check too.
  CheckNumerics: unary((x) => x),
  CheckNumericsV2: unary((x) => x),
  ConcatOffset: concatOffset,
  DeepCopy: unary((x) => x),
  Empty: (context) => filled(context.builder, context.expectedOutputType(0), sizesInput(context, 0), 0),
  EnsureShape: ensureShape,
  ExpandDims: (context) => {
    const x = context.input(0);
    return reshape(x, x.dimensions.toSpliced(toAxis("the axis", context.constantInputAsInt(1), x.rank + 1), 0, 1));
  },
  Fill: (context) => broadcast(reshape(context.input(1), []), sizesInput(context, 0)),
  LinSpace: linSpace,
  OneHot: oneHot,
  OnesLike: unary((x) => fullLike(x, 1)),
  Range: rangeKernel,
  Rank: (context) => constantR0(context.builder, "s32", context.inputShape(0).length),
  Reshape: reshapeKernel,
  Shape: (context) => sizesOutput(context, 0, context.inputShape(0)),
  ShapeN: (context) => tabulate(context.numInputs, (i) => sizesOutput(context, i, context.inputShape(i))),
  Size: (context) => constantR0(context.builder, context.expectedOutputType(0), elementCount(context.inputShape(0))),
  Squeeze: squeeze,
  ToBool: toBool,
  ZerosLike: unary(zerosLike),
};
