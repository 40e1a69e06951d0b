export { CpuDevice, type CpuDeviceOptions } from "./device/cpu-device.js";
