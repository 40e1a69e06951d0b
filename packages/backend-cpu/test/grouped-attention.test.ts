import { plannedMemory } from "@hloom/runtime";
import { expect, test } from "vitest";
import { planRecorder } from "../../compiler/test/helpers.js";
import { filled, interpret, load, reducer, valuesOf } from "./helpers.js";

const [HEADS, GROUP, KEYS, WIDTH] = [2, 3, 313, 16];

/** The order of the scores' dimensions in the softmax: heads of the keys, group, queries and keys. */
type Order = "hgqk" | "ghqk" | "qhgk";

/** As JAX spells it: the keys and the values on the left, and the scores transposed. A query sees `seen` keys more than its position. */
function attention(queries: number, order: Order, seen: number, alsoGives = "") {
  const size = { h: HEADS, g: GROUP, q: queries, k: KEYS, d: WIDTH };
  const of = (axes: string, dtype = "f32") => `${dtype}[${[...axes].map((axis) => size[axis as keyof typeof size])}]`;
  const [all, row] = [of(order), of(order.slice(0, 3))];
  const text = `${reducer("add", "f32")}\n${reducer("maximum", "f32")}
  ENTRY main {
    q = ${of("qhgd")} parameter(0); k = ${of("hkd")} parameter(1); v = ${of("hkd")} parameter(2)
    raw = ${of("hkqg")} dot(k, q), lhs_batch_dims={0}, rhs_batch_dims={1}, lhs_contracting_dims={2}, rhs_contracting_dims={3}
    turned = ${all} transpose(raw), dimensions={${[...order].map((axis) => "hkqg".indexOf(axis))}}
    query = ${of(order, "s32")} iota(), iota_dimension=${order.indexOf("q")}; key = ${of(order, "s32")} iota(), iota_dimension=3
    seen = s32[] constant(${seen}); ahead = ${of(order, "s32")} broadcast(seen), dimensions={}; last = ${of(order, "s32")} add(query, ahead)
    isLater = ${of(order, "pred")} compare(key, last), direction=GT
    least = f32[] constant(-inf); hidden = ${all} broadcast(least), dimensions={}
    scores = ${all} select(isLater, hidden, turned)
    top = ${row} reduce(scores, least), dimensions={3}, to_apply=maximum; tops = ${all} broadcast(top), dimensions={0,1,2}
    shifted = ${all} subtract(scores, tops); e = ${all} exponential(shifted); zero = f32[] constant(0)
    sum = ${row} reduce(e, zero), dimensions={3}, to_apply=add; sums = ${all} broadcast(sum), dimensions={0,1,2}
    p = ${all} divide(e, sums)
    y = ${of(`hd${order.replace(/[hk]/g, "")}`)} dot(v, p), lhs_batch_dims={0}, rhs_batch_dims={${order.indexOf("h")}}, lhs_contracting_dims={1}, rhs_contracting_dims={3}
    ${alsoGives && `both = (${of(`hd${order.replace(/[hk]/g, "")}`)}, ${all}) tuple(y, ${alsoGives})`}
  }`.replaceAll(";", "\n");
  const shapes = [
    [queries, HEADS, GROUP, WIDTH],
    [HEADS, KEYS, WIDTH],
    [HEADS, KEYS, WIDTH],
  ];
  return { text, args: shapes.map((shape, seed) => filled("f32", shape, (i) => Math.sin(i * (seed + 1.3)) / 2)) };
}

async function check({ text, args }: ReturnType<typeof attention>) {
  const { plans, onPass } = planRecorder();
  const loaded = await load(text, { threads: 2, onPass });
  const [found, expected] = [await loaded.run(args), interpret(text, args)].map((list) =>
    list.flatMap(valuesOf).map(Number),
  );
  expect(found).toHaveLength(expected.length);
  expect(found.findIndex((value, i) => !(Math.abs(value - expected[i]) < 1e-5 || Object.is(value, expected[i])))).toBe(
    -1,
  );
  return { plans: plans.filter(({ kind }) => kind !== "loop"), memory: plannedMemory(loaded.executable) };
}

test.each(["hgqk", "ghqk", "qhgk"] as const)(
  "grouped queries with scores in the order %s are one kernel, which skips masked tiles",
  async (order) => {
    const { plans, memory } = await check(attention(71, order, 100));
    expect(plans).toMatchObject([{ kind: "attention", queries: 71 * GROUP }]);
    expect(plans[0]).toHaveProperty("stages.0.skipsMasked", true);
    expect(memory.temp).toBeLessThan(HEADS * GROUP * 71 * KEYS);
  },
);

test("decoding multiplies only the keys that it sees, and still gives NaN for a value that it does not", async () => {
  const program = attention(1, "hgqk", 40);
  program.args[1].data[100 * WIDTH] = Number.NaN;
  program.args[2].data[100 * WIDTH] = Number.NaN;
  const { plans } = await check(program);
  expect(plans[0]).toMatchObject({ kind: "reduce", fold: { skipsMasked: true } });
});

test("scores that are also a result are all computed, in their own order", async () => {
  const { plans } = await check(attention(5, "ghqk", 3, "turned"));
  expect(JSON.stringify(plans)).not.toContain("skipsMasked");
});
