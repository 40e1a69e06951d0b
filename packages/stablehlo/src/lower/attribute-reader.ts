import { elementCount, isFloat, readScalar } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { type Attribute, type Attributes, textOf } from "../mlir/ir.js";
import { staticDimensions } from "../mlir/types.js";

/** StableHLO groups these attributes in a struct, and VHLO lists the fields among the op's attributes. */
const STRUCTS = [
  "algorithm",
  "channel_handle",
  "dimension_numbers",
  "dot_dimension_numbers",
  "ragged_dot_dimension_numbers",
  "scatter_dimension_numbers",
];

/** A list of integers has an entry or two for each dimension or device, but a splat may claim any length. */
const MAX_LIST_LENGTH = 65_536;

/** Typed access to an op's attributes. One that is absent is an error, unless there is a fallback. */
export class AttributeReader {
  private readonly attributes: Attributes;

  constructor(attributes: Attributes) {
    this.attributes = attributes;
  }

  find(name: string): Attribute | undefined {
    const attribute = this.attributes.get(name);
    if (attribute) return attribute;
    for (const key of STRUCTS) {
      const struct = this.attributes.get(key);
      if (struct?.kind === "dictionary" && struct.entries.has(name)) return struct.entries.get(name);
    }
    return undefined;
  }

  integer(name: string, fallback?: number): number {
    return this.read(name, "an integer", fallback, toInteger);
  }

  float(name: string): number {
    return this.read(name, "a float", undefined, (a) => (a.kind === "float" ? a.value : undefined));
  }

  boolean(name: string, fallback?: boolean): boolean {
    return this.read(name, "a boolean", fallback, (a) => {
      const value = a.kind === "unit" ? 1 : toInteger(a);
      return value === undefined ? undefined : value !== 0;
    });
  }

  text(name: string, fallback?: string): string {
    return this.read(name, "a string or a symbol", fallback, textOf);
  }

  choice<const T extends string>(name: string, cases: readonly T[], fallback?: T): T {
    return this.read(name, `one of ${cases.join(", ")}`, fallback, (a) => cases.find((c) => c === textOf(a)));
  }

  /** Flat, in row-major order. Booleans count as 0 and 1. */
  integers(name: string, fallback?: readonly number[]): readonly number[] {
    return this.read(name, "a list of integers", fallback, toIntegers);
  }

  /** The rows of a matrix of integers. */
  rows(name: string): readonly (readonly number[])[] {
    const attribute = this.find(name);
    const values = this.integers(name, []);
    const width = (attribute?.kind === "elements" && attribute.type.dimensions?.[1]) || values.length || 1;
    return Array.from({ length: values.length / width }, (_, i) => values.slice(i * width, (i + 1) * width));
  }

  /** Empty when it is absent. */
  array(name: string): readonly Attribute[] {
    return this.read(name, "an array", [], (a) => (a.kind === "array" ? a.elements : undefined));
  }

  /** Empty when it is absent. */
  dictionary(name: string): AttributeReader {
    const entries = this.read<Attributes>(name, "a dictionary", new Map(), (a) =>
      a.kind === "dictionary" ? a.entries : undefined,
    );
    return new AttributeReader(entries);
  }

  private read<T>(name: string, what: string, fallback: T | undefined, convert: (a: Attribute) => T | undefined): T {
    const attribute = this.find(name);
    const value = attribute ? convert(attribute) : fallback;
    if (value !== undefined) return value;
    const found = attribute ? (textOf(attribute) ?? `an attribute of kind ${attribute.kind}`) : "none";
    throw invalidArgument(`Expected the attribute ${name} to be ${what}, found ${found}`);
  }
}

function toInteger(attribute: Attribute): number | undefined {
  return attribute.kind === "integer" || attribute.kind === "bool" ? Number(attribute.value) : undefined;
}

export function toIntegers(attribute: Attribute): readonly number[] | undefined {
  if (attribute.kind === "array") {
    const { elements } = attribute;
    const length = elements.reduce((sum, row) => sum + (row.kind === "array" ? row.elements.length : 1), 0);
    if (length > MAX_LIST_LENGTH) return undefined;
    const isNested = elements.some((row) => row.kind === "array");
    const flat = isNested ? elements.flatMap((row) => (row.kind === "array" ? row.elements : [row])) : elements;
    const values = flat.map(toInteger);
    return values.every((value) => value !== undefined) ? values : undefined;
  }
  if (attribute.kind !== "elements") return undefined;
  const array = attribute.array();
  const length = elementCount(staticDimensions(attribute.type) ?? []);
  if (isFloat(array.dtype) || length > MAX_LIST_LENGTH) return undefined;
  return Array.from({ length }, (_, i) => Number(readScalar(array, array.shape.length === 0 ? 0 : i)));
}
