import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { compile, compileToBytes, HloomError, readProgram } from "../src/index.js";
import { load } from "../src/runtime.js";
import { compileInWorker } from "../src/worker.js";
import { compiled, f32, failureOf, folderWith, SUBTRACT } from "./support.js";

const SAME = "func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> { return %x : tensor<?xf32> }";

type Get = (options: object) => Promise<{ dispose(): void } | Uint8Array>;

async function warningsOf(get: Get, options: object): Promise<string[]> {
  const warnings: HloomError[] = [];
  const result = await get({ ...options, onWarning: (warning: HloomError) => warnings.push(warning) });
  if ("dispose" in result) result.dispose();
  for (const warning of warnings) expect(warning).toBeInstanceOf(HloomError);
  return warnings.map(({ message }) => message);
}

const GETS: Record<string, Get> = {
  compile: (options) => compile(SUBTRACT, options),
  compileInWorker: (options) => compileInWorker(SUBTRACT, options),
  compileToBytes: (options) => compileToBytes(SUBTRACT, options),
  load: async (options) => load(await compileToBytes(SUBTRACT), options),
};

test.each(Object.keys(GETS))("%s warns once of an unknown option, and names the nearest", async (name) => {
  expect(await warningsOf(GETS[name], { onprogres: () => {}, unset: undefined })).toEqual([
    `${name} has no option "onprogres", and ignores it. Did you mean "onProgress"?`,
  ]);
});

test("each misspelt option gets its own advice, and one like no other gets the list", async () => {
  expect(await warningsOf(GETS.compile, { weight: {}, thread: 1, zzz: 1 })).toEqual([
    expect.stringMatching(/"weight".*"weights"\?$/),
    expect.stringMatching(/"thread".*"threads"\?$/),
    expect.stringMatching(/"zzz".*It takes customCalls, .*cacheMaxBytes\.$/),
  ]);
  expect(await warningsOf(GETS.load, { weights: {} })).toEqual([
    expect.stringMatching(/^load has no option "weights"/),
  ]);
});

test("without onWarning a warning goes to the console, and the program runs", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const fn = await compiled(SUBTRACT, { thread: 1 } as object);
  expect(await fn.run([f32(3, 4), f32(1, 1)])).toEqual([f32(2, 3)]);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/^hloom: compile has no option "thread"/)]]);
  expect(await failureOf(compile(SUBTRACT, { onWarning: true } as object))).toMatch(/onWarning: expected a function/);
});

test.each(["compile", "compileInWorker"])("%s gives the cache's warnings to onWarning", async (name) => {
  const cache = folderWith()("cache");
  await warningsOf(GETS[name], { cache });
  for (const entry of readdirSync(cache)) truncateSync(join(cache, entry), 300);
  expect(await warningsOf(GETS[name], { cache })).toEqual([expect.stringMatching(/^Replacing the damaged entry/)]);
});

test("TensorFlow's warnings go to onWarning", async () => {
  const model = new URL("../../tf2xla/test/fixtures/affine", import.meta.url);
  const warnings: string[] = [];
  const program = await readProgram(model, {
    signature: "count_odd",
    onWarning: ({ message }) => warnings.push(message),
  });
  program.toHlo([[]]);
  expect(warnings).toEqual([expect.stringMatching(/count_odd writes to/)]);
});

test("a function in a worker goes on warning as it compiles for new shapes", async () => {
  const warnings: string[] = [];
  const fn = await compileInWorker(SAME, {
    cache: folderWith()("cache"),
    cacheMaxBytes: 1,
    onWarning: ({ message }) => warnings.push(message),
  });
  onTestFinished(() => fn.dispose());
  await fn.run([f32(1)]);
  expect(warnings).toEqual([expect.stringContaining("is not cached")]);
});

test.each([compile, compileInWorker])("a listener that throws fails the run that warned", async (get) => {
  const onWarning = (warning: HloomError) => {
    throw warning;
  };
  const fn = await get(SAME, { cache: folderWith()("cache"), cacheMaxBytes: 1, onWarning });
  onTestFinished(() => fn.dispose());
  expect(await failureOf(fn.run([f32(1)]))).toContain("is not cached");
});
