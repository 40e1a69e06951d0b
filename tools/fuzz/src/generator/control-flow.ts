import { dimensionsOf, dtypeOf, type Instruction, type Op } from "@hloom/hlo";
import { compatible, hostArray } from "@hloom/shape";
import { combined } from "./elementwise.js";
import { scattered, updated } from "./movement.js";
import { packed, randomNesting, unpacked } from "./nesting.js";
import { range } from "./random.js";
import type { Scope, Step } from "./scope.js";

const MAX_DEPTH = 2;

/** A scope whose parameter is like `state`, with the arrays in that. */
function scopeWithin(outer: Scope, state: Instruction): [Scope, Instruction[]] {
  const inner = outer.inner();
  const elements = unpacked(inner.b, inner.b.parameter(0, state.shape));
  inner.values.push(...elements);
  return [inner, elements];
}

/** Something of the shape of `model`, from what the scope has: often the very same value as another result. */
function resultLike(s: Scope, model: Instruction): Instruction {
  const alike = s.values.filter(({ shape }) => compatible(shape, model.shape));
  if (alike.length > 0 && s.random.chance(0.6)) return s.random.pick(alike);
  return s.fitted(s.any(), dtypeOf(model), dimensionsOf(model));
}

function nextState(s: Scope, old: Instruction): Instruction {
  const next = s.random.pick([
    () => resultLike(s, old),
    () => resultLike(s, old),
    () => combined(s, old, resultLike(s, old)),
    () => updated(s, old),
    () => updated(s, resultLike(s, old)),
    () => scattered(s, old)[0],
  ])();
  s.values.push(next);
  return next;
}

function someArrays(s: Scope): Instruction[] {
  const arrays = [s.any()];
  for (let more = s.random.int(0, 3); more > 0; more--)
    arrays.push(s.random.chance(0.5) ? s.like(s.random.pick(arrays)) : s.any());
  return arrays;
}

/** `steps` is what the bodies and branches are made of, besides further loops and branches. */
export function controlFlowSteps(steps: readonly Step[]): Step[] {
  const fill = (s: Scope): void => {
    for (let count = s.random.int(0, 3); count > 0; count--)
      s.run(s.depth < MAX_DEPTH && s.random.chance(0.2) ? [loop, conditional, call] : steps, 1);
  };

  const loop: Step = (s) => {
    const { random } = s;
    const carried = someArrays(s);
    const bounds = [random.int(0, 1), random.pick([0, 2, 3, 4, 5])].map((bound) => {
      const literal = hostArray("s32", [], [bound]);
      return random.chance(0.7) ? s.b.constant(literal) : s.input(literal);
    });
    const nesting = randomNesting(random, bounds.length + carried.length);
    const state = packed(s.b, nesting, [...bounds, ...carried]);

    const [test, tested] = scopeWithin(s, state);
    let goesOn = test.b.compare("LT", tested[0], tested[1]);
    if (random.chance(0.2)) {
      fill(test);
      const sample = test.fitted(test.any(), "s32", []);
      goesOn = test.b.binary("and", goesOn, test.b.compare("NE", sample, test.b.splatLike(sample, 1)));
    }

    const [body, [counter, limit, ...slots]] = scopeWithin(s, state);
    const invariant = random.subset(slots, 0.3);
    for (const [i, slot] of slots.entries())
      if (invariant.includes(slot) && s.small.has(carried[i])) body.small.add(slot);
    fill(body);
    const next = slots.map((slot) => (invariant.includes(slot) ? slot : nextState(body, slot)));
    const root = packed(body.b, nesting, [
      body.b.binary("add", counter, body.b.splatLike(counter, random.pick([1, 1, 2]))),
      limit,
      ...next,
    ]);
    const computations = { condition: test.b.build("condition", goesOn), body: body.b.build("body", root) };
    const runFrom = (initial: Instruction) => unpacked(s.b, s.b.add({ opcode: "while", ...computations }, [initial]));
    const results = runFrom(state);
    if (random.chance(0.85)) return results;
    return [...results, ...runFrom(packed(s.b, nesting, [...bounds, ...results.slice(2)]))];
  };

  const conditional: Step = (s) => {
    const { random } = s;
    const selector = random.chance(0.5) ? s.shaped("pred", []) : s.indices([], 2, "s32");
    const models = someArrays(s);
    const args = range(dtypeOf(selector) === "pred" ? 2 : random.int(1, 3)).map(() => {
      const arrays = random.chance(0.6) ? models : someArrays(s);
      return packed(s.b, randomNesting(random, arrays.length), arrays);
    });
    const nesting = randomNesting(random, models.length);
    const branchComputations = args.map((arg) => {
      const [branch] = scopeWithin(s, arg);
      fill(branch);
      const results = models.map((model) => nextState(branch, resultLike(branch, model)));
      return branch.b.build("branch", packed(branch.b, nesting, results));
    });
    return unpacked(s.b, s.b.add({ opcode: "conditional", branchComputations }, [selector, ...args]));
  };

  /** Sometimes twice, since inlining must not share what it copies. */
  const call: Step = (s) => {
    const { random } = s;
    const arrays = someArrays(s);
    const nesting = randomNesting(random, arrays.length);
    const arg = packed(s.b, nesting, arrays);
    const [callee] = scopeWithin(s, arg);
    fill(callee);
    const results = someArrays(callee);
    const called = callee.b.build("callee", packed(callee.b, randomNesting(random, results.length), results));
    const op: Op = random.chance(0.7)
      ? { opcode: "call", toApply: called }
      : { opcode: "fusion", kind: "kLoop", calls: called };
    const others = random.chance(0.3)
      ? [
          packed(
            s.b,
            nesting,
            arrays.map((array) => s.like(array)),
          ),
        ]
      : [];
    return [arg, ...others].flatMap((operand) => unpacked(s.b, s.b.add(op, [operand])));
  };

  return [loop, loop, loop, conditional, conditional, call];
}
