import { instantiateKernels } from "./device/kernel-abi.js";
import { mailHandler } from "./device/worker-protocol.js";

/** By which a module that is also a worker's script knows that it is in one. */
export const WORKER_NAME = "hloom-cpu-thread";

/** Makes this worker one of a pool's. */
export function serve(): void {
  const handle = mailHandler(instantiateKernels, (reply) => postMessage(reply));
  addEventListener("message", ({ data }) => handle(data));
  postMessage("running");
}
