import type { Instruction } from "@hloom/hlo";
import {
  asArray,
  bitWidth,
  bytesOf,
  type DType,
  elementCount,
  type HostArray,
  hostArrayFromBytes,
  hostArrayFromLowBits,
  minorToMajor,
} from "@hloom/shape";
import { pick } from "../indexing.js";
import { inversePermutation, transpose } from "./movement.js";

const isSubByte = (dtype: DType): boolean => dtype !== "pred" && bitWidth(dtype) < 8;

/** An array's bits with no gaps, the first element in the lowest bits. */
function packedBytes(array: HostArray): Uint8Array {
  if (!isSubByte(array.dtype)) return bytesOf(array);
  const bits = bitWidth(array.dtype);
  const packed = new Uint8Array(Math.ceil((array.data.length * bits) / 8));
  for (const [i, byte] of bytesOf(array).entries()) {
    packed[Math.floor((i * bits) / 8)] |= (byte & (2 ** bits - 1)) << ((i * bits) % 8);
  }
  return packed;
}

/** Reads the bits of `operand` as another type. Between types of whole bytes, the result shares its memory. */
export function reinterpret(operand: HostArray, dtype: DType, shape: readonly number[]): HostArray {
  if (dtype === operand.dtype) return { ...operand, shape };
  if (bitWidth(dtype) === 6) return { dtype, shape, data: operand.data };
  const packed = packedBytes(operand);
  if (!isSubByte(dtype)) return hostArrayFromBytes(dtype, shape, packed);
  const bits = bitWidth(dtype);
  const elementAt = (_: unknown, i: number) => packed[Math.floor((i * bits) / 8)] >> ((i * bits) % 8);
  return hostArrayFromLowBits(dtype, shape, Uint8Array.from({ length: elementCount(shape) }, elementAt));
}

/** Keeps the order in memory, which the layouts of the operand and of the result define. */
export function bitcast(instruction: Instruction, [operand]: readonly HostArray[]): HostArray {
  const shape = asArray(instruction.shape);
  const operandOrder = minorToMajor(asArray(instruction.operands[0].shape)).toReversed();
  const resultOrder = minorToMajor(shape).toReversed();
  const inMemory = reinterpret(transpose(operand, operandOrder), shape.dtype, pick(shape.dimensions, resultOrder));
  return transpose(inMemory, inversePermutation(resultOrder));
}
