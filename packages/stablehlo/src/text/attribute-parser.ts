import { HloomError } from "@hloom/status";
import { deferredElementsAttribute, ELIDED_CONSTANT, elementsAttribute, elementsFromBytes } from "../mlir/elements.js";
import {
  type Attribute,
  type FunctionType,
  integerAttribute,
  integersAttribute,
  type Location,
  type TensorType,
  type Type,
} from "../mlir/ir.js";
import { findDType, staticDimensions, tensorType, tupleType } from "../mlir/types.js";
import { NUMBER, parseBigInt, parseElements, parseFloatToken, parseHexString } from "./dense.js";
import { Scanner } from "./scanner.js";

const SIGIL_NAME = /[#!][\w$.-]+/y;
const DIMENSION = /(?:\d{1,15}|\?)\s*x/y;
const ENUM_CASE = /[A-Z][A-Z_\d]*\b/y;
const ELEMENT_TYPE = /^(?:[su]?i\d+|(?:b|t)?f\d+\w*|index|none)$/;
const STRUCT =
  /^#(?:stablehlo|mhlo|chlo)\.(?:dot|ragged_dot|dot_algorithm|gather|scatter|channel_handle|output_operand_alias)$/;
const ENUM = /<\s*(?:\w+\s+)?[A-Z][A-Z_\d]*\s*>/y;
/** A resource starts with its alignment. */
const RESOURCE_HEADER_BYTES = 4;

/** Reads the types, attributes and locations of MLIR text, and holds their aliases. */
export class AttributeParser extends Scanner {
  private readonly attributeAliases = new Map<string, Attribute>();
  private readonly typeAliases = new Map<string, Type>();
  private readonly locationAliases = new Map<string, Location>();
  private readonly resources = new Map<string, Uint8Array>();
  /** A program spells few distinct tensor types, each many times. */
  private readonly tensorTypes = new Map<string, TensorType>();

  /** `#name = attribute` or `!name = type`. */
  aliasDefinition(): void {
    const name = this.require(SIGIL_NAME, "an alias");
    this.expect("=");
    if (name[0] === "!") this.typeAliases.set(name, this.type());
    else {
      const attribute = this.attribute();
      this.attributeAliases.set(name, attribute);
      if (attribute.kind === "location") this.locationAlias(name).parts.push(attribute.location);
    }
  }

  /** What follows `{-#`. */
  fileMetadata(): void {
    const entries = (close: string, entry: (key: string) => void) =>
      this.listUntil(close, () => {
        const key = this.name("a key");
        this.expect(":");
        entry(key);
      });
    entries("#-}", (section) => {
      if (section !== "dialect_resources") return this.skipGroup();
      this.expect("{");
      entries("}", (dialect) => {
        if (dialect !== "builtin") return this.skipGroup();
        this.expect("{");
        entries("}", (key) => this.resources.set(key, parseHexString(this).slice(RESOURCE_HEADER_BYTES)));
      });
    });
  }

  type(): Type {
    const start = this.start();
    if (this.acceptKeyword("tensor")) return this.tensorType(start);
    if (this.peek() === "(") return this.nested(() => this.functionType());
    if (this.acceptKeyword("tuple")) {
      const elements = this.nested(() => this.list("<", ">", () => this.type()));
      return this.placed(start, () => tupleType(elements));
    }
    const name = this.peek() === "!" ? this.require(SIGIL_NAME, "a type") : this.identifier("a type");
    if (name === "!stablehlo.token" || name === "!mhlo.token") return { kind: "token" };
    if (this.text[this.position] === "<") {
      this.skipGroup();
      return { kind: "named", name: this.text.slice(start, this.position).replace(/\s+/g, "") };
    }
    const alias = this.typeAliases.get(name);
    if (alias || ELEMENT_TYPE.test(name) || /^!\w+\./.test(name)) return alias ?? { kind: "named", name };
    this.position = start;
    throw this.expected("a type");
  }

  functionType(): FunctionType {
    const inputs = this.list("(", ")", () => this.type());
    this.expect("->");
    return { kind: "function", inputs, results: this.resultTypes() };
  }

  /** One type, or any number in parentheses. */
  resultTypes(): Type[] {
    return this.accept("(") ? this.listUntil(")", () => this.type()) : [this.type()];
  }

  private tensorType(start: number): TensorType {
    const end = this.text.indexOf(">", start) + 1;
    const spelling = this.text.slice(start, end);
    const known = this.tensorTypes.get(spelling);
    if (known) {
      this.position = end;
      return known;
    }
    this.expect("<");
    const dimensions: (number | null)[] | undefined = this.accept("*x") ? undefined : [];
    for (let size = this.match(DIMENSION); size; size = this.match(DIMENSION)) {
      dimensions?.push(size[0] === "?" ? null : Number.parseInt(size, 10));
    }
    const elementStart = this.start();
    const element = this.nested(() => this.type());
    if (element.kind !== "named") throw this.error("Expected an element type", elementStart);
    // The encoding bounds a dynamic dimension, whose size will be known.
    if (this.accept(",")) this.attribute();
    this.expect(">");
    const type = this.placed(start, () => tensorType(element.name, dimensions));
    if (this.position === end) this.tensorTypes.set(spelling, type);
    return type;
  }

  /** Adds the entries of `{a = 1, b}` to `entries`. */
  dictionary(entries = new Map<string, Attribute>()): Map<string, Attribute> {
    this.list("{", "}", () => {
      const key = this.name("the name of an attribute");
      entries.set(key, this.accept("=") ? this.attribute() : { kind: "unit" });
    });
    return entries;
  }

  optionalDictionary(entries = new Map<string, Attribute>()): Map<string, Attribute> {
    return this.peek() === "{" ? this.dictionary(entries) : entries;
  }

  attribute(): Attribute {
    return this.nested((): Attribute => {
      const first = this.peek();
      if (first === "{") return { kind: "dictionary", entries: this.dictionary() };
      if (first === "[") return { kind: "array", elements: this.list("[", "]", () => this.attribute()) };
      if (first === '"') return { kind: "string", value: this.string() };
      if (first === "#") return this.dialectAttribute();
      if (first === "@") {
        let value = this.symbol();
        while (this.accept("::")) value += `::${this.symbol()}`;
        return { kind: "symbol", value };
      }
      const number = this.match(NUMBER);
      if (number) return this.number(number, this.accept(":") ? this.identifier("a type") : undefined);
      if (this.acceptKeyword("dense")) return this.dense();
      if (this.acceptKeyword("dense_resource")) return this.denseResource();
      if (this.acceptKeyword("array")) return this.denseArray();
      if (this.acceptKeyword("unit")) return { kind: "unit" };
      if (this.accept('opaque<"elided')) throw this.error(ELIDED_CONSTANT);
      const location = this.optionalLocation();
      if (location) return { kind: "location", location };
      return this.boolean() ?? { kind: "type", type: this.type() };
    });
  }

  /** A value inside an op's or an attribute's own syntax, where numbers have no type and enums no dialect. */
  bareAttribute(): Attribute {
    if (this.accept("[")) {
      return { kind: "array", elements: this.nested(() => this.listUntil("]", () => this.bareAttribute())) };
    }
    if (this.peek() === "<") return this.nested(() => this.struct());
    const number = this.match(NUMBER);
    if (number) return this.number(number, undefined);
    const value = this.match(ENUM_CASE);
    return value ? { kind: "enum", value } : this.attribute();
  }

  private boolean(): Attribute | undefined {
    if (this.acceptKeyword("true")) return { kind: "bool", value: true };
    return this.acceptKeyword("false") ? { kind: "bool", value: false } : undefined;
  }

  private number(token: string, declared: string | undefined): Attribute {
    const isInteger = /^-?(\d+|0x.*)$/.test(token);
    const type = declared ?? (isInteger ? "i64" : "f64");
    if (type.includes("f")) return { kind: "float", value: parseFloatToken(token, findDType(type)), type };
    if (!isInteger) throw this.error(`Expected an integer of ${type}, found ${token}`, this.position);
    return { kind: "integer", value: parseBigInt(token), type };
  }

  private denseArray(): Attribute {
    this.expect("<");
    const elementType = this.identifier("an element type");
    const element = () => this.boolean() ?? this.number(this.require(NUMBER, "a number"), elementType);
    const elements = this.accept(":") ? this.separated(element) : [];
    this.expect(">");
    return { kind: "array", elements, elementType };
  }

  private constantType(): TensorType {
    this.expect(":");
    const start = this.start();
    const type = this.type();
    if (type.kind !== "tensor" || !staticDimensions(type)) throw this.error("Expected a tensor of static shape", start);
    return type;
  }

  /** The type comes after the elements, so they are read on a second visit. */
  private dense(): Attribute {
    this.expect("<");
    const opened = this.position;
    const start = this.start();
    if (this.accept("...") || this.accept('"..."')) throw this.error(ELIDED_CONSTANT, start);
    const end = this.text.indexOf(">", start);
    if (end < 0) throw this.error(`Expected this constant to be closed, found ${this.ending}`, opened);
    this.position = end + 1;
    const type = this.constantType();
    const after = this.position;
    const attribute = elementsAttribute(type, (dtype, dimensions) => {
      this.position = start;
      const array = this.placed(start, () => parseElements(this, end, dtype, dimensions));
      this.expect(">");
      return array;
    });
    this.position = after;
    return attribute;
  }

  private denseResource(): Attribute {
    this.expect("<");
    const start = this.start();
    const key = this.name("the name of a resource");
    if (key === "__elided__") throw this.error(ELIDED_CONSTANT, start);
    this.expect(">");
    return deferredElementsAttribute(this.constantType(), (dtype, dimensions) => {
      const bytes = this.resources.get(key);
      if (!bytes) throw this.error(`The file has no resource ${key}. ${ELIDED_CONSTANT}`, start);
      return elementsFromBytes(dtype, dimensions, bytes);
    });
  }

  /** Gives a place to an error that has none. */
  private placed<T>(at: number, parse: () => T): T {
    try {
      return parse();
    } catch (error) {
      throw error instanceof HloomError && !error.message.startsWith("MLIR line")
        ? this.error(error.message, at)
        : error;
    }
  }

  private dialectAttribute(): Attribute {
    const start = this.start();
    const name = this.require(SIGIL_NAME, "an attribute");
    if (this.text[this.position] !== "<") {
      const alias = this.attributeAliases.get(name);
      if (!alias && !name.includes(".")) throw this.error(`Expected an alias that is defined, found ${name}`, start);
      return alias ?? { kind: "opaque", text: name };
    }
    if (STRUCT.test(name)) return this.struct();
    if (name === "#stablehlo.conv" || name === "#mhlo.conv") {
      this.expect("<");
      if (this.acceptKeyword("raw")) return this.structFields();
      const labels = this.convolutionLabels();
      this.expect(">");
      return labels;
    }
    const value = this.match(ENUM)?.match(/(\w+)\s*>/)?.[1];
    if (value) return { kind: "enum", value };
    this.skipGroup();
    return { kind: "opaque", text: this.text.slice(start, this.position) };
  }

  private struct(): Attribute {
    this.expect("<");
    return this.structFields();
  }

  private structFields(): Attribute {
    const entries = new Map<string, Attribute>();
    while (!this.accept(">")) {
      const key = this.identifier("the name of a field, or '>'");
      this.expect("=");
      entries.set(key, this.bareAttribute());
      this.accept(",");
    }
    return { kind: "dictionary", entries };
  }

  /** `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]`, as the fields that it stands for. */
  convolutionLabels(): Attribute {
    const entries = new Map<string, Attribute>();
    const parseLabels = (array: string, letters: Record<string, string>) => {
      const start = this.start();
      const labels = this.list("[", "]", () => this.require(/\d+|[a-z]/y, "the label of a dimension"));
      const positions = new Map(labels.map((label, position) => [label, position]));
      const find = (label: string) => {
        const position = positions.get(label);
        if (position === undefined) throw this.error(`Expected a dimension labelled ${label}`, start);
        return position;
      };
      for (const [letter, role] of Object.entries(letters)) {
        entries.set(`${array}_${role}_dimension`, integerAttribute(find(letter)));
      }
      entries.set(`${array}_spatial_dimensions`, integersAttribute(labels.slice(2).map((_, i) => find(String(i)))));
    };
    parseLabels("input", { b: "batch", f: "feature" });
    this.expect("x");
    parseLabels("kernel", { i: "input_feature", o: "output_feature" });
    this.expect("->");
    parseLabels("output", { b: "batch", f: "feature" });
    return { kind: "dictionary", entries };
  }

  optionalLocation(): Location | undefined {
    if (!this.acceptKeyword("loc")) return undefined;
    this.expect("(");
    const location = this.location();
    this.expect(")");
    return location;
  }

  /** An alias may be defined after its uses, which fills in its parts. */
  private locationAlias(name: string): Location {
    const location = this.locationAliases.get(name) ?? { parts: [] };
    this.locationAliases.set(name, location);
    return location;
  }

  private location(): Location {
    if (this.peek() === "#") return this.locationAlias(this.require(SIGIL_NAME, "an alias"));
    if (this.acceptKeyword("unknown")) return { parts: [] };
    const part = () => this.nested(() => this.location());
    if (this.acceptKeyword("callsite")) {
      this.expect("(");
      const callee = part();
      this.expectKeyword("at");
      const caller = part();
      this.expect(")");
      return { parts: [callee, caller] };
    }
    if (this.acceptKeyword("fused")) {
      if (this.peek() === "<") this.skipGroup();
      return { parts: this.list("[", "]", part) };
    }
    if (this.peek() !== '"') throw this.expected("a location");
    const name = this.string();
    if (!this.accept(":")) return { name, parts: this.accept("(") ? this.listUntil(")", part) : [] };
    const line = this.integer();
    const column = this.accept(":") ? this.integer() : undefined;
    if (this.acceptKeyword("to")) this.require(/\d*:\d+/y, "the end of a range");
    return { file: name, line, column, parts: [] };
  }
}
