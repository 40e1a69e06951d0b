import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { detectProcessor } from "../src/cpu-features.js";
import { hostProcessor, nativeDefinition } from "../src/index.js";
import { processorWith } from "./helpers.js";

/** eax to edx, by leaf, of a Skylake server. */
const SKYLAKE: Record<number, number[]> = {
  0: [0x16, 0, 0, 0],
  1: [0x50654, 0, 0x7ffefbff, 0],
  7: [0, 0xd39ffffb, 0, 0],
  2147483649: [0, 0, 0x121, 0],
  2147483654: [0, 0, 0x04006040, 0],
};

function detect(changes: Record<number, number[]>, state?: number) {
  const xgetbv = () => {
    if (state === undefined) throw new Error("xgetbv is no instruction here");
    return [state];
  };
  return detectProcessor((leaf) => ({ ...SKYLAKE, ...changes })[leaf], xgetbv);
}

afterEach(() => vi.unstubAllEnvs());

test("a processor has what CPUID lists and the system saves", () => {
  expect(detect({}, 0xe7)).toEqual({ instructionSets: ["avx2", "avx512"], cacheBytes: 2 ** 20 });
  expect(detect({}, 0x7).instructionSets).toEqual(["avx2"]);
  expect(detect({}, 0x3).instructionSets).toEqual([]);
  // AVX-512 F and CD without BW, DQ and VL.
  expect(detect({ 7: [0, 0x1c0d23ab, 0, 0] }, 0xe7).instructionSets).toEqual(["avx2"]);
  expect(detect({ 7: [0, 0xd39ffffb, 0x800, 0] }, 0xe7).instructionSets).toEqual(["avx2", "avx512", "avx512vnni"]);
  // No OSXSAVE.
  expect(detect({ 1: [0, 0, 0x77fefbff, 0] }).instructionSets).toEqual([]);
  expect(detect({ 2147483654: [0, 0, 0, 0] }, 0xe7).cacheBytes).toBe(256 * 1024);
});

test("this machine has what Linux says", () => {
  const flags = readFileSync("/proc/cpuinfo", "utf8").split(/\s+/);
  const hasAvx512 = ["f", "cd", "bw", "dq", "vl"].every((part) => flags.includes(`avx512${part}`));
  expect(hostProcessor().instructionSets).toEqual([
    "avx2",
    ...(hasAvx512 ? ["avx512"] : []),
    ...(flags.includes("avx512_vnni") ? ["avx512vnni"] : []),
  ]);
});

test("HLOOM_MAX_ISA holds it to AVX2", () => {
  vi.stubEnv("HLOOM_MAX_ISA", "avx2");
  expect(nativeDefinition().target).toMatchObject({ variant: "avx2", vectorBytes: 32 });
  vi.stubEnv("HLOOM_MAX_ISA", "sse");
  expect(hostProcessor).toThrow('HLOOM_MAX_ISA: expected "avx2" or "avx512", got "sse"');
});

test("the target, which is a cache's key, names the instruction sets", () => {
  expect(nativeDefinition({ processor: processorWith("avx512") }).target.variant).toBe("avx2 avx512");
});
