import {
  bitWidth,
  type DType,
  decodeSmallFloat,
  encodeSmallFloat,
  type HostArray,
  hasPlainSign,
  isComplex,
  isSigned,
  isSmallFloat,
} from "@hloom/shape";
import type { Complex } from "./elementwise/complex.js";

/** How the interpreter holds one element while it computes: 64-bit integers are `bigint`, pred is 0 or 1. */
export type Element = number | bigint | Complex;
export type Reader<T extends Element = Element> = (index: number) => T;
export type Writer<T extends Element = Element> = (index: number, value: T) => void;

export const isWideInteger = (dtype: DType): boolean => dtype === "s64" || dtype === "u64";

/** Reads elements as `T`, which the caller has chosen by the dtype. */
export function reader<T extends Element = Element>({ dtype, data }: HostArray): Reader<T> {
  if (isComplex(dtype)) return (i) => ({ re: data[2 * i], im: data[2 * i + 1] }) as T;
  if (isSmallFloat(dtype)) return (i) => decodeSmallFloat(dtype, data[i] as number) as T;
  return (i) => data[i] as T;
}

/** Stores elements, rounded or wrapped to the dtype. */
export function writer<T extends Element = Element>({ dtype, data }: HostArray): Writer<T> {
  if (isComplex(dtype)) {
    return (i, value) => {
      data[2 * i] = (value as Complex).re;
      data[2 * i + 1] = (value as Complex).im;
    };
  }
  if (isSmallFloat(dtype)) {
    return (i, value) => {
      data[i] = encodeSmallFloat(dtype, value as number);
    };
  }
  if (dtype === "pred") {
    return (i, value) => {
      data[i] = value === 0 ? 0 : 1;
    };
  }
  if (bitWidth(dtype) < 8) {
    const spare = 32 - bitWidth(dtype);
    const signed = isSigned(dtype);
    return (i, value) => {
      const top = (value as number) << spare;
      data[i] = signed ? top >> spare : top >>> spare;
    };
  }
  return (i, value) => {
    data[i] = value as number;
  };
}

/** An array's memory as integers, `width` to an element. A NaN that passes through a JavaScript number may change. */
export interface Words {
  readonly words: Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array;
  readonly width: number;
}

export function wordsOf({ dtype, data }: HostArray): Words {
  if (bitWidth(dtype) <= 32 && dtype !== "f32") return { words: data as Words["words"], width: 1 };
  return { words: new Int32Array(data.buffer, data.byteOffset, data.byteLength / 4), width: bitWidth(dtype) / 32 };
}

export type Copier = (fromIndex: number, toIndex: number) => void;

/** Copies elements bit for bit between two arrays of one dtype. */
export function copier(from: HostArray, to: HostArray): Copier {
  const { words: source, width } = wordsOf(from);
  const { words: target } = wordsOf(to);
  if (width === 1) {
    return (i, j) => {
      target[j] = source[i];
    };
  }
  return (i, j) => {
    for (let word = 0; word < width; word++) target[j * width + word] = source[i * width + word];
  };
}

/** The sign bits of a float array, which a NaN has too. */
export function signBits(array: HostArray): { get(index: number): boolean; set(index: number, sign: boolean): void } {
  const { words, width } = wordsOf(array);
  const mask = 1 << (Math.min(bitWidth(array.dtype), 32) - 1);
  return {
    get: (i) => (words[(i + 1) * width - 1] & mask) !== 0,
    set(i, sign) {
      const top = (i + 1) * width - 1;
      words[top] = sign ? words[top] | mask : words[top] & ~mask;
    },
  };
}

/** For a float array, integers that are ordered -NaN < -inf < ... < -0 < +0 < ... < +inf < +NaN. */
export function totalOrderKeys(array: HostArray): Reader<number | bigint> {
  const { dtype, data } = array;
  if (dtype === "f64") {
    const bits = new BigInt64Array(data.buffer, data.byteOffset, data.length);
    return (i) => (bits[i] < 0n ? bits[i] ^ 0x7fffffffffffffffn : bits[i]);
  }
  const { words } = wordsOf(array);
  if (dtype === "f8e8m0fnu") return (i) => words[i];
  const spare = 32 - bitWidth(dtype);
  // The NaN that stands in place of -0 is the least.
  const least = hasPlainSign(dtype) ? undefined : 0x80;
  return (i) => {
    if (words[i] === least) return -(2 ** 31);
    const bits = words[i] << spare;
    return bits < 0 ? bits ^ 0x7fffffff : bits;
  };
}
