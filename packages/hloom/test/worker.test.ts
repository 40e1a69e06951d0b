/** The worker's script is the built one. */

import { spawnSync } from "node:child_process";
import type { Worker } from "node:worker_threads";
import { expect, onTestFinished, test, vi } from "vitest";
import {
  compileInWorker,
  type DeviceArray,
  hostArray,
  loadWeightsInWorker,
  type Progress,
  type WorkerOptions,
} from "../src/worker.js";
import { CLOSE, GpuClaims, newShutdownState, superviseShutdown } from "../src/worker-shutdown.node.js";
import { modelUrl } from "./sessions.js";
import { compiled, f32, failureOf, fixtureUrl, folderWith, SUBTRACT } from "./support.js";
import { REST, RESULT } from "./tree.js";

/** Ends only for a negative `x`, which it gives back. */
const SPIN = `more { x = f32[] parameter(0)  zero = f32[] constant(0)  ROOT more = pred[] compare(x, zero), direction=GE }
  same { x = f32[] parameter(0)  ROOT y = f32[] abs(x) }
  ENTRY main { x = f32[] parameter(0)  ROOT y = f32[] while(x), condition=more, body=same }`;

async function inWorker(source: string | URL, options?: WorkerOptions) {
  const fn = await compileInWorker(source, { backend: "cpu", ...options });
  onTestFinished(() => fn.dispose());
  return fn;
}

test("a function in a worker binds weights, takes trees and describes itself", async () => {
  const seen: Progress[] = [];
  const weights = fixtureUrl("tree/weights.npz");
  const fn = await inWorker(fixtureUrl("tree/program.mlir"), {
    weights,
    onProgress: (progress) => seen.push(progress),
  });
  expect(await fn.call(REST)).toEqual(RESULT);
  expect(seen).toHaveLength(1);
  const local = await compiled(fixtureUrl("tree/program.mlir"), { backend: "cpu", weights });
  for (const field of ["backend", "origin", "inputs", "outputs", "threads"] as const)
    expect(fn[field]).toEqual(local[field]);
  expect(fn.report()).toEqual(local.report());
});

test("weights that are loaded in a worker serve its functions, and no others", async () => {
  const weights = await loadWeightsInWorker([fixtureUrl("tree/weights.npz")]);
  const fn = await inWorker(fixtureUrl("tree/program.mlir"), { weights });
  expect(await failureOf(compiled(SUBTRACT, { weights }))).toContain("serve only compileInWorker");
  weights.dispose();
  expect(await fn.call(REST)).toEqual(RESULT);
  expect(await failureOf(inWorker(SUBTRACT, { weights }))).toMatch(/^FAILED_PRECONDITION/);
});

test("inputs are read at the call, and stay the caller's", async () => {
  const fn = await inWorker(SUBTRACT);
  const memory = Float32Array.of(0, 5, 7);
  const y = f32(1, 2);
  const pending = fn.run([{ dtype: "f32", shape: [2], data: memory.subarray(1) }, y]);
  memory.fill(0);
  expect([await pending, y]).toEqual([[f32(4, 5)], f32(1, 2)]);
  expect((await fn.profile([y, y])).outputs).toEqual([f32(0, 0)]);
});

test("a device array serves every function of the worker, and outlives them", async () => {
  const [plain, donating] = [await inWorker(SUBTRACT), await inWorker(SUBTRACT, { donate: ["x"] })];
  const y = await plain.upload(f32(1, 2));
  const first = await plain.callOnDevice<DeviceArray>({ x: [5, 7], y });
  const second = await donating.callOnDevice<DeviceArray>({ x: first, y });
  expect(await failureOf(first.read())).toMatch(/^FAILED_PRECONDITION: .* was donated/);
  y.dispose();
  expect(await failureOf(plain.run([second, y]))).toBe("FAILED_PRECONDITION: Argument 1 (y.1) has been disposed.");
  plain.dispose();
  donating.dispose();
  expect(await failureOf(plain.run([]))).toMatch("This function has been disposed");
  expect(await second.read().finally(() => second.dispose())).toEqual(f32(3, 3));
});

test("with open dimensions, the outputs are those of the last run", async () => {
  const fn = await inWorker("func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> { return %x : tensor<?xf32> }");
  expect(() => fn.outputs).toThrow("open dimensions");
  expect(await fn.call([[1, 2, 3]])).toEqual(f32(1, 2, 3));
  expect(fn.outputs).toMatchObject([{ shape: [3] }]);
});

test("errors keep their code", async () => {
  const fn = await inWorker(SUBTRACT);
  const outside = await (await compiled(SUBTRACT, { backend: "cpu" })).upload(f32(1, 2));
  onTestFinished(() => outside.dispose());
  expect(await failureOf(inWorker(fixtureUrl("nothing")))).toMatch(/^NOT_FOUND/);
  expect(await failureOf(inWorker(SUBTRACT, { customCalls: {} } as WorkerOptions))).toMatch("customCalls: this cannot");
  expect(await failureOf(inWorker(Symbol() as never))).toMatch(/^INVALID_ARGUMENT: Cannot send/);
  expect(await failureOf(fn.run([f32(1), f32(1)]))).toBe(
    "INVALID_ARGUMENT: Argument 0 (x.1): expected f32[2], got f32[1].",
  );
  expect(await failureOf(fn.run([outside, outside]))).toMatch("got one outside it");
});

test("a signal stops an endless run, and the worker serves the next", async () => {
  const fn = await inWorker(SPIN);
  expect(await failureOf(fn.call([1], { signal: AbortSignal.timeout(50) }))).toMatch(/^DEADLINE_EXCEEDED/);
  expect(await failureOf(fn.call([1], { signal: AbortSignal.abort() }))).toMatch(/^CANCELLED/);
  expect(await fn.call([-1])).toEqual(hostArray("f32", [], [-1]));
});

test("when the worker dies its runs fail, and the next compile starts another", async () => {
  const started = new Promise<Worker>((resolve) => process.once("worker", resolve));
  const fn = await inWorker(SPIN);
  const failure = failureOf(fn.call([1]));
  await (await started).terminate();
  expect(await failure).toMatch(/^UNAVAILABLE: The worker has ended/);
  expect(
    await (await inWorker(SUBTRACT)).call([
      [3, 3],
      [1, 2],
    ]),
  ).toEqual(f32(2, 1));
});

test("a worker has threads of its own, and does not keep the process alive", () => {
  const path = folderWith({
    "main.mjs": `import { compileInWorker } from ${JSON.stringify(new URL("../dist/worker.js", import.meta.url))};
      const fn = await compileInWorker(\`ENTRY main {
        x = f32[512,512] parameter(0)
        ROOT y = f32[512,512] dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={0}
      }\`, { backend: "cpu", threads: 2 });
      const y = await fn.call({ x: new Float32Array(512 * 512).fill(1) });
      console.log(String([fn.threads.count, y.data.every((value) => value === 512)]));`,
  });
  const result = spawnSync(process.execPath, [path("main.mjs")], { encoding: "utf8", timeout: 45_000 });
  expect(result).toMatchObject({ status: 0, stdout: "2,true\n", stderr: "" });
});

test("a worker is asked to close while it claims a GPU, and terminated once it has found none", () => {
  const state = newShutdownState();
  const worker = { on: vi.fn(), terminate: vi.fn(), postMessage: vi.fn() };
  const on = vi.spyOn(process, "on").mockReturnValue(process);
  const [stop, claims] = [superviseShutdown(worker as unknown as Worker, state, () => true), new GpuClaims(state)];
  on.mockRestore();
  expect(claims.claim()).toBe(true);
  stop();
  expect([worker.terminate.mock.calls, worker.postMessage.mock.calls]).toEqual([[], [[CLOSE]]]);
  claims.withdraw();
  stop();
  expect([worker.terminate.mock.calls, claims.claim()]).toEqual([[[]], false]);
});

test("functions in a worker share variables that last, and run in clusters", async () => {
  const step = await inWorker(modelUrl("state"), { signature: "spin" });
  const remember = await inWorker(modelUrl("state"), { signature: "remember", variables: step.variables });
  await step.variables?.set({ slope: f32(-1, 1) });
  const [, seen] = await Promise.all([step.call({ x0: 0 }), remember.call({ x0: [1, 1] })]);
  expect([seen, await step.variables?.read()]).toEqual([{ y0: f32(1) }, { slope: f32(0, 2), seen: f32(1) }]);
  expect(remember.report().hostCalls).toEqual([expect.objectContaining({ target: "Where" })]);
  const local = await compiled(modelUrl("state"), { signature: "spin" });
  expect(await failureOf(inWorker(modelUrl("state"), { signature: "spin", variables: local.variables }))).toMatch(
    /variables: expected "reset", or the variables of a function from the same thread/,
  );
});
