// The module for a page with no bundler holds none of the page's code, so it can be its own worker's script.
import { moduleWorker, type WorkerSource } from "@hloom/backend-cpu/start-worker";

const NAME = "hloom-worker";

// The bundle holds that module too, so it runs before the first message comes.
if (globalThis.self?.name === NAME) void import("./worker-main.browser.js");

export const workerSources = (): WorkerSource[] => [moduleWorker(import.meta.url, NAME)];
