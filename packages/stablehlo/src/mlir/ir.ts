import type { HostArray } from "@hloom/shape";
import { unversionedName } from "./vhlo.js";

export interface TensorType {
  readonly kind: "tensor";
  /** As MLIR spells it, such as `ui8` or `complex<f32>`. */
  readonly element: string;
  /** `null` is a dynamic dimension. Absent when the tensor is unranked. */
  readonly dimensions?: readonly (number | null)[];
}

export interface FunctionType {
  readonly kind: "function";
  readonly inputs: readonly Type[];
  readonly results: readonly Type[];
}

export interface TupleType {
  readonly kind: "tuple";
  readonly elements: readonly Type[];
  /** The types in it at any depth, itself included. */
  readonly size: number;
  readonly depth: number;
}

export type Type =
  | TensorType
  | FunctionType
  | TupleType
  | { readonly kind: "token" }
  /** An element type, or any type that has no meaning here. */
  | { readonly kind: "named"; readonly name: string };

/** A name or a place in a file. An alias, a call site or a fused location has only parts, the innermost first. */
export interface Location {
  readonly name?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
  readonly parts: Location[];
}

export type Attributes = ReadonlyMap<string, Attribute>;

export type Attribute =
  | { readonly kind: "unit" }
  | { readonly kind: "bool"; readonly value: boolean }
  | { readonly kind: "integer"; readonly value: bigint; readonly type: string }
  | { readonly kind: "float"; readonly value: number; readonly type: string }
  | { readonly kind: "string" | "symbol" | "enum"; readonly value: string }
  /** With an `elementType`, it is spelled `array<i64: 1, 2>`. */
  | { readonly kind: "array"; readonly elements: readonly Attribute[]; readonly elementType?: string }
  | { readonly kind: "dictionary"; readonly entries: Attributes }
  /** A splat is a scalar, whatever the type's dimensions. A function, because resources come last in a file. */
  | { readonly kind: "elements"; readonly type: TensorType; readonly array: () => HostArray }
  | { readonly kind: "type"; readonly type: Type }
  | { readonly kind: "location"; readonly location: Location }
  | { readonly kind: "opaque"; readonly text: string };

export interface Value {
  readonly type: Type;
  /** Only arguments have one. */
  readonly location?: Location;
}

/** A region with its one block. */
export interface Region {
  readonly arguments: readonly Value[];
  readonly operations: readonly Operation[];
}

export interface Operation {
  /** As the file spells it, such as `mhlo.add` or `vhlo.add_v1`. */
  readonly name: string;
  readonly operands: readonly Value[];
  readonly results: readonly Value[];
  readonly attributes: Attributes;
  readonly regions: readonly Region[];
  readonly location?: Location;
  /** Its line in MLIR text. */
  readonly line?: number;
}

export const integerAttribute = (value: number | bigint): Attribute => ({
  kind: "integer",
  value: BigInt(value),
  type: "i64",
});

export const integersAttribute = (values: readonly number[]): Attribute => ({
  kind: "array",
  elements: values.map(integerAttribute),
});

/** The text of a string, a symbol or an enum. */
export const textOf = (attribute: Attribute | undefined): string | undefined =>
  attribute?.kind === "string" || attribute?.kind === "symbol" || attribute?.kind === "enum"
    ? attribute.value
    : undefined;

/** One name for all spellings of an op: `add` for StableHLO, MHLO and VHLO, and `call` or `return` for `func`. */
export function canonicalName(name: string): string {
  if (name.startsWith("stablehlo.")) return name.slice("stablehlo.".length);
  if (name.startsWith("vhlo.")) return unversionedName(name) ?? name;
  return name.replace(/^(mhlo|func)\.|^builtin\.(?=module$)|^sdy\.(?=return$)/, "");
}

/** Every op at any depth of `region`, in order. */
export function walk(region: Region, found: Operation[] = []): Operation[] {
  for (const operation of region.operations) {
    found.push(operation);
    for (const inner of operation.regions) walk(inner, found);
  }
  return found;
}
