import type { XlaOp } from "@hloom/hlo";
import { elementCount, sameNumbers } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import type { InputId, XlaOpKernel, XlaOpKernelContext } from "../context.js";

export type Dimensions = readonly number[];
export type Kernels = Readonly<Record<string, XlaOpKernel>>;

export const mismatch = (what: string, expected: string | number, found: string | number): HloomError =>
  invalidArgument(`expected ${what} to be ${expected}, got ${found}`);

export function checkRank(what: string, { dimensions }: XlaOp, low: number, high = low): void {
  if (dimensions.length >= low && dimensions.length <= high) return;
  const ranks = high === low ? `${low}` : high === Infinity ? `${low} or more` : `${low} to ${high}`;
  throw mismatch(what, `of rank ${ranks}`, `shape [${dimensions}]`);
}

export function checkDimensions(what: string, found: Dimensions, expected: Dimensions): void {
  if (!sameNumbers(found, expected)) throw mismatch(`the shape of ${what}`, `[${expected}]`, `[${found}]`);
}

export function checkLength(what: string, list: readonly unknown[], length: number): void {
  if (list.length !== length) throw mismatch(what, `of length ${length}`, `[${list}]`);
}

export function checkRange(what: string, value: number, low: number, high = Infinity): number {
  if (value >= low && value <= high) return value;
  throw mismatch(what, high === Infinity ? `at least ${low}` : `from ${low} to ${high}`, value);
}

/** An axis of an array of `rank`, which may count from the end. */
export const toAxis = (what: string, axis: number, rank: number): number =>
  checkRange(what, axis, -rank, rank - 1) < 0 ? axis + rank : axis;

export function choiceAttr<const T extends string>(
  context: XlaOpKernelContext,
  name: string,
  choices: readonly T[],
): T {
  const value = context.stringAttr(name);
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) throw mismatch(name, `one of ${choices.join(", ")}`, JSON.stringify(value));
  return choice;
}

/** TensorFlow's limit. */
const MAX_RANK = 254;

/** A constant can claim any length in a few bytes, so a list with an entry for each axis is measured before it is read. */
export function checkPerAxis(context: XlaOpKernelContext, id: InputId): void {
  checkRange(`the length of input ${id}`, elementCount(context.inputShape(id)), 0, MAX_RANK);
}

export function perAxisInput(context: XlaOpKernelContext, id: InputId): number[] {
  checkPerAxis(context, id);
  return context.constantInputAsInts(id);
}

/** A constant input that gives the sizes of an array. */
export const sizesInput = (context: XlaOpKernelContext, id: InputId): number[] =>
  perAxisInput(context, id).map((size) => checkRange("each size", size, 0));

/** A constant input of shape [count, 2], as pairs. */
export function pairsInput(context: XlaOpKernelContext, name: string, count: number): [number, number][] {
  checkDimensions(name, context.inputShape(name), [count, 2]);
  const flat = context.constantInputAsInts(name).map((value) => checkRange(`each of ${name}`, value, 0));
  return tabulate(count, (i) => [flat[2 * i], flat[2 * i + 1]]);
}

/** Tables of indices and weights are built on the host, and a graph can ask for any size. */
const MAX_TABLE = 2 ** 24;

export function tabulate<T>(length: number, entry: (index: number) => T): T[] {
  if (length > MAX_TABLE) {
    throw new HloomError("RESOURCE_EXHAUSTED", `expected a table of at most ${MAX_TABLE} entries, got ${length}`);
  }
  return Array.from({ length }, (_, index) => entry(index));
}

export const range = (length: number, start = 0): number[] => tabulate(length, (i) => start + i);
export const axesExcept = (rank: number, axes: Dimensions): number[] =>
  range(rank).filter((axis) => !axes.includes(axis));
export const pick = (values: Dimensions, axes: Dimensions): number[] => axes.map((axis) => values[axis]);
export const clampNumber = (low: number, value: number, high: number): number => Math.min(Math.max(value, low), high);
