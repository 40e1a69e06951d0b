import { tensorflow } from "@hloom/proto/tensorflow";
import { type DType, isDType } from "@hloom/shape";
import { invalidArgument, unimplemented } from "@hloom/status";

/** By number in `tensorflow.DataType`. A type that hloom has goes by hloom's name. */
// biome-ignore format: a row for each ten numbers
const TYPE_NAMES = [
  "invalid", "f32", "f64", "s32", "u8", "s16", "s8", "string", "c64", "s64",
  "pred", "qint8", "quint8", "qint32", "bf16", "qint16", "quint16", "u16", "c128", "f16",
  "resource", "variant", "u32", "u64", "f8e5m2", "f8e4m3fn", "float8_e4m3fnuz", "float8_e4m3b11fnuz", "float8_e5m2fnuz", "s4",
  "u4",
] as const;
const REF_OFFSET = 100;

/** The type of an edge: a dtype, or one that XLA has no arrays of. */
export type TypeName = (typeof TYPE_NAMES)[number];

export const isTypeName = (name: unknown): name is TypeName => TYPE_NAMES.includes(name as TypeName);

/** A reference type has the name of the type that it refers to. */
export function typeNameOf(type: tensorflow.DataType | null | undefined): TypeName {
  const number = type ?? tensorflow.DataType.DT_INVALID;
  return TYPE_NAMES[number > REF_OFFSET ? number - REF_OFFSET : number] ?? "invalid";
}

const QUANTIZED: Partial<Record<TypeName, TypeName>> = {
  qint8: "s8",
  quint8: "u8",
  qint16: "s16",
  quint16: "u16",
  qint32: "s32",
};

/** A quantized tensor is held as its integers, on its way from a constant to `Dequantize`. */
export const storageTypeOf = (name: TypeName): TypeName => QUANTIZED[name] ?? name;

export function asDType(name: TypeName): DType {
  if (isDType(name)) return name;
  if (name === "invalid") throw invalidArgument("expected a data type, found DT_INVALID or an unknown number");
  throw unimplemented(`XLA has no tensors of type ${name}`);
}

export const toDType = (type: tensorflow.DataType | null | undefined): DType => asDType(typeNameOf(type));

export function toDataType(type: DType | TypeName): tensorflow.DataType {
  if (!isTypeName(type)) throw invalidArgument(`Expected a data type that TensorFlow has, got ${String(type)}`);
  return TYPE_NAMES.indexOf(type);
}
