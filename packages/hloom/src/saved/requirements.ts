import type { GpuTarget } from "@hloom/backend-webgpu/device";
import { allThunks, type Device, type Executable, KERNEL_ABI_VERSION, KernelThunk } from "@hloom/runtime";
import type { SavedExecutable } from "@hloom/runtime/serialization";
import { isGpu } from "../gpu.js";

type Amounts = Record<string, number>;

/** A Wasm module whose one function is `f32x4.relaxed_madd`. The backend has a probe too, but it needs the emitter. */
const FMA_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 1, 123, 1, 123, 3, 2, 1, 0, 10, 13, 1, 11, 0, 32, 0, 32, 0, 32, 0, 253, 133,
  2, 11,
];

export const engineHasFma = (): boolean => WebAssembly.validate(Uint8Array.from(FMA_PROBE));

const gpuAmounts = ({ maxStorageBuffers, maxBindingBytes, subgroups }: GpuTarget): Amounts => ({
  maxStorageBuffersPerShaderStage: maxStorageBuffers,
  maxStorageBufferBindingSize: maxBindingBytes,
  subgroups: Number(subgroups),
});

/** What `executable` uses of `target`, for which it was compiled. A shader binds each allocation at most once. */
export function gpuRequirements({ prepare, main }: Executable, target: GpuTarget): Amounts {
  let [buffers, bytes] = [0, 0];
  for (const { allocations, thunks } of [...prepare, main]) {
    for (const { size } of allocations) bytes = Math.max(bytes, size);
    for (const thunk of allThunks(thunks)) {
      if (thunk instanceof KernelThunk)
        buffers = Math.max(buffers, new Set(thunk.args.map(({ allocation }) => allocation)).size);
    }
  }
  return gpuAmounts({
    ...target,
    maxStorageBuffers: Math.min(buffers, target.maxStorageBuffers),
    maxBindingBytes: bytes,
  });
}

/** Why the code in `saved` cannot run on `device`, if it cannot. */
export function obstacleTo(saved: SavedExecutable, device: Device): string | undefined {
  if (saved.platform !== device.platform) return `its code is for ${saved.platform}`;
  if (saved.kernelAbiVersion !== KERNEL_ABI_VERSION)
    return `its code has kernel ABI ${saved.kernelAbiVersion}, and this release runs ABI ${KERNEL_ABI_VERSION}`;
  const offered = new Map(Object.entries(isGpu(device) ? gpuAmounts(device.target) : { fma: Number(engineHasFma()) }));
  for (const [name, least] of Object.entries(saved.requirements)) {
    const amount = offered.get(name) ?? 0;
    if (amount >= least) continue;
    if (name === "fma")
      return "its code needs FMA (relaxed SIMD), which this engine lacks. A file saved with --no-fma runs on any engine";
    return amount > 0
      ? `its code needs a ${name} of ${least}, and this device has ${amount}`
      : `its code needs ${name}, which this device lacks`;
  }
  return undefined;
}
