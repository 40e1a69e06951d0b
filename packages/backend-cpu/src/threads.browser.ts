import { workerSources } from "#worker-sources";
import { MAX_OVERDUE_MS, type ThreadPlatform } from "./device/worker-protocol.js";
import { startWorker } from "./start-worker.js";

/** A browser never says that a worker has ended, so silence has to. Mail may wait for the network. */
const MAX_SILENT_SECONDS = 60;
/** Chromium lets a busy worker go on for 2 s after `terminate`. */
const TERMINATION_MS = 3000;
const NO_START_ADVICE =
  "Allow blob: in the worker-src of the page's Content Security Policy, or serve hloom/dist/worker.browser.js beside a bundle that is an ES module";

export const platform: ThreadPlatform = {
  availableThreads: () => navigator.hardwareConcurrency,
  canShareMemory: globalThis.crossOriginIsolated,
  canBlock: typeof document === "undefined",
  noMemoryAdvice: "Close other tabs, or load the page again",
  spawn({ onReply, onFailure, onNoStart }) {
    const worker = startWorker(workerSources(), {
      onReply,
      onFailure,
      onNoStart: (reason) => onNoStart(`${reason}. ${NO_START_ADVICE}`),
    });
    let watch: ReturnType<typeof setInterval> | undefined;
    return {
      post: worker.post,
      hold(held) {
        clearInterval(watch);
        // Counted in ticks, so that the time for which this thread was too busy to hear a reply is left out.
        let seconds = 0;
        const tick = () => {
          if (++seconds === MAX_SILENT_SECONDS) onFailure(`it did not answer for ${seconds} s`);
        };
        if (held) watch = setInterval(tick, 1000);
      },
      isDead: (overdueMs) => overdueMs > MAX_OVERDUE_MS,
      stop() {
        clearInterval(watch);
        worker.stop();
        return new Promise((resolve) => setTimeout(resolve, TERMINATION_MS));
      },
    };
  },
};
