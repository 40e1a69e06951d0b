// Thunks make and read plain objects, so that running one never loads protobufjs.
import type { Int64 } from "@hloom/proto";
import type { hloom } from "@hloom/proto/executable";
import { type ArrayShape, arrayShape, byteSize, formatShape, isDType } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { BufferAllocation, BufferSlice } from "../buffer-allocation.js";

type Maybe<T> = T | null | undefined;

/** Reading a slice needs only the size of each allocation. */
export type AllocationSizes = readonly Pick<BufferAllocation, "size">[];

export function required<T>(field: string, value: Maybe<T>): T {
  if (value === null || value === undefined) throw invalidArgument(`${field}: expected a value, found none`);
  return value;
}

/** A 64-bit field that must lie from 0 to below `end`. */
export function wholeNumber(field: string, value: Maybe<Int64>, end = 2 ** 53): number {
  const number = typeof value === "object" && value ? (value.high | 0) * 2 ** 32 + (value.low >>> 0) : (value ?? 0);
  if (Number.isInteger(number) && number >= 0 && number < end) return number;
  throw invalidArgument(`${field}: expected a whole number below ${end}, found ${number}`);
}

export const sliceToProto = ({ allocation, offset, size }: BufferSlice): hloom.IBufferAllocationSliceProto => ({
  bufferAllocationIndex: allocation,
  offset,
  size,
});

export function sliceFromProto(
  field: string,
  proto: Maybe<hloom.IBufferAllocationSliceProto>,
  allocations: AllocationSizes,
): BufferSlice {
  const given = required(field, proto);
  const allocation = wholeNumber(`${field}.buffer_allocation_index`, given.bufferAllocationIndex, allocations.length);
  const offset = wholeNumber(`${field}.offset`, given.offset);
  const size = wholeNumber(`${field}.size`, given.size);
  const room = allocations[allocation].size;
  if (offset + size <= room) return { allocation, offset, size };
  throw invalidArgument(
    `${field}: expected a slice within the ${room} bytes of allocation ${allocation}, found ${size} bytes at ${offset}`,
  );
}

export const shapeToProto = ({ dtype, dimensions }: ArrayShape): hloom.IArrayShapeProto => ({
  dtype,
  dimensions: [...dimensions],
});

export function shapeFromProto(field: string, proto: Maybe<hloom.IArrayShapeProto>): ArrayShape {
  const { dtype, dimensions } = required(field, proto);
  if (!isDType(dtype)) throw invalidArgument(`${field}: expected a dtype, found ${JSON.stringify(dtype)}`);
  return arrayShape(
    dtype,
    (dimensions ?? []).map((size) => wholeNumber(`${field}.dimensions`, size)),
  );
}

export function checkSize(field: string, shape: ArrayShape, size: number): void {
  if (size !== byteSize(shape))
    throw invalidArgument(`${field}: expected the ${byteSize(shape)} bytes of ${formatShape(shape)}, found ${size}`);
}
