import type { InputShapes } from "@hloom/function";
import { findParameter, listParameters } from "@hloom/function/input-files";
import type { StopOptions } from "@hloom/runtime";
import { invalidArgument } from "@hloom/status";
import { type ArraySpec, fixedShape } from "@hloom/tree";
import { type Command, InvalidArgumentError } from "commander";
import type { BackendName } from "./front-door.js";
import type { JsonFlag } from "./json.js";

/** One value of `--input-shapes`. */
export interface ShapeFlag {
  readonly name: string | undefined;
  readonly shape: readonly number[];
}

/** What says which program a command is about. */
export interface ProgramFlags extends JsonFlag {
  readonly weights?: string;
  readonly inputShapes?: readonly ShapeFlag[];
  readonly feeds?: readonly string[];
  readonly fetches?: readonly string[];
  readonly signature?: string;
  readonly vjp?: number;
}

/** What `run` and `bench` share. */
export interface RunFlags extends ProgramFlags {
  readonly inputs?: readonly string[];
  readonly cache?: string;
  readonly timeout?: number;
  readonly profile?: string;
  readonly backend: BackendName;
  readonly threads?: number;
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Expected a whole number of 1 or more.");
  return Number(text);
}

function addShape(text: string, previous: readonly ShapeFlag[] = []): ShapeFlag[] {
  const [, name, sizes] = /^(?:(.+)=)?[[(]?((?:\d+(?:[,x] ?\d+)*,?)?)[\])]?$/.exec(text) ?? [];
  if (sizes === undefined) throw new InvalidArgumentError("Expected a shape such as 4,28,28 or x=4,28,28.");
  return [...previous, { name, shape: sizes.match(/\d+/g)?.map(Number) ?? [] }];
}

/** A timer holds at most 2^31 milliseconds. */
const MAX_TIMEOUT_SECONDS = 2_000_000;

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new InvalidArgumentError(`Expected a number of seconds above 0, and at most ${MAX_TIMEOUT_SECONDS}.`);
}

const addNames = (text: string, previous: readonly string[] = []): string[] => [
  ...previous,
  ...text.split(",").map((name) => name.trim()),
];

export const addProgram = (command: Command): Command =>
  command
    .argument(
      "<program>",
      "a program in any format, by path or http(s) URL; a folder for a SavedModel or from hloom.export",
    )
    .option("--input-shapes <shapes...>", "fix open dimensions: x=4,28,28, or a shape for each input", addShape)
    .option("--feeds <tensors>", "the inputs of a TensorFlow graph, with commas between", addNames)
    .option("--fetches <tensors>", "the outputs of a TensorFlow graph, with commas between", addNames)
    .option("--signature <key>", "the signature of a SavedModel, or the function in a folder from hloom.export")
    .option("--vjp <order>", "take the VJP of a jax.export file, in place of its function", parseCount);

export const addWeights = (command: Command): Command =>
  command.option("-w, --weights <file>", "a .safetensors or .npz file to bind, by the paths of the inputs");

export const addInputs = (command: Command): Command =>
  command
    .option("-i, --inputs <files...>", ".npz, .npy or .safetensors files; arrays go to parameters by name or order")
    .option("-t, --threads <count>", "threads of the CPU backend (default: the cores, up to 8)", parseCount);

export const addTimeout = (command: Command): Command =>
  command.option("--timeout <seconds>", "stop a compilation or a run that takes longer", parseSeconds);

export const addRunOptions = (command: Command): Command =>
  addTimeout(addInputs(addWeights(addProgram(command))))
    .option("-b, --backend <name>", "auto, cpu, native, wasm, webgpu or interpreter", "auto")
    .option("--cache <folder>", "keep the executable there, so that the next start compiles nothing")
    .option("--profile <file>", "time each thunk, and write a trace that Perfetto opens");

export const addExamples = (command: Command, ...lines: string[]): Command =>
  command.addHelpText("after", `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`);

/** For one compilation or one run, whose time starts now. */
export const stopOptions = ({ timeout }: RunFlags): StopOptions =>
  timeout ? { signal: AbortSignal.timeout(Math.ceil(timeout * 1000)) } : {};

export function resolveShapeFlags(parameters: readonly ArraySpec[], flags: readonly ShapeFlag[] = []): InputShapes {
  if (flags.length > 0 && flags.every(({ name }) => name === undefined)) {
    if (flags.length === parameters.length) return flags.map(({ shape }) => shape);
    throw invalidArgument(
      `--input-shapes: expected a shape for each of the ${parameters.length} inputs, got ${flags.length}. ` +
        `Or name the inputs, as in x=4,28,28. The program takes:${listParameters(parameters)}`,
    );
  }
  const shapes: (readonly number[] | undefined)[] = parameters.map(() => undefined);
  const find = findParameter(parameters);
  for (const { name = "", shape } of flags) {
    const index = /^\d+$/.test(name) ? Number(name) : find(name);
    if (index === undefined || index >= parameters.length) {
      throw invalidArgument(
        `--input-shapes: expected the name or index of an input before "=", got "${name}". ` +
          `The program takes:${listParameters(parameters)}`,
      );
    }
    shapes[index] = shape;
  }
  return shapes;
}

export function requireShapes(parameters: readonly ArraySpec[]): (readonly number[])[] {
  return parameters.map((parameter) => {
    const shape = fixedShape(parameter);
    if (shape) return shape;
    const open = [...parameters.keys()].filter((i) => !fixedShape(parameters[i]));
    throw invalidArgument(
      `Pass --input-shapes for the inputs with open dimensions:${listParameters(parameters, open)}`,
    );
  });
}
