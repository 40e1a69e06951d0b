import { dtypeOf, type Instruction } from "@hloom/hlo";
import type { Expr } from "../../graph/expr.js";
import { plus, times } from "../../graph/index-expr.js";
import { Profile } from "../../graph/profile.js";
import { contractionOf } from "../../templates/contraction.js";
import type { Stage } from "../../templates/stage.js";
import { spaceIndex } from "../emit/loop-nest.js";
import type { Tiles } from "./matmul.js";

/** A shorter run does not pay for a second set of sums. */
const MIN_RUN = 16;

/** For weights that are whole numbers times a scale: each run that shares a scale is summed first, and scaled once. */
export interface ScaledRuns {
  /** Along the last axis of the depth. */
  readonly length: number;
  /** Which of a weight's two factors is the scale. */
  readonly scaleOperand: number;
}

export const factorsOf = (weight: Expr): readonly Expr[] =>
  weight.kind === "compute" && weight.op.opcode === "multiply" ? weight.operands : [];

export function planScaledRuns(
  { lowering, graph }: Stage,
  hero: Instruction<"dot" | "convolution">,
  { depth: axes, decoding }: Tiles,
): ScaledRuns | undefined {
  const inner = axes.at(-1)?.size ?? 1;
  const length = decoding?.groups.at(-1) ?? inner;
  if (!decoding?.isScaledWhole || dtypeOf(hero) !== "f32" || length < MIN_RUN) return undefined;
  const { batch, columns, depth, rhsIndex } = contractionOf(hero);
  const sizes = [batch, [columns, length, inner / length], axes.slice(0, -1).map(({ size }) => size)];
  const [atBatch, [atColumn, inRun, run], outer] = sizes.map((list) => list.map((size) => lowering.probe(size)));
  const atDepth = spaceIndex(depth, axes, [...outer, plus(times(run, length), inRun)]);
  const factors = factorsOf(graph.at(hero.operands[1], rhsIndex(atBatch, atDepth, atColumn)));
  const scaleOperand = factors.findIndex((factor) => new Profile([inRun], [factor]).dtypesAlong(0).length === 0);
  return scaleOperand >= 0 ? { length, scaleOperand } : undefined;
}
