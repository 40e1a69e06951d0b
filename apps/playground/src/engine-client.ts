import { type Remote, wrap } from "comlink";
import { useEffect, useState } from "preact/hooks";
import type { Failure } from "./engine/failure.js";
import type { Engine } from "./engine/worker.js";

/** A worker that starts when it is first needed, and that can be stopped in the middle of anything. */
class EngineClient {
  #live: { worker: Worker; engine: Remote<Engine> } | undefined;
  readonly #pending = new Set<(failure: Failure) => void>();

  call<T>(task: (engine: Remote<Engine>) => Promise<T>): Promise<T> {
    this.#live ??= this.#start();
    const reply = task(this.#live.engine);
    return new Promise((resolve, reject) => {
      this.#pending.add(reject);
      reply
        .then(resolve, ({ message }) => reject({ code: "INTERNAL", message }))
        .finally(() => this.#pending.delete(reject));
    });
  }

  /** Ends the worker if it is busy, and rejects what it was asked. */
  stop(failure: Failure = { code: "CANCELLED", message: "Stopped." }): void {
    if (this.#pending.size === 0) return;
    this.#live?.worker.terminate();
    this.#live = undefined;
    for (const reject of this.#pending) reject(failure);
    this.#pending.clear();
  }

  #start() {
    const worker = new Worker(new URL("./engine/worker.ts", import.meta.url), { type: "module" });
    worker.onerror = ({ message = "its script did not load" }) =>
      this.stop({ code: "INTERNAL", message: `The worker failed: ${message}` });
    return { worker, engine: wrap<Engine>(worker) };
  }
}

/** So that a program can be explored while it runs, a run stopped without compiling again, and a file opened meanwhile. */
export const compiling = new EngineClient();
export const running = new EngineClient();
export const opening = new EngineClient();

/** Asks about the program that was compiled last. The old answer stays, as stale, until the new one comes. */
export function useAnswer<T>(ask: (explorer: Remote<Engine>["explorer"]) => Promise<T>, inputs: unknown[]) {
  const [state, setState] = useState<{ answer?: T; failure?: Failure; inputs?: unknown[] }>({});
  useEffect(() => {
    let isCurrent = true;
    compiling
      .call(({ explorer }) => ask(explorer))
      .then(
        (answer) => isCurrent && setState({ answer, inputs }),
        (failure) => isCurrent && setState({ failure, inputs }),
      );
    return () => {
      isCurrent = false;
    };
  }, inputs);
  const { answer, failure } = state;
  return { answer, failure, isStale: !state.inputs?.every((input, i) => input === inputs[i]) };
}
