import { type ArrayFile, assignInputs, assignNamedInputs, listParameters } from "@hloom/function/input-files";
import { type DType, type HostArray, isComplex, isFloat, writeScalar, zeros } from "@hloom/shape";
import { invalidArgument, withContext } from "@hloom/status";
import type { ArraySpec } from "@hloom/tree";
import { readSource } from "./files.js";
import { counted, note } from "./format.js";
import { requireShapes } from "./options.js";

async function readFiles(paths: readonly string[]): Promise<ArrayFile[]> {
  const files: ArrayFile[] = [];
  for (const name of paths) files.push({ name, bytes: await readSource(name) });
  return files;
}

/** An array for each parameter, from the files of `--inputs`. */
export async function loadInputs(parameters: readonly ArraySpec[], paths: readonly string[]): Promise<HostArray[]> {
  if (paths.length === 0 && parameters.length > 0) {
    const expected = `Expected ${counted(parameters.length, "input")}, got 0 arrays. Pass them with --inputs.`;
    throw invalidArgument(`${expected}\nThe program takes:${listParameters(parameters)}`);
  }
  const { inputs, notes } = assignInputs(parameters, await readFiles(paths));
  for (const text of notes) note(text);
  return inputs.map(({ array }) => array);
}

/** The same on every call: floats in (0, 1), where no common function gives NaN, and integers 0 and 1. */
function generate(dtype: DType, shape: readonly number[], seed: number): HostArray {
  const array = zeros(dtype, shape);
  const isContinuous = isFloat(dtype) || isComplex(dtype);
  for (let i = 0, state = seed; i < array.data.length; i++) {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    writeScalar(array, i, isContinuous ? (state + 0.5) / 2 ** 32 : state >>> 31);
  }
  return array;
}

export async function loadOrGenerate(
  parameters: readonly ArraySpec[],
  paths: readonly string[] | undefined,
): Promise<HostArray[]> {
  if (paths) return loadInputs(parameters, paths);
  const inputs = requireShapes(parameters).map((shape, i) => generate(parameters[i].dtype, shape, i));
  if (inputs.length > 0) note("the inputs are generated. Pass --inputs to use your own.");
  return inputs;
}

/** The arrays in the files of `--constants`, by the position of the parameter that each names. `arr_3` is position 3. */
export async function loadConstants(
  parameters: readonly ArraySpec[],
  paths: readonly string[],
): Promise<Record<number, HostArray>> {
  const files = await readFiles(paths);
  try {
    const { inputs, notes } = assignNamedInputs(parameters, files);
    for (const text of notes) note(text);
    return Object.fromEntries(inputs.map(({ position, array }) => [position, array]));
  } catch (error) {
    throw withContext("--constants", error);
  }
}
