import type { XlaOp } from "@hloom/hlo";
import {
  add,
  broadcastInDim,
  conj,
  convertElementType,
  dynamicSlice,
  ge,
  padInDim,
  rem,
  reshape,
  rev,
  scalarLike,
  select,
  sub,
  transpose,
} from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import {
  concat,
  elementAt,
  flatten,
  inversePermutation,
  numbersOf,
  padWith,
  part,
  positions,
  stack,
} from "./lib/arrays.js";
import { broadcastTo } from "./lib/broadcasting.js";
import {
  axesExcept,
  checkDimensions,
  checkLength,
  checkRange,
  choiceAttr,
  type Kernels,
  mismatch,
  pairsInput,
  perAxisInput,
  pick,
  range,
  sizesInput,
  tabulate,
  toAxis,
} from "./lib/checks.js";
import { gatherAlong } from "./lib/indexing.js";
import { indexOp } from "./lib/partial-constants.js";

const concatKernel =
  (axisName: string): XlaOpKernel =>
  (context) => {
    const values = context.inputList("values");
    return concat(values, toAxis("the axis", context.constantInputAsInt(axisName), values[0].rank));
  };

const pack: XlaOpKernel = (context) => {
  const values = context.inputList("values");
  for (const [i, value] of values.entries()) checkDimensions(`input ${i}`, value.dimensions, values[0].dimensions);
  return stack(values, toAxis("axis", context.intAttr("axis"), values[0].rank + 1));
};

const unpack: XlaOpKernel = (context) => {
  const [x, count] = [context.input(0), context.intAttr("num")];
  const axis = toAxis("axis", context.intAttr("axis"), x.rank);
  if (x.dimensions[axis] !== count) throw mismatch(`axis ${axis}`, `of size num (${count})`, x.dimensions[axis]);
  return tabulate(count, (i) => elementAt(x, axis, i));
};

const split: XlaOpKernel = (context) => {
  const [x, count] = [context.input("value"), context.intAttr("num_split")];
  const axis = toAxis("split_dim", context.constantInputAsInt("split_dim"), x.rank);
  const size = x.dimensions[axis] / count;
  if (!Number.isInteger(size)) throw mismatch(`axis ${axis}`, `a multiple of num_split (${count})`, x.dimensions[axis]);
  return tabulate(count, (i) => part(x, axis, i * size, (i + 1) * size));
};

const splitV: XlaOpKernel = (context) => {
  const [x, given] = [context.input("value"), context.constantInputAsInts("size_splits")];
  const axis = toAxis("split_dim", context.constantInputAsInt("split_dim"), x.rank);
  checkLength("size_splits", given, context.intAttr("num_split"));
  const rest = given.reduce((left, size) => left - Math.max(size, 0), x.dimensions[axis]);
  const unknown = given.indexOf(-1);
  const sizes = unknown < 0 ? given : given.with(unknown, rest);
  if (sizes.some((size) => size < 0) || (unknown < 0 && rest !== 0)) {
    throw mismatch("size_splits", `sizes that add up to ${x.dimensions[axis]}, with at most one -1`, `[${given}]`);
  }
  let end = 0;
  return sizes.map((size) => {
    end += size;
    return part(x, axis, end - size, end);
  });
};

const tile: XlaOpKernel = (context) => {
  const [x, multiples] = [context.input(0), sizesInput(context, 1)];
  checkLength("multiples", multiples, x.rank);
  const tiled = x.dimensions.map((size, axis) => size * multiples[axis]);
  if (x.dimensions.every((size, axis) => size === 1 || multiples[axis] === 1)) return broadcastTo(x, tiled);
  const interleaved = x.dimensions.flatMap((size, axis) => [multiples[axis], size]);
  return reshape(
    broadcastInDim(
      x,
      interleaved,
      tabulate(x.rank, (axis) => 2 * axis + 1),
    ),
    tiled,
  );
};

const padKernel: XlaOpKernel = (context) => {
  const x = context.input(0);
  const value = context.numInputs > 2 ? context.input(2) : scalarLike(x, 0);
  return padWith(x, value, pairsInput(context, "paddings", x.rank));
};

/** How many elements at each edge a mirror leaves out. */
const mirrorEdge = (context: XlaOpKernelContext) =>
  choiceAttr(context, "mode", ["REFLECT", "SYMMETRIC"]) === "REFLECT" ? 1 : 0;

const mirrorPad: XlaOpKernel = (context) => {
  const [input, edge] = [context.input(0), mirrorEdge(context)];
  return pairsInput(context, "paddings", input.rank).reduce((x, [low, high], axis) => {
    if (low + high === 0) return x;
    const size = x.dimensions[axis];
    checkRange(`the padding of axis ${axis}`, Math.max(low, high), 0, size - edge);
    const mirror = (start: number, count: number) => rev(part(x, axis, start, start + count), [axis]);
    return concat([mirror(edge, low), x, mirror(size - edge - high, high)], axis);
  }, input);
};

const mirrorPadGrad: XlaOpKernel = (context) => {
  const [input, edge] = [context.input(0), mirrorEdge(context)];
  return pairsInput(context, "paddings", input.rank).reduce((x, [low, high], axis) => {
    if (low + high === 0) return x;
    const size = x.dimensions[axis] - low - high;
    checkRange(`the padding of axis ${axis}`, Math.max(low, high), 0, size - edge);
    const folded = (start: number, count: number, to: number) =>
      padInDim(rev(part(x, axis, start, start + count), [axis]), scalarLike(x, 0), axis, to, size - to - count);
    return add(add(part(x, axis, low, low + size), folded(0, low, edge)), folded(low + size, high, size - edge - high));
  }, input);
};

const reverseSequence: XlaOpKernel = (context) => {
  const [x, lengths] = [context.input(0), convertElementType(context.input(1), "s32")];
  const leading = ["batch_dim", "seq_dim"].map((name) => toAxis(name, context.intAttr(name), x.rank));
  if (leading[0] === leading[1]) throw mismatch("batch_dim and seq_dim", "different", leading[0]);
  const sizes = pick(x.dimensions, leading);
  checkDimensions("seq_lengths", lengths.dimensions, sizes.slice(0, 1));
  const steps = positions(context.builder, sizes, 1);
  const mirrored = sub(sub(lengths, 1), steps, [0]);
  const order = [...leading, ...axesExcept(x.rank, leading)];
  const reversed = gatherAlong(transpose(x, order), select(ge(mirrored, 0), mirrored, steps), 1, 1);
  return transpose(reversed, inversePermutation(order));
};

const roll: XlaOpKernel = (context) => {
  const input = context.input("input");
  checkDimensions("shift", context.inputShape("shift"), context.inputShape("axis"));
  const axes = perAxisInput(context, "axis").map((axis) => toAxis("each axis", axis, input.rank));
  if (elementCount(input.dimensions) === 0) return input;
  const known = context.tryConstantInput("shift");
  const shifts = known && numbersOf(known);
  return axes.reduce((x, axis, i) => {
    const size = x.dimensions[axis];
    if (shifts) {
      const cut = (size - (shifts[i] % size)) % size;
      return cut === 0 ? x : concat([part(x, axis, cut, size), part(x, axis, 0, cut)], axis);
    }
    const shift = elementAt(flatten(context.input("shift")), 0, i);
    const cut = rem(sub(size, rem(shift, size)), size);
    const starts = tabulate(x.rank, (j) => indexOp(x.builder, j === axis ? cut : 0));
    return dynamicSlice(concat([x, x], axis), starts, x.dimensions);
  }, input);
};

function transposed(context: XlaOpKernelContext): XlaOp {
  const x = context.input(0);
  return transpose(
    x,
    perAxisInput(context, 1).map((axis) => toAxis("each of perm", axis, x.rank)),
  );
}

export const dataMovementKernels: Kernels = {
  Concat: concatKernel("concat_dim"),
  ConcatV2: concatKernel("axis"),
  ConjugateTranspose: (context) => conj(transposed(context)),
  MirrorPad: mirrorPad,
  MirrorPadGrad: mirrorPadGrad,
  Pack: pack,
  Pad: padKernel,
  PadV2: padKernel,
  Reverse: (context) => {
    const [x, flags] = [context.input(0), numbersOf(context.constantInput(1))];
    checkLength("dims", flags, x.rank);
    return rev(
      x,
      range(x.rank).filter((axis) => flags[axis]),
    );
  },
  ReverseSequence: reverseSequence,
  ReverseV2: (context) => {
    const x = context.input(0);
    return rev(
      x,
      perAxisInput(context, 1).map((axis) => toAxis("each axis", axis, x.rank)),
    );
  },
  Roll: roll,
  Split: split,
  SplitV: splitV,
  Tile: tile,
  Transpose: transposed,
  Unpack: unpack,
};
