import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction, Term } from "@hloom/hlo";
import { isComplex, isFloat, isSmallFloat } from "@hloom/shape";
import { invalidArgument } from "@hloom/status";
import { broadcastInDim } from "../lower/data-movement.js";
import { elementwiseRules } from "../lower/elementwise.js";
import { OpContext, type Rule, type Rules } from "../lower/op-context.js";
import { multiplyHigh, nextAfter } from "./bit-functions.js";
import { COMPLEX_FUNCTIONS } from "./complex-functions.js";
import { besselI1e, digamma, erfc, erfInv, lgamma, polygamma, zeta } from "./special-functions.js";

type Formula = (...operands: Term[]) => Term;

const expand =
  (arity: number, formula: Formula): Rule =>
  (op) =>
    formula(...op.tensors(arity).map((operand) => new Term(op.builder, operand))).instruction;

function requireFloat(x: Term): Term {
  if (isFloat(x.dtype)) return x;
  throw invalidArgument(`Expected floats, found ${x.dtype}`);
}

/** For floats only. Small ones go through f32, and are rounded once. */
const special = (arity: number, formula: Formula): Rule =>
  expand(arity, (...terms) => {
    const widened = terms.map(requireFloat).map((x) => (isSmallFloat(x.dtype) ? x.convert("f32") : x));
    return formula(...widened).convert(terms[0].dtype);
  });

const realOrComplex = (name: keyof typeof COMPLEX_FUNCTIONS, real: Formula): Rule =>
  expand(1, (x) => (isComplex(dtypeOf(x.instruction)) ? COMPLEX_FUNCTIONS[name](x) : real(x)));

/** HLO has an opcode for these on floats. */
const INVERSE_AND_HYPERBOLIC = (["acos", "acosh", "asin", "asinh", "atanh", "cosh", "sinh"] as const).map(
  (name) => [name, realOrComplex(name, (x) => x.apply(name))] as const,
);

export const topK = (builder: ComputationBuilder, operand: Instruction, k: number, largest: boolean): Instruction =>
  builder.add({ opcode: "topk", k, largest }, [operand]);

/** The ops that MHLO has too, under the same names. */
const SHARED_WITH_MHLO: Rules = {
  ...Object.fromEntries(INVERSE_AND_HYPERBOLIC),
  erf: expand(1, (x) => x.apply("erf")),
  mulhi: expand(2, multiplyHigh),
};

const UNPREFIXED: Rules = {
  ...SHARED_WITH_MHLO,
  _asin_acos_kernel: expand(1, COMPLEX_FUNCTIONS._asin_acos_kernel),
  atan: realOrComplex("atan", (x) => x.combine("atan2", 1)),
  bessel_i1e: special(1, besselI1e),
  conj: expand(1, (z) =>
    isComplex(dtypeOf(z.instruction)) ? z.apply("real").combine("complex", z.apply("imag").apply("negate")) : z,
  ),
  constant_like: constantLike,
  digamma: special(1, digamma),
  erf_inv: special(1, erfInv),
  erfc: special(1, erfc),
  is_inf: expand(1, (x) => requireFloat(x).apply("abs").is("EQ", Number.POSITIVE_INFINITY)),
  is_neg_inf: expand(1, (x) => requireFloat(x).is("EQ", Number.NEGATIVE_INFINITY)),
  is_pos_inf: expand(1, (x) => requireFloat(x).is("EQ", Number.POSITIVE_INFINITY)),
  lgamma: special(1, lgamma),
  next_after: expand(2, nextAfter),
  polygamma: special(2, polygamma),
  square: realOrComplex("square", (x) => x.times(x)),
  tan: elementwiseRules.tan,
  top_k: (op) => topK(op.builder, op.tensors(1)[0], op.attributes.integer("k"), true),
  zeta: special(2, zeta),
};

function constantLike(op: OpContext): Instruction {
  const value = op.attributes.find("value");
  if (value?.kind !== "float" && value?.kind !== "integer" && value?.kind !== "bool") {
    throw invalidArgument(`Expected the value to be a real number, found ${value?.kind ?? "none"}`);
  }
  return op.builder.splat(op.resultDType(), dimensionsOf(op.tensors(1)[0]), value.value);
}

/** NumPy's broadcasting, unless `broadcast_dimensions` places the operand of lower rank. */
const broadcasting =
  (rule: Rule): Rule =>
  (op) => {
    const operands = op.tensors(op.operands.length);
    const rank = operands.reduce((most, operand) => Math.max(most, dimensionsOf(operand).length), 0);
    const given = op.attributes.integers("broadcast_dimensions", []);
    const sizes = Array.from({ length: rank }, () => 1);
    const mappings = operands.map((operand) => {
      const own = dimensionsOf(operand);
      const mapping =
        own.length < rank && given.length === own.length ? given : own.map((_, i) => rank - own.length + i);
      for (const [axis, size] of own.entries()) if (size !== 1 && mapping[axis] in sizes) sizes[mapping[axis]] = size;
      return mapping;
    });
    const broadcast = operands.map((operand, i) => broadcastInDim(op.builder, operand, sizes, mappings[i]));
    return rule(new OpContext(op.scope, op.operation, broadcast, op.attributes));
  };

const BROADCASTING = [
  "add",
  "and",
  "atan2",
  "compare",
  "complex",
  "divide",
  "maximum",
  "minimum",
  "multiply",
  "next_after",
  "or",
  "polygamma",
  "power",
  "remainder",
  "select",
  "shift_left",
  "shift_right_arithmetic",
  "shift_right_logical",
  "subtract",
  "xor",
  "zeta",
].map((name) => [`chlo.broadcast_${name}`, broadcasting(UNPREFIXED[name] ?? elementwiseRules[name])] as const);

/** The ops of CHLO and MHLO that work element by element, and top-k. */
export const chloRules: Rules = {
  ...SHARED_WITH_MHLO,
  ...Object.fromEntries(Object.entries(UNPREFIXED).map(([name, rule]) => [`chlo.${name}`, rule])),
  ...Object.fromEntries(BROADCASTING),
  topk: (op) => topK(op.builder, op.tensors(1)[0], op.attributes.integer("k"), op.attributes.boolean("largest", true)),
};
