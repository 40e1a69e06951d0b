import {
  bitWidth,
  componentType,
  type DType,
  elementCount,
  type HostArray,
  integerRange,
  isComplex,
  isFloat,
  isSmallFloat,
  writeScalar,
  zeros,
} from "@hloom/shape";
import { elementsFromBytes, floatFromBits } from "../mlir/elements.js";
import type { Scanner } from "./scanner.js";

export const NUMBER = /-?(?:0x[\da-fA-F]+|\d+(?:\.\d*)?(?:[eE][+-]?\d+)?)/y;
const INTEGER = /-?(?:0x[\da-fA-F]+|\d+)(?![.\w])/y;

const DIGIT_VALUES = Int16Array.from({ length: 128 }, (_, code) => {
  const value = Number.parseInt(String.fromCharCode(code), 16);
  return Number.isNaN(value) ? -1 : value;
});

export const parseBigInt = (token: string): bigint => (token[0] === "-" ? -BigInt(token.slice(1)) : BigInt(token));

/** A string such as `"0x0000803F"`. */
export function parseHexString(scanner: Scanner): Uint8Array {
  scanner.expect('"0x');
  const { text, position } = scanner;
  const end = text.indexOf('"', position);
  if (end < 0) throw scanner.error("Expected this string to be closed, found the end of the text", position - 3);
  const bytes = new Uint8Array(Math.ceil((end - position) / 2));
  for (let i = 0, at = position; at < end; i++, at += 2) {
    const byte = ((DIGIT_VALUES[text.charCodeAt(at)] ?? -1) << 4) | (DIGIT_VALUES[text.charCodeAt(at + 1)] ?? -1);
    if (byte < 0) throw scanner.error(`Expected two hexadecimal digits, found '${text.slice(at, at + 2)}'`, at);
    bytes[i] = byte;
  }
  scanner.position = end + 1;
  return bytes;
}

/** What stands between `dense<` and the `>` at `end`. A splat comes back as a scalar. */
export function parseElements(scanner: Scanner, end: number, dtype: DType, dimensions: readonly number[]): HostArray {
  const count = elementCount(dimensions);
  if (scanner.peek() === '"') return elementsFromBytes(dtype, dimensions, parseHexString(scanner));
  if (count === 0 && scanner.start() === end) return zeros(dtype, dimensions);
  const shape = scanner.peek() === "[" ? dimensions : [];
  if (elementCount(shape) > end - scanner.position) {
    throw scanner.error(`Expected ${count} elements for the shape [${dimensions}], found fewer`);
  }
  const array = zeros(dtype, shape);
  const parseScalar = scalarParser(scanner, { ...array, dtype: componentType(dtype) });
  let index = 0;
  const parseDimension = (dimension: number): void => {
    if (dimension < shape.length) {
      scanner.expect("[");
      scanner.nested(() => {
        for (let i = 0; i < shape[dimension]; i++) {
          if (i > 0 && !scanner.accept(",")) throw scanner.expected(`${shape[dimension]} elements in this list`);
          parseDimension(dimension + 1);
        }
      });
      if (!scanner.accept("]")) throw scanner.expected(`']' after ${shape[dimension]} elements`);
    } else if (isComplex(dtype)) {
      scanner.expect("(");
      parseScalar(index++);
      scanner.expect(",");
      parseScalar(index++);
      scanner.expect(")");
    } else parseScalar(index++);
  };
  parseDimension(0);
  return array;
}

/** Returns the function that reads one number into `array`. */
function scalarParser(scanner: Scanner, array: HostArray): (index: number) => void {
  const { dtype } = array;
  const bitPatterns = 1n << BigInt(bitWidth(dtype));
  if (isFloat(dtype)) {
    return (index) => {
      const start = scanner.start();
      const token = scanner.require(NUMBER, "a number");
      if (!token.includes("x")) return writeScalar(array, index, Number(token));
      const bits = parseBigInt(token);
      if (bits < 0n || bits >= bitPatterns)
        throw scanner.error(`Expected the bits of one ${dtype}, found ${token}`, start);
      // Written as bits, since a NaN's sign and payload would not survive as a number.
      if (isSmallFloat(dtype)) array.data[index] = Number(bits);
      else if (dtype === "f32") new Uint32Array(array.data.buffer)[index] = Number(bits);
      else new BigUint64Array(array.data.buffer)[index] = bits;
    };
  }
  const [least] = integerRange(dtype);
  return (index) => {
    if (dtype === "pred" && scanner.acceptKeyword("true")) return writeScalar(array, index, true);
    if (dtype === "pred" && scanner.acceptKeyword("false")) return;
    const start = scanner.start();
    const value = parseBigInt(scanner.require(INTEGER, dtype === "pred" ? "true or false" : "an integer"));
    // MLIR's integers have no sign of their own, so 255 is a valid i8.
    if (value < least || value >= bitPatterns)
      throw scanner.error(`Expected a value of ${dtype}, found ${value}`, start);
    writeScalar(array, index, value);
  };
}

/** A number of `type`, which a float may spell as its bits. */
export const parseFloatToken = (token: string, dtype: DType | undefined): number =>
  token.includes("x") && dtype && isFloat(dtype) ? floatFromBits(dtype, parseBigInt(token)) : Number(token);
