// The inputs of a case, and the check of its outputs. The race page uses these too.
import type { HostArray } from "hloom";
import { sum } from "./statistics.js";

const STORAGE = {
  f32: Float32Array,
  f64: Float64Array,
  u8: Uint8Array,
  bf16: Uint16Array,
  s32: Int32Array,
  u32: Uint32Array,
  s8: Int8Array,
} as const;

interface ArraySpec {
  readonly dtype: keyof typeof STORAGE;
  readonly shape: readonly number[];
}

interface InputSpec extends ArraySpec {
  /** Either a formula or the values. */
  readonly fill?: readonly [seed: number, low: number, high: number];
  readonly values?: readonly number[];
  /** Bound before the runs. */
  readonly weight?: boolean;
  /** A run reads only a few of its rows. */
  readonly table?: boolean;
}

/** A digest of native XLA's result: every `stride`th element, and the mean magnitude of all. */
interface OutputSpec extends ArraySpec {
  readonly stride: number;
  readonly samples: readonly number[];
  readonly meanAbs: number;
}

export interface Case {
  readonly name: string;
  readonly section: "race" | "programs" | "shapes" | "overheads";
  readonly about: string;
  readonly rtol: number;
  readonly atol: number;
  /** The work, where the program as written overstates it. */
  readonly flops?: number;
  readonly savedModel?: boolean;
  readonly inputs: readonly InputSpec[];
  readonly outputs: readonly OutputSpec[];
}

export type Argument = HostArray & { readonly index: number; readonly weight: boolean };

const elementsOf = ({ shape }: ArraySpec): number => shape.reduce((count, size) => count * size, 1);

/** The least that a run must move: each input and output once. */
export const bytesMoved = ({ inputs, outputs }: Case): number =>
  sum(
    [...inputs.filter(({ table }) => !table), ...outputs].map(
      (array) => elementsOf(array) * STORAGE[array.dtype].BYTES_PER_ELEMENT,
    ),
  );

/** The formula of python/inputs.py. */
function dataOf(input: InputSpec): HostArray["data"] {
  const { dtype, fill, values = [] } = input;
  if (!fill) return new STORAGE[dtype](values);
  const [seed, low, high] = fill;
  const isFloat = dtype === "f32" || dtype === "bf16";
  const data = new STORAGE[isFloat ? "f32" : dtype](elementsOf(input));
  const start = Math.imul(seed, 0x9e3779b9);
  for (let i = 0; i < data.length; i++) {
    let x = (i + start) | 0;
    x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
    x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
    const value = low + (high - low) * (((x ^ (x >>> 16)) >>> 8) / 2 ** 24);
    data[i] = isFloat ? value : Math.floor(value);
  }
  return dtype === "bf16" ? new Uint16Array(new Uint32Array(data.buffer).map((bits) => bits >>> 16)) : data;
}

export const argumentsOf = ({ inputs }: Case, { weights = true } = {}): Argument[] =>
  inputs.flatMap((input, index) => {
    const { dtype, shape, weight = false } = input;
    return weight && !weights ? [] : [{ dtype, shape, data: dataOf(input), index, weight } as Argument];
  });

/** The arguments as `compile` and `run` take them. */
export function splitWeights(args: readonly Argument[]): { constants: Record<number, HostArray>; inputs: HostArray[] } {
  const constants = Object.fromEntries(args.filter(({ weight }) => weight).map((array) => [array.index, array]));
  return { constants, inputs: args.filter(({ weight }) => !weight) };
}

/** Throws unless the outputs agree with native XLA's. Integers must be exact. */
export function checkOutputs({ outputs: expected, rtol, atol }: Case, outputs: readonly HostArray[]): void {
  if (outputs.length !== expected.length) throw new Error(`${outputs.length} outputs, not ${expected.length}`);
  for (const [index, want] of expected.entries()) {
    const { dtype, shape, data } = outputs[index];
    const wrong = (what: string, got: unknown, right: unknown) =>
      new Error(`output ${index}: ${what} is ${got}, not ${right}`);
    const [type, wantedType] = [`${dtype}[${shape}]`, `${want.dtype}[${want.shape}]`];
    if (type !== wantedType) throw wrong("the shape", type, wantedType);
    const slack = (value: number) => (dtype.startsWith("f") ? atol + rtol * Math.abs(value) : 0);
    for (const [i, sample] of want.samples.entries()) {
      const [got, right] = [Number(data[i * want.stride]), dtype === "f32" ? Math.fround(sample) : sample];
      if (!(Math.abs(got - right) <= slack(right))) throw wrong(`element ${i * want.stride}`, got, sample);
    }
    let total = 0;
    for (let i = 0; i < data.length; i++) total += Math.abs(Number(data[i]));
    const meanAbs = total / data.length;
    // The order of this sum differs from NumPy's.
    if (!(Math.abs(meanAbs - want.meanAbs) <= slack(want.meanAbs) + 1e-9 * want.meanAbs))
      throw wrong("the mean magnitude", meanAbs, want.meanAbs);
  }
}
