import type { BufferSlice } from "../buffer-allocation.js";
import { andThen, type MaybePromise } from "../maybe-promise.js";
import type { SequentialThunk } from "./sequential-thunk.js";
import { type ExecuteParams, readSlice, Thunk, type ThunkInfo } from "./thunk.js";

export class ConditionalThunk extends Thunk {
  readonly kind = "conditional";

  constructor(
    info: ThunkInfo,
    /** A pred, where true takes branch 0, or an s32, where an index out of range takes the last branch. */
    readonly selector: BufferSlice,
    readonly branches: readonly SequentialThunk[],
  ) {
    super(info);
  }

  execute(params: ExecuteParams): MaybePromise<void> {
    return andThen(readSlice(params, this.selector), (bytes) => this.#branchFor(bytes).execute(params));
  }

  override nested(): readonly Thunk[] {
    return this.branches;
  }

  #branchFor(bytes: Uint8Array): SequentialThunk {
    if (bytes.length === 1) return this.branches[bytes[0] ? 0 : 1];
    const index = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
    return this.branches[Math.min(index, this.branches.length - 1)];
  }
}
