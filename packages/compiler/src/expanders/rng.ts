import {
  type Computation,
  type ComputationBuilder,
  dimensionsOf,
  dtypeOf,
  type Instruction,
  rewrite,
  Term,
} from "@hloom/hlo";
import { arrayShape, type DType, isFloat, tupleShape } from "@hloom/shape";
import { spread } from "./arrays.js";

/** Bits from a seed that the host draws anew each time, so a loop's steps and a program's runs all differ. */
function freshBits(builder: ComputationBuilder, dtype: DType, dimensions: readonly number[]): Term {
  const seed = builder.add(
    { opcode: "custom-call", customCallTarget: "hloom_random_seed", customCallHasSideEffect: true },
    [],
    arrayShape("u32", [4]),
  );
  const shape = tupleShape([seed.shape, arrayShape(dtype, dimensions)]);
  const generated = builder.add({ opcode: "rng-bit-generator", algorithm: "rng_three_fry" }, [seed], shape);
  return new Term(builder, builder.getTupleElement(generated, 1));
}

/** Uniform in [0, 1), and shaped like `like`, which is f32 or f64. */
function freshFraction({ builder, dtype, dimensions }: Term): Term {
  const [bitsType, width, precision] = dtype === "f64" ? (["u64", 64, 53] as const) : (["u32", 32, 24] as const);
  const bits = freshBits(builder, bitsType, dimensions).combine("shift-right-logical", width - precision);
  return bits.convert(dtype).times(2 ** -precision);
}

const widened = (term: Term): Term => term.convert(term.dtype === "f64" ? "f64" : "f32");

function uniformFloats(low: Term, high: Term): Term {
  const fraction = freshFraction(widened(low));
  const mixed = widened(low).times(fraction.like(1).minus(fraction)).plus(widened(high).times(fraction));
  const value = mixed.convert(low.dtype).combine("maximum", low);
  // What rounds up to the excluded end makes up for the half step that nothing below `low` rounds from.
  return value.unless(value.is("GE", high), low);
}

function uniformIntegers(low: Term, high: Term): Term {
  const start = low.convert("u64");
  const offset = freshBits(low.builder, "u64", low.dimensions).combine("remainder", high.convert("u64").minus(start));
  return start.plus(offset).convert(low.dtype).unless(low.is("GE", high), low);
}

/** The Box-Muller transform. */
function normalFloats(mean: Term, deviation: Term): Term {
  const [first, second] = [freshFraction(widened(mean)), freshFraction(widened(mean))];
  const radius = first.like(1).minus(first).apply("log").times(-2).apply("sqrt");
  const standard = radius.times(second.times(2 * Math.PI).apply("cosine"));
  return standard.times(widened(deviation)).plus(widened(mean)).convert(mean.dtype);
}

function samplerOf(op: Instruction<"rng">): (a: Term, b: Term) => Term {
  if (op.distribution === "rng_normal") return normalFloats;
  return isFloat(dtypeOf(op)) ? uniformFloats : uniformIntegers;
}

/** Writes `rng` with `rng-bit-generator`. */
export function expandRng(computation: Computation): boolean {
  return rewrite(computation, (instruction, builder) => {
    if (instruction.opcode !== "rng") return undefined;
    const [a, b] = instruction.operands.map(
      (operand) => new Term(builder, spread(builder, operand, dimensionsOf(instruction))),
    );
    return samplerOf(instruction)(a, b).instruction;
  });
}
