import type { Allocator, DeviceMemory } from "@hloom/runtime";
import { bytesOf } from "@hloom/shape";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CpuDevice } from "../src/index.js";
import { filled, load, reducer, run, valuesOf, vector } from "./helpers.js";

const withCode = (code: string) => expect.objectContaining({ name: "HloomError", code });

/** A matmul, a rows kernel, a sort and a two-stage sum: each has many tasks, and two need scratch memory. */
const LAYER = `HloModule layer
  ${reducer("add", "f32")}
  ${reducer("less", "f32", "ROOT z = pred[] compare(x, y), direction=LT")}
  ENTRY main {
    x = f32[301,67] parameter(0)
    w = f32[67,131] parameter(1)
    zero = f32[] constant(0)
    logits = f32[301,131] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0}
    e = f32[301,131] exponential(logits)
    sums = f32[301] reduce(e, zero), dimensions={1}, to_apply=add
    spread = f32[301,131] broadcast(sums), dimensions={0}
    p = f32[301,131] divide(e, spread)
    sorted = f32[301,131] sort(p), dimensions={1}, to_apply=less
    total = f32[] reduce(logits, zero), dimensions={0,1}, to_apply=add
    ROOT result = (f32[301,131], f32[]) tuple(sorted, total)
  }`;
const [X, W] = [filled("f32", [301, 67], Math.sin), filled("f32", [67, 131], (i) => Math.cos(i * i) / 8)];
const bitsOf = async (...args: Parameters<typeof run>) =>
  (await run(...args)).map((result) => Buffer.from(bytesOf(result)).toString("base64"));

describe("threads", () => {
  test.each([2, 3])("%i give the same bits as one", async (threads) => {
    expect(await bitsOf(LAYER, [X, W], { threads })).toEqual(await bitsOf(LAYER, [X, W]));
  });

  test("programs come and go on a pool that others are using", async () => {
    const kept = await load(LAYER, { threads: 2 });
    const [, expected] = await kept.run([X, W]);
    for (const other of await Promise.all([0, 1, 2].map(() => load(LAYER, { threads: 2 })))) {
      expect((await other.run([X, W]))[1]).toEqual(expected);
      other.dispose();
      expect((await kept.run([X, W]))[1]).toEqual(expected);
    }
  });

  test("a plan says how many there will be, and why", () => {
    const device = new CpuDevice();
    const code = (taskCount: number) => ({
      platform: "cpu",
      bytes: new Uint8Array(),
      kernels: [{ taskCount, scratchBytes: 0 }],
    });
    expect(device.planThreads(code(100), 3)).toEqual({
      count: 3,
      reason: "option",
      detail: "The threads option asks for this many.",
    });
    expect(device.planThreads(code(100)).reason).toBe("cores");
    expect(device.planThreads(code(1), 3)).toMatchObject({ count: 1, reason: "small-program" });
  });

  test.each([0, 1.5, 1000])("a count of %d is refused", async (threads) => {
    await expect(load(LAYER, { threads })).rejects.toThrow(withCode("INVALID_ARGUMENT"));
  });
});

/** A system that reserves at most `reserves` bytes for a Wasm memory, and lets one grow to `grows`. */
function limitMemory(reserves: number, grows = reserves): void {
  const { Memory } = WebAssembly;
  // biome-ignore lint/complexity/useArrowFunction: it is called with `new`.
  const spy = vi.spyOn(WebAssembly, "Memory").mockImplementation(function ({ maximum = 0, ...rest }) {
    if (maximum * 2 ** 16 > reserves) throw new RangeError("Out of memory");
    return new Memory({ ...rest, maximum: Math.min(maximum, grows / 2 ** 16) });
  });
  onTestFinished(() => spy.mockRestore());
}

describe("a system with less than 4 GiB to give", () => {
  const MIB = 2 ** 20;

  test("runs code that was made for 4 GiB, on threads too, and says how much there is once it is full", async () => {
    const expected = await bitsOf(LAYER, [X, W]);
    limitMemory(300 * MIB);
    const device = new CpuDevice();
    expect(await bitsOf(LAYER, [X, W], { device, threads: 2 })).toEqual(expected);
    device.allocator.allocate(250 * MIB);
    expect(() => device.allocator.allocate(10 * MIB)).toThrow(/Out of memory.* of 256.0 MiB are in use/);
  });

  test("that promises more than it has is used to the last page", () => {
    limitMemory(4096 * MIB, 20 * MIB);
    const { allocator } = new CpuDevice();
    for (let i = 0; i < 19; i++) allocator.allocate(MIB);
    expect(() => allocator.allocate(MIB)).toThrow(/the system gives no more while 19.0 MiB are in use/);
  });

  test("that gives nothing is an error of ours, which says what to do", () => {
    limitMemory(0);
    expect(() => new CpuDevice()).toThrow(withCode("RESOURCE_EXHAUSTED"));
    expect(() => new CpuDevice()).toThrow(/cannot get a shared Wasm memory.*ulimit -v/);
  });
});

describe("memory", () => {
  test("the scratch memory of a kernel that threads do not share is held once", async () => {
    const text = `${reducer("less", "f32", "ROOT z = pred[] compare(x, y), direction=LT")}
      ENTRY main { a = f32[20000,16] parameter(0)
        qr = (f32[20000,16], f32[16]) custom-call(a), custom_call_target="lapack_sgeqrf_ffi"
        packed = f32[20000,16] get-tuple-element(qr), index=0
        ROOT sorted = f32[20000,16] sort(packed), dimensions={1}, to_apply=less }`;
    const [device, a] = [new CpuDevice(), filled("f32", [20000, 16], (i) => Math.sin(i * i))];
    const before = device.bytesInUse;
    const loaded = await load(text, { device, threads: 3 });
    expect(device.planThreads(loaded.executable.code, 3).count).toBe(3);
    expect(Math.round((device.bytesInUse - before) / a.data.byteLength)).toBe(1);
    expect(await bitsOf(text, [a], { device, threads: 3 })).toEqual(await bitsOf(text, [a]));
  });

  test("a run keeps nothing, and dispose frees the weights", async () => {
    const device = new CpuDevice();
    const loaded = await load(LAYER, { device, constants: { 1: W } });
    const resident = device.bytesInUse;
    expect(resident).toBeGreaterThanOrEqual(W.data.byteLength);
    await loaded.run([X]);
    expect(device.bytesInUse).toBe(resident);
    loaded.dispose();
    expect(() => loaded.run([X])).toThrow(withCode("FAILED_PRECONDITION"));
    expect(device.bytesInUse).toBe(0);
  });

  test("a custom call that throws leaves nothing behind", async () => {
    const device = new CpuDevice();
    const broken = () => {
      throw new Error("no luck");
    };
    const loaded = await load(
      `HloModule call
       ENTRY main {
         x = f32[2] parameter(0)
         y = f32[2] custom-call(x), custom_call_target="broken"
         ROOT z = f32[2] negate(y)
       }`,
      { device, customCalls: { broken } },
    );
    const resident = device.bytesInUse;
    expect(() => loaded.run([vector("f32", [1, 2])])).toThrow(/"broken" at y: no luck/);
    expect(device.bytesInUse).toBe(resident);
  });

  test.each([20_000, 60_000, 100_000, 200_000, 350_000])(
    "past a budget of %i bytes, loading or running is RESOURCE_EXHAUSTED and leaves nothing behind",
    async (memoryBudget) => {
      const device = new CpuDevice({ memoryBudget });
      const attempt = async () => {
        const loaded = await load(LAYER, { device, constants: { 1: W } });
        try {
          await loaded.run([X]);
        } finally {
          loaded.dispose();
        }
      };
      await expect(attempt()).rejects.toThrow(withCode("RESOURCE_EXHAUSTED"));
      expect(device.bytesInUse).toBe(0);
    },
  );

  test("small arrays between large gaps move together, but not one that has a view", async () => {
    const device = new CpuDevice({ memoryBudget: 2 ** 22 });
    const { allocator } = device;
    const loaded = await load(LAYER, { device, constants: { 1: W } });
    const before = await loaded.run([X]);
    const pairs = Array.from({ length: 15 }, () => [200_000, 100].map((size) => allocator.allocate(size)));
    for (const [i, [large, small]] of pairs.entries()) {
      device.write(small, 99, Uint8Array.of(i));
      allocator.deallocate(large);
    }
    const view = device.view(pairs[1][1]);

    device.view(allocator.allocate(2 ** 21)).fill(255);

    expect(pairs.map(([, small]) => device.read(small, 99, 1)[0])).toEqual([...pairs.keys()]);
    expect(view[99]).toBe(1);
    expect(await loaded.run([X])).toEqual(before);
  });

  test("a caller's allocator supplies the outputs and the arena, and gets the arena back", async () => {
    const device = new CpuDevice();
    const live = new Set<DeviceMemory>();
    let allocations = 0;
    const allocator: Allocator = {
      allocate(size) {
        const memory = device.allocator.allocate(size);
        allocations++;
        live.add(memory);
        return memory;
      },
      deallocate(memory) {
        expect(live.delete(memory)).toBe(true);
        device.allocator.deallocate(memory);
      },
    };
    const loaded = await load(LAYER, { device });
    const args = [X, W].map((array) => {
      const memory = device.allocator.allocate(array.data.byteLength);
      device.write(memory, 0, bytesOf(array));
      return memory;
    });
    const results = await loaded.execute(args, { allocator });

    expect([...live]).toEqual(results);
    expect(allocations).toBeGreaterThan(results.length);
    expect(device.read(results[1], 0, 4)).toEqual(bytesOf((await loaded.run([X, W]))[1]));
  });

  test("a donated argument comes back as the result, and the host's array is left alone", async () => {
    const device = new CpuDevice();
    const loaded = await load(
      `HloModule donate, input_output_alias={ {}: (0, {}) }
       ENTRY main {
         x = f32[5] parameter(0)
         ROOT y = f32[5] reverse(x), dimensions={0}
       }`,
      { device },
    );
    const x = vector("f32", [1, 2, 3, 4, 5]);
    expect((await loaded.run([x])).map(valuesOf)).toEqual([[5, 4, 3, 2, 1]]);
    expect(valuesOf(x)).toEqual([1, 2, 3, 4, 5]);
    const memory = device.allocator.allocate(20);
    expect((await loaded.execute([memory]))[0]).toBe(memory);
  });

  test.each([
    ["across 2 GiB", 2 ** 31 - 60_000],
    ["above 2 GiB", 2 ** 31 + 2 ** 20],
    ["at the very top", 2 ** 32 - 2 ** 20],
  ])("arrays %s are as good as any, on workers that started before the heap grew", async (_, reserved) => {
    const device = new CpuDevice();
    const expected = await bitsOf(LAYER, [X, W], { device, threads: 2 });
    // Never touched, so it costs only address space.
    device.allocator.allocate(reserved);
    expect(await bitsOf(LAYER, [X, W], { device, threads: 2 })).toEqual(expected);
  });
});
