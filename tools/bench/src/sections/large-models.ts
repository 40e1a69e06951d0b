import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Child } from "../child.js";
import type { LargeModelMethods } from "../children/large-models.js";
import type { ProbeMethods } from "../children/probe.js";
import type { Probe } from "./figures.js";

const MIB = 2 ** 20;
const MATRICES = { count: 32, width: 2048 };
const LENGTHS = 12;
/** Of the weights, beside a fixed allowance for the engine and the compiler. */
const MAX_SHARE = 1.3;
/** Both compute in f32, in different orders. */
const MAX_ERROR_PPM = 100;

const child = () => Child.node<LargeModelMethods>("large-models");
const seconds = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

async function inFolder<T>(scratch: string, use: (folder: string) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(scratch, "weights-"));
  return use(folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}

export const sharedWeights: Probe = {
  name: "shared-weights",
  measure: ({ scratch, threads }) =>
    inFolder(scratch, async (folder) => {
      const bytes = await child().once("writeMatrices", { folder, ...MATRICES });
      const figures = [];
      for (const backend of ["cpu", "wasm"] as const) {
        const job = { folder, ...MATRICES, lengths: LENGTHS, backend, threads };
        const peakBytes = await Child.node<ProbeMethods>("probe").once("shareWeights", job);
        const what = `peak memory of 2 programs and ${LENGTHS} lengths on ${(bytes / MIB).toFixed(0)} MiB of bf16 shards, on ${backend}`;
        figures.push({
          what,
          value: peakBytes / MIB,
          unit: "MiB",
          budget: Math.round((MAX_SHARE * bytes) / MIB + 200),
        });
      }
      return figures;
    }),
};

export const llama: Probe = {
  name: "llama-1b",
  async measure({ scratch, threads, results }) {
    const measured = await inFolder(scratch, (folder) => child().once("runLlama", { folder, threads }));
    if (!measured?.gpu)
      results.notes.push(`llama-1b${measured ? " on WebGPU" : ""} is unmeasured: it needs Chromium with an adapter.`);
    if (!measured) return [];
    const { fileBytes, peakBytes, wasm, native, gpu } = measured;
    const speed = (what: string, { tokenMs, downloadMs, compileMs }: typeof native) => ({
      what: `a 4-bit model of Llama 3.2 1B's shape, in ${what}`,
      value: 1000 / tokenMs,
      unit: "tokens/s",
      detail: `loadWeights ${seconds(downloadMs)}, two functions ${seconds(compileMs)}`,
    });
    // JSON has no NaN.
    const agreement = (what: string, error: number | null) => ({
      what: `${what} differ from Node's by`,
      value: 1e6 * (error ?? Number.POSITIVE_INFINITY),
      unit: "ppm",
      budget: MAX_ERROR_PPM,
    });
    const budget = Math.round((MAX_SHARE * fileBytes) / MIB + 300);
    const memory = {
      what: `peak memory in Chromium, for ${(fileBytes / MIB).toFixed(0)} MiB of shards`,
      unit: "MiB",
      budget,
    };
    return [
      speed("Node", native),
      speed("Chromium on Wasm", wasm),
      ...(peakBytes ? [{ ...memory, value: peakBytes / MIB }] : []),
      agreement("the logits on Wasm", wasm.error),
      ...(gpu ? [agreement(`${gpu.layers} layers on WebGPU, at default limits,`, gpu.error)] : []),
    ];
  },
};
