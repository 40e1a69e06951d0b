import type { DType } from "@hloom/shape";
import type { Kernel } from "./kernel/loop/ir.js";
import type { MatmulTile } from "./kernel/templates/matmul.js";
import type { BackendLimits } from "./target.js";

export interface Workgroups {
  readonly subgroups: boolean;
}

/** What the compiler needs to know of a target, and the emitter of its code. */
export interface Backend {
  /** Matches the `platform` of the devices that can run the code. */
  readonly platform: string;
  readonly limits: BackendLimits;
  /** Set where a task is a workgroup of threads on scalars, as on a GPU, and not one thread on vectors. */
  readonly workgroups?: Workgroups;
  /** A program that needs one of these is refused. */
  readonly unsupportedTypes?: readonly DType[];
  /** The tile for a product with `rows` rows side by side, or nothing to compute it as a plain reduction. */
  matmulTile(dtype: DType, rows: number, columns: number): MatmulTile | undefined;
  emit(kernels: readonly Kernel[]): Uint8Array;
}
