export { type CpuBackendOptions, cpuBackend, cpuDefinition } from "./cpu-backend.js";
export * from "./device.js";
