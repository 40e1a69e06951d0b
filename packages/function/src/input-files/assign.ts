import { readArrays } from "@hloom/array-io";
import { type DType, type HostArray, hostArray, integerRange, isInteger } from "@hloom/shape";
import { invalidArgument, withContext } from "@hloom/status";
import { type ArraySpec, fits, formatSpec } from "@hloom/tree";
import { abridge } from "./abridge.js";
import { describeGiven, type GivenArray, type InputFile, matchInputs } from "./match.js";
import { findParameter, listParameters } from "./parameter-names.js";

/** A `.npy`, `.npz` or `.safetensors` file. The one array of a `.npy` is named after the file. */
export interface ArrayFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

export interface Assignment {
  readonly inputs: readonly {
    readonly position: number;
    /** Of the parameter's dtype. */
    readonly array: HostArray;
    /** Such as `"x" of inputs.npz`. */
    readonly from: string;
    readonly givenDType: DType;
  }[];
  /** What the user should be told: a match by order or by shape, a conversion, or an array that is left over. */
  readonly notes: readonly string[];
}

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

function openFile({ name: label, bytes }: ArrayFile): OpenedFile {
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

/** An array for each parameter, in their order. Throws where the files leave any doubt of which is which. */
export function assignInputs(parameters: readonly ArraySpec[], files: readonly ArrayFile[]): Assignment {
  const opened = files.map(openFile);
  const match = matchInputs(parameters, opened);
  const { inputs, notes } = conformAll(parameters, opened, new Map(match.given.entries()));
  return { inputs, notes: [...match.notes, ...notes] };
}

/** Each array of the files for the parameter that it names, which may leave some without. `arr_3` names position 3. */
export function assignNamedInputs(parameters: readonly ArraySpec[], files: readonly ArrayFile[]): Assignment {
  const opened = files.map(openFile);
  const find = findParameter(parameters);
  const given = new Map<number, GivenArray>();
  for (const file of opened) {
    for (const [name, array] of file.arrays) {
      const one = { file, name, array };
      const index = find(name) ?? Number(/^arr_(\d+)$/.exec(name)?.[1]);
      const other = given.get(index);
      if (!parameters[index])
        throw invalidArgument(`${describeGiven(one)} names no input. The program takes:${listParameters(parameters)}`);
      if (other) throw invalidArgument(`${describeGiven(other)} and ${describeGiven(one)} both name input ${index}.`);
      given.set(index, one);
    }
  }
  return conformAll(parameters, opened, given);
}

/** The arrays of `byPosition`, in its order, each with the dtype of its parameter. */
function conformAll(
  parameters: readonly ArraySpec[],
  files: readonly OpenedFile[],
  byPosition: ReadonlyMap<number, GivenArray>,
): Assignment {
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
    return { position: i, array: input, from: describeGiven(one), givenDType: array.dtype };
  });
  return { inputs, notes: converted.length > 0 ? [`converted, as JAX does:${abridge(converted)}`] : [] };
}
