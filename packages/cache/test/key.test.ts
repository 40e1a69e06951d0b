import { cpuBackend } from "@hloom/backend-cpu";
import { webgpuBackend } from "@hloom/backend-webgpu";
import { parseHlo } from "@hloom/hlo";
import { deferredArray } from "@hloom/runtime";
import { hostArray, zeros } from "@hloom/shape";
import { expect, test, vi } from "vitest";
import { cacheKey, type KeyParts } from "../src/index.js";

const build = vi.hoisted(() => ({ fingerprint: "one" }));
vi.mock("#build-fingerprint", () => ({ buildFingerprint: () => build.fingerprint }));

const TEXT = `HloModule m
  fold { a = f32[] parameter(0)  b = f32[] parameter(1)  ROOT c = f32[] subtract(a, b) }
  ENTRY main {
    x = f32[2,2] parameter(0)
    zero = f32[] constant(0)
    ROOT y = f32[2] reduce(x, zero), dimensions={0}, to_apply=fold
  }`;
const digestOf = async (parts: Partial<KeyParts> = {}) =>
  (await cacheKey({ program: TEXT, backend: cpuBackend({ fma: false }), ...parts })).digest;
const gpu = (changes: object = {}) =>
  webgpuBackend({ maxStorageBuffers: 8, maxBindingBytes: 2 ** 27, subgroups: false, ...changes });

test("equal parts give equal keys", async () => {
  expect(await digestOf()).toMatch(/^[0-9a-f]{64}$/);
  expect(await digestOf({ program: new TextEncoder().encode(TEXT) })).toBe(await digestOf());
  expect(await digestOf({ program: parseHlo(TEXT) })).toBe(await digestOf({ program: parseHlo(TEXT) }));
  expect(await digestOf({ options: { a: 1, b: 2 } })).toBe(await digestOf({ options: { b: 2, a: 1, c: undefined } }));
});

test("the key covers the program, constants, options, backend and device features", async () => {
  const variants: Partial<KeyParts>[] = [
    {},
    { program: `${TEXT} ` },
    { constants: { 0: hostArray("f32", [2], [0, 1]) } },
    { constants: { 0: hostArray("f32", [2], [-0, 1]) } },
    { constants: { 1: hostArray("f32", [2], [0, 1]) } },
    { constants: { 0: hostArray("f32", [1, 2], [0, 1]) } },
    { constants: { 0: zeros("f16", [2]) } },
    { constants: { 0: zeros("bf16", [2]) } },
    { customCalls: { mine: () => [] } },
    { options: { donate: [0] } },
    { options: { donate: ["0"] } },
    { options: { feeds: ["a", "b"] } },
    { options: { feeds: ["a,b"] } },
    { backend: cpuBackend({ fma: true }) },
    { backend: gpu() },
    { backend: gpu({ subgroups: true }) },
    { backend: gpu({ maxStorageBuffers: 10 }) },
  ];
  expect(new Set(await Promise.all(variants.map(digestOf))).size).toBe(variants.length);
});

test("the key of deferred constants covers only which of them are one array", async () => {
  const [a, b, c] = [1, 2, 3].map(() =>
    deferredArray({ dtype: "f32", shape: [4096], read: async () => new Uint8Array() }),
  );
  const digestWith = (...arrays) => digestOf({ constants: { ...arrays } });

  expect(await digestWith(a, b)).toBe(await digestWith(c, a));
  expect(await digestWith(a, b)).not.toBe(await digestWith(a, a));
});

test.each([
  ["subtract(a, b)", "subtract(b, a)"],
  ["subtract", "add"],
  ["constant(0)", "constant(-0)"],
  ["dimensions={0}", "dimensions={1}"],
  ["ROOT y", "ROOT w = f32[] negate(zero)\n y"],
])("the key of a module changes with %s as %s", async (before, after) => {
  const changed = parseHlo(TEXT.replace(before, after));
  expect(await digestOf({ program: changed })).not.toBe(await digestOf({ program: parseHlo(TEXT) }));
});

test("the key changes with the compiler's code", async () => {
  const before = await digestOf();
  build.fingerprint = "two";
  expect(await digestOf()).not.toBe(before);
});

test("every byte of a large constant counts, in shared memory too", async () => {
  const size = 9 * 2 ** 20 + 1;
  const withOneAt = (at: number, buffer: ArrayBufferLike = new ArrayBuffer(size)) =>
    digestOf({ constants: { 0: { dtype: "u8", shape: [size], data: new Uint8Array(buffer).fill(1, at, at + 1) } } });
  const digests = await Promise.all([0, 2 ** 22 - 1, 2 ** 22, size - 1].map((at) => withOneAt(at)));
  expect(new Set(digests).size).toBe(4);
  expect(await withOneAt(0, new SharedArrayBuffer(size))).toBe(digests[0]);
});

test.each([[new Map([[1, 2]])], [() => 1]])("an option whose contents cannot be seen is refused", async (options) => {
  await expect(digestOf({ options })).rejects.toMatchObject({ code: "INVALID_ARGUMENT" });
});
