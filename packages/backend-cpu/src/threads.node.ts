import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { ThreadPlatform } from "./device/worker-protocol.js";

export const platform: ThreadPlatform = {
  availableThreads: availableParallelism,
  canShareMemory: true,
  canBlock: true,
  spawn(onReply, onFailure) {
    // Through `dist`, so that the source finds the built worker too. The parent's flags, such as --input-type, need not suit it.
    const worker = new Worker(new URL("../dist/worker.node.js", import.meta.url), { execArgv: [] });
    worker.on("message", onReply).on("error", onFailure);
    worker.on("exit", (code) => onFailure(new Error(`it ended with code ${code}`)));
    let isOnline = false;
    worker.on("online", () => {
      isOnline = true;
    });
    return {
      post: (mail) => worker.postMessage(mail),
      hold: (held) => (held ? worker.ref() : worker.unref()),
      // The one sign of a thread's end that needs no turn of the event loop: its loop's times read as -1 or all as 0.
      isDead() {
        const { idle, active } = worker.performance.eventLoopUtilization();
        return isOnline && (idle < 0 || active === 0);
      },
      stop: async () => void (await worker.terminate()),
    };
  },
};
