import { describe, expect, test } from "vitest";
import { type CompileOptions, compile, hostArray, writeNpy, writeSafetensors } from "../src/index.js";
import { BACKENDS, compiled, f32, failureOf, fixture, SUBTRACT } from "./support.js";

const encode = (text: string) => new TextEncoder().encode(text);
const latin1 = (name: string) => Buffer.from(fixture(name)).toString("latin1");

test("a syntax error gives line, column and the line with a caret", async () => {
  const lines = (await failureOf(compile(SUBTRACT.replace("x.1, y.1", "x.1; y.1")))).split("\n");
  expect(lines[0]).toMatch(/^INVALID_ARGUMENT: .*line 6, column 40/i);
  expect(lines[1][lines[2].indexOf("^")]).toBe(";");
});

test("a shape error names the instruction and both shapes", async () => {
  const failure = await failureOf(compile(SUBTRACT.replace("y.1 = f32[2]", "y.1 = f32[3]")));
  expect(failure).toMatch(/^INVALID_ARGUMENT: .*difference.*f32\[2\].*f32\[3\]/s);
});

test("elided constants are refused, with how to export them whole", async () => {
  const failure = await failureOf(compile(SUBTRACT.replace("parameter(1)", "constant({...})")));
  expect(failure).toMatch(/^INVALID_ARGUMENT: .*left out.*as_text.*xla_dump_large_constants/s);
});

describe.each(BACKENDS)("on %s", (backend) => {
  test.each([
    [[f32(1, 2)], "Expected 2 arguments (x.1: f32[2], y.1: f32[2]), got 1."],
    [[f32(1, 2), f32(1)], "Argument 1 (y.1): expected f32[2], got f32[1]."],
    [[hostArray("f64", [2], [1, 2]), f32(1, 2)], "Argument 0 (x.1): expected f32[2], got f64[2]. Convert it to f32."],
    [
      [{ ...f32(1), shape: [2] }, f32(1, 2)],
      "Argument 0 (x.1): expected the data of f32[2] as Float32Array(2), got Float32Array(1).",
    ],
  ])("a wrong input is named, with what was expected and given (%#)", async (inputs, message) => {
    const fn = await compiled(SUBTRACT, { backend });
    expect(await failureOf(fn.run(inputs))).toBe(`INVALID_ARGUMENT: ${message}`);
    expect(await fn.run([f32(5, 7), f32(1, 2)])).toEqual([f32(4, 5)]);
  });

  test("all unknown custom calls are listed at compile time, with the Python line", async () => {
    const text = `ENTRY main {
      x = f32[2] parameter(0)
      a = f32[2] custom-call(x), custom_call_target="first", metadata={source_file="model.py" source_line=12}
      ROOT b = f32[2] custom-call(a), custom_call_target="second"
    }`;
    expect(await failureOf(compile(text, { backend }))).toMatch(/^UNIMPLEMENTED: .*"first".*model.py:12.*"second"/s);
  });
});

const TARGETS = ["missing", "given", "Sharding", "lapack_spotrf_ffi"];
const UNKNOWN = {
  "HLO text": `ENTRY main {
    x = f32[2] parameter(0)
    a = f32[2] frobnicate(x), metadata={source_file="model.py" source_line=3}
    b = f32[2] defenestrate(a)
    ${TARGETS.map((target, i) => `c${i} = f32[2] custom-call(b), custom_call_target="${target}"`).join("\n")}
  }`,
  StableHLO: `func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
    %a = "stablehlo.frobnicate"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("model.py":3:1)
    %b = "stablehlo.defenestrate"(%a) : (tensor<2xf32>) -> tensor<2xf32>
    ${TARGETS.map((target, i) => `%c${i} = stablehlo.custom_call @${target}(%b) : (tensor<2xf32>) -> tensor<2xf32>`).join("\n")}
    return %c0 : tensor<2xf32>
  }`,
};

test.each(Object.entries(UNKNOWN))("unknown ops and custom calls of %s are in one error", async (_, text) => {
  const failure = await failureOf(compile(text, { customCalls: { given: () => {} } }));
  expect(failure).toMatch(/^UNIMPLEMENTED: .*frobnicate.*model.py:3.*defenestrate.*custom call "missing"/s);
  expect(failure).not.toMatch(/given|Sharding|lapack/);
});

test("unknown ops and custom calls of a proto are in one error", async () => {
  const { parseHlo } = await import("@hloom/hlo");
  const { encodeHloModule } = await import("@hloom/hlo/proto");
  const module = parseHlo(`ENTRY main {
    x = f32[2] parameter(0)
    a = f32[2] negate(x)
    ROOT b = f32[2] custom-call(a), custom_call_target="missing"
  }`);
  const edited = Buffer.from(encodeHloModule(module)).toString("latin1").replace("negate", "nugate");
  expect(await failureOf(compile(Buffer.from(edited, "latin1")))).toMatch(/^UNIMPLEMENTED: .*nugate.*"missing"/s);
});

test.each([
  ["a NumPy .npy array", writeNpy(f32(1))],
  ["a zip archive", fixture("mlp/inputs.npz")],
  ["a .safetensors file", writeSafetensors(new Map([["x", f32(1)]]))],
  ["an HTML page", encode("<!DOCTYPE html><title>Sign in</title>")],
  ["a Git LFS pointer", encode("version https://git-lfs.github.com/spec/v1\noid sha256:0\n")],
  ["JSON", encode('{"layers": []}')],
  ["a jaxpr", encode("{ lambda ; a:f32[]. let b:f32[] = sin a in (b,) }")],
  ["an ONNX model", Uint8Array.of(0x08, 0x07, 0x12, 0x02, 0x74, 0x66, 0x3a, 0x00)],
  ["binary data", Uint8Array.of(1, 2, 3, 4, 5)],
  ["empty", new Uint8Array()],
])("a file that is %s says so, and which formats are read", async (kind, bytes) => {
  const failure = await failureOf(compile(bytes));
  expect(failure).toContain(kind);
  expect(failure).toMatch(/^INVALID_ARGUMENT: .*hloom reads HLO text, StableHLO/);
});

test("a file's name in place of the program gets a hint", async () => {
  expect(await failureOf(compile("models/mlp.hlo"))).toContain("to read a file, pass its URL");
});

test.each([
  "mlp/program.hlo",
  "mlp/program.mlir",
  "mlp/program.pb",
  "export-bytecode-cnn/program.mlirbc",
  "export-platforms/program.jaxexport",
])("%s is refused wherever it is cut", async (name) => {
  const bytes = fixture(name);
  for (let twentieth = 1; twentieth < 20; twentieth++) {
    const cut = bytes.subarray(0, Math.floor((bytes.length * twentieth) / 20));
    expect(await failureOf(compile(cut))).toMatch(/^(INVALID_ARGUMENT|DATA_LOSS): /);
  }
});

test.each(["mlp/program.pb", "export-bytecode-cnn/program.mlirbc", "export-platforms/program.jaxexport"])(
  "half of %s is said to be truncated",
  async (name) => {
    const bytes = fixture(name);
    expect(await failureOf(compile(bytes.subarray(0, bytes.length >> 1)))).toMatch(/truncated|cut short/);
  },
);

test("bytecode of a newer StableHLO says so", async () => {
  const newer = latin1("export-bytecode-cnn/program.mlirbc").replace("StableHLO_v1.", "StableHLO_v9.");
  expect(await failureOf(compile(Buffer.from(newer, "latin1")))).toMatch(/^UNIMPLEMENTED: .*v9.*newer than/);
});

test.each([
  [{ backend: "tpu" }, /backend: expected .* got "tpu"/],
  [{ threads: 0 }, /threads: expected a whole number of 1 or more, got 0/],
  [{ inputShapes: [[2]] }, /inputShapes: expected a shape for each of the program's 2 inputs, got 1/],
  [{ inputShapes: [[2], [3]] }, /Input 1 \(y.1\): expected a shape that fits f32\[2\], got \[3\]/],
  [{ constants: { 2: f32(1, 2) } }, /Constant 2: expected the index of one of the program's 2 inputs/],
  [{ constants: { 1: f32(1) } }, /Constant 1 \(y.1\): expected f32\[2\], got f32\[1\]/],
  [{ customCalls: { scale: 2 } }, /customCalls.scale: expected a function, got 2/],
  [null, /options: expected an object, got null/],
])("a wrong option is named (%#)", async (options, message) => {
  expect(await failureOf(compile(SUBTRACT, options as CompileOptions))).toMatch(message);
});
