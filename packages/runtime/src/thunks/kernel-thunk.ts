import type { hloom } from "@hloom/proto/executable";
import { withContext } from "@hloom/status";
import type { BufferSlice } from "../buffer-allocation.js";
import { type AllocationSizes, sliceFromProto, sliceToProto, wholeNumber } from "./proto-fields.js";
import { type ExecuteParams, Thunk, ThunkInfo } from "./thunk.js";

export class KernelThunk extends Thunk {
  readonly kind = "kernel";

  constructor(
    info: ThunkInfo,
    /** An index into the executable's kernels. */
    readonly kernel: number,
    /** The operands, then the results. */
    readonly args: readonly BufferSlice[],
  ) {
    super(info);
  }

  static fromProto(info: ThunkInfo, proto: hloom.IKernelThunkProto, allocations: AllocationSizes): KernelThunk {
    const args = (proto.args ?? []).map((slice) => sliceFromProto("args", slice, allocations));
    return new KernelThunk(info, wholeNumber("kernel", proto.kernel), args);
  }

  override toProto(): hloom.IThunkProto {
    const kernelThunk = { kernel: this.kernel, args: this.args.map(sliceToProto) };
    return { thunkInfo: ThunkInfo.toProto(this.info), kernelThunk };
  }

  execute({ kernels, buffers }: ExecuteParams): void {
    try {
      kernels.launch(this.kernel, this.args, buffers);
    } catch (error) {
      throw withContext(`Kernel ${this.info.profileAnnotation}`, error);
    }
  }
}
