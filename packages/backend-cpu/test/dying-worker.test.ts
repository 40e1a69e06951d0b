import type { Worker, WorkerOptions } from "node:worker_threads";
import { beforeEach, expect, test, vi } from "vitest";
import { HOST_FUNCTIONS } from "../src/device/host-functions.js";
import { CpuDevice, cpuBackend } from "../src/index.js";
import { arm, isRight, loadSines, trapCode, WORKER_CALLS } from "./dying-worker/scenario.js";

const { workers, flags, setting } = vi.hoisted(() => ({
  workers: [] as Worker[],
  flags: new Int32Array(new SharedArrayBuffer(12)),
  /** What each new worker runs before its own script. */
  setting: { prelude: "", mostWorkers: Number.POSITIVE_INFINITY },
}));

vi.mock("node:worker_threads", async (original) => {
  const threads = await original<typeof import("node:worker_threads")>();
  class RiggedWorker extends threads.Worker {
    constructor(script: string, options: WorkerOptions) {
      if (workers.length >= setting.mostWorkers) throw new Error("Access to this API has been restricted");
      const code = `{ const flags = require("node:worker_threads").workerData; ${setting.prelude}; }\n${script}`;
      super(code, { ...options, workerData: flags });
      workers.push(this);
    }
  }
  return { ...threads, Worker: RiggedWorker };
});

let inNextTask: (() => void) | undefined;
HOST_FUNCTIONS.sin = (x) => {
  const act = inNextTask;
  inNextTask = undefined;
  act?.();
  return Math.sin(x);
};

beforeEach(() => {
  workers.length = 0;
  setting.mostWorkers = Number.POSITIVE_INFINITY;
  setting.prelude = trapCode("for (;;);");
});

const unavailable = (message: RegExp) =>
  expect.objectContaining({ name: "HloomError", code: "UNAVAILABLE", message: expect.stringMatching(message) });

async function untilWorkersShare(run: () => boolean): Promise<void> {
  for (Atomics.store(flags, WORKER_CALLS, 0); Atomics.load(flags, WORKER_CALLS) === 0; ) {
    expect(run()).toBe(true);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

test.each([
  ["exits", 2, "process.exit(3)", () => {}],
  ["exits beside a live one", 3, "process.exit(3)", () => {}],
  ["is terminated", 2, "for (;;);", () => void workers[0].terminate()],
])("a worker that %s within a task fails that run alone, and is replaced", async (_, threads, fatal, kill) => {
  setting.prelude = trapCode(fatal);
  const device = new CpuDevice();
  const loaded = await loadSines(device, cpuBackend(), threads);
  const resident = device.bytesInUse;

  inNextTask = arm(flags, kill);
  expect(() => isRight(loaded)).toThrow(unavailable(/A worker thread died/));

  expect(device.bytesInUse).toBe(resident);
  expect(isRight(loaded)).toBe(true);
  await Promise.all(workers.map((worker) => worker.terminate()));
  await untilWorkersShare(() => isRight(loaded));
  expect(workers).toHaveLength(2 * (threads - 1));
  loaded.dispose();
  expect(device.bytesInUse).toBe(0);
});

test("a worker that is slow in a task is waited for", async () => {
  setting.prelude = trapCode("Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300)");
  const loaded = await loadSines(new CpuDevice(), cpuBackend(), 2);
  inNextTask = arm(flags, () => {});
  expect(isRight(loaded)).toBe(true);
});

test("a worker that dies between runs fails none, and is replaced", async () => {
  const loaded = await loadSines(new CpuDevice(), cpuBackend(), 2);
  await workers[0].terminate();
  await untilWorkersShare(() => isRight(loaded));
  expect(workers).toHaveLength(2);
});

test.each([
  ["as it starts", "process.exit(3)"],
  ["of an exception", 'throw new Error("no luck")'],
  ["as it loads a program", "WebAssembly.instantiate = () => process.exit(3)"],
])("a worker that dies %s fails that load alone", async (_, prelude) => {
  const device = new CpuDevice();
  setting.prelude = prelude;
  await expect(loadSines(device, cpuBackend(), 2)).rejects.toThrow(unavailable(/could not load the program/));
  expect(device.bytesInUse).toBe(0);

  setting.prelude = "";
  expect(isRight(await loadSines(device, cpuBackend(), 2))).toBe(true);
});

test("if the replacement dies too, the program goes on with one thread", async () => {
  const loaded = await loadSines(new CpuDevice(), cpuBackend(), 2);
  setting.prelude = "process.exit(3)";
  await workers[0].terminate();
  expect(isRight(loaded)).toBe(true);
  await vi.waitUntil(() => workers[1]?.threadId === -1, { timeout: 50_000 });

  expect(isRight(loaded)).toBe(true);
  expect(workers).toHaveLength(2);
});

test.each([0, 1])("where only %i of 2 workers may start, programs run on one thread, and say why", async (most) => {
  setting.mostWorkers = most;
  const device = new CpuDevice();
  for (const loaded of [await loadSines(device, cpuBackend(), 3), await loadSines(device, cpuBackend(), 3)]) {
    expect(isRight(loaded)).toBe(true);
    expect(device.planThreads(loaded.executable.code, 3)).toEqual({
      count: 1,
      reason: "no-workers",
      detail: "Worker threads cannot start here: Access to this API has been restricted.",
    });
  }
  await vi.waitUntil(() => workers.every(({ threadId }) => threadId === -1), { timeout: 50_000 });
});
