/** Keys, gradients, checks and exported folders. The fixtures and the expected numbers are JAX's. */
import { readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import {
  disposeArrays,
  type FailedCheck,
  foldIn,
  type HostArray,
  key,
  split,
  type Tree,
  toNested,
  writeNpz,
} from "../src/index.js";
import { compiled, f32, failureOf, fixture, fixturePath, fixtureUrl, folderWith, hloom, serve } from "./support.js";

const valuesOf = (tree: Tree<HostArray>): unknown =>
  JSON.parse(JSON.stringify(tree, (_, value) => (value?.dtype ? toNested(value) : value)));

describe("keys", () => {
  test("split and foldIn have JAX's bits", () => {
    expect(valuesOf(split(key(42), 3))).toEqual([
      [1832780943, 270669613],
      [64467757, 2916123636],
      [2465931498, 255383827],
    ]);
    expect(valuesOf([foldIn(key(42), 2 ** 32 - 1), foldIn([4e9, 3e9], 7)])).toEqual([
      [2398536845, 3890976714],
      [2047121466, 1188828546],
    ]);
  });

  test("what is no key, count or word is refused", () => {
    expect(() => split([1, 2, 3])).toThrow("split: expected u32[2], got a list of 3");
    expect(() => split(key(0), -1)).toThrow("from 0 to");
    expect(() => foldIn(key(0), 0.5)).toThrow("foldIn: expected a whole number");
  });
});

describe("the VJP of f(params, x, n) = {y: params.w * x^3 * n, count: n + 1}, where params.b is not used,", () => {
  const [file, params] = [fixture("vjp.jaxexport"), { w: 5, b: 1 }];

  test("is nested and named as f is, without the integers", async () => {
    const fn = await compiled(file, { vjp: 1 });
    const gradients = await fn.call({ params, x: 2, n: 2, cotangent: { y: 0.5 } });
    expect(valuesOf(gradients)).toEqual({ params: { b: 0, w: 8 }, x: 60 });
  });

  test("has a VJP of its own, and takes bound weights", async () => {
    const fn = await compiled(file, { vjp: 2, weights: params });
    const gradients = await fn.call({ x: 2, n: 1, cotangent: { y: 1 }, cotangent2: { params: { w: 0, b: 0 }, x: 1 } });
    expect(valuesOf(gradients)).toEqual({ params: { b: 0, w: 12 }, x: 60, cotangent: { y: 60 } });
  });

  test("is cached apart from f", async () => {
    const cache = folderWith()("cache");
    await compiled(file, { cache, backend: "cpu" });
    expect((await compiled(file, { cache, backend: "cpu", vjp: 1 })).inputs).toHaveLength(5);
  });

  test("is refused past the file's order, and in other formats", async () => {
    expect(await failureOf(compiled(file, { vjp: 3 }))).toContain("VJPs up to order 2");
    expect(await failureOf(compiled(fixture("checkify.mlir"), { vjp: 1 }))).toContain("has no VJP");
  });
});

describe("checkify of check(x[0] > 0) and then log(x)[i]", () => {
  test.each([
    [[-1, 1], 9, "a checkify.check is false (-1)"],
    [[1, -1], 9, "an op made a NaN"],
    [[1, 1], 9, "out of bounds; the index, the axis and its size are ([9, 0, 2])"],
  ])("throws the first failure for %j", async (x, i, message) => {
    const fn = await compiled(fixture("checkify.mlir"), { backend: "cpu" });
    expect(await failureOf(fn.call([x, i]))).toContain(message);
  });

  test("gives its results when it passes, in the error, and with checks: false", async () => {
    const fn = await compiled(fixture("checkify.mlir"), { backend: "cpu" });
    expect(valuesOf(await fn.call([[1, 1], 0]))).toMatchObject({ 1: 0 });
    const error: FailedCheck = await fn.call<never>([[1, 1], 9]).catch((thrown) => thrown);
    expect(error.result).toEqual(await fn.call([[1, 1], 9], { checks: false }));
  });

  test("throws from callOnDevice too", async () => {
    const fn = await compiled(fixture("checkify.mlir"), { backend: "cpu" });
    const error: FailedCheck = await fn.callOnDevice<never>([[-1, 1], 0]).catch((thrown) => thrown);
    disposeArrays(error.result);
    expect(error.message).toContain("is false (-1)");
  });
});

describe("a folder of version 1, with scale(w, x) = w.a * x and shift(w, x) = w.b + x,", () => {
  const names = readdirSync(fixturePath("export-v1"));
  const files = Object.fromEntries(names.map((name) => [name, fixture(`export-v1/${name}`)]));
  const changed = (changes: Record<string, string | Uint8Array>) => folderWith({ ...files, ...changes })("");
  const manifest = new TextDecoder().decode(files["hloom.json"]);

  test.each(["export-v1", "export-v1/", "export-v1/hloom.json"])("opens as %s, with its weights", async (path) => {
    const fn = await compiled(fixtureUrl(path), { signature: "scale" });
    expect(valuesOf(await fn.call({ x: [1, 10] }))).toEqual([2, 30]);
  });

  test("opens from a server, and takes other weights", async () => {
    const url = new URL(await serve(files));
    const own = await compiled(url, { signature: "shift" });
    const other = await compiled(url, { signature: "shift", weights: { a: [0, 0], b: [7, 7] } });
    expect([await own.run([f32(1, 1)]), await other.run([f32(1, 1)])]).toEqual([[f32(5, 6)], [f32(8, 8)]]);
  });

  test("asks for each of its files with the folder's query", async () => {
    const guarded = Object.fromEntries(names.map((name) => [`${name}?token=1`, files[name]]));
    const fn = await compiled(new URL(`${await serve(guarded)}/?token=1`), { signature: "shift" });
    expect(await fn.run([f32(1, 1)])).toEqual([f32(5, 6)]);
  });

  test("opens when an editor has saved its manifest", async () => {
    const folder = changed({ "hloom.json": `\uFEFF${manifest.replaceAll("\n", "\r\n")}` });
    expect((await compiled(pathToFileURL(folder), { signature: "scale" })).inputs).toHaveLength(1);
  });

  test("lists its functions when none is chosen", async () => {
    expect(await failureOf(compiled(fixtureUrl("export-v1")))).toContain('"scale", "shift", got none');
  });

  test.each([
    [manifest.slice(0, 40), "DATA_LOSS"],
    [manifest.replace('"version": 1', '"version": 2'), "Update hloom"],
    [manifest.replace("scale.mlirbc", "../scale.mlirbc"), "the name of a file in its folder"],
    [manifest.replace("scale.mlirbc", "gone.mlirbc"), "NOT_FOUND"],
  ])("refuses bad manifest %#", async (text, reason) => {
    const url = pathToFileURL(changed({ "hloom.json": text }));
    expect(await failureOf(compiled(url, { signature: "scale" }))).toContain(reason);
  });

  test("is checked against JAX's answers", async () => {
    const right = await hloom("check", fixturePath("export-v1"), "--signature", "scale");
    expect(right).toMatchObject({ status: 0, stdout: "cpu and jax agree on 1 output." });
    const folder = changed({ "scale.outputs.npz": writeNpz(new Map([["arr_0", f32(2, 4)]])) });
    const wrong = await hloom("check", folder, "--signature", "scale");
    expect(wrong).toMatchObject({ status: 1, stdout: expect.stringContaining("3 on cpu, 4 on jax") });
  });

  test("is saved and converted with its weights, and is not written over", async () => {
    const [folder, out] = [changed({}), folderWith()("out")];
    for (const command of ["compile", "convert"]) {
      await hloom(command, folder, "--signature", "scale", "--out", out);
      expect(valuesOf(await (await compiled(pathToFileURL(out))).call({ x: [1, 10] }))).toEqual([2, 30]);
    }
    const refused = await hloom("convert", folder, "--signature", "scale", "--out", `${folder}/scale.mlirbc`);
    expect(refused.stderr).toContain("would be lost");
  });
});
