import { dtypeOf, type Instruction } from "@hloom/hlo";
import { type Expr, operandsOf } from "../../graph/expr.js";
import { plus, times } from "../../graph/index-expr.js";
import { Profile } from "../../graph/profile.js";
import { contractionOf } from "../../templates/contraction.js";
import type { Stage } from "../../templates/stage.js";
import { spaceIndex } from "../emit/loop-nest.js";
import type { Tiles } from "./matmul.js";

/** A shorter run does not pay for a second set of sums. */
const MIN_RUN = 16;
/** An f32 holds the 24 bits above them. */
const MIN_SPARE_BITS = 8;

/** For weights that are whole numbers times a scale: each run that shares a scale is summed first, and scaled once. */
export interface ScaledRuns {
  /** Along the last axis of the depth. */
  readonly length: number;
  /** Which of a weight's two factors is the scale. */
  readonly scaleOperand: number;
  /** For whole numbers that are left at the top of their words: the bits below them, by which a run's sum is too large. */
  readonly spareBits?: number;
}

export interface TopField {
  readonly word: Expr;
  readonly spareBits: number;
}

/** For a whole number that is the signed field at the top of a word, and short enough to be exact there as an f32. */
export function topFieldOf(whole: Expr): TopField | undefined {
  const [field] = operandsOf(whole, "convert");
  const [word, count] = field?.dtype === "s32" ? operandsOf(field, "shift-right-arithmetic") : [];
  const spareBits = count?.kind === "constant" ? Number(count.literal.data[0]) : 0;
  return spareBits >= MIN_SPARE_BITS && spareBits < 32 ? { word, spareBits } : undefined;
}

export const factorsOf = (weight: Expr): readonly Expr[] => operandsOf(weight, "multiply");

export function planScaledRuns(
  { lowering, graph }: Stage,
  hero: Instruction<"dot" | "convolution">,
  { depth: axes, decoding, tile }: Tiles,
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
  if (scaleOperand < 0) return undefined;
  // More rows share the decoding, and need the register that the mask would take.
  const field = tile.rows === 1 && topFieldOf(factors[1 - scaleOperand]);
  return { length, scaleOperand, ...(field && { spareBits: field.spareBits }) };
}
