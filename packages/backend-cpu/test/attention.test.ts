import { parseHlo } from "@hloom/hlo";
import { plannedMemory } from "@hloom/runtime";
import { expect, test } from "vitest";
import { planRecorder, plansFor, SSE } from "../../compiler/test/helpers.js";
import { filled, interpret, load, reducer, valuesOf } from "./helpers.js";

// Neither a whole number of blocks nor of tiles.
const [HEADS, QUERIES, KEYS, WIDTH] = [2, 211, 313, 18];
const SCORES = `f32[${HEADS},${QUERIES},${KEYS}]`;
const BATCH = "lhs_batch_dims={0}, rhs_batch_dims={0}";

const attention = (ending: string) => `${reducer("add", "f32")}
  ${reducer("maximum", "f32")}
  ENTRY main {
    q = f32[${HEADS},${QUERIES},4] parameter(0)
    k = f32[${HEADS},${KEYS},4] parameter(1)
    v = f32[${HEADS},${KEYS},${WIDTH}] parameter(2)
    raw = ${SCORES} dot(q, k), ${BATCH}, lhs_contracting_dims={2}, rhs_contracting_dims={2}
    row = ${SCORES} iota(), iota_dimension=1
    column = ${SCORES} iota(), iota_dimension=2
    causal = pred[${HEADS},${QUERIES},${KEYS}] compare(row, column), direction=GE
    least = f32[] constant(-inf)
    hidden = ${SCORES} broadcast(least), dimensions={}
    scores = ${SCORES} select(causal, raw, hidden)
    top = f32[${HEADS},${QUERIES}] reduce(scores, least), dimensions={2}, to_apply=maximum
    tops = ${SCORES} broadcast(top), dimensions={0,1}
    shifted = ${SCORES} subtract(scores, tops)
    e = ${SCORES} exponential(shifted)
    zero = f32[] constant(0)
    sum = f32[${HEADS},${QUERIES}] reduce(e, zero), dimensions={2}, to_apply=add
    sums = ${SCORES} broadcast(sum), dimensions={0,1}
    p = ${SCORES} divide(e, sums)
    ${ending}
  }`;
const PLAIN = `y = f32[${HEADS},${QUERIES},${WIDTH}] dot(p, v), ${BATCH}, lhs_contracting_dims={2}, rhs_contracting_dims={1}`;

test.each([
  ["as it is written by hand", PLAIN],
  [
    "with the values on the left, as JAX writes it",
    `y = f32[${HEADS},${WIDTH},${QUERIES}] dot(v, p), ${BATCH}, lhs_contracting_dims={1}, rhs_contracting_dims={2}`,
  ],
  ["with its weights as a result too", `${PLAIN}\nboth = (f32[${HEADS},${QUERIES},${WIDTH}], ${SCORES}) tuple(y, p)`],
])("attention %s is one kernel, whose scores take no room in the arena", async (_, ending) => {
  const shapes = [
    [HEADS, QUERIES, 4],
    [HEADS, KEYS, 4],
    [HEADS, KEYS, WIDTH],
  ];
  const args = shapes.map((shape, seed) => filled("f32", shape, (i) => Math.sin(i * (seed + 1.3))));
  const { plans, onPass } = planRecorder();
  const loaded = await load(attention(ending), { threads: 2, onPass });
  expect(plans.filter(({ kind }) => kind !== "loop")).toMatchObject([
    { kind: "attention", queries: QUERIES, blockRows: 32 },
  ]);
  expect(plannedMemory(loaded.executable).temp).toBeLessThan(HEADS * QUERIES * KEYS);

  const [found, expected] = [await loaded.run(args), interpret(attention(ending), args)].map((list) =>
    list.flatMap(valuesOf),
  );
  expect(found).toHaveLength(expected.length);
  expect(found.findIndex((value, i) => !(Math.abs(Number(value) - Number(expected[i])) < 1e-5))).toBe(-1);
});

test("attention whose scores stay in cache anyway is a kernel for each product, and one between them", async () => {
  const plans = await plansFor(parseHlo(attention(PLAIN)), { ...SSE, cacheBytes: 2 * SSE.cacheBytes });
  expect(plans.map(({ kind }) => kind).filter((kind) => kind !== "loop")).toEqual(["matmul", "rows", "matmul"]);
});
