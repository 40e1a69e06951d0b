import { elementCount } from "@hloom/shape";
import { identityOf } from "../../../monoid.js";
import { constantExpr, type Expr, selectExpr, valueExpr } from "../../graph/expr.js";
import { clampIndex, delinearize, floorDiv, type Index, plus, times, ZERO } from "../../graph/index-expr.js";
import type { Value } from "../../loop/ir.js";
import type { Lowering } from "../../lower/lowering.js";
import { Accumulators } from "../../templates/accumulators.js";
import { type LoopBody, loopBodyOf } from "../../templates/loop-body.js";
import type { Reduction } from "../../templates/reduction.js";
import type { Launch, Stage } from "../../templates/stage.js";
import { taskIndex } from "../../templates/tasks.js";
import type { Teams, WorkgroupLoopsPlan } from "../plan/loops.js";
import { forEachThread, ifBelow, SharedMemory, threadIndex } from "./threads.js";

/** One member's part of a fold, without the initial value: every `team`-th element, or a run of them when order matters. */
function foldShare(
  lowering: Lowering,
  reduction: Reduction,
  index: readonly Index[],
  member: Index,
  team: number,
): Expr[] {
  const { b } = lowering;
  const length = elementCount(reduction.sizes);
  const run = Math.floor(length / team);
  const [first, step] = reduction.monoid ? [member, team] : [times(member, run), 1];
  const count = reduction.monoid
    ? floorDiv(plus(times(member, -1), length + team - 1), team)
    : plus(times(floorDiv(plus(member, 1), team), length % team), run);
  const at = (flat: Index): Index[] => delinearize(flat, reduction.sizes);
  const sums = new Accumulators(lowering, reduction.element(index, at(first)), 1);
  b.for(1, lowering.indexValue(count), (i) => {
    const position = lowering.indexOf(b.addScaled(lowering.indexValue(first), i, step), 0, length - 1);
    sums.update((current) => reduction.step(current, index, at(position)));
  });
  return sums.read();
}

/**
 * The sum of the partial results of a workgroup of `team` threads, for thread 0, whose subgroup shares them out by rank.
 * So neither the sum nor its rounding depends on which threads make up a subgroup, and none need be full.
 */
function sumBySubgroup(
  lowering: Lowering,
  reduction: Reduction,
  partialAt: (member: Index) => Expr[],
  me: Value,
  team: number,
): Expr {
  const { b } = lowering;
  const [{ dtype }] = reduction.initial;
  const [one, nothing] = [b.constant("i32", 1), constantExpr(dtype, identityOf("add", dtype))];
  b.barrier();
  const [rank, size] = [b.workgroup("subgroupExclusiveAdd", one), b.workgroup("subgroupAdd", one)];
  const hasFirst = b.workgroup("subgroupAdd", b.select(b.compare("eq", me, 0), 1, 0));
  const sum = new Accumulators(lowering, [nothing], 1);
  // All threads of a subgroup take as many trips, so that they stay together.
  b.for(0, b.mul(hasFirst, b.op("divU", b.add(size, team - 1), size)), (trip) => {
    const member = b.add(b.mul(trip, size), rank);
    const [partial] = partialAt(lowering.indexOf(b.op("min", member, team - 1), 0, team - 1));
    const addend = selectExpr(valueExpr("pred", b.compare("lt", member, team)), partial, nothing);
    sum.update((current) => reduction.merge(current, [addend]));
  });
  return valueExpr(dtype, b.workgroup("subgroupAdd", lowering.value(sum.read()[0])));
}

function emitInTeams(
  stage: Stage,
  body: LoopBody,
  reduction: Reduction,
  { results, team, alongFold, merge }: Teams,
): Launch {
  const { lowering } = stage;
  const { b } = lowering;
  const count = elementCount(body.sizes);
  const taskCount = Math.ceil(count / results);
  const [slot, member] = alongFold
    ? threadIndex(lowering, [results, team])
    : threadIndex(lowering, [team, results]).reverse();
  const result = plus(times(taskIndex(lowering, [taskCount])[0], results), slot);
  // Threads past the end repeat the last result, because all must reach the barriers.
  const index = delinearize(clampIndex(result, 0, count - 1), body.sizes);
  const share = foldShare(lowering, reduction, index, member, team);

  const memory = new SharedMemory(lowering);
  const partials = share.map(({ dtype }) => memory.array(dtype, [results, team]));
  const read = (at: Index): Expr[] => partials.map((partial) => partial.read([slot, at]));
  const write = (at: Index, values: readonly Expr[]): void => {
    for (const [i, partial] of partials.entries()) partial.write([slot, at], values[i]);
  };
  const me = lowering.indexValue(member);
  const finish = (total: () => Expr[]): void =>
    b.if(b.compare("eq", me, 0), () =>
      ifBelow(lowering, result, count, () =>
        stage.store(body.writes(index, reduction.merge(reduction.initial, total()))),
      ),
    );

  write(member, share);
  if (merge === "subgroup") {
    const total = sumBySubgroup(lowering, reduction, read, me, team);
    finish(() => [total]);
  } else {
    // Neighbours merge first, which keeps the order of the elements.
    b.for(0, Math.log2(team), (level) => {
      const distance = b.op("shl", b.constant("i32", 1), level);
      b.barrier();
      b.if(b.compare("eq", b.op("and", me, b.sub(b.add(distance, distance), 1)), 0), () => {
        write(member, reduction.merge(read(member), read(lowering.indexOf(b.add(me, distance), 0, team - 1))));
      });
    });
    finish(() => read(ZERO));
  }
  return { taskCount, workgroupSize: results * team, scratchBytes: memory.bytes };
}

export function emitWorkgroupLoops(stage: Stage, plan: WorkgroupLoopsPlan): Launch {
  const body = loopBodyOf(stage);
  const { lowering } = stage;
  const { sizes, reduction } = body;
  if (reduction && plan.teams) return emitInTeams(stage, body, reduction, plan.teams);
  return forEachThread(lowering, sizes, plan, (index) => {
    const sums = new Accumulators(lowering, reduction?.initial ?? [], 1);
    if (reduction)
      lowering.loops(reduction.sizes, (position) => sums.update((current) => reduction.step(current, index, position)));
    stage.store(body.writes(index, sums.read()));
  });
}
