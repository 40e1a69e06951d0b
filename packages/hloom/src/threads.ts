import { CpuDevice, type ThreadPlan } from "@hloom/backend-cpu/device";
import type { Device, KernelCode } from "@hloom/runtime";

/** How many threads run a function's kernels, the caller's included, and why. */
export interface Threads extends Omit<ThreadPlan, "reason"> {
  readonly reason: ThreadPlan["reason"] | "backend";
}

export const threadsOf = (device: Device | undefined, code: KernelCode, requested: number | undefined): Threads =>
  device instanceof CpuDevice
    ? device.planThreads(code, requested)
    : { count: 1, reason: "backend", detail: "Only the cpu backend uses threads." };
