/** `avx2` stands for all of x86-64-v3, FMA and F16C among it, and `avx512` for the F, CD, BW, DQ and VL of x86-64-v4. */
export type InstructionSet = "avx2" | "avx512" | "avx512vnni";

/** What code is made for. */
export interface Processor {
  readonly instructionSets: readonly InstructionSet[];
  /** The L2 cache of a core. */
  readonly cacheBytes: number;
}

/** Gives eax, ebx, ecx and edx. */
export type Query = (leaf: number, subleaf: number) => ArrayLike<number>;

const [EAX, EBX, ECX] = [0, 1, 2];
const EXTENDED = 0x8000_0000;
/** In leaf 1: FMA, POPCNT, OSXSAVE, AVX and F16C. */
const AVX_BITS = [12, 23, 27, 28, 29];
/** In leaf 7: AVX2 and BMI2, and AVX-512's F, DQ, CD, BW and VL. */
const AVX2_BITS = [5, 8];
const AVX512_BITS = [16, 17, 28, 30, 31];
const VNNI_BIT = 11;
const LZCNT_BIT = 5;
/** The registers that the system has to save: xmm and ymm, and then the masks and zmm. */
const AVX_STATE = [1, 2];
const AVX512_STATE = [5, 6, 7];
/** The least that any processor with AVX2 has. A hypervisor may not tell. */
const MIN_CACHE_BYTES = 256 * 1024;

const hasAll = (word: number, bits: readonly number[]): boolean => bits.every((bit) => (word >>> bit) & 1);

export function detectProcessor(cpuid: Query, xgetbv: Query): Processor {
  const instructionSets: InstructionSet[] = [];
  // Without OSXSAVE, xgetbv is no instruction.
  if (cpuid(0, 0)[EAX] >= 7 && hasAll(cpuid(1, 0)[ECX], AVX_BITS) && hasAll(cpuid(EXTENDED + 1, 0)[ECX], [LZCNT_BIT])) {
    const [features, state] = [cpuid(7, 0)[EBX], xgetbv(0, 0)[EAX]];
    if (hasAll(features, AVX2_BITS) && hasAll(state, AVX_STATE)) {
      instructionSets.push("avx2");
      if (hasAll(features, AVX512_BITS) && hasAll(state, AVX512_STATE)) instructionSets.push("avx512");
      if (instructionSets.includes("avx512") && hasAll(cpuid(7, 0)[ECX], [VNNI_BIT]))
        instructionSets.push("avx512vnni");
    }
  }
  return { instructionSets, cacheBytes: Math.max((cpuid(EXTENDED + 6, 0)[ECX] >>> 16) * 1024, MIN_CACHE_BYTES) };
}
