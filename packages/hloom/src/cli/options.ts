import { invalidArgument } from "@hloom/status";
import { Argument, InvalidArgumentError, Option } from "commander";
import { type ArraySpec, fixedShape } from "../array-spec.js";
import type { BackendName, InputShapes } from "../compile.js";
import { findParameter, listParameters } from "./parameter-names.js";

/** One value of `--input-shapes`. */
export interface ShapeFlag {
  readonly name: string | undefined;
  readonly shape: readonly number[];
}

/** What `run` and `bench` share. */
export interface RunFlags {
  readonly inputs?: readonly string[];
  readonly inputShapes?: readonly ShapeFlag[];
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

export const programArgument = (): Argument =>
  new Argument("<program>", "HLO, StableHLO or a jax.export file, by path or http(s) URL");

export const inputsOption = (): Option =>
  new Option("-i, --inputs <files...>", ".npz, .npy or .safetensors files; arrays go to parameters by name or order");

export const inputShapesOption = (): Option =>
  new Option("--input-shapes <shapes...>", "fix open dimensions: x=4,28,28, or a shape for each input").argParser(
    addShape,
  );

export const backendOption = (): Option =>
  new Option("-b, --backend <name>", "auto, cpu, webgpu or interpreter").default("auto");

export const threadsOption = (): Option =>
  new Option("-t, --threads <count>", "threads of the CPU backend (default: the cores, up to 8)").argParser(parseCount);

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
