import { XlaOp } from "@hloom/hlo";
import { type DType, formatShape } from "@hloom/shape";
import type { Node } from "../graph/node.js";
import type { PartialShape } from "../kernels/context.js";
import type { Guard } from "./guard.js";

interface ListFields {
  readonly dtype: DType;
  readonly elementShape: PartialShape;
  /** The most elements that the list may be pushed to, where the graph says. */
  readonly maxLength?: number;
}

/** A list that has only been indexed by constants, so its elements are apart and may differ in shape. */
export interface StaticList extends ListFields {
  readonly kind: "static list";
  readonly length: number;
  /** An element that was never set is zeros. */
  readonly items: ReadonlyMap<number, Value>;
}

/** A list in one array, whose first dimension is at least its length. */
export interface PackedList extends ListFields {
  readonly kind: "packed list";
  readonly length: XlaOp;
  readonly buffer: XlaOp;
}

export type TensorList = StaticList | PackedList;

/** What the gradient of an `If` keeps from the branch that ran. */
export interface Optional {
  readonly kind: "optional";
  readonly hasValue: XlaOp;
  readonly components?: readonly Value[];
}

/** A variable, or TensorFlow 1's TensorArray or stack. Only `Tracer.write` changes its value. */
export interface Resource {
  readonly kind: "resource";
  readonly name: string;
  /** A TensorFlow 1 variable, whose edge reads as its value unless an op asks for the reference. */
  readonly isRef?: boolean;
  /** One that gives the handle of a variable or a table. */
  readonly node?: Node;
  /** When and where it was made. A variable outlives every loop and branch, and has neither. */
  readonly createdAt?: number;
  readonly guard?: Guard;
  value: Value | undefined;
}

/** Text can pass through a graph on its way to a message, though nothing can compute with it. */
export const STRING = { kind: "string" } as const;

/** What flows along an edge while a graph is compiled. */
export type Value = XlaOp | TensorList | Optional | Resource | typeof STRING;

export const kindOf = (value: Value) => (value instanceof XlaOp ? "tensor" : value.kind);
export const isList = (value: Value): value is TensorList =>
  kindOf(value) === "static list" || kindOf(value) === "packed list";
export const isResource = (value: Value): value is Resource => kindOf(value) === "resource";
export const isOptional = (value: Value): value is Optional => kindOf(value) === "optional";

export function describeValue(value: Value): string {
  if (value instanceof XlaOp) return formatShape(value.shape);
  if (isList(value)) return `a list of ${value.dtype}`;
  return isResource(value) ? `the resource ${value.name}` : value.kind === "string" ? "a string" : "an optional";
}

/** The same value on other arrays. A static list stands for itself: `unify` packs one that can change. */
export function mapLeaves(value: Value, replace: (leaf: XlaOp) => XlaOp): Value {
  if (value instanceof XlaOp) return replace(value);
  if (value.kind === "packed list") return { ...value, length: replace(value.length), buffer: replace(value.buffer) };
  if (value.kind !== "optional") return value;
  const hasValue = replace(value.hasValue);
  return { ...value, hasValue, components: value.components?.map((component) => mapLeaves(component, replace)) };
}

export function leavesOf(value: Value): XlaOp[] {
  const leaves: XlaOp[] = [];
  mapLeaves(value, (leaf) => {
    leaves.push(leaf);
    return leaf;
  });
  return leaves;
}

/** Combines, leaf by leaf, values that `unify` has given one structure. */
export function zipLeaves(values: readonly Value[], combine: (leaves: XlaOp[], position: number) => XlaOp): Value {
  const all = values.map(leavesOf);
  let next = 0;
  return mapLeaves(values[0], () => {
    const position = next++;
    return combine(
      all.map((leaves) => leaves[position]),
      position,
    );
  });
}
