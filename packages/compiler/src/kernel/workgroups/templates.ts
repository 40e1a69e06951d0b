import { internalError } from "@hloom/status";
import type { Templates } from "../../backend.js";
import type { Target } from "../../target.js";
import { kindOfFused } from "../hero.js";
import { scanLines } from "../templates/scan-lines.js";
import { buildKernel, type Launch, type Stage, stageOf } from "../templates/stage.js";
import { attentionOf } from "./attention.js";
import { mergeDispatches } from "./dispatch/merge-dispatches.js";
import { emitWorkgroupAttention } from "./emit/attention.js";
import { emitWorkgroupLoops } from "./emit/loops.js";
import { emitWorkgroupMatmul } from "./emit/matmul.js";
import { emitMergePass } from "./emit/merge.js";
import { emitWorkgroupRows } from "./emit/rows.js";
import { emitWorkgroupScatter } from "./emit/scatter.js";
import { emitWorkgroupSelectAndScatter } from "./emit/select-and-scatter.js";
import { forEachThread } from "./emit/threads.js";
import { planWorkgroupAttention, type WorkgroupAttentionPlan } from "./plan/attention.js";
import { planLoops, type WorkgroupLoopsPlan } from "./plan/loops.js";
import { planWorkgroupMatmul, sharedTile, type WorkgroupMatmulPlan } from "./plan/matmul.js";
import { type MergePassPlan, planMergePass } from "./plan/merge.js";
import type { WorkgroupRowsPlan } from "./plan/rows.js";
import { planWorkgroupScatter, type WorkgroupScatterPlan } from "./plan/scatter.js";
import { planThreads, type Threads } from "./plan/threads.js";

/** For a task that is a workgroup of threads, each on scalars. */
export type WorkgroupPlan =
  | WorkgroupLoopsPlan
  | WorkgroupMatmulPlan
  | WorkgroupRowsPlan
  | WorkgroupAttentionPlan
  | WorkgroupScatterPlan
  | MergePassPlan
  | ({ readonly kind: "scan" | "select-and-scatter" } & Threads);

function plan(stage: Stage, target: Target, isInLoop: boolean): WorkgroupPlan {
  // It has several heroes, and its products need not be worth a tile on their own.
  if (attentionOf(stage.computation.root)) return planWorkgroupAttention(stage);
  const kind = kindOfFused(stage.computation);
  switch (kind) {
    case "loop":
    case "reduce":
    case "update":
      return { kind, ...planLoops(stage, target, isInLoop) };
    case "matmul":
      return planWorkgroupMatmul(stage, target);
    case "scan":
    case "select-and-scatter":
      return { kind, ...planThreads(target) };
    case "scatter":
      return planWorkgroupScatter(stage, target);
    case "routine":
      throw internalError("A routine has a template of its own");
    case "sort":
      return planMergePass(stage, target);
  }
}

function emit(stage: Stage, plan: WorkgroupPlan): Launch {
  switch (plan.kind) {
    case "loop":
    case "reduce":
    case "update":
      return emitWorkgroupLoops(stage, plan);
    case "matmul":
      return emitWorkgroupMatmul(stage, plan);
    case "rows":
      return emitWorkgroupRows(stage, plan);
    case "attention":
      return emitWorkgroupAttention(stage, plan);
    case "scan": {
      const { sizes, emitLine } = scanLines(stage);
      return forEachThread(stage.lowering, sizes, plan, emitLine);
    }
    case "scatter":
      return emitWorkgroupScatter(stage, plan);
    case "select-and-scatter":
      return emitWorkgroupSelectAndScatter(stage, plan);
    case "sort":
      return emitMergePass(stage, plan);
  }
}

export const workgroupTemplates: Templates<WorkgroupPlan> = {
  tileFor: sharedTile,
  mergeLaunches: mergeDispatches,
  plan: (fusion, target, isInLoop) => plan(stageOf(fusion, target), target, isInLoop),
  emit: (fusion, kernelPlan, target) => buildKernel(fusion, target, (stage) => emit(stage, kernelPlan)),
};
