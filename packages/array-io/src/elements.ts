import {
  byteWidth,
  type DType,
  elementCount,
  type HostArray,
  hostArrayFromLowBits,
  isDType,
  LIMITS,
  storageLength,
  storageOf,
} from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";

export const dataLoss = (message: string): HloomError => new HloomError("DATA_LOSS", message);

export const isSize = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 0;

export const byteLength = (dtype: DType, shape: readonly number[]): number => elementCount(shape) * byteWidth(dtype);

/** Refuses a shape that a header claims, if no array can have it. An empty array takes no bytes whatever it claims. */
export function checkClaimedShape(place: string, shape: readonly number[]): void {
  if (shape.length > LIMITS.rank) {
    throw invalidArgument(`${place}: expected a rank of at most ${LIMITS.rank}, found ${shape.length}`);
  }
  if (!isSize(elementCount(shape.filter((size) => size > 0)))) {
    throw dataLoss(`${place}: expected sizes whose product is below 2^53, found [${shape}]`);
  }
}

export const startsWith = (bytes: Uint8Array, magic: readonly number[]): boolean =>
  magic.every((byte, i) => bytes[i] === byte);

/** Reads little-endian elements. Where a value is narrower than its byte, the spare bits are not trusted. */
export function readElements(dtype: DType, shape: readonly number[], bytes: Uint8Array): HostArray {
  return hostArrayFromLowBits(dtype, shape, bytes);
}

/** Refuses an array whose file would say something other than what it holds. */
export function checkWritable({ dtype, shape, data }: HostArray): void {
  if (!isDType(dtype)) throw invalidArgument(`expected a dtype such as f32, got ${dtype}`);
  if (!shape.every(isSize)) throw invalidArgument(`expected a shape of whole numbers, got [${shape}]`);
  const [storage, length] = [storageOf(dtype).name, storageLength(dtype, shape)];
  if (data[Symbol.toStringTag] !== storage || data.length !== length) {
    const found = `${data.constructor.name}(${data.length})`;
    throw invalidArgument(`expected the data of ${dtype}[${shape}] to be ${storage}(${length}), got ${found}`);
  }
}

export function concatenate(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    bytes.set(part, offset);
    offset += part.length;
  }
  return bytes;
}
