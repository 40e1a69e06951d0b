// Vite's dev server bundles a dependency into its `deps` folder, and leaves the worker's script behind. So there, the
// bundle that holds this module is the script, and knows a worker by its name. Vite's build drops that code.
import { mailHandler } from "./device/worker-protocol.js";

const NAME = "hloom-cpu-thread";
const isDevServer = (import.meta as { env?: { DEV?: boolean } }).env?.DEV;

if (isDevServer && globalThis.self?.name === NAME) {
  const handle = mailHandler((reply) => postMessage(reply));
  addEventListener("message", ({ data }) => handle(data));
}

export const startWorker = () =>
  isDevServer && import.meta.url.includes("/deps/")
    ? new Worker(import.meta.url, { type: "module", name: NAME })
    : new Worker(new URL("./worker.browser.js", import.meta.url), { type: "module" });
