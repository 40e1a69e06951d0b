// Every entry in one module, for a page with no bundler.
export * from "./index.js";
export { load } from "./runtime.js";
export { compileInWorker, loadWeightsInWorker } from "./worker.js";
