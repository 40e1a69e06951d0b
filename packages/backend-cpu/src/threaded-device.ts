// The entry `@hloom/backend-cpu/threaded-device`: what a device needs to run another kind of code on the same threads.
import { freeAddressSpace as addressSpaceLeft } from "#address-space";

export type { TaskRunner } from "./device/job-board.js";
export { MAX_KERNEL_ARGUMENTS } from "./device/kernel-abi.js";
export { ThreadedDevice } from "./device/threaded-device.js";
export type { LoadedKernels, WorkerSetup } from "./device/worker-pool.js";

// Typed here, as the published types cannot refer to a private import.
export const freeAddressSpace: () => number = addressSpaceLeft;
