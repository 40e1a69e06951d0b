import type { XlaBuilder, XlaOp } from "@hloom/hlo";
import {
  broadcast,
  concatInDim,
  constantLiteral,
  constantR0,
  convertElementType,
  getTupleElement,
  iota,
  maxValue,
  minValue,
  ne,
  pad,
  reshape,
  sliceInDim,
  transpose,
  type Value,
} from "@hloom/hlo/ops";
import {
  arrayShape,
  bitWidth,
  type DType,
  elementCount,
  type HostArray,
  hostArray,
  isSmallFloat,
  readScalar,
} from "@hloom/shape";
import { type Dimensions, range, tabulate } from "./checks.js";

export const filled = (builder: XlaBuilder, dtype: DType, dimensions: Dimensions, value: Value): XlaOp =>
  broadcast(constantR0(builder, dtype, value), dimensions);

export const table = (builder: XlaBuilder, dtype: DType, dimensions: Dimensions, values: ArrayLike<Value>): XlaOp =>
  constantLiteral(builder, hostArray(dtype, dimensions, values));

export const numbersOf = (array: HostArray): number[] =>
  tabulate(array.data.length, (i) => Number(readScalar(array, i)));

/** Each element's index along `axis`. */
export const positions = (builder: XlaBuilder, dimensions: Dimensions, axis: number, dtype: DType = "s32"): XlaOp =>
  iota(builder, arrayShape(dtype, dimensions), axis);

/** Narrow integers as s32, so that they can be compared with any size. */
export const asIndices = (x: XlaOp): XlaOp => (bitWidth(x.dtype) < 32 ? convertElementType(x, "s32") : x);

export const isNan = (x: XlaOp): XlaOp => ne(x, x);

/** Small floats are worked on in f32, and rounded once. */
export const widened = (x: XlaOp): XlaOp => (isSmallFloat(x.dtype) ? convertElementType(x, "f32") : x);

/** `formula` on widened operands, rounded to the type of the first. */
export const precisely =
  (formula: (...operands: XlaOp[]) => XlaOp) =>
  (...operands: XlaOp[]): XlaOp =>
    convertElementType(formula(...operands.map(widened)), operands[0].dtype);

export const concat = (operands: readonly XlaOp[], axis: number): XlaOp =>
  operands.length === 1 ? operands[0] : concatInDim(operands[0].builder, operands, axis);

export const part = (x: XlaOp, axis: number, start: number, limit: number): XlaOp =>
  sliceInDim(x, start, limit, 1, axis);

export const elementAt = (x: XlaOp, axis: number, index: number): XlaOp =>
  reshape(part(x, axis, index, index + 1), x.dimensions.toSpliced(axis, 1));

export const stack = (operands: readonly XlaOp[], axis: number): XlaOp =>
  concat(
    operands.map((x) => reshape(x, x.dimensions.toSpliced(axis, 0, 1))),
    axis,
  );

export const flatten = (x: XlaOp): XlaOp => reshape(x, [elementCount(x.dimensions)]);

export function padWith(x: XlaOp, value: XlaOp, pairs: readonly (readonly [number, number])[]): XlaOp {
  if (pairs.every(([low, high]) => low === 0 && high === 0)) return x;
  return pad(
    x,
    value,
    pairs.map(([low, high]) => ({ low, high })),
  );
}

export const transposeMatrices = (x: XlaOp): XlaOp => transpose(x, [...range(x.rank - 2), x.rank - 1, x.rank - 2]);

export const inversePermutation = (permutation: Dimensions): number[] =>
  range(permutation.length).sort((a, b) => permutation[a] - permutation[b]);

export const firstAndSecond = (pair: XlaOp): XlaOp[] => [getTupleElement(pair, 0), getTupleElement(pair, 1)];

const LARGEST_FLOAT: Partial<Record<DType, number>> = {
  f8e5m2: 57344,
  f16: 65504,
  bf16: (2 - 2 ** -7) * 2 ** 127,
  f32: (2 - 2 ** -23) * 2 ** 127,
  f64: Number.MAX_VALUE,
};

/** The greatest finite value of `dtype`, or with a sign of -1 the least. */
export function finiteLimit(builder: XlaBuilder, dtype: DType, sign: 1 | -1): XlaOp {
  const largest = LARGEST_FLOAT[dtype];
  return largest ? constantR0(builder, dtype, sign * largest) : (sign > 0 ? maxValue : minValue)(builder, dtype);
}
