// fflate's own reader of archives does not give the checksums, and lets any number of entries share their bytes.
import { LIMITS } from "@hloom/shape";
import { HloomError, unimplemented, withContext } from "@hloom/status";
import { inflateSync } from "fflate";
import { crc32 } from "./crc32.js";
import { dataLoss } from "./elements.js";

export interface ZipEntry {
  readonly name: string;
  readonly method: number;
  readonly isEncrypted: boolean;
  readonly crc: number;
  /** Once inflated. */
  readonly size: number;
  readonly data: Uint8Array;
}

/** The signature of each record, and the length of its fixed part. */
const RECORDS = {
  "an entry's header": { signature: 0x04034b50, length: 30 },
  "an entry of the directory": { signature: 0x02014b50, length: 46 },
  "the end of the directory": { signature: 0x06054b50, length: 22 },
  "the zip64 locator": { signature: 0x07064b50, length: 20 },
  "the end of the zip64 directory": { signature: 0x06064b50, length: 56 },
};
type RecordName = keyof typeof RECORDS;

const [STORED, DEFLATED] = [0, 8];
const MAX_COMMENT_BYTES = 0xffff;
const ZIP64_FIELD = 1;
const IN_ZIP64_FIELD = 0xffff_ffff;
/** Deflate's longest match is 258 bytes, and takes two bits or more. */
const MAX_RATIO = 1032;
const MAX_ENTRY_BYTES = 2 ** 32 - 1;

const damaged = (reason: string): HloomError => dataLoss(`The .npz file is truncated or damaged: ${reason}`);

class Archive {
  readonly bytes: Uint8Array;
  private readonly view: DataView;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  u16(at: number): number {
    return this.view.getUint16(at, true);
  }

  u32(at: number): number {
    return this.view.getUint32(at, true);
  }

  u64(at: number): number {
    return this.u32(at) + this.u32(at + 4) * 2 ** 32;
  }

  has(record: RecordName, at: number): boolean {
    const { signature, length } = RECORDS[record];
    return at >= 0 && at + length <= this.bytes.length && this.u32(at) === signature;
  }

  /** Where the fixed part of the record ends. */
  expect(record: RecordName, at: number): number {
    if (this.has(record, at)) return at + RECORDS[record].length;
    throw damaged(`expected ${record} at byte ${at} of ${this.bytes.length}`);
  }

  range(what: string, start: number, length: number): Uint8Array {
    if (start + length <= this.bytes.length) return this.bytes.subarray(start, start + length);
    throw damaged(`expected ${length} bytes of ${what} at byte ${start} of ${this.bytes.length}`);
  }
}

function findDirectory(archive: Archive): { start: number; end: number; count: number } {
  const last = archive.bytes.length - RECORDS["the end of the directory"].length;
  for (let at = last; at >= Math.max(last - MAX_COMMENT_BYTES, 0); at--) {
    if (!archive.has("the end of the directory", at)) continue;
    const locator = at - RECORDS["the zip64 locator"].length;
    if (!archive.has("the zip64 locator", locator))
      return { start: archive.u32(at + 16), end: at, count: archive.u16(at + 10) };
    const end = archive.u64(locator + 8);
    archive.expect("the end of the zip64 directory", end);
    return { start: archive.u64(end + 48), end, count: archive.u64(end + 32) };
  }
  throw damaged(`its ${archive.bytes.length} bytes do not end in a directory`);
}

/** The numbers of the zip64 field among an entry's extra fields: one for each that did not fit its usual place. */
function wideNumbers(extra: Archive): number[] {
  for (let at = 0; at + 4 <= extra.bytes.length; at += 4 + extra.u16(at + 2)) {
    if (extra.u16(at) !== ZIP64_FIELD) continue;
    const length = Math.min(extra.u16(at + 2), extra.bytes.length - at - 4) >> 3;
    return Array.from({ length: Math.min(length, 3) }, (_, i) => extra.u64(at + 4 + 8 * i));
  }
  return [];
}

function readEntry(archive: Archive, at: number): { entry: ZipEntry; next: number } {
  const nameStart = archive.expect("an entry of the directory", at);
  const [nameLength, extraLength, commentLength] = [28, 30, 32].map((field) => archive.u16(at + field));
  const spelled = archive.range("a name", nameStart, nameLength);
  const name = new TextDecoder().decode(spelled);
  const wide = wideNumbers(new Archive(archive.range("extra fields", nameStart + nameLength, extraLength)));
  const [size, dataLength, header] = [24, 20, 42].map((field) => {
    const value = archive.u32(at + field);
    return value === IN_ZIP64_FIELD ? (wide.shift() ?? value) : value;
  });
  const headerEnd = archive.expect("an entry's header", header);
  // No checksum covers a name, but it is stored twice.
  const repeated = archive.range("a name", headerEnd, archive.u16(header + 26));
  if (repeated.length !== nameLength || repeated.some((byte, i) => byte !== spelled[i])) {
    throw damaged(`the directory's "${name}" has another name in its header at byte ${header}`);
  }
  const data = archive.range(`"${name}"`, headerEnd + nameLength + archive.u16(header + 28), dataLength);
  const [flags, method, crc] = [archive.u16(at + 8), archive.u16(at + 10), archive.u32(at + 16)];
  const entry = { name, method, isEncrypted: (flags & 1) === 1, crc, size, data };
  return { entry, next: nameStart + nameLength + extraLength + commentLength };
}

/** The entries in the order of the directory. Each claims no more than its own bytes could hold. */
export function listZip(bytes: Uint8Array): ZipEntry[] {
  const archive = new Archive(bytes);
  const { start, end, count } = findDirectory(archive);
  const entries: ZipEntry[] = [];
  let [stored, inflated] = [0, 0];
  for (let at = start; at < end; ) {
    const { entry, next } = readEntry(archive, at);
    const { name, method, size, data } = entry;
    if (method === DEFLATED && size > MAX_RATIO * data.length) {
      throw damaged(`"${name}" claims ${size} bytes, more than its ${data.length} deflated bytes can hold`);
    }
    stored += data.length;
    if (stored > start) throw damaged(`"${name}" shares its bytes with another entry`);
    if (method === DEFLATED) inflated += size;
    if (method === DEFLATED && (size > MAX_ENTRY_BYTES || inflated > LIMITS.inflatedBytes)) {
      const expected = `under ${MAX_ENTRY_BYTES + 1} bytes for an array and at most ${LIMITS.inflatedBytes} in all`;
      const message = `Expected the .npz file to inflate to ${expected}, found ${size} for "${name}" and ${inflated} so far`;
      throw new HloomError("RESOURCE_EXHAUSTED", message);
    }
    entries.push(entry);
    at = next;
  }
  if (entries.length !== count) throw damaged(`expected ${count} entries in its directory, found ${entries.length}`);
  return entries;
}

function allocate(size: number): Uint8Array<ArrayBuffer> {
  try {
    return new Uint8Array(size);
  } catch (error) {
    throw withContext(`There is no room for its ${size} bytes`, error, "RESOURCE_EXHAUSTED");
  }
}

function inflate({ data, size }: ZipEntry): Uint8Array {
  // The system gives a page only when it is first written, so a false size costs nothing.
  const out = allocate(size);
  try {
    return inflateSync(data, { out });
  } catch (error) {
    throw withContext("Its deflated data is damaged", error, "DATA_LOSS");
  }
}

/** The contents of an entry, checked and in memory of their own. */
export function extractEntry(entry: ZipEntry): Uint8Array {
  const { method, size, crc, data } = entry;
  if (entry.isEncrypted) throw unimplemented("It is encrypted. Save it again with numpy.savez");
  if (method !== STORED && method !== DEFLATED) {
    throw unimplemented(`Its compression is method ${method}, and not deflate. Save it with numpy.savez_compressed`);
  }
  const contents = method === STORED ? new Uint8Array(data) : inflate(entry);
  if (contents.length !== size) throw dataLoss(`It is damaged: expected ${size} bytes, found ${contents.length}`);
  const found = crc32(contents);
  if (found === crc) return contents;
  throw dataLoss(`It is damaged: expected the CRC-32 ${crc.toString(16)}, found ${found.toString(16)}`);
}
