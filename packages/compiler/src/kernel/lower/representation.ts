import { bitWidth, byteWidth, type DType, isFloat, isSigned, isSmallFloat, type SmallFloat } from "@hloom/shape";
import { hasNarrowLanes, type VectorUnit } from "../lane-counts.js";
import type { LoopBuilder } from "../loop/builder.js";
import type { Lanes, MemoryType, Value } from "../loop/ir.js";
import { bitsOf } from "../math/primitives.js";
import { decodeSmall, encodeSmall } from "./small-float.js";

/** Unless they have lanes of their own, narrow integers compute in i32, sign- or zero-extended, and small floats in f32. */
export function valueType(dtype: DType): "bool" | "i32" | "i64" | "f32" | "f64" {
  if (dtype === "pred") return "bool";
  if (isFloat(dtype)) return dtype === "f64" ? "f64" : "f32";
  return bitWidth(dtype) === 64 ? "i64" : "i32";
}

export function memoryType(dtype: DType): MemoryType {
  const type = valueType(dtype);
  if (byteWidth(dtype) >= 4 && type !== "bool") return type;
  if (byteWidth(dtype) === 2) return isSigned(dtype) ? "s16" : "u16";
  return isSigned(dtype) ? "s8" : "u8";
}

/** Moves values between the form that kernels compute with and the bits that memory holds. */
export class Representation {
  /** The code that each small float was decoded from, so that moving one neither rounds it again nor changes a NaN. */
  readonly #codes = new Map<Value, { dtype: DType; code: Value }>();

  constructor(
    readonly b: LoopBuilder,
    readonly unit: VectorUnit,
  ) {}

  /** The type of the lanes of their own that `lanes` elements of `dtype` have, if they do. */
  narrowLaneType(dtype: DType, lanes: Lanes): "i8" | "i16" | undefined {
    if (!hasNarrowLanes(this.unit, dtype, lanes)) return undefined;
    return byteWidth(dtype) === 1 ? "i8" : "i16";
  }

  /** A value that may be in narrow lanes, in the form of `valueType`. */
  extended(dtype: DType, value: Value): Value {
    if (value.type !== "i8" && value.type !== "i16") return value;
    return this.b.convert(isSigned(dtype) ? "convert" : "convertU", value, "i32");
  }

  /** A value in either form as a vector, in narrow lanes where its dtype has them. */
  widened(dtype: DType, value: Value, lanes: Lanes): Value {
    const { b } = this;
    const type = dtype !== "pred" && this.narrowLaneType(dtype, lanes);
    if (!type) return b.widen(this.extended(dtype, value), lanes);
    const bits = b.constantBits(value);
    return bits === undefined ? b.widen(b.convert("convert", value, type), lanes) : b.constant(type, bits, lanes);
  }

  /** Rounds or wraps the result of an operation to `dtype`. */
  narrow(dtype: DType, value: Value): Value {
    const { b } = this;
    if (isSmallFloat(dtype)) return this.fromStored(dtype, this.#encode(dtype, value));
    const spare = 32 - bitWidth(dtype);
    if (dtype === "pred" || spare <= 0) return value;
    return isSigned(dtype)
      ? b.op("shr", b.op("shl", value, spare), spare)
      : b.op("and", value, 2 ** bitWidth(dtype) - 1);
  }

  fromStored(dtype: DType, stored: Value): Value {
    if (dtype === "pred") return this.b.compare("ne", stored, 0);
    if (!isSmallFloat(dtype)) return bitWidth(dtype) < 8 ? this.narrow(dtype, stored) : stored;
    const code = bitWidth(dtype) < 8 ? this.b.op("and", stored, 2 ** bitWidth(dtype) - 1) : stored;
    const value = this.#isInHardware(dtype) ? this.b.half("fromHalf", code) : decodeSmall(this.b, dtype, code);
    this.#codes.set(value, { dtype, code });
    return value;
  }

  toStored(dtype: DType, value: Value, lanes: Lanes = 1): Value {
    if (dtype === "pred")
      return this.b.select(value, this.b.constant(this.narrowLaneType(dtype, lanes) ?? "i32", 1), 0);
    if (!isSmallFloat(dtype)) return value;
    const known = this.#codes.get(value);
    return known?.dtype === dtype ? known.code : this.#encode(dtype, value);
  }

  /** A value's bits as an integer with nothing above its width. */
  toBits(dtype: DType, value: Value): Value {
    if (dtype === "f32" || dtype === "f64") return bitsOf(this.b, value);
    const width = bitWidth(dtype);
    return isSigned(dtype) && width < 32 ? this.b.op("and", value, 2 ** width - 1) : this.toStored(dtype, value);
  }

  fromBits(dtype: DType, bits: Value): Value {
    if (dtype === "f32" || dtype === "f64") return this.b.bitcast(bits, dtype);
    return isSigned(dtype) ? this.narrow(dtype, bits) : this.fromStored(dtype, bits);
  }

  select(dtype: DType, condition: Value, onTrue: Value, onFalse: Value): Value {
    const codes = [onTrue, onFalse].map((value) => this.#codes.get(value));
    if (codes[0]?.dtype !== dtype || codes[1]?.dtype !== dtype) return this.b.select(condition, onTrue, onFalse);
    return this.fromStored(dtype, this.b.select(condition, codes[0].code, codes[1].code));
  }

  #isInHardware(dtype: SmallFloat): boolean {
    return dtype === "f16" && this.unit.features.halves === true;
  }

  #encode(dtype: SmallFloat, value: Value): Value {
    return this.#isInHardware(dtype) ? this.b.half("toHalf", value) : encodeSmall(this.b, dtype, value);
  }
}
