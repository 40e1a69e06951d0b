import type { Instruction } from "@hloom/hlo";
import { type KernelKind, kernelKind } from "./kernel-kind.js";
import type { Kernel } from "./loop/ir.js";
import { emitLoops, loopBodyOf } from "./templates/loop.js";
import { emitMatmul } from "./templates/matmul.js";
import { emitRows } from "./templates/rows.js";
import { emitScan } from "./templates/scan.js";
import { emitDynamicUpdateSlice, emitScatter } from "./templates/scatter.js";
import { emitSelectAndScatter } from "./templates/select-and-scatter.js";
import { emitSort } from "./templates/sort.js";
import { type Launch, type Stage, stageOf } from "./templates/stage.js";

function emitTemplate(stage: Stage, plan: KernelKind): Launch {
  switch (plan.kind) {
    case "loop":
      return emitLoops(stage, loopBodyOf(stage));
    case "reduce":
      return emitLoops(stage, loopBodyOf(stage, plan.hero));
    case "rows":
      return emitRows(stage);
    case "matmul":
      return emitMatmul(stage, plan.hero, plan.tile);
    case "scan":
      return emitScan(stage, plan.hero, plan.dimension, plan.reverse);
    case "update":
      return emitDynamicUpdateSlice(stage, plan.hero);
    case "scatter":
      return emitScatter(stage, plan.hero);
    case "select-and-scatter":
      return emitSelectAndScatter(stage, plan.hero);
    case "sort":
      return emitSort(stage, plan.hero);
  }
}

/** The kernel of a fusion. */
export function buildKernel(name: string, fusion: Instruction<"fusion">): Kernel {
  const stage = stageOf(fusion);
  const { taskCount, scratchBytes = 0 } = emitTemplate(stage, kernelKind(fusion.calls));
  return { name, body: stage.lowering.b.finish(), taskCount, scratchBytes };
}
