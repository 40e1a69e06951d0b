import type { ArraySpec } from "./array-spec.js";
import { inputPath, outputPaths, type Path } from "./paths.js";

/** Arrays, nested as Python had them: an object for a dict, a list for a list or a tuple. */
export type Tree<Leaf> = Leaf | null | readonly Tree<Leaf>[] | { readonly [key: string]: Tree<Leaf> };

export interface Branch {
  readonly children: Map<string, LayoutNode>;
  isList: boolean;
}

/** A leaf is the position of an array in the flat list. */
export type LayoutNode = Branch | number;

/** Where each array of a flat list lies in a tree. */
export interface Layout {
  readonly root: LayoutNode;
  readonly paths: readonly Path[];
}

/** A list has a gap for each `None`. An index beyond this many is the key of a dict. */
const MAX_GAPS = 256;

/** Gives nothing if one path is another, or the start of another. */
function layoutOf(paths: readonly Path[]): Layout | undefined {
  if (paths.length === 1 && paths[0].length === 0) return { root: 0, paths };
  const root: Branch = { children: new Map(), isList: true };
  for (const [position, path] of paths.entries()) {
    let node: LayoutNode = root;
    for (const [depth, step] of path.entries()) {
      if (typeof node === "number") return undefined;
      node.isList &&= typeof step === "number" && step <= node.children.size + MAX_GAPS;
      const fresh = depth === path.length - 1 ? position : { children: new Map(), isList: true };
      const child: LayoutNode = node.children.get(`${step}`) ?? fresh;
      node.children.set(`${step}`, child);
      node = child;
    }
    if (node !== position) return undefined;
  }
  return { root, paths };
}

export const inputLayout = (inputs: readonly ArraySpec[]): Layout =>
  layoutOf(inputs.map(inputPath)) ??
  layoutOf(inputs.map(({ name }) => [name])) ??
  (layoutOf(inputs.map((_, i) => [`arg${i}`])) as Layout);

export const outputLayout = (outputs: readonly ArraySpec[]): Layout =>
  layoutOf(outputPaths(outputs)) ?? (layoutOf(outputs.map((_, i) => [i])) as Layout);

/** The children of a list, with `undefined` in its gaps. */
export function elementsOf({ children }: Branch): (LayoutNode | undefined)[] {
  const elements: LayoutNode[] = [];
  for (const [key, child] of children) elements[Number(key)] = child;
  return Array.from(elements);
}

export function unflatten<Leaf>(node: LayoutNode | undefined, leaves: readonly Leaf[]): Tree<Leaf> {
  if (node === undefined) return null;
  if (typeof node === "number") return leaves[node];
  if (node.isList) return elementsOf(node).map((child) => unflatten(child, leaves));
  return Object.fromEntries(Array.from(node.children, ([key, child]) => [key, unflatten(child, leaves)]));
}
