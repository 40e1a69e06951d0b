/** What the expander and the kernel of Fourier transforms share. */
import { byteWidth } from "@hloom/shape";
import type { Target } from "../target.js";
import type { FloatType } from "./routine.js";
import { widestLanes } from "./sizes.js";

/** A butterfly of a prime radix p costs p products an element, and p² in code. */
export const MAX_PRIME_RADIX = 31;
/** Where there are no vectors, a thread has many registers. */
const SCALAR_RADIX = 16;

/** e^(-2πi k/n), exact at the quarter turns. */
export function rootOfUnity(k: number, n: number): [re: number, im: number] {
  const quarters = Math.round((4 * k) / n);
  const angle = (Math.PI / 2) * ((4 * k - quarters * n) / n);
  const turns = [Math.cos(angle), -Math.sin(angle), -Math.cos(angle), Math.sin(angle)];
  return [turns[quarters % 4] + 0, turns[(quarters + 1) % 4] + 0];
}

/** In ascending order. */
export function primeFactors(n: number): number[] {
  const factors: number[] = [];
  let rest = n;
  for (let p = 2; p * p <= rest; p++) for (; rest % p === 0; rest /= p) factors.push(p);
  return rest > 1 ? [...factors, rest] : factors;
}

/** `count` numbers whose product is `n`, as nearly equal as its primes allow, the largest first. */
export function evenFactors(n: number, count: number): number[] {
  const parts = Array.from({ length: count }, () => 1);
  for (const prime of primeFactors(n).toReversed()) parts[parts.indexOf(Math.min(...parts))] *= prime;
  return parts.sort((a, b) => b - a);
}

/** The fewest passes whose butterflies, unless they are of a prime, fit the registers. */
export function radicesOf(n: number, { vectorRegisters }: Target): number[] {
  const limit = vectorRegisters > 0 ? Math.max(2, vectorRegisters / 2) : SCALAR_RADIX;
  for (let passes = 1; ; passes++) {
    const radices = evenFactors(n, passes);
    if (radices.every((radix) => radix <= limit || primeFactors(radix).length === 1)) return radices;
  }
}

/** Whether one kernel takes lines of `n`. A vector of them stays in cache, and a thread of a workgroup keeps its own in registers. */
export function fitsOneKernel(n: number, dtype: FloatType, target: Target): boolean {
  if (radicesOf(n, target).length === 1) return true;
  return target.maxTaskThreads === 1 && 2 * n * widestLanes(dtype, target) * byteWidth(dtype) <= target.cacheBytes / 2;
}
