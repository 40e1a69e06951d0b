/** What a user's routine may do with its arrays, and what it is refused, alike on every backend. */
import { setImmediate } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { type CompileOptions, hostArray } from "../src/index.js";
import { compiled, f32, failureOf, SUBTRACT } from "./support.js";

/** As JavaScript sees it, where nothing is read-only. */
interface Tensor {
  dtype: string;
  shape: number[];
  data: Float32Array;
}
type Routine = (operands: Tensor[], results: Tensor[]) => unknown;

const replace = (tensor: Tensor, data: unknown) => Object.assign(tensor, { data });
const doubled = ({ data }: Tensor) => data.map((value) => 2 * value);

/** The operand is read again after the call, and the result by a kernel. */
const SUM = `ENTRY main {
  x = f32[2] parameter(0)
  y = f32[2] custom-call(x), custom_call_target="double"
  ROOT sum = f32[2] add(x, y)
}`;

const callGiving = (shape: string) =>
  `ENTRY main { x = f32[2] parameter(0) ROOT y = ${shape} custom-call(x), custom_call_target="double" }`;

const withRoutineOn = (backend: CompileOptions["backend"], program: string, routine: Routine) =>
  compiled(program, { backend, customCalls: { double: (x, y) => routine(x as Tensor[], y as Tensor[]) } });

const HONOURED: [string, Routine][] = [
  ["returns the array that it filled", ([x], [y]) => y.data.fill(2 * x.data[0]).fill(2 * x.data[1], 1)],
  ["is async", ([x], [y]) => setImmediate().then(() => y.data.set(doubled(x)))],
  ["assigns an array", ([x], [y]) => replace(y, doubled(x))],
  ["assigns a part of a larger array", ([x], [y]) => replace(y, Float32Array.of(9, ...doubled(x), 9).subarray(1, 3))],
  ["assigns the bytes", ([x], [y]) => replace(y, Buffer.from(doubled(x).buffer))],
  ["assigns doubles", ([x], [y]) => replace(y, Float64Array.from(doubled(x)))],
  ["assigns a plain list", ([x], [y]) => replace(y, [...doubled(x)])],
  ["puts another tensor in the list", ([x], results) => results.fill({ ...x, data: doubled(x) })],
  [
    "works in its operand",
    ([x], [y]) => {
      x.data.set(doubled(x));
      y.data = x.data;
    },
  ],
  [
    "gives its operand away, and takes its shapes apart",
    ([x], [y]) => {
      y.data.set(doubled(x));
      structuredClone(x.data, { transfer: [x.data.buffer] });
      x.shape.pop();
      y.shape.pop();
    },
  ],
];

const REFUSED: [string, Routine, string][] = [
  ["assigns too much", (_, [y]) => replace(y, new Float32Array(4096).fill(7)), "found Float32Array(4096)"],
  ["assigns too little", (_, [y]) => replace(y, Float32Array.of(7)), "expected f32[2] in Float32Array(2), found"],
  ["assigns as many bytes of doubles", (_, [y]) => replace(y, Float64Array.of(7)), "found Float64Array(1)"],
  ["assigns integers, as values or as bits", (_, [y]) => replace(y, Int32Array.of(2, 4)), "found Int32Array(2)"],
  ["assigns a list of lists", (_, [y]) => replace(y, [[2], [4]]), "found Array(2)"],
  ["assigns nothing", (_, [y]) => replace(y, undefined), "found Undefined"],
  ["changes a dtype", (_, [y]) => Object.assign(y, { dtype: "c64" }), "found c64 in Float32Array(2)"],
  ["gives a result away", (_, [y]) => structuredClone(y, { transfer: [y.data.buffer] }), "buffer detached"],
  ["adds a result", ([x], results) => results.push(x), "changed its list of 1 results to one of 2"],
  ["removes a result", (_, results) => results.pop(), "changed its list of 1 results to one of 0"],
  ["returns an array", ([x]) => doubled(x), "returned its answer"],
  ["returns a list of tensors", ([x]) => [{ ...x, data: doubled(x) }], "returned its answer"],
  ["resolves to an array", ([x]) => setImmediate().then(() => doubled(x)), "returned its answer"],
  [
    "is a generator",
    function* ([x], [y]) {
      yield y.data.set(doubled(x));
    },
    "is a generator",
  ],
];

describe.each(["cpu", "webgpu", "interpreter"] as const)("on %s, a routine that", (backend) => {
  if (backend === "webgpu") needsAdapter();
  const withRoutine = (program: string, routine: Routine) => withRoutineOn(backend, program, routine);

  test.each(HONOURED)("%s gives the right answer, and again", async (_, routine) => {
    const fn = await withRoutine(SUM, routine);
    const x = f32(1, 2);
    expect([await fn.run([x]), await fn.run([x]), x]).toEqual([[f32(3, 6)], [f32(3, 6)], f32(1, 2)]);
  });

  test.each(REFUSED)("%s fails by name", async (_, routine, reason) => {
    const failure = await failureOf((await withRoutine(SUM, routine)).run([f32(1, 2)]));
    expect(failure).toMatch(/^INVALID_ARGUMENT: .* y: The routine for "double"/);
    expect(failure).toContain(reason);
  });

  test("rightly leaves zeros may return its operand", async () => {
    const fn = await withRoutineOn(backend, SUM, ([x]) => x.data);
    expect(await fn.run([f32(1, 2)])).toEqual([f32(1, 2)]);
  });

  test("takes only its operands, and returns one, fails by name", async () => {
    const fn = await compiled(SUM, { backend, customCalls: { double: ([x]) => x.data.sort() } });
    expect(await failureOf(fn.run([f32(2, 1)]))).toMatch(/The routine for "double" returned its answer/);
  });

  test("has no results may be async", async () => {
    const seen: number[] = [];
    const program = callGiving("()").replace('"double"', '"double", custom_call_has_side_effect=true');
    const fn = await withRoutineOn(backend, program, async ([x]) => seen.push(...x.data));
    await fn.run([f32(1, 2)]);
    expect(seen).toEqual([1, 2]);
  });

  test("rejects fails the run", async () => {
    const fn = await withRoutine(SUM, () => Promise.reject(new Error("no answer")));
    expect(await failureOf(fn.run([f32(1, 2)]))).toMatch(/ y: no answer$/);
  });

  test("never resolves is left by a signal", async () => {
    const controller = new AbortController();
    const fn = await withRoutine(SUM, () => new Promise(() => controller.abort()));
    expect(await failureOf(fn.run([f32(1, 2)], { signal: controller.signal }))).toMatch(/^CANCELLED/);
  });

  test("is async keeps overlapping runs apart", async () => {
    const fn = await withRoutine(SUM, ([x], [y]) => setImmediate().then(() => y.data.set(doubled(x))));
    expect(await Promise.all([fn.run([f32(1, 2)]), fn.run([f32(3, 4)])])).toEqual([[f32(3, 6)], [f32(9, 12)]]);
  });

  test("rejects later fails runSync, and leaves no unhandled rejection", async () => {
    const unhandled = vi.fn();
    process.on("unhandledRejection", unhandled);
    onTestFinished(() => void process.off("unhandledRejection", unhandled));
    const fn = await withRoutine(SUM, () => Promise.reject(new Error("too late")));
    expect(() => fn.runSync([f32(1, 2)])).toThrow(backend === "webgpu" ? "a GPU must be waited" : "returned a promise");
    await setImmediate();
    expect(unhandled).not.toHaveBeenCalled();
  });

  test("assigns one array of its own on each call gives each call's values", async () => {
    const twice = `ENTRY main {
      x = f32[2] parameter(0)
      y = f32[2] custom-call(x), custom_call_target="double"
      z = f32[2] custom-call(y), custom_call_target="double"
      ROOT both = (f32[2], f32[2]) tuple(y, z)
    }`;
    const scratch = new Float32Array(2);
    const fn = await withRoutine(twice, ([x], [y]) => {
      scratch.set(doubled(x));
      y.data = scratch;
    });
    expect(await fn.run([f32(1, 2)])).toEqual([f32(2, 4), f32(4, 8)]);
  });

  test("swaps the data of two results gives them swapped", async () => {
    const fn = await withRoutine(callGiving("(f32[2], f32[2])"), ([x], [y, z]) => {
      y.data.set(x.data);
      z.data.set(doubled(x));
      [y.data, z.data] = [z.data, y.data];
    });
    expect(await fn.run([f32(1, 2)])).toEqual([f32(2, 4), f32(1, 2)]);
  });

  test("assigns to a bf16 result must give bits, and not values", async () => {
    const expected = hostArray("bf16", [2], [2, 4]);
    const bits = await withRoutine(callGiving("bf16[2]"), (_, [y]) => replace(y, expected.data));
    expect(await bits.run([f32(1, 2)])).toEqual([expected]);
    const values = await withRoutine(callGiving("bf16[2]"), ([x], [y]) => replace(y, doubled(x)));
    expect(await failureOf(values.run([f32(1, 2)]))).toContain("in Uint16Array(2), found Float32Array(2)");
  });

  test("rightly leaves zeros may return whatever its last expression gives", async () => {
    const fn = await withRoutine(SUM, ([x], [y]) => x.data.map((value, i) => Number(y.data.set([2 * value], i))));
    expect(await fn.run([f32(0, 0)])).toEqual([f32(0, 0)]);
  });
});

describe.each(["cpu", "webgpu"] as const)("with device arrays on %s", (backend) => {
  if (backend === "webgpu") needsAdapter();

  test("a routine that assigns too much harms no other array", async () => {
    const other = await compiled(SUBTRACT, { backend });
    const fn = await withRoutineOn(backend, callGiving("f32[2]"), (_, [y]) =>
      replace(y, new Float32Array(4096).fill(7)),
    );
    const make = async () => (await other.runOnDevice([f32(5, 5), f32(1, 2)]))[0];
    const arrays = await Promise.all(Array.from({ length: 8 }, make));
    for (const freed of arrays.splice(0, 4)) freed.dispose();
    await failureOf(fn.run([f32(1, 2)]));
    for (const array of arrays) {
      expect(await other.run([array, f32(0, 0)])).toEqual([f32(4, 3)]);
      array.dispose();
    }
  });
});
