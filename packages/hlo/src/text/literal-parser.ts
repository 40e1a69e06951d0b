import {
  type ArrayShape,
  componentType,
  decodeSmallFloat,
  elementCount,
  encodeSmallFloat,
  formatShape,
  type HostArray,
  hasPlainSign,
  integerRange,
  isComplex,
  isInteger,
  isSmallFloat,
  type Literal,
  type Shape,
  writeScalar,
  zeros,
} from "@hloom/shape";
import { nearestF32, scanDecimal } from "./decimal.js";
import { defaultPayload, floatFormatOf, writeNan } from "./float-bits.js";
import type { Scanner } from "./scanner.js";

const ELIDED = /[\s{]*\.\.\./y;
const NONFINITE = /(-?)(?:(inf)|nan(?:\((0x[0-9a-fA-F]{1,16})\))?)/y;
const INTEGER = /-?\d{1,30}(?![\d.eE])/y;
const ELEMENT_SHAPE = /[a-z]\w*\[[\d,]*\](?:\{[\d,]*\})?/y;

const ELIDED_ADVICE =
  "the values of this constant were left out when the program was printed. Export it whole: in JAX with " +
  'jax.jit(f).lower(*args).as_text("hlo"), or in an XLA dump by adding --xla_dump_large_constants=true to XLA_FLAGS';

export function parseLiteral(scanner: Scanner, shape: Shape): Literal {
  ELIDED.lastIndex = scanner.skipSpace();
  if (ELIDED.test(scanner.text)) throw scanner.error(ELIDED_ADVICE, scanner.position);
  if (shape.kind === "array") return parseArray(scanner, shape);
  if (shape.kind === "token") throw scanner.error("a constant cannot hold a token", scanner.position);
  scanner.expect("(");
  const elements = shape.elements.map((element, i) => {
    if (i > 0) scanner.expect(",");
    // Older printers repeat each element's shape.
    if (scanner.text[scanner.wordEnd()] === "[") scanner.match(ELEMENT_SHAPE, "a shape");
    return parseLiteral(scanner, element);
  });
  scanner.expect(")");
  return elements;
}

function parseArray(scanner: Scanner, shape: ArrayShape): HostArray {
  const { dtype, dimensions } = shape;
  const count = elementCount(dimensions);
  if (!(count <= scanner.text.length - scanner.position)) {
    throw scanner.error(
      `expected the ${count} values of ${formatShape(shape)}, but the text ends sooner`,
      scanner.position,
    );
  }
  const array = zeros(dtype, dimensions);
  const readElement = elementReader(scanner, array);
  if (dimensions.length === 0) {
    readElement(0);
    return array;
  }

  const wrongCount = (axis: number, found: string | number) =>
    scanner.error(
      `expected ${dimensions[axis]} entries in dimension ${axis} of ${formatShape(shape)}, found ${found}`,
      scanner.position,
    );
  // The entries so far in each brace that is open.
  const seen = [0];
  scanner.expect("{");
  if (count === 0 && scanner.accept("}")) return array;
  for (let index = 0; seen.length > 0; ) {
    const axis = seen.length - 1;
    if (scanner.at("}")) {
      if (seen[axis] < dimensions[axis]) throw wrongCount(axis, seen[axis]);
      scanner.position++;
      seen.pop();
      if (seen.length > 0 && !scanner.accept(",") && !scanner.at("}")) throw scanner.expected('"," or "}"');
    } else if (seen[axis] === dimensions[axis]) {
      throw scanner.atEnd() ? scanner.expected('"}"') : wrongCount(axis, "more");
    } else if (axis < dimensions.length - 1) {
      scanner.expect("{");
      seen[axis]++;
      seen.push(0);
    } else {
      seen[axis]++;
      readElement(index++);
      if (scanner.text[scanner.position] === ",") scanner.position++;
      else if (!scanner.accept(",") && !scanner.at("}")) throw scanner.expected('"," or "}"');
    }
  }
  return array;
}

type ElementReader = (index: number) => void;

function elementReader(scanner: Scanner, array: HostArray): ElementReader {
  if (array.dtype === "pred") {
    return (index) => {
      if (scanner.accept("1") || scanner.acceptWord("true")) array.data[index] = 1;
      else if (!scanner.accept("0") && !scanner.acceptWord("false")) throw scanner.expected("true or false");
    };
  }
  if (isInteger(array.dtype)) return integerReader(scanner, array);
  const readFloat = floatReader(scanner, array);
  if (!isComplex(array.dtype)) return readFloat;
  return (index) => {
    scanner.expect("(");
    readFloat(2 * index);
    scanner.expect(",");
    readFloat(2 * index + 1);
    scanner.expect(")");
  };
}

function integerReader(scanner: Scanner, { dtype, data }: HostArray): ElementReader {
  const [low, high] = integerRange(dtype);
  const [least, greatest] = [Number(low), Number(high)];
  const what = `an integer from ${low} to ${high} for ${dtype}`;
  const isWide = data.BYTES_PER_ELEMENT === 8;
  return (index) => {
    const start = scanner.skipSpace();
    if (isWide) {
      const value = BigInt(scanner.match(INTEGER, what)[0]);
      if (value < low || value > high) throw scanner.expected(what, start);
      data[index] = value;
    } else {
      const value = scanDecimal(scanner);
      if (!(Number.isInteger(value) && value >= least && value <= greatest)) throw scanner.expected(what, start);
      data[index] = value;
    }
  };
}

function floatReader(scanner: Scanner, array: HostArray): ElementReader {
  const { data } = array;
  const dtype = componentType(array.dtype);
  const small = isSmallFloat(dtype) ? dtype : undefined;
  return (index) => {
    const start = scanner.skipSpace();
    let value = scanDecimal(scanner);
    if (Number.isNaN(value)) return readNonfinite(scanner, array, index);
    if (small) {
      const bits = encodeSmallFloat(small, value);
      data[index] = bits;
      value = decodeSmallFloat(small, bits);
    } else {
      if (dtype === "f32") value = nearestF32(value, scanner.text, start, scanner.position);
      data[index] = value;
    }
    if (!Number.isFinite(value)) throw scanner.expected(`a number within the range of ${dtype}`, start);
  };
}

function readNonfinite(scanner: Scanner, array: HostArray, index: number): void {
  const start = scanner.position;
  const [, minus, infinite, hex] = scanner.match(NONFINITE, "a number");
  const format = floatFormatOf(array);
  const plain = defaultPayload(format);
  // Infinity is the pattern of a NaN with no payload.
  const payload = infinite ? 0n : hex ? BigInt(hex) : plain;
  const exists = format.hasInfinity
    ? infinite || (payload > 0n && payload < 2n * plain)
    : !infinite && payload === plain && format.nan !== "none";
  if (!exists) throw scanner.error(`${array.dtype} has no value ${scanner.text.slice(start, scanner.position)}`, start);
  if (hasPlainSign(array.dtype)) writeNan(array, index, { negative: minus === "-", payload });
  else writeScalar(array, index, Number.NaN);
}
