import type { Random } from "../random.js";

/** Gives a changed copy of `bytes`. `donor` is another valid file of the format, to take pieces from. */
export type Mutator = (bytes: Uint8Array, random: Random, donor: Uint8Array) => Uint8Array;

/** Each time one of `mutators`. One that is listed twice is twice as likely. */
export const anyOf =
  (...mutators: Mutator[]): Mutator =>
  (bytes, random, donor) =>
    random.pick(mutators)(bytes, random, donor);

const EDGES = [7n, 8n, 15n, 16n, 24n, 30n, 31n, 32n, 40n, 52n, 53n, 63n, 64n].map((bits) => 1n << bits);

/** A number near `value`, a small one, or one at the edge of an integer type. */
export function otherInteger(value: bigint, random: Random): bigint {
  const kind = random.below(8);
  if (kind < 2) return value + random.pick([-1n, 1n]);
  if (kind < 5) return BigInt(random.below(7) - 1);
  return (random.pick(EDGES) - BigInt(random.below(2))) * (kind === 5 ? -1n : 1n);
}

export const concatenate = (parts: readonly Uint8Array[]): Uint8Array => new Uint8Array(Buffer.concat(parts));

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
