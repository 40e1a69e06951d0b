import { setTimeout } from "node:timers/promises";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { type CustomCalls, compileToBytes } from "../src/index.js";
import { load } from "../src/runtime.js";
import { compiled, f32, failureOf, fixture } from "./support.js";

/**
 *     4  jax.debug.print("x={}", x, ordered=True)
 *     5  y = jax.pure_callback(np.sin, x, x)
 *     6  z = io_callback(np.cos, x, y, ordered=True)
 *     7  return eqx.error_if(z, x[0] < 0, "negative")
 */
const PROGRAM = fixture("callbacks.mlir");

const ROUTINES: CustomCalls = {
  "model.py:5": ([x], [y]) => void y.data.set([Number(x.data[1]), Number(x.data[0])] as never),
  callback_2: ([x], [y]) => void y.data.set([10 * Number(x.data[0]), 10 * Number(x.data[1])] as never),
};

function logged(): string[] {
  const lines: string[] = [];
  const spy = vi.spyOn(console, "log").mockImplementation((line) => void lines.push(line));
  onTestFinished(() => spy.mockRestore());
  return lines;
}

describe.each(["cpu", "webgpu", "interpreter"] as const)("on %s", (backend) => {
  if (backend === "webgpu") needsAdapter();

  test("callbacks take routines by line and by number, and one without results logs", async () => {
    const lines = logged();
    const fn = await compiled(PROGRAM, { backend, customCalls: ROUTINES });
    expect(await fn.run([f32(0.1, 2)])).toEqual([f32(20, 1)]);
    expect(lines).toEqual(["src/model.py:4: [0.1, 2]"]);
  });

  test("a failed error_if names its line, and the function goes on working", async () => {
    logged();
    const fn = await compiled(PROGRAM, { backend, customCalls: ROUTINES });
    expect(await failureOf(fn.run([f32(-1, 2)]))).toMatch(/^FAILED_PRECONDITION: .*src\/model.py:7\b.*error_if/);
    expect(await fn.run([f32(1, 2)])).toEqual([f32(20, 10)]);
  });

  test("a callback with no routine compiles, and the run that reaches it gives its names", async () => {
    logged();
    const fn = await compiled(PROGRAM, { backend });
    expect(await failureOf(fn.run([f32(1, 2)]))).toContain('as "model.py:5" or "callback_1"');
  });

  test("asynchronous callbacks run one after another, with results or without", async () => {
    const order: number[] = [];
    const after = (ms: number, line: number) => async () => void order.push(await setTimeout(ms, line));
    const customCalls = { "model.py:4": after(20, 4), "model.py:5": after(10, 5), "model.py:6": after(0, 6) };
    await (await compiled(PROGRAM, { backend, customCalls })).run([f32(1, 2)]);
    expect(order).toEqual([4, 5, 6]);
  });

  test("a routine for the target itself takes every callback, with JAX's config", async () => {
    const configs: string[] = [];
    const customCalls: CustomCalls = { xla_ffi_python_cpu_callback: (_, __, config) => void configs.push(config) };
    await (await compiled(PROGRAM, { backend, customCalls })).run([f32(1, 2)]);
    expect(configs).toEqual([0, 1, 2].map((index) => `{index = ${index} : ui64}`));
  });
});

test("a callback inside an installed package is known by the line that called that", async () => {
  const program = `func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
    %0 = stablehlo.custom_call @xla_ffi_python_cpu_callback(%x) : (tensor<2xf32>) -> tensor<2xf32>
      loc(callsite("/env/site-packages/diffrax/_integrate.py":900:4 at "/home/solve.py":12:4))
    return %0 : tensor<2xf32>
  }`;
  expect(await failureOf((await compiled(program, { backend: "cpu" })).run([f32(1, 2)]))).toContain('as "solve.py:12"');
});

test("a saved executable keeps its callbacks' lines", async () => {
  logged();
  const fn = await load(await compileToBytes(PROGRAM), { customCalls: ROUTINES });
  onTestFinished(() => fn.dispose());
  expect(await fn.run([f32(1, 2)])).toEqual([f32(20, 10)]);
});

test("with its source paths stripped, a saved executable knows its callbacks by number alone", async () => {
  logged();
  const bytes = await compileToBytes(PROGRAM, { stripSourcePaths: true });
  expect(new TextDecoder().decode(bytes).includes("model.py")).toBe(false);
  const fn = await load(bytes, { customCalls: { ...ROUTINES, callback_1: ROUTINES["model.py:5"] } });
  onTestFinished(() => fn.dispose());
  expect(await fn.run([f32(1, 2)])).toEqual([f32(20, 10)]);
});

test.each([
  ["cusolver_getrf_ffi", 'platforms=["cpu"]'],
  ["__gpu$xla.gpu.triton", "interpret=True"],
  ["cumulate", "customCalls"],
])("the custom call %s is refused with the way out", async (target, advice) => {
  const program = `ENTRY main { x = f32[2] parameter(0)  ROOT y = f32[2] custom-call(x), custom_call_target="${target}" }`;
  expect(await failureOf(compiled(program))).toContain(advice);
});
