import { byteWidth, hostArrayFromBytes, isFloat, LIMITS, readScalar } from "@hloom/shape";
import { HloomError, invalidArgument } from "@hloom/status";
import { ELIDED_CONSTANT, elementsAttribute, elementsFromBytes, floatFromBits } from "../mlir/elements.js";
import { type Attribute, integersAttribute, type Location, type TensorType, type Type, textOf } from "../mlir/ir.js";
import { findDType, formatType, tensorType, toDType } from "../mlir/types.js";
import { AttributeParser } from "../text/attribute-parser.js";
import type { Container, Entry } from "./container.js";
import type { Cursor } from "./cursor.js";
import { ATTRIBUTE_DECODERS, type Decoders, TYPE_DECODERS } from "./dialects.js";

/** The attributes and types of a file, each decoded when it is first asked for. */
export class EntryTable {
  readonly container: Container;
  private readonly attributes = new Map<Entry, Attribute>();
  private readonly types = new Map<Entry, Type>();
  private depth = 0;

  constructor(container: Container) {
    this.container = container;
  }

  attribute(entry: Entry): Attribute {
    const opaque = (text: string): Attribute => ({ kind: "opaque", text });
    return this.decode(entry, this.attributes, ATTRIBUTE_DECODERS, (parser) => parser.attribute(), opaque);
  }

  type(entry: Entry): Type {
    return this.decode(
      entry,
      this.types,
      TYPE_DECODERS,
      (parser) => parser.type(),
      (name) => ({ kind: "named", name }),
    );
  }

  /** An entry that we cannot decode is kept as `unknown`, and does harm only where its value is needed. */
  private decode<T>(
    entry: Entry,
    cache: Map<Entry, T>,
    decoders: ReadonlyMap<string, Decoders<T>>,
    parse: (parser: AttributeParser) => T,
    unknown: (description: string) => T,
  ): T {
    const cached = cache.get(entry);
    if (cached) return cached;
    const data = entry.data.copy();
    if (++this.depth > LIMITS.nesting) throw data.damaged("expected attributes and types not to contain themselves");
    let decoded: T;
    if (entry.isBinary) {
      const code = data.varint();
      decoded =
        decoders.get(entry.dialect)?.[code]?.(new EntryReader(this, data)) ?? unknown(`${entry.dialect}.<${code}>`);
    } else {
      const text = data.nullTerminated();
      decoded = /^(?:affine_|strided|distinct|sparse)/.test(text) ? unknown(text) : parse(new AttributeParser(text));
    }
    this.depth--;
    cache.set(entry, decoded);
    return decoded;
  }
}

/** Reads the fields that attributes, types and ops are made of. */
export class EntryReader {
  readonly data: Cursor;
  private readonly table: EntryTable;

  constructor(table: EntryTable, data: Cursor) {
    this.table = table;
    this.data = data;
  }

  attribute(index?: number): Attribute {
    return this.table.attribute(this.data.entry(this.table.container.attributes, "attributes", index));
  }

  type(index?: number): Type {
    return this.table.type(this.data.entry(this.table.container.types, "types", index));
  }

  types(): Type[] {
    return this.data.list(() => this.type());
  }

  string(): string {
    return this.data.entry(this.table.container.strings, "strings");
  }

  /** A string that is stored as an attribute. */
  text(): string {
    const attribute = this.attribute();
    const text = textOf(attribute);
    if (text === undefined) throw this.data.damaged(`expected a string, found an attribute of kind ${attribute.kind}`);
    return text;
  }

  location(): Location {
    const attribute = this.attribute();
    return attribute.kind === "location" ? attribute.location : { parts: [] };
  }

  integers(): Attribute {
    return integersAttribute(this.data.list(() => Number(this.data.signedVarint())));
  }

  dictionary(): Attribute {
    return { kind: "dictionary", entries: new Map(this.data.list(() => [this.text(), this.attribute()])) };
  }

  array(): Attribute {
    return { kind: "array", elements: this.data.list(() => this.attribute()) };
  }

  enumeration(cases: readonly string[]): Attribute {
    return { kind: "enum", value: this.data.entry(cases, "cases") };
  }

  elementType(): string {
    const type = this.type();
    if (type.kind === "named" && type.name.length < 1000) return type.name;
    throw this.data.damaged(`expected an element type, found a ${type.kind} type`);
  }

  tensor(): TensorType {
    const dimensions = this.data.list(() => {
      const size = Number(this.data.signedVarint());
      if (size > Number.MAX_SAFE_INTEGER) throw this.data.damaged(`expected a dimension below 2^53, found ${size}`);
      return size < 0 ? null : size;
    });
    return tensorType(this.elementType(), dimensions);
  }

  /** An integer or a float, as the bits of its type. */
  number(): Attribute {
    const type = this.elementType();
    const width = Number(/\d+/.exec(type)?.[0] ?? 64);
    if (width < 1 || width > 64) return { kind: "opaque", text: `a number of ${type}` };
    const bits = BigInt.asUintN(width, width <= 8 ? BigInt(this.data.byte()) : this.data.signedVarint());
    if (type === "i1") return { kind: "bool", value: bits === 1n };
    if (/^(?:[su]?i\d+|index)$/.test(type)) {
      return { kind: "integer", value: type[0] === "u" ? bits : BigInt.asIntN(width, bits), type };
    }
    const dtype = findDType(type);
    return dtype && isFloat(dtype)
      ? { kind: "float", value: floatFromBits(dtype, bits), type }
      : { kind: "opaque", text: `a number of ${type}` };
  }

  denseArray(): Attribute {
    const elementType = this.elementType();
    const count = this.data.varint();
    const dtype = toDType(elementType);
    const bytes = this.data.bytes(this.data.varint());
    if (bytes.length !== count * byteWidth(dtype))
      throw this.data.damaged(`expected ${count} elements of ${elementType}`);
    const array = hostArrayFromBytes(dtype, [count], bytes);
    const elements = Array.from({ length: count }, (_, i): Attribute => {
      const value = readScalar(array, i);
      if (dtype === "pred") return { kind: "bool", value: value !== 0 };
      if (/f/.test(elementType)) return { kind: "float", value: Number(value), type: elementType };
      return { kind: "integer", value: BigInt(value), type: elementType };
    });
    return { kind: "array", elements, elementType };
  }

  denseElements(): Attribute {
    const type = this.type();
    return this.elements(type, this.data.bytes(this.data.varint()));
  }

  denseResource(): Attribute {
    const type = this.type();
    const bytes = this.data.entry(this.table.container.resources, "resources");
    if (!bytes) throw invalidArgument(`${formatType(type)}: ${ELIDED_CONSTANT}`);
    return this.elements(type, bytes);
  }

  /** A copy, so that the program outlives the caller's buffer. */
  private elements(type: Type, bytes: Uint8Array): Attribute {
    if (type.kind !== "tensor") return { kind: "opaque", text: `dense elements of ${formatType(type)}` };
    try {
      return elementsAttribute(type, (dtype, dimensions) =>
        elementsFromBytes(dtype, dimensions, new Uint8Array(bytes)),
      );
    } catch (error) {
      throw error instanceof HloomError ? this.data.damaged(`a constant: ${error.message}`) : error;
    }
  }
}
