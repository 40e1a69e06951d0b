import type { StopOptions } from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import type { Values } from "../tree/convert.js";
import type { Tree } from "../tree/layout.js";

/** A `.safetensors` or `.npz` file, by its URL or its bytes, or arrays by their paths, flat or nested. */
export type Weights =
  | URL
  | Uint8Array
  | ArrayBuffer
  | ReadonlyMap<string, Tree<HostArray | Values>>
  | Readonly<Record<string, Tree<HostArray | Values>>>;

/** In bytes. `total` is unknown where the server does not say, or compresses. */
export interface Progress {
  readonly loaded: number;
  readonly total: number | undefined;
}

export interface WeightOptions extends StopOptions {
  /** Inputs to bind now, by their paths, so that they can be folded and packed. A call takes the others. */
  readonly weights?: Weights;
  /** Is called as the weights at a URL arrive. */
  readonly onProgress?: (progress: Progress) => void;
}
