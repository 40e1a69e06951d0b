import type { XlaOp } from "@hloom/hlo";
import {
  and,
  broadcast,
  constantR1,
  createScalarComputation,
  gather,
  ge,
  iota,
  lt,
  reshape,
  select,
  sub,
  zerosLike,
} from "@hloom/hlo/ops";
import { elementCount, isTupleLiteral } from "@hloom/shape";
import type { XlaOpKernel } from "./context.js";
import { asIndices, concat, filled, inversePermutation, numbersOf } from "./lib/arrays.js";
import { spread } from "./lib/broadcasting.js";
import {
  checkDimensions,
  checkLength,
  checkRange,
  checkRank,
  type Dimensions,
  type Kernels,
  mismatch,
  range,
  sizesInput,
  tabulate,
  toAxis,
} from "./lib/checks.js";
import { type Combiner, gatherAlong, overwrite, scatterNd, scatterRows, take } from "./lib/indexing.js";
import { ALL, ANY, MAXIMUM, MINIMUM, reduceWith, SUM } from "./lib/monoids.js";
import { shapingInput } from "./lib/partial-constants.js";

/** Indices that the graph spells out are checked, as TensorFlow checks them. Those of a run are clamped, as in XLA. */
function checkIndices({ instruction }: XlaOp, sizes: Dimensions): void {
  if (instruction.opcode !== "constant" || isTupleLiteral(instruction.literal)) return;
  const { data } = instruction.literal;
  for (let i = 0; i < data.length; i++) checkRange("each index", Number(data[i]), 0, sizes[i % sizes.length] - 1);
}

function gatherKernel(x: XlaOp, indices: XlaOp, namedAxis: number, namedBatchDims: number): XlaOp {
  const axis = toAxis("the axis", namedAxis, x.rank);
  checkRange("batch_dims", namedBatchDims, -indices.rank, indices.rank);
  const batchDims = checkRange(
    "batch_dims",
    namedBatchDims < 0 ? namedBatchDims + indices.rank : namedBatchDims,
    0,
    axis,
  );
  checkDimensions("the batch of indices", indices.dimensions.slice(0, batchDims), x.dimensions.slice(0, batchDims));
  if (elementCount(x.dimensions) > 0) checkIndices(indices, [x.dimensions[axis]]);
  return gatherAlong(x, indices, axis, batchDims);
}

const gatherNd: XlaOpKernel = (context) => {
  const [x, indices] = [context.input(0), asIndices(context.input(1))];
  checkRank("the indices", indices, 1, Infinity);
  const outer = indices.dimensions.slice(0, -1);
  const depth = checkRange("the length of an index", indices.dimensions[outer.length], 0, x.rank);
  const [indexed, sizes] = [x.dimensions.slice(0, depth), [...outer, ...x.dimensions.slice(depth)]];
  if (depth === 0) return broadcast(x, outer);
  if (elementCount(sizes) === 0) return filled(x.builder, x.dtype, sizes, 0);
  const offsetDims = range(x.rank - depth, outer.length);
  const numbers = {
    offsetDims,
    collapsedSliceDims: range(depth),
    startIndexMap: range(depth),
    indexVectorDim: outer.length,
  };
  const gathered = gather(
    x,
    indices,
    numbers,
    x.dimensions.map((size, axis) => (axis < depth ? 1 : size)),
  );
  if (!context.hasAttr("bad_indices_policy") || context.stringAttr("bad_indices_policy") !== "IGNORE") {
    checkIndices(indices, indexed);
    return gathered;
  }
  const inside = and(ge(indices, 0), lt(indices, constantR1(x.builder, indices.dtype, indexed), [outer.length]));
  return select(spread(reduceWith(ALL, inside, [outer.length]), gathered, offsetDims), gathered, 0);
};

const adding: Combiner = (dtype, builder) => (dtype === "pred" ? ANY : SUM).computation(dtype, builder);
const subtracting: Combiner = (dtype, builder) => createScalarComputation("subtract", dtype, builder, sub);

const tensorScatter =
  (combiner: Combiner): XlaOpKernel =>
  (context) =>
    scatterNd(context.input(0), context.input(1), context.input(2), combiner);

const inplace =
  (combiner: Combiner): XlaOpKernel =>
  (context) =>
    scatterRows(context.input(0), context.input(1), context.input(2), combiner);

const sparseToDense: XlaOpKernel = (context) => {
  const indices = context.input("sparse_indices");
  checkRank("sparse_indices", indices, 0, 2);
  const [count = 1, depth = 1] = indices.dimensions;
  const sizes = sizesInput(context, "output_shape");
  checkLength("output_shape", sizes, depth);
  const dense = broadcast(context.input("default_value"), sizes);
  return scatterNd(dense, reshape(indices, [count, depth]), context.input("sparse_values"), overwrite);
};

/** Where two inputs name one row, the later wins. A row that none names is zero. */
const dynamicStitch: XlaOpKernel = (context) => {
  const data = context.inputList("data");
  const lists = data.map((_, i) => shapingInput(context, i));
  const row = data[0].dimensions.slice(lists[0].shape.length);
  const rows = data.map((x, i) => {
    checkDimensions(`data[${i}]`, x.dimensions, [...lists[i].shape, ...row]);
    return reshape(x, [elementCount(lists[i].shape), ...row]);
  });
  const targets = lists.flatMap(numbersOf);
  const count = targets.reduce((most, target) => Math.max(most, checkRange("each index", target, 0) + 1), 0);
  const sources = tabulate(count, () => targets.length);
  for (const [source, target] of targets.entries()) sources[target] = source;
  return take(concat([...rows, filled(context.builder, data[0].dtype, [1, ...row], 0)], 0), 0, sources);
};

const dynamicPartition: XlaOpKernel = (context) => {
  const [x, partitions] = [context.input("data"), shapingInput(context, "partitions")];
  checkDimensions("partitions", partitions.shape, x.dimensions.slice(0, partitions.shape.length));
  const rows = reshape(x, [partitions.data.length, ...x.dimensions.slice(partitions.shape.length)]);
  const members = tabulate(context.numOutputs, (): number[] => []);
  for (const [i, partition] of numbersOf(partitions).entries()) {
    members[checkRange("each partition", partition, 0, members.length - 1)].push(i);
  }
  return members.map((indices) => take(rows, 0, indices));
};

const invertPermutation: XlaOpKernel = (context) => {
  const [x, known] = [context.input(0), context.tryConstantInput(0)];
  checkRank("x", x, 1);
  if (!known) return scatterRows(zerosLike(x), x, iota(x.builder, x.dtype, x.dimensions[0]), overwrite);
  const permutation = numbersOf(known);
  const inverse = inversePermutation(permutation);
  if (inverse.some((from, to) => permutation[from] !== to)) throw mismatch("x", "a permutation", `[${permutation}]`);
  return constantR1(x.builder, x.dtype, inverse);
};

export const gatherScatterKernels: Kernels = {
  DynamicPartition: dynamicPartition,
  DynamicStitch: dynamicStitch,
  Gather: (context) => gatherKernel(context.input(0), context.input(1), 0, 0),
  GatherNd: gatherNd,
  GatherV2: (context) =>
    gatherKernel(context.input(0), context.input(1), context.constantInputAsInt(2), context.intAttr("batch_dims")),
  InplaceAdd: inplace(adding),
  InplaceSub: inplace(subtracting),
  InplaceUpdate: inplace(overwrite),
  InvertPermutation: invertPermutation,
  ParallelDynamicStitch: dynamicStitch,
  ScatterNd: (context) => {
    const updates = context.input("updates");
    return scatterNd(
      filled(context.builder, updates.dtype, sizesInput(context, "shape"), 0),
      context.input(0),
      updates,
      adding,
    );
  },
  SparseToDense: sparseToDense,
  TensorScatterAdd: tensorScatter(adding),
  TensorScatterMax: tensorScatter(MAXIMUM.computation),
  TensorScatterMin: tensorScatter(MINIMUM.computation),
  TensorScatterSub: tensorScatter(subtracting),
  TensorScatterUpdate: tensorScatter(overwrite),
};
