// The entry `hloom/worker`. The compiler is only in the worker's own script.
import { invalidArgument } from "@hloom/status";
import { badOption, checkLoadOptions } from "./check-options.js";
import type { CompileOptions } from "./compile.js";
import type { ProgramSource } from "./frontends.js";
import { Connection } from "./worker/connection.js";
import type { Compiled, Posted } from "./worker/protocol.js";
import { WorkerFn, type WorkerFunction } from "./worker/worker-function.js";

export { type DeviceArray, type Profile, profileToTrace, type StopOptions } from "@hloom/runtime";
export { type DType, type HostArray, hostArray, readScalar } from "@hloom/shape";
export { HloomError, type StatusCode } from "@hloom/status";
export type { ArraySpec } from "./array-spec.js";
export type { Threads } from "./threads.js";
export * from "./tree/exports.js";
export type { Progress, Weights } from "./weights/options.js";
export type { WorkerFunction };

/** Neither a JavaScript function nor a `GPUDevice` can be sent to a worker. */
export type WorkerOptions = Omit<CompileOptions, "customCalls" | "gpuDevice">;

const posted = <T>(value: T): Posted<T> =>
  value instanceof URL ? { href: value.href } : { value: value as Exclude<T, URL> };

/** Like `compile`, but compiling and every run happen in a worker, and the calling thread stays free. */
export async function compileInWorker(source: ProgramSource, options: WorkerOptions = {}): Promise<WorkerFunction> {
  checkLoadOptions(options);
  const { signal, onProgress, weights, customCalls, gpuDevice, ...rest }: CompileOptions = options;
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw badOption("onProgress", "a function", onProgress);
  if (customCalls || gpuDevice) {
    throw invalidArgument(
      `${gpuDevice ? "gpuDevice" : "customCalls"}: this cannot be sent to a worker. Call compile in a worker of your own.`,
    );
  }
  const connection = Connection.shared();
  let compiled: Compiled | undefined;
  const onCompiled = (known: Compiled) => {
    compiled = known;
  };
  const request = { source: posted(source), weights: posted(weights), options: rest };
  const result = await connection.request("compile", request, { signal, onProgress, onCompiled });
  return new WorkerFn(connection, result, compiled);
}
