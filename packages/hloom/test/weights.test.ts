import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import {
  compileToBytes,
  hostArray,
  type Progress,
  readArrays,
  type Weights,
  writeNpz,
  writeSafetensors,
} from "../src/index.js";
import { compiled, f32, failureOf, fixture, fixtureUrl, folderWith, SUBTRACT, serve } from "./support.js";
import { FLAT_RESULT, PARAMS, REST, RESULT } from "./tree.js";

const PROGRAM = fixtureUrl("tree/program.mlir");
const NPZ = fixture("tree/weights.npz");
const { kernel, bias } = PARAMS.Dense_0;
const [{ w }] = PARAMS.layers;

/** Gives its first parameter. Each is an f32[1] with one of these names. */
const programOf = (...names: string[]) =>
  `func.func @main(${names.map((name, i) => `%a${i}: tensor<1xf32> loc("${name}")`)}) -> tensor<1xf32> { return %a0 : tensor<1xf32> }`;

test.each<[string, Weights]>([
  ["an .npz file by its URL", fixtureUrl("tree/weights.npz")],
  ["the bytes of a .safetensors file", writeSafetensors(readArrays(NPZ))],
  ["a Map", readArrays(NPZ)],
  ["a nested record", PARAMS],
  ["a nested record under the argument's name", { params: PARAMS }],
  ["dots", { "params.Dense_0.kernel": kernel, "Dense_0.bias": bias, "layers.0.w": w, step: 3 }],
  ["brackets", { "['Dense_0']['kernel']": kernel, "params['Dense_0']['bias']": bias, "layers[0].w": w }],
])("weights come from %s", async (_, weights) => {
  for (const [name, result] of [
    ["program.mlir", RESULT],
    ["program.hlo", FLAT_RESULT],
  ] as const) {
    const fn = await compiled(fixtureUrl(`tree/${name}`), { backend: "interpreter", weights });
    expect(await fn.call(REST)).toEqual(result);
  }
});

test("a saved executable holds its weights", async () => {
  expect(await (await compiled(await compileToBytes(PROGRAM, { weights: NPZ }))).call(REST)).toEqual(RESULT);
});

test("the cache never gives the results of other weights", async () => {
  const cache = folderWith()("cache");
  for (const y of [1, 2, 1]) {
    const fn = await compiled(SUBTRACT, { backend: "cpu", cache, weights: { y: [y, y] } });
    expect(await fn.call({ x: [5, 7] })).toEqual(f32(5 - y, 7 - y));
  }
});

test("a name means the input that it leaves least of", async () => {
  const fn = await compiled(programOf("p['w']", "p['layer']['w']"), { weights: { "layer/w": [1], w: [2] } });
  expect(await fn.call()).toEqual(f32(2));
});

test("numpy's anonymous bytes take the type of their input", async () => {
  const x = hostArray("s4", [2], [-3, 7]);
  const fn = await compiled("ENTRY main { ROOT x = s4[2] parameter(0) }", { weights: writeNpz(new Map([["x", x]])) });
  expect(await fn.call()).toEqual(x);
});

test("every fault of the weights is named at once", async () => {
  const program = programOf("p['a']", "p['b']", "p['c']", "p['d']", "ema['d']", "p['e']");
  const weights = { a: f32(1, 2), bb: [1], c: [1], "p.c": [1], d: [1] };
  expect((await failureOf(compiled(program, { weights }))).split("\n  ")).toEqual([
    "INVALID_ARGUMENT: The weights do not fit the program:",
    'wrong: "a" for p.a: expected f32[1], got f32[2].',
    'ambiguous: "c" and "p.c" both give p.c',
    'ambiguous: "d" may be p.d or ema.d',
    "missing: p.b (f32[1])",
    "missing: p.e (f32[1])",
    'not used: "bb"',
  ]);
});

test.each<[unknown, string]>([
  [{ other: [1] }, "none names an input. The program takes x, y"],
  ["weights.npz", 'expected a URL, bytes or a record of arrays, got the string "weights.npz"'],
  [new TextEncoder().encode("<!doctype html>"), "weights: Expected a .npy, .npz or .safetensors file"],
])("%o is refused as weights", async (weights, message) => {
  expect(await failureOf(compiled(SUBTRACT, { weights: weights as Weights }))).toMatch(message);
});

test("a download reports its progress, and a missing file is NOT_FOUND", async () => {
  const base = await serve({ weights: NPZ });
  const seen: Progress[] = [];
  await compiled(PROGRAM, { weights: new URL(`${base}/weights`), onProgress: (progress) => seen.push(progress) });
  expect(seen.at(-1)).toEqual({ loaded: NPZ.length, total: NPZ.length });
  expect(await failureOf(compiled(PROGRAM, { weights: new URL(`${base}/other`) }))).toMatch(/^NOT_FOUND/);
});

test("a signal stops a download half way", async () => {
  const server = createServer((_, response) => response.writeHead(200, { "content-length": 100 }).write("half"));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const controller = new AbortController();
  const seen: Progress[] = [];
  const work = compiled(SUBTRACT, {
    weights: new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`),
    signal: controller.signal,
    onProgress(progress) {
      seen.push(progress);
      controller.abort();
    },
  });
  expect(await failureOf(work)).toMatch(/^CANCELLED/);
  expect(seen).toEqual([{ loaded: 4, total: 100 }]);
});
