const TURN_EVERY_MS = 25;

/** Gives the event loop its turns during long work, so that a page stays alive and a signal can fire. */
export class Pacer {
  #lastTurn = performance.now();

  /** A promise to wait for if a turn is due, and otherwise nothing. */
  pause(): Promise<void> | undefined {
    if (performance.now() - this.#lastTurn < TURN_EVERY_MS) return undefined;
    // A browser holds a timer back by 4 ms, and by a second or more in a hidden tab. It does not hold back a message.
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve) => {
      port1.onmessage = () => {
        port1.close();
        this.#lastTurn = performance.now();
        resolve();
      };
      port2.postMessage(null);
    });
  }
}
