// Dawn aborts the process if a thread is ended while one of its promises is pending. So a worker that has opened a GPU
// is never terminated, not even by the end of the process: it is asked to close, and its event loop runs dry.
import type { Worker } from "node:worker_threads";

/** The values of the one word that a worker shares with its parent. */
const PLAIN = 0;
const TERMINATED = 1;
const USES_GPU = 2;
const CLOSING = 3;
const ENDED = 4;

export const CLOSE = "close";
/** For a worker that may be in a loop on the CPU, and so never hear of the process's exit. */
const PATIENCE_MS = 5000;

export const newShutdownState = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

/** In the parent. Gives the function that ends the worker. */
export function superviseShutdown(worker: Worker, state: Int32Array, mayNeverHear: () => boolean): () => void {
  const stop = () => {
    if (Atomics.compareExchange(state, 0, PLAIN, TERMINATED) <= TERMINATED) return void worker.terminate();
    worker.postMessage(CLOSE);
  };
  const onExit = () => {
    stop();
    Atomics.wait(state, 0, USES_GPU, mayNeverHear() ? PATIENCE_MS : Number.POSITIVE_INFINITY);
    // The work that was submitted has to end, however long that takes. Each CLOSE that is heard wakes this too.
    while (Atomics.wait(state, 0, CLOSING) === "ok");
  };
  process.on("exit", onExit);
  worker.on("exit", () => process.off("exit", onExit));
  return stop;
}

/** The worker's side. */
export class GpuClaims {
  #count = 0;

  constructor(private readonly state: Int32Array) {
    process.on("exit", () => this.#tell(ENDED));
  }

  /** Comes before a GPU is asked for, and fails once the worker is ending. */
  claim(): boolean {
    const before = Atomics.compareExchange(this.state, 0, PLAIN, USES_GPU);
    if (before !== PLAIN && before !== USES_GPU) return false;
    this.#count++;
    return true;
  }

  /** For a claim that found no GPU. */
  withdraw(): void {
    if (--this.#count > 0) return;
    Atomics.compareExchange(this.state, 0, USES_GPU, PLAIN);
    Atomics.notify(this.state, 0);
  }

  close(): void {
    this.#tell(CLOSING);
  }

  #tell(value: number): void {
    Atomics.store(this.state, 0, value);
    Atomics.notify(this.state, 0);
  }
}
