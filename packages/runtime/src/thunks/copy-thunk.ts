import type { hloom } from "@hloom/proto/executable";
import { invalidArgument } from "@hloom/status";
import type { BufferSlice } from "../buffer-allocation.js";
import { type AllocationSizes, sliceFromProto, sliceToProto } from "./proto-fields.js";
import { type ExecuteParams, Thunk, ThunkInfo } from "./thunk.js";

export class CopyThunk extends Thunk {
  readonly kind = "copy";

  constructor(
    info: ThunkInfo,
    readonly source: BufferSlice,
    readonly destination: BufferSlice,
  ) {
    super(info);
  }

  static fromProto(info: ThunkInfo, proto: hloom.ICopyThunkProto, allocations: AllocationSizes): CopyThunk {
    const source = sliceFromProto("source", proto.source, allocations);
    const destination = sliceFromProto("destination", proto.destination, allocations);
    if (source.size !== destination.size)
      throw invalidArgument(`destination: expected the source's ${source.size} bytes, found ${destination.size}`);
    return new CopyThunk(info, source, destination);
  }

  override toProto(): hloom.IThunkProto {
    const copyThunk = { source: sliceToProto(this.source), destination: sliceToProto(this.destination) };
    return { thunkInfo: ThunkInfo.toProto(this.info), copyThunk };
  }

  execute({ device, buffers }: ExecuteParams): void {
    const { source, destination } = this;
    device.copy(
      buffers[destination.allocation],
      destination.offset,
      buffers[source.allocation],
      source.offset,
      source.size,
    );
  }
}
