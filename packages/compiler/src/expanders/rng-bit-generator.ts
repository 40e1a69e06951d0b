import {
  type Computation,
  type ComputationBuilder,
  describeInstruction,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
  Term,
} from "@hloom/hlo";
import { bitWidth, byteSize, type DType, elementCount, formatShape, isComplex, leafShapes } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { stack, unstack } from "./arrays.js";
import { reinterpret } from "./reinterpret.js";

// Keys and counters are lists of u32 words, the least significant first, so that no backend needs 64-bit arithmetic.

const xor = (x: Term, y: Term | number): Term => x.combine("xor", y);
const shiftRight = (x: Term, bits: number): Term => x.combine("shift-right-logical", bits);

function addWithCarry(words: readonly Term[], addend: Term): Term[] {
  const sum = words[0].plus(addend);
  return words.length === 1 ? [sum] : [sum, ...addWithCarry(words.slice(1), sum.is("LT", addend).convert("u32"))];
}

const THREEFRY_ROTATIONS = [13, 15, 26, 6, 17, 29, 16, 24];

/** Threefry-2x32 with 20 rounds (Salmon et al., "Parallel random numbers: as easy as 1, 2, 3"). */
function threefry(key: readonly Term[], counter: readonly Term[]): Term[] {
  const keys = [key[0], key[1], xor(xor(key[0], key[1]), 0x1bd11bda)];
  let [x, y] = [counter[0].plus(keys[0]), counter[1].plus(keys[1])];
  for (let round = 0; round < 20; round++) {
    const rotation = THREEFRY_ROTATIONS[round % 8];
    x = x.plus(y);
    y = xor(y.combine("shift-left", rotation).or(shiftRight(y, 32 - rotation)), x);
    if (round % 4 !== 3) continue;
    const injection = (round + 1) / 4;
    x = x.plus(keys[injection % 3]);
    y = y.plus(keys[(injection + 1) % 3].plus(injection));
  }
  return [x, y];
}

/** The high word of a product, from 16-bit halves. No partial sum overflows. */
function multiplyHigh(x: Term, factor: number): Term {
  const [low, high] = [x.and(0xffff), shiftRight(x, 16)];
  const first = high.times(factor & 0xffff).plus(shiftRight(low.times(factor & 0xffff), 16));
  const second = low.times(factor >>> 16).plus(first.and(0xffff));
  return high
    .times(factor >>> 16)
    .plus(shiftRight(first, 16))
    .plus(shiftRight(second, 16));
}

/** Philox-4x32 with 10 rounds, from the same paper. */
function philox(key: readonly Term[], counter: readonly Term[]): readonly Term[] {
  let x = counter;
  for (let round = 0; round < 10; round++) {
    x = [
      xor(xor(multiplyHigh(x[2], 0xcd9e8d57), x[1]), key[0].plus((round * 0x9e3779b9) >>> 0)),
      x[2].times(0xcd9e8d57),
      xor(xor(multiplyHigh(x[0], 0xd2511f53), x[3]), key[1].plus((round * 0xbb67ae85) >>> 0)),
      x[0].times(0xd2511f53),
    ];
  }
  return x;
}

/** XLA gives a Threefry block to two neighbours along the first even dimension, or else along the first longest. */
function pairedDimension(dimensions: readonly number[]): number {
  const even = dimensions.findIndex((size) => size % 2 === 0);
  return even >= 0 ? even : dimensions.indexOf(Math.max(...dimensions));
}

/** Fills an array of `dimensions` with u32 words, the words of a block side by side along `split`. */
function generate(
  cipher: (key: readonly Term[], counter: readonly Term[]) => readonly Term[],
  key: readonly Term[],
  counter: readonly Term[],
  dimensions: readonly number[],
  split: number,
): { words: Instruction; counter: Term[] } {
  const { builder } = key[0];
  const blocks = dimensions.with(split, Math.ceil(dimensions[split] / counter.length));
  const count = elementCount(blocks);
  const everywhere = ({ instruction }: Term) => new Term(builder, builder.broadcast(instruction, [count], []));
  const counters = addWithCarry(counter.map(everywhere), new Term(builder, builder.iota("u32", [count], 0)));
  const parts = cipher(key.map(everywhere), counters).map(({ instruction }) => builder.reshape(instruction, blocks));
  const whole = builder.reshape(stack(builder, parts, split + 1), blocks.with(split, blocks[split] * parts.length));
  return {
    words: builder.sliceInDimension(whole, split, 0, dimensions[split]),
    counter: addWithCarry(counter, counter[0].like(count)),
  };
}

function expand(op: Instruction<"rng-bit-generator">, builder: ComputationBuilder): Instruction {
  const [initial] = op.operands;
  const { dtype, dimensions } = leafShapes(op.shape)[1].shape;
  const length = byteSize(initial.shape) / 4;
  if (length < 4 || length % 2 !== 0 || dtype === "pred" || isComplex(dtype)) {
    const expected = "a state of u64[2] or u64[3] and integer or float bits";
    throw invalidArgument(`${describeInstruction(op)}: expected ${expected}, got ${formatShape(op.shape)}`);
  }
  const packed = reinterpret(builder, initial, "u32", [length]);
  const state = Array.from({ length }, (_, i) => new Term(builder, unstack(builder, packed, i)));
  const key = state.slice(0, 2);
  const bits = bitWidth(dtype);
  const isThreefry = op.algorithm === "rng_three_fry";
  const inPairs = isThreefry && bits < 64 && dimensions.length > 0;
  // For Philox, a state of two u64 lends its key to the counter as the high half.
  const { words, counter } = generate(
    isThreefry ? threefry : philox,
    key,
    [...state, ...key].slice(2, isThreefry ? 4 : 6),
    inPairs ? dimensions : [elementCount(dimensions) * (bits === 64 ? 2 : 1)],
    inPairs ? pairedDimension(dimensions) : 0,
  );
  const next = state.map((word, i) => (counter[i - 2] ?? word).instruction);
  return builder.tuple([
    reinterpret(builder, stack(builder, next, 0), dtypeOf(initial), dimensionsOf(initial)),
    reinterpret(builder, bits < 32 ? builder.convert(words, `u${bits}` as DType) : words, dtype, dimensions),
  ]);
}

/** Writes `rng-bit-generator` in u32 arithmetic, with the bits that XLA:CPU gives. Its `rng_default` is Philox. */
export function expandRngBitGenerators(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) =>
    instruction.opcode === "rng-bit-generator" ? expand(instruction, builder) : undefined,
  );
}
