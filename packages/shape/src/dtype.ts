export type DTypeKind = "pred" | "signed" | "unsigned" | "float" | "complex";

const DTYPE_TABLE = {
  pred: { kind: "pred", bits: 1, storage: Uint8Array },
  s2: { kind: "signed", bits: 2, storage: Int8Array },
  s4: { kind: "signed", bits: 4, storage: Int8Array },
  s8: { kind: "signed", bits: 8, storage: Int8Array },
  s16: { kind: "signed", bits: 16, storage: Int16Array },
  s32: { kind: "signed", bits: 32, storage: Int32Array },
  s64: { kind: "signed", bits: 64, storage: BigInt64Array },
  u2: { kind: "unsigned", bits: 2, storage: Uint8Array },
  u4: { kind: "unsigned", bits: 4, storage: Uint8Array },
  u8: { kind: "unsigned", bits: 8, storage: Uint8Array },
  u16: { kind: "unsigned", bits: 16, storage: Uint16Array },
  u32: { kind: "unsigned", bits: 32, storage: Uint32Array },
  u64: { kind: "unsigned", bits: 64, storage: BigUint64Array },
  f4e2m1fn: { kind: "float", bits: 4, storage: Uint8Array },
  f6e2m3fn: { kind: "float", bits: 6, storage: Uint8Array },
  f6e3m2fn: { kind: "float", bits: 6, storage: Uint8Array },
  f8e3m4: { kind: "float", bits: 8, storage: Uint8Array },
  f8e4m3: { kind: "float", bits: 8, storage: Uint8Array },
  f8e4m3b11fnuz: { kind: "float", bits: 8, storage: Uint8Array },
  f8e4m3fn: { kind: "float", bits: 8, storage: Uint8Array },
  f8e4m3fnuz: { kind: "float", bits: 8, storage: Uint8Array },
  f8e5m2: { kind: "float", bits: 8, storage: Uint8Array },
  f8e5m2fnuz: { kind: "float", bits: 8, storage: Uint8Array },
  f8e8m0fnu: { kind: "float", bits: 8, storage: Uint8Array },
  f16: { kind: "float", bits: 16, storage: Uint16Array },
  bf16: { kind: "float", bits: 16, storage: Uint16Array },
  f32: { kind: "float", bits: 32, storage: Float32Array },
  f64: { kind: "float", bits: 64, storage: Float64Array },
  c64: { kind: "complex", bits: 64, storage: Float32Array },
  c128: { kind: "complex", bits: 128, storage: Float64Array },
} as const;

/** An element type, under its HLO name. XLA calls it `PrimitiveType`. */
export type DType = keyof typeof DTYPE_TABLE;

export type TypedArray =
  | Int8Array
  | Uint8Array
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | BigInt64Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

export interface TypedArrayConstructor {
  new (length: number): TypedArray;
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

export const DTYPES = Object.keys(DTYPE_TABLE) as readonly DType[];

export const isDType = (name: unknown): name is DType => typeof name === "string" && Object.hasOwn(DTYPE_TABLE, name);
export const dtypeKind = (dtype: DType): DTypeKind => DTYPE_TABLE[dtype].kind;
export const isFloat = (dtype: DType): boolean => dtypeKind(dtype) === "float";
export const isComplex = (dtype: DType): boolean => dtypeKind(dtype) === "complex";
export const isSigned = (dtype: DType): boolean => dtypeKind(dtype) === "signed";
export const isUnsigned = (dtype: DType): boolean => dtypeKind(dtype) === "unsigned";
export const isInteger = (dtype: DType): boolean => isSigned(dtype) || isUnsigned(dtype);

/** The bits that carry the value: 4 for s4, 1 for pred. */
export const bitWidth = (dtype: DType): number => DTYPE_TABLE[dtype].bits;
/** The bytes that an element takes in memory. Nothing is packed below a byte. */
export const byteWidth = (dtype: DType): number => Math.ceil(bitWidth(dtype) / 8);
/** The typed array that holds `dtype`. Small floats are raw bits; complex numbers are interleaved. */
export const storageOf = (dtype: DType): TypedArrayConstructor => DTYPE_TABLE[dtype].storage;

/** The type of a complex number's parts; any other type is its own. */
export function componentType(dtype: DType): DType {
  if (dtype === "c64") return "f32";
  return dtype === "c128" ? "f64" : dtype;
}

/** The least and the greatest value of an integer type. */
export function integerRange(dtype: DType): readonly [bigint, bigint] {
  const count = 1n << BigInt(bitWidth(dtype));
  return isSigned(dtype) ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
}
