import { HOST_FUNCTIONS } from "./host-functions.js";

export const PLATFORM = "cpu";
export const MAX_KERNEL_ARGUMENTS = 2048;

/** Runs one task. `args` is the address of a table of buffer addresses, and `scratch` that of the thread's own memory. */
export type KernelFunction = (task: number, args: number, scratch: number) => void;

export async function instantiateKernels(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
): Promise<KernelFunction[]> {
  const { exports } = await WebAssembly.instantiate(module, { device: { memory }, host: HOST_FUNCTIONS });
  // The exports are named by number, and so come in order.
  return Object.values(exports) as KernelFunction[];
}
