export { readArrays, writeNpy, writeNpz, writeSafetensors } from "@hloom/array-io";
export type { CustomCalls, HostRoutine, HostTensor } from "@hloom/linalg";
export { type DType, type HostArray, hostArray, readScalar } from "@hloom/shape";
export { HloomError, type StatusCode } from "@hloom/status";
export type { ArraySpec } from "./array-spec.js";
export type { Report } from "./backends.js";
export { type BackendName, type CompileOptions, compile } from "./compile.js";
export type { CompiledFunction } from "./compiled-function.js";
export type { ProgramSource } from "./frontends.js";
