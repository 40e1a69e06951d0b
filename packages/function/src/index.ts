export { type BoundProgram, bindProgram } from "./bound-program.js";
export { compileProgram, type UnreadProgram } from "./compile-program.js";
export type { CompiledFunction } from "./compiled-function.js";
export type { Variables } from "./graph/graph-program.js";
export {
  type CpuCode,
  type LoadedProgram,
  type Origin,
  type ProfiledRun,
  type Report,
  reportOf,
} from "./loaded-program.js";
export type { LoadWeightsOptions } from "./loaded-weights.js";
export type {
  BindOptions,
  Buckets,
  FunctionOptions,
  InputShapes,
  LoadedWeights,
  ProgramOptions,
  Weights,
} from "./options.js";
export { type Program, programOf, vjpOf } from "./program.js";
export type { BackendChoice, StaticProgram } from "./static-program.js";
export type { Workload } from "./workload.js";
