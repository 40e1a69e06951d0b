import type { Instruction } from "@hloom/hlo";
import { internalError } from "@hloom/status";
import type { Workgroups } from "../backend.js";
import { type KernelKind, kernelKind } from "./kernel-kind.js";
import type { Kernel } from "./loop/ir.js";
import { emitLoops, loopBodyOf, updateBodyOf } from "./templates/loop.js";
import { emitMatmul } from "./templates/matmul.js";
import { emitAttention, emitRows } from "./templates/rows.js";
import { emitScan, scanLines } from "./templates/scan.js";
import { emitScatter } from "./templates/scatter.js";
import { emitSelectAndScatter } from "./templates/select-and-scatter.js";
import { emitSort } from "./templates/sort.js";
import { type Launch, type Stage, stageOf } from "./templates/stage.js";
import { emitWinograd, planesOf } from "./templates/winograd.js";
import { emitWorkgroupMatmul } from "./templates/workgroup/matmul.js";
import { emitMergePass } from "./templates/workgroup/merge.js";
import { emitWorkgroupLoops } from "./templates/workgroup/reduce.js";
import { emitWorkgroupScatter, emitWorkgroupSelectAndScatter } from "./templates/workgroup/scatter.js";
import { forEachThread } from "./templates/workgroup/threads.js";

/** A task is one thread's work, on vectors. */
function emitForThreads(stage: Stage, plan: KernelKind): Launch {
  switch (plan.kind) {
    case "loop":
      return emitLoops(stage, loopBodyOf(stage));
    case "reduce":
      return emitLoops(stage, loopBodyOf(stage, plan.hero));
    case "update":
      return emitLoops(stage, updateBodyOf(stage, plan.hero));
    case "rows":
      return emitRows(stage);
    case "attention":
      return emitAttention(stage, plan.hero);
    case "matmul": {
      const planes = plan.winograd && planesOf(plan.hero);
      return planes ? emitWinograd(stage, plan.hero, planes, plan.tile) : emitMatmul(stage, plan.hero, plan.tile);
    }
    case "scan":
      return emitScan(stage, plan);
    case "scatter":
      return emitScatter(stage, plan.hero);
    case "select-and-scatter":
      return emitSelectAndScatter(stage, plan.hero);
    case "sort":
      return emitSort(stage, plan.hero);
  }
}

/** A task is a workgroup of threads, each on scalars. */
function emitForWorkgroups(stage: Stage, plan: KernelKind, { subgroups }: Workgroups): Launch {
  switch (plan.kind) {
    case "loop":
      return emitWorkgroupLoops(stage, loopBodyOf(stage), subgroups);
    case "reduce":
      return emitWorkgroupLoops(stage, loopBodyOf(stage, plan.hero), subgroups);
    case "update":
      return emitWorkgroupLoops(stage, updateBodyOf(stage, plan.hero), subgroups);
    case "matmul":
      return emitWorkgroupMatmul(stage, plan.hero, plan.tile);
    case "scan": {
      const { sizes, emitLine } = scanLines(stage, plan);
      return forEachThread(stage.lowering, sizes, emitLine);
    }
    case "scatter":
      return emitWorkgroupScatter(stage, plan.hero);
    case "select-and-scatter":
      return emitWorkgroupSelectAndScatter(stage, plan.hero);
    default:
      if (plan.kind === "sort" && plan.hero.opcode === "sort") return emitMergePass(stage, plan.hero);
      throw internalError(`${stage.computation.name} has no kernel for workgroups`);
  }
}

/** The kernel of a fusion, named for its kind and its number. */
export function buildKernel(
  number: number,
  fusion: Instruction<"fusion">,
  isInLoop: boolean,
  workgroups?: Workgroups,
): Kernel {
  const stage = stageOf(fusion, { vectorBytes: 16, minVectorBytes: 16, features: {} }, isInLoop);
  const plan = kernelKind(fusion.calls);
  const launch = workgroups ? emitForWorkgroups(stage, plan, workgroups) : emitForThreads(stage, plan);
  return { name: `${plan.kind}.${number}`, body: stage.lowering.b.finish(), scratchBytes: 0, ...launch };
}
