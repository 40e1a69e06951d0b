import type { DType } from "@hloom/shape";
import { HloomError, unimplemented } from "@hloom/status";
import { ByteBuffer } from "flatbuffers";
import type { StableHloInput } from "./signature.js";

/** What `jax.export`'s `Exported.serialize()` holds. */
export interface JaxExport {
  readonly name: string;
  /** MLIR bytecode. */
  readonly module: Uint8Array;
  readonly platforms: readonly string[];
  /** All the flat arguments, the unused ones too. */
  readonly inputs: readonly StableHloInput[];
  /** Those that the module takes. */
  readonly keptInputs: readonly number[];
  /** Its VJP, if the file has one. That takes these inputs and a cotangent for each result, and gives one for each input. */
  readonly vjp?: () => JaxExport;
}

/** The field numbers of JAX's flatbuffer schema. */
const EXPORTED = {
  serializationVersion: 0,
  functionName: 1,
  inTree: 2,
  inAvals: 3,
  platforms: 9,
  module: 13,
  callingConventionVersion: 14,
  keptArguments: 15,
  vjp: 17,
  uniqueAvals: 19,
  inAvalIndices: 22,
};
const ABSTRACT_VALUE = { shape: 1, dtype: 2 };
const PY_TREE = { kind: 0, children: 1, childrenNames: 2 };
const PY_TREE_LEAF = 0;
const PY_TREE_DICT = 4;

const LATEST_CALLING_CONVENTION = 10;
/** Every schema has had at least the fields up to the module's kept arguments. */
const FIELD_COUNTS = { least: 14, most: 64 };

/** By JAX's code. A PRNG key is an array of words, and `float0` is stored as a predicate. */
const DTYPES: Readonly<Record<number, readonly [DType, ...number[]]>> = {
  0: ["pred"],
  1: ["s8"],
  2: ["s16"],
  3: ["s32"],
  4: ["s64"],
  5: ["u8"],
  6: ["u16"],
  7: ["u32"],
  8: ["u64"],
  9: ["f16"],
  10: ["f32"],
  11: ["f64"],
  12: ["c64"],
  13: ["c128"],
  14: ["bf16"],
  15: ["s4"],
  16: ["u4"],
  17: ["f8e4m3b11fnuz"],
  18: ["f8e4m3fn"],
  19: ["f8e4m3fnuz"],
  20: ["f8e5m2"],
  21: ["f8e5m2fnuz"],
  22: ["pred"],
  23: ["f8e4m3"],
  24: ["f8e3m4"],
  25: ["f8e8m0fnu"],
  26: ["f4e2m1fn"],
  27: ["u32", 2],
  28: ["u32", 4],
  29: ["u32", 4],
};

/** The root's offset, padding, and then perhaps the root's vtable. */
const MAX_ROOT_OFFSET = 16 + 2 * FIELD_COUNTS.most;

/**
 * The file has no magic number, so this goes by the shape of its root table, which stands at its start. The table's
 * vtable stands just before it, or anywhere after it when it is shared with a table inside, such as a VJP's.
 */
export function looksLikeJaxExport(bytes: Uint8Array): boolean {
  if (bytes.length < 12) return false;
  const buffer = new ByteBuffer(bytes);
  const root = buffer.readUint32(0);
  if (root % 4 !== 0 || root < 4 || root > MAX_ROOT_OFFSET) return false;
  // A vtable starts with its own size, and a table with the distance back to its vtable.
  const before = [4, 6, 8, 10].find((at) => at < root && buffer.readUint16(at) === root - at);
  const vtable = before ?? root - buffer.readInt32(root);
  if (before === undefined && (root > 8 || vtable <= root || vtable % 2 !== 0)) return false;
  // A file that is cut short is told so, and not that it is of an unknown kind.
  if (bytes.length < vtable + 2) return true;
  const size = buffer.readUint16(vtable);
  if (size < 4 + 2 * FIELD_COUNTS.least || size > 4 + 2 * FIELD_COUNTS.most) return false;
  if (bytes.length < Math.max(root + 4, vtable + size)) return true;
  const has = (field: number) => buffer.__offset(root, 4 + 2 * field) !== 0;
  return (
    buffer.readInt32(root) === root - vtable &&
    [EXPORTED.serializationVersion, EXPORTED.inTree, EXPORTED.module].every(has)
  );
}

/** Reads tables and vectors with the bounds checks that `ByteBuffer` leaves out. */
class TableReader {
  readonly buffer: ByteBuffer;
  /** Offsets can lead to one table or string many times, so the work is bounded as a whole. */
  private budget: number;

  constructor(bytes: Uint8Array) {
    this.buffer = new ByteBuffer(bytes);
    this.budget = 1024 * 1024 + 4 * bytes.length;
  }

  /** `at`, if `size` bytes are there. */
  within(at: number, size: number): number {
    const length = this.buffer.capacity();
    this.budget -= size;
    if (at >= 0 && at + size <= length && this.budget >= 0) return at;
    const reason =
      this.budget < 0 && at + size <= length
        ? "its tables refer to each other without end"
        : `expected ${size} bytes at offset ${at}, but it has ${length} bytes`;
    throw new HloomError("DATA_LOSS", `This jax.export file is truncated or damaged: ${reason}`);
  }

  follow(at: number): number {
    return at + this.buffer.readUint32(this.within(at, 4));
  }

  /** Where a field is, if it is set. */
  field(table: number, field: number): number | undefined {
    this.within(table - this.buffer.readInt32(this.within(table, 4)), 4);
    const offset = this.buffer.__offset(table, 4 + 2 * field);
    return offset === 0 ? undefined : table + offset;
  }

  unsigned(table: number, field: number, size: 1 | 2): number {
    const at = this.field(table, field);
    if (at === undefined) return 0;
    return size === 1 ? this.buffer.readUint8(this.within(at, 1)) : this.buffer.readUint16(this.within(at, 2));
  }

  /** The positions of a vector's elements. */
  vector(table: number, field: number, size: number): number[] {
    const { start, length } = this.extent(this.field(table, field), size);
    return Array.from({ length }, (_, i) => start + i * size);
  }

  tables(table: number, field: number): number[] {
    return this.vector(table, field, 4).map((at) => this.follow(at));
  }

  strings(table: number, field: number): string[] {
    return this.vector(table, field, 4).map((at) => this.string(at));
  }

  bytes(at: number | undefined): Uint8Array {
    const { start, length } = this.extent(at, 1);
    return this.buffer.bytes().subarray(start, start + length);
  }

  string(at: number | undefined): string {
    return new TextDecoder().decode(this.bytes(at));
  }

  private extent(at: number | undefined, size: number): { start: number; length: number } {
    if (at === undefined) return { start: 0, length: 0 };
    const vector = this.follow(at);
    const length = this.buffer.readUint32(this.within(vector, 4));
    return { start: this.within(vector + 4, length * size), length };
  }
}

/** The path of each leaf of `(args, kwargs)`, as Python would write it: `args[0]['w']`. */
function leafPaths(reader: TableReader, root: number): string[] {
  const paths: string[] = [];
  const pending = [{ node: root, path: "" }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, path } = next;
    const kind = reader.unsigned(node, PY_TREE.kind, 1);
    if (kind === PY_TREE_LEAF) paths.push(path);
    const keys = kind === PY_TREE_DICT ? reader.strings(node, PY_TREE.childrenNames) : [];
    const children = reader.tables(node, PY_TREE.children);
    for (let i = children.length - 1; i >= 0; i--) {
      const step = path === "" ? (i === 0 ? "args" : "kwargs") : i in keys ? `['${keys[i]}']` : `[${i}]`;
      pending.push({ node: children[i], path: path + step });
    }
  }
  return paths;
}

function toInput(
  reader: TableReader,
  aval: number | undefined,
  index: number,
  name: string | undefined,
): StableHloInput {
  if (aval === undefined)
    throw new HloomError("DATA_LOSS", `This jax.export file is damaged: input ${index} has no type`);
  const code = reader.unsigned(aval, ABSTRACT_VALUE.dtype, 1);
  if (!(code in DTYPES))
    throw unimplemented(`Input ${index} (${name}) has JAX's element type ${code}, which is not supported`);
  const [dtype, ...words] = DTYPES[code];
  const sizes = reader
    .strings(aval, ABSTRACT_VALUE.shape)
    .map((size) => (/^\d{1,15}$/.test(size) ? Number(size) : null));
  return { ...(name && { name }), dtype, shape: [...sizes, ...words] };
}

export function readJaxExport(bytes: Uint8Array): JaxExport {
  const reader = new TableReader(bytes);
  return readExported(reader, reader.follow(0));
}

function readExported(reader: TableReader, root: number): JaxExport {
  const { buffer } = reader;
  const convention = reader.unsigned(root, EXPORTED.callingConventionVersion, 2);
  if (convention > LATEST_CALLING_CONVENTION) {
    throw unimplemented(
      `This jax.export file has calling convention ${convention}, newer than the ${LATEST_CALLING_CONVENTION} that is read. ` +
        "Update hloom, or export with JAX_EXPORT_CALLING_CONVENTION_VERSION set to that.",
    );
  }
  const module = reader.bytes(reader.field(root, EXPORTED.module));
  const unique = reader.tables(root, EXPORTED.uniqueAvals);
  const indexed = reader.vector(root, EXPORTED.inAvalIndices, 4).map((at) => unique.at(buffer.readUint32(at)));
  const avals = indexed.length > 0 ? indexed : reader.tables(root, EXPORTED.inAvals);
  const tree = reader.field(root, EXPORTED.inTree);
  const paths = tree === undefined ? [] : leafPaths(reader, reader.follow(tree));
  const vjp = reader.field(root, EXPORTED.vjp);
  return {
    // A reader of its own, since the work that one may do is bounded.
    ...(vjp !== undefined && { vjp: () => readExported(new TableReader(buffer.bytes()), reader.follow(vjp)) }),
    name: reader.string(reader.field(root, EXPORTED.functionName)),
    module,
    platforms: reader.strings(root, EXPORTED.platforms),
    inputs: avals.map((aval, i) => toInput(reader, aval, i, paths[i])),
    keptInputs: reader.vector(root, EXPORTED.keptArguments, 2).map((at) => buffer.readUint16(at)),
  };
}
