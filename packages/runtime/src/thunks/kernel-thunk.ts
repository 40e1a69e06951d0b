import type { BufferSlice } from "../buffer-allocation.js";
import { type ExecuteParams, Thunk, type ThunkInfo } from "./thunk.js";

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

  execute({ kernels, buffers }: ExecuteParams): void {
    kernels.launch(this.kernel, this.args, buffers);
  }
}
