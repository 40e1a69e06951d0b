import {
  formatShape,
  type HostArray,
  LIMITS,
  type Literal,
  type Shape,
  type ShapeIndex,
  tupleShape,
} from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { XrtBuffer } from "./memory-manager.js";

/** What an allocation handle stands for: a tree whose arrays are shared buffers. */
export interface Value {
  /** With the layouts that it is read in. */
  readonly shape: Shape;
  readonly buffer?: XrtBuffer;
  readonly elements: readonly Value[];
  /** The values in the tree, and its levels of tuples. Sharing lets both grow far faster than the memory. */
  readonly size: number;
  readonly depth: number;
}

export function tupleValue(elements: readonly Value[]): Value {
  const size = elements.reduce((sum, element) => sum + element.size, 1);
  const depth = elements.reduce((most, element) => Math.max(most, element.depth), 0) + 1;
  return { shape: tupleShape(elements.map(({ shape }) => shape)), elements, size, depth };
}

export function checkLimits({ size, depth }: Value): void {
  if (size <= LIMITS.tupleSize && depth <= LIMITS.tupleDepth) return;
  throw invalidArgument(
    `expected a tuple of at most ${LIMITS.tupleSize} parts and ${LIMITS.tupleDepth} levels, got ${size} and ${depth}.`,
  );
}

/** The value of `shape` whose arrays are `buffers`, depth first. */
export function assembleValue(shape: Shape, buffers: readonly XrtBuffer[]): Value {
  let next = 0;
  const assemble = (part: Shape): Value =>
    part.kind === "tuple"
      ? tupleValue(part.elements.map(assemble))
      : { shape: part, buffer: part.kind === "array" ? buffers[next++] : undefined, elements: [], size: 1, depth: 0 };
  return assemble(shape);
}

/** Depth first, and as often as each is there. */
export const buffersOf = ({ buffer, elements }: Value): XrtBuffer[] =>
  buffer ? [buffer] : elements.flatMap(buffersOf);

export function assembleLiteral(value: Value, arrays: readonly HostArray[]): Literal {
  let next = 0;
  const assemble = ({ buffer, elements }: Value): Literal => (buffer ? arrays[next++] : elements.map(assemble));
  return assemble(value);
}

export function subValue(value: Value, index: ShapeIndex): Value {
  let part = value;
  for (const position of index) {
    if (!Number.isInteger(position) || !part.elements[position])
      throw invalidArgument(`expected a tuple index into ${formatShape(value.shape)}, got {${index}}.`);
    part = part.elements[position];
  }
  return part;
}
