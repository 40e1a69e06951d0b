// The entry `hloom/runtime`. Nothing that it imports may reach the compiler.
import { readUrl } from "@hloom/array-io/url";
import { type CompiledFunction, loadSaved } from "@hloom/function/runtime";
import { readSavedExecutable } from "@hloom/runtime/serialization";
import { invalidArgument } from "@hloom/status";
import { sharedCpuDevice } from "./cpu.js";
import { checkOptions, LOAD_OPTIONS, type LoadOptions } from "./options.js";

export type { CustomCalls, HostRoutine, HostTensor } from "@hloom/linalg";
export * from "./call-exports.js";
export { gpuBufferOf } from "./gpu-buffer.js";
export type { CompiledFunction, LoadOptions };

async function bytesFrom(source: Uint8Array | ArrayBuffer | URL, options: LoadOptions): Promise<Uint8Array> {
  if (source instanceof URL) return readUrl(source, options);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  throw invalidArgument(
    `Expected a saved executable as bytes or a URL, got ${source === null ? "null" : typeof source}.`,
  );
}

/** Loads what `hloom compile` or `compileToBytes` saved. Where its code cannot run, that is `FAILED_PRECONDITION`. */
export async function load(
  source: Uint8Array | ArrayBuffer | URL,
  options: LoadOptions = {},
): Promise<CompiledFunction> {
  checkOptions("load", LOAD_OPTIONS, options);
  const saved = readSavedExecutable(await bytesFrom(source, options));
  const device = saved.platform === "webgpu" ? await (await import("./gpu.js")).openGpu(options) : sharedCpuDevice();
  return loadSaved(saved, device, options);
}
