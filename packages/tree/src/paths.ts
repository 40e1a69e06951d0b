// An export says where each array lay in Python's tree only through its name, such as `params['Dense_0']['kernel']`.
import type { ArraySpec } from "./array-spec.js";

/** A key, an attribute, or an index in a list. */
export type Step = string | number;
export type Path = readonly Step[];

/** A deeper or longer name is taken whole, which bounds all that walks a tree. */
export const MAX_DEPTH = 64;
const MAX_NAME_LENGTH = 2000;

const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]*/u;
const PYTHON_STEP = /\[(\d{1,9})\]|\['((?:[^'\\]|\\.)*)'\]|\["((?:[^"\\]|\\.)*)"\]|\.([\p{L}_][\p{L}\p{N}_]*)/suy;
/** HLO has an underscore for each bracket, quote and dot. */
const MANGLED_STEP = /_(\d{1,9})_|__(.+?)__(?=$|__[^_]|_\d+_)|_([a-z]+)/iy;
const SERIAL_NUMBER = /\.\d+$/;
const PYTHON_ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

const unescaped = (text: string): string =>
  text.replace(/\\(x[\da-f]{2}|u[\da-f]{4}|.)/gs, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (PYTHON_ESCAPES[code] ?? code),
  );

function stepsAfter(root: string, name: string, pattern: RegExp): Path | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  const path: Step[] = root ? [root] : [];
  for (pattern.lastIndex = root.length; pattern.lastIndex < name.length; ) {
    const [, index, ...keys] = pattern.exec(name) ?? [];
    const key = keys.find((one) => one !== undefined);
    if ((index ?? key) === undefined || path.length === MAX_DEPTH) return undefined;
    path.push(key === undefined ? Number(index) : unescaped(key));
  }
  return path;
}

/** The steps of a path as Python writes it, if it is one. */
export const parsePath = (name: string): Path | undefined =>
  stepsAfter(IDENTIFIER.exec(name)?.[0] ?? "", name, PYTHON_STEP);

function demangle(name: string): Path {
  const root = /^[a-z\d]+(?:_[a-z\d]+)*/i.exec(name)?.[0];
  // In `xs_0_` the root has swallowed an index.
  const path =
    root && (stepsAfter(root, name, MANGLED_STEP) ?? stepsAfter(root.replace(/_\d+$/, ""), name, MANGLED_STEP));
  return path || [name];
}

/** `x{0,1}` is an element of a tuple. */
function splitTupleIndex(name: string): [string, number[]] {
  const index = /\{(\d{1,9}(?:,\d{1,9}){0,62})\}$/.exec(name);
  return index ? [name.slice(0, index.index), index[1].split(",").map(Number)] : [name, []];
}

/** Whether only the letters and digits of the input's name are Python's. */
export const isMangled = ({ name, path }: ArraySpec): boolean => path === undefined && SERIAL_NUMBER.test(name);

export function inputPath({ name, path = name }: ArraySpec): Path {
  const [base, index] = splitTupleIndex(path);
  const steps = SERIAL_NUMBER.test(base) ? demangle(base.replace(SERIAL_NUMBER, "")) : parsePath(base);
  return [...(steps?.length ? steps : [base]), ...index];
}

/** JAX starts each with `result`, and older releases with nothing. Any other names are the keys of one record. */
export function outputPaths(outputs: readonly ArraySpec[]): Path[] {
  if (!outputs.every(({ name }) => /^(result($|[[.{])|[[.])/.test(name))) return outputs.map(({ name }) => [name]);
  return outputs.map(({ name }) => {
    const [base, index] = splitTupleIndex(name);
    const rest = base.replace(/^result/, "");
    return [...(parsePath(rest) ?? [rest]), ...index];
  });
}

/** How many steps of a path name its argument: each of `*args` and `**kwargs` is one of its own. */
export const argumentLength = (path: Path): number =>
  path.length > 1 && (path[0] === "args" || path[0] === "kwargs") ? 2 : 1;

/** What is left of a path once it is mangled. */
export const wordsOf = (path: Path): string[] => path.join(" ").match(/[a-z\d]+/gi) ?? [];

/** As JavaScript writes it: `params.Dense_0.kernel`, `xs[0]`. */
export const formatPath = (path: Path): string =>
  path
    .map((step, i) => {
      if (typeof step === "number") return `[${step}]`;
      if (IDENTIFIER.exec(step)?.[0] !== step) return `[${JSON.stringify(step)}]`;
      return i === 0 ? step : `.${step}`;
    })
    .join("");
