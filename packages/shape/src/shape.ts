import { internalError } from "@hloom/status";
import { byteWidth, type DType } from "./dtype.js";

export interface Layout {
  /** Dimension numbers, from the one that varies fastest in memory to the slowest. */
  readonly minorToMajor: readonly number[];
}

export interface ArrayShape {
  readonly kind: "array";
  readonly dtype: DType;
  readonly dimensions: readonly number[];
  /** Absent when the program names none, which means row-major. */
  readonly layout?: Layout;
}

export interface TupleShape {
  readonly kind: "tuple";
  readonly elements: readonly Shape[];
}

export interface TokenShape {
  readonly kind: "token";
}

export type Shape = ArrayShape | TupleShape | TokenShape;

/** The path to a subshape through nested tuples. */
export type ShapeIndex = readonly number[];

export function arrayShape(dtype: DType, dimensions: readonly number[] = [], layout?: Layout): ArrayShape {
  return layout ? { kind: "array", dtype, dimensions, layout } : { kind: "array", dtype, dimensions };
}

export const tupleShape = (elements: readonly Shape[]): TupleShape => ({ kind: "tuple", elements });
export const TOKEN_SHAPE: TokenShape = { kind: "token" };

/** Narrows a shape that has already been verified to be an array. */
export function asArray(shape: Shape): ArrayShape {
  if (shape.kind !== "array") throw internalError(`Expected an array shape, got ${formatShape(shape)}`);
  return shape;
}

export const elementCount = (dimensions: readonly number[]): number => dimensions.reduce((a, b) => a * b, 1);

export function byteSize(shape: Shape): number {
  if (shape.kind === "array") return elementCount(shape.dimensions) * byteWidth(shape.dtype);
  return shape.kind === "tuple" ? shape.elements.reduce((sum, element) => sum + byteSize(element), 0) : 0;
}

/** The step, in elements, of each dimension of a row-major array. */
export function rowMajorStrides(dimensions: readonly number[]): number[] {
  const strides = dimensions.map(() => 1);
  for (let i = dimensions.length - 1; i > 0; i--) strides[i - 1] = strides[i] * dimensions[i];
  return strides;
}

export const minorToMajor = (shape: ArrayShape): readonly number[] =>
  shape.layout?.minorToMajor ?? shape.dimensions.map((_, i) => shape.dimensions.length - 1 - i);

const hasLayout = (shape: Shape): boolean =>
  shape.kind === "tuple" ? shape.elements.some(hasLayout) : shape.kind === "array" && shape.layout !== undefined;

/** A shape that has no layout is its own result, so that tuples go on sharing their elements. */
export function withoutLayout(shape: Shape): Shape {
  if (shape.kind === "array") return shape.layout ? arrayShape(shape.dtype, shape.dimensions) : shape;
  return shape.kind === "tuple" && hasLayout(shape) ? tupleShape(shape.elements.map(withoutLayout)) : shape;
}

export function sameNumbers(a: readonly number[], b: readonly number[]): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** Whether two shapes are equal but for their layouts. */
export function compatible(a: Shape, b: Shape): boolean {
  if (a === b) return true;
  if (a.kind === "array") return b.kind === "array" && a.dtype === b.dtype && sameNumbers(a.dimensions, b.dimensions);
  if (a.kind === "token" || b.kind !== "tuple") return a.kind === b.kind;
  return a.elements.length === b.elements.length && a.elements.every((e, i) => compatible(e, b.elements[i]));
}

/** The arrays in a shape, depth first. Tokens hold no data and are left out. */
export function leafShapes(shape: Shape, index: ShapeIndex = []): { index: ShapeIndex; shape: ArrayShape }[] {
  if (shape.kind === "array") return [{ index, shape }];
  return shape.kind === "tuple" ? shape.elements.flatMap((element, i) => leafShapes(element, [...index, i])) : [];
}

/** HLO's spelling, such as `(f32[2,3], s32[])`; with `layouts`, such as `f32[2,3]{1,0}`. */
export function formatShape(shape: Shape, options: { layouts?: boolean } = {}): string {
  if (shape.kind === "token") return "token[]";
  if (shape.kind === "tuple") return `(${shape.elements.map((element) => formatShape(element, options)).join(", ")})`;
  const layout = options.layouts && shape.layout && shape.dimensions.length ? `{${shape.layout.minorToMajor}}` : "";
  return `${shape.dtype}[${shape.dimensions}]${layout}`;
}
