import type { hloom } from "@hloom/proto/executable";
import { invalidArgument } from "@hloom/status";
import type { BufferSlice } from "../buffer-allocation.js";
import { andThen, type MaybePromise } from "../maybe-promise.js";
import { type AllocationSizes, sliceFromProto, sliceToProto } from "./proto-fields.js";
import { SequentialThunk, sequenceToProto } from "./sequential-thunk.js";
import { type ExecuteParams, readSlice, Thunk, type ThunkDeserializer, ThunkInfo } from "./thunk.js";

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

  static fromProto(
    info: ThunkInfo,
    proto: hloom.IConditionalThunkProto,
    allocations: AllocationSizes,
    deserializer: ThunkDeserializer,
  ): ConditionalThunk {
    const selector = sliceFromProto("branch_index_buffer", proto.branchIndexBuffer?.slice, allocations);
    const branches = (proto.branchThunks ?? []).map((branch) => SequentialThunk.fromProto(info, branch, deserializer));
    if (selector.size === 1 ? branches.length === 2 : selector.size === 4 && branches.length > 0)
      return new ConditionalThunk(info, selector, branches);
    throw invalidArgument(
      `branch_thunks: expected two for a pred or some for an s32, found ${branches.length} for ${selector.size} bytes`,
    );
  }

  override toProto(): hloom.IThunkProto {
    const conditionalThunk = {
      branchIndexBuffer: { slice: sliceToProto(this.selector) },
      branchThunks: this.branches.map(sequenceToProto),
    };
    return { thunkInfo: ThunkInfo.toProto(this.info), conditionalThunk };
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
