/** These run the built package in a process of its own, as a user does. */
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { fixtureUrl, folderWith } from "./support.js";

const BIN = fileURLToPath(new URL("../bin/hloom.js", import.meta.url));
const ENTRY = new URL("../dist/index.js", import.meta.url);

/** Large enough to be split over threads. Each element of the product is 512. */
const PRODUCT = `ENTRY main {
  x = f32[512,512] parameter(0)
  ROOT y = f32[512,512] dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={0}
}`;

function node(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8", timeout: 45_000 });
  return { status, stdout, stderr };
}

test("a process that has used two threads exits by itself, even without dispose", () => {
  const path = folderWith({
    "main.mjs": `import { compile } from ${JSON.stringify(ENTRY)};
      let workers = 0;
      process.on("worker", () => workers++);
      const fn = await compile(${JSON.stringify(PRODUCT)}, { backend: "cpu", threads: 2 });
      const [y] = await fn.run([{ dtype: "f32", shape: [512, 512], data: new Float32Array(512 * 512).fill(1) }]);
      process.on("exit", () => console.log(workers, y.data.every((value) => value === 512)));`,
  });
  expect(node(path("main.mjs"))).toEqual({ status: 0, stdout: "1 true\n", stderr: "" });
});

test("the command exits with 0 after work on two threads", () => {
  const result = node(BIN, "bench", folderWith({ program: PRODUCT })("program"), "--threads", "2", "--runs", "1");
  expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining("median") });
});

test("the command prints an error without a stack trace, and exits with 1", () => {
  const path = folderWith({ program: "Dear reader" });
  expect(node(BIN, "run", path("program"))).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^hloom: INVALID_ARGUMENT: [^\n]*is not a program[^\n]*\n$/),
  });
});

test("the command knows its version", () => {
  expect(node(BIN, "--version")).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+/) });
});

test("a saved executable gives the same bits in a new process, which loads no compiler", () => {
  const [program, inputs] = ["program.hlo", "inputs.npz"].map((name) =>
    JSON.stringify(fixtureUrl(`model-cnn/${name}`)),
  );
  const print = `console.log(fn.runSync(inputs).map(({ data }) => new Uint32Array(data.buffer)).join());`;
  const path = folderWith({
    "save.mjs": `import { readFileSync, writeFileSync } from "node:fs";
      import { serialize } from "node:v8";
      import { compile, compileToBytes, readArrays } from ${JSON.stringify(ENTRY)};
      const inputs = [...readArrays(readFileSync(new URL(${inputs}))).values()];
      writeFileSync(new URL("inputs", import.meta.url), serialize(inputs));
      writeFileSync(new URL("model.hloom", import.meta.url), await compileToBytes(new URL(${program})));
      const fn = await compile(new URL(${program}), { backend: "wasm" });
      ${print}`,
    "hooks.mjs": `export function resolve(specifier, context, next) {
        if (/^@hloom\\/(compiler|hlo|linalg|backend-webgpu)/.test(specifier)) throw new Error(specifier);
        return next(specifier, context);
      }`,
    "load.mjs": `import { readFileSync } from "node:fs";
      import { register } from "node:module";
      import { deserialize } from "node:v8";
      register("./hooks.mjs", import.meta.url);
      const { load } = await import(${JSON.stringify(new URL("runtime.js", ENTRY))});
      const inputs = deserialize(readFileSync(new URL("inputs", import.meta.url)));
      const fn = await load(new URL("model.hloom", import.meta.url));
      ${print}`,
  });
  const direct = node(path("save.mjs"));
  expect(direct).toEqual({ status: 0, stdout: expect.stringMatching(/^(\d+,){9}\d+\n$/), stderr: "" });
  expect(node(path("load.mjs"))).toEqual(direct);
});
