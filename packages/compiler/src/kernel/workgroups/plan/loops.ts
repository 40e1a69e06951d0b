import { byteWidth, type DType, elementCount } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { Profile } from "../../graph/profile.js";
import { loopBodyOf } from "../../templates/loop-body.js";
import type { Stage } from "../../templates/stage.js";
import { planThreads, type Threads } from "./threads.js";

/** A shorter fold is not worth a barrier. One in a fixed order reads memory less well when shared, so needs more. */
const MIN_SHARED_FOLD = 64;
const MIN_SHARED_ORDERED_FOLD = 1024;
/** This many results fill a GPU by themselves. */
const PLENTY_OF_RESULTS = 16_384;
const STEPS_PER_THREAD = 4;
const SUBGROUP_TYPES: readonly DType[] = ["f32", "s32", "u32"];

/** A workgroup makes `results` results, with `team` threads on each. */
export interface Teams {
  readonly results: number;
  readonly team: number;
  /** Whether memory runs along the fold, so that the threads of a team should be neighbours. */
  readonly alongFold: boolean;
  /** How the members' partial results meet. */
  readonly merge: "tree" | "subgroup";
}

/** A thread for each result, or a team of threads when the fold is long. The latter is also the matrix-vector kernel. */
export interface WorkgroupLoopsPlan extends Threads {
  readonly kind: "loop" | "reduce" | "update";
  readonly teams?: Teams;
}

const powerOfTwoBelow = (limit: number): number => 2 ** Math.floor(Math.log2(limit));

export function planTeams(stage: Stage, target: Target): Teams | undefined {
  const { lowering } = stage;
  const { sizes, reduction } = loopBodyOf(stage);
  if (!reduction) return undefined;
  const [count, length] = [elementCount(sizes), elementCount(reduction.sizes)];
  if (length < (reduction.monoid ? MIN_SHARED_FOLD : MIN_SHARED_ORDERED_FOLD)) return undefined;
  const [index, position] = [sizes, reduction.sizes].map((list) => list.map((size) => lowering.probe(size)));
  const profile = new Profile(position, reduction.element(index, position));
  const innermost = reduction.sizes.findLastIndex((size) => size > 1);
  const alongFold =
    count === 1 || profile.addresses.every((address) => [0, 1].includes(profile.stride(address, innermost) ?? -1));
  if (!alongFold && count >= PLENTY_OF_RESULTS && length < MIN_SHARED_ORDERED_FOLD) return undefined;
  const threads = Math.min(target.maxTaskThreads, target.cacheBytes / (byteWidth("s64") * reduction.initial.length));
  // Neighbouring threads read neighbouring columns, a whole memory transaction of them.
  const columns = alongFold ? 1 : Math.min(target.cacheLineBytes / byteWidth("f32"), count);
  const team = powerOfTwoBelow(Math.min(threads / columns, length / STEPS_PER_THREAD));
  if (team < 2) return undefined;
  const results = alongFold ? Math.min(count, Math.ceil(planThreads(target).workgroupSize / team)) : columns;
  const isSum = reduction.monoid === "add" && SUBGROUP_TYPES.includes(reduction.initial[0].dtype);
  return { results, team, alongFold, merge: target.features.subgroups && results === 1 && isSum ? "subgroup" : "tree" };
}
