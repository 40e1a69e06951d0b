import { elementCount } from "@hloom/shape";
import { computeExpr, constantExpr, type Expr, inRange, selectExpr, valueExpr } from "../../graph/expr.js";
import { constantIndex, type Index, plus, times, ZERO } from "../../graph/index-expr.js";
import { Accumulators } from "../../templates/accumulators.js";
import { contractionOf } from "../../templates/contraction.js";
import type { Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import { factorIndex } from "../factors.js";
import { attentionFactors, requireAttention, type WorkgroupAttentionPlan } from "../plan/attention.js";
import { threadsOf } from "../plan/matmul.js";
import { QUAD } from "../plan/threads.js";
import { asAtom, ifBelow, range, runAt, SharedMemory } from "./threads.js";
import { ifInside, quadWithin, Slab, TileMaker } from "./tiles.js";

const arithmetic =
  (opcode: "add" | "subtract" | "multiply" | "divide" | "maximum") =>
  (x: Expr, y: Expr): Expr =>
    computeExpr({ opcode }, "f32", [x, y]);
const [add, subtract, multiply, divide, maximum] = (["add", "subtract", "multiply", "divide", "maximum"] as const).map(
  arithmetic,
);
const exponential = (x: Expr): Expr => computeExpr({ opcode: "exponential" }, "f32", [x]);

/** Each thread has the scores of four queries for four keys, and the sums of those queries for some of the width. */
export function emitWorkgroupAttention(stage: Stage, plan: WorkgroupAttentionPlan): Launch {
  const attention = requireAttention(stage);
  const { scoring, weighting, weightsSide, queries, keys, trace } = attention;
  const { lowering, graph } = stage;
  const { b } = lowering;
  const { tile, stagedDepth } = plan.scoring;
  const second = contractionOf(weighting);
  const depth = elementCount(contractionOf(scoring).depth);
  const counts = [...second.batch, Math.ceil(queries / tile.rows)];
  const task = taskIndex(lowering, counts).map((position) => asAtom(lowering, position));
  const batch = task.slice(0, -1);
  const firstQuery = times(task[task.length - 1], tile.rows / QUAD);
  const [q, k, v] = attentionFactors(stage, attention, batch);
  const [zero, lowest] = [0, Number.NEGATIVE_INFINITY].map((value) => constantExpr("f32", value));

  const [scorer, weigher] = [plan.scoring, plan.weighting].map((tiling) => new TileMaker(lowering, "f32", tiling));
  const [[rowQuad], [columnQuad]] = scorer.quads;
  const myQueries = quadWithin(plus(firstQuery, rowQuad), queries);
  const memory = new SharedMemory(lowering);
  const weights = new Slab(memory, "f32", tile.rows, tile.columns, true);
  const inTurn = memory.end;
  const querySlab = new Slab(memory, "f32", tile.rows, stagedDepth, plan.alongDepth[0]);
  const keySlab = new Slab(memory, "f32", tile.columns, stagedDepth, plan.alongDepth[1]);
  memory.reuseFrom(inTurn);
  const valueSlab = new Slab(
    memory,
    "f32",
    plan.weighting.tile.columns,
    plan.weighting.stagedDepth,
    plan.alongDepth[2],
  );
  memory.reuseFrom(inTurn);
  const partials = memory.array("f32", [tile.columns / QUAD, tile.rows]);

  /** Merges what the threads that share this one's queries have found for them. */
  const acrossKeys = (mine: readonly Expr[], identity: Expr, merge: (x: Expr, y: Expr) => Expr): Expr[] => {
    const cells = (at: Index) => runAt(rowQuad, QUAD).map((row) => [at, row]);
    partials.write(cells(columnQuad), mine);
    b.barrier();
    const merged = new Accumulators(
      lowering,
      mine.map(() => identity),
      1,
    );
    lowering.loop(tile.columns / QUAD, (other) => {
      const theirs = cells(other).map(partials.read);
      merged.update((current) => current.map((each, r) => merge(each, theirs[r])));
    });
    b.barrier();
    return merged.read();
  };

  /** For each tile of keys, gives `body` what `fromProduct` makes of the first product, and `fill` past the last key. */
  const pastKeys = (
    fromProduct: (r: number, key: Index) => Expr,
    fill: Expr,
    body: (values: Expr[][], firstKey: Index) => void,
  ): void =>
    lowering.loop(Math.ceil(keys / tile.columns), (number) => {
      const firstKey = times(number, tile.columns / QUAD);
      const products = scorer.zeros();
      const operands = [
        { slab: querySlab, source: { factor: q, first: firstQuery } },
        { slab: keySlab, source: { factor: k, first: firstKey } },
      ];
      scorer.multiply(products, operands, { first: ZERO, length: depth, size: depth });
      const quad = plus(firstKey, columnQuad);
      const values = products.map((row, r) =>
        row.read().map((product, c) => {
          graph.supply(scoring, product);
          const value = fromProduct(r, quadWithin(quad, keys)[c]);
          return valueExpr("f32", lowering.value(selectExpr(inRange(runAt(quad, QUAD)[c], 0, keys - 1), value, fill)));
        }),
      );
      body(values, firstKey);
    });

  const sums = weigher.zeros();
  const addWeighted = (block: readonly Expr[][], firstKey: Index): void => {
    for (const [r, row] of block.entries()) weights.write(rowQuad, columnQuad, constantIndex(r), row);
    const operands = [{ slab: weights }, { slab: valueSlab, source: { factor: v, first: ZERO } }];
    weigher.multiply(sums, operands, { first: firstKey, length: tile.columns, size: keys });
  };

  const [maxima, totals] = [lowest, zero].map(
    (start) =>
      new Accumulators(
        lowering,
        range(QUAD).map(() => start),
        1,
      ),
  );
  const scoreAt = (r: number, key: Index): Expr => graph.at(attention.scores, trace(batch, myQueries[r], key).index);
  pastKeys(scoreAt, lowest, (scores, firstKey) => {
    const before = maxima.read();
    const found = acrossKeys(
      scores.map((row, r) => row.reduce(maximum, before[r])),
      lowest,
      maximum,
    );
    maxima.update(() => found);
    // While every key so far is masked, there is nothing to subtract. If all are, 0 / 0 gives the softmax's NaN.
    const shifts = found.map((most) =>
      selectExpr(computeExpr({ opcode: "compare", direction: "EQ" }, "pred", [most, lowest]), zero, most),
    );
    const scales = shifts.map((shift, r) => exponential(subtract(before[r], shift)));
    const block = scores.map((row, r) => row.map((score) => exponential(subtract(score, shifts[r]))));
    totals.update((current) => current.map((total, r) => block[r].reduce(add, multiply(total, scales[r]))));
    if (plan.algorithm === "two-pass") return;
    for (const [r, row] of sums.entries()) row.update((current) => current.map((sum) => multiply(sum, scales[r])));
    addWeighted(block, firstKey);
  });
  const [most, total] = [maxima.read(), acrossKeys(totals.read(), zero, add)];

  if (plan.algorithm === "online")
    for (const [r, row] of sums.entries()) row.update((current) => current.map((sum) => divide(sum, total[r])));
  else {
    const weightAt = (r: number, key: Index): Expr => {
      graph.supply(attention.maximum, most[r]);
      graph.supply(attention.sum, total[r]);
      return graph.at(weighting.operands[weightsSide], factorIndex(weighting, weightsSide, batch, myQueries[r], key));
    };
    pastKeys(weightAt, zero, addWeighted);
  }

  weigher.forEachRow(sums, (row, values) =>
    ifBelow(lowering, plus(times(firstQuery, QUAD), row), queries, (query) => {
      const at = (position: Index): Index[] =>
        weightsSide === 0 ? second.resultIndex(batch, [query], position) : second.resultIndex(batch, [position], query);
      for (const [i, quad] of weigher.quads[1].entries())
        ifInside(lowering, quad, v.size, values.slice(i * QUAD, (i + 1) * QUAD), (points) =>
          stage.store(...points.map(([position, value]) => stage.writesAfter(weighting, at(position), [value]))),
        );
    }),
  );
  return { taskCount: elementCount(counts), workgroupSize: threadsOf(plan.scoring), scratchBytes: memory.bytes };
}
