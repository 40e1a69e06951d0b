// Spells types and attributes as MLIR text.
import type { Collective, ConvolutionDimensionNumbers, OpMetadata, Precision, Window } from "@hloom/hlo";
import { type ArrayShape, bitWidth, bytesOf, type HostArray, isFloat, readScalar, type Shape } from "@hloom/shape";
import { hex, printElements, printString } from "../mlir/print-attribute.js";
import { elementTypeOf } from "../mlir/types.js";

/** What an SSA value may be. No tuple is written: its leaves are values of their own. */
export type Leaf = ArrayShape | Extract<Shape, { kind: "token" }>;

/** By name, as text. What is `false` or `undefined` is left out. */
export type Attributes = Readonly<Record<string, string | boolean | undefined>>;

export const leavesOf = (shape: Shape): Leaf[] => (shape.kind === "tuple" ? shape.elements.flatMap(leavesOf) : [shape]);

export const typeOf = (shape: Leaf): string =>
  shape.kind === "token"
    ? "!stablehlo.token"
    : `tensor<${shape.dimensions.map((size) => `${size}x`).join("")}${elementTypeOf(shape.dtype)}>`;

export function dictionary(attributes: Attributes): string {
  const entries = Object.entries(attributes).flatMap(([name, value]) => (value ? [`${name} = ${value}`] : []));
  return entries.length > 0 ? ` {${entries.join(", ")}}` : "";
}

export const i32 = (value: number): string => `${value} : i32`;
export const i64 = (value: number): string => `${value} : i64`;
export const list = (items: readonly (number | string)[]): string => `[${items.join(", ")}]`;
export const array = (items: readonly (number | boolean)[], type = "i64"): string =>
  `array<${type}${items.length > 0 ? ": " : ""}${items.join(", ")}>`;
export const choice = (kind: string, value: string): string => `#stablehlo<${kind} ${value}>`;

/** An attribute with named fields, such as `#stablehlo.dot<…>`. An empty list is left out. */
export function struct(name: string, fields: Readonly<Record<string, number | readonly number[]>>): string {
  const entries = Object.entries(fields).flatMap(([key, value]) => {
    if (typeof value === "number") return [`${key} = ${value}`];
    return value.length > 0 ? [`${key} = ${list(value)}`] : [];
  });
  return `#stablehlo.${name}<${entries.join(", ")}>`;
}

/** Rows that are short are filled with -1. */
export function matrix(
  rows: readonly (readonly number[])[],
  width = Math.max(0, ...rows.map((row) => row.length)),
): string {
  const filled = rows.map((row) => list(Array.from({ length: width }, (_, i) => row[i] ?? -1)));
  return `dense<${rows.length > 0 ? list(filled) : ""}> : tensor<${rows.length}x${width}xi64>`;
}

export const padding = (window: Window): string =>
  matrix(
    window.map(({ paddingLow, paddingHigh }) => [paddingLow, paddingHigh]),
    2,
  );

export const precisions = (given: readonly Precision[] | undefined): string | undefined =>
  given?.length === 2 ? list(given.map((one) => choice("precision", one.toUpperCase()))) : undefined;

export function convolutionLabels(labels: ConvolutionDimensionNumbers): string {
  const spell = (spatial: readonly number[], letters: Readonly<Record<number, string>>) =>
    list(Array.from({ length: spatial.length + 2 }, (_, axis) => letters[axis] ?? spatial.indexOf(axis)));
  const input = spell(labels.inputSpatial, { [labels.inputBatch]: "b", [labels.inputFeature]: "f" });
  const kernel = spell(labels.kernelSpatial, { [labels.kernelInputFeature]: "i", [labels.kernelOutputFeature]: "o" });
  const output = spell(labels.outputSpatial, { [labels.outputBatch]: "b", [labels.outputFeature]: "f" });
  return `#stablehlo.conv<${input}x${kernel}->${output}>`;
}

export const channel = (channelId: number | undefined): Attributes => ({
  channel_handle: channelId !== undefined && struct("channel_handle", { handle: channelId, type: 1 }),
});

export const collective = ({ replicaGroups, channelId, useGlobalDeviceIds }: Collective): Attributes => ({
  replica_groups: matrix(replicaGroups),
  ...channel(channelId),
  use_global_device_ids: useGlobalDeviceIds && "unit",
});

/** Past this many, numbers are written as their bytes, which is shorter and faster to read. */
const MAX_DECIMALS = 64;

/** The form of predicates in bytes has changed between releases of MLIR, and a NaN keeps its bits only in that form. */
export function dense(literal: HostArray, type: string): string {
  const { dtype, data } = literal;
  const hasNan = () => isFloat(dtype) && Array.from(data.keys()).some((i) => Number.isNaN(readScalar(literal, i)));
  if (data.length === 0) return `dense<> : ${type}`;
  if (dtype === "pred" || (data.length <= MAX_DECIMALS && !hasNan()))
    return `dense<${printElements(literal, elementTypeOf(dtype))}> : ${type}`;
  const bytes = bitWidth(dtype) < 8 ? bytesOf(literal).map((byte) => byte % 2 ** bitWidth(dtype)) : bytesOf(literal);
  return `dense<"0x${hex(bytes)}"> : ${type}`;
}

export function location({ opName, sourceFile, sourceLine = 0, sourceColumn = 0 }: OpMetadata = {}): string {
  const place = sourceFile && `${printString(sourceFile)}:${Math.max(sourceLine, 0)}:${Math.max(sourceColumn, 0)}`;
  const named = opName ? `${printString(opName)}${place ? `(${place})` : ""}` : place;
  return named ? ` loc(${named})` : "";
}
