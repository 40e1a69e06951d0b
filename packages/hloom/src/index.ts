export { readArrays, writeNpy, writeNpz, writeSafetensors } from "@hloom/array-io";
export type {
  CompiledFunction,
  LoadedWeights,
  LoadWeightsOptions,
  Origin,
  ProfiledRun,
  Program,
  Report,
  Variables,
  Weights,
} from "@hloom/function";
export type { CustomCalls, HostRoutine, HostTensor } from "@hloom/linalg";
export type { ProfileEvent, ThunkProfile } from "@hloom/runtime";
export * from "./call-exports.js";
export { compile, compileToBytes, loadWeights } from "./compile.js";
export { convertToStableHlo } from "./convert.js";
export { type ProgramSource, readProgram } from "./frontends.js";
export { gpuBufferOf } from "./gpu-buffer.js";
export type { BackendName, CompileOptions, ConvertOptions, SaveOptions } from "./options.js";
