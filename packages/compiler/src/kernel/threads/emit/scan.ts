import { scanLines } from "../../templates/scan-lines.js";
import type { Launch, Stage } from "../../templates/stage.js";
import type { ScanPlan } from "../plan/scan.js";
import { emitNest } from "./loop-nest.js";

export function emitScan(stage: Stage, { nest, tasks }: ScanPlan): Launch {
  const { sizes, emitLine } = scanLines(stage);
  return { taskCount: emitNest(stage.lowering, sizes, nest, (lines) => lines.forEach(emitLine), tasks) };
}
