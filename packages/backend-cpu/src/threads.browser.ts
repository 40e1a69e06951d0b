import type { ThreadPlatform } from "./device/worker-protocol.js";

export const platform: ThreadPlatform = {
  availableThreads: () => navigator.hardwareConcurrency,
  canShareMemory: globalThis.crossOriginIsolated,
  canBlock: typeof document === "undefined",
  spawn(onReply, onFailure) {
    const worker = new Worker(new URL("./worker.browser.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onReply(data);
    worker.onerror = ({ message }) => onFailure(new Error(message ?? "its script did not load"));
    return { post: (mail) => worker.postMessage(mail), hold: () => {} };
  },
};
