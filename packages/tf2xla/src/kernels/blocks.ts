import type { XlaOp } from "@hloom/hlo";
import { reshape, scalarLike, slice, transpose } from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { inversePermutation, padWith } from "./lib/arrays.js";
import {
  checkRange,
  checkRank,
  type Kernels,
  mismatch,
  pairsInput,
  perAxisInput,
  range,
  tabulate,
} from "./lib/checks.js";
import { formatOf } from "./lib/windows.js";

function divided(what: string, size: number, block: number): number {
  if (size % block !== 0) throw mismatch(what, `a multiple of ${block}`, size);
  return size / block;
}

function blocksOf(context: XlaOpKernelContext): number[] {
  const blocks = context.hasAttr("block_size")
    ? tabulate(2, () => context.intAttr("block_size"))
    : perAxisInput(context, "block_shape");
  checkRank("the input", context.input(0), blocks.length + 1, Infinity);
  return blocks.map((block) => checkRange("each block size", block, 1));
}

/** From [batch, outer 1, block 1, outer 2, block 2, ...rest] to [...blocks, batch, ...outers, ...rest]. */
const blocksFirst = (count: number, rank: number): number[] => [
  ...tabulate(count, (i) => 2 * i + 2),
  0,
  ...tabulate(count, (i) => 2 * i + 1),
  ...range(rank - count - 1, 2 * count + 1),
];

const spaceToBatch: XlaOpKernel = (context) => {
  const [input, blocks] = [context.input(0), blocksOf(context)];
  const pairs = pairsInput(context, "paddings", blocks.length);
  const x = padWith(
    input,
    scalarLike(input, 0),
    tabulate(input.rank, (axis) => pairs[axis - 1] ?? [0, 0]),
  );
  const [batch, rest] = [x.dimensions[0], x.dimensions.slice(blocks.length + 1)];
  const outer = blocks.map((block, i) => divided(`axis ${i + 1}, padded,`, x.dimensions[i + 1], block));
  const cut = reshape(x, [batch, ...outer.flatMap((size, i) => [size, blocks[i]]), ...rest]);
  return reshape(transpose(cut, blocksFirst(blocks.length, x.rank)), [batch * elementCount(blocks), ...outer, ...rest]);
};

const batchToSpace: XlaOpKernel = (context) => {
  const [x, blocks] = [context.input(0), blocksOf(context)];
  const crops = pairsInput(context, "crops", blocks.length);
  const batch = divided("the batch", x.dimensions[0], elementCount(blocks));
  const cut = reshape(x, [...blocks, batch, ...x.dimensions.slice(1)]);
  const sizes = x.dimensions.map((size, axis) => size * (blocks[axis - 1] ?? 1)).with(0, batch);
  const whole = reshape(transpose(cut, inversePermutation(blocksFirst(blocks.length, x.rank))), sizes);
  return slice(
    whole,
    sizes.map((_, axis) => crops[axis - 1]?.[0] ?? 0),
    sizes.map((size, axis) => size - (crops[axis - 1]?.[1] ?? 0)),
  );
};

/** A kernel that is written for NHWC and serves NCHW too. */
const channelsLast =
  (formula: (x: XlaOp, block: number) => XlaOp): XlaOpKernel =>
  (context) => {
    const [x, block] = [context.input(0), context.intAttr("block_size")];
    checkRank("the input", x, 4);
    const { spatial, feature } = formatOf(context, 4);
    const order = [0, ...spatial, feature];
    return transpose(formula(transpose(x, order), block), inversePermutation(order));
  };

const swapMiddle = (x: XlaOp): XlaOp => transpose(x, [0, 1, 3, 2, 4, 5]);

/** Ops that trade the size of an image for batch or depth. */
export const blockKernels: Kernels = {
  BatchToSpace: batchToSpace,
  BatchToSpaceND: batchToSpace,
  DepthToSpace: channelsLast((x, block) => {
    const [batch, height, width, channels] = x.dimensions;
    const depth = divided("the depth", channels, block * block);
    return reshape(swapMiddle(reshape(x, [batch, height, width, block, block, depth])), [
      batch,
      height * block,
      width * block,
      depth,
    ]);
  }),
  SpaceToBatch: spaceToBatch,
  SpaceToBatchND: spaceToBatch,
  SpaceToDepth: channelsLast((x, block) => {
    const [batch, height, width, depth] = x.dimensions;
    const [rows, columns] = [divided("the height", height, block), divided("the width", width, block)];
    return reshape(swapMiddle(reshape(x, [batch, rows, block, columns, block, depth])), [
      batch,
      rows,
      columns,
      block * block * depth,
    ]);
  }),
};
