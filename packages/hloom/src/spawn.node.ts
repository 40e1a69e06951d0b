import { Worker } from "node:worker_threads";
import type { Spawn } from "./worker/protocol.js";

export const spawn: Spawn = (onReply, onFailure) => {
  // Through `dist`, so that the source finds the built script too. The parent's flags, such as --input-type, need not suit it.
  const worker = new Worker(new URL("../dist/worker-main.node.js", import.meta.url), { execArgv: [] });
  worker.on("message", onReply);
  worker.on("error", ({ message }) => onFailure(message));
  worker.on("exit", (code) => onFailure(`it exited with code ${code}`));
  return {
    post: (mail) => worker.postMessage(mail),
    hold: (held) => (held ? worker.ref() : worker.unref()),
    stop: () => void worker.terminate(),
  };
};
