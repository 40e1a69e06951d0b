import type { MaybePromise } from "../maybe-promise.js";
import { type ExecuteParams, Thunk, type ThunkInfo } from "./thunk.js";

export class SequentialThunk extends Thunk {
  readonly kind = "sequential";

  constructor(
    info: ThunkInfo,
    readonly thunks: readonly Thunk[],
  ) {
    super(info);
  }

  execute(params: ExecuteParams): MaybePromise<void> {
    const { thunks } = this;
    for (let i = 0; i < thunks.length; i++) {
      const pending = thunks[i].execute(params);
      if (pending) return this.#resume(params, pending, i + 1);
    }
  }

  override nested(): readonly Thunk[] {
    return this.thunks;
  }

  async #resume(params: ExecuteParams, pending: Promise<void>, next: number): Promise<void> {
    await pending;
    for (let i = next; i < this.thunks.length; i++) {
      const step = this.thunks[i].execute(params);
      if (step) await step;
    }
  }
}
