import type { ArraySpec } from "./array-spec.js";
import { inputLayout } from "./layout.js";
import { isMangled, type Path, parsePath, wordsOf } from "./paths.js";

/** The inputs whose paths end in some way, and how many steps come before that ending. */
interface Candidates {
  readonly skipped: number;
  readonly positions: number[];
}

/** A key may hold a slash or a dot itself, and a flat name does not show that. */
const spelling = (path: Path): string => path.join("/").replaceAll(".", "/").replace(/^\//, "");

function addEnding(endings: Map<string, Candidates>, key: string, skipped: number, position: number): void {
  const known = endings.get(key);
  if (!known || skipped < known.skipped) endings.set(key, { skipped, positions: [position] });
  else if (skipped === known.skipped) known.positions.push(position);
}

/**
 * Gives the function from the name of a weight to the inputs that it may mean: those whose path ends with it, and of
 * these the ones that it leaves least of. So `w` is `params['w']` and not `params['layer']['w']`.
 */
export function weightFinder(inputs: readonly ArraySpec[]): (name: string) => number[] {
  const { paths } = inputLayout(inputs);
  const exact = new Map<string, Candidates>();
  const bySpelling = new Map<string, Candidates>();
  const byWords = new Map<string, Candidates>();
  for (const [position, path] of paths.entries()) {
    addEnding(exact, inputs[position].name, 0, position);
    for (const skipped of path.keys()) addEnding(bySpelling, spelling(path.slice(skipped)), skipped, position);
    const words = isMangled(inputs[position]) ? wordsOf(path) : [];
    // One word may as well be the end of a longer name, as `x` is of `batch_x`.
    for (let skipped = 0; skipped < words.length - 1; skipped++)
      addEnding(byWords, words.slice(skipped).join(), skipped, position);
  }
  return (name) => {
    const path = parsePath(name) ?? [name];
    return (exact.get(name) ?? bySpelling.get(spelling(path)) ?? byWords.get(wordsOf(path).join()))?.positions ?? [];
  };
}
