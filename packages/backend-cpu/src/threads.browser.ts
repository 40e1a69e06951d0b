import type { ThreadPlatform } from "./device/worker-protocol.js";

/** Vite's dev server bundles a dependency ahead of time, and leaves its worker's file behind. */
const SCRIPT_NOT_LOADED = `its script did not load (with Vite's dev server, add "@hloom/backend-cpu" to optimizeDeps.exclude)`;

export const platform: ThreadPlatform = {
  availableThreads: () => navigator.hardwareConcurrency,
  canShareMemory: globalThis.crossOriginIsolated,
  canBlock: typeof document === "undefined",
  spawn(onReply, onFailure) {
    const worker = new Worker(new URL("./worker.browser.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = ({ message }) => onFailure(new Error(message ?? SCRIPT_NOT_LOADED));
    return { post: (mail) => worker.postMessage(mail), hold: () => {} };
  },
};
