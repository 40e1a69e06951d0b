// The outer layer of a saved executable: a prelude, a header and blobs. The prelude is the same in every version.
import { decodeMessage, encodeMessage } from "@hloom/proto";
import { hloom } from "@hloom/proto/executable";
import { SavedExecutableProto } from "@hloom/proto/executable-decoders";
import { HloomError, invalidArgument, withContext } from "@hloom/status";
import { wholeNumber } from "../thunks/proto-fields.js";
import { xxh32 } from "./xxh32.js";

export const FORMAT_VERSION = 1;

/** As in PNG, the first byte and the line ending show a file that went through a tool for text. */
const MAGIC = Uint8Array.from("\x89HLOOM\r\n", (character) => character.charCodeAt(0));
const AT = { checksum: 8, version: 12, fileBytes: 16, headerBytes: 24, header: 28 } as const;
/** So that a blob can be viewed as any typed array. */
const BLOB_ALIGNMENT = 16;

const aligned = (offset: number): number => Math.ceil(offset / BLOB_ALIGNMENT) * BLOB_ALIGNMENT;

export const damaged = (reason: string): HloomError =>
  new HloomError("DATA_LOSS", `The saved executable is damaged: ${reason}.`);

/** Numbers the runs of bytes that a file will hold. Views of the same memory get the same number. */
export class BlobList {
  readonly blobs: Uint8Array[] = [];
  readonly #numbers = new Map<ArrayBufferLike, Map<string, number>>();

  add(bytes: Uint8Array): number {
    const views = this.#numbers.get(bytes.buffer) ?? new Map<string, number>();
    const key = `${bytes.byteOffset}+${bytes.length}`;
    const number = views.get(key) ?? this.blobs.push(bytes) - 1;
    this.#numbers.set(bytes.buffer, views.set(key, number));
    return number;
  }
}

function allocateFile(size: number): Uint8Array {
  try {
    return new Uint8Array(size);
  } catch (error) {
    throw withContext(`Cannot hold a saved executable of ${size} bytes`, error, "RESOURCE_EXHAUSTED");
  }
}

export function writeContainer(fields: hloom.ISavedExecutableProto, { blobs }: BlobList): Uint8Array {
  const header = encodeMessage(hloom.SavedExecutableProto, { ...fields, blobSizes: blobs.map(({ length }) => length) });
  let end = AT.header + header.length;
  const file = allocateFile(blobs.reduce((offset, { length }) => aligned(offset) + length, end));
  file.set(MAGIC);
  file.set(header, AT.header);
  for (const blob of blobs) {
    file.set(blob, aligned(end));
    end = aligned(end) + blob.length;
  }
  const view = new DataView(file.buffer);
  view.setUint32(AT.version, FORMAT_VERSION, true);
  view.setBigUint64(AT.fileBytes, BigInt(file.length), true);
  view.setUint32(AT.headerBytes, header.length, true);
  view.setUint32(AT.checksum, xxh32(file.subarray(AT.version)), true);
  return file;
}

function checkPrelude(file: Uint8Array, view: DataView): void {
  const differsAt = MAGIC.findIndex((byte, i) => file[i] !== byte);
  if (differsAt >= 0 && differsAt < MAGIC.indexOf(0x0d)) {
    const start = JSON.stringify(String.fromCharCode(...file.subarray(0, 16)));
    throw invalidArgument(
      `Expected a saved executable, as "hloom compile" writes, found ${file.length} bytes that start with ${start}.`,
    );
  }
  if (file.length < AT.header) throw damaged(`expected at least ${AT.header} bytes, found ${file.length}`);
  if (differsAt >= 0) throw damaged("its line endings were changed, as if it were text");
  const size = view.getBigUint64(AT.fileBytes, true);
  if (size !== BigInt(file.length)) throw damaged(`expected ${size} bytes, found ${file.length}`);
  const [stated, found] = [view.getUint32(AT.checksum, true), xxh32(file.subarray(AT.version))];
  if (stated !== found) throw damaged(`expected the checksum ${stated.toString(16)}, found ${found.toString(16)}`);
  const version = view.getUint32(AT.version, true);
  if (version === FORMAT_VERSION) return;
  throw new HloomError(
    "FAILED_PRECONDITION",
    `The saved executable has format version ${version}, and this release reads version ${FORMAT_VERSION}. Update hloom.`,
  );
}

/** The blobs are views of `file`. */
export function readContainer(file: Uint8Array): { header: hloom.SavedExecutableProto; blobs: Uint8Array[] } {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  checkPrelude(file, view);
  let end = AT.header + view.getUint32(AT.headerBytes, true);
  const header = decodeMessage("saved executable's header", SavedExecutableProto, file.subarray(AT.header, end));
  const blobs = asDamage(() =>
    header.blobSizes.map((size) => {
      const start = aligned(end);
      end = start + wholeNumber("blob_sizes", size);
      return file.subarray(start, end);
    }),
  );
  if (end !== file.length) throw damaged(`its parts add up to ${end} bytes, and it has ${file.length}`);
  return { header, blobs };
}

/** What would be a wrong argument in a proto is damage in a file. */
export function asDamage<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof HloomError && error.code === "INVALID_ARGUMENT" ? damaged(error.message) : error;
  }
}
