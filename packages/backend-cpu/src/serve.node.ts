// The entry `@hloom/backend-cpu/serve-parent`, for the script of a pool's workers.
import { parentPort } from "node:worker_threads";
import { type Instantiate, mailHandler } from "./device/worker-protocol.js";

export function serveParent<Module, Context>(instantiate: Instantiate<Module, Context>): void {
  parentPort?.on(
    "message",
    mailHandler(instantiate, (reply) => parentPort?.postMessage(reply)),
  );
}
