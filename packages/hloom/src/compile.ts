import { bindConstants } from "@hloom/compiler";
import { type Argument, checkArguments, type Port } from "@hloom/runtime";
import type { SavedExecutable } from "@hloom/runtime/serialization";
import { arrayShape, bytesOf, type HostArray, zeros } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type ArraySpec, fits, fixedShape, formatSpec } from "./array-spec.js";
import { BACKENDS, type Target } from "./backends.js";
import { type Builder, compileAfresh, type Job, preferSaved } from "./build.js";
import { badOption, checkLoadOptions, type LoadOptions } from "./check-options.js";
import { type CompiledFunction, Fn, type Specializer } from "./compiled-function.js";
import { withDonation } from "./donation.js";
import { type FrontendOptions, type Program, type ProgramSource, readProgram } from "./frontends.js";
import type { SavedProgram } from "./saved-program.js";
import { inputsWithPaths } from "./tree/program-paths.js";
import type { WeightOptions } from "./weights/options.js";

export type BackendName = "auto" | "cpu" | "webgpu" | "interpreter";

export type InputShapes = readonly (readonly number[] | undefined)[];

export interface CompileOptions extends FrontendOptions, LoadOptions, WeightOptions {
  /** `"auto"`, the default, takes a hardware GPU when there is one and the program fits it, else the CPU. */
  readonly backend?: BackendName;
  /** One for each of the program's inputs, to fix the dimensions that it leaves open. */
  readonly inputShapes?: InputShapes;
  /** Inputs to bind now, by position, so that they can be folded and packed. `run` takes the others, in order. */
  readonly constants?: Readonly<Record<number, HostArray>>;
  /**
   * Inputs whose memory goes to an output of the same shape: by position as in `constants`, or all under a name, such
   * as `"cache"`. A run consumes the device arrays that it is given for them.
   */
  readonly donate?: readonly (number | string)[];
  /** Keeps executables between starts: in Node a folder's path, and in a page the name of an IndexedDB database. */
  readonly cache?: string;
  /** Past this, the entries that were used longest ago are removed. By default 1 GiB. */
  readonly cacheMaxBytes?: number;
}

export interface SaveOptions extends Omit<CompileOptions, "backend" | "threads" | "cache" | "cacheMaxBytes"> {
  /** By default `"cpu"`. Code for `"webgpu"` suits every device, unless `gpuDevice` or `gpuLimits: "adapter"` names one. */
  readonly backend?: "cpu" | "webgpu";
  /** Whether CPU code fuses multiplies and adds, and so needs an engine with relaxed SIMD. By default, if this one has it. */
  readonly fma?: boolean;
  /** Leaves out the metadata of the ops, which names the files that they came from. */
  readonly stripSourcePaths?: boolean;
}

/** Options in which the weights have become constants, and each name a position. */
export type Positional<Options = CompileOptions> = Omit<Options, "weights" | "donate"> & {
  readonly donate?: readonly number[];
};

const isPositional = (options: CompileOptions): options is Positional =>
  options.weights === undefined && !options.donate?.some((one) => typeof one === "string");

export async function toPositional<Options extends CompileOptions>(
  program: Program,
  options: Options,
): Promise<Positional<Options>> {
  if (isPositional(options)) return options;
  const inputs = resolveInputs(program, { inputShapes: options.inputShapes });
  return (await import("./weights/bind.js")).resolveNames(inputs, options);
}

/** A target outlives the compilation, so it is not given all the options, which hold the caller's weights. */
export async function openTarget({ backend = "auto", gpuDevice, gpuLimits }: CompileOptions): Promise<Target> {
  if (Object.hasOwn(BACKENDS, backend)) return BACKENDS[backend]({ gpuDevice, gpuLimits });
  throw invalidArgument(`backend: expected "auto", "cpu", "webgpu" or "interpreter", got ${JSON.stringify(backend)}.`);
}

export function checkDonate({ donate = [], constants }: Positional, inputCount: number): void {
  for (const position of donate) {
    if (Number.isInteger(position) && position >= 0 && position < inputCount && !constants?.[position]) continue;
    throw invalidArgument(
      `donate: expected the index of one of the program's ${inputCount} inputs that is not a constant, got ${JSON.stringify(position)}.`,
    );
  }
}

function checkOptions(options: CompileOptions): void {
  checkLoadOptions(options);
  const { inputShapes, donate, onProgress } = options;
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw badOption("onProgress", "a function", onProgress);
  if (inputShapes !== undefined && !Array.isArray(inputShapes))
    throw badOption("inputShapes", "a list of shapes", inputShapes);
  if (donate !== undefined && !Array.isArray(donate))
    throw badOption("donate", "a list of input positions or names", donate);
}

/** The program's inputs, with the dimensions that the options fix. */
export function resolveInputs(program: Program, { inputShapes, constants }: CompileOptions): ArraySpec[] {
  const inputs = inputsWithPaths(program);
  if (inputShapes && inputShapes.length !== inputs.length) {
    throw invalidArgument(
      `inputShapes: expected a shape for each of the program's ${inputs.length} inputs, got ${inputShapes.length}.`,
    );
  }
  return inputs.map((input, i) => {
    const shape = inputShapes?.[i] ?? constants?.[i]?.shape;
    const { unknownRank: _, ...known } = input;
    if (fits(input, shape)) return { ...known, shape };
    if (!inputShapes?.[i] && (!constants?.[i] || fixedShape(input))) return input;
    throw invalidArgument(
      `Input ${i} (${input.name}): expected a shape that fits ${formatSpec(input)}, got ${JSON.stringify(shape)}.`,
    );
  });
}

/** A port for an input that may have open dimensions, which are taken as 1 until `shape` fixes them. */
const portOf = (input: ArraySpec, shape: readonly number[] = input.shape.map((size) => size ?? 1)): Port => ({
  name: input.name,
  shape: arrayShape(input.dtype, shape),
});

function checkOpenArguments(inputs: readonly ArraySpec[], given: readonly Argument[]): void {
  const ports = inputs.map((input, i) => {
    const shape = given?.[i]?.shape;
    if (!shape || fits(input, shape)) return portOf(input, shape);
    throw invalidArgument(
      `Argument ${i} (${input.name}): expected ${formatSpec(input)}, got ${given[i].dtype}[${shape}].`,
    );
  });
  checkArguments(ports, given);
}

/** By bytes, because `slice` on a Node `Buffer` gives a view and not a copy. */
function copyOf({ dtype, shape, data }: HostArray): HostArray {
  const copy = zeros(dtype, [...shape]);
  bytesOf(copy).set(bytesOf({ dtype, shape, data }));
  return copy;
}

function jobOf(program: Program, shapes: InputShapes, options: Positional, build: Builder): Job {
  const { threads, constants, customCalls, donate, signal } = options;
  return { toHlo: () => withDonation(program.toHlo(shapes), donate), build, threads, constants, customCalls, signal };
}

const usesCache = ({ cache, backend }: CompileOptions): boolean => cache !== undefined && backend !== "interpreter";

/** The file that `program` came from, unless the options ask for other code than it has. */
function savedCodeOf(
  program: Program | SavedProgram,
  { constants, donate }: CompileOptions,
): SavedExecutable | undefined {
  const isUnchanged = Object.keys(constants ?? {}).length === 0 && !donate?.length;
  return isUnchanged && "saved" in program ? program.saved : undefined;
}

function specializer(
  program: Program,
  all: readonly ArraySpec[],
  target: Target,
  options: Positional,
  build: Builder,
): Specializer {
  // Compiling comes later, by when the caller may have reused the constants' memory.
  const { bound } = bindConstants(
    all.map((input) => portOf(input)),
    options.constants,
  );
  const constants = Object.fromEntries(Array.from(bound, ([index, array]) => [index, copyOf(array)]));
  const held = { ...options, constants, signal: undefined };
  const inputs = all.filter((_, i) => !constants[i]);
  return async (given) => {
    checkOpenArguments(inputs, given);
    let next = 0;
    const shapes = all.map((_, i) => (constants[i] ?? given[next++]).shape);
    return target.instantiate(jobOf(program, shapes, held, build));
  };
}

export async function compileProgram(
  program: Program,
  options: Positional,
  builder?: Builder,
): Promise<CompiledFunction> {
  const all = resolveInputs(program, options);
  const inputs = all.filter((_, i) => !options.constants?.[i]);
  checkDonate(options, all.length);
  const build = builder ?? (usesCache(options) ? (await import("./cached.js")).cachingBuilder(options) : compileAfresh);
  const saved = savedCodeOf(program, options);
  const { backend = "auto" } = options;
  const target = await openTarget(backend === "auto" && saved?.platform === "cpu" ? { backend: "cpu" } : options);
  const source = all.every(fixedShape)
    ? await target.instantiate(jobOf(program, all.map(fixedShape), options, saved ? preferSaved(saved, build) : build))
    : specializer(program, all, target, options, build);
  return new Fn(target, inputs, program.outputNames, source);
}

/**
 * Compiles a program in any format that hloom reads. One with open dimensions is compiled once for each shape that it
 * is run on.
 */
export async function compile(source: ProgramSource, options: CompileOptions = {}): Promise<CompiledFunction> {
  checkOptions(options);
  if (usesCache(options) && isPositional(options))
    return (await import("./cached.js")).compileWithCache(source, options);
  const program = await readProgram(source, options);
  return compileProgram(program, await toPositional(program, options));
}

/** Compiles a program to a saved executable, which `compile` and `load` of `hloom/runtime` take. It needs no device. */
export async function compileToBytes(source: ProgramSource, options: SaveOptions = {}): Promise<Uint8Array> {
  checkOptions(options);
  for (const name of ["fma", "stripSourcePaths"] as const)
    if (typeof (options[name] ?? false) !== "boolean") throw badOption(name, "true or false", options[name]);
  const { saveProgram } = await import("./saved/save.js");
  const program = await readProgram(source, options);
  return saveProgram(program, await toPositional(program, options));
}
