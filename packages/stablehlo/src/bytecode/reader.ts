import { LIMITS } from "@hloom/shape";
import { HloomError, unimplemented } from "@hloom/status";
import type { Attribute, Operation, Region, Value } from "../mlir/ir.js";
import { type MlirModule, toModule } from "../mlir/module.js";
import { STABLEHLO_VERSION } from "../mlir/vhlo.js";
import { type Container, readContainer, readHeader, SINCE } from "./container.js";
import { Cursor } from "./cursor.js";
import { EntryReader, EntryTable } from "./entry-reader.js";
import { readProperties } from "./properties.js";

const MAGIC = [0x4d, 0x4c, 0xef, 0x52];

/** The bits that tell which parts an op has. */
const HAS = { attributes: 1, results: 2, operands: 4, successors: 8, regions: 16, useListOrders: 32, properties: 64 };

export const isBytecode = (bytes: Uint8Array): boolean => MAGIC.every((byte, i) => bytes[i] === byte);

/**
 * A VHLO op never changes, so a file from a later minor version is read as far as its ops are known. JAX writes its own
 * version whatever ops the program uses.
 */
export function readBytecode(bytes: Uint8Array): MlirModule {
  const file = new Cursor(bytes);
  if (!isBytecode(bytes)) throw file.damaged("expected the magic number ML\\xEFR");
  file.bytes(MAGIC.length);
  const { version, producer } = readHeader(file);
  const [major, minor] = /^StableHLO_v(\d+)\.(\d+)/.exec(producer)?.slice(1).map(Number) ?? [0, 0];
  const isNewer = (major - STABLEHLO_VERSION.major || minor - STABLEHLO_VERSION.minor) > 0;
  const ours = `${STABLEHLO_VERSION.major}.${STABLEHLO_VERSION.minor}`;
  const notice = `The file is of version ${producer}, newer than the ${ours} that is read: update hloom, or export for an older version`;
  if (major > STABLEHLO_VERSION.major) throw unimplemented(notice);
  try {
    const container = readContainer(file, version);
    return toModule(
      new OperationReader(container).block(container.operations, { values: [], next: 0 }),
      isNewer ? notice : undefined,
    );
  } catch (error) {
    throw isNewer && error instanceof HloomError ? new HloomError(error.code, `${error.message}. ${notice}`) : error;
  }
}

type Slots = (Value | undefined)[];

/** Operands are numbers. Each region reserves a run of them, after those of the regions around it. */
interface Numbering {
  readonly values: Slots;
  next: number;
}

class OperationReader {
  private readonly container: Container;
  private readonly table: EntryTable;
  private depth = 0;

  constructor(container: Container) {
    this.container = container;
    this.table = new EntryTable(container);
  }

  block(data: Cursor, numbering: Numbering, end = 0): Region {
    const reader = new EntryReader(this.table, data);
    const define = (values: Value[]) => {
      if (numbering.next + values.length > end) throw data.damaged("found more values than the region declares");
      for (const value of values) numbering.values[numbering.next++] = value;
      return values;
    };
    const { value: operationCount, flag: hasArguments } = data.flagged();
    const args = hasArguments ? define(data.list(() => this.argument(reader))) : [];
    if (hasArguments && this.container.version >= SINCE.useListOrders && data.byte())
      skipUseListOrders(data, args.length);
    const operations = data.list(() => {
      const operation = this.operation(reader, numbering.values, end);
      define(operation.results);
      return operation;
    }, operationCount);
    return { arguments: args, operations };
  }

  private argument(reader: EntryReader): Value {
    if (this.container.version < SINCE.elidedLocations) return { type: reader.type(), location: reader.location() };
    const { value, flag: hasLocation } = reader.data.flagged();
    return { type: reader.type(value), location: hasLocation ? reader.location() : undefined };
  }

  private operation(reader: EntryReader, values: Slots, end: number): Operation & { results: Value[] } {
    const { data } = reader;
    const { name, isRegistered } = data.entry(this.container.operationNames, "op names");
    // MHLO's bytecode has no compatibility promise, and an attribute that went unread would change the result.
    if (name.startsWith("mhlo.")) throw unimplemented(`${name}: MHLO is read from text, but not from bytecode`);
    const parts = data.byte();
    const location = reader.location();
    const attributes = new Map<string, Attribute>();
    const addAll = (dictionary: Attribute) => {
      if (dictionary.kind !== "dictionary") throw data.damaged(`expected the attributes of ${name} to be a dictionary`);
      for (const [key, value] of dictionary.entries) attributes.set(key, value);
    };
    if (parts & HAS.attributes) addAll(reader.attribute());
    if (parts & HAS.properties) {
      const properties = new EntryReader(this.table, data.entry(this.container.properties, "properties").copy());
      addAll(isRegistered ? readProperties(name, properties) : properties.attribute());
    }
    const results = parts & HAS.results ? reader.types().map((type) => ({ type })) : [];
    const operands = parts & HAS.operands ? data.list(() => operand(data, values)) : [];
    if (parts & HAS.successors)
      throw unimplemented(`${name} branches to another block, and a region may have only one`);
    if (parts & HAS.useListOrders) skipUseListOrders(data, results.length);
    const regions = parts & HAS.regions ? this.regions(data, values, end) : [];
    return { name, operands, results, attributes, regions, location };
  }

  private regions(outer: Cursor, outerValues: Slots, outerEnd: number): Region[] {
    if (++this.depth > LIMITS.nesting) throw outer.damaged(`expected at most ${LIMITS.nesting} levels of regions`);
    const { value: count, flag: isIsolated } = outer.flagged();
    const data = isIsolated && this.container.version >= SINCE.lazyRegions ? outer.section().data : outer;
    const [values, start]: [Slots, number] = isIsolated ? [[], 0] : [outerValues, outerEnd];
    const regions = data.list((): Region => {
      const blockCount = data.varint();
      if (blockCount === 0) return { arguments: [], operations: [] };
      if (blockCount > 1) throw unimplemented(`Expected one block in a region, found ${blockCount}`);
      const valueCount = data.varint();
      if (valueCount > data.remaining)
        throw data.damaged(`expected ${valueCount} values, but ${data.remaining} bytes remain`);
      const numbering = { values, next: start };
      const region = this.block(data, numbering, start + valueCount);
      values.fill(undefined, start, numbering.next);
      return region;
    }, count);
    this.depth--;
    return regions;
  }
}

function operand(data: Cursor, values: Slots): Value {
  const index = data.varint();
  const value = values[index];
  if (value) return value;
  throw data.damaged(`expected a value that is defined, found number ${index}`);
}

/** The order of a value's uses matters only to MLIR's own passes. */
function skipUseListOrders(data: Cursor, valueCount: number): void {
  const skipOne = () => {
    if (valueCount > 1) data.varint();
    data.list(() => data.varint(), data.flagged().value);
  };
  data.list(skipOne, valueCount > 1 ? data.varint() : 1);
}
