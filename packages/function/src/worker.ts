// The entry `@hloom/function/worker`: a function that lives in a worker, and the side that runs there.
export { WorkerClient, type WorkerCompileOptions } from "./worker/client.js";
export type { Mail, Reply, Spawn, WorkerPort } from "./worker/protocol.js";
export { serve } from "./worker/server.js";
export type { WorkerFunction } from "./worker/worker-function.js";
