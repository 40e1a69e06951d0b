import { once } from "node:events";
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import { LoadedExecutable } from "@hloom/runtime";
import { deserializeExecutable, serializeExecutable } from "@hloom/runtime/serialization";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { decodeModule, encodeModule } from "../src/code-module.js";
import { nativeHost } from "../src/device/host.js";
import { NativeDevice } from "../src/index.js";
import { compileFor, RUNNABLE } from "./helpers.js";

const MIB = 2 ** 20;
const BEST = RUNNABLE[RUNNABLE.length - 1];
const squares = (length: number) =>
  `ENTRY main { x = f32[${length}] parameter(0)  ROOT y = f32[${length}] multiply(x, x) }`;
const counting = (length: number, data = new Float32Array(length)) =>
  ({
    dtype: "f32",
    shape: [length],
    data: Object.assign(
      data,
      Array.from({ length }, (_, i) => i % 1000),
    ),
  }) as const;

async function load(text: string, device = new NativeDevice(), threads = 1): Promise<LoadedExecutable> {
  const loaded = await LoadedExecutable.load(await compileFor(BEST, text), device, { threads });
  onTestFinished(() => loaded.dispose());
  return loaded;
}

/** The process's mapping that holds `address`. */
function mappingAt(address: number): { protection: string; residentBytes: number } | undefined {
  const mappings = readFileSync("/proc/self/smaps", "utf8").matchAll(/^(\w+)-(\w+) (\S{3})[\s\S]*?^Rss: +(\d+)/gm);
  for (const [, start, end, protection, kib] of mappings)
    if (Number.parseInt(start, 16) <= address && address < Number.parseInt(end, 16))
      return { protection, residentBytes: 1024 * Number(kib) };
  return undefined;
}

const addressOf = (memory: object): number => (memory as { address: number }).address;

describe("code", () => {
  test("is executable and not writable, and goes when it is disposed of", async () => {
    const map = vi.spyOn(nativeHost().code, "map");
    const protect = vi.spyOn(nativeHost().libc, "mprotect");
    onTestFinished(() => void vi.restoreAllMocks());
    const loaded = await load(squares(8));
    const { address } = map.mock.results[0].value;
    expect(protect.mock.calls.filter(([at]) => at === address).map(([, , bits]) => bits)).toEqual([0b011, 0b101]);
    expect(mappingAt(address)?.protection).toBe("r-x");
    loaded.dispose();
    expect(mappingAt(address)).toEqual({ protection: "---", residentBytes: 0 });
  });

  test("for instructions that the processor lacks is refused", async () => {
    const executable = await compileFor("avx2", squares(8));
    const bytes = encodeModule({ ...decodeModule(executable.code.bytes), requires: ["avx2", "avx1024" as never] });
    const device = new NativeDevice();
    await expect(LoadedExecutable.load({ ...executable, code: { ...executable.code, bytes } }, device)).rejects.toThrow(
      "The code needs avx1024, which this processor lacks",
    );
    expect(device.bytesInUse).toBe(0);
  });

  test("is neither written to a saved executable nor read from one, but for a cache", async () => {
    const executable = await compileFor(BEST, squares(8));
    expect(() => serializeExecutable(executable)).toThrow("is machine code, which a saved executable never holds");
    const bytes = serializeExecutable(executable, { allowsMachineCode: true });
    expect(() => deserializeExecutable(bytes)).toThrow("is machine code");
    expect(deserializeExecutable(bytes, { allowsMachineCode: true }).code.bytes).toEqual(executable.code.bytes);
  });
});

describe("memory", () => {
  test("reaches past 4 GiB, within one array too", async () => {
    const [rows, columns] = [600_000, 1024];
    const device = new NativeDevice({ memoryBudget: 2 ** 33 });
    const loaded = await load(
      `ENTRY main {
        table = f64[${rows},${columns}] parameter(0)  row = s32[] parameter(1)  zero = s32[] constant(0)
        ROOT y = f64[1,2] dynamic-slice(table, row, zero), dynamic_slice_sizes={1,2}
      }`,
      device,
    );
    // Pages that are never touched cost nothing.
    const args = [8 * rows * columns, 4].map((size) => device.allocator.allocate(size));
    device.write(args[0], 8 * (rows - 1) * columns, new Uint8Array(Float64Array.of(1.5, -2).buffer));
    device.write(args[1], 0, new Uint8Array(Int32Array.of(2 ** 31 - 1).buffer));
    const [result] = await loaded.execute(args);
    expect(new Float64Array(device.read(result, 0, 16).buffer)).toEqual(Float64Array.of(1.5, -2));
    for (const memory of [...args, result]) device.allocator.deallocate(memory);
  });

  test("goes back to the system at once, or if it recurs, once the device is idle", async () => {
    const device = new NativeDevice();
    const bytes = new Uint8Array(64 * MIB).fill(1);
    const useOnce = () => {
      const memory = device.allocator.allocate(bytes.length);
      device.write(memory, 0, bytes);
      const resident = () => mappingAt(addressOf(memory) + 32 * MIB)?.residentBytes as number;
      expect(resident()).toBeGreaterThan(60 * MIB);
      device.allocator.deallocate(memory);
      return resident;
    };
    expect(useOnce()()).toBeLessThan(8 * MIB);
    const resident = useOnce();
    expect(resident()).toBeGreaterThan(60 * MIB);
    await expect.poll(resident, { timeout: 30_000 }).toBeLessThan(8 * MIB);
  });

  test("goes with a worker that is terminated", async () => {
    const worker = new Worker(
      `import(${JSON.stringify(new URL("../dist/index.js", import.meta.url))}).then(({ NativeDevice }) => {
        require("node:worker_threads").parentPort.postMessage(new NativeDevice().allocator.allocate(2 ** 30).address);
        for (;;);
      })`,
      { eval: true, execArgv: [] },
    );
    const [address] = await once(worker, "message");
    expect(mappingAt(address + 2 ** 29)?.protection).toBe("rw-");
    await worker.terminate();
    expect(mappingAt(address + 2 ** 29)).toBeUndefined();
  });

  test("past the budget is refused, and a transfer must stay within its buffer", () => {
    const device = new NativeDevice({ memoryBudget: MIB });
    const memory = device.allocator.allocate(MIB - 64);
    expect(() => device.allocator.allocate(65)).toThrow(/^Out of memory on the CPU device/);
    expect(() => device.write(memory, MIB - 65, new Uint8Array(2))).toThrow("not within a buffer");
    expect(() => device.read(memory, -1, 1)).toThrow("not within a buffer");
    device.allocator.deallocate(memory);
    expect(device.bytesInUse).toBe(0);
  });
});

describe("a run", () => {
  test("copies nothing in or out, unless it may wait or its input is shared", async () => {
    const device = new NativeDevice();
    const loaded = await load(squares(100), device);
    const [write, read] = [vi.spyOn(device, "write"), vi.spyOn(device, "read")];
    const copiesOf = async (...args: Parameters<typeof loaded.run>) => {
      const [{ data }] = await loaded.run(...args);
      expect([data[99], data.byteOffset, data.buffer.byteLength]).toEqual([99 * 99, 0, 400]);
      return [write, read].map(({ mock }) => mock.calls.splice(0).length);
    };
    expect(await copiesOf([counting(100)])).toEqual([0, 0]);
    expect(await copiesOf([counting(100, new Float32Array(new ArrayBuffer(404), 4))])).toEqual([0, 0]);
    expect(await copiesOf([counting(100)], { signal: new AbortController().signal })).toEqual([1, 1]);
    expect(await copiesOf([counting(100, new Float32Array(new SharedArrayBuffer(400)))])).toEqual([1, 0]);
  });

  test("that is cut short by a timeout of vm leaves no worker in its kernel", async () => {
    const device = new NativeDevice();
    const text = `ENTRY main { x = f32[${4 * MIB}] parameter(0)  ROOT y = f32[${4 * MIB}] power(x, x) }`;
    const [long, short] = [await load(text, device, 2), await load(squares(2), device)];
    const input = { dtype: "f32", shape: [4 * MIB], data: new Float32Array(4 * MIB).fill(1.5) } as const;
    for (let i = 0; i < 5; i++) {
      const run = () => long.run([input]);
      expect(() => runInNewContext("for (;;) run()", { run }, { timeout: 100 })).toThrow("timed out");
      // A worker that went on would take these two elements for its four million.
      expect(await short.run([counting(2)])).toEqual([counting(2)]);
    }
    const [{ data }] = await long.run([input]);
    expect(data.every((value) => value === data[0] && value > 1.8)).toBe(true);
  });

  test("counts its outputs against the budget", async () => {
    const loaded = await load(squares(MIB), new NativeDevice({ memoryBudget: MIB }));
    expect(() => loaded.run([{ dtype: "f32", shape: [MIB], data: new Float32Array(MIB) }])).toThrow(/^Out of memory/);
  });

  test("shares its tasks with the workers, and gives the bits of one thread", async () => {
    const [device, input] = [new NativeDevice(), counting(MIB)];
    const [alone] = await (await load(squares(MIB), device)).run([input]);
    const trampoline = vi.spyOn(nativeHost(), "trampoline");
    onTestFinished(() => trampoline.mockRestore());
    const shared = await load(squares(MIB), device, 2);
    const tasksLeftToWorkers = async () => {
      const [{ data }] = await shared.run([input]);
      expect(Buffer.from(data.buffer).equals(Buffer.from(alone.data.buffer))).toBe(true);
      const own = trampoline.mock.calls.splice(0).reduce((sum, [, first, end]) => sum + end - first, 0);
      return shared.executable.code.kernels[0].taskCount - own;
    };
    await expect.poll(tasksLeftToWorkers, { timeout: 30_000, interval: 1 }).toBeGreaterThan(0);
  });
});
