import { beforeEach, describe, expect, test } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { type CompileOptions, compileToBytes, hostArray } from "../src/index.js";
import { compiled, f32, failureOf, folderWith, SUBTRACT } from "./support.js";

const product = (x: string) => `f32[1024,1024] dot(${x}, ${x}), lhs_contracting_dims={1}, rhs_contracting_dims={0}`;

const HEAVY = `ENTRY main { x = f32[1024,1024] parameter(0)  y = ${product("x")}  ROOT z = ${product("y")} }`;

/** As much arithmetic as `HEAVY`, and then a loop on two numbers for as long as `test` holds. */
const heavyThenLoop = (test: string) => `more {
  s = (s32[], f32[]) parameter(0)  i = s32[] get-tuple-element(s), index=0  v = f32[] get-tuple-element(s), index=1
  many = s32[] constant(400000)  one = f32[] constant(1)
  ROOT more = pred[] compare(${test}), direction=LT
}
body {
  s = (s32[], f32[]) parameter(0)  i = s32[] get-tuple-element(s), index=0  v = f32[] get-tuple-element(s), index=1
  one = s32[] constant(1)  j = s32[] add(i, one)  w = f32[] cosine(v)
  ROOT next = (s32[], f32[]) tuple(j, w)
}
ENTRY main {
  x = f32[1024,1024] parameter(0)  v = f32[] parameter(1)  y = ${product("x")}  z = ${product("y")}
  zero = s32[] constant(0)  start = (s32[], f32[]) tuple(zero, v)
  end = (s32[], f32[]) while(start), condition=more, body=body
  ROOT both = (f32[1024,1024], (s32[], f32[])) tuple(z, end)
}`;

/** Much arithmetic in all, but little for each byte that would cross to the GPU. */
const WIDE = "ENTRY main { x = f32[30000000] parameter(0)  ROOT y = f32[30000000] exponential(x) }";

async function choiceFor(source: string | Uint8Array, options: CompileOptions = {}) {
  const fn = await compiled(source, { threads: 1, ...options });
  return `${fn.backend}: ${fn.report().reason}`;
}

describe("beside a GPU that calls itself hardware", () => {
  needsAdapter();

  let gpuDevice: GPUDevice;
  beforeEach(async () => {
    gpuDevice = (await compiled(SUBTRACT, { backend: "webgpu" })).gpuDevice as GPUDevice;
    Object.defineProperty(gpuDevice, "adapterInfo", { value: { vendor: "a maker of GPUs" }, configurable: true });
  });

  test("heavy arithmetic in few commands takes the GPU", async () => {
    expect(await choiceFor(HEAVY)).toMatch(/^webgpu: .* ms on the CPU, .* on the GPU, for \d commands, 1 waits/);
  });

  test("the same takes the CPU if that has many threads", async () => {
    expect(await choiceFor(HEAVY, { threads: 16 })).toMatch(/^cpu: .*has to promise 2 times/);
  });

  test("a small program takes the CPU, with no code made for the GPU", async () => {
    expect(await choiceFor(SUBTRACT)).toMatch(/^cpu: .*at least .* ms on a GPU/);
  });

  test("serial work and bytes each tip a heavy program to the CPU", async () => {
    expect(await choiceFor(heavyThenLoop("i, many"))).toMatch(/^cpu: .*for \d+ commands, 1 waits/);
    expect(await choiceFor(WIDE)).toMatch(/^cpu: .*at least/);
  });

  test("a small loop that depends on data is charged one wait", async () => {
    expect(await choiceFor(heavyThenLoop("v, one"))).toMatch(/ commands, 2 waits /);
  });

  test("what the GPU cannot run takes the CPU", async () => {
    expect(await choiceFor(HEAVY.replaceAll("f32", "f64"))).toMatch(/^cpu: The program does not fit the GPU: .*f64/s);
  });

  test("a gpuDevice, or a file's own backend, needs no estimate", async () => {
    expect(await choiceFor(SUBTRACT, { gpuDevice })).toBe("webgpu: A gpuDevice was given.");
    expect(await choiceFor(await compileToBytes(HEAVY))).toBe("cpu: The file's code is for the CPU.");
    expect(await choiceFor(await compileToBytes(SUBTRACT, { backend: "webgpu" }))).toMatch(/^webgpu: The file's/);
  });

  test("a start from the cache makes the same choice", async () => {
    const cache = folderWith()("cache");
    for (const source of [HEAVY, SUBTRACT, heavyThenLoop("v, one")]) {
      const [cold, warm] = [
        await compiled(source, { cache, threads: 1 }),
        await compiled(source, { cache, threads: 1 }),
      ];
      expect([warm.origin, warm.backend, warm.report()]).toEqual(["cache", cold.backend, cold.report()]);
    }
  });

  test.each([
    ["cpu", "webgpu"],
    ["webgpu", "cpu"],
  ] as const)("a function on %s takes the arrays of one on %s", async (backend, other) => {
    const [fn, elsewhere] = [
      await compiled(SUBTRACT, { backend, donate: [0] }),
      await compiled(SUBTRACT, { backend: other }),
    ];
    const [x, y] = [await elsewhere.upload(f32(5, 7)), await elsewhere.upload(f32(1, 2))];
    const host = f32(10, 10);
    const pending = [fn.run([host, y]), fn.runOnDevice([x, y]).then(async ([result]) => [await result.read()])];
    host.data[0] = 0;
    y.dispose();
    expect(await Promise.all(pending)).toEqual([[f32(9, 8)], [f32(4, 5)]]);
    expect(await failureOf(x.read())).toMatch(/was donated/);
  });

  test("runSync refuses an array that it would have to wait for, and leaves it", async () => {
    const fn = await compiled(SUBTRACT, { backend: "cpu", donate: [0] });
    const x = await (await compiled(SUBTRACT, { backend: "webgpu" })).upload(f32(5, 7));
    expect(() => fn.runSync([x, f32(1, 2)])).toThrow(/another device must be waited for/);
    expect(await x.read()).toEqual(f32(5, 7));
  });
});

test("a backend that was asked for needs no reason", async () => {
  const fn = await compiled(SUBTRACT, { backend: "cpu" });
  expect(fn.runSync([f32(3, 4), hostArray("f32", [2], [1, 1])])).toEqual([f32(2, 3)]);
  expect(fn.report()).not.toHaveProperty("reason");
});
