import { type ComputationBuilder, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import { type DType, elementCount, writeScalar } from "@hloom/shape";
import { type Random, range } from "../random.js";
import { arrayOf, type Scope, type Step, scalarComputation } from "../scope.js";

/** Of the largest value in a result, or of 1. A motif keeps its values near 1, so a term left out is far beyond it. */
const TOLERANCES: Partial<Record<DType, number>> = {
  f16: 2 ** -6,
  bf16: 2 ** -3,
  f32: 2 ** -15,
  c64: 2 ** -15,
  f64: 2 ** -40,
  c128: 2 ** -40,
};

const NOT_FINITE = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];

/** The makings of a piece of a neural network, on fractions whose sums are rounded. */
export class Model {
  readonly b: ComputationBuilder;
  readonly random: Random;
  readonly #bindsWeights: boolean;

  constructor(
    readonly scope: Scope,
    readonly dtype: DType,
  ) {
    this.b = scope.b;
    this.random = scope.random;
    this.#bindsWeights = scope.random.chance(0.75);
  }

  /** Values in `centre ± spread`. */
  noise(sizes: readonly number[], spread = 1, centre = 0): Instruction {
    return this.scope.input(arrayOf(this.dtype, sizes, () => centre + spread * this.random.uniform()));
  }

  /** Noise, sometimes on top of what the program has computed so far, or with a value that must not spread too far. */
  activations(sizes: readonly number[]): Instruction {
    const { scope, random } = this;
    if (random.chance(0.05)) {
      const array = arrayOf(this.dtype, sizes, () => random.uniform());
      writeScalar(array, random.int(0, array.data.length - 1), random.pick(NOT_FINITE));
      return scope.input(array);
    }
    if (random.chance(0.8)) return this.noise(sizes);
    const earlier = scope.tamed(scope.shaped(this.dtype, sizes));
    return this.b.binary("add", this.noise(sizes), this.scaled(earlier, 0.125));
  }

  /** Like `noise`, but bound at compile time in most models. */
  learned(sizes: readonly number[], spread = 1, centre = 0, dtype = this.dtype): Instruction {
    const array = arrayOf(dtype, sizes, () => centre + spread * this.random.uniform());
    if (this.#bindsWeights) this.scope.boundary?.weights.add(array);
    return this.scope.input(array);
  }

  /** A product's weights, sized to keep its results near 1. Some are stored as bf16, or as s8 with scales. */
  weights(sizes: readonly number[], outputDimension: number): Instruction {
    const { b, dtype, random } = this;
    const spread = Math.sqrt((3 * sizes[outputDimension]) / elementCount(sizes));
    const stored = random.pick([dtype, dtype, dtype, "bf16", "s8"]);
    if (stored !== "s8") return b.convert(this.learned(sizes, spread, 0, stored), dtype);
    const whole = b.convert(this.learned(sizes, 127, 0, "s8"), dtype);
    if (random.chance(0.3)) return this.scaled(whole, spread / 127);
    const scales = this.learned([sizes[outputDimension]], spread / 500, spread / 127);
    return b.binary("multiply", whole, b.broadcast(scales, sizes, [outputDimension]));
  }

  /** A learned vector along one dimension of `x`. */
  along(x: Instruction, dimension: number, spread = 1, centre = 0): Instruction {
    const sizes = dimensionsOf(x);
    return this.b.broadcast(this.learned([sizes[dimension]], spread, centre), sizes, [dimension]);
  }

  scaled(x: Instruction, factor: number): Instruction {
    const { b, random } = this;
    if (random.chance(0.3)) return b.binary("divide", x, b.splatLike(x, 1 / factor));
    const scale = b.splatLike(x, factor);
    return random.chance(0.5) ? b.binary("multiply", x, scale) : b.binary("multiply", scale, x);
  }

  /** The sum or the maximum along `dimension`, broadcast back as JAX does it or directly. */
  folded(opcode: "add" | "maximum", x: Instruction, dimension: number): Instruction {
    const { b, random } = this;
    const [dtype, sizes] = [dtypeOf(x), dimensionsOf(x)];
    const toApply = scalarComputation([dtype, dtype], (inner, [p, q]) => inner.binary(opcode, p, q));
    const identity = opcode === "add" ? 0 : Number.NEGATIVE_INFINITY;
    let fold = b.add({ opcode: "reduce", dimensions: [dimension], toApply }, [x, b.splat(dtype, [], identity)]);
    if (opcode === "maximum" && random.chance(0.5)) fold = b.binary(opcode, b.splatLike(fold, identity), fold);
    if (random.chance(0.5)) fold = b.reshape(b.reshape(fold, sizes.with(dimension, 1)), dimensionsOf(fold));
    return b.broadcast(fold, sizes, range(sizes.length).toSpliced(dimension, 1));
  }

  activated(x: Instruction): Instruction {
    const { b } = this;
    return this.random.pick([
      () => x,
      () => b.binary("maximum", x, b.splatLike(x, 0)),
      () => b.binary("maximum", x, b.splatLike(x, 0)),
      () => b.add({ opcode: "clamp" }, [b.splatLike(x, 0), x, b.splatLike(x, 1.5)]),
      () => b.unary("tanh", x),
      () => b.binary("multiply", x, b.unary("logistic", x)),
    ])();
  }
}

/** A step for the entry alone. What `build` returns become results, which are compared within a tolerance. */
export const motif =
  (dtypes: readonly DType[], build: (model: Model) => Instruction[]): Step =>
  (s) => {
    const dtype = s.supported(s.random.pick(dtypes));
    const first = s.b.instructions.length;
    s.boundary?.rounded.push(...build(new Model(s, dtype)));
    for (const { name } of s.b.instructions.slice(first)) s.boundary?.tolerances.set(name, TOLERANCES[dtype] ?? 0);
    return [];
  };

export const MOSTLY_F32: readonly DType[] = [...range(13).map((): DType => "f32"), "f16", "bf16", "f64"];

export function dot(
  b: ComputationBuilder,
  [lhs, lhsContracting, lhsBatchDims = []]: [Instruction, number, number[]?],
  [rhs, rhsContracting, rhsBatchDims = []]: [Instruction, number, number[]?],
): Instruction {
  const contracting = { lhsContractingDims: [lhsContracting], rhsContractingDims: [rhsContracting] };
  return b.add({ opcode: "dot", lhsBatchDims, rhsBatchDims, ...contracting }, [lhs, rhs]);
}
