export { readArrays, writeNpy, writeNpz, writeSafetensors } from "@hloom/array-io";
export type { CustomCalls, HostRoutine, HostTensor } from "@hloom/linalg";
export {
  type DeviceArray,
  type Profile,
  type ProfileEvent,
  profileToTrace,
  type StopOptions,
  type ThunkProfile,
} from "@hloom/runtime";
export { type DType, type HostArray, hostArray, readScalar } from "@hloom/shape";
export { HloomError, type StatusCode } from "@hloom/status";
export type { ArraySpec } from "./array-spec.js";
export { type BackendName, type CompileOptions, compile, compileToBytes, type SaveOptions } from "./compile.js";
export type { CompiledFunction } from "./compiled-function.js";
export { type Program, type ProgramSource, readProgram } from "./frontends.js";
export { gpuBufferOf } from "./gpu.js";
export type { Origin, ProfiledRun, Report } from "./instance.js";
export type { Threads } from "./threads.js";
export * from "./tree/exports.js";
export type { Progress, Weights } from "./weights/options.js";
