import { type Int64, int64ToBigInt, int64ToNumber } from "@hloom/proto";
import type { tensorflow } from "@hloom/proto/tensorflow";
import {
  bytesOf,
  byteWidth,
  type DType,
  elementCount,
  type HostArray,
  hostArray,
  hostArrayFromBytes,
  isComplex,
  type Scalar,
  zeros,
} from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import type { PartialShape } from "../kernels/context.js";
import { toDataType, toDType } from "./data-types.js";

export type TensorProto = tensorflow.TensorProto.$Properties;
export type ShapeProto = tensorflow.TensorShapeProto.$Properties;

/** A few bytes of a file can claim any shape, so only this much is ever filled in by repeating a value. */
const MAX_FILLED_BYTES = 2 ** 28;

export function partialShapeOf(proto: ShapeProto | null | undefined): PartialShape {
  if (proto?.unknownRank) return null;
  const shape = (proto?.dim ?? []).map(({ size }) => int64ToNumber(size));
  if (shape.some((size) => size < -1)) throw invalidArgument(`expected dimensions of -1 or more, got [${shape}]`);
  return shape;
}

export const formatPartialShape = (shape: PartialShape): string =>
  `[${shape?.map((size) => (size < 0 ? "?" : size)) ?? "*"}]`;

export const isFullyDefined = (shape: PartialShape): shape is readonly number[] =>
  shape?.every((size) => size >= 0) ?? false;

export const fitsPartialShape = (partial: PartialShape, shape: readonly number[]): boolean =>
  !partial || (partial.length === shape.length && partial.every((size, i) => size < 0 || size === shape[i]));

export function fullShapeOf(proto: ShapeProto | null | undefined): readonly number[] {
  const shape = partialShapeOf(proto);
  if (isFullyDefined(shape) && Number.isSafeInteger(elementCount(shape))) return shape;
  throw invalidArgument(`expected a known shape of under 2^53 elements, got ${formatPartialShape(shape)}`);
}

export const shapeToProto = (shape: PartialShape): ShapeProto =>
  shape ? { dim: shape.map((size) => ({ size })) } : { unknownRank: true };

function listedValues(proto: TensorProto, dtype: DType): ArrayLike<Scalar | boolean> {
  const wide = (values: Int64[] | null | undefined) => values?.map(int64ToBigInt);
  const lists: Partial<Record<DType, () => ArrayLike<Scalar | boolean> | null | undefined>> = {
    pred: () => proto.boolVal,
    f32: () => proto.floatVal,
    f64: () => proto.doubleVal,
    c64: () => proto.scomplexVal,
    c128: () => proto.dcomplexVal,
    s64: () => wide(proto.int64Val),
    u64: () => wide(proto.uint64Val),
    u32: () => proto.uint32Val,
    f16: () => proto.halfVal,
    bf16: () => proto.halfVal,
    f8e5m2: () => proto.float8Val,
    f8e4m3fn: () => proto.float8Val,
  };
  return (lists[dtype] ?? (() => proto.intVal))() ?? [];
}

/** Small floats are listed as their bits. */
const BITS: Partial<Record<DType, DType>> = { f16: "u16", bf16: "u16", f8e5m2: "u8", f8e4m3fn: "u8" };

/**
 * A tensor's shape, and the elements that the proto spells out. When those are fewer than the shape has, they are a
 * vector of at least one element, whose last one repeats.
 */
export function storedElements(proto: TensorProto): { shape: readonly number[]; stored: HostArray } {
  const dtype = toDType(proto.dtype);
  const shape = fullShapeOf(proto.tensorShape);
  if (proto.tensorContent?.length) return { shape, stored: hostArrayFromBytes(dtype, shape, proto.tensorContent) };
  const values = listedValues(proto, dtype);
  const [count, wanted] = [values.length / (isComplex(dtype) ? 2 : 1), elementCount(shape)];
  if (wanted === 0) return { shape, stored: zeros(dtype, shape) };
  if (count > wanted || !Number.isInteger(count))
    throw invalidArgument(`expected at most ${wanted} values for ${dtype}[${shape}], got ${count}`);
  if (count === 0) return { shape, stored: zeros(dtype, wanted === 1 ? shape : [1]) };
  return { shape, stored: { ...hostArray(BITS[dtype] ?? dtype, count === wanted ? shape : [count], values), dtype } };
}

/** The array may share the proto's memory. */
export function tensorFromProto(proto: TensorProto): HostArray {
  const { shape, stored } = storedElements(proto);
  if (elementCount(stored.shape) === elementCount(shape)) return stored;
  const width = byteWidth(stored.dtype);
  if (elementCount(shape) * width > MAX_FILLED_BYTES)
    throw new HloomError("RESOURCE_EXHAUSTED", `${stored.dtype}[${shape}] is too large to fill in from a short list`);
  const array = zeros(stored.dtype, shape);
  const [bytes, last] = [bytesOf(array), stored.data.byteLength - width];
  bytes.set(bytesOf(stored));
  for (let filled = width; last + filled < bytes.length; filled *= 2)
    bytes.copyWithin(last + filled, last, last + filled);
  return array;
}

/** The proto shares the array's memory. */
export const tensorToProto = (array: HostArray): TensorProto => ({
  dtype: toDataType(array.dtype),
  tensorShape: shapeToProto(array.shape),
  tensorContent: bytesOf(array),
});
