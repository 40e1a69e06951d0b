import { serve, WORKER_NAME } from "./serve.browser.js";
import { blobWorker, moduleWorker, pageWorker, type WorkerSource } from "./start-worker.js";

// Vite's dev server bundles a dependency into its `deps` folder, and leaves the worker's script behind. So there, the
// bundle that holds this module is the script. Vite's build drops that code.
const isDevServer = (import.meta as { env?: { DEV?: boolean } }).env?.DEV;

if (isDevServer && globalThis.self?.name === WORKER_NAME) serve();

/** A file comes first, since a Content Security Policy may forbid `blob:`. Vite and webpack emit it; esbuild does not. */
export const workerSources = (): WorkerSource[] =>
  isDevServer && import.meta.url.includes("/deps/")
    ? [moduleWorker(import.meta.url, WORKER_NAME)]
    : [
        pageWorker(() => new Worker(new URL("./worker.browser.js", import.meta.url), { type: "module" })),
        async (...listeners) => blobWorker((await import("#worker-script")).default)(...listeners),
      ];
