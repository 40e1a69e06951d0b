import { checkHostArray } from "@hloom/runtime";
import { type HostArray, isComplex, readScalar } from "@hloom/shape";
import { isDeviceArray } from "./convert.js";
import { entriesOf } from "./flatten.js";

/** What `toNested` gives: a `bigint` for the 64-bit integers, and a `boolean` for pred. */
export type Nested = number | bigint | boolean | Nested[];

/** The values of an array in nested lists, as numpy's `tolist` gives them. A complex number is a list of its two parts. */
export function toNested<Result = Nested>(array: HostArray): Result {
  checkHostArray("toNested", array);
  const shape = isComplex(array.dtype) ? [...array.shape, 2] : array.shape;
  let next = 0;
  const level = (depth: number): Nested => {
    if (depth < shape.length) return Array.from({ length: shape[depth] }, () => level(depth + 1));
    const value = readScalar(array, next++);
    return array.dtype === "pred" ? value !== 0 : value;
  };
  return level(0) as Result;
}

/** Disposes of each device array in a tree, such as what `callOnDevice` gave. */
export function disposeArrays(tree: unknown): void {
  const nodes = new Set([tree]);
  for (const node of nodes) {
    if (isDeviceArray(node)) node.dispose();
    else for (const [, child] of entriesOf(node) ?? []) if (typeof child === "object") nodes.add(child);
  }
}
