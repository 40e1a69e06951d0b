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
import type { Runs, Teams, WorkgroupLoopsPlan } from "../plan/loops.js";
import { forEachThread, ifBelow, runAt, SharedMemory, shareOut, threadIndex } from "./threads.js";

/** The partial results that one thread merges between two barriers. */
const FAN_IN = 16;

type Indices = readonly Index[];

const resultsAt = ({ sizes }: LoopBody, number: Index, run: number): Indices[] =>
  runAt(number, run).map((flat) => delinearize(flat, sizes));

function foldIn(
  sums: readonly Accumulators[],
  reduction: Reduction,
  results: readonly Indices[],
  positions: readonly Indices[],
) {
  for (const [i, sum] of sums.entries())
    sum.update((start) => positions.reduce((current, at) => reduction.step(current, results[i], at), start));
}

/** One thread makes run `number` of the results. */
export function emitAlone(stage: Stage, body: LoopBody, { run, foldRun }: Runs, number: Index): void {
  const { lowering } = stage;
  const { reduction } = body;
  const results = resultsAt(body, number, run);
  const sums = results.map(() => new Accumulators(lowering, reduction?.initial ?? [], 1));
  if (reduction) {
    const axis = reduction.sizes.findLastIndex((size) => size > 1);
    const sizes = reduction.sizes.map((size, i) => (i === axis ? size / foldRun : size));
    lowering.loops(sizes, (position) => {
      const positions = axis < 0 ? [position] : runAt(position[axis], foldRun).map((at) => position.with(axis, at));
      foldIn(sums, reduction, results, positions);
    });
  }
  stage.store(...results.map((index, i) => body.writes(index, sums[i].read())));
}

/** One member's part of each fold, without the initial value: every `team`-th run, or one stretch when order matters. */
function foldShare(
  lowering: Lowering,
  reduction: Reduction,
  results: readonly Indices[],
  member: Index,
  team: number,
  foldRun: number,
): Expr[][] {
  const { b } = lowering;
  const { monoid, initial, sizes } = reduction;
  const length = elementCount(sizes) / foldRun;
  const stretch = Math.floor(length / team);
  const first = times(member, stretch);
  const start = (index: Indices): Expr[] =>
    monoid
      ? initial.map(({ dtype }) => constantExpr(dtype, identityOf(monoid, dtype)))
      : reduction.element(index, delinearize(first, sizes));
  const sums = results.map((index) => new Accumulators(lowering, start(index), 1));
  const take = (number: Index): void => {
    const positions = runAt(number, foldRun).map((flat) => delinearize(flat, sizes));
    foldIn(sums, reduction, results, positions);
  };
  if (monoid) shareOut(lowering, length, member, team, take);
  else {
    // The last member takes what is left over.
    const count = plus(times(floorDiv(plus(member, 1), team), length % team), stretch);
    b.for(1, lowering.indexValue(count), (i) =>
      take(lowering.indexOf(b.addScaled(lowering.indexValue(first), i, 1), 0, length - 1)),
    );
  }
  return sums.map((sum) => sum.read());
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

/** Where a thread stands: which run of results it works on, and in which of the workgroup's teams. */
export interface TeamPlace {
  readonly number: Index;
  readonly slot: Index;
  readonly member: Index;
}

/** A team makes a run of the results. All threads of the workgroup must come here. */
export function emitInTeam(
  stage: Stage,
  body: LoopBody,
  reduction: Reduction,
  { run, foldRun }: Runs,
  { results: slots, team, alongFold, merge }: Teams,
  { number, slot, member }: TeamPlace,
  memory: SharedMemory,
): void {
  const { lowering } = stage;
  const { b } = lowering;
  const count = elementCount(body.sizes) / run;
  // Threads past the end repeat the last result, because all must reach the barriers.
  const results = resultsAt(body, clampIndex(number, 0, count - 1), run);
  const share = foldShare(lowering, reduction, results, member, team, foldRun);

  const partials = share[0].map(({ dtype }) =>
    memory.array(dtype, alongFold ? [slots, team, run] : [team, slots, run]),
  );
  const cells = (at: Index) => runAt(ZERO, run).map((lane) => (alongFold ? [slot, at, lane] : [at, slot, lane]));
  const read = (at: Index): Expr[][] => cells(at).map((cell) => partials.map((partial) => partial.read(cell)));
  const write = (values: readonly (readonly Expr[])[]): void => {
    for (const [i, partial] of partials.entries())
      partial.write(
        cells(member),
        values.map((each) => each[i]),
      );
  };
  const me = lowering.indexValue(member);
  /** Neighbours merge first, which keeps the order of the elements. */
  const gather = (fanIn: number, distance: number): Expr[][] => {
    const sums = read(member).map((own) => new Accumulators(lowering, own, 1));
    b.for(1, fanIn, (i) => {
      const theirs = read(lowering.indexOf(b.addScaled(me, i, distance), 0, team - 1));
      for (const [j, sum] of sums.entries()) sum.update((current) => reduction.merge(current, theirs[j]));
    });
    return sums.map((sum) => sum.read());
  };
  const finish = (totals: () => Expr[][]): void =>
    b.if(b.compare("eq", me, 0), () =>
      ifBelow(lowering, number, count, () =>
        stage.store(...totals().map((total, i) => body.writes(results[i], reduction.merge(reduction.initial, total)))),
      ),
    );

  write(share);
  if (merge === "subgroup") {
    const total = sumBySubgroup(lowering, reduction, (at) => read(at)[0], me, team);
    finish(() => [[total]]);
    return;
  }
  let distance = 1;
  for (; team / distance > FAN_IN; distance *= FAN_IN) {
    b.barrier();
    b.if(b.compare("eq", b.op("and", me, distance * FAN_IN - 1), 0), () => write(gather(FAN_IN, distance)));
  }
  b.barrier();
  finish(() => gather(team / distance, distance));
}

export function emitWorkgroupLoops(stage: Stage, plan: WorkgroupLoopsPlan): Launch {
  const body = loopBodyOf(stage);
  const { lowering } = stage;
  const { teams } = plan;
  const count = elementCount(body.sizes) / plan.run;
  if (!body.reduction || !teams)
    return forEachThread(lowering, [count], plan, ([number]) => emitAlone(stage, body, plan, number));
  const { results, team, alongFold } = teams;
  const taskCount = Math.ceil(count / results);
  const [slot, member] = alongFold
    ? threadIndex(lowering, [results, team])
    : threadIndex(lowering, [team, results]).reverse();
  const number = plus(times(taskIndex(lowering, [taskCount])[0], results), slot);
  const memory = new SharedMemory(lowering);
  emitInTeam(stage, body, body.reduction, plan, teams, { number, slot, member }, memory);
  return { taskCount, workgroupSize: results * team, scratchBytes: memory.bytes };
}
