import type { ComparisonDirection, ElementwiseOpcode, Op } from "@hloom/hlo";
import { type HostArray, hasPlainSign, isComplex, isFloat, precisionReduction } from "@hloom/shape";
import { copier, type Reader, reader, signBits, totalOrderKeys, writer } from "../elements.js";
import { arithmetic } from "./arithmetic.js";
import { type Complex, equals, precedes } from "./complex.js";
import { bindConvert } from "./convert.js";
import { reducePrecision } from "./real-math.js";

/** Computes one element of a result from the operands that it was bound to. */
export type Step = (index: number) => void;

type Ordered = number | bigint;

const COMPARISONS: Record<ComparisonDirection, (x: Ordered, y: Ordered) => boolean> = {
  EQ: (x, y) => x === y,
  NE: (x, y) => x !== y,
  LT: (x, y) => x < y,
  LE: (x, y) => x <= y,
  GT: (x, y) => x > y,
  GE: (x, y) => x >= y,
};

const COMPLEX_COMPARISONS: Record<ComparisonDirection, (x: Complex, y: Complex) => boolean> = {
  EQ: equals,
  NE: (x, y) => !equals(x, y),
  LT: precedes,
  LE: (x, y) => precedes(x, y) || equals(x, y),
  GT: (x, y) => precedes(y, x),
  GE: (x, y) => precedes(y, x) || equals(x, y),
};

function bindCompare({ direction, type }: Op<"compare">, [lhs, rhs]: readonly HostArray[], result: HostArray): Step {
  const bind =
    <T>(test: (x: T, y: T) => boolean, x: (i: number) => T, y: (i: number) => T): Step =>
    (i) => {
      result.data[i] = test(x(i), y(i)) ? 1 : 0;
    };
  if (isComplex(lhs.dtype)) return bind(COMPLEX_COMPARISONS[direction], reader<Complex>(lhs), reader<Complex>(rhs));
  const keys = type === "TOTALORDER" && isFloat(lhs.dtype) ? totalOrderKeys : reader<Ordered>;
  return bind(COMPARISONS[direction], keys(lhs), keys(rhs));
}

/** A reader for the operands that may be scalars beside arrays: the bounds of a clamp, the predicate of a select. */
function broadcastReader(array: HostArray): Reader {
  const read = reader(array);
  return array.shape.length === 0 ? () => read(0) : read;
}

function bindSelect([predicate, onTrue, onFalse]: readonly HostArray[], result: HostArray): Step {
  const test = broadcastReader(predicate);
  const [takeTrue, takeFalse] = [copier(onTrue, result), copier(onFalse, result)];
  return (i) => (test(i) ? takeTrue(i, i) : takeFalse(i, i));
}

function bindClamp(operands: readonly HostArray[], result: HostArray): Step {
  const [low, value, high] = operands.map(broadcastReader);
  const [maximum, minimum] = [arithmetic("maximum", result.dtype), arithmetic("minimum", result.dtype)];
  const write = writer(result);
  return (i) => write(i, minimum(maximum(value(i), low(i)), high(i)));
}

function bindReducePrecision(op: Op<"reduce-precision">, operand: HostArray, result: HostArray): Step {
  const { format, exponentBits } = precisionReduction(operand.dtype, op.exponentBits);
  const [read, write] = [reader<number>(operand), writer(result)];
  return (i) => write(i, reducePrecision(read(i), format, exponentBits, op.mantissaBits));
}

/** Float `abs` and `negate` touch the sign bit alone, of a NaN too. */
function bindSignChange(opcode: "abs" | "negate", operand: HostArray, result: HostArray): Step {
  const copy = copier(operand, result);
  const signs = signBits(result);
  return (i) => {
    copy(i, i);
    signs.set(i, opcode === "negate" && !signs.get(i));
  };
}

export function bindElementwise(op: Op<ElementwiseOpcode>, operands: readonly HostArray[], result: HostArray): Step {
  const [first, second] = operands;
  switch (op.opcode) {
    case "clamp":
      return bindClamp(operands, result);
    case "compare":
      return bindCompare(op, operands, result);
    case "convert":
      return bindConvert(first, result);
    case "reduce-precision":
      return bindReducePrecision(op, first, result);
    case "select":
      return bindSelect(operands, result);
  }
  const { opcode } = op;
  if ((opcode === "abs" || opcode === "negate") && isFloat(first.dtype) && hasPlainSign(first.dtype))
    return bindSignChange(opcode, first, result);
  const apply = arithmetic(opcode, first.dtype);
  const [x, write] = [reader(first), writer(result)];
  if (!second) return (i) => write(i, apply(x(i), 0));
  const y = reader(second);
  return (i) => write(i, apply(x(i), y(i)));
}
