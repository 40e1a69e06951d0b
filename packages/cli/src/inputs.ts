import { readArrays } from "@hloom/array-io";
import {
  type DType,
  type HostArray,
  hostArray,
  integerRange,
  isComplex,
  isFloat,
  isInteger,
  writeScalar,
  zeros,
} from "@hloom/shape";
import { invalidArgument, withContext } from "@hloom/status";
import { type ArraySpec, fits, formatSpec } from "@hloom/tree";
import { readSource } from "./files.js";
import { abridge, note } from "./format.js";
import { describeGiven, type GivenArray, type InputFile, matchInputs } from "./match-inputs.js";
import { requireShapes } from "./options.js";
import { findParameter, listParameters } from "./parameter-names.js";

/** numpy's default types, and what JAX makes of each unless jax_enable_x64 is set. */
const NARROWED: Partial<Record<DType, DType>> = { s64: "s32", u64: "u32", f64: "f32", c128: "c64" };

interface OpenedFile extends InputFile {
  /** Reads again those arrays that numpy saved as anonymous bytes, now that their dtypes are known. */
  typed(dtypeOf: (name: string) => DType | undefined): ReadonlyMap<string, HostArray>;
}

function formatOf(bytes: Uint8Array): InputFile["format"] {
  const head = String.fromCharCode(...bytes.subarray(0, 6));
  if (head === "\x93NUMPY") return "npy";
  return head.startsWith("PK\x03\x04") ? "npz" : "safetensors";
}

async function openFile(label: string): Promise<OpenedFile> {
  const bytes = await readSource(label);
  const format = formatOf(bytes);
  const rename = (name: string) => (format === "npy" ? label.replace(/^.*[/\\]|\.npy$/gi, "") : name);
  let hasUntyped = false;
  const read = (dtypeOf?: (name: string) => DType | undefined) => {
    const typeOrRawBytes = (name: string): DType => {
      hasUntyped = true;
      return dtypeOf?.(rename(name)) ?? "f8e4m3fn";
    };
    try {
      const arrays = readArrays(bytes, { dtypeOf: typeOrRawBytes });
      return new Map(Array.from(arrays, ([name, array]) => [rename(name), array]));
    } catch (error) {
      throw withContext(label, error);
    }
  };
  const arrays = read();
  return { label, format, arrays, typed: (dtypeOf) => (hasUntyped ? read(dtypeOf) : arrays) };
}

function conform(index: number, parameter: ArraySpec, given: GivenArray): HostArray {
  const { array } = given;
  const { name, dtype } = parameter;
  const mismatch = (hint: string) =>
    invalidArgument(
      `Input ${index} (${name}): expected ${formatSpec(parameter)}, got ${formatSpec(array)} in ${describeGiven(given)}.${hint}`,
    );
  if (!fits(parameter, array.shape)) throw mismatch("");
  if (array.dtype === dtype) return array;
  if (NARROWED[array.dtype] !== dtype) throw mismatch(` Convert it to ${dtype}.`);
  if (isInteger(dtype)) {
    const [least, greatest] = integerRange(dtype);
    const at = array.data.findIndex((value) => value < least || value > greatest);
    if (at >= 0) throw mismatch(` Its element ${at}, ${array.data[at]}, does not fit ${dtype}.`);
  }
  return hostArray(dtype, array.shape, array.data);
}

/** An array for each parameter, from the files of `--inputs`. */
export async function loadInputs(parameters: readonly ArraySpec[], paths: readonly string[]): Promise<HostArray[]> {
  const files: OpenedFile[] = [];
  for (const path of paths) files.push(await openFile(path));
  const { given, notes } = matchInputs(parameters, files);
  for (const text of notes) note(text);
  return conformAll(parameters, files, new Map(given.entries()));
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
  const files: OpenedFile[] = [];
  for (const path of paths) files.push(await openFile(path));
  const find = findParameter(parameters);
  const given = new Map<number, GivenArray>();
  for (const file of files) {
    for (const [name, array] of file.arrays) {
      const one = { file, name, array };
      const index = find(name) ?? Number(/^arr_(\d+)$/.exec(name)?.[1]);
      const other = given.get(index);
      if (!parameters[index])
        throw invalidArgument(
          `--constants: ${describeGiven(one)} names no input. The program takes:${listParameters(parameters)}`,
        );
      if (other)
        throw invalidArgument(
          `--constants: ${describeGiven(other)} and ${describeGiven(one)} both name input ${index}.`,
        );
      given.set(index, one);
    }
  }
  const arrays = conformAll(parameters, files, given);
  return Object.fromEntries(Array.from(given.keys(), (index, i) => [index, arrays[i]]));
}

/** The arrays of `byPosition`, in its order, each with the dtype of its parameter. */
function conformAll(
  parameters: readonly ArraySpec[],
  files: readonly OpenedFile[],
  byPosition: ReadonlyMap<number, GivenArray>,
): HostArray[] {
  const given = [...byPosition];
  const typed = new Map<InputFile, ReadonlyMap<string, HostArray>>();
  for (const file of files) {
    const dtypes = new Map(given.flatMap(([i, one]) => (one.file === file ? [[one.name, parameters[i].dtype]] : [])));
    typed.set(
      file,
      file.typed((name) => dtypes.get(name)),
    );
  }
  const converted: string[] = [];
  const inputs = given.map(([i, one]) => {
    const array = typed.get(one.file)?.get(one.name) ?? one.array;
    const input = conform(i, parameters[i], { ...one, array });
    if (input !== array) converted.push(`${describeGiven(one)} from ${array.dtype} to ${input.dtype}`);
    return input;
  });
  if (converted.length > 0) note(`converted, as JAX does:${abridge(converted)}`);
  return inputs;
}
