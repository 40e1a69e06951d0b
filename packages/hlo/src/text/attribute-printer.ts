import { formatShape } from "@hloom/shape";
import type { Attribute, AttributeKind, AttributeValues } from "../attributes/table.js";
import type { Computation } from "../ir/computation.js";
import type { ConvolutionDimensionNumbers, Window, WindowDimension } from "../ir/opcodes.js";
import { formatF32, formatLiteral } from "./literal-printer.js";
import { quoteString } from "./strings.js";

type NameOf = (computation: Computation) => string;

const braced = (items: readonly unknown[]): string => `{${items.join(",")}}`;
const nestedLists = (lists: readonly (readonly number[])[]): string => braced(lists.map(braced));

/** Each field of a window's text, and its value where it may be left out. */
const WINDOW_FIELDS: readonly [string, (dimension: WindowDimension) => number | string, (number | string)?][] = [
  ["size", (dimension) => dimension.size],
  ["stride", (dimension) => dimension.stride, 1],
  ["pad", (dimension) => `${dimension.paddingLow}_${dimension.paddingHigh}`, "0_0"],
  ["lhs_dilate", (dimension) => dimension.baseDilation, 1],
  ["rhs_dilate", (dimension) => dimension.windowDilation, 1],
  ["rhs_reversal", (dimension) => Number(dimension.windowReversal), 0],
];

function formatWindow(window: Window): string {
  const fields = WINDOW_FIELDS.flatMap(([name, read, usual]) => {
    const values = window.map(read);
    return values.every((value) => value === usual) ? [] : [`${name}=${values.join("x")}`];
  });
  return `{${fields.join(" ")}}`;
}

function formatLabels(letters: string, first: number, second: number, spatial: readonly number[]): string {
  const labels: (string | number)[] = [];
  labels[first] = letters[0];
  labels[second] = letters[1];
  for (const [i, axis] of spatial.entries()) labels[axis] = i;
  return labels.join("");
}

function formatDimLabels(numbers: ConvolutionDimensionNumbers): string {
  const input = formatLabels("bf", numbers.inputBatch, numbers.inputFeature, numbers.inputSpatial);
  const kernel = formatLabels("io", numbers.kernelInputFeature, numbers.kernelOutputFeature, numbers.kernelSpatial);
  return `${input}_${kernel}->${formatLabels("bf", numbers.outputBatch, numbers.outputFeature, numbers.outputSpatial)}`;
}

const FORMATTERS: { readonly [K in AttributeKind]: (value: AttributeValues[K], nameOf: NameOf) => string } = {
  boolean: String,
  integer: String,
  float: (value) => formatF32(Math.fround(value)),
  string: quoteString,
  keyword: String,
  enum: String,
  integers: braced,
  dimension: (dimension) => `{${dimension}}`,
  replicaGroups: nestedLists,
  pairs: nestedLists,
  window: formatWindow,
  padding(padding) {
    const hasInterior = padding.some(({ interior }) => interior !== 0);
    return padding.map(({ low, high, interior }) => `${low}_${high}${hasInterior ? `_${interior}` : ""}`).join("x");
  },
  slice(slice) {
    const ranges = slice.map(({ start, limit, stride }) => `[${start}:${limit}${stride === 1 ? "" : `:${stride}`}]`);
    return `{${ranges.join(", ")}}`;
  },
  dimLabels: formatDimLabels,
  precisions: braced,
  shapes: (shapes) => `{${shapes.map((shape) => formatShape(shape, { layouts: true })).join(", ")}}`,
  operandAliases: (aliases) =>
    braced(aliases.map((alias) => `{${alias.outputIndex}}: (${alias.operandNumber}, {${alias.operandIndex}})`)),
  computation: (computation, nameOf) => nameOf(computation),
  computations: (computations, nameOf) => `{${computations.map((computation) => nameOf(computation)).join(", ")}}`,
  literal: formatLiteral,
};

export const formatAttribute = <K extends AttributeKind>(
  attribute: Attribute<K>,
  value: AttributeValues[K],
  nameOf: NameOf,
): string => FORMATTERS[attribute.kind](value, nameOf);
