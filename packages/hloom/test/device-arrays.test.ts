import type { ResidentArray } from "@hloom/runtime";
import { describe, expect, test } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { compile, type DeviceArray, gpuBufferOf, type HostArray, hostArray } from "../src/index.js";
import { arraysOf, compiled, expectClose, f32, failureOf, fixtureUrl, SUBTRACT } from "./support.js";

const ALIASED = SUBTRACT.replace("subtract\n", "subtract, input_output_alias={ {}: (0, {}, may-alias) }\n");

const SWAP = `ENTRY main {
  x = f32[2] parameter(0)
  y = f32[2] parameter(1)
  ROOT swapped = (f32[2], f32[2]) tuple(y, x)
}`;

/** Adds `step` to 0 until the first element reaches 5, so a GPU is waited for on every trip. */
const COUNT_UP = `more {
  state = (f32[2], f32[2]) parameter(0)
  sum = f32[2] get-tuple-element(state), index=0
  head = f32[1] slice(sum), slice={[0:1]}
  first = f32[] reshape(head)
  five = f32[] constant(5)
  ROOT more = pred[] compare(first, five), direction=LT
}
body {
  state = (f32[2], f32[2]) parameter(0)
  sum = f32[2] get-tuple-element(state), index=0
  step = f32[2] get-tuple-element(state), index=1
  next = f32[2] add(sum, step)
  ROOT out = (f32[2], f32[2]) tuple(next, step)
}
ENTRY main {
  step = f32[2] parameter(0)
  zeros = f32[2] constant({0, 0})
  start = (f32[2], f32[2]) tuple(zeros, step)
  end = (f32[2], f32[2]) while(start), condition=more, body=body
  ROOT sum = f32[2] get-tuple-element(end), index=0
}`;

const readAll = (arrays: readonly DeviceArray[]) => Promise.all(arrays.map((array) => array.read()));

describe.each(["cpu", "webgpu"] as const)("on %s", (backend) => {
  if (backend === "webgpu") needsAdapter();

  test("a run takes a mix of host and device arrays, and leaves them unchanged", async () => {
    const fn = await compiled(SUBTRACT, { backend });
    const x = await fn.upload(f32(5, 7));
    expect(await fn.run([x, f32(1, 2)])).toEqual([f32(4, 5)]);
    expect(await fn.run([x, x])).toEqual([f32(0, 0)]);
    expect([x.dtype, x.shape, await x.read()]).toEqual(["f32", [2], f32(5, 7)]);
  });

  test.each([hostArray("s8", [3], [-1, 2, 3]), hostArray("f32", [0, 2], []), hostArray("s64", [], [-5n])])(
    "$dtype$shape comes back as it went",
    async (array) => expect(await (await (await compiled(SUBTRACT, { backend })).upload(array)).read()).toEqual(array),
  );

  test("a result outlives its function, and feeds another", async () => {
    const first = await compile(SUBTRACT, { backend });
    const [difference] = await first.runOnDevice([f32(5, 7), f32(1, 2)]);
    first.dispose();
    const second = await compiled(SWAP, { backend });
    expect(await readAll(await second.runOnDevice([difference, f32(8, 9)]))).toEqual([f32(8, 9), f32(4, 5)]);
  });

  test.each([
    ["the donate option", SUBTRACT, [0]],
    ["the program's own alias", ALIASED, undefined],
    ["both", ALIASED, [0]],
  ])("with %s, state is updated and the old array is consumed", async (_, source, donate) => {
    const fn = await compiled(source, { backend, donate });
    const start = await fn.upload(f32(10, 20));
    let state = start;
    for (let i = 0; i < 3; i++) [state] = await fn.runOnDevice([state, f32(1, 2)]);
    expect(fn.report().memory.outputs).toBe(0);
    expect(await failureOf(start.read())).toMatch(/^FAILED_PRECONDITION: .* was donated/);
    expect(await failureOf(fn.run([state, start]))).toMatch(/^FAILED_PRECONDITION: Argument 1 \(y.1\) was donated/);
    start.dispose();
    expect(await state.read()).toEqual(f32(7, 14));
  });

  test("a host array for a donated input is not changed", async () => {
    const x = f32(5, 7);
    expect(await (await compiled(SUBTRACT, { backend, donate: [0] })).run([x, f32(1, 2)])).toEqual([f32(4, 5)]);
    expect(x).toEqual(f32(5, 7));
  });

  test("donated inputs may change places", async () => {
    const fn = await compiled(SWAP, { backend, donate: [0, 1] });
    const results = await fn.runOnDevice([await fn.upload(f32(1, 2)), await fn.upload(f32(3, 4))]);
    expect(await readAll(results)).toEqual([f32(3, 4), f32(1, 2)]);
  });

  test("donate counts the constants among the inputs", async () => {
    const fn = await compiled(SUBTRACT, { backend, constants: { 0: f32(5, 7) }, donate: [1] });
    const y = await fn.upload(f32(1, 2));
    expect(await fn.run([y])).toEqual([f32(4, 5)]);
    expect(await failureOf(y.read())).toMatch(/was donated/);
  });

  test("a training step with all its state donated gives XLA's answers", async () => {
    const donate = [...Array(12).keys()];
    const fn = await compiled(fixtureUrl("train-mlp-sgd/program.hlo"), { backend, donate });
    const inputs = await Promise.all(arraysOf("train-mlp-sgd/inputs.npz").map((array) => fn.upload(array)));
    expectClose(await readAll(await fn.runOnDevice(inputs)), arraysOf("train-mlp-sgd/expected.npz"));
  });

  test("a program with open dimensions takes device arrays", async () => {
    const fn = await compiled(fixtureUrl("poly-mlp/program.mlir"), { backend });
    const inputs = await Promise.all(arraysOf("poly-mlp/inputs.npz").map((array) => fn.upload(array)));
    expectClose(await readAll(await fn.runOnDevice(inputs)), arraysOf("poly-mlp/expected.npz"));
  });

  test("a run in flight keeps an array that is disposed of or donated meanwhile", async () => {
    const [count, update] = [await compiled(COUNT_UP, { backend }), await compiled(ALIASED, { backend })];
    const [disposed, donated] = [await count.upload(f32(1, 2)), await count.upload(f32(1, 3))];
    const runs = [count.run([disposed]), count.run([donated])];
    disposed[Symbol.dispose]();
    runs.push(update.run([donated, f32(-100, -100)]));
    expect(await Promise.all(runs)).toEqual([[f32(5, 10)], [f32(5, 15)], [f32(101, 103)]]);
  });

  test("a call that is refused consumes nothing", async () => {
    const fn = await compiled(ALIASED, { backend });
    const [x, long, gone] = await Promise.all([f32(5, 7), f32(1, 2, 3), f32(0, 0)].map((array) => fn.upload(array)));
    gone.dispose();
    expect(await failureOf(fn.run([x, x]))).toMatch(/^INVALID_ARGUMENT: Argument 1 .* same device array as argument 0/);
    expect(await failureOf(fn.run([x, long]))).toMatch(/^INVALID_ARGUMENT: .*expected f32\[2\], got f32\[3\]/);
    expect(await failureOf(fn.runOnDevice([x, gone]))).toMatch(/^FAILED_PRECONDITION: .* has been disposed/);
    expect(await x.read()).toEqual(f32(5, 7));
  });

  test.each([
    [{ dtype: "f32", shape: [3], data: new Float32Array(2) }, /Float32Array\(3\), got Float32Array\(2\)/],
    [{ dtype: "f32", shape: [-1], data: new Float32Array(0) }, /whole numbers for shape/],
    [undefined, /got undefined/],
  ])("upload refuses %j", async (array, message) => {
    const fn = await compiled(SUBTRACT, { backend });
    expect(await failureOf(fn.upload(array as HostArray))).toMatch(message);
  });
});

test.each([
  [{ donate: [2] }, /donate: expected the index of one of the program's 2 inputs/],
  [{ donate: [0], constants: { 0: f32(1, 2) } }, /not a constant, got 0/],
  [{ donate: [0, 1] }, /input 1 \(y.1\) needs an output of f32\[2\]/],
])("compile refuses %j", async (options, message) => {
  expect(await failureOf(compile(SUBTRACT, { backend: "cpu", ...options }))).toMatch(message);
});

test("a CPU array has no GPUBuffer, and is no constant and no input of the interpreter", async () => {
  const x = await (await compiled(SUBTRACT, { backend: "cpu" })).upload(f32(1, 2));
  const interpreted = await compiled(SUBTRACT, { backend: "interpreter" });
  expect(() => gpuBufferOf(x)).toThrow("expected a device array on webgpu, got one on cpu");
  expect(await failureOf(compile(SUBTRACT, { constants: { 0: x as never } }))).toMatch(/got a device array/);
  for (const work of [
    () => interpreted.run([x, x]),
    () => interpreted.upload(f32(1)),
    () => interpreted.runOnDevice([]),
  ])
    expect(await failureOf(work())).toMatch(/^UNIMPLEMENTED: The interpreter has no device arrays/);
});

test("two arrays in one memory may both be donated", async () => {
  const fn = await compiled(SWAP, { backend: "cpu", donate: [0, 1] });
  const x = (await fn.upload(f32(3, 4))) as ResidentArray;
  expect(await fn.run([x, x.share()])).toEqual([f32(3, 4), f32(3, 4)]);
});

test("a donated array comes back if its open shapes cannot be compiled, unless it was disposed of", async () => {
  const source = `func.func @main(%x: T) -> T {
    %y = stablehlo.custom_call @unknown(%x) : (T) -> tensor<2xf32>
    %z = stablehlo.add %x, %y : (T, tensor<2xf32>) -> T
    return %z : T
  }`.replaceAll(/\bT\b/g, "tensor<?xf32>");
  const fn = await compiled(source, { backend: "cpu", donate: [0] });
  const state = (await fn.upload(f32(3, 4))) as ResidentArray;
  const device = state.device as unknown as { bytesInUse: number };
  const before = device.bytesInUse;
  expect(await failureOf(fn.run([state]))).toMatch(/^UNIMPLEMENTED.*unknown/s);
  expect(await state.read()).toEqual(f32(3, 4));
  const failure = failureOf(fn.run([state]));
  state.dispose();
  await failure;
  expect(device.bytesInUse).toBeLessThan(before);
});
