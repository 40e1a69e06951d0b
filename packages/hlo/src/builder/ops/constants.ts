import {
  arrayShape,
  type DType,
  decodeSmallFloat,
  formatShape,
  greatestSmallFloat,
  hostArray,
  integerRange,
  isComplex,
  isDType,
  isFloat,
  isInteger,
  isSmallFloat,
  isTupleLiteral,
  type Literal,
  literalShape,
  type Scalar,
  type Shape,
  storageLength,
  storageOf,
} from "@hloom/shape";
import type { XlaBuilder } from "../xla-builder.js";
import type { XlaOp } from "../xla-op.js";
import { broadcast } from "./data-movement.js";
import { type Dimensions, wrongCall } from "./support.js";

export type Value = Scalar | boolean;

/** `shape` may name a layout, which the compiled program then expects of its argument. */
export const parameter = (builder: XlaBuilder, number: number, shape: Shape, name?: string): XlaOp =>
  builder.addInstruction({ opcode: "parameter", number }, [], name ? { shape, name } : { shape });

/** The computation shares the literal's memory. */
export function constantLiteral(builder: XlaBuilder, literal: Literal): XlaOp {
  if (isTupleLiteral(literal)) {
    const elements = literal.map((element) => constantLiteral(builder, element));
    return builder.addInstruction({ opcode: "tuple" }, elements);
  }
  const { dtype, shape, data } = literal;
  checkDType(builder, dtype);
  const [Storage, length] = [storageOf(dtype), storageLength(dtype, shape)];
  if (!((data as unknown) instanceof Storage)) {
    throw wrongCall(builder, "constant", `expected a ${Storage.name} for ${dtype}, got ${data?.constructor.name}`);
  }
  if (data.length !== length) {
    const expected = `${length} values for ${formatShape(literalShape(literal))}`;
    throw wrongCall(builder, "constant", `expected ${expected}, got ${data.length}`);
  }
  return builder.addInstruction({ opcode: "constant", literal }, []);
}

function checkDType(builder: XlaBuilder, dtype: DType): void {
  if (!isDType(dtype)) throw wrongCall(builder, "constant", `expected a dtype such as "f32", got ${String(dtype)}`);
}

function fits(value: Value, bounds: readonly [bigint, bigint] | undefined): boolean {
  if (typeof value === "boolean") return true;
  if (typeof value !== "number" && typeof value !== "bigint") return false;
  return (
    !bounds || ((typeof value === "bigint" || Number.isInteger(value)) && value >= bounds[0] && value <= bounds[1])
  );
}

function constant(builder: XlaBuilder, dtype: DType, dimensions: Dimensions, values: readonly Value[]): XlaOp {
  checkDType(builder, dtype);
  const bounds = isInteger(dtype) ? integerRange(dtype) : undefined;
  for (const value of values) {
    if (fits(value, bounds)) continue;
    throw wrongCall(builder, "constant", `expected a value of ${dtype}, got ${String(value)}`);
  }
  const stored = isComplex(dtype) ? values.flatMap((value) => [value, 0]) : values;
  return constantLiteral(builder, hostArray(dtype, dimensions, stored));
}

/** A float is rounded to `dtype`; an integer must fit it. For complex values that are not real, use `constantLiteral`. */
export const constantR0 = (builder: XlaBuilder, dtype: DType, value: Value): XlaOp =>
  constant(builder, dtype, [], [value]);

export const constantR1 = (builder: XlaBuilder, dtype: DType, values: ArrayLike<Value>): XlaOp =>
  constant(builder, dtype, [values.length], Array.from(values));

export function constantR2(builder: XlaBuilder, dtype: DType, rows: readonly (readonly Value[])[]): XlaOp {
  const columns = rows[0]?.length ?? 0;
  const ragged = rows.findIndex((row) => row.length !== columns);
  if (ragged >= 0) {
    throw wrongCall(builder, "constant", `expected ${columns} values in row ${ragged}, got ${rows[ragged].length}`);
  }
  return constant(builder, dtype, [rows.length, columns], rows.flat());
}

export const zero = (builder: XlaBuilder, dtype: DType): XlaOp => constantR0(builder, dtype, 0);
export const one = (builder: XlaBuilder, dtype: DType): XlaOp => constantR0(builder, dtype, 1);
export const scalarLike = (like: XlaOp, value: Value): XlaOp => constantR0(like.builder, like.dtype, value);
export const fullLike = (like: XlaOp, value: Value): XlaOp => broadcast(scalarLike(like, value), like.dimensions);
export const zerosLike = (like: XlaOp): XlaOp => fullLike(like, 0);

/** Zeros of an array shape, or a tuple of them. */
export function zeros(builder: XlaBuilder, shape: Shape): XlaOp {
  if (shape.kind === "array") return broadcast(zero(builder, shape.dtype), shape.dimensions);
  if (shape.kind === "token") return builder.addInstruction({ opcode: "after-all" }, []);
  const elements = shape.elements.map((element) => zeros(builder, element));
  return builder.addInstruction({ opcode: "tuple" }, elements);
}

function extreme(builder: XlaBuilder, dtype: DType, sign: 1 | -1): XlaOp {
  if (dtype === "pred") return constantR0(builder, dtype, sign > 0);
  if (isInteger(dtype)) return constantR0(builder, dtype, integerRange(dtype)[sign > 0 ? 1 : 0]);
  if (!isFloat(dtype)) throw wrongCall(builder, "constant", `expected an ordered dtype, got ${dtype}`);
  if (dtype === "f8e8m0fnu" && sign < 0) return constantR0(builder, dtype, decodeSmallFloat(dtype, 0));
  return constantR0(builder, dtype, sign * (isSmallFloat(dtype) ? greatestSmallFloat(dtype) : Infinity));
}

/** The least value of `dtype`: -∞ for a float. */
export const minValue = (builder: XlaBuilder, dtype: DType): XlaOp => extreme(builder, dtype, -1);
/** The greatest value of `dtype`: ∞ for a float. */
export const maxValue = (builder: XlaBuilder, dtype: DType): XlaOp => extreme(builder, dtype, 1);

/** `iota(builder, "s32", 4)` is a vector; `iota(builder, shape, dimension)` counts along one dimension of `shape`. */
export function iota(builder: XlaBuilder, dtype: DType, size: number): XlaOp;
export function iota(builder: XlaBuilder, shape: Shape, iotaDimension: number): XlaOp;
export function iota(builder: XlaBuilder, type: DType | Shape, number: number): XlaOp {
  const [shape, iotaDimension] = typeof type === "string" ? [arrayShape(type, [number]), 0] : [type, number];
  return builder.addInstruction({ opcode: "iota", iotaDimension }, [], { shape });
}
