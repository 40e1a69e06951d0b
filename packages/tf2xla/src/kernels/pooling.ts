import type { XlaOp } from "@hloom/hlo";
import {
  add,
  broadcastInDim,
  collapse,
  constantR1,
  convertElementType,
  createScalarGeComputation,
  div,
  max,
  minValue,
  mul,
  pad,
  rem,
  scalarLike,
  select,
  selectAndScatter,
  sub,
} from "@hloom/hlo/ops";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { filled, finiteLimit, positions, precisely } from "./lib/arrays.js";
import {
  checkDimensions,
  checkLength,
  checkRank,
  type Dimensions,
  type Kernels,
  mismatch,
  perAxisInput,
  sizesInput,
  tabulate,
} from "./lib/checks.js";
import { argExtreme, MAXIMUM, reduceWindowWith, reduceWith, SUM } from "./lib/monoids.js";
import {
  backwardPadding,
  formatOf,
  type Pair,
  patchesOf,
  type Sliding,
  slidingOf,
  spatialAttr,
} from "./lib/windows.js";

/** The sliding along every axis. The V2 ops take the window as their last two inputs. */
function poolOf(context: XlaOpKernelContext, rank: number, input: Dimensions): Sliding[] {
  if (input.length !== rank) throw mismatch("the input", `of rank ${rank}`, `shape [${input}]`);
  formatOf(context, rank);
  const [sizes, strides] = ["ksize", "strides"].map((name) => {
    const values = context.hasAttr(name) ? context.intsAttr(name) : perAxisInput(context, name);
    checkLength(name, values, rank);
    return values;
  });
  return input.map((size, axis) =>
    slidingOf(context, rank, axis, { input: size, size: sizes[axis], stride: strides[axis], dilation: 1 }),
  );
}

const windowOf = (pool: readonly Sliding[]): [Dimensions, Dimensions, Pair[]] => [
  pool.map(({ size }) => size),
  pool.map(({ stride }) => stride),
  pool.map(({ padding }) => padding),
];

const outputOf = (pool: readonly Sliding[]): number[] => pool.map(({ output }) => output);

/** Divides each window's value by the number of its elements that are not padding. */
function averaged(x: XlaOp, pool: readonly Sliding[]): XlaOp {
  let whole = 1;
  const edges: XlaOp[] = [];
  for (const [axis, { input, output, size, stride, padding }] of pool.entries()) {
    if (padding[0] + padding[1] === 0) whole *= size;
    else {
      const counts = tabulate(
        output,
        (i) => Math.min(i * stride - padding[0] + size, input) - Math.max(i * stride - padding[0], 0),
      );
      edges.push(broadcastInDim(constantR1(x.builder, x.dtype, counts), x.dimensions, [axis]));
    }
  }
  return div(
    x,
    edges.reduce((product, counts) => mul(product, counts), scalarLike(x, whole)),
  );
}

const maxPool =
  (rank: number): XlaOpKernel =>
  (context) => {
    const x = context.input(0);
    return reduceWindowWith(MAXIMUM, x, ...windowOf(poolOf(context, rank, x.dimensions)));
  };

const avgPool =
  (rank: number): XlaOpKernel =>
  (context) => {
    const pool = poolOf(context, rank, context.inputShape(0));
    return precisely((x) => averaged(reduceWindowWith(SUM, x, ...windowOf(pool)), pool))(context.input(0));
  };

const maxPoolGrad =
  (rank: number): XlaOpKernel =>
  (context) => {
    const [x, dy, { builder }] = [context.input(0), context.input("grad"), context];
    const pool = poolOf(context, rank, x.dimensions);
    checkDimensions("grad", dy.dimensions, outputOf(pool));
    const first = createScalarGeComputation(dy.dtype, builder);
    return selectAndScatter(
      convertElementType(x, dy.dtype),
      first,
      ...windowOf(pool),
      dy,
      scalarLike(dy, 0),
      SUM.computation(dy.dtype, builder),
    );
  };

const avgPoolGrad =
  (rank: number): XlaOpKernel =>
  (context) => {
    const pool = poolOf(context, rank, sizesInput(context, 0));
    checkDimensions("grad", context.inputShape("grad"), outputOf(pool));
    const padding = pool.map((sliding) => {
      const [low, high] = backwardPadding(sliding);
      return { low, high, interior: sliding.stride - 1 };
    });
    return precisely((dy) =>
      reduceWindowWith(SUM, pad(averaged(dy, pool), scalarLike(dy, 0), padding), windowOf(pool)[0], [], []),
    )(context.input("grad"));
  };

const maxPoolWithArgmax: XlaOpKernel = (context) => {
  const [x, { builder }] = [context.input(0), context];
  const pool = poolOf(context, 4, x.dimensions);
  spatialAttr(context, "ksize", formatOf(context, 4));
  spatialAttr(context, "strides", formatOf(context, 4));
  const [, rows, columns] = pool;
  const patches = collapse(patchesOf(x, [rows, columns], minValue(builder, x.dtype)), [3, 4]);
  const inWindow = argExtreme(patches, 3, true);
  const at = (axis: number) => positions(builder, inWindow.dimensions, axis);
  const coordinate = (axis: number, offset: XlaOp) =>
    max(add(mul(at(axis), pool[axis].stride), sub(offset, pool[axis].padding[0])), 0);
  const image = context.boolAttr("include_batch_in_index") ? at(0) : scalarLike(inWindow, 0);
  const index = [image, coordinate(1, div(inWindow, columns.size)), coordinate(2, rem(inWindow, columns.size)), at(3)]
    .map((value) => convertElementType(value, context.expectedOutputType(1)))
    .reduce((outer, inner, axis) => add(mul(outer, x.dimensions[axis]), inner));
  return [reduceWindowWith(MAXIMUM, x, ...windowOf(pool)), index];
};

/** The windows of an NHWC array, padded with zeros, by the node's `strides` and `rates`. */
function paddedPatches(context: XlaOpKernelContext, x: XlaOp, sizes: Dimensions): XlaOp {
  const format = formatOf(context, 4);
  checkRank("the input", x, 4);
  const [strides, rates] = [spatialAttr(context, "strides", format), spatialAttr(context, "rates", format)];
  const slidings = format.spatial.map((axis, i) =>
    slidingOf(context, 4, axis, { input: x.dimensions[axis], size: sizes[i], stride: strides[i], dilation: rates[i] }),
  );
  return patchesOf(x, slidings, scalarLike(x, 0));
}

const dilation2D: XlaOpKernel = (context) => {
  const [x, filter] = [context.input(0), context.input("filter")];
  checkRank("the filter", filter, 3);
  const patches = paddedPatches(context, x, filter.dimensions);
  checkDimensions("the filter", filter.dimensions, patches.dimensions.slice(3));
  const inside = paddedPatches(context, filled(x.builder, "pred", x.dimensions, true), filter.dimensions);
  const sums = select(inside, add(patches, filter, [3, 4, 5]), finiteLimit(x.builder, x.dtype, -1));
  return reduceWith(MAXIMUM, sums, [3, 4]);
};

export const poolingKernels: Kernels = {
  AvgPool: avgPool(4),
  AvgPool3D: avgPool(5),
  AvgPool3DGrad: avgPoolGrad(5),
  AvgPoolGrad: avgPoolGrad(4),
  Dilation2D: dilation2D,
  ExtractImagePatches: (context) => {
    const sizes = spatialAttr(context, "ksizes", formatOf(context, 4));
    return collapse(paddedPatches(context, context.input(0), sizes), [3, 4, 5]);
  },
  MaxPool: maxPool(4),
  MaxPool3D: maxPool(5),
  MaxPool3DGrad: maxPoolGrad(5),
  MaxPoolGrad: maxPoolGrad(4),
  MaxPoolGradV2: maxPoolGrad(4),
  MaxPoolV2: maxPool(4),
  MaxPoolWithArgmax: maxPoolWithArgmax,
};
