import { bindConstants } from "@hloom/compiler";
import { type Argument, checkArguments, type Port } from "@hloom/runtime";
import { arrayShape, type HostArray } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type ArraySpec, fits, fixedShape, formatSpec } from "./array-spec.js";
import { BACKENDS, copyOf } from "./backends.js";
import { type CompiledFunction, Fn } from "./compiled-function.js";
import { withDonation } from "./donation.js";
import { type FrontendOptions, type Program, type ProgramSource, readProgram } from "./frontends.js";
import type { GpuOptions } from "./gpu.js";

export type BackendName = "auto" | "cpu" | "webgpu" | "interpreter";

export type InputShapes = readonly (readonly number[] | undefined)[];

export interface CompileOptions extends FrontendOptions, GpuOptions {
  /** `"auto"`, the default, takes a hardware GPU when there is one and the program fits it, else the CPU. */
  readonly backend?: BackendName;
  /** The threads of the CPU backend, the caller's included. By default one for each core, up to 8. */
  readonly threads?: number;
  /** One for each of the program's inputs, to fix the dimensions that it leaves open. */
  readonly inputShapes?: InputShapes;
  /** Inputs to bind now, by position, so that they can be folded and packed. `run` takes the others, in order. */
  readonly constants?: Readonly<Record<number, HostArray>>;
  /**
   * Inputs, by position as in `constants`, whose memory goes to an output of the same shape. A run consumes the device
   * arrays that it is given for them.
   */
  readonly donate?: readonly number[];
}

function chooseBackend(name: BackendName = "auto"): (typeof BACKENDS)[BackendName] {
  if (Object.hasOwn(BACKENDS, name)) return BACKENDS[name];
  throw invalidArgument(`backend: expected "auto", "cpu", "webgpu" or "interpreter", got ${JSON.stringify(name)}.`);
}

function checkDonate({ donate = [], constants }: CompileOptions, inputCount: number): void {
  for (const position of donate) {
    if (Number.isInteger(position) && position >= 0 && position < inputCount && !constants?.[position]) continue;
    throw invalidArgument(
      `donate: expected the index of one of the program's ${inputCount} inputs that is not a constant, got ${JSON.stringify(position)}.`,
    );
  }
}

function checkOptions(options: CompileOptions): void {
  const refuse = (name: string, expected: string, found: unknown) =>
    invalidArgument(`${name}: expected ${expected}, got ${typeof found === "string" ? `"${found}"` : String(found)}.`);
  if (typeof options !== "object" || options === null) throw refuse("options", "an object", options);
  const { threads, inputShapes, customCalls, donate, gpuDevice, gpuLimits } = options;
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1))
    throw refuse("threads", "a whole number of 1 or more", threads);
  if (inputShapes !== undefined && !Array.isArray(inputShapes))
    throw refuse("inputShapes", "a list of shapes", inputShapes);
  if (donate !== undefined && !Array.isArray(donate)) throw refuse("donate", "a list of input positions", donate);
  if (gpuDevice !== undefined && typeof gpuDevice?.createComputePipelineAsync !== "function")
    throw refuse("gpuDevice", "a GPUDevice", gpuDevice);
  if (gpuLimits !== undefined && gpuLimits !== "adapter" && gpuLimits !== "default")
    throw refuse("gpuLimits", '"adapter" or "default"', gpuLimits);
  for (const [target, routine] of Object.entries(customCalls ?? {}))
    if (typeof routine !== "function") throw refuse(`customCalls.${target}`, "a function", routine);
}

/** The program's inputs, with the dimensions that the options fix. */
export function resolveInputs({ inputs }: Program, { inputShapes, constants }: CompileOptions): ArraySpec[] {
  if (inputShapes && inputShapes.length !== inputs.length) {
    throw invalidArgument(
      `inputShapes: expected a shape for each of the program's ${inputs.length} inputs, got ${inputShapes.length}.`,
    );
  }
  return inputs.map((input, i) => {
    const shape = inputShapes?.[i] ?? constants?.[i]?.shape;
    if (fits(input, shape)) return { ...input, shape };
    if (!inputShapes?.[i] && (!constants?.[i] || !input.shape.includes(null))) return input;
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

export async function compileProgram(program: Program, options: CompileOptions): Promise<CompiledFunction> {
  const openTarget = chooseBackend(options.backend);
  const { threads, customCalls } = options;
  const all = resolveInputs(program, options);
  const inputs = all.filter((_, i) => !options.constants?.[i]);
  checkDonate(options, all.length);
  const target = await openTarget(options);
  const instantiate = (shapes: InputShapes, constants: CompileOptions["constants"]) =>
    target.instantiate(withDonation(program.toHlo(shapes), options.donate), { threads, constants, customCalls });
  if (all.every(fixedShape))
    return new Fn(target, inputs, program.outputNames, await instantiate(all.map(fixedShape), options.constants));

  // Compiling comes later, by when the caller may have reused the constants' memory.
  const { bound } = bindConstants(
    all.map((input) => portOf(input)),
    options.constants,
  );
  const constants = Object.fromEntries(Array.from(bound, ([index, array]) => [index, copyOf(array)]));
  return new Fn(target, inputs, program.outputNames, async (given) => {
    checkOpenArguments(inputs, given);
    let next = 0;
    return instantiate(
      all.map((_, i) => (constants[i] ?? given[next++]).shape),
      constants,
    );
  });
}

/**
 * Compiles a program in any format that hloom reads. One with open dimensions is compiled once for each shape that it
 * is run on.
 */
export async function compile(source: ProgramSource, options: CompileOptions = {}): Promise<CompiledFunction> {
  checkOptions(options);
  return compileProgram(await readProgram(source, options), options);
}
