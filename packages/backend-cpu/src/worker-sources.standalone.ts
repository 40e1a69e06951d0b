// A module for a page with no bundler holds none of the page's code, so it can be its own workers' script.
import { serve, WORKER_NAME } from "./serve.browser.js";
import { moduleWorker, type WorkerSource } from "./start-worker.js";

if (globalThis.self?.name === WORKER_NAME) serve();

export const workerSources = (): WorkerSource[] => [moduleWorker(import.meta.url, WORKER_NAME)];
