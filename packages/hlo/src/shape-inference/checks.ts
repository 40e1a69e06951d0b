import { type ArrayShape, compatible, type DType, formatShape, type Shape, tupleShape } from "@hloom/shape";
import { type HloomError, invalidArgument } from "@hloom/status";
import type { Computation } from "../ir/computation.js";
import type { Op, Opcode } from "../ir/opcodes.js";

export type ShapeRule<K extends Opcode> = (op: Op<K>, operands: readonly Shape[], declared?: Shape) => Shape;

export const mismatch = (what: string, expected: string | number, found: string | number): HloomError =>
  invalidArgument(`expected ${what} to be ${expected}, got ${found}`);

export function checkOperandCount(operands: readonly Shape[], count: number): void {
  if (operands.length !== count) throw mismatch("the number of operands", count, operands.length);
}

export function checkArray(what: string, shape: Shape): ArrayShape {
  if (shape.kind !== "array") throw mismatch(what, "an array", formatShape(shape));
  return shape;
}

const isArray = (shape: Shape) => shape.kind === "array";

/** The operands as arrays: exactly `count` of them, or at least one without it. */
export function arrayOperands(operands: readonly Shape[], count?: number): readonly ArrayShape[] {
  if (count !== undefined) checkOperandCount(operands, count);
  else if (operands.length === 0) throw mismatch("the number of operands", "at least 1", 0);
  return operands.every(isArray) ? operands : operands.map((operand, i) => checkArray(`operand ${i}`, operand));
}

export function requireDeclared(declared: Shape | undefined): Shape {
  if (!declared) throw invalidArgument("the result's shape cannot be inferred, so it must be given");
  return declared;
}

export const declaredArray = (declared: Shape | undefined): ArrayShape =>
  checkArray("the result", requireDeclared(declared));

export function checkShape(what: string, found: Shape, expected: Shape): void {
  if (!compatible(found, expected)) throw mismatch(what, formatShape(expected), formatShape(found));
}

/** A family of element types, and its name in a message. */
export interface DTypeClass {
  readonly name: string;
  readonly has: (dtype: DType) => boolean;
}

export function checkDType(what: string, shape: ArrayShape, allowed: DTypeClass): void {
  if (!allowed.has(shape.dtype)) throw mismatch(what, allowed.name, formatShape(shape));
}

export function checkLength(what: string, list: readonly unknown[], length: number): void {
  if (list.length !== length) throw mismatch(`the length of ${what}`, length, list.length);
}

/** Checks that `value` is an integer in [low, high]. */
export function checkRange(what: string, value: number, low: number, high = Number.MAX_SAFE_INTEGER): void {
  if (Number.isInteger(value) && value >= low && value <= high) return;
  throw mismatch(what, high === Number.MAX_SAFE_INTEGER ? `at least ${low}` : `from ${low} to ${high}`, value);
}

/** Checks that `axes` are distinct dimension numbers of an array of `rank`. */
export function checkAxes(what: string, axes: readonly number[], rank: number): void {
  if (!axes.every((axis) => Number.isInteger(axis) && axis >= 0 && axis < rank)) {
    throw mismatch(what, `among the dimensions of an array of rank ${rank}`, `{${axes}}`);
  }
  if (axes.length > 1 && new Set(axes).size < axes.length) throw mismatch(what, "without repeats", `{${axes}}`);
}

export function checkAscending(what: string, axes: readonly number[]): void {
  if (axes.some((axis, i) => i > 0 && axis < axes[i - 1])) throw mismatch(what, "in ascending order", `{${axes}}`);
}

export const withoutAxes = (sizes: readonly number[], axes: readonly number[]): number[] =>
  sizes.filter((_, axis) => !axes.includes(axis));

/** A variadic op gives a tuple, unless it has just one result. */
export const tupleIfMany = (shapes: readonly Shape[]): Shape => (shapes.length === 1 ? shapes[0] : tupleShape(shapes));

/** Checks a called computation's parameters and, if `result` is given, its result. */
export function checkSignature(role: string, called: Computation, parameters: readonly Shape[], result?: Shape): void {
  const found = tupleShape(called.parameters().map((parameter) => parameter.shape));
  checkShape(`the parameters of ${role} ${called.name}`, found, tupleShape(parameters));
  if (result) checkShape(`the result of ${role} ${called.name}`, called.root.shape, result);
}
