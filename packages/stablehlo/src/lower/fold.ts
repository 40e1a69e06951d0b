import type { ComparisonDirection, Instruction, Op, Opcode } from "@hloom/hlo";
import {
  type ArrayShape,
  elementCount,
  type HostArray,
  hostArray,
  isInteger,
  isTupleLiteral,
  rowMajorStrides,
  type Shape,
} from "@hloom/shape";

/** Shapes, paddings and windows have an element or two for each dimension. */
const MAX_FOLDED_ELEMENTS = 128;

const COMPARISONS: Record<ComparisonDirection, (a: bigint, b: bigint) => boolean> = {
  EQ: (a, b) => a === b,
  NE: (a, b) => a !== b,
  LT: (a, b) => a < b,
  LE: (a, b) => a <= b,
  GT: (a, b) => a > b,
  GE: (a, b) => a >= b,
};

const maximum = (a: bigint, b: bigint) => (a > b ? a : b);
const minimum = (a: bigint, b: bigint) => (a < b ? a : b);

/** Exact results, which are then wrapped to the dtype. Nothing means that the op is left to run. */
const ELEMENTWISE: { readonly [K in Opcode]?: (a: bigint, b: bigint, c: bigint) => bigint | undefined } = {
  abs: (a) => (a < 0n ? -a : a),
  add: (a, b) => a + b,
  and: (a, b) => a & b,
  clamp: (low, a, high) => minimum(maximum(a, low), high),
  convert: (a) => a,
  divide: (a, b) => (b === 0n ? -1n : a / b),
  maximum,
  minimum,
  multiply: (a, b) => a * b,
  negate: (a) => -a,
  or: (a, b) => a | b,
  power: (a, b) => (b >= 0n && b < 64n ? a ** b : undefined),
  remainder: (a, b) => (b === 0n ? a : a % b),
  reshape: (a) => a,
  select: (predicate, a, b) => (predicate ? a : b),
  sign: (a) => (a < 0n ? -1n : minimum(a, 1n)),
  subtract: (a, b) => a - b,
  xor: (a, b) => a ^ b,
};

const isFoldable = (shape: Shape): shape is ArrayShape =>
  shape.kind === "array" &&
  (isInteger(shape.dtype) || shape.dtype === "pred") &&
  elementCount(shape.dimensions) <= MAX_FOLDED_ELEMENTS;

/** The value of a small constant of integers or predicates, such as a shape. */
export function knownValue(instruction: Instruction): HostArray | undefined {
  if (instruction.opcode !== "constant" || !isFoldable(instruction.shape)) return undefined;
  return isTupleLiteral(instruction.literal) ? undefined : instruction.literal;
}

/** Evaluates a step of a shape computation: a well-formed op on known values. */
export function fold(op: Op, operands: readonly Instruction[], shape: Shape): HostArray | undefined {
  if (!isFoldable(shape)) return undefined;
  const arrays = operands.map(knownValue);
  if (!arrays.every((array) => array !== undefined)) return undefined;
  const strides = rowMajorStrides(shape.dimensions);
  const values: bigint[] = [];
  for (let position = 0; position < elementCount(shape.dimensions); position++) {
    const index = strides.map((stride, i) => Math.floor(position / stride) % shape.dimensions[i]);
    const value = element(op, arrays, index, position);
    if (value === undefined) return undefined;
    values.push(value);
  }
  return values.length > 0 ? hostArray(shape.dtype, shape.dimensions, values) : undefined;
}

function at({ shape, data }: HostArray, index: readonly number[]): bigint {
  return BigInt(data[index.reduce((position, i, axis) => position * shape[axis] + i, 0)]);
}

function element(op: Op, operands: readonly HostArray[], index: number[], position: number): bigint | undefined {
  const [a, b, c] = operands.map(({ shape, data }) => BigInt(data[shape.length === 0 ? 0 : position] ?? 0));
  switch (op.opcode) {
    case "broadcast":
      return at(
        operands[0],
        op.dimensions.map((axis) => index[axis]),
      );
    case "compare":
      return BigInt(COMPARISONS[op.direction](a, b));
    case "concatenate":
      for (const operand of operands) {
        if (index[op.dimension] < operand.shape[op.dimension]) return at(operand, index);
        index[op.dimension] -= operand.shape[op.dimension];
      }
      return undefined;
    case "iota":
      return BigInt(index[op.iotaDimension]);
    case "not":
      return operands[0].dtype === "pred" ? 1n - a : ~a;
    case "slice":
      return at(
        operands[0],
        op.slice.map(({ start, stride }, axis) => start + stride * index[axis]),
      );
    default:
      return ELEMENTWISE[op.opcode]?.(a, b, c);
  }
}
