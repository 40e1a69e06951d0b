import { checkHostArray } from "@hloom/runtime";
import {
  type ArrayShape,
  byteSize,
  compatible,
  formatShape,
  type HostArray,
  isDType,
  isTupleLiteral,
  LIMITS,
  type Literal,
  leafShapes,
  literalShape,
  type Shape,
  type ShapeIndex,
} from "@hloom/shape";
import { invalidArgument } from "@hloom/status";

/** The subshape at `index`, and which of the whole shape's arrays, counted depth first, are its own. */
export function subTree(shape: Shape, index: ShapeIndex): { shape: Shape; start: number; end: number } {
  if (!Array.isArray(index))
    throw invalidArgument(`Expected a tuple index as a list of numbers, got ${String(index)}.`);
  let [part, start] = [shape, 0];
  for (const position of index) {
    if (part.kind !== "tuple" || !Number.isInteger(position) || !part.elements[position])
      throw invalidArgument(`Expected a tuple index into ${formatShape(shape)}, got {${index}}.`);
    for (let i = 0; i < position; i++) start += leafShapes(part.elements[i]).length;
    part = part.elements[position];
  }
  return { shape: part, start, end: start + leafShapes(part).length };
}

/** The literal of `shape` whose arrays `next` gives, depth first. */
export function assembleLiteral(shape: Shape, next: (shape: ArrayShape) => HostArray): Literal {
  if (shape.kind === "array") return next(shape);
  return shape.kind === "tuple" ? shape.elements.map((element) => assembleLiteral(element, next)) : [];
}

function checkDepth(place: string, depth: number): void {
  if (depth > LIMITS.tupleDepth)
    throw invalidArgument(`${place}: expected at most ${LIMITS.tupleDepth} levels of tuples, got more.`);
}

function isWellFormed(place: string, shape: Shape, depth = 0): boolean {
  checkDepth(place, depth);
  if (shape?.kind === "tuple")
    return Array.isArray(shape.elements) && shape.elements.every((element) => isWellFormed(place, element, depth + 1));
  if (shape?.kind !== "array") return shape?.kind === "token";
  const { dtype, dimensions, layout } = shape;
  if (!isDType(dtype) || !Array.isArray(dimensions)) return false;
  if (!dimensions.every((size) => Number.isSafeInteger(size) && size >= 0)) return false;
  if (!Number.isFinite(byteSize(shape))) return false;
  const order = layout ? layout.minorToMajor : dimensions.map((_, axis) => axis);
  return Array.isArray(order) && order.length === dimensions.length && dimensions.every((_, i) => order.includes(i));
}

/** That a caller's `shape` has whole sizes, and layouts that name each dimension once. */
export function checkShape(place: string, shape: Shape): void {
  if (isWellFormed(place, shape)) return;
  const found = JSON.stringify(shape, (_, value) => (typeof value === "bigint" ? `${value}n` : value));
  throw invalidArgument(
    `${place}: expected a shape with a known dtype, whole sizes and a layout that names each dimension once, got ${found}.`,
  );
}

/** That `found` is `expected` but for its layouts. */
export function checkCompatible(place: string, expected: Shape, found: Shape): void {
  if (!compatible(expected, found))
    throw invalidArgument(`${place}: expected ${formatShape(expected)}, got ${formatShape(found)}.`);
}

function checkArrays(place: string, literal: Literal, depth = 0): void {
  checkDepth(place, depth);
  if (isTupleLiteral(literal)) for (const element of literal) checkArrays(place, element, depth + 1);
  else checkHostArray(place, literal);
}

function fits(shape: Shape, literal: Literal): boolean {
  if (!isTupleLiteral(literal)) return compatible(shape, literalShape(literal));
  if (shape.kind !== "tuple") return shape.kind === "token" && literal.length === 0;
  return shape.elements.length === literal.length && literal.every((element, i) => fits(shape.elements[i], element));
}

/** That `literal` is well formed and, if there is a `shape`, a value of it. */
export function checkLiteral(place: string, literal: Literal, shape?: Shape): void {
  checkArrays(place, literal);
  if (shape && !fits(shape, literal))
    throw invalidArgument(`${place}: expected ${formatShape(shape)}, got ${formatShape(literalShape(literal))}.`);
}
