import type { Argument } from "@hloom/runtime";
import { invalidArgument } from "@hloom/status";
import { type ArraySpec, formatSpec } from "./array-spec.js";
import { type ArrayInput, describe, isArrayObject, toArray } from "./convert.js";
import { type Branch, inputLayout, type LayoutNode, type Tree } from "./layout.js";
import { argumentLength, formatPath, isMangled, MAX_DEPTH, type Path, type Step, wordsOf } from "./paths.js";

/** A function's arguments: by name, or a list of them in order. */
export type CallInputs = Readonly<Record<string, Tree<ArrayInput>>> | readonly Tree<ArrayInput>[];

const ITEMS_LISTED = 12;

const listed = (items: readonly string[]): string =>
  items.slice(0, ITEMS_LISTED).join(", ") +
  (items.length > ITEMS_LISTED ? ` and ${items.length - ITEMS_LISTED} more` : "");

/** The children of a list, a `Map` or an object. */
export function entriesOf(value: unknown): [Step, unknown][] | undefined {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value) || isArrayObject(value))
    return undefined;
  return Array.isArray(value) || value instanceof Map ? [...value.entries()] : Object.entries(value);
}

/** `None`, and the likes of an optimiser's empty state, are no inputs. */
const hasNoLeaves = (value: unknown, depth: number): boolean =>
  value === undefined ||
  value === null ||
  (depth < MAX_DEPTH && (entriesOf(value)?.every(([, child]) => hasNoLeaves(child, depth + 1)) ?? false));

/** Gives the function from a caller's tree to the flat arrays that `inputs` describes. */
export function flattener(inputs: readonly ArraySpec[]): (given: unknown) => Argument[] {
  const { root, paths } = inputLayout(inputs);
  const places = paths.map(formatPath);
  const heads = paths.map((path) => path.slice(0, argumentLength(path)));
  const argumentPaths = new Map(heads.map((head) => [formatPath(head), head]));
  const takes = `The function takes ${listed([...argumentPaths.keys()]) || "no arguments"}.`;
  const byName = new Map<Step, number>(inputs.map(({ name }, i) => [name, i]));
  /** For mangled names, a position by the words of its path, and `null` for the start of one or for words of two. */
  const byWords = new Map<string, number | null>();
  for (const [position, path] of paths.entries()) {
    const words = isMangled(inputs[position]) ? wordsOf(path).slice(0, MAX_DEPTH) : [];
    for (let length = 1; length <= words.length; length++) {
      const key = words.slice(0, length).join();
      byWords.set(key, length === words.length && !byWords.has(key) ? position : null);
    }
  }
  const nodeAt = (path: Path) =>
    path.reduce<LayoutNode | undefined>((node, step) => (node as Branch).children.get(`${step}`), root);

  return (given) => {
    const arrays: Argument[] = [];
    const unknown: string[] = [];
    const visit = (value: unknown, node: LayoutNode | undefined, path: Path): void => {
      if (value === undefined || value === null) return;
      const found = node ?? (path.length === 1 ? byName.get(path[0]) : undefined) ?? byWords.get(wordsOf(path).join());
      if (typeof found === "number") {
        if (arrays[found]) throw invalidArgument(`${places[found]}: it is given twice, once as ${formatPath(path)}.`);
        arrays[found] = toArray(places[found], inputs[found], value);
        return;
      }
      const entries = found === undefined || path.length > MAX_DEPTH ? undefined : entriesOf(value);
      if (entries) for (const [step, child] of entries) visit(child, found?.children.get(`${step}`), [...path, step]);
      else if (found) {
        const keys = listed([...found.children.keys()]);
        const expected = found.isList ? `a list of ${found.children.size}` : `an object with ${keys || "nothing"}`;
        throw invalidArgument(`${formatPath(path)}: expected ${expected}, got ${describe(value)}.`);
      } else if (!hasNoLeaves(value, 0)) unknown.push(formatPath(path));
    };

    if (Array.isArray(given)) {
      if (given.length !== argumentPaths.size)
        throw invalidArgument(`Expected a list of ${argumentPaths.size} arguments, got ${given.length}. ${takes}`);
      for (const [i, path] of [...argumentPaths.values()].entries()) visit(given[i], nodeAt(path), path);
    } else if (entriesOf(given)) visit(given, root, []);
    else throw invalidArgument(`Expected the arguments as an object or a list, got ${describe(given)}. ${takes}`);

    const missing = inputs.flatMap((input, i) => (arrays[i] ? [] : [`${places[i]} (${formatSpec(input)})`]));
    if (missing.length + unknown.length === 0) return arrays;
    const faults = [
      missing.length > 0 && `Missing: ${listed(missing)}.`,
      unknown.length > 0 && `Not among the inputs: ${listed(unknown)}.`,
      takes,
      missing.length === 0 && "jax.jit drops an argument that is not used, unless it has keep_unused=True.",
    ];
    throw invalidArgument(faults.filter(Boolean).join(" "));
  };
}
