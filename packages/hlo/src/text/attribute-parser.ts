import type { Shape } from "@hloom/shape";
import { HloomError } from "@hloom/status";
import { iotaReplicaGroups } from "../attributes/replica-groups.js";
import { type Attribute, type AttributeKind, type AttributeValues, PRECISIONS } from "../attributes/table.js";
import type { Computation } from "../ir/computation.js";
import { type ConvolutionDimensionNumbers, type Window, windowDimension } from "../ir/opcodes.js";
import { scanDecimal } from "./decimal.js";
import { parseLiteral } from "./literal-parser.js";
import type { Scanner } from "./scanner.js";
import { parseShape } from "./shape-parser.js";

export interface AttributeContext {
  readonly scanner: Scanner;
  /** Reads a computation's name, and gives the computation even if its body is yet to come. */
  readonly computation: () => Computation;
}

export function parseKeyword<T extends string>(scanner: Scanner, values: readonly T[]): T {
  const end = scanner.wordEnd();
  const word = scanner.text.slice(scanner.position, end).toLowerCase();
  const value = values.find((candidate) => candidate.toLowerCase() === word);
  if (!value) throw scanner.expected(`one of ${values.filter(Boolean).join(", ")}`);
  scanner.position = end;
  return value;
}

/** `1_2x3_4`: for each dimension, from `least` to `most` numbers. */
function parsePerDimension(scanner: Scanner, least: number, most: number): number[][] {
  const acceptTouching = (separator: string) =>
    scanner.text[scanner.position] === separator && scanner.accept(separator);
  const dimensions: number[][] = [];
  do {
    const numbers = [scanner.integer()];
    while (numbers.length < most && acceptTouching("_")) numbers.push(scanner.integer());
    if (numbers.length < least) throw scanner.expected('"_" and the padding at the high end');
    dimensions.push(numbers);
  } while (acceptTouching("x"));
  return dimensions;
}

const WINDOW_FIELDS = ["size", "stride", "pad", "lhs_dilate", "rhs_dilate", "rhs_reversal"] as const;

function parseWindow(scanner: Scanner): Window {
  const start = scanner.skipSpace();
  const fields: { [F in (typeof WINDOW_FIELDS)[number]]?: number[][] } = {};
  scanner.expect("{");
  while (!scanner.accept("}")) {
    const field = parseKeyword(scanner, WINDOW_FIELDS);
    scanner.expect("=");
    fields[field] = field === "pad" ? parsePerDimension(scanner, 2, 2) : parsePerDimension(scanner, 1, 1);
  }
  const sizes = fields.size ?? [];
  for (const [field, { length }] of Object.entries(fields)) {
    if (length === sizes.length) continue;
    throw scanner.error(`expected ${field} to have the ${sizes.length} dimensions of size, found ${length}`, start);
  }
  return sizes.map(([size], i) =>
    windowDimension(size, {
      stride: fields.stride?.[i][0] ?? 1,
      paddingLow: fields.pad?.[i][0] ?? 0,
      paddingHigh: fields.pad?.[i][1] ?? 0,
      baseDilation: fields.lhs_dilate?.[i][0] ?? 1,
      windowDilation: fields.rhs_dilate?.[i][0] ?? 1,
      windowReversal: Boolean(fields.rhs_reversal?.[i][0]),
    }),
  );
}

const DIM_LABELS = /([bf\d]{2,12})_([io\d]{2,12})->([bf\d]{2,12})/y;

function parseDimLabels(scanner: Scanner): ConvolutionDimensionNumbers {
  const start = scanner.skipSpace();
  const [, input, kernel, output] = scanner.match(DIM_LABELS, "labels such as b01f_01io->b01f");
  const locate = (labels: string, letters: string) => {
    const wanted = letters + "0123456789".slice(0, input.length - 2);
    const [first, second, ...spatial] = Array.from(wanted, (label) => labels.indexOf(label));
    if (labels.length !== wanted.length || [first, second, ...spatial].includes(-1)) {
      throw scanner.error(`expected each of the labels ${wanted} once, found ${labels}`, start);
    }
    return [first, second, spatial] as const;
  };
  const [inputBatch, inputFeature, inputSpatial] = locate(input, "bf");
  const [kernelInputFeature, kernelOutputFeature, kernelSpatial] = locate(kernel, "io");
  const [outputBatch, outputFeature, outputSpatial] = locate(output, "bf");
  return {
    inputBatch,
    inputFeature,
    inputSpatial,
    kernelInputFeature,
    kernelOutputFeature,
    kernelSpatial,
    outputBatch,
    outputFeature,
    outputSpatial,
  };
}

const parseNestedLists = (scanner: Scanner): number[][] => scanner.list("{", "}", () => scanner.integers());

function parseReplicaGroups(scanner: Scanner): number[][] {
  if (!scanner.at("[")) return parseNestedLists(scanner);
  const start = scanner.position;
  const [groups, size] = scanner.integers("[", "]");
  scanner.expect("<=");
  const dimensions = scanner.integers("[", "]");
  const permutation = scanner.accept("T(") ? scanner.integers("", ")") : dimensions.map((_, i) => i);
  try {
    return iotaReplicaGroups(groups, size, dimensions, permutation);
  } catch (error) {
    throw error instanceof HloomError ? scanner.error(error.message, start) : error;
  }
}

/** `{ {1}: (0, {}), ... }`: outputs, each with the input whose memory it takes. `rest` reads on in the parentheses. */
export function parseAliases<T>(
  scanner: Scanner,
  rest: (outputIndex: number[], inputNumber: number, inputIndex: number[]) => T,
): T[] {
  return scanner.list("{", "}", () => {
    const outputIndex = scanner.integers();
    scanner.expect(":");
    scanner.expect("(");
    const inputNumber = scanner.integer();
    scanner.expect(",");
    const alias = rest(outputIndex, inputNumber, scanner.integers());
    scanner.expect(")");
    return alias;
  });
}

type Parser<K extends AttributeKind> = (
  context: AttributeContext,
  attribute: Attribute<K>,
  shape: Shape | undefined,
) => AttributeValues[K];

const PARSERS: { readonly [K in AttributeKind]: Parser<K> } = {
  boolean: ({ scanner }) => parseKeyword(scanner, ["true", "false"]) === "true",
  integer: ({ scanner }) => scanner.integer(),
  float({ scanner }) {
    scanner.skipSpace();
    const value = scanDecimal(scanner);
    if (Number.isNaN(value)) throw scanner.expected("a number");
    return Math.fround(value);
  },
  string: ({ scanner }) => scanner.string(),
  keyword: ({ scanner }, { values = [] }) => parseKeyword(scanner, values),
  enum: ({ scanner }, { values = [] }) => parseKeyword(scanner, values),
  integers: ({ scanner }) => scanner.integers(),
  dimension({ scanner }) {
    scanner.expect("{");
    const dimension = scanner.integer();
    scanner.expect("}");
    return dimension;
  },
  replicaGroups: ({ scanner }) => parseReplicaGroups(scanner),
  pairs: ({ scanner }) => parseNestedLists(scanner),
  window: ({ scanner }) => parseWindow(scanner),
  padding({ scanner }) {
    // The padding of a scalar is spelled as nothing at all.
    if (!scanner.atDigit() && !scanner.at("-")) return [];
    return parsePerDimension(scanner, 2, 3).map(([low, high, interior = 0]) => ({ low, high, interior }));
  },
  slice: ({ scanner }) =>
    scanner.list("{", "}", () => {
      scanner.expect("[");
      const start = scanner.integer();
      scanner.expect(":");
      const limit = scanner.integer();
      const stride = scanner.accept(":") ? scanner.integer() : 1;
      scanner.expect("]");
      return { start, limit, stride };
    }),
  dimLabels: ({ scanner }) => parseDimLabels(scanner),
  precisions: ({ scanner }) => scanner.list("{", "}", () => parseKeyword(scanner, PRECISIONS)),
  shapes: ({ scanner }) => scanner.list("{", "}", () => parseShape(scanner)),
  operandAliases: ({ scanner }) =>
    parseAliases(scanner, (outputIndex, operandNumber, operandIndex) => ({ outputIndex, operandNumber, operandIndex })),
  computation: ({ computation }) => computation(),
  computations: ({ scanner, computation }) => scanner.list("{", "}", computation),
  literal({ scanner }, _, shape) {
    if (!shape) throw scanner.error("a constant needs its shape before the opcode", scanner.position);
    return parseLiteral(scanner, shape);
  },
};

/** Reads a value of `attribute`, for an instruction of `shape`. */
export const parseAttribute = <K extends AttributeKind>(
  context: AttributeContext,
  attribute: Attribute<K>,
  shape: Shape | undefined,
): AttributeValues[K] => PARSERS[attribute.kind](context, attribute, shape);
