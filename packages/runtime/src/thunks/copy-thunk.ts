import type { BufferSlice } from "../buffer-allocation.js";
import { type ExecuteParams, Thunk, type ThunkInfo } from "./thunk.js";

export class CopyThunk extends Thunk {
  readonly kind = "copy";

  constructor(
    info: ThunkInfo,
    readonly source: BufferSlice,
    readonly destination: BufferSlice,
  ) {
    super(info);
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
