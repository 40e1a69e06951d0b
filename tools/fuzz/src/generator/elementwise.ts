import { type BinaryOpcode, dimensionsOf, dtypeOf, type Instruction, type UnaryOpcode } from "@hloom/hlo";
import { arrayShape, bitWidth, type DTypeKind, dtypeKind, isComplex, isFloat, isInteger } from "@hloom/shape";
import { REAL_DTYPES, type Scope, type Step } from "./scope.js";

const UNARY: Record<DTypeKind, readonly UnaryOpcode[]> = {
  pred: ["not"],
  signed: ["abs", "negate", "not", "sign", "popcnt", "count-leading-zeros"],
  unsigned: ["negate", "not", "popcnt", "count-leading-zeros"],
  float: ["abs", "negate", "sign", "floor", "ceil", "round-nearest-afz", "round-nearest-even", "sqrt", "is-finite"],
  complex: ["negate", "real", "imag"],
};
const ARITHMETIC = ["add", "add", "add", "subtract", "subtract", "multiply", "maximum", "minimum"] as const;
const LOGIC = ["and", "or", "xor"] as const;
const SHIFTS = ["shift-left", "shift-right-logical", "shift-right-arithmetic"] as const;
const INTEGER = [...ARITHMETIC, ...ARITHMETIC, ...LOGIC, ...SHIFTS, "divide", "remainder", "power"] as const;
const BINARY: Record<DTypeKind, readonly BinaryOpcode[]> = {
  pred: [...LOGIC, "maximum", "minimum"],
  signed: INTEGER,
  unsigned: INTEGER,
  float: [...ARITHMETIC, ...ARITHMETIC, "divide", "remainder"],
  complex: ["add", "subtract", "multiply"],
};

export function combined(s: Scope, x: Instruction, y: Instruction): Instruction {
  const { b, random, forGpu } = s;
  const picked = random.pick(BINARY[dtypeKind(dtypeOf(x))]);
  const opcode = forGpu && picked === "divide" && isFloat(dtypeOf(x)) ? "subtract" : picked;
  // How often a complex product is rounded is open.
  if (opcode === "multiply" && isComplex(dtypeOf(x))) return b.binary(opcode, s.tamed(x), s.tamed(y));
  return random.chance(0.5) ? b.binary(opcode, x, y) : b.binary(opcode, y, x);
}

const unary: Step = (s) => {
  const x = s.any();
  const opcode = s.random.pick(UNARY[dtypeKind(dtypeOf(x))]);
  return s.b.unary(s.forGpu && opcode === "sqrt" ? "abs" : opcode, x);
};

const binary: Step = (s) => {
  const x = s.any();
  return combined(s, x, s.like(x));
};

const compareAndSelect: Step = (s) => {
  const x = s.any();
  const direction = s.random.pick(["EQ", "NE", "LT", "LE", "GT", "GE"]);
  // A total order sees the sign of a NaN, which is open.
  const test =
    isFloat(dtypeOf(x)) && s.random.chance(0.2)
      ? s.b.add({ opcode: "compare", direction, type: "TOTALORDER" }, [
          s.b.unary("negate", s.tamed(x)),
          s.tamed(s.like(x)),
        ])
      : s.b.compare(direction, x, s.like(x));
  const onTrue = s.shaped(s.dtype(), dimensionsOf(x));
  const onFalse = s.like(onTrue);
  const predicate = s.random.chance(0.1) ? s.shaped("pred", []) : test;
  return [test, s.derived(s.b.select(predicate, onTrue, onFalse), onTrue, onFalse)];
};

const clamp: Step = (s) => {
  const x = s.anyReal();
  const bound = () => (s.random.chance(0.5) ? s.shaped(dtypeOf(x), []) : s.like(x));
  return s.b.add({ opcode: "clamp" }, [bound(), x, bound()]);
};

const convert: Step = (s) => s.converted(s.any(), s.dtype());

const complex: Step = (s) => {
  const re = s.converted(s.any(), s.supported(s.random.pick(["f32", "f32", "f64"])));
  return s.b.binary("complex", re, s.like(re));
};

const reducePrecision: Step = (s) => {
  const x = s.any();
  const [exponentBits, mantissaBits] = [s.random.int(2, 9), s.random.int(1, 12)];
  return isFloat(dtypeOf(x)) ? s.b.add({ opcode: "reduce-precision", exponentBits, mantissaBits }, [x]) : [];
};

/** To integers only, and from tamed floats, since the bits of a NaN are not specified. */
const bitcast: Step = (s) => {
  const x = s.tamed(s.anyReal());
  const dtype = s.random.pick(REAL_DTYPES.filter((candidate) => isInteger(candidate) && bitWidth(candidate) >= 8));
  const [sizes, ratio] = [dimensionsOf(x), bitWidth(dtypeOf(x)) / bitWidth(dtype)];
  if (bitWidth(dtypeOf(x)) < 8 || (ratio < 1 && sizes.at(-1) !== 1 / ratio)) return [];
  const result = ratio === 1 ? sizes : ratio > 1 ? [...sizes, ratio] : sizes.slice(0, -1);
  return s.b.add({ opcode: "bitcast-convert" }, [x], arrayShape(dtype, result));
};

/** Of a few whole numbers, and then rounded coarsely, so that the last bits do not count. Large angles take a branch. */
const transcendental: Step = (s) => {
  const { b, random } = s;
  const x = s.tamed(s.converted(s.any(), s.supported(random.pick(["f32", "f32", "f64"]))));
  const y = random.pick([
    () => b.unary(random.pick(["exponential", "log", "tanh", "erf", "logistic"]), x),
    () => b.unary(random.pick(["sine", "cosine"]), b.binary("multiply", x, b.splatLike(x, 5000))),
    () => b.binary(random.pick(["power", "atan2"]), x, s.tamed(s.like(x))),
  ])();
  return b.unary("floor", b.binary("add", b.binary("multiply", y, b.splatLike(y, 8)), b.splatLike(y, 0.3)));
};

/** Hides a value from the passes, or makes it go through memory. */
const barrier: Step = (s) => s.b.add({ opcode: s.random.pick(["copy", "opt-barrier"]) }, [s.any()]);

export const ELEMENTWISE_STEPS = [
  transcendental,
  barrier,
  unary,
  binary,
  binary,
  binary,
  binary,
  compareAndSelect,
  clamp,
  convert,
  complex,
  reducePrecision,
  bitcast,
];
