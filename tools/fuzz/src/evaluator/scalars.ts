/** The meaning of each operation on one lane. */
import type { Arithmetic, Comparison, ValueType } from "@hloom/compiler/loop";
import { internalError } from "@hloom/status";

/**
 * The bits of a lane as a signed integer, so that a NaN keeps its payload: a bigint for i64 and f64, or else a number.
 * A pointer or an offset is a plain number, which does not wrap at 4 GiB.
 */
export type Lane = number | bigint;
export type LaneFunction = (x: Lane, y: Lane, z: Lane) => Lane;

export const BITS: Record<ValueType, number> = {
  bool: 1,
  i8: 8,
  i16: 16,
  i32: 32,
  i64: 64,
  f32: 32,
  f64: 64,
  ptr: 64,
  offset: 64,
};

/** What the IR leaves open is made conspicuous, so that nothing comes to rely on one machine's answer. */
const UNSPECIFIED = 0x7b7b7b7b7b7b7b7bn;

const { buffer } = new BigInt64Array(1);
const [f32, i32, f64, i64] = [
  new Float32Array(buffer),
  new Int32Array(buffer),
  new Float64Array(buffer),
  new BigInt64Array(buffer),
];

const isFloat = (type: ValueType): boolean => type === "f32" || type === "f64";

export function laneOfBits(type: ValueType, bits: bigint): Lane {
  if (type === "bool") return Number(bits & 1n);
  const signed = BigInt.asIntN(BITS[type], bits);
  return type === "i64" || type === "f64" ? signed : Number(signed);
}

export function floatOf(lane: Lane): number {
  if (typeof lane === "number") i32[0] = lane;
  else i64[0] = lane;
  return typeof lane === "number" ? f32[0] : f64[0];
}

export function laneOfFloat(type: ValueType, value: number): Lane {
  (type === "f32" ? f32 : f64)[0] = value;
  return type === "f32" ? i32[0] : i64[0];
}

function nearest(x: number): number {
  const up = Math.round(x);
  return up - x === 0.5 && up % 2 !== 0 ? up - 1 : up;
}

type Table<T> = Partial<Record<Arithmetic | Comparison, T>>;

const COMPARISONS: Table<(x: Lane, y: Lane) => boolean> = {
  eq: (x, y) => x === y,
  ne: (x, y) => x !== y,
  lt: (x, y) => x < y,
  le: (x, y) => x <= y,
};

const FLOAT_OPS: Table<(x: number, y: number) => number> = {
  add: (x, y) => x + y,
  sub: (x, y) => x - y,
  mul: (x, y) => x * y,
  div: (x, y) => x / y,
  min: Math.min,
  max: Math.max,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  nearest,
};

function floatFunction(op: Arithmetic | Comparison, type: ValueType): LaneFunction {
  const [compute, compare] = [FLOAT_OPS[op], COMPARISONS[op]];
  if (compute) return (x, y = x) => laneOfFloat(type, compute(floatOf(x), floatOf(y)));
  if (compare) return (x, y) => Number(compare(floatOf(x), floatOf(y)));
  if (op === "pmin") return (x, y) => (floatOf(y) < floatOf(x) ? y : x);
  if (op === "pmax") return (x, y) => (floatOf(x) < floatOf(y) ? y : x);
  if (op === "mulAdd")
    return (x, y, z) => laneOfFloat(type, floatOf(laneOfFloat(type, floatOf(x) * floatOf(y))) + floatOf(z));
  const sign = 1n << BigInt(BITS[type] - 1);
  return (x) => laneOfBits(type, op === "neg" ? BigInt(x) ^ sign : BigInt(x) & ~sign);
}

function divisor(y: bigint): bigint {
  if (y === 0n) throw internalError("An integer is divided by zero");
  return y;
}

/** On integers of any size; the result is then wrapped. An op with `U` is its signed form on unsigned operands. */
const INTEGER_OPS: Table<(x: bigint, y: bigint, bits: number) => bigint> = {
  add: (x, y) => x + y,
  sub: (x, y) => x - y,
  mul: (x, y) => x * y,
  div(x, y, bits) {
    if (y === -1n && x === -(1n << BigInt(bits - 1))) throw internalError("An integer division overflows");
    return x / divisor(y);
  },
  rem: (x, y) => x % divisor(y),
  min: (x, y) => (x - y > 0n ? y : x),
  max: (x, y) => (x - y < 0n ? y : x),
  and: (x, y) => x & y,
  or: (x, y) => x | y,
  xor: (x, y) => x ^ y,
  not: (x) => ~x,
  neg: (x) => -x,
  abs: (x) => (x < 0n ? -x : x),
  shl: (x, y, bits) => (y >= 0n && y < bits ? x << y : UNSPECIFIED),
  shr: (x, y, bits) => (y >= 0n && y < bits ? x >> y : UNSPECIFIED),
  clz: (x, _, bits) => BigInt(x === 0n ? bits : bits - BigInt.asUintN(bits, x).toString(2).length),
  popcnt: (x, _, bits) => BigInt(BigInt.asUintN(bits, x).toString(2).replaceAll("0", "").length),
};

function integerFunction(op: Arithmetic | Comparison, type: ValueType): LaneFunction {
  const bits = BITS[type];
  const read = op.endsWith("U") ? (lane: Lane) => BigInt.asUintN(bits, BigInt(lane)) : BigInt;
  const signedOp = op.replace("U", "") as Arithmetic | Comparison;
  const [compute, compare] = [INTEGER_OPS[signedOp], COMPARISONS[signedOp]];
  if (compare) return (x, y) => Number(compare(read(x), read(y)));
  if (!compute) throw internalError(`There is no ${op} of ${type}`);
  return (x, y = x) => laneOfBits(type, compute(read(x), read(y), bits));
}

export const arithmeticFunction = (op: Arithmetic | Comparison, type: ValueType): LaneFunction =>
  isFloat(type) ? floatFunction(op, type) : integerFunction(op, type);

/** A double that rounds to the same f32 as `x` would: the bits that it cannot hold are kept as one. */
function withoutDoubleRounding(x: bigint): number {
  const size = x < 0n ? -x : x;
  const sticky = size < 2 ** 53 || size % 2048n === 0n ? size : (size & ~2047n) | 2048n;
  return Number(x < 0n ? -sticky : sticky);
}

export function conversionFunction(from: ValueType, to: ValueType, unsigned: boolean): LaneFunction {
  if (isFloat(from) && isFloat(to)) return (x) => laneOfFloat(to, floatOf(x));
  if (isFloat(from)) {
    const count = 1n << BigInt(BITS[to]);
    const least = unsigned ? 0n : -count / 2n;
    return (lane) => {
      const x = Math.trunc(floatOf(lane)) || 0;
      return laneOfBits(to, x < least ? least : x >= least + count ? least + count - 1n : BigInt(x));
    };
  }
  return (lane) => {
    const x = unsigned ? BigInt.asUintN(BITS[from], BigInt(lane)) : BigInt(lane);
    return isFloat(to) ? laneOfFloat(to, to === "f32" ? withoutDoubleRounding(x) : Number(x)) : laneOfBits(to, x);
  };
}

export const dotBytes: LaneFunction = (unsigned, signed, sum) =>
  [24, 16, 8, 0].reduce(
    (total, shift) => (total + ((Number(unsigned) << shift) >>> 24) * ((Number(signed) << shift) >> 24)) | 0,
    Number(sum),
  );
