import { HloomError, invalidArgument } from "@hloom/status";
import {
  bitWidth,
  byteWidth,
  type DType,
  isComplex,
  isInteger,
  isSigned,
  storageOf,
  type TypedArray,
} from "./dtype.js";
import { arrayShape, elementCount, type Shape, tupleShape } from "./shape.js";
import { decodeSmallFloat, encodeSmallFloat, isSmallFloat } from "./small-float.js";

/** A row-major array in host memory. `data` is of the class that `storageOf(dtype)` gives. */
export interface HostArray {
  readonly dtype: DType;
  readonly shape: readonly number[];
  readonly data: TypedArray;
}

/** A value of any shape: an array, or a tuple of values. A token is the empty tuple. */
export type Literal = HostArray | readonly Literal[];

/** One stored number: a `bigint` for the 64-bit integers, 0 or 1 for pred, and one part of a complex number. */
export type Scalar = number | bigint;

export const isTupleLiteral = (literal: Literal): literal is readonly Literal[] => Array.isArray(literal);

export const literalShape = (literal: Literal): Shape =>
  isTupleLiteral(literal) ? tupleShape(literal.map(literalShape)) : arrayShape(literal.dtype, literal.shape);

/** The arrays in a literal, depth first. */
export const flattenLiteral = (literal: Literal): HostArray[] =>
  isTupleLiteral(literal) ? literal.flatMap(flattenLiteral) : [literal];

/** The length of the typed array that holds an array: two entries to a complex element. */
export const storageLength = (dtype: DType, shape: readonly number[]): number =>
  elementCount(shape) * (isComplex(dtype) ? 2 : 1);

export function zeros(dtype: DType, shape: readonly number[]): HostArray {
  return { dtype, shape, data: new (storageOf(dtype))(storageLength(dtype, shape)) };
}

/** An array of `values`, each rounded or wrapped to `dtype`. Complex values are interleaved. */
export function hostArray(dtype: DType, shape: readonly number[], values: ArrayLike<Scalar | boolean>): HostArray {
  const array = zeros(dtype, shape);
  if (values.length !== array.data.length) {
    throw invalidArgument(`${dtype}[${shape}] needs ${array.data.length} values, got ${values.length}`);
  }
  for (let i = 0; i < values.length; i++) writeScalar(array, i, values[i]);
  return array;
}

/** The value at position `index` of `data`, with small floats decoded. */
export function readScalar({ dtype, data }: HostArray, index: number): Scalar {
  return isSmallFloat(dtype) ? decodeSmallFloat(dtype, Number(data[index])) : data[index];
}

/** As the narrower integers take a number: without its fraction, and as 0 if it is not finite. */
function toBigInt(value: Scalar | boolean): bigint {
  if (typeof value !== "number") return BigInt(value);
  return Number.isFinite(value) ? BigInt(Math.trunc(value)) : 0n;
}

/** Stores `value` at position `index` of `data`, rounded or wrapped to the dtype. */
export function writeScalar({ dtype, data }: HostArray, index: number, value: Scalar | boolean): void {
  if (dtype === "pred") data[index] = value ? 1 : 0;
  else if (dtype === "s64" || dtype === "u64") data[index] = toBigInt(value);
  else if (isSmallFloat(dtype)) data[index] = encodeSmallFloat(dtype, Number(value));
  else if (isInteger(dtype)) {
    const spare = 32 - bitWidth(dtype);
    const top = Number(typeof value === "bigint" ? BigInt.asIntN(32, value) : value) << spare;
    data[index] = isSigned(dtype) ? top >> spare : top >>> spare;
  } else data[index] = Number(value);
}

/** A view of an array's memory. */
export function bytesOf({ data }: HostArray): Uint8Array {
  try {
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new HloomError("RESOURCE_EXHAUSTED", `This engine gives no array of ${data.byteLength} bytes.`, { cause });
  }
}

/** Reads little-endian elements. The array shares `bytes` when they are aligned, and is a copy otherwise. */
export function hostArrayFromBytes(dtype: DType, shape: readonly number[], bytes: Uint8Array): HostArray {
  const size = elementCount(shape) * byteWidth(dtype);
  if (bytes.length !== size) throw invalidArgument(`${dtype}[${shape}] needs ${size} bytes, got ${bytes.length}`);
  const Storage = storageOf(dtype);
  const aligned = bytes.byteOffset % Storage.BYTES_PER_ELEMENT === 0 ? bytes : new Uint8Array(bytes);
  return { dtype, shape, data: new Storage(aligned.buffer, aligned.byteOffset, storageLength(dtype, shape)) };
}

/** Like `hostArrayFromBytes`, for bytes from a file: where a value is narrower than its byte, the spare bits are not trusted. */
export function hostArrayFromLowBits(dtype: DType, shape: readonly number[], bytes: Uint8Array): HostArray {
  const array = hostArrayFromBytes(dtype, shape, bytes);
  if (bitWidth(dtype) >= 8) return array;
  const spare = 32 - bitWidth(dtype);
  const extend = (byte: number) => (isSigned(dtype) ? (byte << spare) >> spare : (byte << spare) >>> spare);
  // As a plain Uint8Array, whose `map` copies even where `bytes` is a Node Buffer.
  return hostArrayFromBytes(dtype, shape, bytesOf(array).map(dtype === "pred" ? (byte) => Number(byte !== 0) : extend));
}

/** A copy that shares nothing with `literal`. It goes by bytes, because `slice` on a Node `Buffer` gives a view. */
export function copyLiteral(literal: HostArray): HostArray;
export function copyLiteral(literal: Literal): Literal;
export function copyLiteral(literal: Literal): Literal {
  if (isTupleLiteral(literal)) return literal.map((element) => copyLiteral(element));
  const copy = zeros(literal.dtype, [...literal.shape]);
  bytesOf(copy).set(bytesOf(literal));
  return copy;
}
