/** Programs that lean on one corner of the compiler each. */
import { describe, expect, test } from "vitest";
import { CpuDevice } from "../src/index.js";
import { filled, interpret, reducer, run, scalar, valuesOf, vector } from "./helpers.js";

describe("reshapes and transposes in turn", () => {
  /** Transposes a matrix and reads it as one of the next shape, `times` times. */
  function shuffles(shapes: readonly number[][], times: number): string {
    const steps = Array.from({ length: times }, (_, i) => {
      const [from, to] = [i, i + 1].map((step) => shapes[step % shapes.length]);
      return `t${i} = s32[${from.toReversed()}] transpose(x${i}), dimensions={1,0}\nx${i + 1} = s32[${to}] reshape(t${i})`;
    });
    return `HloModule shuffles\nENTRY main {\nx0 = s32[${shapes[0]}] parameter(0)\n${steps.join("\n")}\n}`;
  }

  test.each([
    [
      "a lane's address does not fall below the start of the heap",
      [
        [60, 350],
        [100, 210],
      ],
      2,
    ],
    [
      "a dividend does not wrap round 32 bits",
      [
        [600, 350],
        [1000, 210],
      ],
      5,
    ],
    [
      "factors stay exact however long the chain",
      [
        [6, 35],
        [10, 21],
      ],
      300,
    ],
  ])("%s", async (_, shapes, times) => {
    const [text, args] = [shuffles(shapes, times), [filled("s32", shapes[0], (i) => i)]];
    const [[found], [expected]] = [await run(text, args, { device: new CpuDevice() }), interpret(text, args)];
    expect(found.data.findIndex((value, i) => value !== expected.data[i])).toBe(-1);
  });

  test("a loop does not end early when a part of its address comes round every four trips", async () => {
    const [y] = await run(
      `HloModule wraps
       ${reducer("add", "s32")}
       ENTRY main {
         x = s32[3,65536] parameter(0)
         t = s32[65536,3] transpose(x), dimensions={1,0}
         rows = s32[48,4096] reshape(t)
         zero = s32[] constant(0)
         ROOT y = s32[4096] reduce(rows, zero), dimensions={0}, to_apply=add
       }`,
      [filled("s32", [3, 65536], () => 1)],
    );
    expect(new Set(valuesOf(y))).toEqual(new Set([48]));
  });
});

describe("a reducer that widens only its accumulator to 64 bits", () => {
  const doubleAndAdd = reducer(
    "step",
    "f32",
    `wide = f64[] convert(x)
     twice = f64[] add(wide, wide)
     narrow = f32[] convert(twice)
     ROOT z = f32[] add(narrow, y)`,
  );
  const program = (root: string) =>
    `HloModule fold\n${doubleAndAdd}\nENTRY main {\nx = f32[2,4] parameter(0)\nzero = f32[] constant(0)\nROOT y = ${root}, to_apply=step\n}`;
  const x = filled("f32", [2, 4], (i) => i);

  test("reduces", async () => {
    const [y] = await run(program("f32[4] reduce(x, zero), dimensions={0}"), [x]);
    expect(valuesOf(y)).toEqual([4, 7, 10, 13]);
  });

  test("scans", async () => {
    const [y] = await run(program("f32[2,4] reduce-window(x, zero), window={size=2x1 pad=1_0x0_0}"), [x]);
    expect(valuesOf(y)).toEqual([0, 1, 2, 3, 4, 7, 10, 13]);
  });
});

test("a scan from the far end keeps the order of a reducer that is not commutative", async () => {
  const [y] = await run(
    `HloModule next_nonzero
     ${reducer("first", "s32", "zero = s32[] constant(0)\nisSet = pred[] compare(x, zero), direction=NE\nROOT z = s32[] select(isSet, x, y)")}
     ENTRY main {
       x = s32[5] parameter(0)
       zero = s32[] constant(0)
       ROOT y = s32[5] reduce-window(x, zero), window={size=5 pad=0_4}, to_apply=first
     }`,
    [vector("s32", [0, 7, 0, 9, 0])],
  );
  expect(valuesOf(y)).toEqual([7, 7, 9, 9, 0]);
});

test("a complex select-and-scatter whose windows reach the far end meets a NaN in order", async () => {
  const text = `HloModule suffixes
    ${reducer("add", "c64")}
    ${reducer("atMost", "c64", "ROOT z = pred[] compare(x, y), direction=LE")}
    ENTRY main {
      x = f32[3] parameter(0)
      weights = f32[3] parameter(1)
      operand = c64[3] convert(x)
      source = c64[3] convert(weights)
      zero = c64[] constant((0, 0))
      y = c64[3] select-and-scatter(operand, source, zero), window={size=3 pad=0_2}, select=atMost, scatter=add
      ROOT z = f32[3] real(y)
    }`;
  const args = [vector("f32", [1, Number.NaN, 2]), vector("f32", [1, 10, 100])];
  expect((await run(text, args)).map(valuesOf)).toEqual([[0, 0, 111]]);
});

test("select-and-scatter skips the holes of a dilated operand", async () => {
  const [y] = await run(
    `HloModule dilated
     ${reducer("add", "f32")}
     ${reducer("atLeast", "f32", "ROOT z = pred[] compare(x, y), direction=GE")}
     ENTRY main {
       x = f32[3] parameter(0)
       source = f32[4] parameter(1)
       zero = f32[] constant(0)
       ROOT y = f32[3] select-and-scatter(x, source, zero), window={size=2 lhs_dilate=2}, select=atLeast, scatter=add
     }`,
    [vector("f32", [-1, -2, -3]), vector("f32", [1, 10, 100, 1000])],
  );
  expect(valuesOf(y)).toEqual([1, 110, 1000]);
});

describe("loops", () => {
  test("one computation is both the condition and the body", async () => {
    const [y] = await run(
      `HloModule twice
       flip {
         p = pred[] parameter(0)
         ROOT q = pred[] not(p)
       }
       ENTRY main {
         p = pred[] parameter(0)
         ROOT loop = pred[] while(p), condition=flip, body=flip
       }`,
      [scalar("pred", 0)],
    );
    expect(valuesOf(y)).toEqual([1]);
  });

  test("loops share a body, one of them inside another's condition", async () => {
    const below = (name: string, limit: number, value: string) =>
      `${name} {\ni = s32[] parameter(0)\nj = s32[] ${value}\nn = s32[] constant(${limit})\nROOT go = pred[] compare(j, n), direction=LT\n}`;
    const [y] = await run(
      `HloModule shared
       step {
         i = s32[] parameter(0)
         three = s32[] constant(3)
         ROOT next = s32[] add(i, three)
       }
       ${below("inner", 20, "copy(i)")}
       ${below("outer", 30, "while(i), condition=inner, body=step")}
       ENTRY main {
         start = s32[] parameter(0)
         ROOT loop = s32[] while(start), condition=outer, body=step
       }`,
      [scalar("s32", 1)],
    );
    expect(valuesOf(y)).toEqual([31]);
  });

  test("side effects happen in order, once for each trip, though nothing reads their results", async () => {
    const seen: unknown[] = [];
    const note = (name: string, operand: string) =>
      `${name} = () custom-call(${operand}), custom_call_target="note", custom_call_has_side_effect=true`;
    await run(
      `HloModule effects
       condition {
         i = s32[] parameter(0)
         n = s32[] constant(3)
         ROOT go = pred[] compare(i, n), direction=LT
       }
       body {
         i = s32[] parameter(0)
         one = s32[] constant(1)
         next = s32[] add(i, one)
         ${note("first", "next")}
         ${note("second", "i")}
         ROOT result = s32[] copy(next)
       }
       ENTRY main {
         start = s32[] parameter(0)
         loop = s32[] while(start), condition=condition, body=body
         ${note("last", "start")}
         ROOT nothing = () tuple()
       }`,
      [scalar("s32", 1)],
      { customCalls: { note: ([x]) => void seen.push(x.data[0]) } },
    );
    expect(seen).toEqual([2, 1, 3, 2, 1]);
  });
});

test("a long sum of f32 does not stall at 2^24", async () => {
  const [y] = await run(
    `HloModule count
     ${reducer("add", "f32")}
     ENTRY main {
       one = f32[] parameter(0)
       zero = f32[] constant(0)
       ones = f32[20000,1000] broadcast(one), dimensions={}
       ROOT sum = f32[] reduce(ones, zero), dimensions={0,1}, to_apply=add
     }`,
    [scalar("f32", 1)],
  );
  expect(valuesOf(y)).toEqual([20_000_000]);
});

test("a reducer may branch", async () => {
  const text = `keep { ROOT v = f32[] parameter(0) }
    negated { v = f32[] parameter(0)  ROOT n = f32[] negate(v) }
    ${reducer(
      "sumOfSizes",
      "f32",
      `zero = f32[] constant(0)
       below = pred[] compare(y, zero), direction=LT
       size = f32[] conditional(below, y, y), true_computation=negated, false_computation=keep
       ROOT z = f32[] add(x, size)`,
    )}
    ENTRY main {
      x = f32[3] parameter(0)
      zero = f32[] constant(0)
      ROOT total = f32[] reduce(x, zero), dimensions={0}, to_apply=sumOfSizes
    }`;

  const [total] = await run(text, [vector("f32", [1, -2, -4])]);

  expect(valuesOf(total)).toEqual([7]);
});

test("division by a constant rounds toward zero", async () => {
  const text = `ENTRY main {
    x = s32[5] parameter(0)
    seven = s32[5] constant({7, 7, 7, 7, 7})
    q = s32[5] divide(x, seven)
    r = s32[5] remainder(x, seven)
    ROOT both = (s32[5], s32[5]) tuple(q, r)
  }`;

  const results = await run(text, [vector("s32", [20, -20, 0, -(2 ** 31), -6])]);

  expect(results.map(valuesOf)).toEqual([
    [2, -2, 0, -306783378, 0],
    [6, -6, 0, -2, -6],
  ]);
});

test.each([
  ["a transpose that goes in strips", "ROOT y = f32[301,333] transpose(x), dimensions={1,0}"],
  ["a sum down wide rows", "zero = f32[] constant(0)  ROOT y = f32[301] reduce(x, zero), dimensions={0}, to_apply=add"],
])("%s has tails on both axes", async (_, body) => {
  const text = `${reducer("add", "f32")}\nENTRY main { x = f32[333,301] parameter(0)  ${body} }`;
  const args = [filled("f32", [333, 301], (i) => i % 1009)];

  expect(await run(text, args, { threads: 2 })).toEqual(interpret(text, args));
});

test.each([
  [1, 250],
  [1, 321],
  [2, 250],
  [3, 263],
])("%i rows by large weights of %i columns, which end in part of a panel", async (rows, columns) => {
  const text = `ENTRY main { x = f32[${rows},301] parameter(0)  w = f32[301,${columns}] parameter(1)
    ROOT y = f32[${rows},${columns}] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0} }`;
  const [x, w] = [filled("f32", [rows, 301], (i) => i % 5), filled("f32", [301, columns], (i) => i % 23)];
  const [y] = await run(text, [x], { constants: { 1: w } });
  expect(valuesOf(y)).toEqual(valuesOf(interpret(text, [x, w])[0]));
});
