import { arrayShape, compatible, type DType, formatShape, isComplex, isDType, isFloat } from "@hloom/shape";
import type { BinaryOpcode, ComparisonDirection, ComparisonType, Op, UnaryOpcode } from "../../ir/opcodes.js";
import { inferShape } from "../../shape-inference/index.js";
import { XlaOp } from "../xla-op.js";
import { asOps, broadcastPair, broadcastScalars, type OpOrValue } from "./broadcasting.js";
import { getTupleElement, tuple } from "./structure.js";
import { type Dimensions, emit, wrongCall } from "./support.js";

export type UnaryFunction = (operand: XlaOp) => XlaOp;
/** `broadcastDimensions` says which dimensions of the operand of higher rank the other's stand for. */
export type BinaryFunction = (lhs: OpOrValue, rhs: OpOrValue, broadcastDimensions?: Dimensions) => XlaOp;

const unary =
  (opcode: UnaryOpcode): UnaryFunction =>
  (operand) =>
    emit({ opcode } as Op<UnaryOpcode>, [operand]);

const binary =
  (opcode: BinaryOpcode): BinaryFunction =>
  (lhs, rhs, broadcastDimensions) =>
    emit({ opcode }, broadcastPair(opcode, lhs, rhs, broadcastDimensions));

export const abs = unary("abs");
export const acos = unary("acos");
export const acosh = unary("acosh");
export const asin = unary("asin");
export const asinh = unary("asinh");
export const atanh = unary("atanh");
export const cbrt = unary("cbrt");
export const ceil = unary("ceil");
export const clz = unary("count-leading-zeros");
export const cos = unary("cosine");
export const cosh = unary("cosh");
export const erf = unary("erf");
export const exp = unary("exponential");
export const expm1 = unary("exponential-minus-one");
export const floor = unary("floor");
export const imag = unary("imag");
// biome-ignore lint/suspicious/noShadowRestrictedNames: it is XLA's name for the op
export const isFinite = unary("is-finite");
export const log = unary("log");
export const log1p = unary("log-plus-one");
export const logistic = unary("logistic");
export const neg = unary("negate");
export const not = unary("not");
export const populationCount = unary("popcnt");
export const real = unary("real");
export const round = unary("round-nearest-afz");
export const roundNearestEven = unary("round-nearest-even");
export const rsqrt = unary("rsqrt");
export const sign = unary("sign");
export const sin = unary("sine");
export const sinh = unary("sinh");
export const sqrt = unary("sqrt");
export const tan = unary("tan");
export const tanh = unary("tanh");

export const add = binary("add");
export const and = binary("and");
export const atan2 = binary("atan2");
export const complex = binary("complex");
export const div = binary("divide");
export const max = binary("maximum");
export const min = binary("minimum");
export const mul = binary("multiply");
export const or = binary("or");
export const pow = binary("power");
export const rem = binary("remainder");
export const shiftLeft = binary("shift-left");
export const shiftRightArithmetic = binary("shift-right-arithmetic");
export const shiftRightLogical = binary("shift-right-logical");
export const sub = binary("subtract");
export const xor = binary("xor");

export function compare(
  lhs: OpOrValue,
  rhs: OpOrValue,
  direction: ComparisonDirection,
  broadcastDimensions?: Dimensions,
  type?: ComparisonType,
): XlaOp {
  const operands = broadcastPair("compare", lhs, rhs, broadcastDimensions);
  if (!["EQ", "NE", "LT", "LE", "GT", "GE"].includes(direction)) {
    throw wrongCall(operands[0].builder, "compare", `expected EQ, NE, LT, LE, GT or GE, got ${direction}`);
  }
  return emit(type ? { opcode: "compare", direction, type } : { opcode: "compare", direction }, operands);
}

const comparison =
  (direction: ComparisonDirection): BinaryFunction =>
  (lhs, rhs, broadcastDimensions) =>
    compare(lhs, rhs, direction, broadcastDimensions);

/** Floats in the order -NaN < -∞ < -0 < 0 < ∞ < NaN; other types in their usual order. */
const totalOrder =
  (direction: ComparisonDirection): BinaryFunction =>
  (lhs, rhs, broadcastDimensions) => {
    const [x, y] = broadcastPair("compare", lhs, rhs, broadcastDimensions);
    return compare(x, y, direction, [], isFloat(x.dtype) ? "TOTALORDER" : undefined);
  };

export const eq = comparison("EQ");
export const ne = comparison("NE");
export const lt = comparison("LT");
export const le = comparison("LE");
export const gt = comparison("GT");
export const ge = comparison("GE");
export const eqTotalOrder = totalOrder("EQ");
export const neTotalOrder = totalOrder("NE");
export const ltTotalOrder = totalOrder("LT");
export const leTotalOrder = totalOrder("LE");
export const gtTotalOrder = totalOrder("GT");
export const geTotalOrder = totalOrder("GE");

export const conj = (operand: XlaOp): XlaOp =>
  isComplex(operand.dtype) ? complex(real(operand), neg(imag(operand))) : operand;

/** Any operand may be a scalar. With a scalar predicate, the other two may be tuples. */
export function select(predicate: XlaOp, onTrue: OpOrValue, onFalse: OpOrValue): XlaOp {
  if (onTrue instanceof XlaOp && onFalse instanceof XlaOp && onTrue.shape.kind === "tuple") {
    if (!compatible(onTrue.shape, onFalse.shape) || predicate.rank > 0) {
      const found = [predicate, onTrue, onFalse].map((operand) => formatShape(operand.shape)).join(", ");
      throw wrongCall(onTrue.builder, "select", `expected pred[] and two tuples of one shape, got ${found}`);
    }
    const elements = onTrue.shape.elements.map((_, i) =>
      select(predicate, getTupleElement(onTrue, i), getTupleElement(onFalse, i)),
    );
    return tuple(predicate.builder, elements);
  }
  return emit({ opcode: "select" }, broadcastScalars([predicate, ...asOps("select", [onTrue, onFalse])]));
}

/** Any operand may be a scalar. */
export const clamp = (low: OpOrValue, operand: OpOrValue, high: OpOrValue): XlaOp =>
  emit({ opcode: "clamp" }, broadcastScalars(asOps("clamp", [low, operand, high])));

export const convertElementType = (operand: XlaOp, dtype: DType): XlaOp =>
  operand.dtype === dtype ? operand : emit({ opcode: "convert" }, [operand], arrayShape(dtype, operand.dimensions));

/** A narrower type adds a last dimension, and a wider one takes it away. */
export function bitcastConvertType(operand: XlaOp, dtype: DType): XlaOp {
  if (operand.dtype === dtype) return operand;
  if (!isDType(dtype)) throw wrongCall(operand.builder, "bitcast-convert", `expected a dtype, got ${String(dtype)}`);
  const op = { opcode: "bitcast-convert" } as const;
  return emit(op, [operand], inferShape(op, [operand.shape], arrayShape(dtype)));
}

export const reducePrecision = (operand: XlaOp, exponentBits: number, mantissaBits: number): XlaOp =>
  emit({ opcode: "reduce-precision", exponentBits, mantissaBits }, [operand]);
