// Turns the options that go by name into those that go by position. It is loaded only when there are such.
import { readArrays } from "@hloom/array-io";
import { byteWidth, type DType, type HostArray } from "@hloom/shape";
import { HloomError, invalidArgument, withContext } from "@hloom/status";
import { type ArraySpec, formatSpec } from "../array-spec.js";
import type { CompileOptions, Positional } from "../compile.js";
import { describe, isDeviceArray, isScalar, toArray } from "../tree/convert.js";
import { entriesOf } from "../tree/flatten.js";
import { inputLayout } from "../tree/layout.js";
import { argumentLength, formatPath, MAX_DEPTH, type Path, parsePath } from "../tree/paths.js";
import { fetchWeights } from "./fetch.js";
import { weightFinder } from "./match.js";
import type { WeightOptions } from "./options.js";

const UNUSED_LISTED = 12;

/** Whether a list holds the values of one array, and not several arrays. */
function holdsValues(list: unknown): boolean {
  let first = list;
  for (let depth = 0; Array.isArray(first) && depth < MAX_DEPTH; depth++) first = first[0];
  return isScalar(first);
}

function leavesOf(value: unknown, path: Path, leaves: [string, unknown][]): [string, unknown][] {
  if (path.length > MAX_DEPTH) throw invalidArgument(`weights: expected at most ${MAX_DEPTH} levels, found more.`);
  const entries = holdsValues(value) ? undefined : entriesOf(value);
  if (entries) for (const [step, child] of entries) leavesOf(child, [...path, step], leaves);
  else if (value !== null && value !== undefined) leaves.push([path.join("/"), value]);
  return leaves;
}

async function readWeights(options: WeightOptions, dtypeOf: (name: string) => DType): Promise<[string, unknown][]> {
  const { weights } = options;
  const source = weights instanceof URL ? await fetchWeights(weights, options) : weights;
  const view = source instanceof ArrayBuffer ? new Uint8Array(source) : source;
  if (!ArrayBuffer.isView(view)) {
    if (entriesOf(view)) return leavesOf(view, [], []);
    throw invalidArgument(`weights: expected a URL, bytes or a record of arrays, got ${describe(view)}.`);
  }
  try {
    return [...readArrays(new Uint8Array(view.buffer, view.byteOffset, view.byteLength), { dtypeOf })];
  } catch (error) {
    throw withContext(weights instanceof URL ? `The weights at ${weights}` : "weights", error);
  }
}

const argumentOf = (path: Path): string => formatPath(path.slice(0, argumentLength(path)));

async function bindWeights(
  inputs: readonly ArraySpec[],
  paths: readonly Path[],
  options: CompileOptions,
): Promise<Record<number, HostArray>> {
  const find = weightFinder(inputs, paths);
  // numpy saves float8 and the narrow integers as anonymous bytes.
  const weights = await readWeights(options, (name) => {
    const dtype = inputs[find(name)[0]]?.dtype;
    return dtype && byteWidth(dtype) === 1 ? dtype : "f8e4m3fn";
  });
  const constants = { ...options.constants };
  const faults: string[] = [];
  const unused: string[] = [];
  const owners = new Map(Object.keys(constants).map((position) => [Number(position), "constants"]));
  /** Those that a fault names already. */
  const mentioned = new Set<number>();
  for (const [name, value] of weights) {
    const positions = find(name);
    const [position] = positions;
    const [quoted, places] = [JSON.stringify(name), positions.map((i) => formatPath(paths[i]))];
    for (const i of positions) mentioned.add(i);
    if (positions.length === 0) unused.push(quoted);
    else if (positions.length > 1) faults.push(`ambiguous: ${quoted} may be ${places.join(" or ")}`);
    else if (owners.has(position)) faults.push(`ambiguous: ${owners.get(position)} and ${quoted} both give ${places}`);
    else if (isDeviceArray(value)) faults.push(`wrong: ${quoted} is a device array. Pass what its read() gives`);
    else {
      owners.set(position, quoted);
      try {
        constants[position] = toArray(`${quoted} for ${places}`, inputs[position], value) as HostArray;
      } catch (error) {
        if (!(error instanceof HloomError)) throw error;
        faults.push(`wrong: ${error.message}`);
      }
    }
  }
  // An argument is bound whole or not at all, so that a weight that is left out does not become an input.
  const bound = new Set([...mentioned].filter((i) => owners.has(i)).map((i) => argumentOf(paths[i])));
  for (const [i, path] of paths.entries()) {
    if (bound.has(argumentOf(path)) && !mentioned.has(i) && !owners.has(i))
      faults.push(`missing: ${formatPath(path)} (${formatSpec(inputs[i])})`);
  }
  if (mentioned.size === 0) {
    const hint = inputs.every(({ name }) => /^arg_?\d/i.test(name)) ? ". Export it with debug_info=True for names" : "";
    faults.push(`none names an input. The program takes ${abridged(paths.map(formatPath))}${hint}`);
  }
  if (faults.length === 0) return constants;
  if (unused.length > 0) faults.push(`not used: ${abridged(unused)}`);
  throw invalidArgument(`The weights do not fit the program:\n  ${faults.join("\n  ")}`);
}

const abridged = (items: readonly string[]): string =>
  `${items.slice(0, UNUSED_LISTED).join(", ") || "nothing"}${items.length > UNUSED_LISTED ? ", …" : ""}`;

/** The positions of all the arrays under the path `name`. */
function donatedBy(name: string, paths: readonly Path[]): number[] {
  const start = parsePath(name) ?? [name];
  const positions = [...paths.keys()].filter((i) => start.every((step, depth) => `${step}` === `${paths[i][depth]}`));
  if (start.length > 0 && positions.length > 0) return positions;
  const names = abridged([...new Set(paths.map(argumentOf))]);
  throw invalidArgument(`donate: expected the name of an argument (${names}), got ${JSON.stringify(name)}.`);
}

export async function resolveNames<Options extends CompileOptions>(
  inputs: readonly ArraySpec[],
  options: Options,
): Promise<Positional<Options>> {
  const { paths } = inputLayout(inputs);
  const donate = options.donate?.flatMap((one) => (typeof one === "string" ? donatedBy(one, paths) : one));
  const constants = options.weights === undefined ? options.constants : await bindWeights(inputs, paths, options);
  return { ...options, weights: undefined, constants, donate };
}
