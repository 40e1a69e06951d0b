import type { Arithmetic, Comparison, MemoryType, ValueType } from "@hloom/compiler/loop";

export const TYPE = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b, none: 0x40, function: 0x60 } as const;

export const REGISTER_BYTES = 16;

type ScalarType = "i32" | "i64" | "f32" | "f64";

/** What holds a scalar of each type. */
export const SCALAR_TYPES: Record<ValueType, ScalarType> = {
  bool: "i32",
  i8: "i32",
  i16: "i32",
  i32: "i32",
  ptr: "i32",
  offset: "i32",
  i64: "i64",
  f32: "f32",
  f64: "f64",
};

export const OP = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  call: 0x10,
  select: 0x1b,
  localGet: 0x20,
  localSet: 0x21,
  i32Const: 0x41,
  i64Const: 0x42,
  f32Const: 0x43,
  f64Const: 0x44,
  i32Eqz: 0x45,
  i32Ne: 0x47,
  i32GeS: 0x4e,
  i32Add: 0x6a,
  i32Sub: 0x6b,
  i32Mul: 0x6c,
  i32And: 0x71,
  i32WrapI64: 0xa7,
  i64ExtendI32S: 0xac,
  i32Extend8S: 0xc0,
  i32Extend16S: 0xc1,
  saturatingPrefix: 0xfc,
  simdPrefix: 0xfd,
} as const;

type ByBytes<T> = Readonly<Record<number, T>>;

/** These follow `simdPrefix`. */
export const SIMD = {
  /** Into and out of the front of a register. */
  load: { 2: 0x08, 4: 0x5c, 8: 0x5d, 16: 0x00 } as ByBytes<number>,
  store: { 2: 0x59, 4: 0x5a, 8: 0x5b, 16: 0x0b } as ByBytes<number>,
  loadSplat: { 4: 0x09, 8: 0x0a } as ByBytes<number>,
  /** By the size of lane that it doubles. The high half follows, and then the unsigned forms of the two. */
  extendLow: { 1: 0x87, 2: 0xa7, 4: 0xc7 } as ByBytes<number>,
  const: 0x0c,
  shuffle: 0x0d,
  not: 0x4d,
  and: 0x4e,
  andNot: 0x4f,
  or: 0x50,
  xor: 0x51,
  bitSelect: 0x52,
  anyTrue: 0x53,
} as const;

type Table = Partial<Record<Arithmetic | Comparison, number>>;

const shifted = (table: Table, by: number): Table =>
  Object.fromEntries(Object.entries(table).map(([op, code]) => [op, code + by]));

const I32_COMPARISONS: Table = { eq: 0x46, ne: 0x47, lt: 0x48, ltU: 0x49, le: 0x4c, leU: 0x4d };
const I32_ARITHMETIC: Table = {
  clz: 0x67,
  popcnt: 0x69,
  add: 0x6a,
  sub: 0x6b,
  mul: 0x6c,
  div: 0x6d,
  divU: 0x6e,
  rem: 0x6f,
  remU: 0x70,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shl: 0x74,
  shr: 0x75,
  shrU: 0x76,
};
const F32_COMPARISONS: Table = { eq: 0x5b, ne: 0x5c, lt: 0x5d, le: 0x5f };
const F32_ARITHMETIC: Table = {
  abs: 0x8b,
  neg: 0x8c,
  ceil: 0x8d,
  floor: 0x8e,
  trunc: 0x8f,
  nearest: 0x90,
  sqrt: 0x91,
  add: 0x92,
  sub: 0x93,
  mul: 0x94,
  div: 0x95,
  min: 0x96,
  max: 0x97,
};

/** The ops that are one instruction. Wasm numbers the 64-bit ones in the same order as the 32-bit ones. */
export const SCALAR_OPS: Record<ScalarType, Table> = {
  i32: { ...I32_COMPARISONS, ...I32_ARITHMETIC },
  i64: { ...shifted(I32_COMPARISONS, 0x0b), ...shifted(I32_ARITHMETIC, 0x12) },
  f32: { ...F32_COMPARISONS, ...F32_ARITHMETIC },
  f64: { ...shifted(F32_COMPARISONS, 0x06), ...shifted(F32_ARITHMETIC, 0x0e) },
};

/** The instructions for one type of lane. */
export interface LaneCodes {
  readonly bytes: number;
  readonly splat: number;
  readonly extract: number;
  readonly replace: number;
  readonly relaxedMulAdd?: number;
  readonly ops: Table;
}

const BITWISE: Table = { not: SIMD.not, and: SIMD.and, or: SIMD.or, xor: SIMD.xor };
const I8_COMPARISONS: Table = { eq: 0x23, ne: 0x24, lt: 0x25, ltU: 0x26, le: 0x29, leU: 0x2a };
const I8_ARITHMETIC: Table = { abs: 0x60, neg: 0x61, shl: 0x6b, shr: 0x6c, shrU: 0x6d, add: 0x6e, sub: 0x71 };
const I8_EXTREMA: Table = { min: 0x76, minU: 0x77, max: 0x78, maxU: 0x79 };
const F32_LANE_COMPARISONS: Table = { eq: 0x41, ne: 0x42, lt: 0x43, le: 0x45 };
const F32_LANE_ARITHMETIC: Table = {
  abs: 0xe0,
  neg: 0xe1,
  sqrt: 0xe3,
  add: 0xe4,
  sub: 0xe5,
  mul: 0xe6,
  div: 0xe7,
  min: 0xe8,
  max: 0xe9,
  pmin: 0xea,
  pmax: 0xeb,
};

/** Each doubling of an integer lane up to 32 bits moves its instructions by the same steps. */
const integerOps = (doublings: number): Table => ({
  ...BITWISE,
  ...shifted(I8_COMPARISONS, 0x0a * doublings),
  ...shifted({ ...I8_ARITHMETIC, ...I8_EXTREMA }, 0x20 * doublings),
});

export const INTEGER_LANES: ByBytes<LaneCodes> = {
  1: { bytes: 1, splat: 0x0f, extract: 0x15, replace: 0x17, ops: integerOps(0) },
  2: { bytes: 2, splat: 0x10, extract: 0x18, replace: 0x1a, ops: { ...integerOps(1), mul: 0x95 } },
  4: { bytes: 4, splat: 0x11, extract: 0x1b, replace: 0x1c, ops: { ...integerOps(2), mul: 0xb5 } },
  8: {
    bytes: 8,
    splat: 0x12,
    extract: 0x1d,
    replace: 0x1e,
    ops: { ...BITWISE, ...shifted(I8_ARITHMETIC, 0x60), mul: 0xd5, eq: 0xd6, ne: 0xd7, lt: 0xd8, le: 0xda },
  },
};

export const LANE_CODES: Record<Exclude<ValueType, "bool">, LaneCodes> = {
  i8: INTEGER_LANES[1],
  i16: INTEGER_LANES[2],
  i32: INTEGER_LANES[4],
  ptr: INTEGER_LANES[4],
  offset: INTEGER_LANES[4],
  i64: INTEGER_LANES[8],
  f32: {
    bytes: 4,
    splat: 0x13,
    extract: 0x1f,
    replace: 0x20,
    relaxedMulAdd: 0x105,
    ops: { ...F32_LANE_COMPARISONS, ...F32_LANE_ARITHMETIC, ceil: 0x67, floor: 0x68, trunc: 0x69, nearest: 0x6a },
  },
  f64: {
    bytes: 8,
    splat: 0x14,
    extract: 0x21,
    replace: 0x22,
    relaxedMulAdd: 0x107,
    ops: {
      ...shifted(F32_LANE_COMPARISONS, 0x06),
      ...shifted(F32_LANE_ARITHMETIC, 0x0c),
      ceil: 0x74,
      floor: 0x75,
      trunc: 0x7a,
      nearest: 0x94,
    },
  },
};

/** By `from>to`: the signed form, then the unsigned one. None takes or gives i64. */
export const VECTOR_CONVERSIONS: Partial<Record<string, readonly number[]>> = {
  "f32>i32": [0xf8, 0xf9],
  "i32>f32": [0xfa, 0xfb],
  "f64>i32": [0xfc, 0xfd],
  "i32>f64": [0xfe, 0xff],
  "f64>f32": [0x5e],
  "f32>f64": [0x5f],
};

const saturating = (code: number): number[] => [OP.saturatingPrefix, code];

/** By `from>to`: the signed form, then the unsigned one. */
export const CONVERSIONS: Record<string, readonly (readonly number[])[]> = {
  "i64>i32": [[0xa7], [0xa7]],
  "i32>i64": [[0xac], [0xad]],
  "i32>f32": [[0xb2], [0xb3]],
  "i64>f32": [[0xb4], [0xb5]],
  "f64>f32": [[0xb6]],
  "i32>f64": [[0xb7], [0xb8]],
  "i64>f64": [[0xb9], [0xba]],
  "f32>f64": [[0xbb]],
  "f32>i32": [saturating(0), saturating(1)],
  "f64>i32": [saturating(2), saturating(3)],
  "f32>i64": [saturating(4), saturating(5)],
  "f64>i64": [saturating(6), saturating(7)],
};

/** By the type that it gives. */
export const REINTERPRET: Record<ScalarType, number> = { i32: 0xbc, i64: 0xbd, f32: 0xbe, f64: 0xbf };

/** The scalar load and store of each element, and the load of 8 bytes into lanes of twice its size. */
export const ELEMENTS: Record<MemoryType, { bytes: number; load: number; store: number; loadExtended?: number }> = {
  s8: { bytes: 1, load: 0x2c, store: 0x3a, loadExtended: 0x01 },
  u8: { bytes: 1, load: 0x2d, store: 0x3a, loadExtended: 0x02 },
  s16: { bytes: 2, load: 0x2e, store: 0x3b, loadExtended: 0x03 },
  u16: { bytes: 2, load: 0x2f, store: 0x3b, loadExtended: 0x04 },
  i32: { bytes: 4, load: 0x28, store: 0x36 },
  i64: { bytes: 8, load: 0x29, store: 0x37 },
  f32: { bytes: 4, load: 0x2a, store: 0x38 },
  f64: { bytes: 8, load: 0x2b, store: 0x39 },
};
