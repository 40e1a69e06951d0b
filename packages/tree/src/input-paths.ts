// Where an input lay in Python's arguments, when the format says so apart from its name.
import type { ArraySpec } from "./array-spec.js";
import { isMangled, type Path, parsePath } from "./paths.js";

const ARGUMENT = /^(?:args\[\d+\]|kwargs\['(\w+)'\])/;

/** As Python would write it. */
export const spell = ([root, ...steps]: Path): string =>
  root + steps.map((step) => (typeof step === "number" ? `[${step}]` : `[${JSON.stringify(step)}]`)).join("");

/**
 * A `jax.export` file has no name for an array that is not used, only its place in the tree: `args[0]['b']`. This gives
 * it a path beside those of its argument that are named, such as `params['w']`.
 */
export function withUnusedPlaced(inputs: ArraySpec[], treePaths: readonly (string | undefined)[] = []): ArraySpec[] {
  const roots = new Map<string, string>();
  for (const [i, { name }] of inputs.entries()) {
    const argument = ARGUMENT.exec(treePaths[i] ?? "")?.[0];
    const [place, own] = [parsePath(treePaths[i] ?? ""), parsePath(name)];
    if (!argument || !place || !own || name === treePaths[i]) continue;
    const rootLength = own.length - place.length + 2;
    if (rootLength > 0) roots.set(argument, spell(own.slice(0, rootLength)));
  }
  return inputs.map((input, i) => {
    const [argument, keyword] = (input.name === treePaths[i] && ARGUMENT.exec(input.name)) || [];
    const root = argument && (roots.get(argument) ?? keyword);
    return argument && root ? { ...input, path: root + input.name.slice(argument.length) } : input;
  });
}

/** HLO mangles a parameter's name, and may keep the real one as its op name. `opNames` is called only if that is needed. */
export function withParameterPaths(
  inputs: readonly ArraySpec[],
  opNames: () => readonly string[],
): readonly ArraySpec[] {
  if (!inputs.some(isMangled)) return inputs;
  const paths = opNames();
  return inputs.map((input, i) => ((parsePath(paths[i])?.length ?? 0) > 1 ? { ...input, path: paths[i] } : input));
}
