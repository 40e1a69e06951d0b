import type { Instruction } from "@hloom/hlo";
import {
  asArray,
  bitWidth,
  type DType,
  elementCount,
  type HostArray,
  isComplex,
  isFloat,
  type Literal,
  rowMajorStrides,
  type TupleShape,
  zeros,
} from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { isWideInteger, reader, writer } from "../elements.js";
import { convertArray } from "../elementwise/convert.js";
import { zeroArray } from "../evaluator.js";
import { offsetsOf } from "../indexing.js";
import { reinterpret } from "./bitcast.js";

const word = (value: bigint, index: number): number => Number(BigInt.asUintN(32, value >> BigInt(32 * index)));

const THREEFRY_ROTATIONS = [13, 15, 26, 6, 17, 29, 16, 24];

/** Threefry-2x32 with 20 rounds (Salmon et al., "Parallel random numbers: as easy as 1, 2, 3"). */
function threefry(key: bigint, counter: bigint): [number, number] {
  const keys = [word(key, 0), word(key, 1), word(key, 0) ^ word(key, 1) ^ 0x1bd11bda];
  let x = (word(counter, 0) + keys[0]) | 0;
  let y = (word(counter, 1) + keys[1]) | 0;
  for (let round = 0; round < 20; round++) {
    const rotation = THREEFRY_ROTATIONS[round % 8];
    x = (x + y) | 0;
    y = ((y << rotation) | (y >>> (32 - rotation))) ^ x;
    if (round % 4 !== 3) continue;
    const injection = (round + 1) / 4;
    x = (x + keys[injection % 3]) | 0;
    y = (y + keys[(injection + 1) % 3] + injection) | 0;
  }
  return [x, y];
}

/** The high word of a 32 by 32 bit product. Every partial result is exact in a double. */
const multiplyHigh = (x: number, y: number): number =>
  Math.floor(((x >>> 16) * y + Math.floor(((x & 0xffff) * y) / 2 ** 16)) / 2 ** 16);

/** Philox-4x32 with 10 rounds, from the same paper. */
function philox(key: bigint, counter: bigint): number[] {
  let [key0, key1] = [word(key, 0), word(key, 1)];
  let x = [0, 1, 2, 3].map((i) => word(counter, i));
  for (let round = 0; round < 10; round++) {
    x = [
      multiplyHigh(x[2], 0xcd9e8d57) ^ x[1] ^ key0,
      Math.imul(x[2], 0xcd9e8d57),
      multiplyHigh(x[0], 0xd2511f53) ^ x[3] ^ key1,
      Math.imul(x[0], 0xd2511f53),
    ];
    key0 = (key0 + 0x9e3779b9) | 0;
    key1 = (key1 + 0xbb67ae85) | 0;
  }
  return x;
}

/** Fills `words` block after block, and returns the next counter. */
function fillInOrder(words: Uint32Array, first: bigint, block: (counter: bigint) => readonly number[]): bigint {
  let counter = first;
  for (let i = 0; i < words.length; counter++) {
    for (const value of block(counter)) if (i < words.length) words[i++] = value;
  }
  return counter;
}

/** XLA gives a Threefry block to two neighbours along the first even dimension, or else along the first longest. */
function fillInPairs(words: Uint32Array, shape: readonly number[], key: bigint, first: bigint): bigint {
  const even = shape.findIndex((size) => size % 2 === 0);
  const split = even >= 0 ? even : shape.indexOf(Math.max(...shape));
  const strides = rowMajorStrides(shape);
  const step = strides[split];
  let counter = first;
  for (const index of offsetsOf(shape.with(split, Math.ceil(shape[split] / 2)), strides.with(split, 2 * step))) {
    const [x, y] = threefry(key, counter++);
    words[index] = x;
    if (Math.floor(index / step) % shape[split] < shape[split] - 1) words[index + step] = y;
  }
  return counter;
}

/** The state is a key and then a counter. `rng_default` is Philox, as on XLA:CPU. */
export function rngBitGenerator(op: Instruction<"rng-bit-generator">, [initial]: readonly HostArray[]): Literal {
  const { dtype, dimensions } = asArray((op.shape as TupleShape).elements[1]);
  const stateLength = (elementCount(initial.shape) * bitWidth(initial.dtype)) / 64;
  if (!Number.isInteger(stateLength) || stateLength < 2) {
    throw invalidArgument(`expected a state of u64[2] or u64[3], got ${initial.dtype}[${initial.shape}]`);
  }
  if (dtype === "pred" || isComplex(dtype)) throw invalidArgument(`expected integer or float bits, got ${dtype}`);
  const state = reinterpret(initial, "u64", [stateLength]).data.slice() as BigUint64Array;
  const [key, low] = state;
  const bits = bitWidth(dtype);
  const words = new Uint32Array(elementCount(dimensions) * (bits === 64 ? 2 : 1));

  if (op.algorithm !== "rng_three_fry") {
    // A state of two words lends its key to the counter as the high half.
    const next = fillInOrder(words, low | ((state[2] ?? key) << 64n), (counter) => philox(key, counter));
    state[1] = next;
    if (state.length > 2) state[2] = next >> 64n;
  } else if (bits === 64) state[1] = fillInOrder(words, low, (counter) => threefry(key, counter));
  else state[1] = fillInPairs(words, dimensions.length ? dimensions : [1], key, low);

  const stream: HostArray = { dtype: "u32", shape: [words.length], data: words };
  const narrowed = bits < 32 ? convertArray(stream, `u${bits}` as DType) : stream;
  return [
    reinterpret({ dtype: "u64", shape: [stateLength], data: state }, initial.dtype, initial.shape),
    reinterpret(narrowed, dtype, dimensions),
  ];
}

const randomWord = (): bigint => BigInt(Math.floor(Math.random() * 2 ** 32));

/** Draws from [low, high) in `dtype`. An empty range gives `low`. */
function uniformSampler(dtype: DType, low: number | bigint, high: number | bigint): () => number | bigint {
  if (!(low < high)) return () => low;
  if (!isFloat(dtype)) {
    return () => {
      const wide = (randomWord() << 64n) | (randomWord() << 32n) | randomWord();
      const value = BigInt(low) + (wide % (BigInt(high) - BigInt(low)));
      return isWideInteger(dtype) ? value : Number(value);
    };
  }
  const cell = zeros(dtype, []);
  const [read, write] = [reader<number>(cell), writer(cell)];
  return () => {
    const fraction = Math.random();
    write(0, Number(low) * (1 - fraction) + Number(high) * fraction);
    // What rounds up to the excluded end makes up for the half step that nothing below `low` rounds from.
    return read(0) >= high ? low : read(0);
  };
}

function normalSampler(mean: number, deviation: number): () => number {
  return () => mean + deviation * Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
}

/** Fresh numbers on every evaluation: XLA promises the distribution and nothing else. */
export function rng(op: Instruction<"rng">, operands: readonly HostArray[]): HostArray {
  const result = zeroArray(op.shape);
  const [a, b] = operands.map((operand) => reader<number | bigint>(operand)(0));
  const sample =
    op.distribution === "rng_uniform" ? uniformSampler(result.dtype, a, b) : normalSampler(Number(a), Number(b));
  const write = writer(result);
  for (let i = 0; i < result.data.length; i++) write(i, sample());
  return result;
}
