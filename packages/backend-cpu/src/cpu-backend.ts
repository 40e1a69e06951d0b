import { type Backend, type BackendDefinition, defineBackend, type Target } from "@hloom/compiler";
import { threadPipeline, threadTemplates } from "@hloom/compiler/threads";
import { engineHasFma } from "./device/engine-features.js";
import { ALIGNMENT, HEAP_BYTES } from "./device/heap.js";
import { MAX_KERNEL_ARGUMENTS, PLATFORM } from "./device/kernel-abi.js";
import { emitModule } from "./wasm/emit-module.js";

export interface CpuBackendOptions {
  /** Whether to fuse multiplies and adds, which takes relaxed SIMD. By default, whenever this engine has it. */
  readonly fma?: boolean;
}

/** Wasm does not say what it runs on, so the registers are x86-64's, which has the fewest, and the cache a common one. */
const wasmTarget = (fma: boolean): Target => ({
  platform: PLATFORM,
  // Well under the ABI's limit, since an op that cannot be split, such as a sort of many arrays, may pass it.
  limits: { maxKernelArguments: MAX_KERNEL_ARGUMENTS / 8, maxBufferBytes: HEAP_BYTES, alignment: ALIGNMENT },
  unsupportedTypes: [],
  vectorBytes: 16,
  minVectorBytes: 16,
  vectorRegisters: 16,
  cacheLineBytes: 64,
  cacheBytes: 1024 * 1024,
  maxTaskThreads: 1,
  argumentPassing: "addresses",
  features: { fma, wideVectors: true, narrowVectors: true },
});

/** The parts of `cpuBackend`, to read or to build another backend from. */
export const cpuDefinition = ({ fma = engineHasFma() }: CpuBackendOptions = {}): BackendDefinition => ({
  target: wasmTarget(fma),
  pipeline: threadPipeline,
  templates: threadTemplates,
  emitCode: (kernels, { features }) => emitModule(kernels, { fma: features.fma ?? false }),
});

export function cpuBackend(options?: CpuBackendOptions): Backend {
  return defineBackend(cpuDefinition(options));
}
