import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { hostArray, readArrays, writeNpy, writeNpz } from "../src/index.js";
import {
  arraysOf,
  BACKENDS,
  expectClose,
  f32,
  fixture,
  fixturePath,
  folderWith,
  hloom,
  SUBTRACT,
  serve,
} from "./support.js";

const MLP = [fixturePath("mlp/program.hlo"), "--inputs", fixturePath("mlp/inputs.npz")];
const POLY = fixturePath("poly-mlp/program.mlir");
const written = (path: string) => readArrays(readFileSync(path));

test.each(BACKENDS.flatMap((backend) => ["npz", "npy", "safetensors"].map((extension) => [extension, backend])))(
  "run writes XLA's answer to a .%s file on %s",
  async (extension, backend) => {
    const path = folderWith({ [`out.${extension}`]: "an older result" });
    const result = await hloom(
      "run",
      ...MLP,
      "--out",
      path(`out.${extension}`),
      "--backend",
      backend,
      "--threads",
      "1",
    );
    expect(result).toEqual({ status: 0, stdout: "", stderr: "" });
    expect([...written(path(`out.${extension}`)).keys()]).toEqual(["arr_0"]);
    expectClose([...written(path(`out.${extension}`)).values()], arraysOf("mlp/expected.npz"));
    expect(readdirSync(path("."))).toEqual([`out.${extension}`]);
  },
);

test("run takes URLs, and open dimensions from the arrays", async () => {
  const base = await serve({ program: fixture("poly-mlp/program.mlir"), inputs: fixture("poly-mlp/inputs.npz") });
  const out = folderWith()("out.npz");
  await hloom("run", `${base}/program`, "--inputs", `${base}/inputs`, "--out", out);
  expectClose([...written(out).values()], arraysOf("poly-mlp/expected.npz"));
});

test("without --out, small arrays are printed in full and large ones summarised", async () => {
  const path = folderWith({
    program: `ENTRY main {
      matrix = f32[2,2] constant({{0.1, -0}, {nan, -inf}})
      flag = pred[] constant(true)
      z = c64[1] constant({(1, -2.5)})
      wide = s64[1] constant({9007199254740993})
      none = f32[0] constant({})
      ramp = s32[1000] iota(), iota_dimension=0
      ROOT all = tuple(matrix, flag, z, wide, none, ramp)
    }`,
  });
  expect((await hloom("run", path("program"))).stdout).toBe(`result{0}: f32[2,2]
  [[0.1, -0],
   [nan, -inf]]
result{1}: pred[]
  true
result{2}: c64[1]
  [1-2.5j]
result{3}: s64[1]
  [9007199254740993]
result{4}: f32[0]
  []
result{5}: s32[1000]
  min 0, max 999, mean 499.5
  [0, 1, 2, 3, 4, 5, ...]`);
});

test("a summary counts the NaNs and leaves them out of the rest", async () => {
  const x = hostArray(
    "f32",
    [200],
    Array.from({ length: 200 }, (_, i) => (i < 2 ? Number.NaN : i)),
  );
  const path = folderWith({ program: "ENTRY main { ROOT x = f32[200] parameter(0) }", "x.npy": writeNpy(x) });
  expect((await hloom("run", path("program"), "-i", path("x.npy"))).stdout).toContain(
    "min 2, max 199, mean 100.5, 2 nan",
  );
});

const PAIR = "ENTRY main { z = c128[] constant((1, 2))\n ROOT pair = tuple(z, z) }";

test.each([
  ["a syntax error", SUBTRACT.replace("subtract(", "subtract(("), "out.npz", /program: .*\^/s],
  ["missing inputs", SUBTRACT, "out.npz", /Pass them with --inputs/],
  ["two outputs for a .npy", PAIR, "out.npy", /holds one array, and the program gives 2/],
  ["a dtype that the format lacks", PAIR, "out.safetensors", /no dtype for c128/],
  ["an unknown extension", PAIR, "out.csv", /expected a name that ends in .npz/],
])("after %s, the old file is whole and no other is left", async (_, program, out, message) => {
  const path = folderWith({ program, [out]: "an older result" });
  const { status, stderr } = await hloom("run", path("program"), "--out", path(out));
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
  expect(readFileSync(path(out), "utf8")).toBe("an older result");
  expect(readdirSync(path(".")).sort()).toEqual([out, "program"]);
});

test("a place that cannot be written is named, and no temporary file is left", async () => {
  const path = folderWith();
  mkdirSync(path("folder.npz"));
  expect((await hloom("run", ...MLP, "--out", path("folder.npz"))).stderr).toMatch(/Cannot write .*folder.npz/);
  expect((await hloom("run", ...MLP, "--out", path("gone/out.npz"))).stderr).toMatch(/NOT_FOUND: Cannot write/);
  expect(readdirSync(path("."))).toEqual(["folder.npz"]);
});

test("inspect gives the signature, the ops, the FLOPs and the memory", async () => {
  const path = folderWith({
    program: `ENTRY main {
      a = f32[10,20] parameter(0)
      b = f32[20,30] parameter(1)
      ROOT c = f32[10,30] dot(a, b), lhs_contracting_dims={1}, rhs_contracting_dims={0}
    }`,
  });
  const lines = (await hloom("inspect", path("program"))).stdout
    .split("\n")
    .map((line) => line.trim().replace(/ +/g, " "));
  const facts = [
    "1 b f32[20,30]",
    "0 result f32[10,30]",
    "parameter 2",
    "dot 1",
    "arithmetic 12 kFLOP",
    "outputs 1.17 KiB",
  ];
  expect(lines).toEqual(expect.arrayContaining(facts));
});

test("inspect prints the optimised HLO, or the kernels", async () => {
  expect((await hloom("inspect", MLP[0], "--hlo")).stdout).toMatch(/^HloModule .* fusion\(/s);
  expect((await hloom("inspect", MLP[0], "--kernels")).stdout).toMatch(/^kernel /);
});

test("inspect shows open dimensions, and the rest once they are fixed", async () => {
  expect(await hloom("inspect", POLY)).toMatchObject({
    stdout: expect.stringContaining("f32[?,11]"),
    stderr: expect.stringContaining("--input-shapes"),
  });
  for (const shapes of [["4=3,11"], ["args[4]=3x11"], ["13", "11,13", "[5]", "(13, 5)", "3,11"]]) {
    expect((await hloom("inspect", POLY, "--input-shapes", ...shapes)).stdout).toMatch(/Outputs\n.*f32\[3,5\]/);
  }
});

test("bench generates inputs when it is given none", async () => {
  expect(await hloom("bench", POLY, "--runs", "3", "--input-shapes", "4=2,11")).toEqual({
    status: 0,
    stdout: expect.stringMatching(/compile +[\d.]+ ms\nfirst run +[\d.]+ ms\nmedian +[\d.]+ ms of 3 runs/),
    stderr: expect.stringContaining("generated"),
  });
});

test("bench takes the user's inputs", async () => {
  const path = folderWith({ program: SUBTRACT, "x.npy": writeNpy(f32(1, 2)), "y.npy": writeNpy(f32(1, 2)) });
  const result = await hloom(
    "bench",
    path("program"),
    "-n",
    "1",
    "-b",
    "interpreter",
    "-i",
    path("x.npy"),
    path("y.npy"),
  );
  expect(result).toEqual({ status: 0, stdout: expect.stringMatching(/^backend +interpreter/), stderr: "" });
});

test.each([
  [[], 2, /Usage: hloom/],
  [["run"], 2, /missing required argument 'program'/],
  [["run", ...MLP, "--threads", "two"], 2, /Expected a whole number/],
  [["inspect", POLY, "--input-shapes", "3;11"], 2, /Expected a shape such as/],
  [["inspect", POLY, "--input-shapes", "3,11"], 1, /a shape for each of the 5 inputs, got 1/],
  [["inspect", POLY, "--input-shapes", "image=3,11"], 1, /name or index of an input .* got "image"/],
  [["bench", POLY], 1, /Pass --input-shapes .*f32\[\?,11\]/s],
  [["run", ...MLP, "--backend", "tpu"], 1, /backend: expected/],
  [["run", fixturePath("gone.hlo")], 1, /^hloom: NOT_FOUND: Cannot read .*gone.hlo/],
  [["run", MLP[2]], 1, /inputs.npz: This looks like a zip archive/],
])("a wrong command line is explained (%#)", async (argv, status, message) => {
  expect(await hloom(...argv)).toEqual({ status, stdout: "", stderr: expect.stringMatching(message) });
});

test.each([
  ["compile t.hlo --out t.hlo", "t.hlo"],
  ["compile t.hlo --out link", "t.hlo"],
  ["compile t.hlo --weights w.npz --out w.npz", "w.npz"],
  ["compile t.hlo --constants w.npz --out w.npz", "w.npz"],
  ["compile model --out model/saved_model.pb", "model/saved_model.pb"],
  ["compile model/saved_model.pb --out model/variables/variables.index", "model/variables/variables.index"],
  ["types t.hlo --out t.hlo", "t.hlo"],
  ["run t.hlo --weights w.npz --inputs x.npy --out w.npz", "w.npz"],
  ["run t.hlo --weights w.npz --inputs x.npy --profile x.npy", "x.npy"],
  ["bench t.hlo --profile t.hlo", "t.hlo"],
])("hloom %s is refused, and leaves %s as it was", async (line, source) => {
  const path = folderWith({
    "t.hlo": SUBTRACT,
    "w.npz": writeNpz(new Map([["y", f32(1, 2)]])),
    "x.npy": writeNpy(f32(5, 5)),
  });
  symlinkSync(path("t.hlo"), path("link"));
  cpSync(new URL("../../tf2xla/test/fixtures/affine", import.meta.url), path("model"), { recursive: true });
  const before = readFileSync(path(source));
  const [command, ...rest] = line.split(" ");
  const { status, stderr } = await hloom(command, ...rest.map((word) => (word.startsWith("--") ? word : path(word))));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/INVALID_ARGUMENT: --\w+: .* would be lost/)]);
  expect(readFileSync(path(source))).toEqual(before);
});

test("the results of a run may replace its inputs", async () => {
  const path = folderWith({
    "t.hlo": SUBTRACT,
    "w.npz": writeNpz(new Map([["y", f32(1, 2)]])),
    "x.npy": writeNpy(f32(5, 5)),
  });
  await hloom("run", path("t.hlo"), "--weights", path("w.npz"), "--inputs", path("x.npy"), "--out", path("x.npy"));
  expect([...written(path("x.npy")).values()]).toEqual([f32(4, 3)]);
});

test("a saved executable may be compiled again in place", async () => {
  const path = folderWith({ "t.hlo": SUBTRACT });
  await hloom("compile", path("t.hlo"), "--fma", "--out", path("t.hloom"));
  expect(await hloom("compile", path("t.hloom"), "--out", path("t.hloom"))).toMatchObject({ status: 0 });
  expect((await hloom("inspect", path("t.hloom"))).stdout).not.toContain("fma");
});
