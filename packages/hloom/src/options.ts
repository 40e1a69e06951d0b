import type { FunctionOptions, LoadWeightsOptions, ProgramOptions } from "@hloom/function";
import { type HloomError, invalidArgument, nearestName, printWarning, throwIfAborted } from "@hloom/status";
import type { GpuOptions } from "./gpu.js";
import type { TensorFlowOptions } from "./tensorflow.js";

export type BackendName = "auto" | "cpu" | "native" | "wasm" | "webgpu" | "interpreter";

/** What every way to get a function takes. */
export interface LoadOptions extends FunctionOptions, GpuOptions {}

export interface CompileOptions extends LoadOptions, ProgramOptions, TensorFlowOptions {
  /**
   * `"auto"`, the default, takes a hardware GPU for a program that should run much faster there, else `"cpu"`. That is
   * `"native"` where machine code can run, else `"wasm"`.
   */
  readonly backend?: BackendName;
  /** Takes the VJP of this order from a `jax.export` file, in place of its function. */
  readonly vjp?: number;
  /** On a GPU, times several plans for each heavy kernel and takes the fastest, in about 10 s or `budgetMs`. */
  readonly tune?: boolean | { readonly budgetMs: number };
}

export interface SaveOptions
  extends Omit<CompileOptions, "backend" | "tune" | "threads" | "buckets" | "cache" | "cacheMaxBytes" | "variables"> {
  /** A saved executable keeps no state, so a SavedModel whose results depend on any is refused without this. */
  readonly variables?: "reset";
  /** By default `"cpu"`, which here is Wasm. Code for `"webgpu"` suits every device, unless `gpuDevice` or `gpuLimits: "adapter"` names one. */
  readonly backend?: "cpu" | "wasm" | "webgpu";
  /** Whether CPU code fuses multiplies and adds, which is faster, but needs an engine with relaxed SIMD. By default not. */
  readonly fma?: boolean;
  /** Leaves out the metadata of the ops, which names the files that they came from. */
  readonly stripSourcePaths?: boolean;
}

export type ConvertOptions = Omit<
  SaveOptions,
  "backend" | "fma" | "stripSourcePaths" | "customCalls" | keyof GpuOptions
>;

/** What a value must be, and the test of it. `null` leaves it to the code that uses the option. */
type Rule = readonly [expected: string, holds: (value: unknown) => boolean] | null;
type Rules<Options> = Readonly<Record<keyof Options, Rule>>;

const FUNCTION: Rule = ["a function", (value) => typeof value === "function"];
const BOOLEAN: Rule = ["true or false", (value) => typeof (value ?? false) === "boolean"];

const SHARED: Rules<Omit<LoadOptions, "threads">> = {
  customCalls: null,
  signal: null,
  onProgress: FUNCTION,
  onWarning: FUNCTION,
  gpuDevice: ["a GPUDevice", (value) => typeof (value as GPUDevice)?.createComputePipelineAsync === "function"],
  gpuLimits: ['"adapter" or "default"', (value) => value === "adapter" || value === "default"],
};

const OF_THE_PROGRAM: Rules<Omit<SaveOptions, keyof LoadOptions | "fma" | "stripSourcePaths">> = {
  backend: null,
  inputShapes: ["a list of shapes", Array.isArray],
  weights: null,
  constants: null,
  donate: ["a list of input positions or names", Array.isArray],
  feeds: null,
  fetches: null,
  signature: null,
  variables: ['"reset", or those of another function', (value) => value === "reset" || typeof value === "object"],
  vjp: ["an order, such as 1", (value) => Number.isInteger(value) && (value as number) >= 0],
};

export const LOAD_OPTIONS: Rules<LoadOptions> = {
  ...SHARED,
  threads: ["a whole number of 1 or more", (value) => Number.isInteger(value) && (value as number) >= 1],
};
export const COMPILE_OPTIONS: Rules<CompileOptions> = {
  ...LOAD_OPTIONS,
  ...OF_THE_PROGRAM,
  buckets: null,
  tune: ["true, false or { budgetMs }", (value) => typeof value === "boolean" || Object(value).budgetMs >= 0],
  cache: null,
  cacheMaxBytes: null,
};
export const WEIGHTS_OPTIONS: Rules<LoadWeightsOptions> = {
  signal: null,
  onProgress: FUNCTION,
  onWarning: FUNCTION,
  cache: ["a folder's path or a store's name", (value) => typeof value === "string" && value !== ""],
};
export const SAVE_OPTIONS: Rules<SaveOptions> = {
  ...SHARED,
  ...OF_THE_PROGRAM,
  fma: BOOLEAN,
  stripSourcePaths: BOOLEAN,
};

const { backend: _, ...OF_THE_SOURCE } = OF_THE_PROGRAM;
export const CONVERT_OPTIONS: Rules<ConvertOptions> = {
  ...OF_THE_SOURCE,
  signal: null,
  onProgress: FUNCTION,
  onWarning: FUNCTION,
};

export const badOption = (name: string, expected: string, found: unknown): HloomError =>
  invalidArgument(`${name}: expected ${expected}, got ${typeof found === "string" ? `"${found}"` : String(found)}.`);

/** Levenshtein's. */
function adviceOn(name: string, known: readonly string[]): string {
  const nearest = nearestName(name, known, 1 / 2);
  return nearest ? `Did you mean "${nearest}"?` : `It takes ${known.join(", ")}.`;
}

/** Refuses a wrong value, and warns of an unknown name. Gives the options without those. */
export function checkOptions<Options extends LoadOptions>(
  caller: string,
  rules: Rules<NoInfer<Options>>,
  options: Options,
): Options {
  if (typeof options !== "object" || options === null) throw badOption("options", "an object", options);
  const known = Object.keys(rules) as (keyof Options & string)[];
  for (const name of known) {
    const [rule, value] = [rules[name], options[name]];
    if (rule && value !== undefined && !rule[1](value)) throw badOption(name, rule[0], value);
  }
  const { customCalls, signal, onWarning = printWarning } = options;
  for (const [target, routine] of Object.entries(customCalls ?? {}))
    if (typeof routine !== "function") throw badOption(`customCalls.${target}`, "a function", routine);
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined || Object.hasOwn(rules, name)) continue;
    onWarning(
      invalidArgument(`${caller} has no option ${JSON.stringify(name)}, and ignores it. ${adviceOn(name, known)}`),
    );
  }
  if (signal !== undefined) throwIfAborted("Loading the program", signal);
  return known.reduce((kept, name) => Object.assign(kept, { [name]: options[name] }), {} as Options);
}
