/** Decides which array of the user's files goes to which parameter. A wrong guess would be a wrong answer. */
import type { HostArray } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type ArraySpec, fits, formatSpec } from "@hloom/tree";
import { abridge } from "./abridge.js";
import { findParameter, listParameters } from "./parameter-names.js";

export interface InputFile {
  readonly label: string;
  /** A `.npy` file is named after the file. A `.safetensors` file does not keep the order in which it was filled. */
  readonly format: "npy" | "npz" | "safetensors";
  readonly arrays: ReadonlyMap<string, HostArray>;
}

export interface GivenArray {
  readonly file: InputFile;
  readonly name: string;
  readonly array: HostArray;
}

export interface Match {
  /** One for each parameter. */
  readonly given: readonly GivenArray[];
  readonly notes: readonly string[];
}

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const describeGiven = ({ file, name }: GivenArray): string =>
  file.format === "npy" ? file.label : `"${name}" of ${file.label}`;
const listGiven = (given: readonly GivenArray[]): string =>
  abridge(given.map((one) => `${describeGiven(one)}  ${formatSpec(one.array)}`));

/** `numpy.savez` names its positional arguments arr_0, arr_1 and so on. */
const numberOf = ({ name }: GivenArray): number => Number(/^arr_(\d+)$/.exec(name)?.[1]);
const isNumbered = (given: GivenArray): boolean => !Number.isNaN(numberOf(given));
const byNumber = (a: GivenArray, b: GivenArray): number => numberOf(a) - numberOf(b);

/**
 * Whether the order of named arrays in a `.npz` file can be trusted. numpy writes keyword arguments before positional
 * ones, wherever they stood, and a dict as it was filled, while JAX takes a dict in the order of its keys.
 */
function keepsOrder(given: readonly GivenArray[]): boolean {
  const lastOfShape = new Map<string, string>();
  for (const one of given) {
    const shape = `${one.array.shape}`;
    if (isNumbered(one) || one.name < (lastOfShape.get(shape) ?? "")) return false;
    lastOfShape.set(shape, one.name);
  }
  return true;
}

/** The arrays in the order that the user meant, if the files tell it. */
function inOrder(given: readonly GivenArray[]): GivenArray[] | undefined {
  if (given.every(isNumbered) && new Set(given.map(numberOf)).size === given.length) return given.toSorted(byNumber);
  const ordered: GivenArray[][] = [];
  for (const file of new Set(given.map((one) => one.file))) {
    const own = given.filter((one) => one.file === file);
    if (own.every(isNumbered)) ordered.push(own.sort(byNumber));
    else if (file.arrays.size === 1 || (file.format === "npz" && keepsOrder(own))) ordered.push(own);
    else return undefined;
  }
  return ordered.flat();
}

function matchByName(parameters: readonly ArraySpec[], all: readonly GivenArray[]): Map<number, GivenArray> {
  const find = findParameter(parameters);
  const named = new Map<number, GivenArray>();
  for (const given of all) {
    const index = find(given.name);
    if (index === undefined) continue;
    const other = named.get(index);
    if (other) {
      const both = `${describeGiven(other)} and ${describeGiven(given)}`;
      throw invalidArgument(`Input ${index} (${parameters[index].name}) is given twice: ${both}.`);
    }
    named.set(index, given);
  }
  return named;
}

/** The arrays in the order of `open`, if each of those parameters has the shape of just one of them. */
function matchByShape(open: readonly ArraySpec[], rest: readonly GivenArray[]): GivenArray[] | undefined {
  const sole = open.flatMap((parameter) => {
    const candidates = rest.filter(({ array }) => fits(parameter, array.shape));
    return candidates.length === 1 ? candidates : [];
  });
  return open.length === 1 ? [...rest] : new Set(sole).size === open.length ? sole : undefined;
}

export function matchInputs(parameters: readonly ArraySpec[], files: readonly InputFile[]): Match {
  const all = files.flatMap((file) => Array.from(file.arrays, ([name, array]) => ({ file, name, array })));
  const named = matchByName(parameters, all);
  const taken = new Set(named.values());
  const rest = all.filter((given) => !taken.has(given));
  const open = [...parameters.keys()].filter((index) => !named.has(index));
  const fill = (others: readonly GivenArray[]): GivenArray[] => {
    let next = 0;
    return parameters.map((_, index) => named.get(index) ?? others[next++]);
  };
  const leftOver = () =>
    `\n${named.size > 0 ? "Inputs that no array is named after" : "The program takes"}:` +
    (listParameters(parameters, open) || " none") +
    `\n${named.size > 0 ? "Arrays that name no input" : "Given"}:${listGiven(rest) || " none"}`;
  const ambiguous = (why: string) =>
    invalidArgument(
      `Cannot tell which array is which input: ${why}. ` +
        `Name the arrays after the inputs, or arr_0, arr_1 and so on.${leftOver()}`,
    );

  if (open.length === 0 && !rest.some(isNumbered)) {
    return { given: fill([]), notes: rest.length > 0 ? [`no input has the name of these:${listGiven(rest)}`] : [] };
  }
  if (open.length !== rest.length) {
    const dropped = " jax.jit drops the arguments that a function does not use, unless keep_unused=True.";
    const hint = rest.length > open.length ? dropped : "";
    throw invalidArgument(
      `Expected ${counted(parameters.length, "input")}, got ${counted(all.length, "array")}.${hint}${leftOver()}`,
    );
  }

  const ordered = inOrder(rest);
  const others =
    ordered ??
    matchByShape(
      open.map((index) => parameters[index]),
      rest,
    );
  if (!others)
    throw ambiguous("neither the names nor the shapes decide, and the order in the files may not be the program's");
  const given = fill(others);
  if (others.every(isNumbered)) return { given, notes: [] };

  // With f(a, x) and the files x.npy and y.npy, the name x may be a coincidence.
  const positional = inOrder(all);
  if (
    positional?.some((one, i) => one !== given[i]) &&
    positional.every(({ array }, i) => fits(parameters[i], array.shape))
  ) {
    throw ambiguous("only some arrays are named after inputs, and their order says otherwise");
  }
  if (parameters.length === 1 || others.every((one) => one.file.format === "npy" || isNumbered(one))) {
    return { given, notes: [] };
  }
  const pairs = others.map((one, i) => `${describeGiven(one)} -> ${open[i]} (${parameters[open[i]].name})`);
  return { given, notes: [`matched by ${ordered ? "order" : "shape"}, since the names differ:${abridge(pairs)}`] };
}
