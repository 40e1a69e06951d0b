import { dimensionsOf, dtypeOf } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import type { Target } from "../../../target.js";
import { heroOf } from "../../hero.js";
import { laneCounts } from "../../lane-counts.js";
import type { Lanes } from "../../loop/ir.js";
import type { Stage } from "../../templates/stage.js";
import { sortKeyOf } from "../sort-key.js";
import { itemsPerTask } from "./tasks.js";

/** Up to here, keeping the best few in order beats sorting them all. */
const MAX_INSERTED = 64;
/** In a line of fewer vectors for each one that is kept, most of them hold one to insert. */
const MIN_VECTORS_PER_KEPT = 2;
/** A shorter line does not pay for clearing and summing the counts. */
const MIN_RADIX_SORTED = 40;
const COMPARISON_COST = 20;

export interface SortPlan {
  readonly kind: "sort";
  /** `keyed-merge` and `radix` order words that are computed once for each element, and so need a `SortKey`. */
  readonly algorithm: "insertion" | "merge" | "keyed-merge" | "radix";
  /** For `insertion`: the width of the vectors that are passed over whole where none beats the worst that is kept. */
  readonly sieve?: Lanes;
  readonly linesPerTask: number;
}

/** A sort as independent lines. `topk` is one that keeps the first k of each. */
export function sortLines({ computation, outputs }: Stage) {
  const hero = heroOf(computation, "sort", "topk");
  const sizes = dimensionsOf(hero.operands[0]);
  const dimension = hero.opcode === "sort" ? hero.dimension : sizes.length - 1;
  const [length, kept] = [sizes[dimension], outputs[0].dimensions[dimension]];
  const lineSizes = sizes.toSpliced(dimension, 1);
  return { hero, dimension, length, kept, lineSizes, key: sortKeyOf(hero) };
}

export function planSort(stage: Stage, target: Target): SortPlan {
  const { hero, length, kept, lineSizes, key } = sortLines(stage);
  const byKey = length < MIN_RADIX_SORTED ? "keyed-merge" : "radix";
  const whole = key ? byKey : "merge";
  const inserts = kept <= MAX_INSERTED && kept < length;
  const [lanes] = inserts ? laneCounts(target, [dtypeOf(hero.operands[0])]) : [];
  return {
    kind: "sort",
    algorithm: inserts ? "insertion" : whole,
    ...(lanes && length >= MIN_VECTORS_PER_KEPT * lanes * kept && { sieve: lanes }),
    linesPerTask: itemsPerTask(elementCount(lineSizes), COMPARISON_COST * length * Math.log2(length + 1)),
  };
}
