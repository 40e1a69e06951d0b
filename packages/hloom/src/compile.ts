import {
  type CompiledFunction,
  compileProgram,
  type LoadedWeights,
  type LoadWeightsOptions,
  type Program,
  type Weights,
} from "@hloom/function";
import { chooseBackend, saveTarget } from "./backends.js";
import { openSource, type ProgramSource } from "./frontends.js";
import {
  COMPILE_OPTIONS,
  type CompileOptions,
  checkOptions,
  SAVE_OPTIONS,
  type SaveOptions,
  WEIGHTS_OPTIONS,
} from "./options.js";

/** Progress is that of one file, and weights are the larger. */
const forReading = <Options extends SaveOptions | CompileOptions>(options: Options): Options =>
  options.weights === undefined ? options : { ...options, onProgress: undefined };

/**
 * Compiles a program in any format that hloom reads, or one that `readProgram` gave. One with open dimensions is
 * compiled once for each shape that it is run on.
 */
export async function compile(source: ProgramSource | Program, given: CompileOptions = {}): Promise<CompiledFunction> {
  const options = checkOptions("compile", COMPILE_OPTIONS, given);
  const program = await openSource(source, forReading(options));
  return compileProgram(program, await chooseBackend(options), options);
}

/** Compiles a program to a saved executable, which `compile` and `load` of `hloom/runtime` take. It needs no device. */
export async function compileToBytes(source: ProgramSource | Program, given: SaveOptions = {}): Promise<Uint8Array> {
  const options = checkOptions("compileToBytes", SAVE_OPTIONS, given);
  const { saveProgram } = await import("@hloom/function/saved");
  const program = await (await openSource(source, forReading(options))).read();
  return saveProgram(program, await saveTarget(options), options);
}

/** Reads weights once, for the `weights` of any number of functions, which then share one packed copy on the device. */
export async function loadWeights(source: Weights, given: LoadWeightsOptions = {}): Promise<LoadedWeights> {
  const options = checkOptions("loadWeights", WEIGHTS_OPTIONS, given);
  return (await import("@hloom/function/weights")).loadWeights(source, options);
}
