import type { XlaOp } from "@hloom/hlo";
import {
  add,
  and,
  clamp,
  convertElementType,
  div,
  dynamicUpdateSlice,
  eq,
  exp,
  ge,
  gt,
  le,
  lt,
  max,
  min,
  mul,
  not,
  or,
  reshape,
  scalarLike,
  select,
  sub,
  topK,
  transpose,
  zero,
} from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { rounded } from "./lib/adapters.js";
import { elementAt, filled, firstAndSecond, padWith, positions, stack, widened } from "./lib/arrays.js";
import { broadcastTo, spread } from "./lib/broadcasting.js";
import { checkDimensions, checkRange, checkRank, type Kernels, range, tabulate } from "./lib/checks.js";
import { gatherAlong } from "./lib/indexing.js";
import { forEachIndex } from "./lib/loops.js";
import { argExtreme, sum } from "./lib/monoids.js";
import { selectBoxes } from "./selection.js";

/** The intersection over the union of each of [..., n, 4] `boxes` with the one at `chosen`. */
function overlaps(boxes: XlaOp, chosen: XlaOp): XlaOp {
  const axis = chosen.rank;
  const ofChosen = (x: XlaOp) => spread(gatherAlong(x, chosen, axis, axis), x, [axis]);
  const [vertical, horizontal] = [0, 1].map((i) => {
    const ends = [elementAt(boxes, axis + 1, i), elementAt(boxes, axis + 1, i + 2)];
    const [low, high] = [min(ends[0], ends[1]), max(ends[0], ends[1])];
    const shared = sub(min(high, ofChosen(high)), max(low, ofChosen(low)));
    return { length: sub(high, low), shared: max(shared, 0) };
  });
  const [areas, shared] = [mul(vertical.length, horizontal.length), mul(vertical.shared, horizontal.shared)];
  return select(gt(shared, 0), div(shared, sub(add(areas, ofChosen(areas)), shared)), 0);
}

function scalarInput(context: XlaOpKernelContext, name: string): XlaOp {
  checkRank(name, context.input(name), 0);
  return widened(context.input(name));
}

/**
 * Each step takes the best box that is left along the last axis of `scores`, and strikes out those that overlap it or,
 * with a positive `sigma`, lowers their scores instead. Gives the indices and the scores, both -1 when none is left.
 */
function suppress(context: XlaOpKernelContext, boxes: XlaOp, scores: XlaOp, steps: number, sigma?: XlaOp): XlaOp[] {
  const axis = scores.rank - 1;
  const sizes = scores.dimensions.with(axis, steps);
  const none = [filled(context.builder, "s32", sizes, -1), filled(context.builder, "f32", sizes, -1)];
  if (elementCount(sizes) === 0) return none;
  const [overlapLimit, scoreLimit] = ["iou_threshold", "score_threshold"].map((name) => scalarInput(context, name));
  const candidates = select(gt(scores, scoreLimit), scores, -Infinity);
  const initial = [...none, candidates, boxes, overlapLimit, ...(sigma ? [scores, scoreLimit, sigma] : [])];
  const final = forEachIndex("suppress", steps, initial, (step, [indices, kept, left, ...fixed]) => {
    const [corners, limit, original, least, softness] = fixed;
    // Decay raises a negative score, which TensorFlow notices only once that box's turn has come.
    const best = argExtreme(sigma ? min(left, original) : left, axis, true);
    const score = gatherAlong(left, best, axis, axis);
    const start = [...tabulate(axis, () => zero(step.builder, "s32")), step];
    const record = (all: XlaOp, value: XlaOp) =>
      dynamicUpdateSlice(all, stack([select(gt(score, -Infinity), value, -1)], axis), start);
    const overlap = overlaps(broadcastTo(corners, [...left.dimensions, 4]), best);
    const taken = eq(positions(step.builder, left.dimensions, axis), best, range(axis));
    const recorded = [record(indices, best), record(kept, score)];
    if (!sigma) return [...recorded, select(or(taken, gt(overlap, limit)), -Infinity, left), ...fixed];
    const soft = gt(softness, 0);
    const decayed = mul(left, exp(mul(mul(overlap, select(soft, div(-0.5, softness), 0)), overlap)));
    const stays = and(and(not(taken), gt(decayed, least)), or(le(overlap, limit), soft));
    return [...recorded, select(stays, decayed, -Infinity), ...fixed];
  });
  return final.slice(0, 2);
}

const countFound = (indices: XlaOp): XlaOp => sum(convertElementType(ge(indices, 0), "s32"), [indices.rank - 1]);

const padAxis = (x: XlaOp, axis: number, size: number): XlaOp =>
  padWith(
    x,
    scalarLike(x, 0),
    x.dimensions.map((length, i) => [0, i === axis ? size - length : 0]),
  );

/** The indices, the scores, and how many of them are not padding. */
function nonMaxSuppression(context: XlaOpKernelContext, sigma?: XlaOp): XlaOp[] {
  if (!context.boolAttr("pad_to_max_output_size")) return selectBoxes(context, sigma ? 5 : 4);
  const [boxes, scores] = ["boxes", "scores"].map((name) => widened(context.input(name)));
  checkRank("scores", scores, 1);
  checkDimensions("boxes", boxes.dimensions, [...scores.dimensions, 4]);
  const size = checkRange("max_output_size", context.constantInputAsInt("max_output_size"), 0);
  const [indices, kept] = suppress(context, boxes, scores, Math.min(size, scores.dimensions[0]), sigma);
  return [...[indices, kept].map((x) => padAxis(select(ge(indices, 0), x, 0), 0, size)), countFound(indices)];
}

/** Suppresses within each class, then keeps each image's best. */
const combinedNonMaxSuppression: XlaOpKernel = (context) => {
  const [{ builder }, boxes, scores] = [context, context.input("boxes"), context.input("scores")];
  checkRank("scores", scores, 3);
  const [batch, count, classes] = scores.dimensions;
  const shared = boxes.dimensions[2] === 1;
  checkDimensions("boxes", boxes.dimensions, [batch, count, shared ? 1 : classes, 4]);
  const [perClass, total] = ["max_output_size_per_class", "max_total_size"].map((name) =>
    checkRange(name, context.constantInputAsInt(name), 1),
  );
  const size = context.boolAttr("pad_per_class") ? Math.min(total, perClass * classes) : total;
  const steps = Math.min(perClass, count);
  if (elementCount(scores.dimensions) === 0) {
    const blank = filled(builder, "f32", [batch, size], 0);
    return [filled(builder, "f32", [batch, size, 4], 0), blank, blank, filled(builder, "s32", [batch], 0)];
  }
  const [indices, kept] = suppress(context, transpose(boxes, [0, 2, 1, 3]), transpose(scores, [0, 2, 1]), steps).map(
    (x) => reshape(x, [batch, classes * steps]),
  );
  // As in TensorFlow, an empty place competes with its score of -1, and has the class -1 if it wins.
  const [topScores, places] = firstAndSecond(topK(kept, Math.min(size, classes * steps)));
  const [box, label] = [gatherAlong(indices, places, 1, 1), div(places, steps)];
  const rows = reshape(boxes, [batch, count * boxes.dimensions[2], 4]);
  const corners = gatherAlong(rows, shared ? box : add(mul(box, classes), label), 1, 1);
  const valid = min(countFound(indices), size);
  const listed = lt(positions(builder, places.dimensions, 1), valid, [0]);
  const clipped = context.boolAttr("clip_boxes") ? clamp(0, corners, 1) : corners;
  const outputs = [
    select(spread(and(listed, ge(box, 0)), corners, [2]), clipped, 0),
    select(listed, topScores, 0),
    select(listed, convertElementType(select(ge(box, 0), label, -1), "f32"), 0),
  ];
  return [...outputs.map((x) => padAxis(x, 1, size)), valid];
};

export const suppressionKernels: Kernels = {
  CombinedNonMaxSuppression: combinedNonMaxSuppression,
  NonMaxSuppressionV4: (context) => nonMaxSuppression(context).toSpliced(1, 1),
  NonMaxSuppressionV5: rounded((context) => nonMaxSuppression(context, scalarInput(context, "soft_nms_sigma"))),
};
