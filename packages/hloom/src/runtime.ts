// The entry `hloom/runtime`. Nothing that it imports may reach the compiler.
import { type Device, LoadedExecutable } from "@hloom/runtime";
import { readSavedExecutable } from "@hloom/runtime/serialization";
import { HloomError, invalidArgument } from "@hloom/status";
import { readUrl } from "#read-url";
import { specOf } from "./array-spec.js";
import { checkLoadOptions, type LoadOptions } from "./check-options.js";
import { type CompiledFunction, Fn } from "./compiled-function.js";
import { sharedCpuDevice } from "./cpu.js";
import { openGpu } from "./gpu.js";
import { instanceOf } from "./instance.js";
import { obstacleTo } from "./saved/requirements.js";

export type { CustomCalls, HostRoutine, HostTensor } from "@hloom/linalg";
export { type DeviceArray, type Profile, profileToTrace } from "@hloom/runtime";
export { type DType, type HostArray, hostArray, readScalar } from "@hloom/shape";
export { HloomError, type StatusCode } from "@hloom/status";
export type { ArraySpec } from "./array-spec.js";
export { gpuBufferOf } from "./gpu.js";
export type { Threads } from "./threads.js";
export * from "./tree/exports.js";
export type { CompiledFunction, LoadOptions };

async function bytesFrom(source: Uint8Array | ArrayBuffer | URL): Promise<Uint8Array> {
  if (source instanceof URL) return readUrl(source);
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
  checkLoadOptions(options);
  const saved = readSavedExecutable(await bytesFrom(source));
  const backend = saved.platform === "webgpu" ? "webgpu" : "cpu";
  const device: Device = backend === "webgpu" ? await openGpu(options) : sharedCpuDevice();
  const obstacle = obstacleTo(saved, device);
  if (obstacle) {
    throw new HloomError(
      "FAILED_PRECONDITION",
      `Cannot load ${saved.name}: ${obstacle}. Save it again, or pass it to compile() from "hloom", which recompiles it.`,
    );
  }
  const { threads, customCalls, signal } = options;
  const loaded = await LoadedExecutable.load(saved.executable(), device, {
    threads,
    customCalls,
    signal,
    dropHostConstants: true,
  });
  const place = { backend, device } as const;
  return new Fn(place, saved.inputs.map(specOf), [], instanceOf(place, loaded, "file", threads));
}
