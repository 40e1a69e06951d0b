import { HOST_FUNCTIONS } from "./host-functions.js";
import type { TaskRunner } from "./job-board.js";

export const PLATFORM = "cpu";
export const MAX_KERNEL_ARGUMENTS = 2048;

type KernelFunction = (task: number, args: number, scratch: number) => void;

export async function instantiateKernels(module: WebAssembly.Module, memory: WebAssembly.Memory): Promise<TaskRunner> {
  const { exports } = await WebAssembly.instantiate(module, { device: { memory }, host: HOST_FUNCTIONS });
  // The exports are named by number, and so come in order.
  const kernels = Object.values(exports) as KernelFunction[];
  return (kernel, first, end, args, scratch) => {
    for (let task = first; task < end; task++) kernels[kernel](task, args, scratch);
  };
}
