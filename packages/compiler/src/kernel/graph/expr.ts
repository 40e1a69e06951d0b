/** The upper level of the kernel IR: the scalar expression that gives one element, with its index maps worked out. */
import type { ElementwiseOpcode, Op } from "@hloom/hlo";
import { type DType, type HostArray, hostArray, type Scalar } from "@hloom/shape";
import type { KernelBuffer, Value } from "../loop/ir.js";
import { type Index, linearize, minus } from "./index-expr.js";

/** A row-major array in one of a kernel's buffers. */
export interface ArrayRef {
  readonly buffer: KernelBuffer;
  readonly dtype: DType;
  readonly dimensions: readonly number[];
  /** Whether it is whole before the kernel starts. */
  readonly isInput?: boolean;
  /** For an array of which only a part is in memory: the address of that part, and the first element that it holds. */
  readonly part?: { readonly start: Value; readonly origin: Index };
  /** For one whose part is not in one piece: where in that part each flat index lies. */
  readonly rearrange?: (flat: Index) => Index;
}

/** `bitcast-convert` here is between types of one width. */
export type ScalarOp = Op<ElementwiseOpcode | "bitcast-convert"> | { readonly opcode: "multiply-add" };

export type Expr = { readonly dtype: DType } & (
  | { readonly kind: "constant"; readonly literal: HostArray }
  | { readonly kind: "index"; readonly index: Index }
  | { readonly kind: "in-range"; readonly index: Index; readonly min: number; readonly max: number }
  | { readonly kind: "load"; readonly array: ArrayRef; readonly index: readonly Index[] }
  | { readonly kind: "compute"; readonly op: ScalarOp; readonly operands: readonly Expr[] }
  /** What a template has computed itself, such as an accumulator. */
  | { readonly kind: "value"; readonly value: Value }
);

/** One element to be stored. */
export interface Write {
  readonly array: ArrayRef;
  readonly index: readonly Index[];
  readonly expr: Expr;
}

export const constantExpr = (dtype: DType, value: Scalar): Expr => ({
  kind: "constant",
  dtype,
  literal: hostArray(dtype, [], [value]),
});
export const loadExpr = (array: ArrayRef, index: readonly Index[]): Expr => ({
  kind: "load",
  dtype: array.dtype,
  array,
  index,
});
export const valueExpr = (dtype: DType, value: Value): Expr => ({ kind: "value", dtype, value });
export const computeExpr = (op: ScalarOp, dtype: DType, operands: readonly Expr[]): Expr => ({
  kind: "compute",
  dtype,
  op,
  operands,
});

export const convertExpr = (operand: Expr, dtype: DType): Expr =>
  operand.dtype === dtype ? operand : computeExpr({ opcode: "convert" }, dtype, [operand]);

/** None unless `expr` computes `opcode`. */
export const operandsOf = (expr: Expr, opcode: ScalarOp["opcode"]): readonly Expr[] =>
  expr.kind === "compute" && expr.op.opcode === opcode ? expr.operands : [];

/** A test of an index: a boolean when its range already settles it. */
export type Guard = Expr | boolean;

export function inRange(index: Index, min: number, max: number): Guard {
  if (index.max < min || index.min > max || max < min) return false;
  return (index.min >= min && index.max <= max) || { kind: "in-range", dtype: "pred", index, min, max };
}

export function allOf(guards: readonly Guard[]): Guard {
  if (guards.includes(false)) return false;
  const open = guards.filter((guard) => typeof guard !== "boolean");
  return open.length === 0 || open.reduce((a, b) => computeExpr({ opcode: "and" }, "pred", [a, b]));
}

/** Builds only the sides that can be taken. Both are evaluated when the guard is open, so both must be safe. */
export function guarded(guard: Guard, onTrue: () => Expr, onFalse: () => Expr): Expr {
  if (typeof guard === "boolean") return guard ? onTrue() : onFalse();
  return selectExpr(guard, onTrue(), onFalse());
}

export function selectExpr(guard: Guard, onTrue: Expr, onFalse: Expr): Expr {
  if (typeof guard === "boolean") return guard ? onTrue : onFalse;
  return computeExpr({ opcode: "select" }, onTrue.dtype, [guard, onTrue, onFalse]);
}

/** The position of an element, counted from the first one that is in memory. */
export function flatIndex({ dimensions, part, rearrange }: ArrayRef, index: readonly Index[]): Index {
  const flat = linearize(index, dimensions);
  if (rearrange) return rearrange(flat);
  return part ? minus(flat, part.origin) : flat;
}
