// A partitioned variable is stored as boxes of one large tensor, and may be restored as other boxes.
import { int64ToNumber } from "@hloom/proto";
import type { tensorflow } from "@hloom/proto/tensorflow";
import { bytesOf, byteWidth, elementCount, type HostArray, rowMajorStrides } from "@hloom/shape";
import { dataLoss, keyOf } from "./table.js";

/** The length of an extent that covers its whole dimension. */
const FULL = -1;

export interface Extent {
  readonly start: number;
  readonly length: number;
}

export type Box = readonly Extent[];

export const sizesOf = (box: Box): number[] => box.map(({ length }) => length);

export const extentsOf = ({ extent }: tensorflow.TensorSliceProto.$Properties): Extent[] =>
  (extent ?? []).map(({ start, length }) => ({ start: int64ToNumber(start), length: int64ToNumber(length ?? FULL) }));

/** The last word of RestoreV2's `shape_and_slices`, such as `10 4 0,5:-`. */
export const parseExtents = (spec: string): Extent[] =>
  spec
    .slice(spec.lastIndexOf(" ") + 1)
    .split(":")
    .map((text) => {
      const [start, length] = text === "-" ? [0, FULL] : text.split(",").map(Number);
      return { start, length };
    });

export function boxWithin(shape: readonly number[], extents: readonly Extent[]): Box {
  const box = extents.map((extent, i) => (extent.length === FULL ? { start: 0, length: shape[i] } : extent));
  const fits = ({ start, length }: Extent, i: number) =>
    Number.isInteger(start) && Number.isInteger(length) && start >= 0 && length >= 0 && start + length <= shape[i];
  if (box.length === shape.length && box.every(fits)) return box;
  throw dataLoss(
    `expected a slice within [${shape}], got ${extents.map(({ start, length }) => `${start},${length}`).join(":")}`,
  );
}

export const intersect = (a: Box, b: Box): Box =>
  a.map((extent, i) => {
    const start = Math.max(extent.start, b[i].start);
    return { start, length: Math.max(Math.min(extent.start + extent.length, b[i].start + b[i].length) - start, 0) };
  });

/** TensorFlow's OrderedCode for a signed number: its length in unary, and then its bits. */
function orderedSigned(value: number): number[] {
  if (value === FULL) return [0x7f];
  let length = 1;
  while (value >= 2 ** (7 * length - 1)) length++;
  const bits = (((1n << BigInt(length)) - 1n) << BigInt(7 * length)) | BigInt(value);
  return Array.from({ length }, (_, i) => Number((bits >> BigInt(8 * (length - 1 - i))) & 0xffn));
}

/** The key under which one slice of the tensor `key` is stored. */
export function sliceKey(key: string, extents: readonly Extent[]): string {
  const escaped = key.replaceAll("\xff", "\xff\0");
  const rank = extents.length > 0 ? [1, extents.length] : [0];
  const numbers = extents.flatMap(({ start, length }) => [...orderedSigned(start), ...orderedSigned(length)]);
  return `\0${escaped}\0\x01${keyOf([...rank, ...numbers])}`;
}

/** Copies what the two boxes have in common. */
export function copyOverlap(source: HostArray, from: Box, target: HostArray, to: Box): void {
  const common = intersect(from, to);
  const width = byteWidth(source.dtype);
  const [sourceBytes, targetBytes] = [bytesOf(source), bytesOf(target)];
  const sizes = sizesOf(common);
  const strides = rowMajorStrides(sizes);
  const run = sizes.at(-1) ?? 1;
  const locate = (box: Box) => {
    const steps = rowMajorStrides(sizesOf(box));
    const index = (element: number, i: number) =>
      (Math.floor(element / strides[i]) % sizes[i]) + common[i].start - box[i].start;
    return (element: number) => width * steps.reduce((offset, step, i) => offset + step * index(element, i), 0);
  };
  const [inSource, inTarget] = [locate(from), locate(to)];
  for (let element = 0, count = elementCount(sizes); element < count; element += run) {
    const start = inSource(element);
    targetBytes.set(sourceBytes.subarray(start, start + run * width), inTarget(element));
  }
}
