import { copyFileSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CpuDevice, cpuBackend } from "@hloom/backend-cpu";
import { parseHlo } from "@hloom/hlo";
import { type Executable, LoadedExecutable } from "@hloom/runtime";
import { type HostArray, hostArray, zeros } from "@hloom/shape";
import type { HloomError } from "@hloom/status";
import { expect, test, vi } from "vitest";
import { cacheKey, ExecutableCache, type ExecutableCacheOptions, openStore } from "../src/index.js";
import { scratchFolder } from "./support.js";

const backend = cpuBackend();
const device = new CpuDevice();
const f32 = (...values: number[]) => hostArray("f32", [values.length], values);
const unary = (op: string) =>
  parseHlo(`HloModule ${op}_it\nENTRY main { x = f32[2] parameter(0)\n ROOT y = f32[2] ${op}(x) }`);

async function run(executable: Executable, ...inputs: HostArray[]): Promise<HostArray> {
  const loaded = await LoadedExecutable.load(executable, device, { threads: 1 });
  const [result] = await loaded.run(inputs);
  loaded.dispose();
  return result;
}

function open(folder = scratchFolder(), options: ExecutableCacheOptions = {}) {
  const warnings: HloomError[] = [];
  const cache = new ExecutableCache(folder, { ...options, onWarning: (warning) => warnings.push(warning) });
  return { folder, cache, warnings };
}

test("a warm start runs no pass, and gives the same answers", async () => {
  const { folder, cache, warnings } = open(join(scratchFolder(), "not", "yet"));
  const [cold, warm] = [vi.fn(), vi.fn()];
  await cache.compile(unary("negate"), backend, { onPass: cold });
  const executable = await open(folder).cache.compile(unary("negate"), backend, { onPass: warm });
  expect(cold).toHaveBeenCalled();
  expect(warm).not.toHaveBeenCalled();
  expect(await run(executable, f32(1, -2))).toEqual(f32(-1, 2));
  expect(warnings).toEqual([]);
});

test("a key made from the source finds the executable and its metadata without the module", async () => {
  const { cache } = open();
  const key = await cacheKey({ program: "any text", backend });
  expect(await cache.get(key)).toBeUndefined();
  const executable = await open().cache.compile(unary("abs"), backend);
  await cache.getOrCompile(key, async () => ({ executable, metadata: { names: ["y"] } }));
  expect(await cache.get(key)).toMatchObject({ executable: { name: "abs_it" }, metadata: { names: ["y"] } });
});

test("constants that change during a compile leave no entry for their old values", async () => {
  const { cache, warnings } = open();
  const data = Float32Array.of(1, 2);
  const constants = { 0: { ...f32(1, 2), data } };
  await cache.compile(unary("negate"), backend, { constants, onPass: () => void data.fill(7) });
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining("constants changed")]);
  expect(await run(await cache.compile(unary("negate"), backend, { constants: { 0: f32(1, 2) } }))).toEqual(
    f32(-1, -2),
  );
});

test("an entry holds no copy of the weights, and other weights miss", async () => {
  const { cache } = open();
  const module = parseHlo(`ENTRY main {
    x = f32[8,256] parameter(0)
    w = f32[256,256] parameter(1)
    ROOT y = f32[8,256] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0}
  }`);
  const filled = (shape: number[], value: number) => {
    const array = zeros("f32", shape);
    (array.data as Float32Array).fill(value);
    return array;
  };
  for (const weight of [2, 3, 2]) {
    const w = filled([256, 256], weight);
    w.data[0] = 0;
    const { data } = await run(await cache.compile(module, backend, { constants: { 1: w } }), filled([8, 256], 1));
    expect([data[0], data[1]]).toEqual([255 * weight, 256 * weight]);
  }
  const sizes = (await cache.list()).map(({ bytes }) => bytes);
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThan(256 * 256);
});

test("concurrent requests for one key compile once", async () => {
  const { folder } = open();
  const onKernel = vi.fn();
  await Promise.all([1, 2, 3].map(() => open(folder).cache.compile(unary("negate"), backend, { onKernel })));
  expect(onKernel).toHaveBeenCalledTimes(1);
});

test("an entry that is cut short, or has any byte changed, is never given out", async () => {
  const { folder, cache, warnings } = open();
  const key = await cacheKey({ program: "p", backend });
  await cache.getOrCompile(key, async () => ({ executable: await open().cache.compile(unary("abs"), backend) }));
  const good = readFileSync(join(folder, readdirSync(folder)[0]));
  const read = async (bytes: Uint8Array) => {
    const store = { location: "memory", read: async () => bytes, delete: async () => {} };
    return new ExecutableCache(store as never, { onWarning: (warning) => warnings.push(warning) }).get(key);
  };
  expect(await read(good)).toBeDefined();
  for (let at = 0; at < good.length; at++) {
    expect(await read(good.subarray(0, at))).toBeUndefined();
    expect(await read(Uint8Array.from(good).with(at, good[at] ^ 0x10))).toBeUndefined();
  }
  expect(warnings).toHaveLength(2 * good.length);
});

test.each([
  ["garbage", (path: string) => writeFileSync(path, "Garbage.")],
  ["another program's entry", (path: string, other: string) => copyFileSync(other, path)],
])("%s in an entry's place gives one warning, and is replaced", async (_, damage) => {
  const { folder, cache, warnings } = open();
  await cache.compile(unary("negate"), backend);
  const [file] = readdirSync(folder);
  await cache.compile(unary("abs"), backend);
  damage(join(folder, file), join(folder, readdirSync(folder).filter((other) => other !== file)[0]));
  for (const _ of [1, 2])
    expect(await run(await cache.compile(unary("negate"), backend), f32(1, -2))).toEqual(f32(-1, 2));
  expect(warnings).toMatchObject([{ code: "DATA_LOSS", message: expect.stringContaining(folder) }]);
});

test("a store that cannot be used costs a warning, and not the compile", async () => {
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "");
  for (const { cache, warnings } of [open(file), open(scratchFolder(), { maxBytes: 10 })]) {
    expect(await run(await cache.compile(unary("abs"), backend), f32(1, -2))).toEqual(f32(1, 2));
    expect(warnings.at(-1)?.message).toMatch(/^abs_it is not cached: Cannot write to the cache at/);
  }
});

test("listing and clearing leave the user's own files alone", async () => {
  const { folder, cache } = open();
  writeFileSync(join(folder, "notes.txt"), "mine");
  await cache.compile({ ...unary("abs"), name: "../../abs" }, backend);
  expect(await cache.list()).toMatchObject([{ program: "../../abs", platform: backend.platform }]);
  await cache.clear();
  expect(readdirSync(folder)).toEqual(["notes.txt"]);
  expect(await open(join(folder, "absent")).cache.list()).toEqual([]);
});

test("past the bound, the entry that was used longest ago goes", async () => {
  const folder = scratchFolder();
  const store = openStore(folder, { maxBytes: 30 });
  for (const [age, name] of ["a", "b", "c"].entries()) {
    await store.write(name, [new Uint8Array(10)]);
    utimesSync(join(folder, `${name}.hloom-cache`), age + 1, age + 1);
  }
  await store.read("a");
  await store.peek("b", 1);
  await store.write("d", [new Uint8Array(4), new Uint8Array(6)]);
  expect((await store.list()).map(({ name }) => name).sort()).toEqual(["a", "c", "d"]);
});

test.each(["../x", "a/b", "a\\b", "", ".", "c:x"])("%j is not the name of an entry", async (name) => {
  await expect(openStore(scratchFolder()).write(name, [])).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});

test.each([
  ["", {}],
  [true, {}],
  ["folder", { maxBytes: Number.NaN }],
])("a cache at %j with %j is refused", (where, options) => {
  expect(() => new ExecutableCache(where as string, options)).toThrow(/expected/);
});
