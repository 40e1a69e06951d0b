// The entry `@hloom/tree/weights`: from names to the positions of a program's inputs.
import { sourceOf } from "@hloom/runtime";
import type { HostArray } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import { type ArraySpec, fits, formatSpec } from "./array-spec.js";
import { describe, isArrayObject, isDeviceArray, isScalar, toArray } from "./convert.js";
import { entriesOf } from "./flatten.js";
import { inputLayout } from "./layout.js";
import { argumentLength, formatPath, MAX_DEPTH, type Path, parsePath } from "./paths.js";
import { weightFinder } from "./weight-finder.js";

export { isArrayObject, isDeviceArray, toArray, weightFinder };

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

/** The arrays of `tree`, flat or nested, by their paths. */
export function weightLeaves(tree: unknown): [string, unknown][] {
  if (typeof (tree as { dispose?: unknown } | null)?.dispose === "function" && !isArrayObject(tree))
    throw invalidArgument("weights: these were loaded in a worker, and serve only compileInWorker.");
  if (entriesOf(tree)) return leavesOf(tree, [], []);
  throw invalidArgument(`weights: expected a URL, bytes or a record of arrays, got ${describe(tree)}.`);
}

const argumentOf = (path: Path): string => formatPath(path.slice(0, argumentLength(path)));

/**
 * Gives `bound` with each array of `tree`, flat or nested, at the position of the input that it names. One error lists
 * all that does not fit.
 */
export function placeWeights(
  inputs: readonly ArraySpec[],
  tree: unknown,
  bound: Readonly<Record<number, HostArray>> = {},
): Record<number, HostArray> {
  const weights = weightLeaves(tree);
  const { paths } = inputLayout(inputs);
  const find = weightFinder(inputs);
  const constants = { ...bound };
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
        const { data, shape } = value as HostArray;
        const isDeferred = sourceOf(data) && fits(inputs[position], shape);
        constants[position] = (
          isDeferred ? value : toArray(`${quoted} for ${places}`, inputs[position], value)
        ) as HostArray;
      } catch (error) {
        if (!(error instanceof HloomError)) throw error;
        faults.push(`wrong: ${error.message}`);
      }
    }
  }
  // An argument is bound whole or not at all, so that a weight that is left out does not become an input.
  const touched = new Set([...mentioned].filter((i) => owners.has(i)).map((i) => argumentOf(paths[i])));
  for (const [i, path] of paths.entries()) {
    if (touched.has(argumentOf(path)) && !mentioned.has(i) && !owners.has(i))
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

export const donatedBy = (name: string, inputs: readonly ArraySpec[]): number[] =>
  positionsUnder("donate", name, inputs);

/** The positions of all the arrays under the path `name`, which `option` gives. */
export function positionsUnder(option: string, name: string, inputs: readonly ArraySpec[]): number[] {
  const { paths } = inputLayout(inputs);
  const start = parsePath(name) ?? [name];
  const positions = [...paths.keys()].filter((i) => start.every((step, depth) => `${step}` === `${paths[i][depth]}`));
  if (start.length > 0 && positions.length > 0) return positions;
  const names = abridged([...new Set(paths.map(argumentOf))]);
  throw invalidArgument(`${option}: expected the name of an argument (${names}), got ${JSON.stringify(name)}.`);
}
