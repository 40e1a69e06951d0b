import { decodeMessage, encodeMessage } from "@hloom/proto";
import { hloom as messages } from "@hloom/proto/executable";
import { KERNEL_ABI_VERSION } from "@hloom/runtime";
import { readSavedExecutable, type SerializeOptions, serializeExecutable } from "@hloom/runtime/serialization";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import { engineHasFma } from "../../backend-cpu/src/device/engine-features.js";
import { xxh32 } from "../../runtime/src/serialization/xxh32.js";
import { type CompiledFunction, compile, compileToBytes, hostArray, type SaveOptions, writeNpz } from "../src/index.js";
import { load } from "../src/runtime.js";
import {
  arraysOf,
  compiled,
  expectClose,
  f32,
  failureOf,
  fixture,
  fixturePath,
  fixtureUrl,
  folderWith,
  hloom,
  SUBTRACT,
  serve,
} from "./support.js";

const PROGRAM = fixtureUrl("saved/program.hlo");
const WEIGHTS = hostArray("f32", [4, 4], [...Array(16).keys()]);
const INPUTS = [f32(1, 2, 3, 4), hostArray("s32", [], [2]), hostArray("pred", [], [false])];
/** The squares of the weights times x are 50, 370, 1010 and 1970, which are halved twice and negated. */
const OUTPUTS = [f32(-12.5, -92.5, -252.5, -492.5), hostArray("c64", [3], [10, 0, -2, 2, -2, 0])];

const save = (options?: SaveOptions) => compileToBytes(PROGRAM, { constants: { 0: WEIGHTS }, ...options });
const includes = (file: Uint8Array, text: string) => Buffer.from(file).includes(text);

async function loaded(...args: Parameters<typeof load>): Promise<CompiledFunction> {
  const fn = await load(...args);
  onTestFinished(() => fn.dispose());
  return fn;
}

const WASM = { backend: "wasm" } as const;

async function expectRight(fn: CompiledFunction, origin: CompiledFunction["origin"]): Promise<void> {
  expect(fn.origin).toBe(origin);
  expect(fn.inputs.map(({ name }) => name)).toEqual(["x", "halvings", "keep_sign"]);
  expectClose(await fn.run(INPUTS), OUTPUTS);
}

function rewritten(file: Uint8Array, options: SerializeOptions): Uint8Array {
  const saved = readSavedExecutable(file);
  return serializeExecutable(saved.executable(), { ...saved, ...options });
}

function withKernelAbi(original: Uint8Array, kernelAbiVersion: number): Uint8Array {
  const file = original.slice();
  const view = new DataView(file.buffer);
  const header = file.subarray(28, 28 + view.getUint32(24, true));
  const fields = decodeMessage("header", messages.SavedExecutableProto, header);
  header.set(encodeMessage(messages.SavedExecutableProto, { ...fields, kernelAbiVersion }));
  view.setUint32(8, xxh32(file.subarray(12)), true);
  return file;
}

describe.each(["wasm", "webgpu"] as const)("on %s", (backend) => {
  if (backend === "webgpu") needsAdapter();

  test("a saved executable runs as it is, from either entry", async () => {
    const file = await save({ backend });
    await expectRight(await loaded(file), "file");
    await expectRight(await compiled(file, { backend }), "file");
  });

  test("one for the other backend is recompiled", async () => {
    const file = await save({ backend: backend === "wasm" ? "webgpu" : "cpu" });
    await expectRight(await compiled(file, { backend }), "compiler");
  });

  // Never make these files again. If this fails, either the reader broke or KERNEL_ABI_VERSION has to go up.
  test("a file of format version 1 gives the right numbers for ever", async () => {
    const file = fixture(`saved/format-1.${backend === "wasm" ? "cpu" : backend}.hloom`);
    for (const on of [backend, "cpu", "interpreter"] as const)
      expectClose(await (await compiled(file, { backend: on })).run(INPUTS), OUTPUTS);
    if (readSavedExecutable(file).kernelAbiVersion === KERNEL_ABI_VERSION)
      await expectRight(await loaded(file), "file");
    else expect(await failureOf(load(file))).toMatch(/^FAILED_PRECONDITION.*kernel ABI/);
  });

  test("code that needs more than the device has is refused by load, and recompiled by compile", async () => {
    const requirements = { maxStorageBuffersPerShaderStage: 1e6 };
    const file = rewritten(await save({ backend }), { requirements });
    expect(await failureOf(load(file))).toMatch(/^FAILED_PRECONDITION.*needs .*maxStorageBuffersPerShaderStage/);
    await expectRight(await compiled(file, { backend }), "compiler");
  });
});

test("code with FMA runs where the engine has it, and is otherwise refused or recompiled", async () => {
  const file = await save({ fma: true });
  await expectRight(await compiled(file, WASM), engineHasFma() ? "file" : "compiler");
  if (engineHasFma()) await expectRight(await loaded(file), "file");
  else expect(await failureOf(load(file))).toMatch(/^FAILED_PRECONDITION.*needs FMA.*without --fma/);
});

test("code with another kernel ABI is refused by load, and recompiled by compile", async () => {
  const file = withKernelAbi(await save(), 99);
  expect(await failureOf(load(file))).toMatch(/^FAILED_PRECONDITION.*kernel ABI 99/);
  await expectRight(await compiled(file, WASM), "compiler");
});

test("code from another release is run by load, and recompiled by compile", async () => {
  const file = rewritten(await save(), { producer: "hloom 1000.0.0" });
  await expectRight(await loaded(file), "file");
  await expectRight(await compiled(file, WASM), "compiler");
});

test("a file without its HLO runs, and says that it cannot be recompiled", async () => {
  const file = rewritten(await save(), { source: undefined, producer: "" });
  await expectRight(await compiled(file), "file");
  expect(await failureOf(compile(file, { backend: "interpreter" }))).toMatch(/^FAILED_PRECONDITION.*without its HLO/);
});

test("a file loads from a URL, and from bytes at an odd address", async () => {
  const file = await save();
  const url = new URL(`${await serve({ model: file })}/model`);
  await expectRight(await loaded(url), "file");
  await expectRight(await compiled(url, WASM), "file");
  const odd = Uint8Array.from([0, ...file]).subarray(1);
  await expectRight(await loaded(odd), "file");
  await expectRight(await compiled(odd, { backend: "interpreter" }), "compiler");
});

test.each([
  ["wasm", "file"],
  ["native", "compiler"],
  ["interpreter", "compiler"],
] as const)("a file's bytes may be reused once it is compiled for %s", async (backend, origin) => {
  const file = await save();
  const fn = await compiled(file, { backend });
  file.fill(0);
  await expectRight(fn, origin);
});

test("more inputs can be bound later, by their positions in the file", async () => {
  const fn = await compiled(await save(), { constants: { 1: INPUTS[1] } });
  expectClose(await fn.run([INPUTS[0], INPUTS[2]]), OUTPUTS);
});

test("an array in a tuple can be bound, and a donation beside it is kept", async () => {
  const source = `ENTRY main {
    pair = (f32[2], token[], (f32[2])) parameter(0)
    w = f32[2] get-tuple-element(pair), index=0
    inner = (f32[2]) get-tuple-element(pair), index=2
    x = f32[2] get-tuple-element(inner), index=0
    ROOT y = f32[2] subtract(x, w)
  }`;
  const file = await compileToBytes(source, { constants: { 0: f32(1, 2) }, donate: [1] });
  for (const fn of [await loaded(file), await compiled(rewritten(file, { producer: "" }))]) {
    const x = await fn.upload(f32(10, 10));
    expect(fn.inputs).toEqual([{ name: "pair{2,0}", dtype: "f32", shape: [2] }]);
    expect(await fn.run([x])).toEqual([f32(9, 8)]);
    expect(await failureOf(x.read())).toContain("donated");
  }
});

test("weights are stored once, whether they are bound or in the program", async () => {
  const side = 256;
  const weights = hostArray(
    "f32",
    [side, side],
    Array.from({ length: side * side }, (_, i) => i % 7),
  );
  const source = `ENTRY main {
    w = f32[${side},${side}] parameter(0)
    x = f32[8,${side}] parameter(1)
    ROOT y = f32[8,${side}] dot(x, w), lhs_contracting_dims={1}, rhs_contracting_dims={0}
  }`;
  const bound = await compileToBytes(source, { constants: { 0: weights } });
  for (const file of [bound, await compileToBytes(bound, { backend: "webgpu" })])
    expect(file.length / weights.data.byteLength).toBeCloseTo(1.1, 0.5);
});

test("source paths are kept unless they are stripped", async () => {
  expect(includes(await save(), "models/net.py")).toBe(true);
  const stripped = await save({ stripSourcePaths: true });
  expect(includes(stripped, "net.py")).toBe(false);
  await expectRight(await compiled(stripped, { backend: "interpreter" }), "compiler");
});

test("open dimensions must be fixed, and the names of inputs and outputs are kept", async () => {
  const [source, inputs] = [fixtureUrl("poly-mlp/program.mlir"), arraysOf("poly-mlp/inputs.npz")];
  expect(await failureOf(compileToBytes(source))).toMatch(/^INVALID_ARGUMENT.*needs fixed shapes.*inputShapes/);
  const inputShapes = inputs.map(({ shape }) => shape);
  const [fn, direct] = [
    await loaded(await compileToBytes(source, { inputShapes })),
    await compiled(source, { inputShapes, backend: "wasm" }),
  ];
  expect([fn.inputs, fn.outputs]).toEqual([direct.inputs, direct.outputs]);
  expect(fn.runSync(inputs)).toEqual(direct.runSync(inputs));
});

test("load says what is wrong with what it is given", async () => {
  const file = await save();
  expect(await failureOf(load(fixture("saved/program.hlo")))).toMatch(/^INVALID_ARGUMENT: Expected a saved executable/);
  expect(await failureOf(load("model.hloom" as unknown as URL))).toContain("bytes or a URL, got string");
  for (const open of [load, compile])
    expect(await failureOf(open(file.subarray(0, 900)))).toMatch(/^DATA_LOSS.*expected \d+ bytes, found 900/);
});

describe("hloom compile", () => {
  test("binds weights by name, and run and inspect take its file", async () => {
    const path = folderWith({
      "weights.npz": writeNpz(new Map([["weights", WEIGHTS]])),
      "in.npz": writeNpz(new Map(INPUTS.map((array, i) => [`arr_${i}`, array]))),
    });
    const flags = ["-o", path("m.hloom"), "--no-fma", "--strip-source-paths", "--constants", path("weights.npz")];
    expect(await hloom("compile", fixturePath("saved/program.hlo"), ...flags)).toMatchObject({ status: 0, stderr: "" });
    expect((await hloom("run", path("m.hloom"), "-i", path("in.npz"))).stdout).toContain(
      "[-12.5, -92.5, -252.5, -492.5]",
    );
    expect((await hloom("inspect", path("m.hloom"))).stdout).toMatch(/Saved executable[\s\S]*0 +x +f32\[4\]/);
  });

  test("refuses a weight that names no input", async () => {
    const path = folderWith({ program: SUBTRACT, "w.npz": writeNpz(new Map([["z", f32(1, 2)]])) });
    const { status, stderr } = await hloom("compile", path("program"), "-o", path("m"), "--constants", path("w.npz"));
    expect([status, stderr]).toEqual([1, expect.stringMatching(/z.*names no input/)]);
  });
});

test("by default a file needs no relaxed SIMD, even where the engine that saves it has that", async () => {
  const validate = vi.spyOn(WebAssembly, "validate").mockReturnValue(true);
  onTestFinished(() => validate.mockRestore());
  const [plain, fused] = [await save(), await save({ fma: true })].map(readSavedExecutable);
  expect([plain.requirements, fused.requirements]).toEqual([{ fma: 0 }, { fma: 1 }]);
  expect(plain.executable().code.bytes).toEqual(
    readSavedExecutable(await save({ fma: false })).executable().code.bytes,
  );
});

test("a file whose dispatches are cut asks for that, so that a release without it refuses the file", async () => {
  const requirementsFor = async (size: number) => {
    const product = `ENTRY main {
      x = f32[${size},${size}] parameter(0)
      ROOT y = f32[${size},${size}] dot(x, x), lhs_contracting_dims={1}, rhs_contracting_dims={0}
    }`;
    return readSavedExecutable(await compileToBytes(product, { backend: "webgpu" })).requirements;
  };
  expect(await requirementsFor(5000)).toMatchObject({ cutDispatches: 1 });
  expect(await requirementsFor(64)).not.toHaveProperty("cutDispatches");
});
