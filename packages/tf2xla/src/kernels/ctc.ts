// CTC decoding. How many labels it finds is a shape, so it is worked out on the host.
import type { XlaOp } from "@hloom/hlo";
import { constantR1 } from "@hloom/hlo/ops";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { numbersOf, table } from "./lib/arrays.js";
import { checkDimensions, checkRange, checkRank, type Kernels, tabulate, toAxis } from "./lib/checks.js";
import { shapingInput } from "./lib/partial-constants.js";

interface Path {
  readonly labels: readonly number[];
  readonly score: number;
}

/** For each example of the batch, the logits at each of its times. */
function sequencesOf(context: XlaOpKernelContext): number[][][] {
  checkRank("the inputs", context.input("inputs"), 3);
  const [times, batch, classes] = context.inputShape("inputs");
  checkRange("the number of classes", classes, 1);
  checkDimensions("sequence_length", context.inputShape("sequence_length"), [batch]);
  const logits = numbersOf(shapingInput(context, "inputs"));
  return numbersOf(shapingInput(context, "sequence_length")).map((length, example) =>
    tabulate(checkRange("each sequence_length", length, 0, times), (time) => {
      const start = (time * batch + example) * classes;
      return logits.slice(start, start + classes);
    }),
  );
}

/** From the paths of each example: the indices, values and shape of a sparse tensor for each rank, and the scores. */
function outputsOf(context: XlaOpKernelContext, decoded: readonly (readonly Path[])[], count: number): XlaOp[] {
  const { builder } = context;
  const ranks = tabulate(count, (rank) => decoded.map((paths) => paths[rank].labels));
  const indices = ranks.map((rows) => rows.flatMap((labels, row) => labels.flatMap((_, column) => [row, column])));
  const longest = (rows: readonly (readonly number[])[]) => rows.reduce((most, row) => Math.max(most, row.length), 0);
  const scores = decoded.flatMap((paths) => paths.map(({ score }) => score));
  return [
    ...indices.map((pairs) => table(builder, "s64", [pairs.length / 2, 2], pairs)),
    ...ranks.map((rows) => constantR1(builder, "s64", rows.flat())),
    ...ranks.map((rows) => constantR1(builder, "s64", [rows.length, longest(rows)])),
    table(builder, context.inputType("inputs"), [decoded.length, count], scores),
  ];
}

const withoutRepeats = (labels: readonly number[]): number[] => labels.filter((label, i) => label !== labels[i - 1]);
const largestAt = (logits: readonly number[]): number =>
  logits.reduce((best, logit, i) => (logit > logits[best] ? i : best), 0);

const greedy: XlaOpKernel = (context) => {
  const sequences = sequencesOf(context);
  const blank = toAxis("blank_index", context.intAttr("blank_index"), context.inputShape("inputs")[2]);
  const decoded = sequences.map((steps) => {
    const best = steps.map(largestAt);
    const labels = context.boolAttr("merge_repeated") ? withoutRepeats(best) : best;
    const score = best.reduce((total, label, time) => total - steps[time][label], 0);
    return [{ labels: labels.filter((label) => label !== blank), score }];
  });
  return outputsOf(context, decoded, 1);
};

/** Logarithms of the chance of a prefix: that it ends in a blank, that it ends in its last label, and their sum. */
interface Chance {
  readonly blank: number;
  readonly label: number;
  readonly total: number;
}

interface Prefix {
  readonly parent?: Prefix;
  readonly label: number;
  readonly children: Map<number, Prefix>;
  before: Chance;
  now: Chance;
}

const NEVER: Chance = { blank: -Infinity, label: -Infinity, total: -Infinity };
const isInBeam = (prefix: Prefix | undefined): prefix is Prefix => (prefix?.now.total ?? -Infinity) > -Infinity;
const logAdd = (a: number, b: number): number =>
  Math.min(a, b) === -Infinity ? Math.max(a, b) : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
/** A label that repeats is a new one only after a blank. */
const chanceToExtend = ({ label, before }: Prefix, next: number): number =>
  label === next ? before.blank : before.total;

/** Takes the beam, best first, one time further. The last class is the blank. */
function advance(beam: readonly Prefix[], logits: readonly number[], width: number): Prefix[] {
  const normalizer = logits.reduce(logAdd);
  const chances = logits.map((logit) => logit - normalizer);
  for (const prefix of beam) prefix.before = prefix.now;
  for (const prefix of beam) {
    const { parent, before } = prefix;
    const arrives = isInBeam(parent) ? chanceToExtend(parent, prefix.label) : -Infinity;
    const label = parent ? logAdd(before.label, arrives) + chances[prefix.label] : -Infinity;
    const blank = before.total + chances[chances.length - 1];
    prefix.now = { blank, label, total: logAdd(blank, label) };
  }
  const next = beam.toSorted((a, b) => b.now.total - a.now.total);
  const fits = (total: number) => total > (next.length < width ? -Infinity : next[width - 1].now.total);
  for (const parent of beam) {
    if (!fits(parent.before.total)) continue;
    for (let label = 0; label < chances.length - 1; label++) {
      const known = parent.children.get(label);
      if (isInBeam(known)) continue;
      const total = chances[label] + chanceToExtend(parent, label);
      if (!fits(total)) {
        if (known) Object.assign(known, { before: NEVER });
        continue;
      }
      const child: Prefix = known ?? { parent, label, children: new Map(), before: NEVER, now: NEVER };
      parent.children.set(label, child);
      child.now = { blank: -Infinity, label: total, total };
      for (const dropped of next.splice(width - 1)) dropped.now = NEVER;
      next.splice(next.findLastIndex(({ now }) => now.total >= total) + 1, 0, child);
    }
  }
  return next;
}

const beamSearch: XlaOpKernel = (context) => {
  const width = context.intAttr("beam_width");
  const count = checkRange("top_paths", context.intAttr("top_paths"), 1, width);
  const decoded = sequencesOf(context).map((steps) => {
    const root: Prefix = { label: -1, children: new Map(), before: NEVER, now: { ...NEVER, blank: 0, total: 0 } };
    const beam = steps.reduce((prefixes, logits) => advance(prefixes, logits, width), [root]);
    checkRange("top_paths", count, 1, beam.length);
    return beam.slice(0, count).map((last): Path => {
      const labels: number[] = [];
      for (let prefix = last; prefix.parent; prefix = prefix.parent) labels.unshift(prefix.label);
      return { labels: context.boolAttr("merge_repeated") ? withoutRepeats(labels) : labels, score: last.now.total };
    });
  });
  return outputsOf(context, decoded, count);
};

export const ctcKernels: Kernels = { CTCBeamSearchDecoder: beamSearch, CTCGreedyDecoder: greedy };
