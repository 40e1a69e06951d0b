export { type CpuBackendOptions, cpuBackend } from "./cpu-backend.js";
export * from "./device.js";
