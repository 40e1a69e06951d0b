import { dimensionsOf, type Instruction } from "@hloom/hlo";
import { elementCount } from "@hloom/shape";
import { kernelKind } from "../kernel/kernel-kind.js";
import { type Contraction, contractionOf } from "../kernel/templates/contraction.js";
import { producerOf } from "../queries.js";

/** Fewer scores than this stay in the L2 cache anyway. */
const MIN_SCORES = 128 * 1024;
/** A block of fewer queries does not pay for its pass over the keys. */
const MIN_QUERIES = 16;
const MAX_STAGES_SEARCHED = 16;

function tiledDot(instruction: Instruction): (Contraction & { readonly dot: Instruction }) | undefined {
  const plan = instruction.opcode === "fusion" ? kernelKind(instruction.calls) : undefined;
  return plan?.kind === "matmul" && plan.hero.opcode === "dot"
    ? { ...contractionOf(plan.hero), dot: plan.hero }
    : undefined;
}

function reducedCount(stage: Instruction): number {
  const plan = stage.opcode === "fusion" ? kernelKind(stage.calls) : undefined;
  return plan?.kind === "reduce" ? elementCount(dimensionsOf(plan.hero.operands[0])) : 0;
}

/**
 * The fusions of the two products of each attention, with the number of their rows: the second sums over the columns of
 * the first, and only stages for which `isRowStage` holds lie between them.
 */
export function attentionProducts(
  instructions: readonly Instruction[],
  isRowStage: (instruction: Instruction) => boolean,
): Map<Instruction, { rows: number; partner: Instruction }> {
  const products = new Map<Instruction, { rows: number; partner: Instruction }>();
  for (const last of instructions) {
    const weighting = tiledDot(last);
    if (
      !weighting ||
      weighting.rows[0] < MIN_QUERIES ||
      elementCount(dimensionsOf(weighting.dot.operands[0])) < MIN_SCORES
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
