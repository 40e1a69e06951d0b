import { compileModule } from "@hloom/compiler";
import { describe, expect, test, vi } from "vitest";
import { compile, type HostRoutine, hostArray } from "../src/index.js";
import { arraysOf, BACKENDS, compiled, expectClose, f32, failureOf, fixture, SUBTRACT } from "./support.js";

vi.mock("@hloom/compiler", async (original) => {
  const compiler = await original<typeof import("@hloom/compiler")>();
  return { ...compiler, compileModule: vi.fn(compiler.compileModule) };
});

const OPEN_SUBTRACT = `func.func @main(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = stablehlo.subtract %x, %y : tensor<?xf32>
  return %0 : tensor<?xf32>
}`;

const SCALE = `ENTRY main {
  x = f32[3] parameter(0)
  scaled = f32[3] custom-call(x), custom_call_target="scale", backend_config="10"
  ROOT y = f32[3] add(scaled, x)
}`;

const scale: HostRoutine = ([x], [y], config) => {
  for (let i = 0; i < x.data.length; i++) y.data[i] = Number(x.data[i]) * Number(config);
};

describe.each(BACKENDS)("on %s", (backend) => {
  test("a function tells its backend and its signature", async () => {
    const spec = (name: string) => ({ name, dtype: "f32", shape: [2] });
    const { backend: chosen, inputs, outputs } = await compiled(SUBTRACT, { backend });
    expect([chosen, inputs, outputs]).toEqual([backend, [spec("x.1"), spec("y.1")], [spec("result")]]);
  });

  test("tuples go in and come out flat, in arrays that the caller owns", async () => {
    const fn = await compiled(
      `ENTRY main {
         pair = (u8[2], f32[1]) parameter(0)
         bytes = u8[2] get-tuple-element(pair), index=0
         ROOT all = ((u8[2], f32[1]), u8[2]) tuple(pair, bytes)
       }`,
      { backend },
    );
    const data = Buffer.from([1, 2]);
    const outputs = await fn.run([{ dtype: "u8", shape: [2], data }, f32(3)]);
    data[1] = 9;
    outputs[0].data[0] = 7;
    expect(outputs).toEqual([hostArray("u8", [2], [7, 2]), f32(3), hostArray("u8", [2], [1, 2])]);
  });

  test.each([
    ["fixed", SUBTRACT],
    ["open", OPEN_SUBTRACT],
  ])("with %s shapes, a constant keeps the value that it had at compile time", async (_, text) => {
    const x = f32(10, 20);
    const fn = await compiled(text, { backend, constants: { 0: x } });
    x.data.fill(0);
    expect(fn.inputs).toHaveLength(1);
    expect(await fn.run([f32(1, 2)])).toEqual([f32(9, 18)]);
  });

  test("weights bound as constants give XLA's answer", async () => {
    const inputs = arraysOf("mlp/inputs.npz");
    const fn = await compiled(fixture("mlp/program.hlo"), { backend, constants: { ...inputs.slice(0, -1) } });
    expectClose(await fn.run(inputs.slice(-1)), arraysOf("mlp/expected.npz"));
  });

  test("inputShapes fixes open dimensions", async () => {
    const fn = await compiled(OPEN_SUBTRACT, { backend, inputShapes: [[3], [3]] });
    expect(fn.outputs).toMatchObject([{ shape: [3] }]);
    expect(await fn.run([f32(4, 5, 6), f32(1, 1, 1)])).toEqual([f32(3, 4, 5)]);
    expect(await failureOf(fn.run([f32(1), f32(1)]))).toContain("expected f32[3], got f32[1]");
  });

  test("a custom call is a JavaScript function", async () => {
    const fn = await compiled(SCALE, { backend, customCalls: { scale } });
    expect(await fn.run([f32(1, 2, 3)])).toEqual([f32(11, 22, 33)]);
  });

  test("what a custom call throws comes back with its target", async () => {
    const broken = () => {
      throw new RangeError("out of ink");
    };
    const fn = await compiled(SCALE, { backend, customCalls: { scale: broken } });
    expect(await failureOf(fn.run([f32(1, 2, 3)]))).toMatch(/scale.*out of ink/);
  });

  test.each(["dispose", Symbol.dispose] as const)("after %s, twice, a run is refused", async (method) => {
    for (const text of [SUBTRACT, OPEN_SUBTRACT]) {
      const fn = await compile(text, { backend });
      const underway = fn.run([f32(5, 7), f32(1, 2)]);
      fn[method]();
      fn[method]();
      expect(await underway).toEqual([f32(4, 5)]);
      expect(await failureOf(fn.run([f32(5, 7), f32(1, 2)]))).toMatch(/^FAILED_PRECONDITION: .*disposed/);
    }
  });
});

test("open dimensions cost one compile a shape, also when runs overlap", async () => {
  vi.mocked(compileModule).mockClear();
  const fn = await compiled(OPEN_SUBTRACT, { backend: "cpu" });
  expect(fn.inputs).toMatchObject([{ shape: [null] }, { shape: [null] }]);
  expect(() => fn.outputs).toThrow("open dimensions");
  const runs = [fn.run([f32(3), f32(1)]), fn.run([f32(3, 4), f32(1, 1)]), fn.run([f32(5), f32(1)])];
  expect(await Promise.all(runs)).toEqual([[f32(2)], [f32(2, 3)], [f32(4)]]);
  expect(await fn.run([f32(0, 0), f32(1, 2)])).toEqual([f32(-1, -2)]);
  expect(compileModule).toHaveBeenCalledTimes(2);
  expect(fn.outputs).toMatchObject([{ shape: [2] }]);
});

test("a shape that many others have pushed out is compiled again", async () => {
  const fn = await compiled(OPEN_SUBTRACT, { backend: "cpu" });
  const filled = (length: number, value: number) => f32(...Array(length).fill(value));
  vi.mocked(compileModule).mockClear();
  for (const length of [...Array(18).keys(), 0]) {
    expect(await fn.run([filled(length, 3), filled(length, 1)])).toEqual([filled(length, 2)]);
  }
  expect(compileModule).toHaveBeenCalledTimes(19);
});

test("the report lists the kernels, the host calls and the memory", async () => {
  const report = (await compiled(SCALE, { backend: "cpu", customCalls: { scale } })).report();
  expect(report.kernels).toHaveLength(1);
  expect(report.hostCalls).toEqual([{ name: expect.stringContaining("scaled"), target: "scale" }]);
  expect(report.memory).toMatchObject({ inputs: 12, outputs: 12 });
});
