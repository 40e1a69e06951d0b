import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { compileToBytes } from "../src/index.js";
import { load } from "../src/runtime.js";
import { compiled, f32, failureOf, folderWith, hloom, SUBTRACT } from "./support.js";

const INPUTS = [f32(5, 7), f32(1, 2)];
const OPEN = `func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %y = stablehlo.negate %x : tensor<?xf32>
  return %y : tensor<?xf32>
}`;

test.each([
  ["auto", "cpu", "native"],
  ["cpu", "cpu", "native"],
  ["native", "native", "native"],
  ["wasm", "wasm", "wasm"],
] as const)('"%s" is called "%s", and runs %s code', async (backend, name, kind) => {
  const [fixed, open] = [await compiled(SUBTRACT, { backend }), await compiled(OPEN, { backend })];
  expect(open.backend).toBe(name);
  expect([await fixed.run(INPUTS), await open.run([f32(1)])]).toEqual([[f32(4, 5)], [f32(-1)]]);
  for (const fn of [fixed, open])
    expect([fn.backend, fn.report().code]).toEqual([name, { kind, reason: expect.stringMatching(/\w\.$/) }]);
});

test("a saved executable holds Wasm, from whose HLO compile makes native code", async () => {
  expect(await failureOf(compileToBytes(SUBTRACT, { backend: "native" as never }))).toMatch(/for a saved executable/);
  const file = await compileToBytes(SUBTRACT);
  const [asSaved, recompiled] = [await load(file), await compiled(file)];
  expect([asSaved, recompiled].map((fn) => [fn.origin, fn.report().code?.kind])).toEqual([
    ["file", "wasm"],
    ["compiler", "native"],
  ]);
  asSaved.dispose();
});

test("arrays pass between Wasm and native code with no wait, donated ones too", async () => {
  const wasm = await compiled(SUBTRACT, { backend: "wasm", donate: [0] });
  const native = await compiled(SUBTRACT, { backend: "native", donate: [0] });
  for (const [from, to] of [
    [wasm, native],
    [native, wasm],
  ]) {
    const [x, y] = await Promise.all(INPUTS.map((input) => from.upload(input)));
    expect(to.runSync([x, y])).toEqual([f32(4, 5)]);
    await expect(x.read()).rejects.toThrow("donated");
    expect(await y.read()).toEqual(INPUTS[1]);
    y.dispose();
  }
});

test("each kind of code has its own entry in the cache", async () => {
  const cache = folderWith()("cache");
  const origins: string[] = [];
  for (const backend of ["native", "wasm", "cpu", "wasm"] as const) {
    const fn = await compiled(SUBTRACT, { backend, cache });
    expect(await fn.run(INPUTS)).toEqual([f32(4, 5)]);
    origins.push(fn.origin);
  }
  expect(origins).toEqual(["compiler", "compiler", "cache", "cache"]);
  const entries = readdirSync(cache).map((name) => readFileSync(`${cache}/${name}`, "latin1"));
  expect(entries.filter((entry) => entry.includes('"requires":["avx2"'))).toHaveLength(1);
});

test("the command line pins one, and says which it would take", async () => {
  const program = folderWith({ "subtract.hlo": SUBTRACT })("subtract.hlo");
  const checked = await hloom("check", program, "--backend", "native", "--against", "wasm");
  expect(checked.stdout).toContain("native and wasm agree");
  const { cpu } = JSON.parse((await hloom("devices", "--json")).stdout);
  expect(cpu).toMatchObject({ code: "native", reason: expect.stringContaining("AVX") });
});

test.each([
  ["without koffi", 'Module._resolveFilename = hiding(Module._resolveFilename, "koffi");', /"koffi" did not load/],
  ["where executable memory is refused", "Module._load = refusing(Module._load);", /refuses executable memory/],
  ["on another processor", 'Object.defineProperty(process, "arch", { value: "arm64" });', /this is linux on arm64/],
])("%s, cpu is Wasm without a word, and native says why it cannot be", (_, sabotage, reason) => {
  const script = `import Module from "node:module";
    const hiding = (resolve, hidden) => (name, ...rest) => resolve(name === hidden ? "no-such-package" : name, ...rest);
    const refusing = (load) => (path, ...rest) => {
      const koffi = load(path, ...rest);
      if (!/koffi.index/.test(path)) return koffi;
      const symbols = koffi.load(null);
      const func = (signature) => {
        const call = symbols.func(signature);
        return signature.includes("mprotect") ? (...args) => (args[2] & 4 ? -1 : call(...args)) : call;
      };
      return { ...koffi, load: () => ({ func }) };
    };
    ${sabotage}
    const { compile } = await import(${JSON.stringify(new URL("../dist/index.js", import.meta.url))});
    const fn = await compile("ENTRY main { x = f32[] parameter(0)  ROOT y = f32[] sqrt(x) }");
    const refusal = await compile("ENTRY main { ROOT x = f32[] parameter(0) }", { backend: "native" }).catch((e) => e);
    console.log(JSON.stringify([(await fn.call([9])).data[0], fn.backend, fn.report().code, refusal.code, refusal.message]));`;
  const { stdout, stderr } = spawnSync(process.execPath, [folderWith({ "main.mjs": script })("main.mjs")], {
    encoding: "utf8",
  });
  const why = expect.stringMatching(reason);
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toEqual([3, "cpu", { kind: "wasm", reason: why }, "UNAVAILABLE", why]);
});
