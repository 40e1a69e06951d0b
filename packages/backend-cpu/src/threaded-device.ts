// The entry `@hloom/backend-cpu/threaded-device`: what a device needs to run another kind of code on the same threads.
export { freeAddressSpace } from "#address-space";
export type { TaskRunner } from "./device/job-board.js";
export { MAX_KERNEL_ARGUMENTS } from "./device/kernel-abi.js";
export { ThreadedDevice } from "./device/threaded-device.js";
export type { LoadedKernels, WorkerSetup } from "./device/worker-pool.js";
