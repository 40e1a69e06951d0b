import type { hloom } from "@hloom/proto/executable";
import type { MaybePromise } from "../maybe-promise.js";
import { type ExecuteParams, executeNested, Thunk, type ThunkDeserializer, ThunkInfo } from "./thunk.js";

export class SequentialThunk extends Thunk {
  readonly kind = "sequential";

  constructor(
    info: ThunkInfo,
    readonly thunks: readonly Thunk[],
  ) {
    super(info);
  }

  static fromProto(
    info: ThunkInfo,
    proto: hloom.ISequentialThunkProto,
    deserializer: ThunkDeserializer,
  ): SequentialThunk {
    return new SequentialThunk(
      info,
      (proto.thunks ?? []).map((thunk) => deserializer(thunk)),
    );
  }

  override toProto(): hloom.IThunkProto {
    return { thunkInfo: ThunkInfo.toProto(this.info), sequentialThunk: sequenceToProto(this) };
  }

  execute(params: ExecuteParams): MaybePromise<void> {
    const { thunks } = this;
    for (let i = 0; i < thunks.length; i++) {
      const pending = executeNested(thunks[i], params);
      if (pending) return this.#resume(params, pending, i + 1);
    }
  }

  override nested(): readonly Thunk[] {
    return this.thunks;
  }

  async #resume(params: ExecuteParams, pending: Promise<void>, next: number): Promise<void> {
    await pending;
    for (let i = next; i < this.thunks.length; i++) {
      const step = executeNested(this.thunks[i], params);
      if (step) await step;
    }
  }
}

export const sequenceToProto = ({ thunks }: SequentialThunk): hloom.ISequentialThunkProto => ({
  thunks: thunks.map((thunk) => thunk.toProto()),
});
