const [P1, P2, P3, P4, P5] = [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d, 0x27d4eb2f, 0x165667b1].map((prime) => prime | 0);
const STRIPE_BYTES = 16;
/** Many short calls, because an engine optimises a function sooner between calls than in the middle of a loop. */
const CHUNK_BYTES = 2 ** 14;

const rotate = (x: number, bits: number): number => (x << bits) | (x >>> (32 - bits));
const round = (lane: number, word: number): number => Math.imul(rotate((lane + Math.imul(word, P2)) | 0, 13), P1);

function absorb(lanes: Int32Array, view: DataView, start: number, end: number): void {
  let [a, b, c, d] = [lanes[0], lanes[1], lanes[2], lanes[3]];
  for (let at = start; at < end; at += STRIPE_BYTES) {
    a = round(a, view.getInt32(at, true));
    b = round(b, view.getInt32(at + 4, true));
    c = round(c, view.getInt32(at + 8, true));
    d = round(d, view.getInt32(at + 12, true));
  }
  lanes.set([a, b, c, d]);
}

/** The XXH32 hash, with the seed 0. */
export function xxh32(bytes: Uint8Array): number {
  const { length } = bytes;
  const view = new DataView(bytes.buffer, bytes.byteOffset, length);
  const lanes = Int32Array.of(P1 + P2, P2, 0, -P1);
  let at = length - (length % STRIPE_BYTES);
  for (let start = 0; start < at; start += CHUNK_BYTES) absorb(lanes, view, start, Math.min(start + CHUNK_BYTES, at));
  let hash = at > 0 ? rotate(lanes[0], 1) + rotate(lanes[1], 7) + rotate(lanes[2], 12) + rotate(lanes[3], 18) : P5;
  hash = (hash + length) | 0;
  for (; at + 4 <= length; at += 4)
    hash = Math.imul(rotate((hash + Math.imul(view.getInt32(at, true), P3)) | 0, 17), P4);
  for (; at < length; at++) hash = Math.imul(rotate((hash + Math.imul(bytes[at], P5)) | 0, 11), P1);
  hash = Math.imul(hash ^ (hash >>> 15), P2);
  hash = Math.imul(hash ^ (hash >>> 13), P3);
  return (hash ^ (hash >>> 16)) >>> 0;
}
