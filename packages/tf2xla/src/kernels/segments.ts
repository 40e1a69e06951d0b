import type { XlaOp } from "@hloom/hlo";
import {
  broadcast,
  broadcastInDim,
  clamp,
  convertElementType,
  div,
  eq,
  max,
  reshape,
  scalarLike,
  select,
  sqrt,
  sub,
} from "@hloom/hlo/ops";
import { elementCount, isInteger } from "@hloom/shape";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import {
  elementAt,
  filled,
  finiteLimit,
  flatten,
  numbersOf,
  positions,
  precisely,
  stack,
  widened,
} from "./lib/arrays.js";
import { checkDimensions, checkRange, checkRank, type Kernels } from "./lib/checks.js";
import { gatherAlong, overwrite, scatterNd, scatterRows } from "./lib/indexing.js";
import { MAXIMUM, MINIMUM, type Monoid, PRODUCT, SUM } from "./lib/monoids.js";
import { shapingInput } from "./lib/partial-constants.js";

type SegmentReduction = (data: XlaOp, ids: XlaOp, count: number) => XlaOp;

/** Rows whose id is out of range are dropped. An empty segment holds `initial`. */
const segmentwise =
  (monoid: Monoid, initial = monoid.identity): SegmentReduction =>
  (data, ids, count) => {
    checkDimensions("segment_ids", ids.dimensions, data.dimensions.slice(0, ids.rank));
    const x = widened(data);
    const start = broadcast(widened(initial(data.builder, data.dtype)), [count, ...data.dimensions.slice(ids.rank)]);
    return convertElementType(scatterRows(start, ids, x, monoid.computation), data.dtype);
  };

const segmentSum = segmentwise(SUM);
const segmentProd = segmentwise(PRODUCT);
const segmentMax = segmentwise(MAXIMUM, (builder, dtype) => finiteLimit(builder, dtype, -1));
const segmentMin = segmentwise(MINIMUM, (builder, dtype) => finiteLimit(builder, dtype, 1));

const segmentSizes = (ids: XlaOp, count: number, like: XlaOp): XlaOp =>
  broadcastInDim(segmentSum(filled(ids.builder, "s32", ids.dimensions, 1), ids, count), like.dimensions, [0]);

const dividedBy =
  (divisor: (size: XlaOp) => XlaOp): SegmentReduction =>
  (data, ids, count) =>
    precisely((x) => {
      const total = segmentSum(x, ids, count);
      return div(total, divisor(convertElementType(max(segmentSizes(ids, count, total), 1), x.dtype)));
    })(data);

const segmentMean = dividedBy((size) => size);

const zeroIfEmpty =
  (reduction: SegmentReduction): SegmentReduction =>
  (data, ids, count) => {
    const reduced = reduction(data, ids, count);
    return select(eq(segmentSizes(ids, count, reduced), 0), 0, reduced);
  };

const counted =
  (reduction: SegmentReduction): XlaOpKernel =>
  (context) =>
    reduction(context.input(0), context.input(1), checkRange("num_segments", context.constantInputAsInt(2), 0));

const segmentCount = (context: XlaOpKernelContext): number =>
  (numbersOf(shapingInput(context, "segment_ids")).at(-1) ?? -1) + 1;

/** As `sorted`, on the rows that `indices` name. */
const ofRows =
  (reduction: SegmentReduction): XlaOpKernel =>
  (context) =>
    reduction(gatherAlong(context.input(0), context.input(1), 0), context.input(2), segmentCount(context));

/** The last id gives the number of segments. */
const sorted =
  (reduction: SegmentReduction): XlaOpKernel =>
  (context) =>
    reduction(context.input(0), context.input(1), segmentCount(context));

/** Counts along the last axis of a matrix, or over all of any other array. */
function bincount(context: XlaOpKernelContext, values: XlaOp, binaryOutput: boolean): XlaOp {
  const [size, given] = [checkRange("size", context.constantInputAsInt("size"), 0), context.input("weights")];
  const weighted = elementCount(given.dimensions) > 0 && !binaryOutput;
  const weights = weighted ? reshape(given, values.dimensions) : scalarLike(given, 1);
  const combiner = binaryOutput ? overwrite : SUM.computation;
  const start = filled(context.builder, given.dtype, [...values.dimensions.slice(0, -1), size], 0);
  if (values.rank === 1) return scatterRows(start, values, weights, combiner);
  return scatterNd(
    start,
    stack([positions(context.builder, values.dimensions, 0, values.dtype), values], 2),
    weights,
    combiner,
  );
}

const histogram: XlaOpKernel = (context) => {
  const count = checkRange("nbins", context.constantInputAsInt("nbins"), 1);
  const asFloats = (x: XlaOp) => convertElementType(x, x.dtype === "f64" || isInteger(x.dtype) ? "f64" : "f32");
  const [values, bounds] = [asFloats(flatten(context.input("values"))), asFloats(context.input("value_range"))];
  checkDimensions("value_range", bounds.dimensions, [2]);
  const [low, high] = [elementAt(bounds, 0, 0), elementAt(bounds, 0, 1)];
  const bins = convertElementType(clamp(0, div(sub(values, low), div(sub(high, low), count)), count - 1), "s32");
  return segmentSum(filled(context.builder, context.expectedOutputType(0), bins.dimensions, 1), bins, count);
};

export const segmentKernels: Kernels = {
  Bincount: (context) => bincount(context, flatten(context.input(0)), false),
  DenseBincount: (context) => {
    const values = context.input(0);
    checkRank("the input", values, 0, 2);
    return bincount(context, values.rank === 2 ? values : flatten(values), context.boolAttr("binary_output"));
  },
  HistogramFixedWidth: histogram,
  SegmentMax: sorted(zeroIfEmpty(segmentMax)),
  SegmentMaxV2: counted(segmentMax),
  SegmentMean: sorted(segmentMean),
  SegmentMin: sorted(zeroIfEmpty(segmentMin)),
  SegmentMinV2: counted(segmentMin),
  SegmentProd: sorted(segmentProd),
  SegmentProdV2: counted(segmentProd),
  SegmentSum: sorted(segmentSum),
  SegmentSumV2: counted(segmentSum),
  SparseSegmentMean: ofRows(segmentMean),
  SparseSegmentSqrtN: ofRows(dividedBy(sqrt)),
  SparseSegmentSum: ofRows(segmentSum),
  UnsortedSegmentMax: counted(segmentMax),
  UnsortedSegmentMin: counted(segmentMin),
  UnsortedSegmentProd: counted(segmentProd),
  UnsortedSegmentSum: counted(segmentSum),
};
