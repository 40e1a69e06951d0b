import {
  byteWidth,
  type DType,
  elementCount,
  type HostArray,
  hostArrayFromBytes,
  hostArrayFromLowBits,
  readScalar,
  zeros,
} from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import type { Attribute, TensorType } from "./ir.js";
import { findDType, formatType, staticDimensions, toDType } from "./types.js";

export const ELIDED_CONSTANT =
  "The values of this constant were elided when the program was printed. Export it whole: " +
  "`jax.jit(f).lower(*args).as_text()` or `jax.export`, with no `large_elements_limit` or " +
  "`--mlir-elide-elementsattrs-if-larger`";

type Decoder = (dtype: DType, dimensions: readonly number[]) => HostArray;

/** Decodes at once, so that a fault is reported where it is. An unsupported element type fails only when used. */
export function elementsAttribute(type: TensorType, decode: Decoder): Attribute {
  const attribute = deferredElementsAttribute(type, decode);
  if (findDType(type.element)) attribute.array();
  return attribute;
}

export function deferredElementsAttribute(type: TensorType, decode: Decoder): Attribute & { kind: "elements" } {
  const dimensions = staticDimensions(type);
  if (!dimensions) throw invalidArgument(`Expected a constant of static shape, found ${formatType(type)}`);
  let array: HostArray | undefined;
  return { kind: "elements", type, array: () => (array ??= decode(toDType(type.element), dimensions)) };
}

/** Reads MLIR's raw form of a constant, in which one element stands for a splat. The array takes over `bytes`. */
export function elementsFromBytes(dtype: DType, dimensions: readonly number[], bytes: Uint8Array): HostArray {
  const count = elementCount(dimensions);
  if (dtype === "pred" && count > 1 && bytes.length === Math.ceil(count / 8)) {
    const array = zeros(dtype, dimensions);
    for (let i = 0; i < count; i++) array.data[i] = (bytes[i >> 3] >> (i & 7)) & 1;
    return array;
  }
  return hostArrayFromLowBits(dtype, bytes.length === byteWidth(dtype) ? [] : dimensions, bytes);
}

export function floatFromBits(dtype: DType, bits: bigint): number {
  const bytes = new Uint8Array(BigUint64Array.of(bits).buffer, 0, byteWidth(dtype));
  return Number(readScalar(hostArrayFromBytes(dtype, [], bytes), 0));
}
