import { isComplex, isFloat, isInteger, isSigned } from "@hloom/shape";
import type { DTypeClass } from "./checks.js";

export const ANY: DTypeClass = { name: "of any type", has: () => true };
export const FLOAT: DTypeClass = { name: "floating-point", has: isFloat };
export const COMPLEX: DTypeClass = { name: "complex", has: isComplex };
export const INTEGER: DTypeClass = { name: "of an integer type", has: isInteger };
export const NUMERIC: DTypeClass = { name: "of a numeric type", has: (dtype) => dtype !== "pred" };
export const REAL: DTypeClass = {
  name: "an integer or floating-point",
  has: (dtype) => isInteger(dtype) || isFloat(dtype),
};
export const COMPLEX_PART: DTypeClass = { name: "f32 or f64", has: (dtype) => dtype === "f32" || dtype === "f64" };
export const INEXACT: DTypeClass = {
  name: "floating-point or complex",
  has: (dtype) => isFloat(dtype) || isComplex(dtype),
};
export const BITS: DTypeClass = {
  name: "pred or of an integer type",
  has: (dtype) => dtype === "pred" || isInteger(dtype),
};
export const SIGNED: DTypeClass = {
  name: "a signed integer, floating-point or complex",
  has: (dtype) => isSigned(dtype) || INEXACT.has(dtype),
};
