import { plannedMemory } from "@hloom/runtime";
import { deserializeExecutable } from "@hloom/runtime/serialization";
import { compile, compileToBytes, readProgram } from "hloom";
// The runtime keeps its framing to itself, and the fuzzer has to forge it.
import { BlobList, readContainer, writeContainer } from "../../../../packages/runtime/src/serialization/container.js";
import { xxh32 } from "../../../../packages/runtime/src/serialization/xxh32.js";
import { mutateBytes } from "../mutators/bytes.js";
import { anyOf, concatenate, type Mutator, viewOf } from "../mutators/mutator.js";
import { mutateWire } from "../mutators/wire.js";
import { type Format, named, type Sample } from "./format.js";
import { singleOps } from "./hlo.js";

const AT = { checksum: 8, version: 12, fileBytes: 16, headerBytes: 24, header: 28 };
const MAX_LOADED_BYTES = 2 ** 24;

/** Puts right the length and the checksum, so that the reader behind them is reached. */
function seal(bytes: Uint8Array): Uint8Array {
  const file = new Uint8Array(bytes);
  if (file.length < AT.header) return file;
  viewOf(file).setBigUint64(AT.fileBytes, BigInt(file.length), true);
  viewOf(file).setUint32(AT.checksum, xxh32(file.subarray(AT.version)), true);
  return file;
}

const mutateHeader: Mutator = (bytes, random) => {
  if (bytes.length < AT.header) return bytes;
  const end = AT.header + viewOf(bytes).getUint32(AT.headerBytes, true);
  const original = bytes.subarray(AT.header, end);
  const header = mutateWire(original, random, original);
  const padding = new Uint8Array(-(AT.header + header.length) & 15);
  const file = concatenate([bytes.subarray(0, AT.header), header, padding, bytes.subarray(end + (-end & 15))]);
  viewOf(file).setUint32(AT.headerBytes, header.length, true);
  return seal(file);
};

/** Changes the thunks and allocations, or the HLO, of the donor, which is whole. */
const mutateCompiled: Mutator = (_, random, donor) => {
  const { header, blobs } = readContainer(donor);
  const chosen = Number(random.oneIn(4) ? header.source?.hloBlob : header.compiledBlob);
  const list = new BlobList();
  for (const [i, blob] of blobs.entries()) {
    list.blobs.push(i === chosen ? mutateWire(blob, random, blob) : blob);
  }
  return writeContainer(header, list);
};

async function compiledFrom(sample: Sample): Promise<Sample> {
  return { name: sample.name, bytes: await compileToBytes(sample.bytes, { backend: "cpu" }) };
}

export const savedExecutable: Format = {
  async samples(files) {
    const ops = named(singleOps(named(files, /every-op/)), /\/(?:while|conditional|fft|cholesky|sort|constant)$/);
    const programs = [...named(files, /(?:jax-loop|\/mlp\/program)\.hlo$/), ...ops];
    return [...named(files, /\.hloom$/), ...(await Promise.all(programs.map(compiledFrom)))];
  },
  mutate: anyOf(mutateCompiled, mutateCompiled, mutateCompiled, mutateHeader, mutateBytes, (bytes, random, donor) =>
    seal(mutateBytes(bytes, random, donor)),
  ),
  async read({ bytes }, isThorough) {
    const executable = deserializeExecutable(bytes);
    (await readProgram(bytes)).toHlo([]);
    const memory = Object.values(plannedMemory(executable)).reduce((sum, size) => sum + size, 0);
    // Loading runs the prepare programs, and forged code may run for ever.
    if (!isThorough || executable.prepare.length > 0 || memory > MAX_LOADED_BYTES) return;
    (await compile(bytes, { backend: "cpu", threads: 1 })).dispose();
  },
};
