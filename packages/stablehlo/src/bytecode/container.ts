import { unimplemented } from "@hloom/status";
import type { Cursor } from "./cursor.js";

/** The version of the bytecode format that brought each feature. */
export const SINCE = { dialectVersions: 1, lazyRegions: 2, useListOrders: 3, elidedLocations: 4, properties: 5 };
const LATEST_VERSION = 6;

const SECTIONS = [
  "strings",
  "dialects",
  "entries",
  "entry offsets",
  "IR",
  "resources",
  "resource offsets",
  "dialect versions",
  "properties",
] as const;
const BLOB_RESOURCE = 0;

/** An attribute or a type, not yet decoded. */
export interface Entry {
  readonly dialect: string;
  /** Otherwise it is MLIR text. */
  readonly isBinary: boolean;
  readonly data: Cursor;
}

export interface OperationName {
  readonly name: string;
  readonly isRegistered: boolean;
}

/** The tables of a bytecode file, which its ops refer to by number. */
export interface Container {
  readonly version: number;
  readonly strings: readonly string[];
  readonly operationNames: readonly OperationName[];
  readonly attributes: readonly Entry[];
  readonly types: readonly Entry[];
  readonly properties: readonly Cursor[];
  /** A resource that was elided has no bytes. */
  readonly resources: readonly (Uint8Array | undefined)[];
  readonly operations: Cursor;
}

/** Reads what follows the magic number, up to the sections. */
export function readHeader(file: Cursor): { version: number; producer: string } {
  const version = file.varint();
  const producer = file.nullTerminated().slice(0, 80);
  if (version <= LATEST_VERSION) return { version, producer };
  throw unimplemented(
    `This MLIR bytecode, written by ${producer}, has version ${version}, newer than the ${LATEST_VERSION} that is read. ` +
      "Update hloom, or export the program as text.",
  );
}

export function readContainer(file: Cursor, version: number): Container {
  const sections = new Map<(typeof SECTIONS)[number], Cursor>();
  while (file.remaining > 0) {
    const { id, data } = file.section();
    sections.set(file.entry(SECTIONS, "kinds of section", id), data);
  }
  const section = (name: (typeof SECTIONS)[number]) => {
    const data = sections.get(name);
    if (data) return data;
    throw file.damaged(`expected a section of ${name}, found none`);
  };
  const strings = readStrings(section("strings"));
  const { dialects, operationNames } = readDialects(section("dialects"), strings, version);
  const properties = version >= SINCE.properties ? section("properties") : undefined;
  return {
    version,
    strings,
    operationNames,
    ...readEntries(section("entry offsets"), section("entries"), dialects),
    properties: properties?.remaining ? properties.list(() => properties.take(properties.varint())) : [],
    resources: sections.has("resource offsets") ? readResources(section("resource offsets"), section("resources")) : [],
    operations: section("IR"),
  };
}

/** The lengths come first, in reverse, and count a closing zero. */
function readStrings(data: Cursor): string[] {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const lengths = data.list(() => data.varint()).reverse();
  return lengths.map((length) => decoder.decode(data.bytes(length).subarray(0, -1)));
}

function readDialects(data: Cursor, strings: readonly string[], version: number) {
  const flaggedName = (hasFlag: boolean) => {
    const { value, flag } = hasFlag ? data.flagged() : { value: data.varint(), flag: false };
    return { name: data.entry(strings, "strings", value), flag };
  };
  const dialects = data.list(() => {
    const { name, flag: hasVersion } = flaggedName(version >= SINCE.dialectVersions);
    if (hasVersion) data.section();
    return name;
  });
  if (version >= SINCE.elidedLocations) data.varint();
  const operationNames: OperationName[] = [];
  while (data.remaining > 0) {
    const dialect = data.entry(dialects, "dialects");
    data.list(() => {
      const { name, flag } = flaggedName(version >= SINCE.properties);
      operationNames.push({ name: `${dialect}.${name}`, isRegistered: flag });
    });
  }
  return { dialects, operationNames };
}

function readEntries(offsets: Cursor, data: Cursor, dialects: readonly string[]) {
  const attributeCount = offsets.varint();
  const typeCount = offsets.varint();
  const entries: Entry[] = [];
  while (entries.length < attributeCount + typeCount) {
    const dialect = offsets.entry(dialects, "dialects");
    offsets.list(() => {
      const { value: size, flag: isBinary } = offsets.flagged();
      entries.push({ dialect, isBinary, data: data.take(size) });
    });
  }
  return { attributes: entries.slice(0, attributeCount), types: entries.slice(attributeCount) };
}

/** The dialects' resources, which follow those of outside tools. */
function readResources(offsets: Cursor, data: Cursor): (Uint8Array | undefined)[] {
  const readGroup = () => {
    offsets.varint();
    return offsets.list(() => {
      offsets.varint();
      const resource = data.take(offsets.varint());
      if (offsets.byte() !== BLOB_RESOURCE || resource.remaining === 0) return undefined;
      const alignment = resource.varint();
      const size = resource.varint();
      resource.align(alignment);
      return resource.bytes(size);
    });
  };
  offsets.list(readGroup);
  const groups: (Uint8Array | undefined)[][] = [];
  while (offsets.remaining > 0) groups.push(readGroup());
  return groups.flat();
}
