import type { XlaOp } from "@hloom/hlo";
import {
  add,
  convertElementType,
  getTupleElement,
  lt,
  mul,
  or,
  reshape,
  rngBitGenerator,
  shiftLeft,
  shiftRightLogical,
  xor,
} from "@hloom/hlo/ops";
import { arrayShape } from "@hloom/shape";
import { elementAt } from "./arrays.js";
import { tabulate } from "./checks.js";

// A state is u64[3]: the key, and the low and high halves of the counter. Each count gives a block of four u32 words.

export const joined = (low: XlaOp, high: XlaOp): XlaOp =>
  or(convertElementType(low, "u64"), shiftLeft(convertElementType(high, "u64"), 32));

const halves = (x: XlaOp): XlaOp[] => [x, shiftRightLogical(x, 32)].map((half) => convertElementType(half, "u32"));

/** The first `count` groups of `width` words of the stream, as `width` vectors. */
export function philoxWords(state: XlaOp, count: number, width: number): XlaOp[] {
  const bits = getTupleElement(rngBitGenerator("rng_philox", state, arrayShape("u32", [count * width])), 1);
  return tabulate(width, (i) => elementAt(reshape(bits, [count, width]), 1, i));
}

const ROUNDS = 10;
const MULTIPLIERS = [0xd2511f53, 0xcd9e8d57];
const KEY_STEPS = [0x9e3779b9, 0xbb67ae85];

/** The four words of the blocks at `offsets` in the stream. `rng-bit-generator` cannot skip. */
export function philoxBlocks(state: XlaOp, offsets: XlaOp): XlaOp[] {
  const low = add(elementAt(state, 0, 1), offsets);
  const high = add(elementAt(state, 0, 2), convertElementType(lt(low, offsets), "u64"));
  let key = halves(elementAt(state, 0, 0));
  let block = [...halves(low), ...halves(high)];
  for (let i = 0; i < ROUNDS; i++) {
    const [first, second] = MULTIPLIERS.map((multiplier, j) =>
      halves(mul(convertElementType(block[2 * j], "u64"), multiplier)),
    );
    block = [xor(xor(second[1], block[1]), key[0]), second[0], xor(xor(first[1], block[3]), key[1]), first[0]];
    key = key.map((word, j) => add(word, KEY_STEPS[j]));
  }
  return block;
}
