/** TensorFlow's tests of DeviceCompiler, by their names, on the CPU and on WebGPU. */
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { requestGpuDevice, WebGpuDevice, webgpuBackend } from "@hloom/backend-webgpu";
import { DeviceCompilationProfiler, type DeviceCompileMode } from "@hloom/cache";
import { LocalClient } from "@hloom/client";
import { decodeMessage } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import { printText } from "@hloom/proto/text";
import { hostArray } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import { FunctionLibraryDefinition, nodeDef, type XlaArgument } from "@hloom/tf2xla";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { needsAdapter } from "../../../tools/config/gpu-test.mjs";
import {
  compileOptionsDebugString,
  type DeviceCompilation,
  type DeviceCompiler,
  deterministicProtoHash64,
  DeviceCompilationClusterSignature as Signature,
  xlaArgumentFromProto,
} from "../src/index.js";
import {
  cpuClient,
  createCompiler,
  DEVICE_TYPE,
  listen,
  optionsWithFoo,
  sampleArgs,
  scratchFolder,
} from "./support.js";

const fn = { name: "foo" };
const options = optionsWithFoo();
const s32 = (...values: number[]) => hostArray("s32", [values.length], values);

const compileFoo = (
  compiler: DeviceCompiler,
  mode: DeviceCompileMode = "strict",
  profiler = new DeviceCompilationProfiler(),
) => compiler.compileIfNeeded(options, fn, sampleArgs(), {}, mode, profiler);

async function expectAdds(compilation: DeviceCompilation | undefined): Promise<void> {
  expect(compilation?.compilationResult).toBeDefined();
  expect(await compilation?.executable.loaded.run([s32(1, 2), s32(10, 20)])).toEqual([s32(11, 22)]);
}

async function gpuClient(): Promise<LocalClient> {
  const device = new WebGpuDevice(await requestGpuDevice());
  return new LocalClient(webgpuBackend(device.target), [device]);
}

describe.each([
  ["cpu", cpuClient],
  ["webgpu", gpuClient],
])("on %s", (backend, openClient) => {
  if (backend === "webgpu") needsAdapter();
  let client: LocalClient;
  beforeEach(async () => {
    client ??= await openClient();
  });

  test("CompileStrictSuccess", async () => {
    await expectAdds(await compileFoo(createCompiler(client)));
  });

  test("CompileShouldCompileClusterFalse", async () => {
    const profiler = new DeviceCompilationProfiler();
    const shouldCompile = vi.spyOn(profiler, "shouldCompileCluster").mockReturnValue(false);
    expect(await compileFoo(createCompiler(client), "lazy", profiler)).toBeUndefined();
    expect(shouldCompile).toHaveBeenCalledExactlyOnceWith(fn, "lazy", 1);
  });

  test("CompileCacheHit", async () => {
    const compiler = createCompiler(client);
    const first = await compileFoo(compiler);
    await expectAdds(first);
    const second = await compileFoo(compiler);
    expect(second?.compilationResult).toBe(first?.compilationResult);
    expect(second?.executable).toBe(first?.executable);
  });

  test("CompileAsyncSuccess", async () => {
    const compiler = createCompiler(client);
    const profiler = new DeviceCompilationProfiler();
    const shouldCompile = vi.spyOn(profiler, "shouldCompileCluster").mockReturnValue(true);
    const register = vi.spyOn(profiler, "registerCompilation");
    const done = new Promise<void>((resolve) => register.mockImplementation(() => resolve()));

    expect(await compileFoo(compiler, "async", profiler)).toBeUndefined();
    const signature = Signature.build(fn, sampleArgs());
    expect(compiler.cache.lookup(signature)?.compileState).toBe("compiling");

    await done;
    const value = compiler.cache.lookup(signature);
    expect(value?.compileState).toBe("compiled");
    expect(value?.compilationResult).toBeDefined();
    expect(value?.executable).toBeDefined();
    expect(value?.error).toBeUndefined();
    expect(shouldCompile).toHaveBeenCalledExactlyOnceWith(fn, "async", 1);
    expect(register).toHaveBeenCalledExactlyOnceWith(expect.objectContaining(fn), expect.any(Number), false);
  });

  test("CompilePersistentCacheEnabled", async () => {
    const [folder, history] = [scratchFolder(), listen()];
    await expectAdds(await compileFoo(createCompiler(client, folder)));
    expect(history.splice(0)).toMatchObject([{ clusterName: "foo", compileCount: 1, usedPersistentCache: false }]);

    await expectAdds(await compileFoo(createCompiler(client, folder)));
    expect(history).toMatchObject([{ clusterName: "foo", compileCount: 1, usedPersistentCache: true }]);
  });

  test("CompileFailedToLoadFromPersistentCache", async () => {
    const folder = scratchFolder();
    await compileFoo(createCompiler(client, folder));
    const file = readdirSync(folder).find((name) => name.startsWith("xla__"));
    expect(file).toBeDefined();
    writeFileSync(join(folder, file as string), "Garbage.");

    const compiler = createCompiler(client, folder);
    await expect(compileFoo(compiler)).rejects.toMatchObject({ code: "DATA_LOSS" });
    expect(compiler.cache.executableCount).toBe(0);
  });

  test("CompileStrictPersistentCacheFailedToPersist", async () => {
    const compiler = createCompiler(client, scratchFolder());
    const persist = vi
      .spyOn(compiler.persistor, "tryToPersistExecutable")
      .mockRejectedValue(new HloomError("FAILED_PRECONDITION", "Random error."));
    await expect(compileFoo(compiler)).rejects.toMatchObject({
      code: "FAILED_PRECONDITION",
      message: expect.stringContaining("Random error."),
    });
    const signature = Signature.build(fn, sampleArgs());
    expect(persist.mock.calls.map((call) => call.slice(0, 2))).toEqual([[signature.hash(), signature.humanString()]]);
    expect(compiler.cache.executableCount).toBe(0);
  });

  test("CompileStrictDebugInformationDumpWorks", async () => {
    const dumpDir = scratchFolder();
    vi.stubEnv("TF_GRAPH_TO_HLO_COMPILER_DUMP_DIR", dumpDir);
    onTestFinished(() => void vi.unstubAllEnvs());
    await compileFoo(createCompiler(client));

    expect(readdirSync(dumpDir)).toHaveLength(1);
    const [subdir] = readdirSync(dumpDir);
    const files = readdirSync(join(dumpDir, subdir)).sort();
    expect(files).toEqual([expect.stringMatching(/\.pb$/), "options.pb"]);
    const [callBytes, optionsBytes] = files.map((file) => readFileSync(join(dumpDir, subdir, file)));

    const optionsProto = decodeMessage("options", tensorflow.TfGraphToHloCompilerOptions, optionsBytes);
    expect(`${deterministicProtoHash64(tensorflow.TfGraphToHloCompilerOptions, optionsProto)}`).toBe(subdir);
    expect(optionsProto.deviceType).toBe(options.deviceType);
    const [dumped, given] = [optionsProto.flibDef ?? {}, options.flibDef.toProto()].map((library) =>
      printText("tensorflow.FunctionDefLibrary", tensorflow.FunctionDefLibrary, library),
    );
    expect(dumped).toBe(given);
    expect(optionsProto.graphDefVersion).toBe(options.graphDefVersion);

    const call = decodeMessage("call", tensorflow.TfGraphToHloCompilerCompileCallArgs, callBytes);
    expect(call.compileOptions).toBe(compileOptionsDebugString({}));
    expect(call.function).toEqual(new tensorflow.NameAttrList(fn));
    expect(call.xlaArgs.map(xlaArgumentFromProto)).toEqual(sampleArgs());
  });

  test("CompileSingleOpSuccess", async () => {
    const node = nodeDef("identity_op", "Identity", ["input"], { T: "f32" });
    const constantValue = hostArray("f32", [1, 2], [6.9, 4.2]);
    const args: XlaArgument[] = [{ kind: "constant", type: "f32", shape: [1, 2], constantValue, initialized: true }];
    const compilation = await createCompiler(client).compileSingleOpIfNeeded(
      { deviceType: DEVICE_TYPE, flibDef: new FunctionLibraryDefinition() },
      args,
      {},
      node,
      new DeviceCompilationProfiler(),
    );
    expect(compilation?.compilationResult).toBeDefined();
    expect(await compilation?.executable.loaded.run([])).toEqual([constantValue]);
  });

  test("Finalize", async () => {
    const compiler = createCompiler(client);
    expect((await compileFoo(compiler))?.compilationResult.computation).toBeDefined();
    compiler.finalize();
    const after = await compileFoo(compiler);
    await expectAdds(after);
    expect(after?.compilationResult.computation).toBeUndefined();
  });
});
