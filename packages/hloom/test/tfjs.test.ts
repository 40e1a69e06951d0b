import { mkdirSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { compile, hostArray, type ProgramSource, type Progress, writeNpy } from "../src/index.js";
import { compiled, failureOf, folderWith, hloom, serve } from "./support.js";

const MODEL = new URL("../../tf2xla/test/fixtures/tfjs/model.json", import.meta.url);
const NAMES = ["model.json", "group1-shard1of2.bin", "group1-shard2of2.bin"];
const FILES = NAMES.map((name) => [name, new Uint8Array(readFileSync(new URL(name, MODEL)))] as const);
const TEXT = readFileSync(MODEL, "utf8");

const X = hostArray("f32", [1, 2, 2, 1], [1, -1, 2, 0]);
/** As TF.js gives them. */
const MAP = hostArray("f32", [1, 2, 2, 2], [-0.125, 1.5, 2.5, -1.25, -0.5, 3.5, 1, -0.25]);
const SCORES = hostArray("f32", [1, 2], [12.875, 23.5]);

const withFile = (name: string, contents: string | Uint8Array) =>
  new Map([...FILES, [name, typeof contents === "string" ? new TextEncoder().encode(contents) : contents]]);
const edited = (from: string | RegExp, to: string) => withFile("model.json", TEXT.replace(from, to));

test.each<[string, () => ProgramSource]>([
  ["its URL", () => MODEL],
  ["its files", () => new Map(FILES)],
  ["a dropped folder", () => new Map(FILES.map(([name, bytes]) => [`web model/${name}`, new Blob([bytes])]))],
  [
    "JSON as an editor saves it",
    () => withFile("model.json", `\uFEFF${JSON.stringify(JSON.parse(TEXT), null, 2).replaceAll("\n", "\r\n")}`),
  ],
])("a graph model runs from %s, by the keys of its signature", async (_, source) => {
  const fn = await compiled(source(), { backend: "cpu" });
  expect(await fn.call({ x: X })).toEqual({ map: MAP, scores: SCORES });
});

test("fetches are tensors or keys", async () => {
  const fn = await compiled(MODEL, { backend: "cpu", fetches: ["scores", "features:0"] });
  expect(await fn.run([X])).toEqual([SCORES, MAP]);
});

test("its files are one download, each asked for with the query", async () => {
  const base = await serve(Object.fromEntries(FILES.map(([name, bytes]) => [`${name}?key=1`, bytes])));
  const seen: Progress[] = [];
  await compiled(new URL(`${base}/model.json?key=1`), { onProgress: (progress) => seen.push(progress) });
  const size = FILES.reduce((sum, [, bytes]) => sum + bytes.length, 0);
  expect(seen.filter(({ loaded, total }) => loaded === total)).toEqual([{ loaded: size, total: size }]);
  expect(seen.at(-1)?.total).toBe(size);
});

test("the cache notices other weights beside the same JSON", async () => {
  const options = {
    cache: folderWith()("cache"),
    backend: "cpu",
    inputShapes: [X.shape],
    fetches: ["scores"],
  } as const;
  const shifted = FILES[2][1].slice();
  shifted.fill(0, -8);
  const results = [];
  for (const last of [FILES[2][1], shifted]) {
    const path = folderWith({ ...Object.fromEntries(FILES), [NAMES[2]]: last });
    results.push(...(await (await compiled(pathToFileURL(path("model.json")), options)).run([X])));
  }
  expect(results).toEqual([SCORES, hostArray("f32", [1, 2], [2.875, 3.5])]);
});

test("the command line runs one, and does not write over its shards", async () => {
  const path = folderWith({ ...Object.fromEntries(FILES), "x.npy": writeNpy(X) });
  const { stdout } = await hloom("run", fileURLToPath(MODEL), "--inputs", path("x.npy"), "--json");
  expect(JSON.parse(stdout).outputs[1]).toMatchObject({ name: "scores", values: [[12.875, 23.5]] });
  expect((await hloom("compile", path("model.json"), "--out", path(NAMES[1]))).stderr).toMatch(/would be lost/);
});

test.each<[string, ProgramSource, RegExp]>([
  ["JSON alone", TEXT, /^NOT_FOUND: A model.json alone has no weights/],
  ["a missing shard", new Map(FILES.slice(0, 2)), /^NOT_FOUND.*group1-shard2of2.bin/],
  ["a short shard", withFile(NAMES[2], FILES[2][1].subarray(0, -1)), /^DATA_LOSS: The weight 'shift\/by'.*truncated/],
  ["a page for a shard", withFile(NAMES[2], "<html>".repeat(9)), /^DATA_LOSS.*expected 34 bytes, found 64/],
  [
    "a shard elsewhere",
    edited(NAMES[1], "../other.bin"),
    /paths\[0\]: expected the name of a file in the model's folder/,
  ],
  ["cut JSON", withFile("model.json", TEXT.slice(0, -9)), /^DATA_LOSS: The TF.js model's JSON is damaged/],
  [
    "a constant with no weight",
    edited('"name":"bias","shape"', '"name":"other","shape"'),
    /'bias' is not among the weights/,
  ],
  [
    "a wrong field",
    edited('"i":"2"', '"i":"two"'),
    /node\[\d+\].attr.num_args.i: expected a whole number, found "two"/,
  ],
  [
    "a layers model",
    '{"format": "layers-model", "modelTopology": {"model_config": {}}}',
    /layers model.*--input_format=tfjs_layers_model --output_format=tfjs_graph_model/,
  ],
])("%s is explained", async (_, source, message) => {
  expect(await failureOf(compile(source))).toMatch(message);
});

/** The model with one more output, `found`, from a table that its `modelInitializer` fills. */
function withTable(table: object, inputs: object = {}) {
  const json = JSON.parse(TEXT);
  const int = { type: "DT_INT32" };
  json.modelInitializer = { node: [] };
  json.modelTopology.node.push(
    { name: "table", ...table },
    { name: "id", op: "Placeholder", attr: { dtype: int } },
    { name: "found", op: "LookupTableFindV2", input: ["table", "id", "id"], attr: { Tin: int, Tout: int } },
  );
  Object.assign(json.signature.inputs, { id: { name: "id:0" } }, inputs);
  json.signature.outputs.found = { name: "found:0" };
  return withFile("model.json", JSON.stringify(json));
}

test.each([
  [
    "TensorFlow 1",
    withTable({ op: "HashTableV2", attr: { key_dtype: { type: "DT_INT32" }, value_dtype: { type: "DT_INT32" } } }),
  ],
  [
    "TensorFlow 2",
    withTable({ op: "Placeholder", attr: { dtype: { type: "DT_RESOURCE" } } }, { table: { name: "table:0" } }),
  ],
])("a modelInitializer from %s is refused by name, unless no fetch needs it", async (_, source) => {
  expect(await failureOf(compile(source))).toMatch(/^UNIMPLEMENTED.*'table'.*modelInitializer/);
  expect(await (await compiled(source, { backend: "cpu", fetches: ["scores"] })).run([X])).toEqual([SCORES]);
});

test("a folder says what to give in its place", async () => {
  const versions = folderWith();
  for (const name of ["2", "10"]) mkdirSync(versions(name));
  expect(await failureOf(compile(pathToFileURL(versions("."))))).toMatch(/numbered versions.*its folder 10\./);
  expect(await failureOf(compile(new URL(".", MODEL)))).toMatch(/give its model.json/);
});
