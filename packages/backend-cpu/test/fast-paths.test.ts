/** Each program takes a path that the cost model keeps for particular shapes, or just misses it. Both must give the interpreter's bits. */
import { computationsPostOrder } from "@hloom/hlo";
import { allThunks, plannedMemory } from "@hloom/runtime";
import { bytesOf, type DType, formatShape, type HostArray } from "@hloom/shape";
import { describe, expect, test } from "vitest";
import { countedLoop, planRecorder, reducer } from "../../compiler/test/helpers.js";
import { filled, interpret, load } from "./helpers.js";

const hash = (i: number) => Math.imul(i + 1, 0x9e3779b1) ^ (Math.imul(i, i) >>> 3);
const small = (dtype: DType, shape: number[]) => filled(dtype, shape, (i) => (hash(i) >>> 29) - 3);

async function check(text: string, args: HostArray[], constants: Record<number, HostArray> = {}) {
  const { plans, onPass } = planRecorder();
  const computed = new Set<string>();
  const products = { outsideLoops: 0, inLoops: 0 };
  const loaded = await load(text.replaceAll(";", "\n"), {
    constants,
    onPass: (name, module) => {
      onPass(name, module);
      if (name !== "copy-insertion") return;
      for (const computation of computationsPostOrder(module.entry)) {
        for (const op of computation.instructions) {
          computed.add(`${op.opcode} ${formatShape(op.shape)}`);
          if (op.opcode === "fusion" && op.calls.instructions.some(({ opcode }) => opcode === "dot"))
            products[computation === module.entry ? "outsideLoops" : "inLoops"]++;
        }
      }
    },
  });
  const found = await loaded.run(args.filter((_, i) => !constants[i]));
  expect(found.map(bytesOf)).toEqual(interpret(text.replaceAll(";", "\n"), args).map(bytesOf));
  const steps = allThunks(loaded.executable.main.thunks).filter(({ kind }) => kind !== "sequential");
  return {
    plans,
    /** The opcode and shape of each instruction of the compiled program. */
    computed,
    products,
    kinds: steps.map(({ info }) => info.profileAnnotation.split(".")[0]),
    memory: plannedMemory(loaded.executable),
  };
}

describe.each([
  [7, "keyed-merge"],
  [39, "keyed-merge"],
  [40, "radix"],
  [700, "radix"],
])("a stable sort by key, of lines of %i, is a %s sort", (length, algorithm) => {
  const SPECIAL = [Number.NaN, 0, -0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  const keys = (dtype: DType) =>
    filled(dtype, [3, length], (i) =>
      dtype.includes("f") ? (SPECIAL[i % 17] ?? (hash(i % 90) % 999) / 8) : hash(i % 90),
    );
  const sort = (dtype: DType, comparison: string) => `
    order { a = ${dtype}[] parameter(0); b = ${dtype}[] parameter(1); i = s32[] parameter(2); j = s32[] parameter(3)
      ${comparison} }
    ENTRY main { x = ${dtype}[3,${length}] parameter(0); n = s32[3,${length}] iota(), iota_dimension=1
      y = (${dtype}[3,${length}], s32[3,${length}]) sort(x, n), dimensions={1}, is_stable=true, to_apply=order }`;

  test.each([
    ["f32", "z = pred[] compare(a, b), direction=LT, type=TOTALORDER"],
    ["bf16", "z = pred[] compare(b, a), direction=LT, type=TOTALORDER"],
    ["u32", "z = pred[] compare(a, b), direction=GT"],
    ["s8", "z = pred[] compare(b, a), direction=GT"],
    ["s32", "p = s32[] abs(a); q = s32[] abs(b); z = pred[] compare(p, q), direction=LT"],
    ["s32", "p = s32[] xor(a, i); q = s32[] xor(b, j); z = pred[] compare(p, q), direction=LT"],
  ] as const)("of %s, where %s", async (dtype, comparison) => {
    expect((await check(sort(dtype, comparison), [keys(dtype)])).plans).toMatchObject([{ kind: "sort", algorithm }]);
  });

  test.each([
    ["s64", "z = pred[] compare(a, b), direction=LT"],
    [
      "s16",
      "p = s32[] convert(a); q = s32[] convert(b); d = s32[] subtract(p, q); o = s32[] constant(0); z = pred[] compare(d, o), direction=LT",
    ],
  ] as const)("but not of %s, where %s", async (dtype, comparison) => {
    const { plans } = await check(sort(dtype, comparison), [keys(dtype)]);
    expect(plans).toMatchObject([{ kind: "sort", algorithm: "merge" }]);
  });
});

test.each([
  [64, "insertion"],
  [65, "radix"],
])("the largest %i of a line are found by %s", async (k, algorithm) => {
  const { plans } = await check(
    `ENTRY main { x = f32[2,90] parameter(0); y = (f32[2,${k}], s32[2,${k}]) topk(x), k=${k}, largest=true }`,
    [small("f32", [2, 90])],
  );
  expect(plans).toMatchObject([{ kind: "sort", algorithm }]);
});

describe.each([true, false])("with largest=%s", (largest) => {
  const topK = (dtype: DType, length: number) =>
    `ENTRY main { x = ${dtype}[3,${length}] parameter(0); y = (${dtype}[3,5], s32[3,5]) topk(x), k=5, largest=${largest} }`;
  // One line rises, one falls, and one has ties and the values that only a total order sorts.
  const odd = [Number.NaN, -0, 0, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, -1];
  const lines = (dtype: DType, length: number) =>
    filled(dtype, [3, length], (i) => {
      if (i < 2 * length) return i < length ? i % 100 : -(i % 100);
      return dtype.includes("f") ? odd[(hash(i) >>> 8) % odd.length] : hash(i) >> 29;
    });

  test.each(["f32", "bf16", "f64", "s32", "s8"] as const)(
    "topk passes over whole vectors of a long line of %s",
    async (dtype) => {
      const { plans } = await check(topK(dtype, 203), [lines(dtype, 203)]);
      expect(plans).toMatchObject([{ algorithm: "insertion", sieve: expect.any(Number) }]);
    },
  );

  test("topk takes a short line an element at a time", async () => {
    const { plans } = await check(topK("f32", 39), [lines("f32", 39)]);
    expect(plans[0]).not.toHaveProperty("sieve");
  });
});

test.each([
  [15, 40, true],
  [14, 40, true],
  [13, 40, false],
  [15, 31, false],
])("a product of %i columns and a depth of %i ends in overlapping vectors: %s", async (columns, depth, overlaps) => {
  // The result is written over `bias`, so no element may be finished twice.
  const { plans } = await check(
    `HloModule m, input_output_alias={ {}: (2, {}, may-alias) }
     ENTRY main { x = f32[9,${depth}] parameter(0); w = f32[${depth},${columns}] parameter(1); bias = f32[9,${columns}] parameter(2)
       p = f32[9,${columns}] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0}; y = f32[9,${columns}] add(p, bias) }`,
    [small("f32", [9, depth]), small("f32", [depth, columns]), small("f32", [9, columns])],
  );
  expect(plans.filter(({ kind }) => kind === "matmul").map((plan) => "tail" in plan)).toEqual([overlaps]);
});

test.each([
  ["a sum", true, "z = f32[] add(b, a)"],
  [
    "a formula with a distance",
    true,
    "d = f32[] subtract(a, b); e = f32[] abs(d); n = pred[] compare(d, d), direction=NE; m = f32[] maximum(a, b); z = f32[] select(n, e, m)",
  ],
  [
    "a sum that the simplifier leaves lopsided",
    true,
    `o = f32[] constant(0); p = pred[] compare(a, o), direction=GT; q = pred[] compare(b, o), direction=GT
     s = f32[] add(a, b); t = f32[] add(a, b); u = f32[] add(b, a)
     l = f32[] select(p, s, t); r = f32[] select(q, s, u); z = f32[] maximum(l, r)`,
  ],
  ["a difference", false, "z = f32[] subtract(a, b)"],
  ["a sum of squares", false, "s = f32[] multiply(b, b); z = f32[] add(a, s)"],
  ["the last element", false, "z = f32[] copy(b)"],
  [
    "the first that is not zero",
    false,
    "o = f32[] constant(0); n = pred[] compare(a, o), direction=NE; z = f32[] select(n, a, b)",
  ],
])("whether a running fold from the far end, by %s, is a scan: %s", async (_, isScan, formula) => {
  const { plans } = await check(
    `fold { a = f32[] parameter(0); b = f32[] parameter(1); ${formula} }
     ENTRY main { x = f32[3,40] parameter(0); zero = f32[] constant(0)
       y = f32[3,40] reduce-window(x, zero), window={size=1x40 pad=0_0x0_39}, to_apply=fold }`,
    [small("f32", [3, 40])],
  );
  expect(plans.some(({ kind }) => kind === "scan")).toBe(isScan);
});

test.each([
  [1, 300, 250, 2],
  [1, 301, 250, 2],
  [1, 17003, 4, 4],
  [2, 301, 250, 1],
  [1, 200, 250, 1],
])("%i rows by weights of %i x %i are summed in %s chains", async (rows, depth, columns, chains) => {
  const [x, w] = [small("f32", [rows, depth]), small("f32", [depth, columns])];
  const { plans } = await check(
    `ENTRY main { x = f32[${rows},${depth}] parameter(0); w = f32[${depth},${columns}] parameter(1)
      y = f32[${rows},${columns}] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0} }`,
    [x, w],
    { 1: w },
  );
  expect(plans.map((plan) => plan.chains ?? 1)).toEqual([chains]);
});

test.each([1, 16])("in a product of %i rows, weights of int8 with a scale stay narrow", async (rows) => {
  const [x, w, scale] = [small("f32", [rows, 96]), small("s8", [200, 96]), small("f32", [200])];
  const { plans, memory } = await check(
    `ENTRY main { x = f32[${rows},96] parameter(0); w = s8[200,96] parameter(1); scale = f32[200] parameter(2)
      wide = f32[200,96] convert(w); scales = f32[200,96] broadcast(scale), dimensions={0}
      scaled = f32[200,96] multiply(scales, wide); turned = f32[96,200] transpose(scaled), dimensions={1,0}
      y = f32[${rows},200] dot(x, turned), lhs_contracting_dims={1}, rhs_contracting_dims={0} }`,
    [x, w, scale],
    { 1: w, 2: scale },
  );
  expect(plans).toMatchObject([{ kind: "matmul" }]);
  expect(memory.prepared + memory.constant + memory.temp).toBeLessThan(2 * w.data.length);
});

test.each([
  [21, { kind: "matmul", tile: { rows: 7, columns: 4 } }],
  [7, { kind: "reduce" }],
])("a product of three columns and %i rows is planned as %j", async (rows, plan) => {
  const { plans } = await check(
    `ENTRY main { a = f32[${rows},33] parameter(0); b = f32[33,3] parameter(1)
      y = f32[${rows},3] dot(a, b), lhs_contracting_dims={1}, rhs_contracting_dims={0} }`,
    [small("f32", [rows, 33]), small("f32", [33, 3])],
  );
  expect(plans).toContainEqual(expect.objectContaining(plan));
});

describe("an operand that vectors would gather again and again", () => {
  const pairs = (count: number, width: number) => `${reducer("add")}
    ENTRY main { x = f32[${count},${width}] parameter(0); zero = f32[] constant(0)
      a = f32[${count},${count},${width}] broadcast(x), dimensions={0,2}
      b = f32[${count},${count},${width}] broadcast(x), dimensions={1,2}
      d = f32[${count},${count},${width}] subtract(a, b); squares = f32[${count},${count},${width}] multiply(d, d)
      y = f32[${count},${count}] reduce(squares, zero), dimensions={2}, to_apply=add_f32 }`;
  const COORDINATES_FIRST = `ENTRY main { x = f32[41,3] parameter(0)
    a = f32[3,41,41] broadcast(x), dimensions={1,0}; b = f32[3,41,41] broadcast(x), dimensions={2,0}
    y = f32[3,41,41] subtract(a, b) }`;
  const ONE_COORDINATE = `ENTRY main { x = f32[61,2] parameter(0)
    column = f32[61,1] slice(x), slice={[0:61], [1:2]}; ys = f32[61] reshape(column)
    a = f32[61,61] broadcast(ys), dimensions={0}; b = f32[61,61] broadcast(ys), dimensions={1}
    y = f32[61,61] subtract(a, b) }`;
  const IN_ORDER = `ENTRY main { x = f32[41,3] parameter(0); y = f32[41,41,3] broadcast(x), dimensions={1,2} }`;

  test.each([
    ["is transposed in the distances of all pairs of points", pairs(41, 3), [41, 3], "reduce", true],
    ["is transposed where the points have five coordinates", pairs(41, 5), [41, 5], "reduce", true],
    ["is transposed where the result has the coordinates first", COORDINATES_FIRST, [41, 3], "loop", true],
    ["is transposed where one coordinate is sliced out", ONE_COORDINATE, [61, 2], "loop", true],
    ["stays where the points are few", pairs(9, 3), [9, 3], "reduce", false],
    ["stays where vectors can run along the coordinates", pairs(41, 64), [41, 64], "reduce", false],
    ["stays where it is read in order", IN_ORDER, [41, 3], "loop", false],
  ])("%s", async (_, text, shape, kind, isTransposed) => {
    const { plans, computed } = await check(text, [small("f32", shape)]);
    expect(plans.map((plan) => plan.kind)).toEqual(isTransposed ? ["loop", kind] : [kind]);
    expect(computed.has(`fusion f32[${shape.toReversed()}]`)).toBe(isTransposed);
  });
});

test.each([
  [5, false],
  [9, true],
])("a loop of %i trips of plain arithmetic stays a loop: %s", async (limit, stays) => {
  const loop = countedLoop({
    slots: ["s32[9]"],
    body: "all = s32[9] broadcast(i), dimensions={}; twice = s32[9] add(s1, s1); mixed = s32[9] xor(twice, all)",
    next: "mixed",
    limit,
  });
  const text = `${loop.callees} ENTRY main { x = s32[9] parameter(0); zero = s32[] constant(0); ${loop.on("zero, x")} }`;
  const { computed } = await check(text, [small("s32", [9])]);
  expect([...computed].some((op) => op.startsWith("while"))).toBe(stays);
});

test.each([
  [5, false],
  [2 ** 31, true],
])("both words of a 64-bit counter with a stride of %i take 64-bit arithmetic: %s", async (stride, isWide) => {
  const { computed } = await check(
    `ENTRY main { key = u32[3,5000] parameter(0); row = u64[3,5000] iota(), iota_dimension=0; column = u64[3,5000] iota(), iota_dimension=1
      stride = u64[] constant(${stride}); strides = u64[3,5000] broadcast(stride), dimensions={}
      start = u64[3,5000] multiply(row, strides); counter = u64[3,5000] add(start, column)
      word = u64[] constant(32); words = u64[3,5000] broadcast(word), dimensions={}
      shifted = u64[3,5000] shift-right-logical(counter, words)
      high = u32[3,5000] convert(shifted); low = u32[3,5000] convert(counter)
      p = u32[3,5000] xor(high, key); q = u32[3,5000] xor(low, key); y = (u32[3,5000], u32[3,5000]) tuple(p, q) }`,
    [small("u32", [3, 5000])],
  );
  expect([...computed].some((line) => line.includes("u64"))).toBe(isWide);
});

describe("a recurrence over 12 steps", () => {
  const dot = (lhs: number, rhs: number) => `lhs_contracting_dims={${lhs}}, rhs_contracting_dims={${rhs}}`;
  const STEP =
    "taken = s32[1,2,6] dynamic-slice(s1, i, zero, i), dynamic_slice_sizes={1,2,6}; x = s32[2,6] reshape(taken)";

  /** `body` makes `product` from the inputs s1, the weights s2 and the state s3. Gives the products before the loop, and in it. */
  async function productsOf(body: string, weights: number[], { limit = 12, inputs = [12, 2, 6] } = {}) {
    const shapes = [inputs, weights, [2, 9]];
    const slots = shapes.map((shape) => `s32[${shape}]`);
    const loop = countedLoop({
      slots,
      body: `zero = s32[] constant(0); ${body}; state2 = s32[2,9] subtract(product, s3)`,
      next: "s1, s2, state2",
      limit,
    });
    const { products } = await check(
      `${loop.callees} ENTRY main { ${slots.map((slot, i) => `p${i} = ${slot} parameter(${i})`).join(";")}
        zero = s32[] constant(0); ${loop.on("zero, p0, p1, p2")} }`,
      shapes.map((shape) => small("s32", shape)),
    );
    return [products.outsideLoops, products.inLoops];
  }

  test.each([
    [12, [1, 0]],
    [17, [1, 0]],
    [5, [0, 1]],
  ])("of %i trips has %j products before its loop and in it", async (limit, counts) => {
    expect(await productsOf(`${STEP}; product = s32[2,9] dot(x, s2), ${dot(1, 1)}`, [9, 6], { limit })).toEqual(counts);
  });

  test.each([
    [
      "W.T @ x",
      `turned = s32[9,6] transpose(s2), dimensions={1,0}; p = s32[9,2] dot(turned, x), ${dot(1, 1)}
      product = s32[2,9] transpose(p), dimensions={1,0}`,
      [6, 9],
      [1, 0],
    ],
    [
      "concat([x, h]) @ W",
      `both = s32[2,15] concatenate(x, s3), dimensions={1}; product = s32[2,9] dot(both, s2), ${dot(1, 0)}`,
      [15, 9],
      [1, 1],
    ],
    [
      "W @ concat([h, x, h]).T",
      `all = s32[2,24] concatenate(s3, x, s3), dimensions={1}; turned = s32[24,2] transpose(all), dimensions={1,0}
      p = s32[9,2] dot(s2, turned), ${dot(1, 0)}; product = s32[2,9] transpose(p), dimensions={1,0}`,
      [9, 24],
      [1, 2],
    ],
    [
      "a product for each row",
      `product = s32[2,9] dot(x, s2), lhs_batch_dims={0}, rhs_batch_dims={0}, ${dot(1, 1)}`,
      [2, 6, 9],
      [1, 0],
    ],
    [
      "abs(x * w @ W) @ W.T @ W",
      `w = s32[6,2] slice(s2), slice={[0:6], [0:2]}; scale = s32[2,6] reshape(w); y = s32[2,6] multiply(x, scale)
      p = s32[2,9] dot(y, s2), ${dot(1, 0)}; q = s32[2,9] abs(p); r = s32[2,6] dot(q, s2), ${dot(1, 1)}
      product = s32[2,9] dot(r, s2), ${dot(1, 0)}`,
      [6, 9],
      [3, 0],
    ],
    [
      "(x + h) @ W, which needs the state",
      `h = s32[2,6] slice(s3), slice={[0:2], [0:6]}; y = s32[2,6] add(x, h)
      product = s32[2,9] dot(y, s2), ${dot(1, 0)}`,
      [6, 9],
      [0, 1],
    ],
    [
      "(x + another step) @ W",
      `k = s32[] multiply(i, i); other = s32[1,2,6] dynamic-slice(s1, k, zero, zero), dynamic_slice_sizes={1,2,6}
      z = s32[2,6] reshape(other); y = s32[2,6] add(x, z); product = s32[2,9] dot(y, s2), ${dot(1, 0)}`,
      [6, 9],
      [0, 1],
    ],
  ])("of %s", async (_, body, weights, counts) => {
    expect(await productsOf(`${STEP}; ${body}`, weights)).toEqual(counts);
  });

  test.each([
    ["one", [1, 0]],
    ["i", [0, 1]],
  ])("along the second dimension, backwards, of the features from %s", async (start, counts) => {
    const body = `one = s32[] constant(1); last = s32[] constant(11); back = s32[] subtract(last, i)
      taken = s32[2,1,6] dynamic-slice(s1, zero, back, ${start}), dynamic_slice_sizes={2,1,6}
      x = s32[2,6] reshape(taken); product = s32[2,9] dot(x, s2), ${dot(1, 0)}`;
    expect(await productsOf(body, [6, 9], { inputs: [2, 12, 8] })).toEqual(counts);
  });
});

describe("a segment sum", () => {
  test.each([
    [
      "of many rows into few is a batch of sums, and the odd rows",
      8205,
      8,
      3,
      [{ of: "batch", dimension: 0 }, undefined],
    ],
    ["of wide rows into many goes by strips of columns", 700, 128, 300, [{ of: "window", dimension: 0, size: 64 }]],
    ["of narrow rows into many is one task", 8205, 8, 300, [undefined]],
  ])("%s", async (_, count, width, segments, shares) => {
    const [sums, rows] = [`s32[${segments},${width}]`, `s32[${count},${width}]`];
    const { plans } = await check(
      `${reducer("add", "s32")} ENTRY main { x = ${sums} parameter(0); i = s32[${count},1] parameter(1); u = ${rows} parameter(2)
        y = ${sums} scatter(x, i, u), update_window_dims={1}, inserted_window_dims={0}, scatter_dims_to_operand_dims={0}, index_vector_dim=1, to_apply=add_s32 }`,
      [
        small("s32", [segments, width]),
        filled("s32", [count, 1], (i) => ((hash(i) >>> 8) % (segments + 2)) - 1),
        small("s32", [count, width]),
      ],
    );
    expect(plans.filter(({ kind }) => kind === "scatter")).toMatchObject(shares.map((share) => ({ share })));
  });
});

test.each([
  [70, 4],
  [12, 1],
])("a transpose of %i rows takes %i neighbours in a row at one visit", async (rows, unroll) => {
  const { plans } = await check(
    `ENTRY main { x = s32[${rows},99] parameter(0); y = s32[99,${rows}] transpose(x), dimensions={1,0} }`,
    [filled("s32", [rows, 99], (i) => i)],
  );
  expect(plans).toMatchObject([
    { nest: [{ segments: expect.arrayContaining([expect.objectContaining({ unroll })]) }, {}] },
  ]);
});

test.each([
  ["pixels", "s32[40]", "offset_dims={}, collapsed_slice_dims={0,1}, slice_sizes={1,1}", 1],
  ["runs of pixels", "s32[40,3]", "offset_dims={1}, collapsed_slice_dims={0}, slice_sizes={1,3}", 2],
])("a gather of %s computes their places itself only if it reads each once", async (_, result, attributes, kernels) => {
  const { plans } = await check(
    `ENTRY main { image = s32[9,9] parameter(0); i = s32[40,1] parameter(1); j = s32[40,1] multiply(i, i)
      at = s32[40,2] concatenate(i, j), dimensions={1}
      y = ${result} gather(image, at), ${attributes}, start_index_map={0,1}, index_vector_dim=1 }`,
    [filled("s32", [9, 9], (i) => i), small("s32", [40, 1])],
  );
  expect(plans).toHaveLength(kernels);
});
