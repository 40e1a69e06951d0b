// Vite's dev server bundles a dependency into its `deps` folder, and leaves the worker's script behind. So there, the
// bundle that holds this module is the script, and knows a worker by its name.
import { startWorker as startScript } from "./start-worker.browser.js";
import { serve } from "./worker/server.js";

const NAME = "hloom-worker";

if (globalThis.self?.name === NAME) {
  const handle = serve((reply, transfer) => postMessage(reply, { transfer }));
  addEventListener("message", ({ data }) => handle(data));
}

export const startWorker = () =>
  /\/deps\/[^/]+$/.test(import.meta.url) ? new Worker(import.meta.url, { type: "module", name: NAME }) : startScript();
