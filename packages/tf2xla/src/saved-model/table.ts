// LevelDB's sorted table, which is the index of a tensor bundle.
import { HloomError, unimplemented } from "@hloom/status";
import { maskedCrc32c } from "./crc32c.js";

const FOOTER_BYTES = 48;
const MAGIC = 0xdb4775248b80fb57n;
/** A byte for the compression, and a checksum. */
const TRAILER_BYTES = 5;
/** A key may repeat most of the one before it, so without a bound few bytes could spell very many. */
const MAX_KEY_BYTES = 4096;
const [UNCOMPRESSED, SNAPPY] = [0, 1];
/** Snappy's best is a copy of 64 bytes spelled in 3, so a block that claims more is broken. */
const MAX_SNAPPY_RATIO = 22;

export const dataLoss = (message: string): HloomError => new HloomError("DATA_LOSS", message);

/** A key as a string with one character for each byte. */
export const keyOf = (bytes: Iterable<number>): string =>
  Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");

class Cursor {
  at = 0;
  constructor(readonly bytes: Uint8Array) {}

  take(count: number): Uint8Array {
    if (count > this.bytes.length - this.at)
      throw dataLoss(`expected ${count} more bytes, found ${this.bytes.length - this.at}`);
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  varint(): number {
    for (let value = 0, scale = 1; scale <= 2 ** 49; scale *= 128) {
      const [byte] = this.take(1);
      value += (byte & 0x7f) * scale;
      if (byte < 0x80) return value;
    }
    throw dataLoss("expected a size below 2^56, found a longer one");
  }

  handle(): Handle {
    return { offset: this.varint(), size: this.varint() };
  }
}

interface Handle {
  readonly offset: number;
  readonly size: number;
}

async function unsnap(bytes: Uint8Array, offset: number): Promise<Uint8Array> {
  const { snappyUncompress } = await import("hysnappy");
  try {
    const length = new Cursor(bytes).varint();
    if (length > MAX_SNAPPY_RATIO * bytes.length) throw dataLoss(`${bytes.length} bytes cannot hold ${length}`);
    return snappyUncompress(bytes, length);
  } catch (error) {
    throw dataLoss(`the block at byte ${offset} is not valid Snappy: ${(error as Error).message}`);
  }
}

async function blockAt(file: Uint8Array, { offset, size }: Handle): Promise<Uint8Array> {
  const end = offset + size;
  if (end + TRAILER_BYTES > file.length)
    throw dataLoss(`expected a block within the file's ${file.length} bytes, found ${size} bytes at ${offset}`);
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  if (maskedCrc32c(file.subarray(offset, end + 1)) !== view.getUint32(end + 1, true))
    throw dataLoss(`the block at byte ${offset} does not match its checksum`);
  if (file[end] === UNCOMPRESSED) return file.subarray(offset, end);
  if (file[end] === SNAPPY) return unsnap(file.subarray(offset, end), offset);
  throw unimplemented(`the block at byte ${offset} has compression ${file[end]}, which is neither none nor Snappy`);
}

function* entriesOf(block: Uint8Array, offset: number): Generator<[string, Uint8Array]> {
  const size = block.length;
  if (size < 4) throw dataLoss(`expected the block at byte ${offset} to have 4 bytes or more, found ${size}`);
  const restartBytes = 4 * new DataView(block.buffer, block.byteOffset).getUint32(size - 4, true) + 4;
  if (restartBytes > size) throw dataLoss(`the block at byte ${offset} has more restart points than fit in it`);
  const cursor = new Cursor(block.subarray(0, size - restartBytes));
  for (let key = ""; cursor.at < cursor.bytes.length; ) {
    const [shared, fresh, valueBytes] = [cursor.varint(), cursor.varint(), cursor.varint()];
    if (shared > key.length || shared + fresh > MAX_KEY_BYTES)
      throw dataLoss(`the block at byte ${offset} has a broken key`);
    key = key.slice(0, shared) + keyOf(cursor.take(fresh));
    yield [key, cursor.take(valueBytes)];
  }
}

/** Every entry, by `keyOf` its key. The values may be views of `file`. */
export async function readTable(file: Uint8Array): Promise<Map<string, Uint8Array>> {
  const view = new DataView(file.buffer, file.byteOffset, file.length);
  if (file.length < FOOTER_BYTES || view.getBigUint64(file.length - 8, true) !== MAGIC)
    throw dataLoss(
      `its ${file.length} bytes do not end as a checkpoint's index does, so it is truncated or another kind of file`,
    );
  const footer = new Cursor(file.subarray(-FOOTER_BYTES));
  // The first handle is of the meta-index, which a bundle leaves empty.
  footer.handle();
  const table = new Map<string, Uint8Array>();
  const index = footer.handle();
  let readUpTo = 0;
  for (const [, pointer] of entriesOf(await blockAt(file, index), index.offset)) {
    const handle = new Cursor(pointer).handle();
    if (handle.offset < readUpTo) throw dataLoss(`the block at byte ${handle.offset} overlaps the one before it`);
    readUpTo = handle.offset + handle.size;
    for (const [key, value] of entriesOf(await blockAt(file, handle), handle.offset)) table.set(key, value);
  }
  return table;
}
