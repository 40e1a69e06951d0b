import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CpuDevice, cpuBackend } from "@hloom/backend-cpu";
import {
  type CompilationCacheOptions,
  registerXlaActivityListener,
  type XlaJitCompilationActivity,
} from "@hloom/cache";
import { LocalClient } from "@hloom/client";
import { FunctionLibraryDefinition, Graph, graphToFunctionDef, nodeDef, type XlaArgument } from "@hloom/tf2xla";
import { onTestFinished } from "vitest";
import { DeviceCompiler, DeviceExecutablePersistor, XlaDeviceCompilerClient } from "../src/index.js";

export const DEVICE_TYPE = "XLA_CPU_JIT";
export const cpuClient = (device = new CpuDevice()) => new LocalClient(cpuBackend(), [device]);

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "hloom-jit-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function createCompiler(client: LocalClient, folder = "", options?: CompilationCacheOptions): DeviceCompiler {
  const config = { persistentCacheDirectory: folder, disableStrictSignatureChecks: false, persistencePrefix: "xla" };
  const persistor = new DeviceExecutablePersistor(config, DEVICE_TYPE);
  const compiler = new DeviceCompiler(persistor, new XlaDeviceCompilerClient(client, { threads: 1 }), options);
  onTestFinished(() => compiler.dispose());
  return compiler;
}

/** A library whose `foo` applies `op` to two s32 arguments. */
export function optionsWithFoo(op = "Add") {
  const graph = new Graph([
    nodeDef("A", "_Arg", [], { T: "s32", index: 0 }),
    nodeDef("B", "_Arg", [], { T: "s32", index: 1 }),
    nodeDef("C", op, ["A", "B"], { T: "s32" }),
    nodeDef("D", "_Retval", ["C"], { T: "s32", index: 0 }),
  ]);
  const flibDef = new FunctionLibraryDefinition();
  flibDef.addFunctionDef(graphToFunctionDef(graph, "foo"));
  return { deviceType: DEVICE_TYPE, flibDef, graphDefVersion: 1882 };
}

export const sampleArgs = (size = 2): XlaArgument[] => [
  { kind: "parameter", type: "s32", shape: [size] },
  { kind: "parameter", type: "s32", shape: [size] },
];

/** Fills with the compilations of the rest of the test. */
export function listen(): XlaJitCompilationActivity[] {
  const history: XlaJitCompilationActivity[] = [];
  onTestFinished(
    registerXlaActivityListener((activity) => activity.kind === "jit-compilation" && history.push(activity)),
  );
  return history;
}
