import { componentType, FLOAT_FORMATS, type FloatFormat, type HostArray } from "@hloom/shape";

/** The sign and the mantissa of a NaN. They are reached as bits, since a JavaScript number need not keep them. */
export interface NanBits {
  readonly negative: boolean;
  readonly payload: bigint;
}

export const floatFormatOf = ({ dtype }: HostArray): FloatFormat =>
  FLOAT_FORMATS[componentType(dtype) as keyof typeof FLOAT_FORMATS];

/** The mantissa of a plain `nan`. */
export const defaultPayload = ({ mantissaBits, hasInfinity }: FloatFormat): bigint =>
  hasInfinity ? 1n << BigInt(mantissaBits - 1) : (1n << BigInt(mantissaBits)) - 1n;

const bytesAt = ({ data }: HostArray, index: number): Uint8Array =>
  new Uint8Array(data.buffer, data.byteOffset + index * data.BYTES_PER_ELEMENT, data.BYTES_PER_ELEMENT);

export function readNan(array: HostArray, index: number): NanBits {
  const { exponentBits, mantissaBits } = floatFormatOf(array);
  const bits = bytesAt(array, index).reduceRight((high, byte) => (high << 8n) | BigInt(byte), 0n);
  return { negative: bits >> BigInt(exponentBits + mantissaBits) === 1n, payload: BigInt.asUintN(mantissaBits, bits) };
}

export function writeNan(array: HostArray, index: number, { negative, payload }: NanBits): void {
  const { exponentBits, mantissaBits } = floatFormatOf(array);
  const signAndExponent = 2 ** (exponentBits + (negative ? 1 : 0)) - 1;
  const bits = (BigInt(signAndExponent) << BigInt(mantissaBits)) | payload;
  const bytes = bytesAt(array, index);
  for (let i = 0; i < bytes.length; i++) bytes[i] = Number((bits >> BigInt(8 * i)) & 0xffn);
}
