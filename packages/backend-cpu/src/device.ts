export { CpuDevice, type CpuDeviceOptions } from "./device/cpu-device.js";
export type { ThreadPlan } from "./device/thread-plan.js";
