import { MAX_KERNEL_ARGUMENTS } from "@hloom/backend-cpu/threaded-device";
import { type Backend, type BackendDefinition, defineBackend, type Target } from "@hloom/compiler";
import { threadPipeline, threadTemplates } from "@hloom/compiler/threads";
import { NATIVE_PLATFORM } from "@hloom/runtime";
import { invalidArgument } from "@hloom/status";
import { encodeModule } from "./code-module.js";
import type { InstructionSet, Processor } from "./cpu-features.js";
import { nativeHost } from "./device/host.js";
import { ALIGNMENT } from "./device/native-heap.js";
import { emitModule } from "./emit-module.js";

export interface NativeBackendOptions {
  /** What to make code for. By default `hostProcessor()`. */
  readonly processor?: Processor;
}

/** 2³¹ elements of 16 bytes. */
const MAX_BUFFER_BYTES = 2 ** 35;

/** This machine's, held to AVX2 if `HLOOM_MAX_ISA` says so. Throws `UNAVAILABLE` where native code cannot run. */
export function hostProcessor(): Processor {
  const { processor } = nativeHost();
  const limit = process.env.HLOOM_MAX_ISA || "avx512";
  if (limit === "avx512") return processor;
  if (limit === "avx2") return { ...processor, instructionSets: ["avx2"] };
  throw invalidArgument(`HLOOM_MAX_ISA: expected "avx2" or "avx512", got ${JSON.stringify(limit)}`);
}

function nativeTarget({ instructionSets, cacheBytes }: Processor): Target {
  const hasAvx512 = instructionSets.includes("avx512");
  return {
    platform: NATIVE_PLATFORM,
    variant: instructionSets.join(" "),
    limits: { maxKernelArguments: MAX_KERNEL_ARGUMENTS / 8, maxBufferBytes: MAX_BUFFER_BYTES, alignment: ALIGNMENT },
    unsupportedTypes: [],
    vectorBytes: hasAvx512 ? 64 : 32,
    minVectorBytes: 16,
    vectorRegisters: hasAvx512 ? 32 : 16,
    sumRegisters: hasAvx512 ? 24 : 12,
    cacheLineBytes: 64,
    // Zen 5 reads one run fastest. Zen 3, which has no AVX-512, reads four about half as fast again as one.
    memoryStreams: hasAvx512 ? 1 : 4,
    cacheBytes,
    maxTaskThreads: 1,
    argumentPassing: "addresses",
    features: {
      fma: true,
      wideVectors: true,
      narrowVectors: true,
      halves: true,
      permutes: true,
      memoryOperands: true,
      masks: hasAvx512,
      integerDot: instructionSets.includes("avx512vnni"),
    },
  };
}

/** The parts of `nativeBackend`, to read or to build another backend from. */
export function nativeDefinition({ processor = hostProcessor() }: NativeBackendOptions = {}): BackendDefinition {
  const requires: readonly InstructionSet[] = processor.instructionSets;
  return {
    target: nativeTarget(processor),
    pipeline: threadPipeline,
    templates: threadTemplates,
    emitCode: (kernels) => encodeModule(emitModule(kernels, requires)),
  };
}

export function nativeBackend(options?: NativeBackendOptions): Backend {
  return defineBackend(nativeDefinition(options));
}
