import type { CustomCalls } from "@hloom/linalg";
import { throwIfAborted } from "@hloom/runtime";
import { type HloomError, invalidArgument } from "@hloom/status";
import type { GpuOptions } from "./gpu.js";

/** What every way to get a function takes. */
export interface LoadOptions extends GpuOptions {
  /** The threads of the CPU backend, the caller's included. By default one for each core, up to 8. */
  readonly threads?: number;
  /** JavaScript routines for the program's custom calls, by target name. */
  readonly customCalls?: CustomCalls;
  /** Stops compiling and loading, which runs the loops that depend on constants alone. Each run takes its own. */
  readonly signal?: AbortSignal;
}

export const badOption = (name: string, expected: string, found: unknown): HloomError =>
  invalidArgument(`${name}: expected ${expected}, got ${typeof found === "string" ? `"${found}"` : String(found)}.`);

export function checkLoadOptions(options: LoadOptions): void {
  if (typeof options !== "object" || options === null) throw badOption("options", "an object", options);
  const { threads, customCalls, gpuDevice, gpuLimits, signal } = options;
  if (signal !== undefined) throwIfAborted("Loading the program", signal);
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1))
    throw badOption("threads", "a whole number of 1 or more", threads);
  if (gpuDevice !== undefined && typeof gpuDevice?.createComputePipelineAsync !== "function")
    throw badOption("gpuDevice", "a GPUDevice", gpuDevice);
  if (gpuLimits !== undefined && gpuLimits !== "adapter" && gpuLimits !== "default")
    throw badOption("gpuLimits", '"adapter" or "default"', gpuLimits);
  for (const [target, routine] of Object.entries(customCalls ?? {}))
    if (typeof routine !== "function") throw badOption(`customCalls.${target}`, "a function", routine);
}
