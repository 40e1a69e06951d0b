import type { hloom } from "@hloom/proto/executable";
import { HloomError, invalidArgument } from "@hloom/status";
import type { BufferSlice } from "../buffer-allocation.js";
import { type MaybePromise, withCleanUp } from "../maybe-promise.js";
import { type AllocationSizes, required, sliceFromProto, sliceToProto, wholeNumber } from "./proto-fields.js";
import { SequentialThunk, sequenceToProto } from "./sequential-thunk.js";
import {
  type ExecuteParams,
  executeNested,
  type RunningLoop,
  readSlice,
  Thunk,
  type ThunkDeserializer,
  ThunkInfo,
} from "./thunk.js";

/** A wait costs about as much as a hundred launches, so it pays to risk some that turn out to do nothing. */
const FIRST_TRIPS_AHEAD = 4;
const MAX_LAUNCHES_AHEAD = 256;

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

  static fromProto(
    info: ThunkInfo,
    proto: hloom.IWhileThunkProto,
    allocations: AllocationSizes,
    deserializer: ThunkDeserializer,
  ): WhileThunk {
    const sequence = (field: string, thunks: hloom.ISequentialThunkProto | null | undefined) =>
      SequentialThunk.fromProto(info, required(field, thunks), deserializer);
    const result = sliceFromProto("condition_result_buffer_index", proto.conditionResultBufferIndex, allocations);
    const trips = proto.tripCount ?? undefined;
    if (trips === undefined && result.size === 0)
      throw invalidArgument("condition_result_buffer_index: expected a pred, found no bytes");
    return new WhileThunk(
      info,
      proto.loop ?? "",
      result,
      sequence("condition_thunk_sequence", proto.conditionThunkSequence),
      sequence("body_thunk_sequence", proto.bodyThunkSequence),
      trips === undefined ? undefined : wholeNumber("trip_count", trips),
    );
  }

  override toProto(): hloom.IThunkProto {
    const whileThunk = {
      conditionResultBufferIndex: sliceToProto(this.conditionResult),
      conditionThunkSequence: sequenceToProto(this.condition),
      bodyThunkSequence: sequenceToProto(this.body),
      tripCount: this.tripCount,
      loop: this.loop,
    };
    return { thunkInfo: ThunkInfo.toProto(this.info), whileThunk };
  }

  execute(params: ExecuteParams): MaybePromise<void> {
    const running = { loop: this.loop, iteration: 0 };
    params.loops.push(running);
    return withCleanUp(
      () => (this.#canRunAhead(params) ? this.#runAhead(params) : this.#run(params, running)),
      () => params.loops.pop(),
    );
  }

  override nested(): readonly Thunk[] {
    return [this.condition, this.body];
  }

  #canRunAhead({ kernels, intercept }: ExecuteParams): boolean {
    if (this.tripCount !== undefined || !kernels.launchIf || intercept || this.body.thunks.length === 0) return false;
    return [...this.condition.thunks, ...this.body.thunks].every(({ kind }) => kind === "kernel");
  }

  /** Starts more and more trips for each wait. Those after the last do nothing, so the condition stays false. */
  async #runAhead(params: ExecuteParams): Promise<void> {
    const most = Math.ceil(MAX_LAUNCHES_AHEAD / (this.condition.thunks.length + this.body.thunks.length));
    for (let trips = FIRST_TRIPS_AHEAD; ; trips *= 2) {
      for (let trip = 0; trip < Math.min(trips, most); trip++) {
        this.condition.execute(params);
        params.kernels.launchIf?.(this.conditionResult, params.buffers, () => this.body.execute(params));
      }
      this.condition.execute(params);
      if ((await readSlice(params, this.conditionResult))[0] === 0) return;
    }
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
    const pending = this.condition.execute(params);
    return pending ? pending.then(() => this.#decide(params)) : this.#decide(params);
  }

  #decide(params: ExecuteParams): MaybePromise<boolean> {
    const verdict = readSlice(params, this.conditionResult);
    if (verdict instanceof Promise) return verdict.then((bytes) => bytes[0] !== 0 && this.#runBody(params));
    return verdict[0] !== 0 && this.#runBody(params);
  }

  #runBody(params: ExecuteParams): MaybePromise<boolean> {
    // Through the interceptor, so that a loop with an empty body can be stopped too.
    const ran = executeNested(this.body, params);
    const pending = ran ? ran.then(() => params.device.pace?.()) : params.device.pace?.();
    return pending ? pending.then(() => true) : true;
  }
}
