import { allThunks, type LoadedExecutable } from "@hloom/runtime";
import { expect, test } from "vitest";
import { filled, interpret, load, scalar } from "./helpers.js";

const kernelsOf = ({ executable }: LoadedExecutable): string[] =>
  allThunks(executable.main.thunks).flatMap(({ kind, info }) =>
    kind === "kernel" ? [info.profileAnnotation.split(".")[0]] : [],
  );

async function launchesOfSequences(loaded: LoadedExecutable, args: Parameters<LoadedExecutable["run"]>[0]) {
  const { thunks } = await loaded.profile(args);
  return thunks.reduce((sum, { name, calls }) => sum + (name.startsWith("sequence") ? calls : 0), 0);
}

/** Sums the lengths of the Collatz orbits of 1 to n. The orbit is a loop in a branch in a loop, with a branch in it. */
const collatz = (limit: string) => `
  halve { x = s32[] parameter(0)  two = s32[] constant(2)  ROOT y = s32[] divide(x, two) }
  triple { x = s32[] parameter(0)  three = s32[] constant(3)  one = s32[] constant(1)
    t = s32[] multiply(x, three)  ROOT y = s32[] add(t, one) }
  above { s = (s32[], s32[]) parameter(0)  x = s32[] get-tuple-element(s), index=0  one = s32[] constant(1)
    ROOT more = pred[] compare(x, one), direction=GT }
  step { s = (s32[], s32[]) parameter(0)  x = s32[] get-tuple-element(s), index=0  n = s32[] get-tuple-element(s), index=1
    one = s32[] constant(1)  parity = s32[] and(x, one)  m = s32[] add(n, one)
    y = s32[] conditional(parity, x, x), branch_computations={halve, triple}
    ROOT next = (s32[], s32[]) tuple(y, m) }
  orbit { s = (s32[], s32[]) parameter(0)  end = (s32[], s32[]) while(s), condition=above, body=step
    ROOT n = s32[] get-tuple-element(end), index=1 }
  skip { s = (s32[], s32[]) parameter(0)  ROOT n = s32[] get-tuple-element(s), index=1 }
  below { s = (s32[], s32[], s32[]) parameter(0)  i = s32[] get-tuple-element(s), index=0  n = s32[] ${limit}
    ROOT more = pred[] compare(i, n), direction=LT }
  each { s = (s32[], s32[], s32[]) parameter(0)  i = s32[] get-tuple-element(s), index=0
    sum = s32[] get-tuple-element(s), index=1  n = s32[] get-tuple-element(s), index=2
    one = s32[] constant(1)  j = s32[] add(i, one)  start = (s32[], s32[]) tuple(j, sum)
    isLong = pred[] compare(j, one), direction=GT
    total = s32[] conditional(isLong, start, start), true_computation=orbit, false_computation=skip
    ROOT next = (s32[], s32[], s32[]) tuple(j, total, n) }
  ENTRY main { n = s32[] parameter(0)  zero = s32[] constant(0)  start = (s32[], s32[], s32[]) tuple(zero, zero, n)
    end = (s32[], s32[], s32[]) while(start), condition=below, body=each
    ROOT sum = s32[] get-tuple-element(end), index=1 }`;

function collatzSum(n: number): number {
  let sum = 0;
  for (let i = 1; i <= n; i++) for (let x = i; x > 1; x = x % 2 ? 3 * x + 1 : x / 2) sum++;
  return sum;
}

test.each([
  ["data", "get-tuple-element(s), index=2"],
  ["a constant", "constant(3000)"],
])("nested loops and branches that end by %s are one kernel, which pauses and goes on", async (_, limit) => {
  const [loaded, args] = [await load(collatz(limit)), [scalar("s32", 3000)]];
  expect(kernelsOf(loaded).filter((kind) => kind === "sequence")).toHaveLength(1);
  for (const _run of [0, 1]) expect(await loaded.run(args)).toEqual([scalar("s32", collatzSum(3000))]);
  const launches = await launchesOfSequences(loaded, args);
  expect(launches).toBeGreaterThan(3);
  expect(launches).toBeLessThan(300);
});

test("a loop that takes no trip leaves its state", async () => {
  const loaded = await load(collatz("get-tuple-element(s), index=2"));
  expect(await loaded.run([scalar("s32", 0)])).toEqual([scalar("s32", 0)]);
});

/** Swaps two arrays on each trip, which takes copies. */
const swapping = (type: string, work = "negate(x)") => `
  below { s = (s32[], ${type}, ${type}) parameter(0)  i = s32[] get-tuple-element(s), index=0  n = s32[] constant(11)
    ROOT more = pred[] compare(i, n), direction=LT }
  body { s = (s32[], ${type}, ${type}) parameter(0)  i = s32[] get-tuple-element(s), index=0
    x = ${type} get-tuple-element(s), index=1  y = ${type} get-tuple-element(s), index=2
    one = s32[] constant(1)  j = s32[] add(i, one)  z = ${type} ${work}
    ROOT next = (s32[], ${type}, ${type}) tuple(j, y, z) }
  ENTRY main { x = ${type} parameter(0)  y = ${type} parameter(1)  zero = s32[] constant(0)
    start = (s32[], ${type}, ${type}) tuple(zero, x, y)
    ROOT end = (s32[], ${type}, ${type}) while(start), condition=below, body=body }`;

test.each([1, 7, 31, 333])("a short counted loop over %i bytes is one launch", async (length) => {
  const text = swapping(`s8[${length}]`);
  const args = [filled("s8", [length], (i) => i % 100), filled("s8", [length], (i) => -(i % 77))];
  const loaded = await load(text);
  expect(allThunks(loaded.executable.main.thunks).map(({ kind }) => kind)).not.toContain("while");
  expect(await loaded.run(args)).toEqual(interpret(text, args));
});

test("a kernel of several tasks stays apart, so that threads can share it", async () => {
  expect(kernelsOf(await load(swapping("f32[100000]", "exponential(x)")))).toContain("loop");
});

test("a loop with a host call stays a thunk", async () => {
  const text = swapping("f32[3]", `custom-call(x), custom_call_target="grow"`);
  const loaded = await load(text, {
    customCalls: { grow: ([x], [y]) => void (y.data as Float32Array).fill(Number(x.data[0]) + 1) },
  });
  const [, ...ends] = await loaded.run([filled("f32", [3], () => 0), filled("f32", [3], () => 100)]);
  expect(ends).toEqual([filled("f32", [3], () => 105), filled("f32", [3], () => 6)]);
});
