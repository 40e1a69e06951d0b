import { describe, expect, test } from "vitest";
import {
  compileToBytes,
  type DeviceArray,
  type DType,
  disposeArrays,
  type HostArray,
  hostArray,
  key,
  toNested,
} from "../src/index.js";
import { load } from "../src/runtime.js";
import { compiled, f32, failureOf, fixtureUrl, SUBTRACT } from "./support.js";
import { FLAT_RESULT, PARAMS, REST, RESULT } from "./tree.js";

const cpu = { backend: "cpu" } as const;
const treeProgram = (name: string) => compiled(fixtureUrl(`tree/${name}`), cpu);
const identity = (shape: string) =>
  compiled(`ENTRY main { ROOT x = ${shape} parameter(0) }`, { backend: "interpreter" });

describe("trees", () => {
  test.each([
    ["program.mlir", RESULT],
    ["program.jaxexport", RESULT],
    ["program.hlo", FLAT_RESULT],
    ["debug.hlo", FLAT_RESULT],
  ])("%s takes JAX's arguments by name, with a typed key", async (name, result) => {
    expect(await (await treeProgram(name)).call({ ...REST, params: PARAMS })).toEqual(result);
  });

  test("a list gives the arguments in order", async () => {
    expect(await (await treeProgram("program.mlir")).call([PARAMS, REST.xs, REST.stats, REST.key])).toEqual(RESULT);
  });

  test("a saved executable keeps the trees", async () => {
    const fn = await load(await compileToBytes(fixtureUrl("tree/program.mlir")));
    expect(await fn.call({ ...REST, params: PARAMS }).finally(() => fn.dispose())).toEqual(RESULT);
  });

  test("an array that a jax.export file does not use keeps its place", async () => {
    const fn = await treeProgram("unused.jaxexport");
    expect(await fn.call({ params: { b: [1], w: [2] }, x: [3] })).toEqual(f32(6));
  });

  test("all that is missing or unknown is named at once", async () => {
    const fn = await treeProgram("program.mlir");
    const params = { Dense_0: { kernel: PARAMS.Dense_0.kernel, bais: [1, 2] }, state: [{}, null] };
    expect(await failureOf(fn.call({ ...REST, params }))).toBe(
      "INVALID_ARGUMENT: Missing: params.Dense_0.bias (f32[2]), params.layers[0].w (f32[2]). " +
        "Not among the inputs: params.Dense_0.bais. The function takes params, xs, stats, key.",
    );
    expect(await failureOf(fn.call({ ...REST, params: 3 }))).toMatch(
      "params: expected an object with Dense_0, layers, got 3.",
    );
    expect(await failureOf(fn.call([PARAMS]))).toMatch("Expected a list of 4 arguments, got 1.");
  });

  test("names that would clash are taken whole", async () => {
    const fn = await compiled(SUBTRACT.replaceAll("x.1", "p.1").replaceAll("y.1", "p.2"), cpu);
    expect(await fn.call({ "p.2": [1, 1], "p.1": [5, 7] })).toEqual(f32(4, 6));
  });

  test("a key named __proto__ is a key like any other", async () => {
    const fn = await compiled(
      `func.func @main(%x: tensor<1xf32> loc("p['__proto__']")) -> (tensor<1xf32> {jax.result_info = "result['__proto__']"}) { return %x : tensor<1xf32> }`,
    );
    const result = await fn.call<object>(JSON.parse('{ "p": { "__proto__": [1] } }'));
    expect(Object.entries(result)).toEqual([["__proto__", f32(1)]]);
  });

  test("results stay on the device, and an argument is donated by name", async () => {
    const fn = await compiled(SUBTRACT, { ...cpu, donate: ["x"] });
    const first = await fn.callOnDevice<DeviceArray>({ x: [5, 7], y: [1, 2] });
    const second = await fn.callOnDevice<DeviceArray>({ x: first, y: [1, 2] });
    expect(await second.read()).toEqual(f32(3, 3));
    expect(await failureOf(first.read())).toMatch("was donated");
    disposeArrays({ nested: [second, null] });
    expect(await failureOf(second.read())).toMatch("has been disposed");
    expect(await failureOf(compiled(SUBTRACT, { donate: ["z"] }))).toMatch('an argument (x, y), got "z"');
  });

  test("an open dimension comes from the lists, or from the length of a typed array", async () => {
    const fn = await compiled(
      "func.func @main(%x: tensor<?x2xf32>) -> tensor<?x2xf32> { return %x : tensor<?x2xf32> }",
      cpu,
    );
    expect(await fn.call([[[1, 2]]])).toEqual(hostArray("f32", [1, 2], [1, 2]));
    expect(await fn.call([Float32Array.of(1, 2, 3, 4)])).toEqual(hostArray("f32", [2, 2], [1, 2, 3, 4]));
    expect(await failureOf(fn.call([new Float32Array(3)]))).toMatch("expected f32[?,2], got Float32Array(3)");
  });
});

describe("conversion", () => {
  test.each<[DType, number[], unknown, (number | bigint)[]]>([
    ["f32", [], 0.1, [0.1]],
    ["f32", [2], [Number.NaN, -0], [Number.NaN, -0]],
    ["f32", [2, 2], [Float32Array.of(1, 2), [3, 4]], [1, 2, 3, 4]],
    ["f32", [1, 2], Uint8ClampedArray.of(0, 255), [0, 255]],
    ["f32", [1], Float64Array.of(0.5), [0.5]],
    ["f32", [1], hostArray("bf16", [1], [1.5]), [1.5]],
    ["f32", [2, 0, 3], [[], []], []],
    ["bf16", [2], [1.5, 3.14], [1.5, 3.140625]],
    ["s32", [2], hostArray("s64", [2], [-1, 7]), [-1, 7]],
    ["s64", [2], [3, 2n ** 62n], [3n, 2n ** 62n]],
    ["pred", [3], [true, false, 1], [1, 0, 1]],
    ["c64", [2], [1, 2], [1, 0, 2, 0]],
  ])("%s[%s] takes %o", async (dtype, shape, given, values) => {
    const fn = await identity(`${dtype}[${shape}]`);
    expect(await fn.call({ x: given as HostArray })).toEqual(hostArray(dtype, shape, values));
  });

  test.each<[string, unknown, string]>([
    ["s32[2]", [1, 1.5], "1.5 at element 1, which s32 cannot hold exactly"],
    ["s32[]", Number.NaN, "NaN at element 0"],
    ["u8[1]", [256], "256 at element 0"],
    ["u32[1]", Int32Array.of(-1), "-1 at element 0"],
    ["s4[1]", Int8Array.of(8), "8 at element 0"],
    ["s64[]", 2 ** 53, "9007199254740992 at element 0"],
    ["pred[1]", Uint8Array.of(2), "2 at element 0"],
    ["f32[1]", Float64Array.of(0.1), "0.1 at element 0, which f32 cannot hold exactly. Convert it to f32"],
    ["f32[1]", hostArray("s32", [1], [2 ** 24 + 1]), "s32[1] with 16777217 at element 0"],
    ["f16[]", 1e6, "1000000 at element 0"],
    ["f8e4m3fn[]", 1000, "1000 at element 0"],
    ["f16[1]", Uint16Array.of(1), "Uint16Array(1), which may be its values or its storage"],
    ["f32[2,2]", [[1, 2], [3]], "ragged lists"],
    ["f32[2,1]", [[1, 2]], "lists of shape [1,2]"],
    ["f32[2]", [1, "2"], 'the string "2" at element 1'],
    ["f32[2]", [1, null], "null at element 1"],
    ["f32[2]", 1, "1"],
    ["f32[2]", { a: 1 }, "an object"],
    ["f32[2]", f32(1), "f32[1]"],
  ])("%s refuses %o", async (shape, given, found) => {
    const failure = await failureOf((await identity(shape)).call({ x: given as HostArray }));
    expect(failure).toMatch(`INVALID_ARGUMENT: x: expected ${shape}, got ${found}`);
  });

  test("toNested gives lists of values", () => {
    expect(toNested(hostArray("bf16", [2, 1], [1.5, 2]))).toEqual([[1.5], [2]]);
    expect(toNested(hostArray("pred", [], [1]))).toBe(true);
    expect(toNested(hostArray("c64", [1], [1, 2]))).toEqual([[1, 2]]);
  });
});

/** From `jax.random.key_data(jax.random.key(seed))`, with jax_enable_x64. Without it, the first word is 0. */
test.each([
  [0, 0, 0],
  [42, 0, 42],
  [-5, 4294967295, 4294967291],
  [2 ** 31, 0, 2147483648],
  [2 ** 32 + 7, 1, 7],
  [-(2 ** 40) - 3, 4294967039, 4294967293],
  [2n ** 63n - 1n, 2147483647, 4294967295],
  [-(2n ** 63n), 2147483648, 0],
])("key(%s) has JAX's bits", (seed, high, low) => {
  expect(key(seed)).toEqual(hostArray("u32", [2], [0, low]));
  expect(key(seed, { x64: true })).toEqual(hostArray("u32", [2], [high, low]));
});

test.each([0.5, 2 ** 53, 2n ** 63n, "1"])("key refuses %s", (seed) => {
  expect(() => key(seed as number)).toThrow("key: expected a safe integer");
});

test("a function says how many threads it has, and why", async () => {
  expect((await compiled(SUBTRACT, { ...cpu, threads: 2 })).threads).toMatchObject({
    count: 1,
    reason: "small-program",
  });
  expect((await compiled(SUBTRACT, { ...cpu, threads: 1 })).threads).toMatchObject({ count: 1, reason: "option" });
  expect((await identity("f32[]")).threads).toMatchObject({ count: 1, reason: "backend" });
});
