import { allThunks, type Executable, KernelThunk } from "@hloom/runtime";
import type { GpuTarget } from "./kernel-abi.js";
import { decodeKernels } from "./kernel-abi.js";

type Amounts = Record<string, number>;

/** Under the names that a saved executable has for them. */
export const amountsOf = ({ maxStorageBuffers, maxBindingBytes, subgroups }: GpuTarget): Amounts => ({
  maxStorageBuffersPerShaderStage: maxStorageBuffers,
  maxStorageBufferBindingSize: maxBindingBytes,
  subgroups: Number(subgroups),
});

/** What `executable` uses of `target`, for which it was compiled. A shader binds each allocation at most once. */
export function gpuRequirements({ prepare, main, code }: Executable, target: GpuTarget): Amounts {
  let [buffers, bytes] = [0, 0];
  for (const { allocations, thunks } of [...prepare, main]) {
    for (const { size } of allocations) bytes = Math.max(bytes, size);
    for (const thunk of allThunks(thunks)) {
      if (thunk instanceof KernelThunk)
        buffers = Math.max(buffers, new Set(thunk.args.map(({ allocation }) => allocation)).size);
    }
  }
  const amounts = amountsOf({
    ...target,
    maxStorageBuffers: Math.min(buffers, target.maxStorageBuffers),
    maxBindingBytes: bytes,
  });
  // A release that knows no cut dispatches refuses the file by this, and does not run a part of a kernel.
  const isCut = decodeKernels(code.bytes).some(({ tasksPerDispatch }) => tasksPerDispatch !== undefined);
  return isCut ? { ...amounts, cutDispatches: 1 } : amounts;
}
