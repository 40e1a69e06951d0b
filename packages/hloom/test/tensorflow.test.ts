import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { type CompileOptions, compile, hostArray, type ProgramSource, type Progress } from "../src/index.js";
import { BACKENDS, compiled, f32, failureOf, folderWith, SUBTRACT, serve } from "./support.js";

const fixtureUrl = (path: string) => new URL(`../../tf2xla/test/fixtures/${path}`, import.meta.url);
const bytesAt = (path: string) => new Uint8Array(readFileSync(fixtureUrl(path)));
const float = (value: number) => hostArray("f32", [], [value]);
const int = (value: number) => hostArray("s32", [], [value]);

const PATHS = ["saved_model.pb", "variables/variables.index", "variables/variables.data-00000-of-00001"];
const FILES = PATHS.map((path) => [path, bytesAt(`affine/${path}`)] as const);
const served = (extra = {}, query = "") =>
  serve({ ...Object.fromEntries(FILES.map(([path, bytes]) => [`model/${path}${query}`, bytes])), ...extra });

test.each<[string, () => ProgramSource | Promise<ProgramSource>]>([
  ["its folder", () => fixtureUrl("affine")],
  ["its folder with a slash", () => fixtureUrl("affine/")],
  ["its saved_model.pb", () => fixtureUrl("affine/saved_model.pb")],
  ["its files", () => new Map(FILES)],
  ["a server that has no page for the folder", async () => new URL(`${await served()}/model`)],
  ["a server that lists the folder", async () => new URL(`${await served({ model: "<!doctype html>" })}/model`)],
  ["a server that wants a query", async () => new URL(`${await served({}, "?key=1")}/model/?key=1`)],
])("a SavedModel runs from %s, at the batch that it is given", async (_, source) => {
  const fn = await compiled(await source(), { backend: "cpu" });
  const outputs = await fn.run([float(10), hostArray("f32", [1, 3], [2, 2, 2])]);
  expect(outputs).toEqual([float(6), hostArray("f32", [1, 3], [12, 14, 16])]);
});

test.each(BACKENDS)("a frozen graph needs no options on %s", async (backend) => {
  const fn = await compiled(bytesAt("collatz.pb"), { backend });
  expect(await fn.run([int(27)])).toEqual([int(111)]);
});

const NEGATE = `\uFEFF# ROOT of all this: a placeholder of any rank\r
node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }\r
node { name: "y" op: "Neg" input: "x" attr { key: "T" value { type: DT_FLOAT } } }\r
`;

test("an input of unknown rank takes its shape from each run", async () => {
  const fn = await compiled(new TextEncoder().encode(NEGATE), { backend: "cpu" });
  expect([...(await fn.run([float(1)])), ...(await fn.run([f32(1, 2)]))]).toEqual([float(-1), f32(-1, -2)]);
});

test("a graph that a bundler has inlined runs from its data: URL", async () => {
  const fn = await compiled(
    new URL(`data:application/octet-stream;base64,${Buffer.from(bytesAt("collatz.pb")).toString("base64")}`),
    { backend: "cpu" },
  );
  expect(await fn.run([int(6)])).toEqual([int(8)]);
});

const latin1 = (text: string) => Uint8Array.from(text, (character) => character.charCodeAt(0));

test.each<[string, ProgramSource, CompileOptions, RegExp]>([
  ["a .keras file", latin1("PK\x03\x04\x14\0"), {}, /keras.saving.load_model\("model.keras"\).export\("saved_model"\)/],
  ["an .h5 file", latin1("\x89HDF\r\n\x1a\n\0"), {}, /keras.saving.load_model\("model.h5"\).*pip install tf-keras/s],
  ["a .tflite file", latin1("\x1c\0\0\0TFL3"), {}, /TensorFlow Lite.*tf.saved_model.save\(model/s],
  ["a saved_model.pb alone", FILES[0][1], {}, /NOT_FOUND.*Give the URL of its folder/],
  ["feeds that are no list", NEGATE, { feeds: "x" as never }, /feeds: expected a list of tensor names/],
  ["a signature for a GraphDef", NEGATE, { signature: "serve" }, /a GraphDef has no signatures/],
  ["fetches for HLO", SUBTRACT, { fetches: ["x"] }, /fetches: only a TensorFlow GraphDef or SavedModel,/],
])("%s is explained", async (_, source, options, message) => {
  expect(await failureOf(compile(source, options))).toMatch(message);
});

test("a folder says which file it lacks", async () => {
  expect(await failureOf(compile(pathToFileURL(folderWith()("."))))).toMatch(
    /must be a SavedModel, with a saved_model.pb/,
  );
  const path = folderWith({ "saved_model.pb": FILES[0][1] });
  expect(await failureOf(compile(pathToFileURL(path("."))))).toMatch(/^NOT_FOUND.*variables.index/);
});

test("a SavedModel's variables count towards its progress", async () => {
  const seen: Progress[] = [];
  await compiled(new URL(`${await served()}/model/`), { onProgress: (progress) => seen.push(progress) });
  const size = FILES.reduce((sum, [, bytes]) => sum + bytes.length, 0);
  expect(seen.filter(({ loaded, total }) => loaded === total)).toEqual([{ loaded: size, total: size }]);
});

test("a feed on an unknown op does not hide the other unknown ops", async () => {
  const graph = 'node { name: "a" op: "Decode" } node { name: "b" op: "Enhance" input: "a" }';
  expect(await failureOf(compile(graph, { feeds: ["a"], fetches: ["b"] }))).toMatch(
    /not implemented:\n {2}Enhance, at/,
  );
});

test("a cast saturates, and top_k puts +0 above -0", async () => {
  const graph = `${NEGATE}
    node { name: "k" op: "Placeholder" attr { key: "dtype" value { type: DT_INT32 } } }
    node { name: "top" op: "TopKV2" input: "x" input: "k" attr { key: "T" value { type: DT_FLOAT } } }
    node { name: "bytes" op: "Cast" input: "x"
           attr { key: "SrcT" value { type: DT_FLOAT } } attr { key: "DstT" value { type: DT_UINT8 } } }`;
  const fn = await compiled(graph, { backend: "cpu", fetches: ["top:1", "bytes"] });
  const [order, bytes] = await fn.run([f32(-0, 0, 300, -5), int(3)]);
  expect([order.data, bytes.data]).toEqual([Int32Array.of(2, 1, 0), Uint8Array.of(0, 0, 255, 0)]);
});
