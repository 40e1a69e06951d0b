import { encodeMessage } from "@hloom/proto";

type Encoder<T> = Parameters<typeof encodeMessage<T>>[0];

function withSortedKeys(value: unknown): unknown {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map(withSortedKeys);
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, field]) => [key, withSortedKeys(field)]));
}

/** Equal messages give equal bytes, in whatever order their maps were filled. */
export const encodeDeterministically = <T>(type: Encoder<T>, message: T): Uint8Array =>
  encodeMessage(type, withSortedKeys(message) as T);

/** 64-bit FNV-1a. It names files, and nothing is trusted for having the same one. */
export function hash64(bytes: Uint8Array): bigint {
  let [high, low] = [0xcbf29ce4, 0x84222325];
  for (let i = 0; i < bytes.length; i++) {
    low = (low ^ bytes[i]) >>> 0;
    // The prime is 2^40 + 0x1b3.
    const product = low * 0x1b3;
    high = (Math.imul(high, 0x1b3) + (low << 8) + Math.floor(product / 2 ** 32)) >>> 0;
    low = product >>> 0;
  }
  return (BigInt(high) << 32n) | BigInt(low);
}

/** A hash of a message that is the same in every process. */
export const deterministicProtoHash64 = <T>(type: Encoder<T>, message: T): bigint =>
  hash64(encodeDeterministically(type, message));
