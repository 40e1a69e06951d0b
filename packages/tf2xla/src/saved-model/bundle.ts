import { decodeMessage, int64ToNumber } from "@hloom/proto";
import { tensorflow } from "@hloom/proto/tensorflow";
import { byteWidth, elementCount, type HostArray, hostArrayFromBytes, sameNumbers, zeros } from "@hloom/shape";
import { HloomError, unimplemented, withContext } from "@hloom/status";
import { toDType } from "../graph/data-types.js";
import { fullShapeOf } from "../graph/tensor-proto.js";
import { maskedCrc32c } from "./crc32c.js";
import { type Box, boxWithin, copyOverlap, extentsOf, intersect, parseExtents, sizesOf, sliceKey } from "./slices.js";
import { dataLoss, keyOf, readTable } from "./table.js";

/**
 * Opens a file of a SavedModel's folder, such as `variables/variables.index`, and throws NOT_FOUND if there is none.
 * No part of a SavedModel's paths comes from the text of a file.
 */
export type OpenFile = (path: string) => Promise<Blob>;

type Entry = tensorflow.BundleEntryProto;

export const readAll = async (blob: Blob): Promise<Uint8Array> => new Uint8Array(await blob.arrayBuffer());

/** TensorFlow's checkpoint format: an index, and the data files that it points into. */
export class TensorBundle {
  readonly #shards = new Map<string, Promise<Blob>>();

  private constructor(
    private readonly open: OpenFile,
    private readonly prefix: string,
    private readonly table: ReadonlyMap<string, Uint8Array>,
    private readonly shardCount: number,
  ) {}

  static async open(open: OpenFile, prefix: string): Promise<TensorBundle> {
    const path = `${prefix}.index`;
    try {
      const table = await readTable(await readAll(await open(path)));
      const bytes = table.get("");
      if (!bytes) throw dataLoss("it has no header");
      const header = decodeMessage("BundleHeaderProto", tensorflow.BundleHeaderProto, bytes);
      if (header.endianness !== tensorflow.BundleHeaderProto.Endianness.LITTLE)
        throw unimplemented("it was written on a big-endian machine");
      return new TensorBundle(open, prefix, table, header.numShards);
    } catch (error) {
      throw withContext(`The SavedModel's ${path}`, error, "UNAVAILABLE");
    }
  }

  has(name: string): boolean {
    return name !== "" && this.table.has(keyOf(new TextEncoder().encode(name)));
  }

  /** A tensor in memory of its own. `spec`, as RestoreV2 takes it, asks for a part. */
  async read(name: string, spec = ""): Promise<HostArray> {
    try {
      const key = keyOf(new TextEncoder().encode(name));
      const entry = this.#entry(key);
      if (!spec && entry.slices.length === 0) return await this.#readEntry(entry);
      const shape = fullShapeOf(entry.shape);
      const whole = shape.map((length) => ({ start: 0, length }));
      const stored = entry.slices.map(extentsOf).map((extents) => ({
        box: boxWithin(shape, extents),
        entry: this.#entry(sliceKey(key, extents)),
      }));
      const wanted = spec ? boxWithin(shape, parseExtents(spec)) : whole;
      return await this.#assemble(entry, wanted, stored.length > 0 ? stored : [{ box: whole, entry }]);
    } catch (error) {
      throw withContext(
        `The SavedModel's variable '${name}'`,
        error,
        error instanceof RangeError ? "RESOURCE_EXHAUSTED" : "UNAVAILABLE",
      );
    }
  }

  #entry(key: string): Entry {
    const bytes = this.table.get(key);
    if (!bytes) throw new HloomError("NOT_FOUND", `${this.prefix}.index has no entry for it`);
    return decodeMessage("BundleEntryProto", tensorflow.BundleEntryProto, bytes);
  }

  async #assemble(full: Entry, wanted: Box, stored: readonly { box: Box; entry: Entry }[]): Promise<HostArray> {
    const [dtype, shape] = [toDType(full.dtype), sizesOf(wanted)];
    const parts: { array: HostArray; box: Box }[] = [];
    let covered = 0;
    for (const { box, entry } of stored) {
      const overlap = elementCount(sizesOf(intersect(box, wanted)));
      if (overlap === 0) continue;
      if (parts.some((part) => elementCount(sizesOf(intersect(box, part.box))) > 0))
        throw dataLoss("its slices overlap");
      const array = await this.#readEntry(entry);
      if (array.dtype !== dtype || !sameNumbers(array.shape, sizesOf(box)))
        throw dataLoss(`expected a slice of ${dtype}[${sizesOf(box)}], found ${array.dtype}[${array.shape}]`);
      parts.push({ array, box });
      covered += overlap;
    }
    if (covered !== elementCount(shape))
      throw dataLoss(`its slices hold ${covered} of ${elementCount(shape)} elements`);
    if (parts.length === 1 && sameNumbers(parts[0].array.shape, shape)) return parts[0].array;
    const result = zeros(dtype, shape);
    for (const { array, box } of parts) copyOverlap(array, box, result, wanted);
    return result;
  }

  async #readEntry(entry: Entry): Promise<HostArray> {
    const [dtype, shape] = [toDType(entry.dtype), fullShapeOf(entry.shape)];
    const [offset, size] = [int64ToNumber(entry.offset), int64ToNumber(entry.size)];
    const expected = elementCount(shape) * byteWidth(dtype);
    if (size !== expected)
      throw dataLoss(`expected ${expected} bytes for ${dtype}[${shape}], but the index says ${size}`);
    if (entry.shardId < 0 || entry.shardId >= this.shardCount)
      throw dataLoss(`expected one of ${this.shardCount} data files, but the index says number ${entry.shardId}`);
    const digits = (number: number) => String(number).padStart(5, "0");
    const path = `${this.prefix}.data-${digits(entry.shardId)}-of-${digits(this.shardCount)}`;
    if (!this.#shards.has(path)) this.#shards.set(path, this.open(path));
    const shard = (await this.#shards.get(path)) as Blob;
    if (offset < 0 || offset + size > shard.size)
      throw dataLoss(`${path} is truncated: expected ${size} bytes at ${offset}, but it has ${shard.size} in all`);
    const bytes = await readAll(shard.slice(offset, offset + size));
    if (maskedCrc32c(bytes) !== entry.crc32c)
      throw dataLoss(`${path} is damaged: its ${size} bytes at ${offset} do not match their checksum`);
    return hostArrayFromBytes(dtype, shape, bytes);
  }
}
