import { HloomError } from "@hloom/status";
import type { BufferSlice } from "../buffer-allocation.js";
import { andThen, type MaybePromise, withCleanUp } from "../maybe-promise.js";
import type { SequentialThunk } from "./sequential-thunk.js";
import { type ExecuteParams, type RunningLoop, readSlice, Thunk, type ThunkInfo } from "./thunk.js";

export class WhileThunk extends Thunk {
  readonly kind = "while";

  constructor(
    info: ThunkInfo,
    /** Names the loop for `currentLoopIteration`. */
    readonly loop: string,
    readonly conditionResult: BufferSlice,
    readonly condition: SequentialThunk,
    readonly body: SequentialThunk,
    /** When it is known, the condition never runs and nothing is read back. */
    readonly tripCount?: number,
  ) {
    super(info);
  }

  /** The trip, from 0, that `loop` is on in this run; without a name, the innermost loop's. */
  static currentLoopIteration({ loops }: ExecuteParams, loop?: string): number {
    const running = loops.findLast((candidate) => loop === undefined || candidate.loop === loop);
    if (!running)
      throw new HloomError("NOT_FOUND", loop === undefined ? "No loop is running" : `Loop ${loop} is not running`);
    return running.iteration;
  }

  execute(params: ExecuteParams): MaybePromise<void> {
    const running = { loop: this.loop, iteration: 0 };
    params.loops.push(running);
    return withCleanUp(
      () => this.#run(params, running),
      () => params.loops.pop(),
    );
  }

  override nested(): readonly Thunk[] {
    return [this.condition, this.body];
  }

  #run(params: ExecuteParams, running: RunningLoop): MaybePromise<void> {
    for (; ; running.iteration++) {
      const ran = this.#trip(params, running);
      if (ran === false) return;
      if (ran !== true) return this.#resume(params, running, ran);
    }
  }

  async #resume(params: ExecuteParams, running: RunningLoop, pending: Promise<boolean>): Promise<void> {
    // Each await ends the caller's turn, and a GPU then submits what it has.
    for (let ran: MaybePromise<boolean> = pending; ran instanceof Promise ? await ran : ran; ) {
      running.iteration++;
      ran = this.#trip(params, running);
    }
  }

  /** Runs the body if the loop goes on, and tells whether it did. */
  #trip(params: ExecuteParams, running: RunningLoop): MaybePromise<boolean> {
    if (this.tripCount !== undefined) return running.iteration < this.tripCount && this.#runBody(params);
    const verdict = andThen(this.condition.execute(params), () => readSlice(params, this.conditionResult));
    return andThen(verdict, (bytes) => bytes[0] !== 0 && this.#runBody(params));
  }

  #runBody(params: ExecuteParams): MaybePromise<boolean> {
    const ran = this.body.execute(params);
    const pending = ran ? ran.then(() => params.device.pace?.()) : params.device.pace?.();
    return pending ? pending.then(() => true) : true;
  }
}
