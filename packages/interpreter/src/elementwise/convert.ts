import {
  bitWidth,
  componentType,
  type DType,
  elementCount,
  type HostArray,
  hasPlainSign,
  integerRange,
  isComplex,
  isFloat,
  zeros,
} from "@hloom/shape";
import { type Element, isWideInteger, reader, signBits, writer } from "../elements.js";
import { type Complex, complex } from "./complex.js";

type Conversion = (x: Element) => Element;

/** A double that rounds to any narrower float as `x` itself does: the bits that do not fit are kept as one sticky bit. */
function roundToOdd(x: bigint): number {
  const size = x < 0n ? -x : x;
  if (size < 1n << 53n) return Number(x);
  const kept = Number(((size >> 11n) | (size & 0x7ffn ? 1n : 0n)) << 11n);
  return x < 0n ? -kept : kept;
}

function saturate(to: DType): (x: number) => Element {
  const [least, greatest] = integerRange(to);
  const [low, high] = [Number(least), Number(greatest)];
  if (!isWideInteger(to)) return (x) => Math.min(Math.max(Math.trunc(x), low), high) || 0;
  return (x) => (x <= low ? least : x >= high ? greatest : BigInt(Math.trunc(x) || 0));
}

/** Takes an element of `from` to one that, once stored, is its value in `to`. */
export function conversion(from: DType, to: DType): Conversion {
  if (isComplex(from)) {
    if (isComplex(to)) return (z) => z;
    const convertPart = conversion(componentType(from), to);
    return (z) => convertPart((z as Complex).re);
  }
  if (isComplex(to)) {
    const convertPart = conversion(from, componentType(to));
    return (x) => complex(convertPart(x) as number, 0);
  }
  if (to === "pred") return (x) => (x === 0 || x === 0n ? 0 : 1);
  if (isFloat(to)) return isWideInteger(from) && to !== "f64" ? (x) => roundToOdd(x as bigint) : Number;
  if (isFloat(from)) return saturate(to) as Conversion;
  if (isWideInteger(to)) return (x) => BigInt(x as number | bigint);
  return isWideInteger(from) ? (x) => Number(BigInt.asIntN(32, x as bigint)) : (x) => x;
}

export function bindConvert(operand: HostArray, result: HostArray): (index: number) => void {
  const read = reader(operand);
  const write = writer(result);
  const convert = conversion(operand.dtype, result.dtype);
  if (!isFloat(operand.dtype) || !isFloat(result.dtype)) return (i) => write(i, convert(read(i)));
  const [from, to] = [signBits(operand), signBits(result)];
  const keepsSignOfNan = operand.dtype !== "f8e8m0fnu" && hasPlainSign(result.dtype) && bitWidth(result.dtype) >= 8;
  return (i) => {
    write(i, read(i));
    if (keepsSignOfNan) to.set(i, from.get(i));
  };
}

export function convertArray(operand: HostArray, dtype: DType): HostArray {
  if (operand.dtype === dtype) return operand;
  const result = zeros(dtype, operand.shape);
  const step = bindConvert(operand, result);
  for (let i = 0, count = elementCount(operand.shape); i < count; i++) step(i);
  return result;
}
