import { type BinaryOpcode, dimensionsOf, dtypeOf, type Instruction, inferShape, type UnaryOpcode } from "@hloom/hlo";
import { arrayShape, isComplex } from "@hloom/shape";
import type { OpContext, Rule, Rules } from "./op-context.js";

const UNARY: Readonly<Record<string, UnaryOpcode>> = {
  abs: "abs",
  cbrt: "cbrt",
  ceil: "ceil",
  cosine: "cosine",
  count_leading_zeros: "count-leading-zeros",
  exponential: "exponential",
  exponential_minus_one: "exponential-minus-one",
  floor: "floor",
  imag: "imag",
  is_finite: "is-finite",
  log: "log",
  log_plus_one: "log-plus-one",
  logistic: "logistic",
  negate: "negate",
  not: "not",
  popcnt: "popcnt",
  real: "real",
  round_nearest_afz: "round-nearest-afz",
  round_nearest_even: "round-nearest-even",
  rsqrt: "rsqrt",
  sign: "sign",
  sine: "sine",
  sqrt: "sqrt",
  tan: "tan",
  tanh: "tanh",
};

const BINARY: Readonly<Record<string, BinaryOpcode>> = {
  add: "add",
  and: "and",
  atan2: "atan2",
  complex: "complex",
  divide: "divide",
  maximum: "maximum",
  minimum: "minimum",
  multiply: "multiply",
  or: "or",
  power: "power",
  remainder: "remainder",
  shift_left: "shift-left",
  shift_right_arithmetic: "shift-right-arithmetic",
  shift_right_logical: "shift-right-logical",
  subtract: "subtract",
  xor: "xor",
};

/** On predicates the specification makes these logical. */
const ON_PREDICATES: { readonly [K in BinaryOpcode]?: BinaryOpcode } = { add: "or", multiply: "and" };

const unary =
  (opcode: UnaryOpcode): Rule =>
  (op) =>
    op.builder.unary(opcode, op.tensors(1)[0]);

const binary =
  (opcode: BinaryOpcode): Rule =>
  (op) => {
    const [lhs, rhs] = op.tensors(2);
    return op.builder.binary((dtypeOf(lhs) === "pred" && ON_PREDICATES[opcode]) || opcode, lhs, rhs);
  };

/** The operands, with each scalar made as large as operand `like`. */
function broadcastScalars(op: OpContext, like: number): Instruction[] {
  const operands = op.tensors(3);
  const dimensions = dimensionsOf(operands[like]);
  return operands.map((x) => (dimensionsOf(x).length === 0 ? op.builder.broadcast(x, dimensions, []) : x));
}

function compare(op: OpContext): Instruction {
  const direction = op.attributes.choice("comparison_direction", ["EQ", "NE", "LT", "LE", "GT", "GE"]);
  // The other types only repeat what the operands' dtype says.
  const isTotal = op.attributes.text("compare_type", "") === "TOTALORDER";
  return op.builder.add({ opcode: "compare", direction, ...(isTotal && { type: "TOTALORDER" }) }, op.tensors(2));
}

function convert(op: OpContext): Instruction {
  const [operand] = op.tensors(1);
  const dtype = op.resultDType();
  const dropsImaginary = isComplex(dtypeOf(operand)) && !isComplex(dtype);
  return op.builder.convert(dropsImaginary ? op.builder.unary("real", operand) : operand, dtype);
}

function bitcastConvert(op: OpContext): Instruction {
  const [operand] = op.tensors(1);
  const dtype = op.resultDType();
  if (dtype === dtypeOf(operand)) return operand;
  const bitcast = { opcode: "bitcast-convert" } as const;
  return op.builder.add(bitcast, [operand], inferShape(bitcast, [operand.shape], arrayShape(dtype)));
}

export const elementwiseRules: Rules = {
  ...Object.fromEntries(Object.entries(UNARY).map(([name, opcode]) => [name, unary(opcode)])),
  ...Object.fromEntries(Object.entries(BINARY).map(([name, opcode]) => [name, binary(opcode)])),
  bitcast_convert: bitcastConvert,
  clamp: (op) => op.builder.add({ opcode: "clamp" }, broadcastScalars(op, 1)),
  compare,
  convert,
  reduce_precision: ({ builder, attributes, operands }) => {
    const exponentBits = attributes.integer("exponent_bits");
    const mantissaBits = attributes.integer("mantissa_bits");
    return builder.add({ opcode: "reduce-precision", exponentBits, mantissaBits }, operands);
  },
  select: (op) => op.builder.add({ opcode: "select" }, broadcastScalars(op, 1)),
};
