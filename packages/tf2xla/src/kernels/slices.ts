import { type XlaBuilder, XlaOp } from "@hloom/hlo";
import {
  add,
  clamp,
  dynamicSlice,
  dynamicUpdateSlice,
  gt,
  lt,
  pad,
  reshape,
  rev,
  scalarLike,
  select,
  slice,
  sub,
  zero,
} from "@hloom/hlo/ops";
import { elementCount, isFloat } from "@hloom/shape";
import { DynamicShapeError } from "../dynamic-shape.js";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { asIndices, elementAt, filled } from "./lib/arrays.js";
import { broadcastTo } from "./lib/broadcasting.js";
import {
  checkDimensions,
  checkLength,
  checkRange,
  clampNumber,
  type Dimensions,
  type Kernels,
  mismatch,
  perAxisInput,
  range,
  sizesInput,
  tabulate,
  toAxis,
} from "./lib/checks.js";
import { type Index, indexOp, indicesInput, knownDifference } from "./lib/partial-constants.js";

/** The elements that a slice takes from one axis: `count` of them, `step` apart, from the lowest index on. */
interface Run {
  readonly start: Index;
  readonly count: number;
  readonly step: number;
  readonly reversed?: boolean;
  /** For bounds that move at run time: whether they are `count` elements apart once TensorFlow has clipped them. */
  readonly fits?: XlaOp;
}

interface SlicePlan {
  readonly runs: readonly Run[];
  /** The result's shape, with new axes and without shrunk ones. */
  readonly sizes: Dimensions;
}

const BOUNDS = ["begin", "end"];

const spanOf = ({ count, step }: Run): number => (count === 0 ? 0 : (count - 1) * step + 1);
const wrapped = (index: XlaOp, size: number): XlaOp => select(lt(index, 0), add(index, size), index);

function singleElement(index: Index, size: number, axis: number): Run {
  checkRange(`the size of axis ${axis}, which is indexed,`, size, 1);
  const start = typeof index === "number" ? toAxis(`the index into axis ${axis}`, index, size) : wrapped(index, size);
  return { start, count: 1, step: 1 };
}

/** Python's `begin:end:stride`, where `undefined` is a bound left out. */
function runOf(
  context: XlaOpKernelContext,
  begin: Index | undefined,
  end: Index | undefined,
  stride: number,
  size: number,
): Run {
  if (begin instanceof XlaOp || end instanceof XlaOp) {
    const length = begin instanceof XlaOp && end instanceof XlaOp ? knownDifference(context, begin, end) : undefined;
    // `x[i:i - 2]` is not always empty, since a negative end counts from the back.
    const isFixed = length !== undefined && length >= 0 && length <= size && stride > 0;
    if (!(begin instanceof XlaOp && end instanceof XlaOp && isFixed)) {
      throw new DynamicShapeError("UNIMPLEMENTED", "the length of the slice is known only at run time", {
        needed: BOUNDS.map((id) => context.input(id)),
      });
    }
    const [start, stop] = [begin, end].map((index) => clamp(0, wrapped(asIndices(index), size), size));
    const count = Math.ceil(length / stride);
    return { start, count, step: stride, fits: gt(sub(stop, start), (count - 1) * stride) };
  }
  const [low, high] = stride > 0 ? [0, size] : [-1, size - 1];
  const bound = (index: number | undefined, omitted: number) =>
    index === undefined ? omitted : clampNumber(low, index < 0 ? index + size : index, high);
  const [first, stop] = stride > 0 ? [bound(begin, low), bound(end, high)] : [bound(begin, high), bound(end, low)];
  const count = Math.max(Math.ceil((stop - first) / stride), 0);
  if (count <= 1) return { start: count === 0 ? 0 : first, count, step: 1 };
  return { start: Math.min(first, first + (count - 1) * stride), count, step: Math.abs(stride), reversed: stride < 0 };
}

function planStridedSlice(context: XlaOpKernelContext, dimensions: Dimensions): SlicePlan {
  const [begins, ends] = [indicesInput(context, "begin"), indicesInput(context, "end")];
  const strides = perAxisInput(context, "strides");
  checkRange("the length of strides", strides.length, 0, 32);
  checkDimensions("begin and end", [begins.length, ends.length], [strides.length, strides.length]);
  const [noBegin, noEnd, ellipsis, newAxis, shrink] = ["begin", "end", "ellipsis", "new_axis", "shrink_axis"].map(
    (name) => {
      const mask = context.intAttr(`${name}_mask`);
      return strides.map((_, i) => ((mask >> i) & 1) === 1);
    },
  );
  checkRange("the number of ellipses", ellipsis.filter(Boolean).length, 0, 1);
  const named = strides.filter((_, i) => !ellipsis[i] && !newAxis[i]).length;
  checkRange(`the number of indices into shape [${dimensions}]`, named, 0, dimensions.length);

  const runs: Run[] = [];
  const sizes: number[] = [];
  const keep = (run: Run) => {
    runs.push(run);
    sizes.push(run.count);
  };
  const keepWhole = (axes: number) => {
    for (const count of dimensions.slice(runs.length, runs.length + axes)) keep({ start: 0, count, step: 1 });
  };
  for (const [i, stride] of strides.entries()) {
    const size = dimensions[runs.length];
    if (ellipsis[i]) keepWhole(dimensions.length - named);
    else if (newAxis[i]) sizes.push(1);
    else if (stride === 0 || (shrink[i] && stride < 0))
      throw mismatch(`stride ${i}`, shrink[i] ? "positive" : "other than 0", stride);
    else if (shrink[i]) runs.push(singleElement(begins[i], size, runs.length));
    else keep(runOf(context, noBegin[i] ? undefined : begins[i], noEnd[i] ? undefined : ends[i], stride, size));
  }
  keepWhole(dimensions.length);
  return { runs, sizes };
}

const reversedAxes = (runs: readonly Run[]): number[] => range(runs.length).filter((axis) => runs[axis].reversed);
const isStatic = (runs: readonly Run[]): boolean => runs.every(({ start }) => typeof start === "number");
const startsOf = (builder: XlaBuilder, runs: readonly Run[]): XlaOp[] =>
  runs.map(({ start }) => indexOp(builder, start));

function read(x: XlaOp, runs: readonly Run[]): XlaOp {
  const [spans, steps] = [runs.map(spanOf), runs.map(({ step }) => step)];
  const source = isStatic(runs) ? x : dynamicSlice(x, startsOf(x.builder, runs), spans);
  const starts = runs.map(({ start }) => (source === x ? Number(start) : 0));
  return rev(
    slice(
      source,
      starts,
      starts.map((start, axis) => start + spans[axis]),
      steps,
    ),
    reversedAxes(runs),
  );
}

/** `x` with `values` in the places that `read` takes. */
function write(x: XlaOp, runs: readonly Run[], values: XlaOp): XlaOp {
  const update = rev(
    reshape(
      values,
      runs.map(({ count }) => count),
    ),
    reversedAxes(runs),
  );
  const starts = startsOf(x.builder, runs);
  if (runs.every(({ step }) => step === 1)) return dynamicUpdateSlice(x, update, starts);
  const gaps = runs.map(({ step }) => ({ interior: step - 1 }));
  const written = pad(filled(x.builder, "pred", update.dimensions, true), zero(x.builder, "pred"), gaps);
  const merged = select(written, pad(update, scalarLike(x, 0), gaps), dynamicSlice(x, starts, written.dimensions));
  return dynamicUpdateSlice(x, merged, starts);
}

/** A shape cannot shrink at run time. Where the run does not check for that, floats can at least show that they are not TensorFlow's. */
function markOverrun(context: XlaOpKernelContext, runs: readonly Run[], values: XlaOp): XlaOp {
  const checks = runs.flatMap(({ fits }) => (fits && !context.assume(fits, BOUNDS) ? [fits] : []));
  if (isFloat(values.dtype)) return checks.reduce((marked, fits) => select(fits, marked, NaN), values);
  if (checks.length > 0) {
    context.warn(
      `this slice of ${values.dtype} starts at an index that is known only at run time. If it runs past the end, TensorFlow shortens it, but here it moves back to fit. If it never does, tf.slice or x[i] avoids this warning.`,
    );
  }
  return values;
}

const stridedSliceGrad: XlaOpKernel = (context) => {
  const [dimensions, dy] = [sizesInput(context, "shape"), context.input("dy")];
  const { runs, sizes } = planStridedSlice(context, dimensions);
  checkDimensions("dy", dy.dimensions, sizes);
  if (!isStatic(runs)) return write(filled(dy.builder, dy.dtype, dimensions, 0), runs, markOverrun(context, runs, dy));
  const padding = runs.map((run, axis) => {
    const low = Number(run.start);
    return { low, high: dimensions[axis] - low - spanOf(run), interior: run.step - 1 };
  });
  const values = rev(
    reshape(
      dy,
      runs.map(({ count }) => count),
    ),
    reversedAxes(runs),
  );
  return runs.length === 0 ? values : pad(values, scalarLike(dy, 0), padding);
};

const sliceKernel: XlaOpKernel = (context) => {
  const [x, begins, sizes] = [context.input(0), indicesInput(context, "begin"), perAxisInput(context, "size")];
  checkDimensions("begin", [begins.length], [x.rank]);
  checkLength("size", sizes, x.rank);
  const runs = begins.map((start, axis): Run => {
    const size = x.dimensions[axis];
    if (typeof start !== "number" && sizes[axis] === -1) {
      throw new DynamicShapeError("UNIMPLEMENTED", `size[${axis}] is -1 and begin[${axis}] is known only at run time`, {
        needed: [context.input("begin")],
      });
    }
    const left = size - (typeof start === "number" ? checkRange(`begin[${axis}]`, start, 0, size) : 0);
    return { start, count: sizes[axis] === -1 ? left : checkRange(`size[${axis}]`, sizes[axis], 0, left), step: 1 };
  });
  return read(x, runs);
};

const scalarsOf = (vector: XlaOp): XlaOp[] => tabulate(elementCount(vector.dimensions), (i) => elementAt(vector, 0, i));

export const sliceKernels: Kernels = {
  Slice: sliceKernel,
  StridedSlice: (context) => {
    const x = context.input(0);
    const { runs, sizes } = planStridedSlice(context, x.dimensions);
    return markOverrun(context, runs, reshape(read(x, runs), sizes));
  },
  StridedSliceGrad: stridedSliceGrad,
  TensorStridedSliceUpdate: (context) => {
    const x = context.input(0);
    const { runs, sizes } = planStridedSlice(context, x.dimensions);
    return write(x, runs, markOverrun(context, runs, broadcastTo(context.input("value"), sizes)));
  },
  XlaDynamicSlice: (context) => dynamicSlice(context.input(0), scalarsOf(context.input(1)), sizesInput(context, 2)),
  XlaDynamicUpdateSlice: (context) =>
    dynamicUpdateSlice(context.input(0), context.input(1), scalarsOf(context.input(2))),
};
