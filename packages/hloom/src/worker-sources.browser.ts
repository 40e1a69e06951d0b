import { blobWorker, moduleWorker, pageWorker, type WorkerSource } from "@hloom/backend-cpu/start-worker";

type ViteMeta = { env?: { DEV?: boolean; PROD?: boolean } };

// Vite's dev server bundles a dependency into its `deps` folder, and leaves the worker's script behind. So there, the
// bundle that holds this module is the script, and knows a worker by its name. Vite's build drops that code.
const NAME = "hloom-worker";
const isDevServer = (import.meta as ViteMeta).env?.DEV;

if (isDevServer && globalThis.self?.name === NAME) {
  const handle = import("./worker-server.js").then(({ serve }) =>
    serve((reply, transfer) => postMessage(reply, { transfer })),
  );
  addEventListener("message", async ({ data }) => (await handle)(data));
  postMessage("running");
}

/** A file comes first, since a Content Security Policy may forbid `blob:`. Vite and webpack emit it; esbuild does not. */
export function workerSources(): WorkerSource[] {
  if (isDevServer && import.meta.url.includes("/deps/")) return [moduleWorker(import.meta.url, NAME)];
  const file = pageWorker(() => new Worker(new URL("./worker-main.browser.js", import.meta.url), { type: "module" }));
  // Vite's build would emit a second copy of the script, and warn of its size. It drops that only if the test is right here.
  return (import.meta as ViteMeta).env?.PROD
    ? [file]
    : [file, async (...listeners) => blobWorker((await import("#worker-script")).default)(...listeners)];
}
