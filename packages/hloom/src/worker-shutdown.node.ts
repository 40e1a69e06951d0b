// Dawn aborts the process if a thread is ended while one of its promises is pending. So a worker that has opened a GPU
// is never terminated, not even by the end of the process: it is asked to close, and its event loop runs dry.
import type { Worker } from "node:worker_threads";

/** The values of the one word that a worker shares with its parent. */
const PLAIN = 0;
const TERMINATED = 1;
const USES_GPU = 2;
const ENDED = 3;

export const CLOSE = "close";
/** The process waits this long at its exit, which only a kernel that cannot be stopped should need. */
const PATIENCE_MS = 10_000;

export const newShutdownState = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/** In the parent. Gives the function that ends the worker. */
export function superviseShutdown(worker: Worker, state: Int32Array): () => void {
  const stop = () => {
    worker.unref();
    if (Atomics.compareExchange(state, 0, PLAIN, TERMINATED) === USES_GPU) worker.postMessage(CLOSE);
    else void worker.terminate();
  };
  const onExit = () => {
    stop();
    Atomics.wait(state, 0, USES_GPU, PATIENCE_MS);
  };
  process.on("exit", onExit);
  worker.on("exit", () => process.off("exit", onExit));
  return stop;
}

/** In the worker, before it opens a GPU. Tells whether it may, which it may not once it is being terminated. */
export function claimGpu(state: Int32Array): boolean {
  const before = Atomics.compareExchange(state, 0, PLAIN, USES_GPU);
  if (before === PLAIN) {
    process.on("exit", () => {
      Atomics.store(state, 0, ENDED);
      Atomics.notify(state, 0);
    });
  }
  return before !== TERMINATED;
}
