import { type Argument, withTakenArguments } from "@hloom/runtime";
import type { BoundProgram } from "../bound-program.js";
import { portsFor } from "../specializations.js";

/** Work that is done one piece at a time, in the order in which it was asked for. */
export class Turns {
  #waiting = 0;
  #last: Promise<void> | undefined;

  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  /** `work` is called at once, and waits for `before` itself, so that it can first take what it was given. */
  async take<T>(work: (before: Promise<void> | undefined) => Promise<T>): Promise<T> {
    const before = this.isBusy ? this.#last : undefined;
    let end = () => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    });
    this.#last = before ? before.then(() => ended) : ended;
    this.#waiting++;
    try {
      return await work(before);
    } finally {
      this.#waiting--;
      end();
    }
  }

  /** At once if there is nothing to wait for. */
  after(work: () => void): void {
    if (this.isBusy) void this.#last?.then(work);
    else work();
  }
}

export type Signature = Pick<BoundProgram, "inputs" | "donated">;

/** `run` gets a call's inputs as they are now, and the caller may reuse its own. */
export const withTaken = <T>(
  { inputs, donated }: Signature,
  given: readonly Argument[],
  run: (taken: Argument[]) => Promise<T>,
): Promise<T> => withTakenArguments(portsFor(inputs, given), given, new Set(donated), run);
