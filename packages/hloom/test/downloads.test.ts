import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { compile, compileToBytes, type Progress, writeNpz } from "../src/index.js";
import { load } from "../src/runtime.js";
import { compileInWorker } from "../src/worker.js";
import { compiled, f32, failureOf, fixture, folderWith, SUBTRACT } from "./support.js";

/** Serves `files`, and for `stalled` a body that never ends. */
async function server(files: Record<string, string | Uint8Array>, stalled?: string) {
  const requests: string[] = [];
  const controller = new AbortController();
  let hangUp = () => {};
  const hungUp = new Promise<void>((resolve) => {
    hangUp = resolve;
  });
  const http = createServer(({ url = "" }, response) => {
    const path = url.slice(1);
    requests.push(path);
    if (path !== stalled) return void response.writeHead(files[path] ? 200 : 404).end(files[path]);
    response.on("close", hangUp).writeHead(200, { "content-length": 100 });
    response.write("half", () => controller.abort());
  });
  await new Promise<void>((resolve) => http.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => http.close().closeAllConnections());
  const at = (path: string) => new URL(`http://127.0.0.1:${(http.address() as AddressInfo).port}/${path}`);
  return { at, requests, hungUp, signal: controller.signal };
}

test.each<[string, (url: URL, options: { signal: AbortSignal }) => Promise<unknown>]>([
  ["compile", compile],
  ["compile with a cache", (url, options) => compile(url, { ...options, cache: folderWith()("cache") })],
  ["compileToBytes", compileToBytes],
  ["compileInWorker", compileInWorker],
  ["load", load],
])("a signal stops the download of %s", async (_, get) => {
  const { at, signal, hungUp, requests } = await server({}, "program");
  expect(await failureOf(get(at("program"), { signal }))).toMatch(/^CANCELLED/);
  await hungUp;
  expect(requests).toEqual(["program"]);
});

const PATHS = ["saved_model.pb", "variables/variables.index", "variables/variables.data-00000-of-00001"];
const SAVED_MODEL = Object.fromEntries(
  PATHS.map((path) => [
    `model/${path}`,
    readFileSync(new URL(`../../tf2xla/test/fixtures/affine/${path}`, import.meta.url)),
  ]),
);

test.each(["model", "model/", "model/saved_model.pb"].flatMap((start) => PATHS.map((path) => [path, start])))(
  "a signal stops the download of %s, for the SavedModel at %s",
  async (path, start) => {
    const { at, signal, hungUp } = await server(SAVED_MODEL, `model/${path}`);
    expect(await failureOf(compile(at(start), { signal }))).toMatch(/^CANCELLED/);
    await hungUp;
  },
);

test.each([
  ["load", load],
  ["compile", compile],
])("%s reports the progress of a saved executable", async (_, get) => {
  const file = await compileToBytes(SUBTRACT);
  const seen: Progress[] = [];
  (await get((await server({ file })).at("file"), { onProgress: (progress) => seen.push(progress) })).dispose();
  expect(seen.filter(({ loaded, total }) => loaded === total)).toEqual([{ loaded: file.length, total: file.length }]);
  expect(seen.at(-1)?.total).toBe(file.length);
});

test("with weights, the progress is theirs alone", async () => {
  const weights = writeNpz(new Map([["y", f32(1, 2)]]));
  const { at } = await server({ program: SUBTRACT, weights });
  const ends: number[] = [];
  const onProgress = ({ loaded, total }: Progress) => loaded === total && ends.push(loaded);
  await compiled(at("program"), { weights: at("weights"), onProgress });
  expect(ends).toEqual([weights.length]);
});

test('a jax.export file that starts with "<" takes one request', async () => {
  // Offsets in a flatbuffer are relative, so only the first has to change when the rest moves along.
  const original = Buffer.from(fixture("tree/program.jaxexport"));
  const padding = Buffer.alloc((0x3c - original.readUInt32LE(0)) & 0xff);
  const file = Buffer.concat([original.subarray(0, 4), padding, original.subarray(4)]);
  file.writeUInt32LE(original.readUInt32LE(0) + padding.length);
  const { at, requests } = await server({ file });
  await compiled(at("file"));
  expect([file[0], requests]).toEqual([0x3c, ["file"]]);
});
