export * from "./device.js";
export { webgpuBackend } from "./webgpu-backend.js";
