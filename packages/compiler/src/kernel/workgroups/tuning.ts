import type { HloModule, Instruction } from "@hloom/hlo";
import { type ArrayShape, asArray, elementCount, leafShapes } from "@hloom/shape";
import { getOrCreate } from "../../maps.js";
import { Fingerprints, sequentialComputations } from "../../queries.js";
import type { Target } from "../../target.js";
import { findHero } from "../hero.js";
import type { Kernel } from "../loop/ir.js";
import { requirePlan, setPlan } from "../plan.js";
import { contractionOf } from "../templates/contraction.js";
import { loopBodyOf } from "../templates/loop-body.js";
import { stageOf } from "../templates/stage.js";
import { teamCandidates } from "./plan/loops.js";
import { matmulCandidates } from "./plan/matmul.js";
import { stepsOf } from "./plan/rows.js";
import { type WorkgroupPlan, workgroupTemplates } from "./templates.js";

/** A kernel of fewer steps takes little longer than its launch, whatever its plan. A step of a product is the cheaper. */
const MIN_PRODUCT_STEPS = 2 ** 22;
const MIN_FOLD_STEPS = 2 ** 18;

/** A heavy kernel, for all the fusions that share it. */
export interface TunableKernel {
  readonly name: string;
  readonly inputs: readonly ArrayShape[];
  readonly outputs: readonly ArrayShape[];
  /** The planner's own comes first. */
  readonly plans: readonly WorkgroupPlan[];
  emit(plan: WorkgroupPlan): Omit<Kernel, "name">;
  choose(plan: WorkgroupPlan): void;
}

/** The other plans for `fusion`, and its work as a multiple of the least that is worth tuning. */
function alternatives(fusion: Instruction<"fusion">, plan: WorkgroupPlan, target: Target) {
  const stage = stageOf(fusion, target);
  const product = findHero(fusion.calls, "dot", "convolution");
  if (plan.kind === "matmul" && product) {
    const { batch, rows, columns, depth } = contractionOf(product);
    const weight = elementCount([...batch, ...rows, columns, ...depth]) / MIN_PRODUCT_STEPS;
    return { weight, others: matmulCandidates(stage, target) };
  }
  if (plan.kind !== "reduce" || !plan.teams) return undefined;
  const others = teamCandidates(stage, target).map((teams) => ({ ...plan, ...teams }));
  return { weight: stepsOf(loopBodyOf(stage)) / MIN_FOLD_STEPS, others };
}

/** The kernels of a module that `workgroupTemplates` have planned whose plans are worth timing, the heaviest first. */
export function tunableKernels(module: HloModule, target: Target): TunableKernel[] {
  const fingerprints = new Fingerprints();
  const equals = new Map<string, Instruction<"fusion">[]>();
  for (const fusion of sequentialComputations(module).flatMap(({ instructions }) => instructions))
    if (fusion.opcode === "fusion")
      getOrCreate(equals, fingerprints.ofComputation(fusion.calls), () => []).push(fusion);
  return [...equals.values()]
    .flatMap((fusions) => {
      const [fusion] = fusions;
      const own = requirePlan(fusion) as WorkgroupPlan;
      const { weight = 0, others = [] } = alternatives(fusion, own, target) ?? {};
      const plans = [...new Map([own, ...others].map((plan) => [JSON.stringify(plan), plan])).values()];
      if (weight < 1 || plans.length < 2) return [];
      const kernel: TunableKernel = {
        name: fusion.name,
        inputs: fusion.operands.map(({ shape }) => asArray(shape)),
        outputs: leafShapes(fusion.shape).map(({ shape }) => shape),
        plans,
        emit: (plan) => workgroupTemplates.emit(fusion, plan, target),
        choose: (plan) => {
          for (const each of fusions) setPlan(each, plan);
        },
      };
      return { kernel, weight: weight * fusions.length };
    })
    .sort((a, b) => b.weight - a.weight)
    .map(({ kernel }) => kernel);
}
