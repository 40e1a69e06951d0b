export { xlaArgumentFromProto, xlaArgumentToProto } from "./argument-proto.js";
export { type StaticData, XlaCompiledCpuFunction } from "./compiled-cpu-function.js";
export { type CompilerClientOptions, type DeviceCompilerOptions, XlaDeviceCompilerClient } from "./compiler-client.js";
export { compileOptionsDebugString } from "./debug-dump.js";
export { deterministicProtoHash64 } from "./deterministic.js";
export { type CachedCompilationResult, type DeviceCompilation, DeviceCompiler } from "./device-compiler.js";
export { type JitCompileOptions, XlaJitCompiledCpuFunction } from "./jit-compiled-cpu-function.js";
export { DeviceExecutablePersistor, type PersistorConfig } from "./persistor.js";
export { DeviceCompilationClusterSignature } from "./signature.js";
