// Random keys with the bits of JAX's default generator, threefry2x32.
import type { HostArray } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { describe, isDeviceArray, toArray, type Values } from "./convert.js";

export interface KeyOptions {
  /** As with `jax_enable_x64`. Without it, JAX keeps only the low 32 bits of a seed. */
  readonly x64?: boolean;
}

type Words = readonly [number, number];

const keyOf = (words: Words): HostArray => ({ dtype: "u32", shape: [2], data: Uint32Array.from(words) });

/** The bits of `jax.random.key(seed)` and `jax.random.PRNGKey(seed)`. */
export function key(seed: number | bigint, options?: KeyOptions): HostArray {
  const isValid = typeof seed === "bigint" ? BigInt.asIntN(64, seed) === seed : Number.isSafeInteger(seed);
  if (!isValid)
    throw invalidArgument(`key: expected a safe integer, or a bigint that fits s64, got ${describe(seed)}.`);
  const word = (shift: bigint) => Number(BigInt.asUintN(32, BigInt(seed) >> shift));
  return keyOf([options?.x64 ? word(32n) : 0, word(0n)]);
}

const ROTATIONS = [
  [13, 15, 26, 6],
  [17, 29, 16, 24],
];
const PARITY = 0x1bd11bda;

/** The key that `counter` draws from `parent`: Threefry's 20 rounds. */
function derive([k0, k1]: Words, counter: number): HostArray {
  const schedule = [k0, k1, k0 ^ k1 ^ PARITY];
  let [x, y] = [k0, (counter + k1) | 0];
  for (let group = 1; group <= 5; group++) {
    for (const bits of ROTATIONS[(group - 1) % 2]) {
      x = (x + y) | 0;
      y = ((y << bits) | (y >>> (32 - bits))) ^ x;
    }
    x = (x + schedule[group % 3]) | 0;
    y = (y + schedule[(group + 1) % 3] + group) | 0;
  }
  return keyOf([x, y]);
}

function wordsOf(caller: string, given: HostArray | Values): Words {
  if (isDeviceArray(given)) throw invalidArgument(`${caller}: the key is a device array. Pass what its read() gives.`);
  const { data } = toArray(caller, { name: "key", dtype: "u32", shape: [2] }, given) as HostArray;
  return [Number(data[0]), Number(data[1])];
}

function checkWord(caller: string, value: number, least: number): void {
  if (!Number.isInteger(value) || value < least || value >= 2 ** 32)
    throw invalidArgument(`${caller}: expected a whole number from ${least} to 2^32 - 1, got ${describe(value)}.`);
}

/** The keys of `jax.random.split(key, count)`, as JAX has made them since 0.5. */
export function split(parent: HostArray | Values, count = 2): HostArray[] {
  const words = wordsOf("split", parent);
  checkWord("split", count, 0);
  return Array.from({ length: count }, (_, i) => derive(words, i));
}

/** The key of `jax.random.fold_in(key, data)`. */
export function foldIn(parent: HostArray | Values, data: number): HostArray {
  const words = wordsOf("foldIn", parent);
  checkWord("foldIn", data, -(2 ** 31));
  return derive(words, data);
}
