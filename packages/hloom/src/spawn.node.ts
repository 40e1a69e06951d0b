import { Worker } from "node:worker_threads";
import { startWorker, type WorkerPort, type WorkerSource } from "@hloom/backend-cpu/start-worker";
import type { Spawn } from "@hloom/function/worker";

/** The parent's flags, such as --input-type, need not suit the worker. Node 20 would reserve 512 MiB for its code. */
const OPTIONS = { execArgv: [], resourceLimits: { codeRangeSizeMb: 128 } };

function portOf(worker: Worker, ...[onMessage, onFailure]: Parameters<WorkerSource>): WorkerPort {
  worker.on("message", onMessage);
  worker.on("error", ({ message }) => onFailure(message));
  worker.on("exit", (code) => onFailure(`it exited with code ${code}`));
  return {
    post: (mail) => worker.postMessage(mail),
    hold: (held) => (held ? worker.ref() : worker.unref()),
    stop: () => void worker.terminate(),
  };
}

/** The file finds the optional packages beside hloom. A bundler leaves it behind, and takes the string along. */
const SOURCES: WorkerSource[] = [
  // Through `dist`, so that the source finds the built script too.
  (...listeners) => portOf(new Worker(new URL("../dist/worker-main.node.js", import.meta.url), OPTIONS), ...listeners),
  async (...listeners) => {
    const { default: script } = await import("#worker-script");
    return portOf(new Worker(script, { ...OPTIONS, eval: true }), ...listeners);
  },
];

export const spawn: Spawn = (onReply, onFailure) =>
  startWorker(SOURCES, { onReply, onFailure, onNoStart: (reason) => onFailure(`it could not start (${reason})`) });
