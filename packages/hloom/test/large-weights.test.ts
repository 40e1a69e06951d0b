import { existsSync, readdirSync, readFileSync, readlinkSync, renameSync, utimesSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { pathToFileURL } from "node:url";
import { openArrays } from "@hloom/array-io/stored";
import { CpuDevice, cpuBackend } from "@hloom/backend-cpu";
import { LocalClient } from "@hloom/client";
import { compileProgram, type ProgramOptions } from "@hloom/function";
import { describe, expect, onTestFinished, test } from "vitest";
import { exactArray } from "../../compiler/test/narrow-weight-cases.js";
import {
  compileToBytes,
  type HostArray,
  hostArray,
  loadWeights,
  type Progress,
  readProgram,
  type Weights,
  writeNpz,
  writeSafetensors,
} from "../src/index.js";
import { collectGarbage, compiled, failureOf, folderWith, serve } from "./support.js";

const WIDTH = 128;
const [A, B] = [1, 2].map((seed) => exactArray("bf16", [WIDTH, WIDTH], seed));
const WEIGHT_BYTES = 2 * A.data.byteLength;

/** `x · a · b`, for a number of rows or "?". */
const programOf = (rows: number | "?", stored = "bf16") => {
  const [x, w, wide] = [
    `tensor<${rows}x${WIDTH}xf32>`,
    ...[stored, "f32"].map((type) => `tensor<${WIDTH}x${WIDTH}x${type}>`),
  ];
  return `func.func @main(%x: ${x} loc("x"), %a: ${w} loc("p['a']"), %b: ${w} loc("p['b']")) -> ${x} {
    %0 = stablehlo.convert %a : (${w}) -> ${wide}
    %1 = stablehlo.convert %b : (${w}) -> ${wide}
    %2 = stablehlo.dot_general %x, %0, contracting_dims = [1] x [0] : (${x}, ${wide}) -> ${x}
    %3 = stablehlo.dot_general %2, %1, contracting_dims = [1] x [0] : (${x}, ${wide}) -> ${x}
    return %3 : ${x}
  }`;
};

const rowsOf = (count: number): HostArray => exactArray("f32", [count, WIDTH], 3);
async function expected(rows: number, weights: Weights = { a: A, b: B }): Promise<HostArray[]> {
  return (await compiled(programOf(rows), { backend: "interpreter", weights })).run([rowsOf(rows)]);
}
const resultWith = async (weights: Weights, rows = 2) =>
  (await compiled(programOf(rows), { backend: "cpu", weights })).run([rowsOf(rows)]);

const file = (arrays: Record<string, HostArray>) => writeSafetensors(new Map(Object.entries(arrays)));
const indexOf = (map: unknown) => JSON.stringify({ metadata: { total_size: WEIGHT_BYTES }, weight_map: map });
const WHOLE = file({ a: A, b: B });
const SHARDS = {
  "index.json": `\uFEFF\r\n${indexOf({ a: "one.safetensors", b: "two.safetensors" })}`,
  "one.safetensors": file({ a: A }),
  "two.safetensors": file({ b: B }),
};
const blobOf = (bytes: Uint8Array) => new Blob([bytes as Uint8Array<ArrayBuffer>]);

/** Those in the temporary folder, where the tests' files are, and where a large download waits. */
const openFiles = (): string[] =>
  readdirSync("/proc/self/fd")
    .map((number) => `/proc/self/fd/${number}`)
    .flatMap((link) => (existsSync(link) ? readlinkSync(link) : []))
    .filter((path) => path.startsWith(tmpdir()));

async function expectFailureThatHoldsNothing(url: URL, message: RegExp): Promise<void> {
  const before = openFiles();
  expect(await failureOf(loadWeights(url))).toMatch(message);
  await expect.poll(() => openFiles().filter((path) => !before.includes(path))).toEqual([]);
}

/** A device of its own, to count the bytes on. */
function onDevice(memoryBudget?: number) {
  const device = new CpuDevice({ memoryBudget });
  const client = new LocalClient(cpuBackend(), [device]);
  const compile = async (text: string, options: ProgramOptions) =>
    compileProgram(await readProgram(text), { client }, { threads: 1, ...options });
  return { device, compile };
}

describe("weights come from", () => {
  test.each<[string, () => Promise<Weights>]>([
    ["an index of shards on disk", async () => pathToFileURL(folderWith(SHARDS)("index.json"))],
    ["an index of shards on a server", async () => new URL(`${await serve(SHARDS)}/index.json`)],
    ["the Response for an index", async () => fetch(`${await serve(SHARDS)}/index.json`)],
    ["a list", async () => [new URL(`${await serve(SHARDS)}/one.safetensors`), blobOf(SHARDS["two.safetensors"])]],
    ["a Blob", async () => blobOf(WHOLE)],
    ["a Response", async () => new Response(blobOf(WHOLE))],
    ["the bytes of an .npz", async () => writeNpz(new Map(Object.entries({ a: A, b: B })))],
    ["a record", async () => ({ p: { a: A, b: B } })],
  ])("%s, loaded first or not", async (_, source) => {
    using weights = await loadWeights(await source());
    const right = await expected(2);
    expect(await resultWith(weights)).toEqual(right);
    expect(await resultWith(await source())).toEqual(right);
    expect(await expected(2, weights)).toEqual(right);
  });
});

test("programs and lengths share one packed copy, which is freed with the last of them", async () => {
  const { device, compile } = onDevice();
  const weights = await loadWeights(pathToFileURL(folderWith(SHARDS)("index.json")));
  const [one, any] = await Promise.all([compile(programOf(1), { weights }), compile(programOf("?"), { weights })]);
  const many = await Promise.all([5, 40].map((rows) => compile(programOf(rows), { weights })));
  weights.dispose();

  for (const rows of [1, 2, 9]) expect(await any.run([rowsOf(rows)])).toEqual(await expected(rows));
  expect(await one.run([rowsOf(1)])).toEqual(await expected(1));
  // Six executables, of which three have scratch memory of their own.
  expect(device.bytesInUse).toBeLessThan(2.5 * WEIGHT_BYTES);
  expect(await failureOf(compile(programOf(1), { weights }))).toMatch(/^FAILED_PRECONDITION.*disposed/);
  for (const fn of [one, any]) fn.dispose();
  expect(await many[0].run([rowsOf(5)])).toEqual(await expected(5));
  for (const fn of many) fn.dispose();
  expect(device.bytesInUse).toBe(0);
});

test("the lengths of one function share plain arrays, and other weights share nothing", async () => {
  const { device, compile } = onDevice();
  const fn = await compile(programOf("?"), { weights: { a: A, b: B } });
  for (const rows of [1, 2, 3, 4]) await fn.run([rowsOf(rows)]);
  expect(device.bytesInUse).toBeLessThan(1.1 * WEIGHT_BYTES);

  const swapped = await compile(programOf(2), { weights: { a: B, b: A } });
  expect(await swapped.run([rowsOf(2)])).toEqual(await expected(2, { a: B, b: A }));
});

test("what loadWeights gives does not change with its source", async () => {
  const [array, bytes] = [exactArray("bf16", [WIDTH, WIDTH], 1), WHOLE.slice()];
  const loading = [loadWeights({ a: array, b: B }), loadWeights(bytes)];
  const all = await Promise.all(loading);
  array.data.fill(0 as never);
  bytes.fill(0);
  for (const weights of all) expect(await resultWith(weights)).toEqual(await expected(2));
  expect(all[1].arrays).toEqual(["a", "b"].map((name) => ({ name, dtype: "bf16", shape: [WIDTH, WIDTH] })));
});

test("a file may be replaced once it is loaded, but one that is written over is refused", async () => {
  const path = folderWith({ kept: WHOLE, changed: WHOLE, other: file({ a: B, b: A }) });
  using kept = await loadWeights(pathToFileURL(path("kept")));
  using changed = await loadWeights(pathToFileURL(path("changed")));
  writeFileSync(path("changed"), readFileSync(path("other")));
  utimesSync(path("changed"), 1, 1);
  renameSync(path("other"), path("kept"));

  expect(await resultWith(kept)).toEqual(await expected(2));
  const { device, compile } = onDevice();
  expect(await failureOf(compile(programOf(2), { weights: changed }))).toMatch(
    /^DATA_LOSS: .*changed: it has been written to/,
  );
  expect(device.bytesInUse).toBe(0);
});

test("a file of bf16 stays narrow for inputs of f32, and one of f32 has to fit inputs of bf16 exactly", async () => {
  using narrow = await loadWeights(WHOLE);
  const fn = await compiled(programOf(2, "f32"), { backend: "cpu", weights: narrow });
  expect(await fn.run([rowsOf(2)])).toEqual(await expected(2));
  expect(fn.report().memory.constants).toBe(WEIGHT_BYTES);

  const [a, b] = [1, 2].map((seed) => exactArray("f32", [WIDTH, WIDTH], seed));
  expect(await resultWith(blobOf(file({ a, b })))).toEqual(await expected(2));
  b.data[77] = 1.001;
  expect(await failureOf(resultWith(blobOf(file({ a, b }))))).toMatch(/"b": .* at element 77, which bf16 cannot hold/);
});

test("a cache hit takes other large weights, and still shares them", async () => {
  const { device, compile } = onDevice();
  const cache = folderWith()("cache");
  (await compile(programOf(2), { cache, weights: { a: B, b: B } })).dispose();
  using weights = await loadWeights(WHOLE);

  const [hit] = [await compile(programOf(2), { cache, weights }), await compile(programOf(3), { weights })];

  expect(hit.origin).toBe("cache");
  expect(await hit.run([rowsOf(2)])).toEqual(await expected(2));
  expect(device.bytesInUse).toBeLessThan(1.1 * WEIGHT_BYTES);
});

test("a saved executable holds weights that were loaded", async () => {
  using weights = await loadWeights(blobOf(WHOLE));
  const fn = await compiled(await compileToBytes(programOf(2), { weights }));
  expect(await fn.run([rowsOf(2)])).toEqual(await expected(2));
});

test("a model that cannot fit says so, and takes nothing", async () => {
  const { device, compile } = onDevice(WEIGHT_BYTES);
  expect(await failureOf(compile(programOf(1), { weights: WHOLE }))).toMatch(
    /^RESOURCE_EXHAUSTED: .* does not fit .* weights need/,
  );
  expect(device.bytesInUse).toBe(0);
});

test("shapes that were used longest ago make room, for their own function and for others", async () => {
  // Each length has a constant of its own, of 1 KiB a row.
  const type = "tensor<?x256xf32>";
  const text = `func.func @main(%x: ${type}) -> ${type} {
    %rows = stablehlo.get_dimension_size %x, dim = 0 : (${type}) -> tensor<i32>
    %first = stablehlo.reshape %rows : (tensor<i32>) -> tensor<1xi32>
    %second = stablehlo.constant dense<256> : tensor<1xi32>
    %shape = stablehlo.concatenate %first, %second, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
    %i = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<2xi32>) -> ${type}
    %sorted = "stablehlo.sort"(%i) <{dimension = 0 : i64}> ({ ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %gt = stablehlo.compare GT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %gt : tensor<i1> }) : (${type}) -> ${type}
    %y = stablehlo.add %x, %sorted : ${type}
    return %y : ${type}
  }`;
  const { device, compile } = onDevice(2 ** 20);
  const fn = await compile(text, {});
  for (let rows = 150; rows < 158; rows++) {
    const [y] = await fn.run([hostArray("f32", [rows, 256], new Float32Array(rows * 256))]);
    expect(y.data[0]).toBe(rows - 1);
  }
  expect(device.bytesInUse).toBeGreaterThan(400e3);
  (await fn.upload({ dtype: "u8", shape: [650e3], data: new Uint8Array(650e3) })).dispose();
});

describe("a download", () => {
  test("of shards reports one rising progress", async () => {
    const seen: Progress[] = [];
    (
      await loadWeights(new URL(`${await serve(SHARDS)}/index.json`), { onProgress: (one) => seen.push(one) })
    ).dispose();
    const total = Object.values(SHARDS).reduce((sum, one) => sum + Buffer.byteLength(one), 0);
    expect(seen.filter((one) => one.loaded === one.total)).toEqual([{ loaded: total, total }]);
    expect(seen.map(({ loaded }) => loaded)).toEqual(seen.map(({ loaded }) => loaded).toSorted((a, b) => a - b));
    expect(seen.some((one) => one.loaded > 1000 && one.loaded < (one.total ?? 0))).toBe(true);
  });

  test("that is too large for memory is read from disk", async () => {
    const padding = hostArray("u8", [0], []);
    const large = file({ unused: { ...padding, shape: [17e6], data: new Uint8Array(17e6) }, a: A, b: B });
    expect(await resultWith(new URL(`${await serve({ large })}/large`))).toEqual(await expected(2));
  });

  test("is kept, unless it is wrong", async () => {
    const files: Record<string, string | Uint8Array> = { ...SHARDS, "two.safetensors": "<!doctype html>" };
    const [url, cache] = [new URL(`${await serve(files)}/index.json`), folderWith()("cache")];
    expect(await failureOf(loadWeights(url, { cache }))).toContain("two.safetensors: Expected a .npy");
    Object.assign(files, SHARDS);
    (await loadWeights(url, { cache })).dispose();
    for (const name of Object.keys(files)) delete files[name];

    using weights = await loadWeights(url, { cache });

    expect(await resultWith(weights)).toEqual(await expected(2));
    expect(readdirSync(`${cache}/downloads`)).toHaveLength(3);
  });

  test("that cannot be kept still loads, with a warning", async () => {
    const warnings: string[] = [];
    const options = {
      cache: folderWith({ taken: "a file" })("taken"),
      onWarning: ({ message }: Error) => warnings.push(message),
    };
    using weights = await loadWeights(new URL(`${await serve({ WHOLE })}/WHOLE`), options);
    expect(weights.arrays).toHaveLength(2);
    expect(warnings).toEqual([expect.stringContaining("WHOLE is not kept")]);
  });

  test.each([1000, 30e6])("of %i bytes that is cut names its file, and leaves none open", async (length) => {
    const server = createServer((request, response) => {
      response
        .writeHead(200, { "content-length": length })
        .write(WHOLE.subarray(0, 500), () => request.socket.destroy());
    });
    await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close());
    const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/cut.safetensors`);
    await expectFailureThatHoldsNothing(url, /^UNAVAILABLE: Cannot fetch .*cut\.safetensors/);
  });
});

test.each<[string, Record<string, string | Uint8Array>, RegExp]>([
  [
    "a missing shard",
    { "index.json": indexOf({ a: "one.safetensors", b: "three.safetensors" }) },
    /^NOT_FOUND: .*three\.safetensors/,
  ],
  [
    "a short shard",
    { "two.safetensors": SHARDS["two.safetensors"].subarray(0, 999) },
    /^DATA_LOSS: .*two\.safetensors: .*truncated/,
  ],
  [
    "an array in the wrong shard",
    { "index.json": indexOf({ a: "one.safetensors", b: "one.safetensors" }) },
    /^DATA_LOSS: .*one\.safetensors: expected the array "b", which .*index\.json puts there/,
  ],
  [
    "an index that is cut",
    { "index.json": SHARDS["index.json"].slice(0, 40) },
    /^DATA_LOSS: .*index\.json: The index of shards is damaged/,
  ],
  ["other JSON", { "index.json": '{"model_type": "llama"}' }, /^INVALID_ARGUMENT: .*index\.json: .*"weight_map"/],
  ["an index of nothing", { "index.json": indexOf({}) }, /^INVALID_ARGUMENT: .*index\.json: .*names no array/],
  [
    "a shard's name that is no Unicode",
    { "index.json": indexOf({ a: "\ud800" }) },
    /^INVALID_ARGUMENT: .*index\.json: weight_map\["a"\]/,
  ],
  [
    "a shard in another folder",
    { "index.json": indexOf({ a: "../one.safetensors" }) },
    /^INVALID_ARGUMENT: .*index\.json: weight_map\["a"\]/,
  ],
])("%s is an error that names the file, and leaves none open", async (_, changes, message) => {
  const files = { ...SHARDS, ...changes };
  const path = folderWith(files);
  for (const url of [pathToFileURL(path("index.json")), new URL(`${await serve(files)}/index.json`)])
    await expectFailureThatHoldsNothing(url, message);
});

test.each<[string, () => Uint8Array[], RegExp]>([
  ["a file that came before", () => [file({ a: A }), file({ a: A })], /is in weights\[0\] too/],
  ["a file that is cut", () => [file({ a: A }).slice(0, -5)], /truncated/],
])("an error that is kept does not keep %s", async (_, makeFiles, message) => {
  const fail = async () => {
    const files = makeFiles();
    return { error: await openArrays(files).catch((error) => error), held: new WeakRef(files[0].buffer) };
  };
  const { error, held } = await fail();

  await collectGarbage();

  expect(held.deref()?.byteLength).toBeUndefined();
  expect(error.message).toMatch(message);
});

test("two files of a list may not have one array, and an index needs its URL", async () => {
  expect(await failureOf(loadWeights([blobOf(WHOLE), blobOf(WHOLE)]))).toContain(
    'weights[1]: the array "a" is in weights[0] too',
  );
  expect(await failureOf(loadWeights(new Blob([SHARDS["index.json"]])))).toContain("Pass its own URL");
});

describe("buckets", () => {
  const weights = { a: A, b: B };

  test.each([[[8, 4]], [{ sizes: [4, 8], axes: { x: 0 } }]])(
    "%j pad the inputs and cut the results back",
    async (buckets) => {
      const fn = await compiled(programOf("?"), { backend: "cpu", weights, buckets });
      for (const [rows, padded] of [
        [3, 4],
        [4, 4],
        [5, 8],
        [9, 16],
      ]) {
        expect(await fn.run([rowsOf(rows)])).toEqual(await expected(rows));
        expect(fn.outputs[0].shape).toEqual([padded, WIDTH]);
      }
      expect(fn.runSync([rowsOf(7)])).toEqual(await expected(7));
      using y = (await fn.runOnDevice([rowsOf(6)]))[0];
      expect([await y.read()]).toEqual(await expected(6));
    },
  );

  test("pad an inner dimension", async () => {
    const text =
      "func.func @main(%x: tensor<2x?xi32>) -> tensor<2x?xi32> { %0 = stablehlo.negate %x : tensor<2x?xi32>\n return %0 : tensor<2x?xi32> }";
    const fn = await compiled(text, { backend: "cpu", buckets: [5] });
    expect(await fn.run([hostArray("s32", [2, 2], [1, 2, 3, 4])])).toEqual([
      hostArray("s32", [2, 2], [-1, -2, -3, -4]),
    ]);
  });

  test.each([
    [[], "expected a list of whole numbers"],
    [{ sizes: [4], axes: { x: 1 } }, "expected an open dimension of x, got 1"],
    [{ sizes: [4], axes: { y: 0 } }, "buckets.axes: expected the name of an argument (x)"],
  ])("%j are refused", async (buckets, message) => {
    expect(await failureOf(compiled(programOf("?"), { weights, buckets }))).toContain(message);
  });
});
