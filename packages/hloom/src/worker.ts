// The entry `hloom/worker`. The compiler is only in the worker's own script.
import type { LoadedWeights, LoadWeightsOptions, Weights } from "@hloom/function";
import { WorkerClient, type WorkerFunction } from "@hloom/function/worker";
import { invalidArgument } from "@hloom/status";
import { spawn } from "#spawn";
import type { ProgramSource } from "./frontends.js";
import { COMPILE_OPTIONS, type CompileOptions, checkOptions, WEIGHTS_OPTIONS } from "./options.js";

export type { Variables } from "@hloom/function";
export * from "./call-exports.js";
export type { LoadedWeights, LoadWeightsOptions, Weights, WorkerFunction };

/** Neither a JavaScript function nor a `GPUDevice` can be sent to a worker. */
export type WorkerOptions = Omit<CompileOptions, "customCalls" | "gpuDevice">;

const client = new WorkerClient(spawn);

/** Like `compile`, but compiling and every run happen in a worker, and the calling thread stays free. */
export async function compileInWorker(source: ProgramSource, options: WorkerOptions = {}): Promise<WorkerFunction> {
  const { customCalls, gpuDevice, ...rest }: CompileOptions = checkOptions("compileInWorker", COMPILE_OPTIONS, options);
  if (customCalls || gpuDevice) {
    throw invalidArgument(
      `${gpuDevice ? "gpuDevice" : "customCalls"}: this cannot be sent to a worker. Call compile in a worker of your own.`,
    );
  }
  return client.compile(source, rest);
}

/** Like `loadWeights`, but in the worker, for the `weights` of `compileInWorker`. */
export const loadWeightsInWorker = async (source: Weights, options: LoadWeightsOptions = {}): Promise<LoadedWeights> =>
  client.loadWeights(source, checkOptions("loadWeightsInWorker", WEIGHTS_OPTIONS, options));
