import { startWorker } from "#start-worker";
import type { ThreadPlatform } from "./device/worker-protocol.js";

/** A browser never says that a worker has ended, so silence has to. A task is about 10 µs; mail may wait for the network. */
const MAX_OVERDUE_MS = 10_000;
const MAX_SILENT_SECONDS = 60;
/** Chromium lets a busy worker go on for 2 s after `terminate`. */
const TERMINATION_MS = 3000;

export const platform: ThreadPlatform = {
  availableThreads: () => navigator.hardwareConcurrency,
  canShareMemory: globalThis.crossOriginIsolated,
  canBlock: typeof document === "undefined",
  spawn(onReply, onFailure) {
    const worker = startWorker();
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = ({ message }) => onFailure(new Error(message ?? "its script did not load"));
    let watch: ReturnType<typeof setInterval> | undefined;
    return {
      post: (mail) => worker.postMessage(mail),
      hold(held) {
        clearInterval(watch);
        // Counted in ticks, so that the time for which this thread was too busy to hear a reply is left out.
        let seconds = 0;
        const tick = () => {
          if (++seconds === MAX_SILENT_SECONDS) onFailure(new Error(`it did not answer for ${seconds} s`));
        };
        if (held) watch = setInterval(tick, 1000);
      },
      isDead: (overdueMs) => overdueMs > MAX_OVERDUE_MS,
      stop() {
        clearInterval(watch);
        worker.terminate();
        return new Promise((resolve) => setTimeout(resolve, TERMINATION_MS));
      },
    };
  },
};
