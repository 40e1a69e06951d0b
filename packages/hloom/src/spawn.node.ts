import { Worker } from "node:worker_threads";
import { startWorker, type WorkerPort, type WorkerSource } from "@hloom/backend-cpu/start-worker";
import type { Spawn } from "@hloom/function/worker";
import type { CompileOptions } from "./options.js";
import { newShutdownState, superviseShutdown } from "./worker-shutdown.node.js";

/** The parent's flags, such as --input-type, need not suit the worker. Node 20 would reserve 512 MiB for its code. */
const OPTIONS = { execArgv: [], resourceLimits: { codeRangeSizeMb: 128 } };

function portOf(script: URL | string, ...[onMessage, onFailure]: Parameters<WorkerSource>): WorkerPort {
  const state = newShutdownState();
  const worker = new Worker(script, { ...OPTIONS, eval: typeof script === "string", workerData: state });
  worker.on("message", onMessage);
  worker.on("error", ({ message }) => onFailure(message));
  worker.on("exit", (code) => onFailure(`it exited with code ${code}`));
  let [isWorking, mayUseCpu] = [true, false];
  return {
    post(mail, transfer) {
      const { request } = mail as { request?: { options?: CompileOptions } };
      mayUseCpu ||= request?.options !== undefined && request.options.backend !== "webgpu";
      worker.postMessage(mail, transfer);
    },
    hold(held) {
      isWorking = held;
      if (held) worker.ref();
      else worker.unref();
    },
    stop: superviseShutdown(worker, state, () => isWorking && mayUseCpu),
  };
}

/** The file finds the optional packages beside hloom. A bundler leaves it behind, and takes the string along. */
const SOURCES: WorkerSource[] = [
  // Through `dist`, so that the source finds the built script too. Next.js would copy it away from what it imports.
  (...listeners) =>
    portOf(new URL(/* webpackIgnore: true */ "../dist/worker-main.node.js", import.meta.url), ...listeners),
  async (...listeners) => portOf((await import("#worker-script")).default, ...listeners),
];

export const spawn: Spawn = (onReply, onFailure) =>
  startWorker(
    SOURCES,
    { onReply, onFailure, onNoStart: (reason) => onFailure(`it could not start (${reason})`) },
    { copiesMail: true },
  );
