/** What a call promises, however its function was made and wherever it runs. */
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { type CompileOptions, compile, compileToBytes, type HostArray, hostArray } from "../src/index.js";
import { load } from "../src/runtime.js";
import { compileInWorker, type WorkerFunction } from "../src/worker.js";
import { f32, failureOf, folderWith } from "./support.js";

/** Gives `state + x`, in the memory of `state`, and `x + x`. */
const step = (size: string) =>
  `func.func @main(%state: T, %x: T) -> (T, T) {
    %next = stablehlo.add %state, %x : T
    %twice = stablehlo.add %x, %x : T
    return %next, %twice : T, T
  }`.replaceAll("T", `tensor<${size}xf32>`);
const [FIXED, OPEN] = [step("2"), step("?")];

type Options = Pick<CompileOptions, "donate"> & { backend: "cpu" | "webgpu" };
type Way = (options: Options) => Promise<WorkerFunction>;

const warmed =
  (way: Way): Way =>
  async (options) => {
    const fn = await way(options);
    await fn.run([f32(0, 0), f32(0, 0)]);
    return fn;
  };

const cached =
  (source: string): Way =>
  async (options) => {
    const cache = folderWith()("cache");
    (await warmed(() => compile(source, { ...options, cache }))(options)).dispose();
    return compile(source, { ...options, cache });
  };

const WAYS: Record<string, Way> = {
  "fixed shapes": (options) => compile(FIXED, options),
  "open shapes, not compiled yet": (options) => compile(OPEN, options),
  "open shapes, compiled": warmed((options) => compile(OPEN, options)),
  "fixed shapes, cached": cached(FIXED),
  "open shapes, cached": cached(OPEN),
  "fixed shapes, in a worker": (options) => compileInWorker(FIXED, options),
  "open shapes, in a worker": (options) => compileInWorker(OPEN, options),
  "a saved file, compiled": async (options) =>
    compile(await compileToBytes(FIXED, options), { backend: options.backend }),
  "a saved file, loaded": async (options) => load(await compileToBytes(FIXED, options)),
};

const SETTINGS = ["cpu", "wasm", "webgpu", "interpreter"].flatMap((backend) =>
  Object.keys(WAYS)
    .filter((way) => backend !== "interpreter" || !way.includes("saved"))
    .map((way) => [way, backend]),
);

const never = () => ({ signal: new AbortController().signal });

// It keeps one worker alive for all the tests.
let anchor: WorkerFunction;
beforeAll(async () => {
  anchor = await compileInWorker(FIXED, { backend: "interpreter" });
});
afterAll(() => anchor.dispose());

describe.each(SETTINGS)("with %s, on %s", (way, backend) => {
  if (backend === "webgpu") needsAdapter();

  async function open() {
    const fn = await WAYS[way]({ backend, donate: [0] } as Options);
    onTestFinished(() => fn.dispose());
    return fn;
  }

  test("a buffer that is refilled after each call gives each call's values", async () => {
    const fn = await open();
    const [zero, x] = [f32(0, 0), f32(0, 0)];
    const calls = [
      () => fn.run([zero, x]),
      () => fn.call<HostArray[]>([zero.data, x.data]),
      () => fn.run([zero, x], never()),
      async () => (await fn.profile([zero, x])).outputs,
    ];
    const pending = calls.map((call, i) => {
      (x.data as Float32Array).fill(i + 1);
      return call();
    });
    (x.data as Float32Array).fill(99);
    expect((await Promise.all(pending)).map(([, twice]) => twice)).toEqual([2, 4, 6, 8].map((n) => f32(n, n)));
    expect(zero).toEqual(f32(0, 0));
  });

  test("the list of inputs and their shapes may be reused too", async () => {
    const fn = await open();
    const shape = [2];
    const inputs = [f32(1, 2), { ...f32(10, 20), shape }];
    const pending = fn.run(inputs);
    shape[0] = 3;
    inputs.length = 0;
    expect(await pending).toEqual([f32(11, 22), f32(20, 40)]);
  });

  test("a wrong call fails alone", async () => {
    const fn = await open();
    const wrong = () => failureOf(fn.run([f32(1, 2), hostArray("s32", [2], [1, 2])]));
    const [before, right, after] = await Promise.all([wrong(), fn.run([f32(1, 2), f32(3, 4)]), wrong()]);
    expect(right).toEqual([f32(4, 6), f32(6, 8)]);
    for (const failure of [before, after]) expect(failure).toMatch(/^INVALID_ARGUMENT: Argument 1 .*got s32\[2\]/);
  });

  test("a call ends well though its function is disposed of at once", async () => {
    const fn = await open();
    const pending = fn.run([f32(1, 2), f32(3, 4)]);
    fn.dispose();
    expect(await pending).toEqual([f32(4, 6), f32(6, 8)]);
    expect(await failureOf(fn.run([f32(1, 2), f32(3, 4)]))).toMatch(/^FAILED_PRECONDITION/);
  });

  // The interpreter has no device arrays.
  if (backend === "interpreter") return;

  test("device arrays may be disposed of just after the call", async () => {
    const fn = await open();
    const [state, x] = [await fn.upload(f32(1, 2)), await fn.upload(f32(3, 4))];
    const pending = fn.run([state, x]);
    for (const array of [state, x]) array.dispose();
    // It would take the memory of one that had been freed.
    const other = await fn.upload(f32(-1, -1));
    expect(await pending).toEqual([f32(4, 6), f32(6, 8)]);
    other.dispose();
  });

  test("a donated array is gone at the call, and an earlier call still has its value", async () => {
    const fn = await open();
    const array = await fn.upload(f32(1, 2));
    const outcomes = await Promise.all([
      fn.run([f32(0, 0), array]),
      fn.run([array, f32(10, 10)]),
      failureOf(fn.run([array, f32(10, 10)])),
      failureOf(array.read()),
    ]);
    const gone = expect.stringMatching(/^FAILED_PRECONDITION.*donated/);
    expect(outcomes).toEqual([[f32(1, 2), f32(2, 4)], [f32(11, 12), f32(20, 20)], gone, gone]);
  });

  test("a call that is refused consumes nothing", async () => {
    const fn = await open();
    const state = await fn.upload(f32(1, 2));
    expect(await failureOf(fn.run([state, hostArray("s32", [2], [1, 2])]))).toMatch(/^INVALID_ARGUMENT/);
    expect(await failureOf(fn.run([state, state]))).toMatch(/^INVALID_ARGUMENT.*only once/);
    expect(await failureOf(fn.run([state, f32(1, 2)], { signal: AbortSignal.abort() }))).toMatch(/^CANCELLED/);
    expect(await state.read()).toEqual(f32(1, 2));
    state.dispose();
  });
});
