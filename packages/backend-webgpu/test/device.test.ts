import {
  type BufferAllocation,
  CopyThunk,
  type Executable,
  KernelThunk,
  LoadedExecutable,
  type Program,
  SequentialThunk,
  type Thunk,
  WhileThunk,
} from "@hloom/runtime";
import { arrayShape, hostArray } from "@hloom/shape";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { encodeKernels } from "../src/device/kernel-abi.js";
import { requestGpuDevice, WebGpuDevice, type WebGpuDeviceOptions } from "../src/device.js";

needsAdapter();

async function openDevice(options?: WebGpuDeviceOptions): Promise<WebGpuDevice> {
  const gpuDevice = await requestGpuDevice({ limits: "default" });
  onTestFinished(() => gpuDevice.destroy());
  return new WebGpuDevice(gpuDevice, options);
}

const INCREMENT = `
  @group(0) @binding(0) var<uniform> table: vec4u;
  @group(0) @binding(1) var<storage, read_write> words: array<u32>;
  @compute @workgroup_size(2) fn main(@builtin(local_invocation_index) i: u32) { words[table.y / 4 + i] += 1; }`;

const u32 = (...values: number[]) => hostArray("u32", [values.length], values);
const info = { profileAnnotation: "step" };
const slice = (allocation: number, offset = 0) => ({ allocation, offset, size: 8 });
const sequence = (...thunks: Thunk[]) => new SequentialThunk(info, thunks);
const increment = (offset: number) => new KernelThunk(info, 0, [slice(1, offset)]);
const repeat = (trips: number, body: Thunk) =>
  new WhileThunk(info, "loop", slice(1), sequence(), sequence(body), trips);

/** Puts its input into the arena at 0, runs `steps`, and gives what is then at 256. */
function program(input: BufferAllocation, steps: Thunk[], arenaBytes = 512): Program {
  return {
    allocations: [input, { kind: "temp", size: arenaBytes }, { kind: "output", size: 8 }],
    thunks: sequence(new CopyThunk(info, slice(0), slice(1)), ...steps, new CopyThunk(info, slice(1, 256), slice(2))),
    results: [2],
  };
}

const move = new CopyThunk(info, slice(1), slice(1, 256));

function executable(steps: Thunk[], { source = INCREMENT, prepare = [] as Program[] } = {}): Executable {
  const ports = [{ name: "x", shape: arrayShape("u32", [2]) }];
  const bytes = encodeKernels([{ source, bindings: [{ argument: 0, readOnly: false }] }]);
  return {
    name: "count",
    inputs: ports,
    outputs: ports,
    code: { platform: "webgpu", bytes, kernels: [{ taskCount: 1, scratchBytes: 0 }] },
    prepare,
    main: program({ kind: "parameter", number: 0, donated: false, size: 8 }, steps),
  };
}

const addTwo = () => executable([increment(0), move, increment(256)]);
const failure = (code: string, message: RegExp) => ({
  name: "HloomError",
  code,
  message: expect.stringMatching(message),
});

describe("memory", () => {
  test.each([0, 1, 3, 4, 7])("%i bytes come back as they went", async (size) => {
    const device = await openDevice();
    const bytes = Uint8Array.from({ length: size + 1 }, (_, i) => i + 1).subarray(1);
    const memory = device.allocator.allocate(size);
    device.write(memory, 0, bytes);
    expect(await device.read(memory, 0, size)).toEqual(new Uint8Array(bytes));
  });

  test("a view of shared Wasm memory can be uploaded", async () => {
    const device = await openDevice();
    const view = new Uint8Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer, 8, 4).fill(9);
    const memory = device.allocator.allocate(4);
    device.write(memory, 0, view);
    expect(await device.read(memory, 0, 4)).toEqual(Uint8Array.of(9, 9, 9, 9));
  });

  test("a write takes effect after a read that was asked for first", async () => {
    const device = await openDevice();
    const memory = device.allocator.allocate(1);
    const reads = [1, 2].map((value) => {
      device.write(memory, 0, Uint8Array.of(value));
      return device.read(memory, 0, 1);
    });
    expect(await Promise.all(reads)).toEqual([Uint8Array.of(1), Uint8Array.of(2)]);
  });

  test("reads too large to share a staging buffer still go in one submission", async () => {
    const device = await openDevice();
    const size = 2 ** 24 + 4;
    const memory = device.allocator.allocate(size);
    device.write(memory, size - 4, Uint8Array.of(1, 2, 3, 4));
    const [whole, end] = await Promise.all([device.read(memory, 0, size), device.read(memory, size - 4, 2)]);
    expect([whole.length, whole.at(-1), ...end]).toEqual([size, 4, 1, 2]);
    expect(device.counters.submissions).toBe(1);
  });

  test("disposing of a program empties the pool", async () => {
    const device = await openDevice();
    const loaded = await LoadedExecutable.load(addTwo(), device);
    await loaded.run([u32(1, 2)]);
    expect(device.bytesPooled).toBeGreaterThan(512);
    loaded.dispose();
    expect([device.bytesInUse, device.bytesPooled]).toEqual([0, 0]);
  });

  test("idle buffers make way for new ones within the budget", async () => {
    const device = await openDevice({ memoryBudget: 1024 });
    await (await LoadedExecutable.load(addTwo(), device)).run([u32(1, 2)]);
    device.allocator.allocate(1024);
    expect([device.bytesInUse, device.bytesPooled]).toEqual([1024, 0]);
  });
});

describe("submissions", () => {
  test("a straight-line run and its read-back are one submission", async () => {
    const device = await openDevice();
    const loaded = await LoadedExecutable.load(executable([move, ...Array(600).fill(increment(256))]), device);
    const before = device.counters;
    expect(await loaded.run([u32(1, 2)])).toEqual([u32(601, 602)]);
    expect(device.counters).toMatchObject({ dispatches: 600, submissions: before.submissions + 1, readBacks: 1 });
  });

  test("later runs make no bind groups", async () => {
    const device = await openDevice();
    const loaded = await LoadedExecutable.load(addTwo(), device);
    for (let i = 0; i < 5; i++) expect(await loaded.run([u32(i, 10)])).toEqual([u32(i + 2, 12)]);
    expect(device.counters.bindGroups).toBe(2);
  });

  test("a long counted loop goes in pieces, and reads back only its result", async () => {
    const device = await openDevice();
    const loaded = await LoadedExecutable.load(executable([repeat(3000, increment(0)), move]), device);
    const before = device.counters.submissions;
    const running = loaded.run([u32(0, 5)]);
    expect(device.counters.dispatches).toBeLessThanOrEqual(2 * 512);
    expect(await running).toEqual([u32(3000, 3005)]);
    expect(device.counters).toMatchObject({ readBacks: 1, bindGroups: 1 });
    // Five whole pieces, then the rest of the loop, what follows it, and the read-back.
    expect(device.counters.submissions - before).toBe(8);
  });

  test("runs that overlap keep their own memory, and outlast dispose", async () => {
    const device = await openDevice();
    const loaded = await LoadedExecutable.load(executable([repeat(1500, increment(0)), move]), device);
    const runs = [0, 1, 2].map((i) => loaded.run([u32(i, 0)]));
    loaded.dispose();
    expect(await Promise.all(runs)).toEqual([0, 1, 2].map((i) => [u32(1500 + i, 1500)]));
    expect(device.bytesInUse).toBe(0);
  });
});

describe("limits", () => {
  test("HLOOM_WEBGPU_LIMITS=default keeps WebGPU's default limits", async () => {
    vi.stubEnv("HLOOM_WEBGPU_LIMITS", "default");
    onTestFinished(() => void vi.unstubAllEnvs());
    const [modest, raised] = [await requestGpuDevice(), await requestGpuDevice({ limits: "adapter" })];
    expect(new WebGpuDevice(modest).target).toMatchObject({ maxStorageBuffers: 8, maxBindingBytes: 2 ** 27 });
    expect(raised.limits.maxBufferSize).toBeGreaterThan(modest.limits.maxBufferSize);
    vi.stubEnv("HLOOM_WEBGPU_LIMITS", "low");
    await expect(requestGpuDevice()).rejects.toMatchObject(failure("INVALID_ARGUMENT", /HLOOM_WEBGPU_LIMITS.*"low"/));
  });
});

describe("failures", () => {
  test("a buffer past the limit is refused", async () => {
    const device = await openDevice();
    expect(() => device.allocator.allocate(2 ** 27 + 1)).toThrow(/past this GPU device's limit of 134217728.*Split/);
  });

  test("a run past the budget is refused, and frees what it took", async () => {
    const device = await openDevice({ memoryBudget: 256 });
    const loaded = await LoadedExecutable.load(addTwo(), device);
    await expect(loaded.runOnDevice([u32(1, 2)])).rejects.toMatchObject(failure("RESOURCE_EXHAUSTED", /Dispose of/));
    expect(device.bytesInUse).toBe(0);
  });

  test("a shader that does not compile fails the load with the compiler's message", async () => {
    const device = await openDevice();
    const broken = executable([], { source: INCREMENT.replace("+= 1", "+= missing") });
    await expect(LoadedExecutable.load(broken, device)).rejects.toMatchObject(failure("INTERNAL", /report.*missing/s));
  });

  const overrun = new CopyThunk(info, slice(0), slice(1, 1024));

  test.each(["run", "runOnDevice"] as const)(
    "a validation error rejects %s, and the device works on",
    async (method) => {
      const device = await openDevice();
      const [bad, good] = await Promise.all(
        [executable([overrun]), addTwo()].map((each) => LoadedExecutable.load(each, device)),
      );
      await expect(bad[method]([u32(1, 2)])).rejects.toMatchObject(failure("INTERNAL", /validation error/));
      expect(await good.run([u32(1, 2)])).toEqual([u32(3, 4)]);
      expect(device.bytesInUse).toBe(0);
    },
  );

  test("a validation error in an early piece of a loop rejects the run", async () => {
    const device = await openDevice();
    const loaded = await LoadedExecutable.load(executable([overrun, repeat(2000, increment(0)), move]), device);
    await expect(loaded.run([u32(1, 2)])).rejects.toMatchObject(failure("INTERNAL", /validation error/));
  });

  test("a validation error in a prepare program rejects the load", async () => {
    const device = await openDevice();
    const prepare = [program({ kind: "constant", bytes: new Uint8Array(8), size: 8 }, [overrun])];
    await expect(LoadedExecutable.load(executable([], { prepare }), device)).rejects.toMatchObject({
      code: "INTERNAL",
    });
    expect(device.bytesInUse).toBe(0);
  });

  test("after a loss, runs, reads and loads all reject", async () => {
    const device = await openDevice();
    const loaded = await LoadedExecutable.load(addTwo(), device);
    const [kept] = await loaded.runOnDevice([u32(1, 2)]);
    device.gpuDevice.destroy();
    const lost = failure("UNAVAILABLE", /lost.*Compile the program again/s);
    const attempts = [
      loaded.run([kept]),
      loaded.runOnDevice([kept]),
      kept.read(),
      LoadedExecutable.load(addTwo(), device),
    ];
    await Promise.all(attempts.map((attempt) => expect(attempt).rejects.toMatchObject(lost)));
    expect(device.isLost).toBe(true);
  });

  test("a loss ends a loop that would run for hours", async () => {
    const device = await openDevice();
    const loaded = await LoadedExecutable.load(executable([repeat(2 ** 31, increment(0))]), device);
    const running = loaded.run([u32(1, 2)]);
    await vi.waitUntil(() => device.counters.submissions > 5, 30_000);
    device.gpuDevice.destroy();
    await expect(running).rejects.toMatchObject({ code: "UNAVAILABLE" });
  });
});
