import { internalError } from "@hloom/status";
import type { Templates } from "../../backend.js";
import type { Target } from "../../target.js";
import { heroOf, kindOfFused } from "../hero.js";
import { requirePlan } from "../plan.js";
import { loopBodyOf } from "../templates/loop-body.js";
import { buildKernel, type Launch, type Stage, stageOf } from "../templates/stage.js";
import { emitLoops } from "./emit/loops.js";
import { emitMatmul } from "./emit/matmul.js";
import { emitAttention, emitRows } from "./emit/rows.js";
import { emitScan } from "./emit/scan.js";
import { emitScatter } from "./emit/scatter.js";
import { emitSelectAndScatter } from "./emit/select-and-scatter.js";
import { emitSort } from "./emit/sort.js";
import { emitWinograd } from "./emit/winograd.js";
import { type LoopsPlan, planLoops } from "./plan/loops.js";
import { type MatmulPlan, planMatmul } from "./plan/matmul.js";
import type { AttentionPlan, RowsPlan } from "./plan/rows.js";
import { planScan, type ScanPlan } from "./plan/scan.js";
import { planScatter, type ScatterPlan } from "./plan/scatter.js";
import { planSelectAndScatter, type SelectAndScatterPlan } from "./plan/select-and-scatter.js";
import { planSort, type SortPlan } from "./plan/sort.js";
import { TASK_COST } from "./plan/tasks.js";
import { registerTile } from "./plan/tile.js";
import { planesOf, planWinograd, type WinogradPlan } from "./plan/winograd.js";

/** For a task that is one thread's work, on vectors. */
export type ThreadPlan =
  | LoopsPlan
  | MatmulPlan
  | WinogradPlan
  | RowsPlan
  | AttentionPlan
  | ScanPlan
  | ScatterPlan
  | SelectAndScatterPlan
  | SortPlan;

function plan(stage: Stage, target: Target, isInLoop: boolean): ThreadPlan {
  const kind = kindOfFused(stage.computation);
  switch (kind) {
    case "loop":
    case "reduce":
    case "update":
      return { kind, ...planLoops(stage, loopBodyOf(stage), target, { isInLoop, inTasks: true }) };
    case "matmul": {
      const hero = heroOf(stage.computation, "dot", "convolution");
      return requirePlan(hero).kind === "winograd" && planesOf(hero)
        ? planWinograd(stage, hero, target)
        : planMatmul(stage, hero, target);
    }
    case "scan":
      return planScan(stage, target);
    case "scatter":
      return planScatter(stage, target);
    case "select-and-scatter":
      return planSelectAndScatter(stage, target);
    case "routine":
      throw internalError("A routine has a template of its own");
    case "sort":
      return planSort(stage, target);
  }
}

function emit(stage: Stage, plan: ThreadPlan): Launch {
  switch (plan.kind) {
    case "loop":
    case "reduce":
    case "update":
      return emitLoops(stage, loopBodyOf(stage), plan);
    case "matmul": {
      const hero = heroOf(stage.computation, "dot", "convolution");
      return plan.algorithm === "winograd" ? emitWinograd(stage, hero, plan) : emitMatmul(stage, hero, plan);
    }
    case "rows":
      return emitRows(stage, plan);
    case "attention":
      return emitAttention(stage, plan);
    case "scan":
      return emitScan(stage, plan);
    case "scatter":
      return emitScatter(stage, plan);
    case "select-and-scatter":
      return emitSelectAndScatter(stage, plan);
    case "sort":
      return emitSort(stage, plan);
  }
}

export const threadTemplates: Templates<ThreadPlan> = {
  tileFor: registerTile,
  plan: (fusion, target, isInLoop) => plan(stageOf(fusion, target), target, isInLoop),
  emit: (fusion, kernelPlan, target) => buildKernel(fusion, target, (stage) => emit(stage, kernelPlan)),
  // Engines optimise a longer function slowly. The fuel lasts about 100 µs.
  sequencing: { maxStepCost: TASK_COST, maxSize: 12_000, fuel: 10 * TASK_COST },
};
