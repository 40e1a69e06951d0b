import {
  componentType,
  elementCount,
  encodeSmallFloat,
  type HostArray,
  hasPlainSign,
  isComplex,
  isFloat,
  isSmallFloat,
  isTupleLiteral,
  type Literal,
  readScalar,
} from "@hloom/shape";
import { formatDecimal } from "./decimal.js";
import { defaultPayload, floatFormatOf, readNan } from "./float-bits.js";

// Significant digits to try: a count that is pleasant to read, then one that always tells two values apart.
const SMALL_FLOAT_DIGITS = [3, 5];
const F32_DIGITS = [6, 9];
const MAX_EMPTY_ROWS = 100_000;

export function formatLiteral(literal: Literal): string {
  if (isTupleLiteral(literal)) return `(${literal.map(formatLiteral).join(", ")})`;
  const { dtype, shape } = literal;
  const formatElement = (index: number): string => {
    if (isComplex(dtype)) return `(${formatFloat(literal, 2 * index)}, ${formatFloat(literal, 2 * index + 1)})`;
    if (dtype === "pred") return literal.data[index] ? "true" : "false";
    return isFloat(dtype) ? formatFloat(literal, index) : String(literal.data[index]);
  };
  const formatBlock = (axis: number, block: number): string => {
    if (axis === shape.length) return formatElement(block);
    const entries = Array.from({ length: shape[axis] }, (_, i) => formatBlock(axis + 1, block * shape[axis] + i));
    return `{${entries.join(", ")}}`;
  };
  // An empty array is spelled with a pair of braces for each of its rows, of which it may claim any number.
  const rows = elementCount(shape.slice(0, Math.max(shape.indexOf(0), 0)));
  return rows > MAX_EMPTY_ROWS ? "{}" : formatBlock(0, 0);
}

export const formatF32 = (value: number): string =>
  formatDecimal(value, (candidate) => Math.fround(candidate) === value, F32_DIGITS);

function formatFloat(array: HostArray, index: number): string {
  const value = Number(readScalar(array, index));
  if (Number.isNaN(value)) {
    if (!hasPlainSign(array.dtype)) return "nan";
    const { negative, payload } = readNan(array, index);
    const suffix = payload === defaultPayload(floatFormatOf(array)) ? "" : `(0x${payload.toString(16)})`;
    return `${negative ? "-" : ""}nan${suffix}`;
  }
  const dtype = componentType(array.dtype);
  if (!isSmallFloat(dtype)) return dtype === "f32" ? formatF32(value) : formatDecimal(value, () => true, []);
  const readsBack = (candidate: number) => encodeSmallFloat(dtype, candidate) === array.data[index];
  return formatDecimal(value, readsBack, SMALL_FLOAT_DIGITS);
}
