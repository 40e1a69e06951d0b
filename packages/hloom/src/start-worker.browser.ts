// Vite's dev server bundles a dependency into its `deps` folder, and leaves the worker's script behind. So there, the
// bundle that holds this module is the script, and knows a worker by its name. Vite's build drops that code.
const NAME = "hloom-worker";
const isDevServer = (import.meta as { env?: { DEV?: boolean } }).env?.DEV;

if (isDevServer && globalThis.self?.name === NAME) {
  const handle = import("./worker/server.js").then(({ serve }) =>
    serve((reply, transfer) => postMessage(reply, { transfer })),
  );
  addEventListener("message", async ({ data }) => (await handle)(data));
}

export const startWorker = () =>
  isDevServer && import.meta.url.includes("/deps/")
    ? new Worker(import.meta.url, { type: "module", name: NAME })
    : new Worker(new URL("./worker-main.browser.js", import.meta.url), { type: "module" });
