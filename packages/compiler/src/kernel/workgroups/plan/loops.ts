import { byteWidth, type DType, elementCount } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { delinearize, type Index } from "../../graph/index-expr.js";
import { Profile } from "../../graph/profile.js";
import { type LoopBody, loopBodyOf } from "../../templates/loop-body.js";
import type { Reduction } from "../../templates/reduction.js";
import type { Stage } from "../../templates/stage.js";
import { mainLoad, strideAlong } from "./strides.js";
import { ENOUGH_WORKGROUPS, planThreads, powerOfTwoBelow, QUAD, type Threads } from "./threads.js";

/** A shorter fold is not worth a barrier. One in a fixed order reads memory less well when shared, so needs more. */
const MIN_SHARED_FOLD = 64;
const MIN_SHARED_ORDERED_FOLD = 1024;
/** In a loop, a fold this short with a few results stays with one thread each, so that one workgroup can run the loop. */
const MAX_FOLD_IN_LOOP = 128;
const FEW_RESULTS = 32;
/** This many threads fill a GPU by themselves. */
const PLENTY_OF_THREADS = 32_768;
/** A thread takes a run of results only if the GPU is still kept busy, and the code stays short. */
const MIN_THREADS_WITH_RUNS = 8192;
const MAX_COST_WITH_RUNS = 100;
/** The neighbours that read one line of memory, and the least that read a whole sector of it. */
const LINE_THREADS = 8;
const SECTOR_WORDS = 8;
/** Where neighbours in a fold are packed into one word, a run of this many reads each word, and their scale, once. */
const PACKED_RUN = 16;
const SUBGROUP_TYPES: readonly DType[] = ["f32", "s32", "u32"];

/** A workgroup makes `results` runs of results, with `team` threads on each. */
export interface Teams {
  readonly results: number;
  readonly team: number;
  /** Whether memory runs along the fold, so that the threads of a team should be neighbours. */
  readonly alongFold: boolean;
  /** How the members' partial results meet. */
  readonly merge: "tree" | "subgroup";
}

/** What a thread takes at a time. Elements that lie side by side are read and written together. */
export interface Runs {
  /** Of neighbouring results. */
  readonly run: number;
  /** Of neighbouring elements of a fold. */
  readonly foldRun: number;
}

/** A thread for each result, or a team of threads when the fold is long. The latter is also the matrix-vector kernel. */
export interface WorkgroupLoopsPlan extends Threads, Runs {
  readonly kind: "loop" | "reduce" | "update";
  readonly teams?: Teams;
}

const innermost = (sizes: readonly number[]): number => sizes.findLast((size) => size > 1) ?? 1;

/** Which way the memory of a fold runs, and how many of its elements make one read. */
export function studyFold({ lowering }: Stage, sizes: readonly number[], reduction: Reduction) {
  const [count, length] = [elementCount(sizes), elementCount(reduction.sizes)];
  const [result, step] = [lowering.probe(count), lowering.probe(length)];
  const at = (output: Index, position: Index) =>
    reduction.element(delinearize(output, sizes), delinearize(position, reduction.sizes));
  const foldStride = strideAlong(length, (position) => at(result, position));
  const alongFold = count === 1 || (foldStride <= 1 && strideAlong(count, (output) => at(output, step)) !== 1);
  const load = mainLoad(at(result, step));
  let foldRun = 1;
  if (load && reduction.monoid && foldStride <= 1)
    foldRun =
      foldStride === 0 ? PACKED_RUN : (QUAD * byteWidth("f32")) / Math.min(byteWidth(load.dtype), byteWidth("f32"));
  while (innermost(reduction.sizes) % foldRun !== 0) foldRun /= 2;
  return { alongFold, foldRun };
}

function runOfResults({ lowering }: Stage, { sizes, reduction, writes }: LoopBody): number {
  if (innermost(sizes) % QUAD !== 0) return 1;
  const [index, position] = [sizes, reduction?.sizes ?? []].map((list) => list.map((size) => lowering.probe(size)));
  const { cost } = new Profile([], [], writes(index, reduction?.element(index, position) ?? []));
  return cost <= MAX_COST_WITH_RUNS && elementCount(sizes) >= QUAD * MIN_THREADS_WITH_RUNS ? QUAD : 1;
}

/** The plans for a fold in teams, one for each size of team, and the size that should be best. */
function teamPlans(stage: Stage, { sizes, reduction }: LoopBody, target: Target) {
  if (!reduction) return undefined;
  const [count, length] = [elementCount(sizes), elementCount(reduction.sizes)];
  if (length < (reduction.monoid ? MIN_SHARED_FOLD : MIN_SHARED_ORDERED_FOLD)) return undefined;
  const { alongFold, foldRun } = studyFold(stage, sizes, reduction);
  const run = !alongFold && reduction.monoid && innermost(sizes) % QUAD === 0 ? QUAD : 1;
  const bytes = run * byteWidth("s64") * reduction.initial.length;
  const threads = powerOfTwoBelow(Math.min(target.maxTaskThreads, target.cacheBytes / bytes));
  const largest = powerOfTwoBelow(Math.min(threads, length / Math.max(foldRun, 2)));
  const isSum = reduction.monoid === "add" && SUBGROUP_TYPES.includes(reduction.initial[0].dtype);
  const runs = count / run;
  const withTeam = (team: number): Runs & { teams: Teams } => {
    const results = Math.min(runs, threads / team);
    const merge = target.features.subgroups && results * run === 1 && isSum ? "subgroup" : "tree";
    return { run, foldRun, teams: { results, team, alongFold, merge } };
  };
  let best = Math.max(LINE_THREADS, powerOfTwoBelow((2 * PLENTY_OF_THREADS) / runs));
  if (!alongFold) {
    // Neighbouring threads read neighbouring columns: a whole line of them, or less if that would leave cores idle.
    let side = target.cacheLineBytes / byteWidth("f32") / run;
    while (side * run > SECTOR_WORDS && runs / side < ENOUGH_WORKGROUPS) side /= 2;
    best = runs >= PLENTY_OF_THREADS && length < MIN_SHARED_ORDERED_FOLD ? 1 : threads / Math.min(side, runs);
  }
  return { withTeam, largest, best: Math.min(largest, powerOfTwoBelow(best)) };
}

export function planLoops(stage: Stage, target: Target, isInLoop: boolean): Omit<WorkgroupLoopsPlan, "kind"> {
  const body = loopBodyOf(stage);
  const { sizes, reduction } = body;
  const isBrief =
    isInLoop && elementCount(sizes) >= FEW_RESULTS && elementCount(reduction?.sizes ?? []) <= MAX_FOLD_IN_LOOP;
  const teams = isBrief ? undefined : teamPlans(stage, body, target);
  if (teams && teams.best > 1) return { ...teams.withTeam(teams.best), ...planThreads(target) };
  const foldRun = reduction ? studyFold(stage, sizes, reduction).foldRun : 1;
  return { run: foldRun > 1 ? 1 : runOfResults(stage, body), foldRun, ...planThreads(target) };
}

/** The teams that a tuner may try. */
export function teamCandidates(stage: Stage, target: Target): (Runs & { teams: Teams })[] {
  const teams = teamPlans(stage, loopBodyOf(stage), target);
  if (!teams) return [];
  const sizes = [1, 2, 4, 1 / 2, 1 / 4].map((factor) => teams.best * factor);
  return sizes.filter((team) => team > 1 && team <= teams.largest).map(teams.withTeam);
}
