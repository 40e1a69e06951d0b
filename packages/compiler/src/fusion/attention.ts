import { dimensionsOf, type Instruction, type Opcode } from "@hloom/hlo";
import { byteSize, elementCount } from "@hloom/shape";
import { findHero } from "../kernel/hero.js";
import { type KernelPlan, requirePlan } from "../kernel/plan.js";
import { type Contraction, contractionOf } from "../kernel/templates/contraction.js";
import { producerOf } from "../queries.js";
import type { Target } from "../target.js";

/** Scores that take less of the cache than this stay in it anyway. */
const MIN_SCORES_SHARE = 1 / 2;
/** A block of fewer queries does not pay for its pass over the keys. */
const MIN_QUERIES = 16;
const MAX_STAGES_SEARCHED = 16;

/** The hero of `instruction`, if that is a fusion whose plan is of this kind. */
function heroIf<K extends Opcode>(instruction: Instruction, kind: KernelPlan["kind"], ...opcodes: K[]) {
  const isKind = instruction.opcode === "fusion" && requirePlan(instruction).kind === kind;
  return isKind ? findHero(instruction.calls, ...opcodes) : undefined;
}

function tiledDot(instruction: Instruction): (Contraction & { readonly dot: Instruction }) | undefined {
  const dot = heroIf(instruction, "matmul", "dot");
  return dot && { ...contractionOf(dot), dot };
}

function reducedCount(stage: Instruction): number {
  const reduce = heroIf(stage, "reduce", "reduce");
  return reduce ? elementCount(dimensionsOf(reduce.operands[0])) : 0;
}

/**
 * The fusions of the two products of each attention, with the number of their rows: the second sums over the columns of
 * the first, and only stages for which `isRowStage` holds lie between them.
 */
export function attentionProducts(
  instructions: readonly Instruction[],
  isRowStage: (instruction: Instruction) => boolean,
  target: Target,
): Map<Instruction, { rows: number; partner: Instruction }> {
  const products = new Map<Instruction, { rows: number; partner: Instruction }>();
  for (const last of instructions) {
    const weighting = tiledDot(last);
    if (
      !weighting ||
      weighting.rows[0] < MIN_QUERIES ||
      byteSize(weighting.dot.operands[0].shape) < MIN_SCORES_SHARE * target.cacheBytes
    )
      continue;
    const rows = elementCount(weighting.batch) * weighting.rows[0];
    const givesScores = (candidate: Instruction): boolean => {
      const scoring = tiledDot(candidate);
      return (
        scoring !== undefined &&
        !products.has(candidate) &&
        scoring.rows[0] === weighting.rows[0] &&
        elementCount(scoring.batch) === elementCount(weighting.batch) &&
        scoring.columns === elementCount(weighting.depth) &&
        scoring.columns > elementCount(scoring.depth)
      );
    };
    const sourcesOf = ({ operands }: Instruction): Instruction[] => operands.map((value) => producerOf(value)[0]);
    const stages = new Set(sourcesOf(last).filter(isRowStage));
    for (const stage of stages)
      if (stages.size < MAX_STAGES_SEARCHED)
        for (const source of sourcesOf(stage).filter(isRowStage)) stages.add(source);
    const normalises = [...stages].some((stage) => reducedCount(stage) === rows * elementCount(weighting.depth));
    const first = normalises && [...stages].flatMap(sourcesOf).find(givesScores);
    if (first) products.set(first, { rows, partner: last }).set(last, { rows, partner: first });
  }
  return products;
}
