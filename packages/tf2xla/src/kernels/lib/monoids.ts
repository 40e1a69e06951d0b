import type { XlaBuilder, XlaComputation, XlaOp } from "@hloom/hlo";
import {
  and,
  convertElementType,
  createScalarAddComputation,
  createScalarAndComputation,
  createScalarMaxComputation,
  createScalarMinComputation,
  createScalarMultiplyComputation,
  createScalarOrComputation,
  div,
  eq,
  getTupleElement,
  gt,
  lt,
  maxValue,
  minValue,
  one,
  or,
  parameter,
  reduce,
  reduceWindow,
  select,
  tuple,
  zero,
} from "@hloom/hlo/ops";
import { arrayShape, type DType, elementCount, isFloat, isInteger, isSigned } from "@hloom/shape";
import { isNan, positions, precisely, widened } from "./arrays.js";
import { type Dimensions, pick } from "./checks.js";

/** An associative operation with its identity. */
export interface Monoid {
  readonly identity: (builder: XlaBuilder, dtype: DType) => XlaOp;
  readonly computation: (dtype: DType, builder: XlaBuilder) => XlaComputation;
}

export const SUM: Monoid = { identity: zero, computation: createScalarAddComputation };
export const PRODUCT: Monoid = { identity: one, computation: createScalarMultiplyComputation };
export const MAXIMUM: Monoid = { identity: minValue, computation: createScalarMaxComputation };
export const MINIMUM: Monoid = { identity: maxValue, computation: createScalarMinComputation };
export const ALL: Monoid = { identity: one, computation: createScalarAndComputation };
export const ANY: Monoid = { identity: zero, computation: createScalarOrComputation };

export const reduceWith = ({ identity, computation }: Monoid, x: XlaOp, axes: Dimensions): XlaOp =>
  axes.length === 0 ? x : reduce(x, identity(x.builder, x.dtype), computation(x.dtype, x.builder), axes);

export const sum = (x: XlaOp, axes: Dimensions): XlaOp => precisely((wide) => reduceWith(SUM, wide, axes))(x);

export function mean(x: XlaOp, axes: Dimensions): XlaOp {
  const wide = isInteger(x.dtype) ? convertElementType(x, isSigned(x.dtype) ? "s64" : "u64") : widened(x);
  const count = elementCount(pick(x.dimensions, axes));
  return convertElementType(div(sum(wide, axes), isInteger(x.dtype) ? Math.max(count, 1) : count), x.dtype);
}

export const reduceWindowWith = (
  { identity, computation }: Monoid,
  x: XlaOp,
  sizes: Dimensions,
  strides: Dimensions,
  padding: readonly (readonly [number, number])[],
): XlaOp => reduceWindow(x, identity(x.builder, x.dtype), computation(x.dtype, x.builder), sizes, strides, padding);

/** The first index of the greatest or the least value, as s32. As on TensorFlow's CPU, NaN is passed over. */
export function argExtreme(input: XlaOp, axis: number, largest: boolean): XlaOp {
  const { builder, dtype } = input;
  const worst = (largest ? minValue : maxValue)(builder, dtype);
  const x = isFloat(dtype) ? select(isNan(input), worst, input) : input;
  const reducer = builder.createSubBuilder(largest ? "argmax" : "argmin");
  const [a, i, b, j] = ([dtype, "s32", dtype, "s32"] as const).map((type, n) =>
    parameter(reducer, n, arrayShape(type)),
  );
  const better = (largest ? gt : lt)(a, b);
  const root = tuple(reducer, [select(better, a, b), select(or(better, and(eq(a, b), lt(i, j))), i, j)]);
  const operands = [x, positions(builder, x.dimensions, axis)];
  return getTupleElement(reduce(operands, [worst, zero(builder, "s32")], reducer.build(root), [axis]), 1);
}
