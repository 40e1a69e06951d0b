// jax-js, Wasm backend, under jit.

import { resolveObjectURL } from "node:buffer";
import { createRequire } from "node:module";
import { Worker as NodeWorker } from "node:worker_threads";
import { operations } from "./jaxjs-operations.mjs";
import { runner } from "./models.mjs";

const require = createRequire(import.meta.url);

/** jax-js has threads only where there are Web Workers, so lend it Node's under that name. */
function provideWebWorkers(threads) {
  const prelude = `const { parentPort } = require("node:worker_threads");
    const self = {}, postMessage = (data) => parentPort.postMessage(data);
    parentPort.on("message", (data) => self.onmessage({ data }));`;
  Object.defineProperty(globalThis, "navigator", { value: { hardwareConcurrency: threads } });
  globalThis.Worker = class {
    constructor(url) {
      this.started = resolveObjectURL(url)
        .text()
        .then((source) => {
          this.worker = new NodeWorker(prelude + source, { eval: true });
          this.worker.on("message", (data) => this.onmessage({ data }));
        });
    }
    postMessage(data) {
      if (this.worker) this.worker.postMessage(data);
      else this.started.then(() => this.worker.postMessage(data));
    }
  };
}

export function prepare({ name, args, threads }) {
  if (threads > 1) provideWebWorkers(threads);
  return async function load() {
    const jax = require("@jax-js/jax");
    await jax.init("wasm");
    jax.defaultDevice("wasm");
    return runner(operations(jax), name, args);
  };
}
