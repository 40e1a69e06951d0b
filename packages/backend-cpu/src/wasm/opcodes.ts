import type { Arithmetic, Comparison, MemoryType, ValueType } from "@hloom/compiler";

export const TYPE = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b, none: 0x40, function: 0x60 } as const;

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
  localTee: 0x22,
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
  saturatingPrefix: 0xfc,
  simdPrefix: 0xfd,
} as const;

/** These follow `simdPrefix`. */
export const SIMD = {
  load: 0x00,
  load16x4S: 0x03,
  load16x4U: 0x04,
  load32Splat: 0x09,
  store: 0x0b,
  const: 0x0c,
  shuffle: 0x0d,
  i32Splat: 0x11,
  f32Splat: 0x13,
  i32ExtractLane: 0x1b,
  i32ReplaceLane: 0x1c,
  f32ExtractLane: 0x1f,
  f32ReplaceLane: 0x20,
  and: 0x4e,
  andNot: 0x4f,
  bitSelect: 0x52,
  anyTrue: 0x53,
  store32Lane: 0x5a,
  store64Lane: 0x5b,
  load32Zero: 0x5c,
  extendLow8S: 0x87,
  extendLow8U: 0x89,
  extendLow16S: 0xa7,
  extendLow16U: 0xa9,
  truncSatS: 0xf8,
  truncSatU: 0xf9,
  convertS: 0xfa,
  convertU: 0xfb,
  relaxedMulAdd: 0x105,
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
export const SCALAR_OPS: Record<ValueType, Table> = {
  ptr: I32_ARITHMETIC,
  offset: I32_ARITHMETIC,
  bool: { ...I32_COMPARISONS, ...I32_ARITHMETIC, not: OP.i32Eqz },
  i32: { ...I32_COMPARISONS, ...I32_ARITHMETIC },
  i64: { ...shifted(I32_COMPARISONS, 0x0b), ...shifted(I32_ARITHMETIC, 0x12) },
  f32: { ...F32_COMPARISONS, ...F32_ARITHMETIC },
  f64: { ...shifted(F32_COMPARISONS, 0x06), ...shifted(F32_ARITHMETIC, 0x0e) },
};

const BITWISE: Table = { not: 0x4d, and: 0x4e, or: 0x50, xor: 0x51 };

/** A vector of bool is a mask: each lane is all ones or all zeros. */
export const VECTOR_OPS: Partial<Record<ValueType, Table>> = {
  bool: BITWISE,
  i32: {
    ...BITWISE,
    eq: 0x37,
    ne: 0x38,
    lt: 0x39,
    ltU: 0x3a,
    le: 0x3d,
    leU: 0x3e,
    abs: 0xa0,
    neg: 0xa1,
    shl: 0xab,
    shr: 0xac,
    shrU: 0xad,
    add: 0xae,
    sub: 0xb1,
    mul: 0xb5,
    min: 0xb6,
    minU: 0xb7,
    max: 0xb8,
    maxU: 0xb9,
  },
  f32: {
    eq: 0x41,
    ne: 0x42,
    lt: 0x43,
    le: 0x45,
    ceil: 0x67,
    floor: 0x68,
    trunc: 0x69,
    nearest: 0x6a,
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
  },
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
export const REINTERPRET: Record<string, number> = { i32: 0xbc, i64: 0xbd, f32: 0xbe, f64: 0xbf };

export const SCALAR_LOADS: Record<MemoryType, number> = {
  i32: 0x28,
  i64: 0x29,
  f32: 0x2a,
  f64: 0x2b,
  s8: 0x2c,
  u8: 0x2d,
  s16: 0x2e,
  u16: 0x2f,
};
export const SCALAR_STORES: Record<MemoryType, number> = {
  i32: 0x36,
  i64: 0x37,
  f32: 0x38,
  f64: 0x39,
  s8: 0x3a,
  u8: 0x3a,
  s16: 0x3b,
  u16: 0x3b,
};
