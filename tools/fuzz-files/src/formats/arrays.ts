import { readArrays, writeSafetensors } from "@hloom/array-io";
import { bitWidth, type HostArray, storageLength } from "@hloom/shape";
import { unzipSync, zipSync } from "fflate";
import { mutateBytes, mutateWord } from "../mutators/bytes.js";
import { anyOf, concatenate, type Mutator, viewOf } from "../mutators/mutator.js";
import { mutateText } from "../mutators/text.js";
import { type Format, named, type Sample } from "./format.js";

const ARRAYS_FROM_AN_ARCHIVE = 8;

function read({ bytes }: Sample): Map<string, HostArray> {
  const arrays = readArrays(bytes, { dtypeOf: () => "f8e4m3fn" });
  for (const [name, { dtype, shape, data }] of arrays) {
    if (data.length !== storageLength(dtype, shape)) throw new Error(`${name}: ${data.length} values for [${shape}]`);
  }
  return arrays;
}

/** Changes a header of text that starts at `start`, and puts right its length, which stands at `lengthAt`. */
const mutateHeader =
  (lengthAt: number, start: number): Mutator =>
  (bytes, random, donor) => {
    if (bytes.length < start) return bytes;
    const end = (file: Uint8Array) => start + viewOf(file).getUint16(lengthAt, true);
    const header = mutateText(bytes.subarray(start, end(bytes)), random, donor.subarray(start, end(donor)));
    const file = concatenate([bytes.subarray(0, start), header, bytes.subarray(end(bytes))]);
    viewOf(file).setUint16(lengthAt, header.length, true);
    return file;
  };

const mutateNpy = anyOf(mutateHeader(8, 10), mutateHeader(8, 10), mutateBytes);

/** Makes an archive with one damaged array and right checksums. */
const mutateEntry: Mutator = (_, random, donor) => {
  const entries: Record<string, Uint8Array> = unzipSync(donor);
  const name = random.pick(Object.keys(entries));
  if (name) entries[name] = mutateNpy(entries[name], random, entries[name]);
  return zipSync(entries, { level: random.pick([0, 1] as const), mtime: new Date(1980, 0, 2) });
};

/** The directory is at the end. */
const mutateDirectory: Mutator = (bytes, random, donor) => {
  const start = Math.max(bytes.length - 200, 0);
  return concatenate([bytes.subarray(0, start), mutateWord(bytes.subarray(start), random, donor)]);
};

export const npy: Format = {
  samples: (files) => [
    ...named(files, /\.npy$/),
    ...named(files, /\.npz$/).flatMap(({ name, bytes }) =>
      Object.entries(unzipSync(bytes))
        .slice(0, ARRAYS_FROM_AN_ARCHIVE)
        .map(([entry, contents]) => ({ name: `${name}/${entry}`, bytes: contents })),
    ),
  ],
  mutate: mutateNpy,
  read,
};

export const npz: Format = {
  samples: (files) => named(files, /\.npz$/),
  mutate: anyOf(mutateEntry, mutateDirectory, mutateDirectory, mutateWord, mutateBytes),
  read,
};

const fitsSafetensors = ({ dtype }: HostArray): boolean =>
  dtype !== "c128" && (dtype === "pred" || bitWidth(dtype) >= 8);

export const safetensors: Format = {
  samples: (files) => [
    ...named(files, /\.safetensors$/),
    ...named(files, /\.npz$/).map((file) => ({
      name: file.name,
      bytes: writeSafetensors(new Map([...read(file)].filter(([, array]) => fitsSafetensors(array)))),
    })),
  ],
  mutate: anyOf(mutateHeader(0, 8), mutateHeader(0, 8), mutateBytes),
  read,
};
