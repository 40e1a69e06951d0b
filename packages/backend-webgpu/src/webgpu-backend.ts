import { type Backend, type BackendDefinition, defineBackend, type Target } from "@hloom/compiler";
import { workgroupPipeline, workgroupTemplates } from "@hloom/compiler/workgroups";
import { encodeKernels, type GpuTarget, PLATFORM } from "./device/kernel-abi.js";
import { emitShader } from "./wgsl/emit-shader.js";

/** Offsets come from a table and not from bindings, so arrays need only be aligned to one of these. */
const MEMORY_TRANSACTION_BYTES = 128;

/** Its threads and shared memory are WebGPU's default limits, which every device has. */
const wgslTarget = ({ maxStorageBuffers, maxBindingBytes, subgroups }: GpuTarget): Target => ({
  platform: PLATFORM,
  limits: {
    maxKernelArguments: maxStorageBuffers,
    maxBufferBytes: maxBindingBytes,
    alignment: MEMORY_TRANSACTION_BYTES,
    reuseDelay: 128,
  },
  unsupportedTypes: ["f64", "c128"],
  vectorBytes: 0,
  minVectorBytes: 0,
  vectorRegisters: 0,
  cacheLineBytes: MEMORY_TRANSACTION_BYTES,
  cacheBytes: 16 * 1024,
  maxTaskThreads: 256,
  argumentPassing: "bindings",
  features: { subgroups, storageBarriers: true },
});

/** The parts of `webgpuBackend`, to read or to build another backend from. */
export const webgpuDefinition = (gpu: GpuTarget): BackendDefinition => ({
  target: wgslTarget(gpu),
  pipeline: workgroupPipeline,
  templates: workgroupTemplates,
  emitCode: (kernels) => encodeKernels(kernels.map(emitShader)),
});

export function webgpuBackend(gpu: GpuTarget): Backend {
  return defineBackend(webgpuDefinition(gpu));
}
