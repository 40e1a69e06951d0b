// Non-max suppression that gives as many boxes as it keeps. That is a shape, so it is worked out on the host.
import type { XlaOp } from "@hloom/hlo";
import { constantR0, constantR1 } from "@hloom/hlo/ops";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { numbersOf } from "./lib/arrays.js";
import { checkDimensions, checkRange, checkRank, type Kernels } from "./lib/checks.js";
import { shapingInput } from "./lib/partial-constants.js";

const { fround, min, max } = Math;
const LOWEST_F32 = -(2 - 2 ** -23) * 2 ** 127;

type Overlap = (a: number, b: number) => number;

interface Limits {
  readonly overlap: number;
  readonly score?: number;
  /** If positive, an overlap lowers a box's score, and does not strike it out. */
  readonly sigma?: number;
}

interface Candidate {
  readonly index: number;
  score: number;
  /** How many of the chosen boxes have lowered its score already. */
  compared: number;
}

const numbers = (context: XlaOpKernelContext, name: string): number[] => numbersOf(shapingInput(context, name));

function scalar(context: XlaOpKernelContext, name: string): number {
  checkRank(name, context.input(name), 0);
  return numbers(context, name)[0];
}

/** In f32, step by step as TensorFlow does, since an overlap is compared with a threshold. */
function intersectionOverUnion(context: XlaOpKernelContext): Overlap {
  checkDimensions("boxes", context.inputShape("boxes"), [...context.inputShape("scores"), 4]);
  const corners = numbers(context, "boxes");
  const low = (box: number, axis: number) => min(corners[4 * box + axis], corners[4 * box + axis + 2]);
  const high = (box: number, axis: number) => max(corners[4 * box + axis], corners[4 * box + axis + 2]);
  const length = (a: number, b: number, axis: number) =>
    max(fround(min(high(a, axis), high(b, axis)) - max(low(a, axis), low(b, axis))), 0);
  const shared = (a: number, b: number) => fround(length(a, b, 0) * length(a, b, 1));
  return (a, b) => {
    const both = shared(a, b);
    return both > 0 ? fround(both / fround(fround(shared(a, a) + shared(b, b)) - both)) : 0;
  };
}

const worstFirst = (a: Candidate, b: Candidate): number => a.score - b.score || b.index - a.index;

function choose(context: XlaOpKernelContext, overlapOf: Overlap, limits: Limits): Candidate[] {
  const { overlap: overlapLimit, score: scoreLimit = LOWEST_F32, sigma = 0 } = limits;
  checkRank("scores", context.input("scores"), 1);
  const size = scalar(context, "max_output_size");
  const queue = numbers(context, "scores")
    .map((score, index) => ({ index, score, compared: 0 }))
    .filter(({ score }) => score > scoreLimit)
    .sort(worstFirst);
  const chosen: Candidate[] = [];
  for (let next = queue.pop(); next && chosen.length < size; next = queue.pop()) {
    const [candidate, before] = [next, next.score];
    for (let i = chosen.length - 1; i >= candidate.compared && candidate.score > scoreLimit; i--) {
      const overlap = overlapOf(candidate.index, chosen[i].index);
      if (sigma > 0) candidate.score = fround(candidate.score * fround(Math.exp((-0.5 / sigma) * overlap * overlap)));
      else if (overlap > overlapLimit) candidate.score = -Infinity;
    }
    candidate.compared = chosen.length;
    if (candidate.score === before) chosen.push(candidate);
    else if (candidate.score > scoreLimit)
      queue.splice(queue.findLastIndex((other) => worstFirst(other, candidate) < 0) + 1, 0, candidate);
  }
  return chosen;
}

/** The indices, the scores, and how many they are. Each version of the op has more inputs than the one before. */
export function selectBoxes(context: XlaOpKernelContext, version: number): XlaOp[] {
  const overlap = version < 2 ? context.floatAttr("iou_threshold") : scalar(context, "iou_threshold");
  const chosen = choose(context, intersectionOverUnion(context), {
    overlap: checkRange("iou_threshold", overlap, 0, 1),
    score: version < 3 ? undefined : scalar(context, "score_threshold"),
    sigma: version < 5 ? undefined : checkRange("soft_nms_sigma", scalar(context, "soft_nms_sigma"), 0),
  });
  const scores = chosen.map(({ score }) => score);
  return [
    indicesOf(context, chosen),
    constantR1(context.builder, context.inputType("scores"), scores),
    constantR0(context.builder, "s32", chosen.length),
  ];
}

const indicesOf = ({ builder }: XlaOpKernelContext, chosen: readonly Candidate[]): XlaOp =>
  constantR1(
    builder,
    "s32",
    chosen.map(({ index }) => index),
  );

const withOverlaps: XlaOpKernel = (context) => {
  const [count] = context.inputShape("scores");
  checkDimensions("overlaps", context.inputShape("overlaps"), [count, count]);
  const overlaps = numbers(context, "overlaps");
  const limits = { overlap: scalar(context, "overlap_threshold"), score: scalar(context, "score_threshold") };
  return indicesOf(
    context,
    choose(context, (a, b) => overlaps[a * count + b], limits),
  );
};

export const selectionKernels: Kernels = {
  NonMaxSuppression: (context) => selectBoxes(context, 1)[0],
  NonMaxSuppressionV2: (context) => selectBoxes(context, 2)[0],
  NonMaxSuppressionV3: (context) => selectBoxes(context, 3)[0],
  NonMaxSuppressionWithOverlaps: withOverlaps,
};
