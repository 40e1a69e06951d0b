import { copyFileSync, cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { CpuDevice } from "@hloom/backend-cpu";
import { DeviceCompilationProfiler, type DeviceCompileMode, ExecutableCache } from "@hloom/cache";
import { LocalClient } from "@hloom/client";
import { hostArray } from "@hloom/shape";
import { nodeDef, type XlaArgument } from "@hloom/tf2xla";
import { expect, onTestFinished, test, vi } from "vitest";
import { hash64 } from "../src/deterministic.js";
import {
  type DeviceCompilation,
  DeviceExecutablePersistor,
  DeviceCompilationClusterSignature as Signature,
  xlaArgumentFromProto,
  xlaArgumentToProto,
} from "../src/index.js";
import { cpuClient, createCompiler, listen, optionsWithFoo, sampleArgs, scratchFolder } from "./support.js";

const s32 = (...values: number[]) => hostArray("s32", [values.length], values);
const constant = (value = s32(10, 20)): XlaArgument => ({
  kind: "constant",
  type: value.dtype,
  shape: [2],
  constantValue: value,
});
const run = async (compilation: DeviceCompilation | undefined, ...inputs: number[][]) =>
  Array.from(
    (await compilation?.executable.loaded.run(inputs.map((values) => s32(...values))))?.[0].data as Int32Array,
  );

function setUp({ folder = "", maxExecutables = 8, client = cpuClient() } = {}) {
  const compiler = createCompiler(client, folder, { maxExecutables });
  const [profiler, usual] = [new DeviceCompilationProfiler(), optionsWithFoo()];
  const request = (mode: DeviceCompileMode, args = sampleArgs(), options = usual, name = "foo") =>
    compiler.compileIfNeeded(options, { name }, args, {}, mode, profiler);
  return { compiler, profiler, request, history: listen() };
}

test("concurrent requests for one signature compile once, in any mix of modes", async () => {
  const { request, history } = setUp();
  const [background, a, b] = await Promise.all([request("async"), request("strict"), request("lazy")]);
  expect(background).toBeUndefined();
  expect(await run(a, [1, 2], [3, 4])).toEqual([4, 6]);
  expect(b?.executable).toBe(a?.executable);
  expect(history).toHaveLength(1);
});

test("a compilation that is disposed of leaves nothing to wait for the collector", async () => {
  const compilation = await setUp().request("strict");
  const unregister = vi.spyOn(FinalizationRegistry.prototype, "unregister");
  onTestFinished(() => unregister.mockRestore());
  compilation?.dispose();
  expect(unregister).toHaveReturnedWith(true);
});

test("lazy mode compiles a new shape when it comes a second time", async () => {
  const { request } = setUp();
  expect(await request("lazy")).toBeDefined();
  expect(await request("lazy", sampleArgs(3))).toBeUndefined();
  expect(await run(await request("lazy", sampleArgs(3)), [1, 2, 3], [1, 1, 1])).toEqual([2, 3, 4]);
});

test("async mode returns before any work, and compiles the constants as they were then", async () => {
  const { compiler, profiler, request, history } = setUp();
  const value = s32(10, 20);
  expect(await request("async", [sampleArgs()[0], constant(value)])).toBeUndefined();
  expect([history.length, profiler.ongoingAsyncCompilations]).toEqual([0, 1]);
  value.data[0] = 99;
  await compiler.whenIdle();
  expect(profiler.ongoingAsyncCompilations).toBe(0);
  expect(await run(await request("async", [sampleArgs()[0], constant()]), [1, 2])).toEqual([11, 22]);
  expect(await run(await request("strict", [sampleArgs()[0], constant(value)]), [1, 2])).toEqual([100, 22]);
});

test("a failure in the background is thrown by the next request", async () => {
  const { compiler, request } = setUp();
  const absent = () => request("async", sampleArgs(), undefined, "absent");
  expect(await absent()).toBeUndefined();
  await compiler.whenIdle();
  await expect(absent()).rejects.toThrow(/absent/);
});

test("a function of the same name in another library is another function, in memory and on disk", async () => {
  const { request } = setUp({ folder: scratchFolder() });
  expect(await run(await request("strict"), [5, 5], [1, 2])).toEqual([6, 7]);
  expect(await run(await request("strict", sampleArgs(), optionsWithFoo("Sub")), [5, 5], [1, 2])).toEqual([4, 3]);
});

test("an entry under another function's name is refused", async () => {
  const folder = scratchFolder();
  await setUp({ folder }).request("strict");
  const [add] = readdirSync(folder);
  await setUp({ folder }).request("strict", sampleArgs(), optionsWithFoo("Sub"));
  copyFileSync(join(folder, readdirSync(folder).filter((file) => file !== add)[0]), join(folder, add));
  await expect(setUp({ folder }).request("strict")).rejects.toThrow(/its key does not match/);
});

test("a folder that an earlier release filled gives a miss, and all new entries have one format", async () => {
  // One entry of format 1, and one `XlaSerializedCacheEntry` for this very function. Never regenerate them.
  const folder = scratchFolder();
  cpSync(new URL("fixtures/released-cache", import.meta.url), folder, { recursive: true });
  const { request, history } = setUp({ folder });
  expect(await run(await request("strict"), [1, 2], [3, 4])).toEqual([4, 6]);
  expect(history).toMatchObject([{ usedPersistentCache: false }]);
  const entries = await new ExecutableCache(folder).list();
  expect(entries.map(({ program = "unread" }) => program).sort()).toEqual(["foo", "negate", "unread"]);
});

test("the bound frees executables, but none that a caller still holds", async () => {
  const device = new CpuDevice();
  const { compiler, request } = setUp({ maxExecutables: 1, client: cpuClient(device) });
  const held = await Promise.all([1, 2, 3].map((size) => request("strict", sampleArgs(size))));
  expect(compiler.cache.executableCount).toBe(1);
  expect(await run(held[0], [1], [2])).toEqual([3]);
  compiler.dispose();
  expect(await run(held[2], [1, 2, 3], [1, 1, 1])).toEqual([2, 3, 4]);
  for (const compilation of held) compilation?.dispose();
  expect(device.bytesInUse).toBe(0);
  await expect(request("strict")).rejects.toMatchObject({ code: "FAILED_PRECONDITION" });
});

test("disposing cancels what is being compiled", async () => {
  const { compiler, request } = setUp();
  const pending = request("strict");
  compiler.dispose();
  await expect(pending).rejects.toMatchObject({ code: "CANCELLED" });
});

test("single ops share an executable by op and attributes, whatever the node is called", async () => {
  const { compiler, profiler, history } = setUp();
  const compile = (name: string, op: string) =>
    compiler.compileSingleOpIfNeeded({}, sampleArgs(), {}, nodeDef(name, op, ["p", "q"], { T: "s32" }), profiler);
  expect((await compile("a", "Mul"))?.executable).toBe((await compile("b", "Mul"))?.executable);
  expect(await run(await compile("a", "Sub"), [5, 5], [1, 2])).toEqual([4, 3]);
  expect(history.map(({ clusterName }) => clusterName)).toEqual(["Mul", "Sub"]);
});

test("the interpreter serves requests, and persists nothing", async () => {
  const folder = scratchFolder();
  const { request } = setUp({ folder, client: new LocalClient("interpreter") });
  expect(await run(await request("strict"), [1, 2], [3, 4])).toEqual([4, 6]);
  expect(readdirSync(folder)).toEqual([]);
});

test("a signature covers attributes, kinds, types, shapes and every bit of a constant", () => {
  const keyOf = (args: XlaArgument[], attr = {}) => Signature.build({ name: "f", attr }, args).key;
  const [parameter] = sampleArgs();
  const keys = [
    keyOf([parameter]),
    keyOf([parameter], { n: { i: 0 } }),
    keyOf([parameter, parameter]),
    keyOf([{ ...parameter, type: "u32" }]),
    keyOf([{ ...parameter, shape: [2, 1] }]),
    keyOf([{ ...parameter, kind: "resource", initialized: true }]),
    keyOf([{ ...parameter, kind: "resource", initialized: false }]),
    keyOf([{ ...parameter, kind: "resource", writable: true }]),
    ...Array.from({ length: 256 }, (_, byte) => keyOf([constant(s32(0, byte))])),
  ];
  expect(new Set(keys).size).toBe(keys.length);
  expect(keyOf([], { a: { b: true }, c: { i: 1 } })).toBe(keyOf([], { c: { i: 1 }, a: { b: true } }));
  expect(Signature.build({ name: "f" }, [parameter, constant()]).humanString()).toBe("f(s32[2], s32[2]{10 20})");
});

test("an argument comes back from its proto", () => {
  const args: XlaArgument[] = [constant(), { kind: "resource", type: "f32", shape: [], name: "v", initialized: true }];
  expect(args.map(xlaArgumentToProto).map(xlaArgumentFromProto)).toEqual(args);
});

test("the hash is FNV-1a", () => {
  expect(hash64(new TextEncoder().encode("foobar"))).toBe(0x85944171f73967e8n);
});

test("a prefix cannot be a path", () => {
  expect(() => new DeviceExecutablePersistor({ persistencePrefix: "../x" }, "CPU")).toThrow(/persistencePrefix/);
});
