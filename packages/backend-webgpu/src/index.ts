export * from "./device.js";
export { webgpuBackend, webgpuDefinition } from "./webgpu-backend.js";
