/// <reference types="@webgpu/types" />
export {
  type AdapterDescription,
  describeAdapter,
  type RequestDeviceOptions,
  requestGpuDevice,
} from "./device/acquire.js";
export type { GpuCounters } from "./device/command-queue.js";
export { type GpuTarget, taskWorkOf } from "./device/kernel-abi.js";
export { gpuRequirements } from "./device/requirements.js";
export { WebGpuDevice, type WebGpuDeviceOptions } from "./device/webgpu-device.js";
