import { XlaOp } from "@hloom/hlo";
import { add, and, constantR0, getTupleElement, lt, not, tuple } from "@hloom/hlo/ops";
import { arrayShape } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import { dynamicShape } from "../dynamic-shape.js";
import { predicateOf } from "./guard.js";
import { bindTuple, Region } from "./region.js";
import type { Tracer } from "./tracer.js";
import { countTrips, type Slot } from "./trip-count.js";
import { unify } from "./unify.js";
import { leavesOf, mapLeaves, type Resource, type Value, zipLeaves } from "./values.js";

const MAX_UNROLLED_TRIPS = 4096;
/** A list is packed once, and may be padded once for a branch. After that, it will never settle. */
const MAX_RESTRUCTURINGS = 2;

export interface LoopCode {
  readonly name: string;
  /** Its writes are dropped, so `body` and the code after the loop must repeat them. */
  condition(values: readonly Value[]): XlaOp;
  body(values: readonly Value[]): Value[];
}

/** A loop variable, or a resource that the body writes. */
interface Carried {
  readonly resource?: Resource;
  start: Value | undefined;
  /** Which of its leaves change from trip to trip. The others stay outside the loop, and may be constants. */
  varies: boolean[];
  restructurings: number;
}

/** Whether another way of tracing could get past this. */
export const isRecoverable = (error: unknown): boolean =>
  error instanceof HloomError && error.code !== "RESOURCE_EXHAUSTED";

function checkCount(results: Value[], count: number): Value[] {
  if (results.length === count) return results;
  throw invalidArgument(`expected ${count} results from the body, got ${results.length}`);
}

/** The body once, on placeholders for what is known to vary. */
function traceTrip(tracer: Tracer, code: LoopCode, carried: readonly Carried[], count: number) {
  const since = tracer.tick();
  const inner = carried.map(({ start, varies }) => {
    let position = 0;
    return start && mapLeaves(start, (leaf) => (varies[position++] ? tracer.placeholder(leaf.shape) : leaf));
  });
  const enter = <T>(trace: (values: Value[]) => T) =>
    tracer.speculate(() => {
      for (const [i, { resource }] of carried.entries()) if (resource && inner[i]) tracer.write(resource, inner[i]);
      return trace(inner.slice(0, count) as Value[]);
    });
  const { result, writes } = enter((values) => checkCount(code.body(values), count));
  return { since, inner, result, writes, test: () => enter((values) => code.condition(values)).result };
}

/** Notes what one trip changed, and tells whether that is more than was known. */
function widen(tracer: Tracer, carried: Carried, inner: Value | undefined, next: Value, what: string): boolean {
  if (next === inner) return false;
  const [before, after] = unify(tracer, [inner, next], what);
  const [start] = unify(tracer, [carried.start, after], what);
  const [beforeLeaves, afterLeaves] = [leavesOf(before), leavesOf(after)];
  const old = inner ? leavesOf(inner) : [];
  const isRestructured = old.length !== beforeLeaves.length || old.some((leaf, i) => leaf !== beforeLeaves[i]);
  if (isRestructured && ++carried.restructurings > MAX_RESTRUCTURINGS) {
    throw dynamicShape(
      `${what} is a list that grows on each trip, and XLA needs a bound on its length: give the loop maximum_iterations`,
    );
  }
  const varies = beforeLeaves.map((leaf, i) => carried.varies[i] || !tracer.same(leaf, afterLeaves[i]));
  const isWider = isRestructured || varies.some((flag, i) => flag && !carried.varies[i]);
  Object.assign(carried, { start, varies });
  return isWider;
}

/** Assumes that nothing varies, and traces the body again until that is true of all that is still assumed. */
function settle(tracer: Tracer, code: LoopCode, initial: readonly Value[]) {
  const carried = initial.map((start): Carried => ({ start, varies: [], restructurings: 0 }));
  const resources = new Set<Resource>();
  for (let round = 0; ; round++) {
    let trip: ReturnType<typeof traceTrip>;
    try {
      trip = traceTrip(tracer, code, carried, initial.length);
    } catch (error) {
      if (round > 0 || !isRecoverable(error)) throw error;
      // The first values may be wrong for a branch that the first trip does not take, such as `x[i - 1]`.
      for (const variable of carried) variable.varies = variable.start instanceof XlaOp ? [true] : [];
      continue;
    }
    const { inner, result, writes } = trip;
    let isWider = false;
    for (const resource of writes.keys()) {
      if (resources.has(resource)) continue;
      resources.add(resource);
      carried.push({ resource, start: resource.value, varies: [], restructurings: 0 });
      inner.push(resource.value);
    }
    const next = carried.map(({ resource }, i) => (resource ? (writes.get(resource) ?? inner[i]) : result[i]) as Value);
    for (const [i, variable] of carried.entries())
      if (widen(tracer, variable, inner[i], next[i], variable.resource?.name ?? `loop variable ${i}`)) isWider = true;
    if (!isWider) return { carried, next, ...trip };
  }
}

/** Cuts out the condition and the body, and gives each slot's last value. */
function emitWhile(tracer: Tracer, name: string, since: number, test: XlaOp, slots: readonly Slot[]): XlaOp[] {
  const placeholders = slots.map(({ placeholder }) => placeholder);
  const nexts = slots.map(({ next }) => next);
  const [condition, body] = [[test], nexts].map((roots) => new Region(tracer, since, roots, placeholders));
  const captures = Array.from(new Set(condition.captures.concat(body.captures)));
  const state = tuple(tracer, [
    ...slots.map(({ initial }) => initial),
    ...captures.map((capture) => new XlaOp(tracer, capture)),
  ]);
  const withCaptures = (ops: readonly XlaOp[]) => ops.map(({ instruction }) => instruction).concat(captures);
  const bind = bindTuple(state.shape, withCaptures(placeholders));
  const loop = tracer.addInstruction(
    {
      opcode: "while",
      condition: condition.cut(`${name}_condition`, bind, (_, copyOf) => copyOf(test.instruction)),
      body: body.cut(`${name}_body`, bind, (builder, copyOf) => builder.tuple(withCaptures(nexts).map(copyOf))),
    },
    [state],
  );
  return slots.map((_, i) => getTupleElement(loop, i));
}

function traceRolled(tracer: Tracer, code: LoopCode, initial: readonly Value[]): Value[] {
  const guard = tracer.fullGuard.length > 0 ? predicateOf(tracer.fullGuard) : undefined;
  const { carried, inner, next, since, test: traceTest } = settle(tracer, code, initial);
  const slots: Slot[] = [];
  const slotsByLeaf = carried.map(({ start, varies }, i) => {
    if (!varies.includes(true)) return [];
    const [initials, placeholders, nexts] = unify(tracer, [start, inner[i], next[i]], "the loop's state").map(leavesOf);
    return varies.map((flag, j) =>
      flag ? slots.push({ initial: initials[j], placeholder: placeholders[j], next: nexts[j] }) - 1 : undefined,
    );
  });

  let test = traceTest();
  const counted = countTrips(tracer, since, test, slots);
  if (counted) {
    tracer.hasCountedLoop = true;
    const placeholder = tracer.placeholder(arrayShape("s32"));
    slots.push({ initial: constantR0(tracer, "s32", 0), placeholder, next: add(placeholder, 1) });
    test = lt(placeholder, counted.trips);
  } else {
    // On the side of a Switch that is not taken, the loop's inputs mean nothing, and it might never end.
    if (guard) test = and(guard, test);
    // The same goes for what follows a wrong guess at a shape.
    const { wrongGuess } = tracer;
    const position = carried.findIndex(({ resource }) => resource === wrongGuess);
    const isVoid = wrongGuess && ((inner[position] ?? wrongGuess.value) as XlaOp);
    if (isVoid && tracer.numberOf(isVoid) !== 0) test = and(not(isVoid), test);
  }
  const last = emitWhile(tracer, code.name, since, test, slots).map((op, i) => {
    const known = counted?.finalValues.get(slots[i]);
    return known ? tracer.constant(known) : op;
  });
  const results = carried.map(({ start }, i) =>
    slotsByLeaf[i].length === 0
      ? (start as Value)
      : zipLeaves([start as Value], ([leaf], position) => last[slotsByLeaf[i][position] ?? -1] ?? leaf),
  );
  for (const [i, { resource }] of carried.entries()) if (resource) tracer.write(resource, results[i]);
  return results.slice(0, initial.length);
}

/**
 * A loop becomes a `while` if it can. One that cannot, because a shape changes or depends on the counter, is unrolled
 * if its condition is known on every trip.
 */
export function traceLoop(tracer: Tracer, code: LoopCode, initial: readonly Value[]): readonly Value[] {
  const holds = (values: readonly Value[]) => tracer.numberOf(tracer.speculate(() => code.condition(values)).result);
  const unroll = () => {
    let values = initial;
    let known = holds(values);
    for (let trips = 0; known === 1 && trips < MAX_UNROLLED_TRIPS; trips++) {
      values = checkCount(code.body(values), initial.length);
      known = holds(values);
    }
    return { values, isDone: known === 0 };
  };
  if (tracer.unrollsLoops) {
    const { values, isDone } = unroll();
    return isDone ? values : traceRolled(tracer, code, values);
  }
  if (holds(initial) === 0) return initial;
  try {
    return traceRolled(tracer, code, initial);
  } catch (error) {
    const unrolled = isRecoverable(error) ? unroll() : undefined;
    if (!unrolled?.isDone) throw error;
    return unrolled.values;
  }
}
