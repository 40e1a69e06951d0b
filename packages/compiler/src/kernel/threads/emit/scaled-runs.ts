import { computeExpr, constantExpr, convertExpr, type Expr } from "../../graph/expr.js";
import { type Index, plus, times, ZERO } from "../../graph/index-expr.js";
import type { Lowering } from "../../lower/lowering.js";
import type { Accumulators } from "../../templates/accumulators.js";
import type { Contraction } from "../../templates/contraction.js";
import { multiplyAdd } from "../../templates/reduction.js";
import type { Tiles } from "../plan/matmul.js";
import { factorsOf, type ScaledRuns, type TopField, topFieldOf } from "../plan/scaled-runs.js";
import { spaceIndex } from "./loop-nest.js";

/** By row, and then by vector of columns. */
export type Sums = readonly (readonly Accumulators[])[];

interface Tile {
  readonly sums: Sums;
  zeros(): Sums;
  weightsAt(depth: readonly Index[]): Expr[];
  addProducts(into: Sums, depth: readonly Index[], rhs: readonly Expr[]): void;
}

/** A field at the top of a word, times `2 ** spareBits`. Any unit of a core can mask, and only some can shift. */
function leftAtTop(whole: Expr): Expr {
  const { word, spareBits } = topFieldOf(whole) as TopField;
  return convertExpr(computeExpr({ opcode: "and" }, "s32", [word, constantExpr("s32", -(2 ** spareBits))]), "f32");
}

/** `Σ x · (q · s)` as `Σ s · Σ x · q`, which saves a multiplication for each weight. */
export function sumScaledRuns(
  lowering: Lowering,
  contraction: Contraction,
  { depth: axes, decoding }: Tiles,
  { length, scaleOperand, spareBits }: ScaledRuns,
  { sums, zeros, weightsAt, addProducts }: Tile,
): void {
  const { b } = lowering;
  const sizes = axes.map(({ size }) => size);
  const perWord = decoding?.perWord ?? 1;
  const depthAt = (point: readonly Index[]): Index[] => spaceIndex(contraction.depth, axes, point);
  const factorsAt = (depth: readonly Index[], factor: number): Expr[] =>
    weightsAt(depth).map((weight) => factorsOf(weight)[factor]);

  lowering.loops(sizes.with(-1, sizes[sizes.length - 1] / length), (run) => {
    const inRun = (step: Index): Index[] => depthAt(run.with(-1, plus(times(run[run.length - 1], length), step)));
    const parts = zeros();
    lowering.loop(length / perWord, (word) => {
      for (let i = 0; i < perWord; i++) {
        const depth = inRun(plus(times(word, perWord), i));
        const wholes = factorsAt(depth, 1 - scaleOperand);
        addProducts(parts, depth, spareBits ? wholes.map(leftAtTop) : wholes);
      }
    });
    const scales = factorsAt(inRun(ZERO), scaleOperand);
    for (const [r, row] of sums.entries())
      for (const [c, sum] of row.entries()) {
        const [part] = parts[r][c].read();
        const total = spareBits
          ? computeExpr({ opcode: "multiply" }, "f32", [part, constantExpr("f32", 2 ** -spareBits)])
          : part;
        sum.update(([current]) => [multiplyAdd("f32", total, scales[c], current)]);
      }
  });

  // A run can overflow before it is scaled, and an infinite scale must meet each zero. Such a tile is summed again, plainly.
  const isSpoiled = sums
    .flat()
    .map((sum) => b.any(b.op("not", lowering.value(computeExpr({ opcode: "is-finite" }, "pred", sum.read())))))
    .reduce((x, y) => b.op("or", x, y));
  b.if(isSpoiled, () => {
    for (const sum of sums.flat()) sum.update(() => [constantExpr("f32", 0)]);
    lowering.loops(sizes, (point) => addProducts(sums, depthAt(point), weightsAt(depthAt(point))));
  });
}
