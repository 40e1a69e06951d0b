import type { Progress } from "@hloom/array-io/url";
import type { CustomCalls } from "@hloom/linalg";
import type { DType, HostArray } from "@hloom/shape";
import type { WarningListener } from "@hloom/status";
import type { Tree, Values } from "@hloom/tree";
import type { Variables } from "./graph/graph-program.js";

/** What `loadWeights` gives. It cannot be changed, and so functions share one packed copy of it on each device. */
export interface LoadedWeights extends Disposable {
  /** Plain numbers have no dtype or shape until they meet an input. */
  readonly arrays: readonly { readonly name: string; readonly dtype?: DType; readonly shape?: readonly number[] }[];
  /** No further function can take them. Their memory and their files are freed once the functions that did are too. */
  dispose(): void;
}

type WeightsFile = URL | Blob | Response | Uint8Array | ArrayBuffer;

/**
 * A `.safetensors` or `.npz` file, an index of shards, a list of files, arrays by their paths, flat or nested, or what
 * `loadWeights` made of any of those.
 */
export type Weights =
  | WeightsFile
  | readonly WeightsFile[]
  | LoadedWeights
  | ReadonlyMap<string, Tree<HostArray | Values>>
  | Readonly<Record<string, Tree<HostArray | Values>>>;

export type InputShapes = readonly (readonly number[] | undefined)[];

/** What every way to get a function takes. */
export interface FunctionOptions {
  /** The threads of the CPU backend, the caller's included. By default one for each core, up to 8. */
  readonly threads?: number;
  /** JavaScript routines for the program's custom calls, by target name. */
  readonly customCalls?: CustomCalls;
  /** Stops downloading, compiling and loading, which runs the loops that depend on constants alone. Each run takes its own. */
  readonly signal?: AbortSignal;
  /** Is called as the weights at a URL arrive or, without `weights`, as the program's file does. */
  readonly onProgress?: (progress: Progress) => void;
  /** Hears of an unknown option, of trouble with the cache, and of where results may differ from TensorFlow's. By default, `console.warn`. */
  readonly onWarning?: WarningListener;
}

export interface BindOptions extends Pick<FunctionOptions, "signal" | "onProgress"> {
  /** One for each of the program's inputs, to fix the dimensions that it leaves open. */
  readonly inputShapes?: InputShapes;
  /** Inputs to bind now, by their paths, so that they can be folded and packed. A call takes the others. */
  readonly weights?: Weights;
  /** Inputs to bind now, by position, so that they can be folded and packed. `run` takes the others, in order. */
  readonly constants?: Readonly<Record<number, HostArray>>;
  /**
   * Inputs whose memory goes to an output of the same shape: by position as in `constants`, or all under a name, such
   * as `"cache"`. A run consumes the device arrays that it is given for them.
   */
  readonly donate?: readonly (number | string)[];
}

/** The sizes to pad up to: for every open dimension, or only for one axis of each input that `axes` names. */
export type Buckets =
  readonly number[] | { readonly sizes: readonly number[]; readonly axes?: Readonly<Record<string, number>> };

export interface ProgramOptions extends FunctionOptions, BindOptions {
  /**
   * Pads open dimensions with zeros up to the next of these sizes, and cuts the results back, so that few shapes are
   * compiled. That is sound only where the padding cannot reach the part of a result that is kept.
   */
  readonly buckets?: Buckets;
  /** Keeps executables between starts: in Node a folder's path, and in a page the name of an IndexedDB database. */
  readonly cache?: string;
  /** Past this, the entries that were used longest ago are removed. By default 1 GiB. */
  readonly cacheMaxBytes?: number;
  /**
   * A SavedModel's variables last from call to call. Give those of another of its signatures to share them, or `"reset"`
   * to start every call from the saved values, which are then constants.
   */
  readonly variables?: Variables | "reset";
}
