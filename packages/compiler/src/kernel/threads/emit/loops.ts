import { elementCount } from "@hloom/shape";
import { internalError } from "@hloom/status";
import { getOrCreate } from "../../../maps.js";
import { identityOf } from "../../../monoid.js";
import { computeExpr, constantExpr, type Expr, valueExpr } from "../../graph/expr.js";
import { constantIndex, delinearize, type Index } from "../../graph/index-expr.js";
import { heroOf } from "../../hero.js";
import type { Lanes, Value, ValueType } from "../../loop/ir.js";
import type { Lowering } from "../../lower/lowering.js";
import { Accumulators } from "../../templates/accumulators.js";
import type { LoopBody } from "../../templates/loop-body.js";
import { isKeptAt } from "../../templates/masking.js";
import type { Reduction } from "../../templates/reduction.js";
import type { Launch, Stage } from "../../templates/stage.js";
import type { LoopNest } from "../plan/loop-nest.js";
import type { Loops } from "../plan/loops.js";
import { emitNest } from "./loop-nest.js";

const MIN_LANES_TO_FOLD = 4;
const FOLDED_TYPES = new Set<ValueType>(["i32", "i64", "f32", "f64"]);

function foldWrittenOut(lowering: Lowering, reduction: Reduction, index: readonly Index[]): readonly Expr[] {
  let accumulators = reduction.initial;
  for (let i = 0; i < elementCount(reduction.sizes); i++) {
    const next = reduction.step(accumulators, index, delinearize(constantIndex(i), reduction.sizes));
    accumulators = next.map((expr) => valueExpr(expr.dtype, lowering.value(expr)));
  }
  return accumulators;
}

/** Several results at once, each in order. */
function foldAcross(lowering: Lowering, reduction: Reduction, nest: LoopNest, indices: readonly Index[][]): Expr[][] {
  const sums = indices.map((index) => new Accumulators(lowering, reduction.initial, lowering.lanesOf(index)));
  emitNest(lowering, reduction.sizes, nest, ([position]) => {
    Accumulators.updateEach(sums, (current, i) => reduction.step(current, indices[i], position));
  });
  return sums.map((sum) => sum.read());
}

/** One result, from partial results in every lane. The initial value goes in once, as it need not be the identity. */
function foldAlong(lowering: Lowering, reduction: Reduction, nest: LoopNest, index: readonly Index[]): Expr[] {
  const { monoid } = reduction;
  if (!monoid) throw internalError("Vectors cannot run along a fold whose order matters");
  const [{ dtype }] = reduction.initial;
  const identity = [constantExpr(dtype, identityOf(monoid, dtype))];
  const merge = (a: Expr, b: Expr): Expr => computeExpr({ opcode: monoid }, dtype, [a, b]);
  const inPairs = (parts: readonly Expr[]): Expr =>
    parts.length === 1
      ? parts[0]
      : merge(inPairs(parts.slice(0, parts.length / 2)), inPairs(parts.slice(parts.length / 2)));
  /** Scalars with the same total as the lanes of `vector`. A wide one is first folded in halves. */
  const lanesToMerge = (vector: Value): Expr[] => {
    const part = (first: number, count: Lanes): Expr =>
      valueExpr(
        dtype,
        lowering.b.pack(count, (lane) => lowering.b.lane(vector, first + lane)),
      );
    const half = 2 ** Math.floor(Math.log2(vector.lanes)) / 2;
    const folded = half < MIN_LANES_TO_FOLD || !FOLDED_TYPES.has(vector.type) ? 0 : 2 * half;
    const rest = Array.from({ length: vector.lanes - folded }, (_, i) => part(folded + i, 1));
    return folded ? [...lanesToMerge(lowering.value(merge(part(0, half), part(half, half)))), ...rest] : rest;
  };
  const vectors = new Map<Lanes, Accumulators[]>();
  for (const { lanes, unroll } of nest.flatMap(({ segments }) => segments).filter((segment) => segment.lanes > 1)) {
    const sums = getOrCreate(vectors, lanes, () => []);
    while (sums.length < unroll) sums.push(new Accumulators(lowering, identity, lanes));
  }
  const scalar = new Accumulators(lowering, reduction.initial, 1);
  emitNest(lowering, reduction.sizes, nest, (positions) => {
    const sums = vectors.get(lowering.lanesOf(positions[0]))?.slice(0, positions.length) ?? [scalar];
    Accumulators.updateEach(sums, (current, i) => reduction.step(current, index, positions[i]));
  });
  const totals = Array.from(vectors.values(), (sums) => {
    const total = lowering.value(sums.flatMap((sum) => sum.read()).reduce(merge));
    return inPairs(lanesToMerge(total));
  });
  return [totals.reduce(merge, scalar.read()[0])];
}

function foldIfKept(stage: Stage, reduction: Reduction, nest: LoopNest, index: readonly Index[]): Expr[] {
  const { lowering } = stage;
  const { b } = lowering;
  const result = new Accumulators(lowering, reduction.initial, 1);
  b.if(lowering.value(isKeptAt(stage, heroOf(stage.computation, "dot"), index) as Expr), () => {
    // Pinned, so that no load moves above the test.
    const pinned = index.map((at) => lowering.indexOf(b.variable(lowering.indexValue(at)), at.min, at.max));
    const sum = foldAlong(lowering, reduction, nest, pinned);
    result.update(() => sum);
  });
  return result.read();
}

export function emitLoops(stage: Stage, body: LoopBody, { nest, fold, tasks }: Loops): Launch {
  const { lowering } = stage;
  const { reduction } = body;
  const folded = (indices: readonly Index[][]): readonly (readonly Expr[])[] => {
    if (!reduction) return indices.map(() => []);
    if (!fold) return indices.map((index) => foldWrittenOut(lowering, reduction, index));
    if (fold.skipsMasked) return indices.map((index) => foldIfKept(stage, reduction, fold.nest, index));
    return fold.vectors === "along"
      ? indices.map((index) => foldAlong(lowering, reduction, fold.nest, index))
      : foldAcross(lowering, reduction, fold.nest, indices);
  };
  const visit = (indices: Index[][]): void => {
    stage.store(...folded(indices).map((reduced, i) => body.writes(indices[i], reduced)));
  };
  return { taskCount: emitNest(lowering, body.sizes, nest, visit, tasks) };
}
