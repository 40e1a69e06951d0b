import type { DType } from "@hloom/shape";

export interface BackendLimits {
  /** The most buffers that one kernel may read and write. */
  readonly maxKernelArguments: number;
  /** The size of the largest buffer. The arena is cut into buffers of at most this. */
  readonly maxBufferBytes: number;
  /** Of each temporary within the arena. */
  readonly alignment: number;
  /** The instructions for which a small temporary's place stays unused, so that kernels near each other stay independent. */
  readonly reuseDelay?: number;
}

/** What a target has beyond the plain loop IR. One that is left out is absent. */
export interface TargetFeatures {
  /** `mulAdd` rounds once. */
  readonly fma?: boolean;
  /** Vectors of f64 and i64. */
  readonly wideVectors?: boolean;
  /** Vectors that keep 8- and 16-bit integers at their own width. */
  readonly narrowVectors?: boolean;
  /** Conversions between f16 and f32. */
  readonly halves?: boolean;
  /** Loads and stores of only some of a vector's lanes, so that it can have any number of them. */
  readonly masks?: boolean;
  /** Sums of products of 8-bit integers in one instruction. */
  readonly integerDot?: boolean;
  /** Any order of the 32-bit lanes of the widest vector, by positions in another. */
  readonly permutes?: boolean;
  /** An instruction can read a vector from memory, so that a loop's constants need no registers. */
  readonly memoryOperands?: boolean;
  /** Sums over the threads of a subgroup. */
  readonly subgroups?: boolean;
  /** Barriers that order a workgroup's stores to arguments, and that may depend on a `uniform` value. */
  readonly storageBarriers?: boolean;
}

/** The machine that code is made for, as plain JSON. Two backends with equal targets must give the same code. */
export interface Target {
  /** Matches the `platform` of the devices that can run the code. */
  readonly platform: string;
  /** Tells this from another backend for the same machine, whose passes, templates or emitter differ. */
  readonly variant?: string;
  readonly limits: BackendLimits;
  /** A program that needs one of these is refused. */
  readonly unsupportedTypes: readonly DType[];
  /** The size of the widest vector, a power of two; 0 where a thread computes on scalars. */
  readonly vectorBytes: number;
  /** Of the narrowest. Each power of two between the two exists too. */
  readonly minVectorBytes: number;
  readonly vectorRegisters: number;
  /** How many of them the sums of a product's tile may take. By default half. */
  readonly sumRegisters?: number;
  /** The unit in which memory is fetched. */
  readonly cacheLineBytes: number;
  /** How many runs of memory a core must read at once to get its bandwidth. By default one. */
  readonly memoryStreams?: number;
  /** The cache that one task can count on: a core's L2, or a workgroup's shared memory. */
  readonly cacheBytes: number;
  /** The most threads that can run one task together. */
  readonly maxTaskThreads: number;
  /** Whether a kernel is handed an address for each argument, or binds whole allocations and so must know which are the same. */
  readonly argumentPassing: "addresses" | "bindings";
  readonly features: TargetFeatures;
}
