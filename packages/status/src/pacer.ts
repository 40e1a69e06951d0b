const TURN_EVERY_MS = 25;

/** A browser holds a timer back by 4 ms, and by a second or more in a hidden tab. It does not hold back a message. */
function afterMessage(resume: () => void): void {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resume();
  };
  port2.postMessage(null);
}

/** Gives the event loop its turns during long work, so that a page stays alive and a signal can fire. */
export class Pacer {
  #lastTurn = performance.now();

  /** A promise to wait for if a turn is due, and otherwise nothing. */
  pause(): Promise<void> | undefined {
    return performance.now() - this.#lastTurn < TURN_EVERY_MS ? undefined : this.turn();
  }

  /** Gives a turn now. */
  turn(): Promise<void> {
    // Deno and Bun put messages before timers, so a deadline would come late.
    return new Promise<void>((resolve) => (globalThis.setImmediate ?? afterMessage)(resolve)).then(() => {
      this.#lastTurn = performance.now();
    });
  }
}
