export { CpuDevice, type CpuDeviceOptions, type ThreadPlan } from "./device/cpu-device.js";
