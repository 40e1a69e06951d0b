import type { CustomCalls } from "@hloom/linalg";
import { checkArguments } from "@hloom/runtime";
import { arrayShape, type HostArray } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";
import { BACKENDS } from "./backends.js";
import { type CompiledFunction, Fn } from "./compiled-function.js";
import { type ArraySpec, type Program, type ProgramSource, readProgram } from "./frontends.js";

export type BackendName = "auto" | "cpu" | "webgpu" | "interpreter";

type InputShapes = readonly (readonly number[] | undefined)[];

export interface CompileOptions {
  /** `"auto"`, the default, takes the CPU. */
  readonly backend?: BackendName;
  /** The threads of the CPU backend, the caller's included. By default one for each core, up to 8. */
  readonly threads?: number;
  /** One for each of the program's inputs, to fix the dimensions that it leaves open. */
  readonly inputShapes?: InputShapes;
  /** Inputs to bind now, by position, so that they can be folded and packed. `run` takes the others, in order. */
  readonly constants?: Readonly<Record<number, HostArray>>;
  /** JavaScript routines for the program's custom calls, by target name. */
  readonly customCalls?: CustomCalls;
}

function chooseBackend(name: BackendName = "auto"): keyof typeof BACKENDS {
  if (name === "auto" || name === "cpu") return "cpu";
  if (name === "interpreter") return name;
  if (name === "webgpu") throw unimplemented('The webgpu backend is not implemented. Use "cpu".');
  throw invalidArgument(`backend: expected "auto", "cpu" or "interpreter", got ${JSON.stringify(name)}.`);
}

const formatSpec = ({ dtype, shape }: ArraySpec): string => `${dtype}[${shape.map((size) => size ?? "?")}]`;
const fits = ({ shape }: ArraySpec, given: unknown): given is number[] =>
  Array.isArray(given) &&
  given.length === shape.length &&
  shape.every((size, i) => (size === null ? Number.isSafeInteger(given[i]) && given[i] >= 0 : size === given[i]));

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

export const fixedShape = ({ shape }: ArraySpec): readonly number[] | undefined =>
  shape.every((size) => size !== null) ? shape : undefined;

/** Compiles a program in any format that hloom reads. One with open dimensions is compiled once for each shape that it is run on. */
export async function compile(source: ProgramSource, options: CompileOptions = {}): Promise<CompiledFunction> {
  const backend = chooseBackend(options.backend);
  const { threads, constants, customCalls } = options;
  const program = await readProgram(source);
  const all = resolveInputs(program, options);
  const inputs = all.filter((_, i) => !constants?.[i]);
  const instantiate = (shapes: InputShapes) =>
    BACKENDS[backend](program.toHlo(shapes), { threads, constants, customCalls });
  if (all.every(fixedShape))
    return new Fn(backend, inputs, program.outputNames, await instantiate(all.map(fixedShape)));

  return new Fn(backend, inputs, program.outputNames, async (given) => {
    const ports = inputs.map((input, i) => {
      const shape = given?.[i]?.shape;
      if (shape && !fits(input, shape))
        throw invalidArgument(
          `Argument ${i} (${input.name}): expected ${formatSpec(input)}, got ${given[i].dtype}[${shape}].`,
        );
      return { name: input.name, shape: arrayShape(input.dtype, shape ?? input.shape.map((size) => size ?? 1)) };
    });
    checkArguments(ports, given);
    return instantiate(all.map((input) => fixedShape(input) ?? given[inputs.indexOf(input)].shape));
  });
}
