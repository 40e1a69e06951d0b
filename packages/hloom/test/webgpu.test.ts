import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { describeAdapter, requestGpuDevice, WebGpuDevice } from "@hloom/backend-webgpu/device";
import { describe, expect, onTestFinished, test } from "vitest";
import { findSwiftShader } from "../../../tools/config/gpu.mjs";
import { needsAdapter, skipBecause } from "../../../tools/config/gpu-test.mjs";
import { exactArray } from "../../compiler/test/narrow-weight-cases.js";
import { type CompiledFunction, compile, gpuBufferOf, hostArray } from "../src/index.js";
import { replay, SESSIONS } from "./sessions.js";
import { arraysOf, compiled, expectClose, f32, failureOf, fixtureUrl, folderWith, hloom, SUBTRACT } from "./support.js";

const backend = "webgpu";
const BIN = fileURLToPath(new URL("../bin/hloom.js", import.meta.url));
const ENTRY = new URL("../dist/index.js", import.meta.url);

const countedLoop = (trips: number) => `more {
  state = (s32[], u32[2]) parameter(0)
  i = s32[] get-tuple-element(state), index=0
  trips = s32[] constant(${trips})
  ROOT more = pred[] compare(i, trips), direction=LT
}
body {
  state = (s32[], u32[2]) parameter(0)
  i = s32[] get-tuple-element(state), index=0
  x = u32[2] get-tuple-element(state), index=1
  one = s32[] constant(1)
  next = s32[] add(i, one)
  steps = u32[2] constant({1, 2})
  y = u32[2] add(x, steps)
  ROOT out = (s32[], u32[2]) tuple(next, y)
}
ENTRY main {
  x = u32[2] parameter(0)
  zero = s32[] constant(0)
  start = (s32[], u32[2]) tuple(zero, x)
  end = (s32[], u32[2]) while(start), condition=more, body=body
  ROOT y = u32[2] get-tuple-element(end), index=1
}`;

/** Each piece of it takes a while, so that a stopped run leaves work on the GPU. */
const PRODUCTS = countedLoop(2e9)
  .replace(/steps = .*\n.*/, "y = u32[2] dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={0}")
  .replaceAll("u32[2]", "f32[16,16]");

/** 4 bytes more than the default limit on a binding. */
const TOO_LARGE = "ENTRY main { x = f32[33554433] parameter(0)\n ROOT y = f32[33554433] negate(x) }";
const DOUBLES = SUBTRACT.replaceAll("f32", "f64");

async function ownDevice(): Promise<GPUDevice> {
  const gpuDevice = await requestGpuDevice({ limits: "default" });
  onTestFinished(() => gpuDevice.destroy());
  return gpuDevice;
}

/** What `work` adds to each counter of the function's device. */
async function costOf(fn: CompiledFunction, work: () => Promise<unknown>): Promise<Record<string, number>> {
  const device = WebGpuDevice.of(fn.gpuDevice as GPUDevice);
  const before = device.counters;
  await work();
  const entries = Object.entries(device.counters) as [keyof typeof before, number][];
  return Object.fromEntries(entries.map(([name, count]) => [name, count - before[name]]));
}

function node(args: string[], env: Record<string, string> = {}) {
  const options = { encoding: "utf8", timeout: 45_000, env: { ...process.env, ...env } } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  return { status, stdout, stderr };
}

const script = (backend: string) =>
  folderWith({
    "main.mjs": `import { compile, hostArray } from ${JSON.stringify(ENTRY)};
      const x = hostArray("f32", [2], [1, 2]);
      await compile(${JSON.stringify(SUBTRACT)}, { backend: "${backend}" }).then(
        async (fn) => console.log(fn.backend, ...(await fn.run([x, x]))[0].data),
        ({ code, message }) => console.log(code, message),
      );`,
  })("main.mjs");

describe("with an adapter", () => {
  needsAdapter();

  test.each(SESSIONS.filter(([name]) => /detect|window|train|find/.test(name)))(
    "%s gives what TensorFlow does, call after call",
    (_, session) => replay(session, backend),
  );

  test("a CNN is one submission, and its second run makes no bind group", async () => {
    const fn = await compiled(fixtureUrl("model-cnn/program.hlo"), { backend });
    const run = async () =>
      expectClose(await fn.run(arraysOf("model-cnn/inputs.npz")), arraysOf("model-cnn/expected.npz"));
    const dispatches = fn.report().kernels.length;
    expect(await costOf(fn, run)).toEqual({ dispatches, submissions: 1, readBacks: 1, bindGroups: dispatches });
    expect(await costOf(fn, run)).toEqual({ dispatches, submissions: 1, readBacks: 1, bindGroups: 0 });
  });

  test("a counted loop reads nothing back", async () => {
    const fn = await compiled(countedLoop(1000), { backend });
    const results = [];
    const cost = await costOf(fn, async () => results.push(...(await fn.runOnDevice([hostArray("u32", [2], [5, 5])]))));
    expect(cost.readBacks).toBe(0);
    expect(cost.submissions).toBe(1);
    expect(await results[0].read()).toEqual(hostArray("u32", [2], [1005, 2005]));
  });

  test("state that goes back and forth between buffers reuses its bind groups", async () => {
    const fn = await compiled(SUBTRACT, { backend });
    let state = await fn.upload(f32(0, 0));
    const steps = async () => {
      for (let i = 0; i < 6; i++) {
        const [next] = await fn.runOnDevice([state, f32(1, 2)]);
        state.dispose();
        state = next;
      }
    };
    await steps();
    expect(await costOf(fn, steps)).toMatchObject({ bindGroups: 0, submissions: 6 });
    expect(await state.read()).toEqual(f32(-12, -24));
  });

  test("a donated array's buffer is the result's, on the caller's own device", async () => {
    const gpuDevice = await ownDevice();
    const fn = await compiled(SUBTRACT, { backend, gpuDevice, donate: [0] });
    const x = await fn.upload(f32(0, 0));
    const buffer = gpuBufferOf(x);
    gpuDevice.queue.writeBuffer(buffer, 0, Float32Array.of(5, 7));
    const [y] = await fn.runOnDevice([x, f32(1, 2)]);
    expect(fn.gpuDevice).toBe(gpuDevice);
    expect(gpuBufferOf(y)).toBe(buffer);
    expect(await y.read()).toEqual(f32(4, 5));
    expect(() => gpuBufferOf(x)).toThrow(/was donated/);
  });

  test("an array past the device's limit is refused, in a program and in an upload", async () => {
    const options = { backend, gpuLimits: "default" } as const;
    expect(await failureOf(compile(TOO_LARGE, options))).toMatch(/^RESOURCE_EXHAUSTED: .*134217728/);
    const large = { dtype: "u8", shape: [2 ** 27 + 1], data: new Uint8Array(2 ** 27 + 1) } as const;
    expect(await failureOf((await compiled(SUBTRACT, options)).upload(large))).toMatch(/^RESOURCE_EXHAUSTED: .*Split/);
  });

  test("a run that is out of memory rejects, and works once arrays are disposed of", async () => {
    const { gpuDevice } = new WebGpuDevice(await ownDevice(), { memoryBudget: 64 });
    const fn = await compiled(SUBTRACT, { backend, gpuDevice });
    const ballast = await fn.upload(f32(...Array(12).fill(0)));
    expect(await failureOf(fn.run([f32(5, 7), f32(1, 2)]))).toMatch(/^RESOURCE_EXHAUSTED: Out of memory.*Dispose of/);
    ballast.dispose();
    expect(await fn.run([f32(5, 7), f32(1, 2)])).toEqual([f32(4, 5)]);
  });

  test("a buffer that the caller destroyed fails the runs that use it, and no others", async () => {
    const fn = await compiled(SUBTRACT, { backend });
    const [x, y] = [await fn.upload(f32(5, 7)), await fn.upload(f32(1, 2))];
    gpuBufferOf(x).destroy();
    for (const work of [() => fn.run([x, y]), () => fn.runOnDevice([x, y]), () => x.read()])
      expect(await failureOf(work())).toMatch(/^INTERNAL: .*validation error.*do not destroy it/);
    x.dispose();
    expect(await fn.run([f32(5, 7), y])).toEqual([f32(4, 5)]);
  });

  test("after the shared device is lost, a new compile works at once", async () => {
    const old = await compiled(SUBTRACT, { backend });
    const x = await old.upload(f32(5, 7));
    old.gpuDevice?.destroy();
    const fresh = await compiled(SUBTRACT, { backend });
    expect(await fresh.run([f32(5, 7), f32(1, 2)])).toEqual([f32(4, 5)]);
    for (const work of [() => old.run([x, x]), () => x.read(), () => old.upload(f32(1))])
      expect(await failureOf(work())).toMatch(/^UNAVAILABLE: The GPU device was lost/);
  });

  test("the caller's own device is not replaced when it is lost", async () => {
    const gpuDevice = await ownDevice();
    gpuDevice.destroy();
    expect(await failureOf(compile(SUBTRACT, { backend, gpuDevice }))).toMatch(/^UNAVAILABLE: .*a new gpuDevice/);
  });

  test("auto never takes a software adapter", async () => {
    const gpuDevice = await ownDevice();
    const expected = describeAdapter(gpuDevice.adapterInfo).software ? "cpu" : "webgpu";
    await compiled(SUBTRACT, { backend });
    expect((await compiled(SUBTRACT)).backend).toBe(expected);
    expect((await compiled(SUBTRACT, { gpuDevice })).backend).toBe(expected);
  });

  test("on a device that calls itself hardware, auto takes the CPU only for what does not fit", async () => {
    const gpuDevice = Object.defineProperty(await ownDevice(), "adapterInfo", { value: { vendor: "a maker of GPUs" } });
    const chosen = [];
    for (const source of [SUBTRACT, DOUBLES, TOO_LARGE]) chosen.push((await compiled(source, { gpuDevice })).backend);
    expect(chosen).toEqual(["webgpu", "cpu", "cpu"]);
    expect(await failureOf(compile(DOUBLES, { backend, gpuDevice }))).toMatch(/^UNIMPLEMENTED: .*f64/s);
  });

  test("a process that has used the GPU exits by itself, even without dispose", () => {
    expect(node([script(backend)])).toMatchObject({ status: 0, stdout: "webgpu 0 0\n" });
  });

  test.each([
    ["its function is disposed of", "await stopped(fn.run([x], soon())); fn.dispose(); await pause(300);"],
    ["its function is disposed of as the process ends", "await stopped(fn.run([x], soon())); fn.dispose();"],
    ["the process ends", "await stopped(fn.run([x], soon()));"],
    ["the process is ended", "fn.run([x]); await pause(300); console.log('DEADLINE_EXCEEDED'); process.exit();"],
    [
      "a compile is stopped",
      "const late = compileInWorker(source, { ...options, constants: { 0: x }, ...soon() }); fn.dispose(); await stopped(late);",
    ],
  ])("a worker with work on the GPU does not abort the process when %s", (_, steps) => {
    const path = folderWith({
      "main.mjs": `import { setTimeout as pause } from "node:timers/promises";
        import { compileInWorker, hostArray } from ${JSON.stringify(new URL("worker.js", ENTRY))};
        const [source, options] = [${JSON.stringify(PRODUCTS)}, { backend: "webgpu" }];
        const soon = () => ({ signal: AbortSignal.timeout(300) });
        const stopped = (work) => work.catch(({ code }) => console.log(code));
        const [fn, x] = [await compileInWorker(source, options), hostArray("f32", [16, 16], new Float32Array(256))];
        ${steps}`,
    });
    expect(node([path("main.mjs")])).toMatchObject({ status: 0, stdout: "DEADLINE_EXCEEDED\n" });
  });

  test("hloom devices names the adapter and checks its arithmetic", async () => {
    const { status, stdout } = await hloom("devices");
    expect(status).toBe(0);
    expect(stdout).toMatch(/webgpu\n +adapter .*storage buffers +\d+.*NaN and infinity +as HLO says/s);
  });

  test("the command runs on webgpu", async () => {
    const path = folderWith({ program: "ENTRY main { ROOT y = s32[3] iota(), iota_dimension=0 }" });
    expect(await hloom("run", path("program"), "--backend", backend)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("[0, 1, 2]"),
    });
  });
});

describe("on SwiftShader, whose memory the system can limit", () => {
  const driver = findSwiftShader();
  skipBecause((process.platform !== "linux" || !driver) && "This needs Linux, and the SwiftShader of Chromium.");

  test("the driver's own lack of memory rejects, and the function works once arrays are disposed of", () => {
    const path = folderWith({
      "main.mjs": `import { compile, hostArray } from ${JSON.stringify(ENTRY)};
        const fn = await compile(${JSON.stringify(SUBTRACT)}, { backend: "webgpu" });
        const large = { dtype: "u8", shape: [2 ** 26], data: new Uint8Array(2 ** 26) };
        const held = [];
        try {
          while (held.length < 32) held.push(await fn.upload(large));
        } catch ({ code, message }) {
          console.log(code, message);
        }
        for (const array of held) array.dispose();
        console.log(...(await fn.run([hostArray("f32", [2], [5, 7]), hostArray("f32", [2], [1, 2])]))[0].data);`,
    });
    const limited = ["-c", 'ulimit -d 900000 && exec "$0" "$1"', process.execPath, path("main.mjs")];
    const { stdout } = spawnSync("sh", limited, {
      encoding: "utf8",
      env: { ...process.env, VK_ICD_FILENAMES: driver },
    });
    expect(stdout).toMatch(/^RESOURCE_EXHAUSTED The GPU ran out of memory .*Dispose of.*\n4 5\n$/s);
  });
});

// Elsewhere Dawn has drivers other than Vulkan's, which no setting hides.
describe.runIf(process.platform === "linux")("with no adapter", () => {
  const noDriver = () => {
    const missing = folderWith()("missing.json");
    return { VK_ICD_FILENAMES: missing, VK_DRIVER_FILES: missing };
  };

  test("webgpu says what to install", () => {
    expect(node([script(backend)], noDriver()).stdout).toMatch(
      /^UNAVAILABLE No WebGPU adapter was found. Install.*"cpu"/,
    );
  });

  test("auto takes the CPU", () => {
    expect(node([script("auto")], noDriver())).toMatchObject({ status: 0, stdout: "cpu 0 0\n" });
  });

  test("hloom devices says why there is none", () => {
    expect(node([BIN, "devices"], noDriver())).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/webgpu\n +unavailable +No WebGPU adapter was found.*"auto" takes cpu/s),
    });
  });
});

test.each([
  [{ gpuDevice: {} }, /gpuDevice: expected a GPUDevice/],
  [{ gpuLimits: "high" }, /gpuLimits: expected "adapter" or "default", got "high"/],
])("compile refuses %j", async (options, message) => {
  expect(await failureOf(compile(SUBTRACT, options as never))).toMatch(message);
});

describe("tune", () => {
  needsAdapter();

  test("gives right answers, and an executable of its own in the cache", async () => {
    const text = `ENTRY main { x = f32[1,512] parameter(0)\n w = f32[512,512] parameter(1)
      ROOT y = f32[1,512] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={1} }`;
    const args = [exactArray("f32", [1, 512], 1), exactArray("f32", [512, 512], 2)];
    const cache = folderWith()("cache");
    const origins: string[] = [];

    for (const tune of [false, true, true]) {
      const fn = await compiled(text, { backend, cache, tune });
      expect(await fn.run(args)).toEqual(await (await compiled(text, { backend: "wasm" })).run(args));
      origins.push(fn.origin);
    }

    expect(origins).toEqual(["compiler", "compiler", "cache"]);
  });
});
