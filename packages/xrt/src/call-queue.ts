import { HloomError, withContext } from "@hloom/status";

export interface CallMetrics {
  readonly count: number;
  readonly failures: number;
  /** Without the wait for earlier calls. */
  readonly milliseconds: number;
}

/** Runs calls one at a time, in the order in which they were made. */
export class CallQueue {
  readonly #calls = new Map<string, CallMetrics>();
  #last: Promise<unknown> = Promise.resolve();
  #closed = false;

  get metrics(): Record<string, CallMetrics> {
    return Object.fromEntries(this.#calls);
  }

  /** `prepare` runs at once, so that the caller may reuse its arguments, and gives what is done in turn. */
  async call<T>(name: string, prepare: () => () => T | Promise<T>): Promise<T> {
    let milliseconds = 0;
    let failed = false;
    try {
      if (this.#closed) throw new HloomError("FAILED_PRECONDITION", "this Xrt has been disposed.");
      const start = performance.now();
      const action = prepare();
      milliseconds += performance.now() - start;
      return await this.#inTurn(async () => {
        const turn = performance.now();
        try {
          return await action();
        } finally {
          milliseconds += performance.now() - turn;
        }
      });
    } catch (error) {
      failed = true;
      throw withContext(name, error);
    } finally {
      const before = this.#calls.get(name) ?? { count: 0, failures: 0, milliseconds: 0 };
      this.#calls.set(name, {
        count: before.count + 1,
        failures: before.failures + Number(failed),
        milliseconds: before.milliseconds + milliseconds,
      });
    }
  }

  /** Refuses later calls, and runs `cleanUp` after those that were made. */
  close(cleanUp: () => void): Promise<void> {
    this.#closed = true;
    return this.#inTurn(async () => cleanUp());
  }

  #inTurn<T>(action: () => Promise<T>): Promise<T> {
    const result = this.#last.then(action);
    // The queue keeps neither a failure nor a result, which may be large.
    const forget = () => {};
    this.#last = result.then(forget, forget);
    return result;
  }
}
