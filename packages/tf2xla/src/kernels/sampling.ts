import type { XlaOp } from "@hloom/hlo";
import {
  add,
  and,
  broadcastInDim,
  ceil,
  clamp,
  convertElementType,
  div,
  eq,
  floor,
  ge,
  gt,
  le,
  lt,
  mul,
  neg,
  rem,
  reshape,
  round,
  select,
  sub,
  zero,
  zerosLike,
} from "@hloom/hlo/ops";
import type { XlaOpKernel } from "./context.js";
import { elementAt, positions } from "./lib/arrays.js";
import { spread } from "./lib/broadcasting.js";
import {
  checkDimensions,
  checkLength,
  checkRange,
  checkRank,
  choiceAttr,
  type Kernels,
  perAxisInput,
  sizesInput,
} from "./lib/checks.js";
import { gatherAlong } from "./lib/indexing.js";

/** The pixels of NHWC `images` at whole coordinates, which are clamped. The channels come last. */
function pixelsAt(images: XlaOp, image: XlaOp, y: XlaOp, x: XlaOp): XlaOp {
  const [batch, height, width, channels] = images.dimensions;
  const whole = (coordinate: XlaOp, size: number) => convertElementType(clamp(0, coordinate, size - 1), "s32");
  const flat = add(mul(add(mul(whole(image, batch), height), whole(y, height)), width), whole(x, width));
  return gatherAlong(reshape(images, [batch * height * width, channels]), flat, 0);
}

const perChannel = (x: XlaOp, pixels: XlaOp): XlaOp => spread(x, pixels, [x.rank]);
const between = (low: number, x: XlaOp, high: number): XlaOp => and(ge(x, low), le(x, high));

function interpolated(read: (y: XlaOp, x: XlaOp) => XlaOp, y: XlaOp, x: XlaOp): XlaOp {
  const along = (coordinate: XlaOp, at: (whole: XlaOp) => XlaOp) => {
    const start = at(floor(coordinate));
    return add(
      start,
      mul(
        sub(at(ceil(coordinate)), start),
        perChannel(convertElementType(sub(coordinate, floor(coordinate)), start.dtype), start),
      ),
    );
  };
  return along(y, (row) => along(x, (column) => read(row, column)));
}

const cropAndResize: XlaOpKernel = (context) => {
  const [images, boxes] = [convertElementType(context.input("image"), "f32"), context.input("boxes")];
  checkRank("the image", images, 4);
  checkRank("box_ind", context.input("box_ind"), 1);
  const [count] = context.inputShape("box_ind");
  checkDimensions("boxes", boxes.dimensions, [count, 4]);
  const crop = perAxisInput(context, "crop_size").map((size) => checkRange("each of crop_size", size, 1));
  checkLength("crop_size", crop, 2);
  const grid = [count, ...crop];
  const perBox = (x: XlaOp) => broadcastInDim(x, grid, [0]);
  const last = [images.dimensions[1] - 1, images.dimensions[2] - 1];
  const [y, x] = crop.map((size, i) => {
    const [start, end] = [elementAt(boxes, 1, i), elementAt(boxes, 1, i + 2)];
    if (size === 1) return perBox(mul(mul(add(start, end), 0.5), last[i]));
    const step = div(mul(sub(end, start), last[i]), size - 1);
    return add(perBox(mul(start, last[i])), mul(positions(context.builder, grid, i + 1, "f32"), perBox(step)));
  });
  const read = (row: XlaOp, column: XlaOp) => pixelsAt(images, perBox(context.input("box_ind")), row, column);
  const pixels = context.stringAttr("method") === "nearest" ? read(round(y), round(x)) : interpolated(read, y, x);
  return select(
    perChannel(and(between(0, y, last[0]), between(0, x, last[1])), pixels),
    pixels,
    context.floatAttr("extrapolation_value"),
  );
};

/** Brings a coordinate back into an image of `size`. */
const FILL_MODES = {
  CONSTANT: (x: XlaOp) => x,
  NEAREST: (x: XlaOp, size: number) => clamp(0, x, size - 1),
  REFLECT: (x: XlaOp, size: number) => {
    const turn = rem(x, 2 * size);
    const below = select(lt(turn, -size), add(turn, 2 * size), sub(-1, turn));
    return clamp(0, select(lt(x, 0), below, select(ge(turn, size), sub(2 * size - 1, turn), turn)), size - 1);
  },
  WRAP: (x: XlaOp, size: number) => {
    if (size <= 1) return zerosLike(x);
    const turns = (distance: XlaOp) => mul(floor(div(distance, size - 1)), size);
    return clamp(
      0,
      select(lt(x, 0), add(x, add(turns(neg(x)), size)), select(gt(x, size - 1), sub(x, turns(x)), x)),
      size - 1,
    );
  },
};

/** Each row of `transforms` maps a point of the output to one of the input. */
const projectiveTransform: XlaOpKernel = (context) => {
  const [given, transforms, { builder }] = [context.input("images"), context.input("transforms"), context];
  checkRank("the images", given, 4);
  const images = given.dtype === "f64" ? given : convertElementType(given, "f32");
  const [batch, height, width] = images.dimensions;
  checkDimensions("transforms", transforms.dimensions, [transforms.dimensions[0] === 1 ? 1 : batch, 8]);
  const grid = [batch, ...sizesInput(context, "output_shape")];
  checkLength("output_shape", grid.slice(1), 2);
  const entry = (i: number) => broadcastInDim(elementAt(transforms, 1, i), grid, [0]);
  const linear = (i: number) =>
    add(mul(entry(i), positions(builder, grid, 2, "f32")), mul(entry(i + 1), positions(builder, grid, 1, "f32")));
  const projection = add(linear(6), 1);
  const refold = FILL_MODES[choiceAttr(context, "fill_mode", ["CONSTANT", "NEAREST", "REFLECT", "WRAP"])];
  const [x, y] = [width, height].map((size, i) => refold(div(add(linear(3 * i), entry(3 * i + 2)), projection), size));
  const fillValue = context.numInputs > 3 ? reshape(context.input("fill_value"), []) : zero(builder, "f32");
  const fill = convertElementType(convertElementType(fillValue, given.dtype), images.dtype);
  const read = (row: XlaOp, column: XlaOp) => {
    const pixels = pixelsAt(images, positions(builder, grid, 0), row, column);
    return select(perChannel(and(between(0, row, height - 1), between(0, column, width - 1)), pixels), pixels, fill);
  };
  const nearest = choiceAttr(context, "interpolation", ["NEAREST", "BILINEAR"]) === "NEAREST";
  const pixels = nearest ? read(round(y), round(x)) : interpolated(read, y, x);
  return convertElementType(select(perChannel(eq(projection, 0), pixels), fill, pixels), given.dtype);
};

/** Ops on boxes, and on coordinates that are known only at run time. */
export const samplingKernels: Kernels = {
  CropAndResize: cropAndResize,
  ImageProjectiveTransformV2: projectiveTransform,
  ImageProjectiveTransformV3: projectiveTransform,
};
