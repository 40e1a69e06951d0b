import type { ValueType } from "./ir.js";

/** The bits of a constant of each type. A bool is 0 or 1, and a target with narrower addresses takes their low bits. */
export const TYPE_BITS: Record<ValueType, number> = {
  bool: 32,
  i8: 8,
  i16: 16,
  i32: 32,
  i64: 64,
  f32: 32,
  f64: 64,
  ptr: 64,
  offset: 64,
};
