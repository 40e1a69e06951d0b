import { readdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { registerXlaActivityListener, type XlaActivity } from "@hloom/cache";
import { compileProgram } from "@hloom/function";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { chooseBackend } from "../src/backends.js";
import { type CompileOptions, compile, readProgram, writeNpz } from "../src/index.js";
import { arraysOf, compiled, expectClose, f32, failureOf, fixtureUrl, folderWith, hloom, SUBTRACT } from "./support.js";

test.each([
  "mlp/program.hlo",
  "mlp/program.mlir",
  "mlp/program.pb",
  "export-platforms/program.jaxexport",
  "poly-mlp/program.mlir",
])("a second start of %s comes from the cache", async (name) => {
  const options = { backend: "cpu", cache: folderWith()("cache") } as const;
  const [inputs, expected] = ["inputs", "expected"].map((file) => arraysOf(`${name.split("/")[0]}/${file}.npz`));
  const [cold, warm] = [await compiled(fixtureUrl(name), options), await compiled(fixtureUrl(name), options)];
  for (const fn of [cold, warm]) expectClose(await fn.run(inputs), expected);
  expect([cold.origin, warm.origin]).toEqual(["compiler", "cache"]);
  expect([warm.inputs, warm.outputs]).toEqual([cold.inputs, cold.outputs]);
});

describe.each(["cpu", "webgpu"] as const)("on %s", (backend) => {
  if (backend === "webgpu") needsAdapter();

  test("other constants, donations or contents of a file miss", async () => {
    const path = folderWith({ program: SUBTRACT });
    const start = async (options: CompileOptions) => {
      const fn = await compiled(pathToFileURL(path("program")), { backend, cache: path("cache"), ...options });
      return [fn.origin, ...(await fn.run([f32(5, 5)]))[0].data];
    };
    expect(await start({ constants: { 1: f32(1, 2) } })).toEqual(["compiler", 4, 3]);
    expect(await start({ constants: { 1: f32(1, 2) } })).toEqual(["cache", 4, 3]);
    expect(await start({ constants: { 1: f32(1, 3) } })).toEqual(["compiler", 4, 2]);
    expect(await start({ constants: { 0: f32(1, 2) } })).toEqual(["compiler", -4, -3]);
    expect(await start({ constants: { 1: f32(1, 2) }, donate: [0] })).toEqual(["compiler", 4, 3]);
    writeFileSync(path("program"), SUBTRACT.replace("subtract(", "add("));
    expect(await start({ constants: { 1: f32(1, 2) } })).toEqual(["compiler", 6, 7]);
  });
});

test("a damaged entry gives one warning, and is replaced", async () => {
  const options = { backend: "cpu", cache: folderWith()("cache") } as const;
  await compiled(SUBTRACT, options);
  for (const name of readdirSync(options.cache)) truncateSync(join(options.cache, name), 300);
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const [again, warm] = [await compiled(SUBTRACT, options), await compiled(SUBTRACT, options)];
  expect([again.origin, warm.origin, warn.mock.calls.length]).toEqual(["compiler", "cache", 1]);
  expect(warm.runSync([f32(3, 4), f32(1, 1)])).toEqual([f32(2, 3)]);
});

test("bad options and programs are refused as they are without a cache", async () => {
  const cache = folderWith()("cache");
  expect(await failureOf(compile(SUBTRACT, { cache: true as unknown as string }))).toMatch(/^INVALID_ARGUMENT/);
  expect(await failureOf(compile(fixtureUrl("missing"), { cache }))).toMatch(/^NOT_FOUND/);
  expect(await failureOf(compile("Dear reader", { cache }))).toContain("is not a program");
});

test("--cache fills a folder, which hloom cache lists and clears", async () => {
  const path = folderWith({
    program: SUBTRACT,
    "in.npz": writeNpz(
      new Map([
        ["x", f32(3, 4)],
        ["y", f32(1, 1)],
      ]),
    ),
  });
  const flags = [path("program"), "-b", "cpu", "--cache", path("cache"), "-i", path("in.npz")];
  expect((await hloom("run", ...flags)).stdout).toContain("[2, 3]");
  expect((await hloom("bench", ...flags, "-n", "1")).stdout).toContain("from the cache");
  expect((await hloom("cache", "list", path("cache"))).stdout).toMatch(/subtract +(cpu|native)[\s\S]*\n1 executable, /);
  expect((await hloom("cache", "clear", path("cache"))).stdout).toMatch(/^removed 1 executable, /);
  expect((await hloom("cache", "list", path("cache"))).stdout).toBe("0 executables, 0 B");
});

test("a GraphDef is cached by its feeds and fetches, which the command takes too", async () => {
  const float = (key: string) => `attr { key: "${key}" value { type: DT_FLOAT } }`;
  const graph = `node { name: "x" op: "Placeholder" ${float("dtype")} attr { key: "shape" value { shape { dim { size: 2 } } } } }
    node { name: "minus" op: "Neg" input: "x" ${float("T")} }
    node { name: "square" op: "Square" input: "x" ${float("T")} }`;
  const path = folderWith({ graph, "in.npz": writeNpz(new Map([["x", f32(3, 4)]])) });
  const start = async (fetch: string) => {
    const fn = await compiled(graph, { backend: "cpu", cache: path("cache"), feeds: ["x"], fetches: [fetch] });
    return [fn.origin, ...fn.runSync([f32(3, 4)])[0].data];
  };
  expect([await start("minus"), await start("square"), await start("minus")]).toEqual([
    ["compiler", -3, -4],
    ["compiler", 9, 16],
    ["cache", -3, -4],
  ]);
  const { stdout } = await hloom(
    "run",
    path("graph"),
    "--feeds",
    "x",
    "--fetches",
    "square,minus",
    "-i",
    path("in.npz"),
  );
  expect(stdout).toMatch(/\[9, 16\][\s\S]*\[-3, -4\]/);
});

test("a function with open shapes tells the activity listeners of each compilation, once", async () => {
  const heard: XlaActivity[] = [];
  onTestFinished(registerXlaActivityListener((activity) => heard.push(activity)));
  const source = "module @same { func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> { return %x : tensor<?xf32> } }";
  const options = { backend: "cpu", cache: folderWith()("cache") } as const;
  const [cold, warm] = [await compiled(source, options), await compiled(source, options)];
  await Promise.all([cold.run([f32(1)]), cold.run([f32(2)])]);
  for (const fn of [cold, warm]) await fn.run([f32(1, 2)]);
  expect(heard).toMatchObject([
    { clusterName: "same", compileCount: 1, usedPersistentCache: false },
    { clusterName: "same", compileCount: 2, usedPersistentCache: false },
    { clusterName: "same", compileCount: 1, usedPersistentCache: true },
  ]);
});

test("a hit on the source reads no program", async () => {
  const options = { backend: "cpu", cache: folderWith()("cache") } as const;
  const read = vi.fn(() => readProgram(SUBTRACT));
  for (const _ of ["cold", "warm"]) {
    const key = { content: SUBTRACT, readerOptions: {} };
    (await compileProgram({ key, read }, await chooseBackend({}), options)).dispose();
  }
  expect(read).toHaveBeenCalledOnce();
});
