import type { Random } from "../random.js";
import { anyOf, concatenate, type Mutator, otherInteger, viewOf } from "./mutator.js";

function someRun(bytes: Uint8Array, random: Random): [number, number] {
  const start = random.below(bytes.length);
  return [start, start + 1 + random.below(random.pick([2, 16, 256]))];
}

const changeByte =
  (change: (byte: number, random: Random) => number): Mutator =>
  (bytes, random) => {
    const at = random.below(bytes.length);
    return bytes.length === 0 ? bytes : bytes.with(at, change(bytes[at], random));
  };

const replaceRun =
  (replacement: (run: Uint8Array, random: Random, donor: Uint8Array) => Uint8Array): Mutator =>
  (bytes, random, donor) => {
    const [start, end] = someRun(bytes, random);
    const run = replacement(bytes.subarray(start, end), random, donor);
    return concatenate([bytes.subarray(0, start), run, bytes.subarray(end)]);
  };

/** Keeps the length. */
export const mutateByte: Mutator = anyOf(
  changeByte((byte, random) => byte ^ (1 << random.below(8))),
  changeByte((_, random) => random.below(256)),
  changeByte((_, random) => random.pick([0, 0x7f, 0x80, 0xff])),
);

/** Knows nothing of the format. */
export const mutateBytes: Mutator = anyOf(
  mutateByte,
  mutateByte,
  mutateByte,
  replaceRun(() => new Uint8Array()),
  replaceRun((run) => concatenate([run, run])),
  replaceRun((run, random) => new Uint8Array(run.length).fill(random.pick([0, 0xff]))),
  replaceRun((_, random, donor) => donor.subarray(...someRun(donor, random))),
  (bytes, random) => bytes.slice(0, random.below(bytes.length)),
);

/** For formats of offsets and lengths in 32 bits: flatbuffers and zip. */
export const mutateWord: Mutator = (bytes, random) => {
  if (bytes.length < 4) return bytes;
  const copy = new Uint8Array(bytes);
  const at = random.below(bytes.length - 3) & (random.oneIn(2) ? ~3 : ~0);
  const view = viewOf(copy);
  view.setUint32(at, Number(BigInt.asUintN(32, otherInteger(BigInt(view.getUint32(at, true)), random))), true);
  return copy;
};

/** MLIR bytecode is mostly numbers of one byte, whose low bit is set. This changes one and keeps the framing. */
export const mutateSmallVarint: Mutator = changeByte(
  (byte, random) => (random.oneIn(2) ? byte + random.pick([-4, -2, 2, 4]) : 2 * random.below(32)) | 1,
);
