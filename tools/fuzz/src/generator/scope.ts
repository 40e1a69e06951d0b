import { type Computation, ComputationBuilder, dimensionsOf, dtypeOf, type Instruction } from "@hloom/hlo";
import {
  arrayShape,
  bitWidth,
  DTYPES,
  type DType,
  elementCount,
  type HostArray,
  hostArray,
  isComplex,
  isFloat,
  isInteger,
  type Literal,
  literalShape,
  type Scalar,
  writeScalar,
  zeros,
} from "@hloom/shape";
import { type Random, range } from "./random.js";

/** Two 8-bit floats stand for all of a byte or less, which would otherwise be a third of the choices. */
export const FUZZED_DTYPES = DTYPES.filter(
  (dtype) => !isFloat(dtype) || bitWidth(dtype) > 8 || /^f8e(4m3fn|5m2)$/.test(dtype),
);
export const REAL_DTYPES = FUZZED_DTYPES.filter((dtype) => !isComplex(dtype));
/** Round the width of a vector, a tile, an unrolled fold and a fused row. */
const SIZES = [1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 9, 12, 16, 17, 32, 33, 40, 67, 130, 1031, 9001];
const ON_GPU: Partial<Record<DType, DType>> = { f64: "f32", c128: "c64" };
const ODD_FLOATS = [Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY, -0, 0.5, -2.5, 0.1, 3e9, 1e-3];

export const isInexact = (dtype: DType): boolean => isFloat(dtype) || isComplex(dtype);

export function arrayOf(dtype: DType, sizes: readonly number[], element: () => Scalar): HostArray {
  const array = zeros(dtype, sizes);
  for (let i = 0; i < array.data.length; i++) writeScalar(array, i, element());
  return array;
}

/** What only the entry has. */
export class Boundary {
  readonly args: Literal[] = [];
  /** The arrays among `args` that a model would bind at compile time. */
  readonly weights = new Set<HostArray>();
  /** Results whose last bits are open. Nothing exact is made from them. */
  readonly rounded: Instruction[] = [];
  /** For those and what leads to them, by name. */
  readonly tolerances = new Map<string, number>();
}

/** Adds some instructions, and returns the values that later ones may use. */
export type Step = (scope: Scope) => Instruction | Instruction[];

/** A computation of scalars, such as a reducer. */
export function scalarComputation(
  dtypes: readonly DType[],
  body: (b: ComputationBuilder, args: Instruction[]) => Instruction,
): Computation {
  const b = new ComputationBuilder();
  const args = dtypes.map((dtype, i) => b.parameter(i, arrayShape(dtype)));
  return b.build("scalar", body(b, args));
}

/** One computation in the making, with the arrays that it has so far. */
export class Scope {
  readonly b = new ComputationBuilder();
  readonly values: Instruction[] = [];
  /** The values known to hold only small whole numbers, whose sums are exact in any order. */
  readonly small = new Set<Instruction>();

  constructor(
    readonly random: Random,
    readonly maxElements: number,
    /** How many loops and branches it is inside. */
    readonly depth: number,
    /** Keeps to what a GPU has and computes exactly: no f64, and no square root or quotient of floats. */
    readonly forGpu: boolean,
    readonly boundary?: Boundary,
  ) {}

  /** For a computation that this one calls. */
  inner(): Scope {
    return new Scope(this.random, this.maxElements, this.depth + 1, this.forGpu);
  }

  /** `dtype`, or the nearest that the target has. */
  supported(dtype: DType): DType {
    return (this.forGpu && ON_GPU[dtype]) || dtype;
  }

  dtype(): DType {
    return this.supported(this.random.pick<DType>(this.random.chance(0.55) ? ["f32", "f32", "s32"] : FUZZED_DTYPES));
  }

  size(limit = this.maxElements): number {
    if (this.random.chance(0.01)) return 0;
    const fitting = SIZES.filter((size) => size <= Math.max(limit, 1));
    return this.random.pick(this.random.chance(0.25) ? fitting.slice(-3) : fitting);
  }

  sizes(rank = this.random.int(0, 4), limit = this.maxElements): number[] {
    const sizes: number[] = [];
    while (sizes.length < rank) sizes.push(this.size(limit / Math.max(elementCount(sizes), 1)));
    return this.random.shuffled(sizes);
  }

  /** Some array, most often a recent one. */
  any(minRank = 0): Instruction {
    const { random } = this;
    const fitting = this.values.filter((value) => dimensionsOf(value).length >= minRank);
    if (fitting.length === 0 || random.chance(0.08))
      return this.shaped(this.dtype(), this.sizes(random.int(minRank, 4)));
    return random.pick(fitting.slice(random.pick([-1, -1, -3, 0])));
  }

  anyReal(minRank = 0): Instruction {
    const value = this.any(minRank);
    return isComplex(dtypeOf(value)) ? this.derived(this.b.unary("imag", value), value) : value;
  }

  /** An array of this shape: one that exists, one cut from another, or a new one. */
  shaped(dtype: DType, sizes: readonly number[]): Instruction {
    const { random, b } = this;
    const alike = this.values.filter((value) => `${dimensionsOf(value)}` === `${sizes}`);
    if (alike.length > 0 && random.chance(0.6)) return this.converted(random.pick(alike), dtype);
    const sources = this.values.filter((value) => elementCount(dimensionsOf(value)) > 0);
    if (sources.length > 0 && random.chance(this.boundary ? 0.2 : 0.6))
      return this.fitted(random.pick(sources), dtype, sizes);
    if (random.chance(0.1)) return this.splat(dtype, sizes, random.int(-1, 2));
    if (sizes.length > 0 && random.chance(0.15)) {
      const kept = random.subset(range(sizes.length - 1));
      const mapping = random.chance(0.5) ? kept : kept.map((i) => i + 1);
      const source = this.fresh(
        dtype,
        mapping.map((i) => sizes[i]),
      );
      return this.derived(b.broadcast(source, sizes, mapping), source);
    }
    if (sizes.length > 0 && dtype !== "pred" && random.chance(0.05))
      return this.converted(b.iota("s32", sizes, random.int(0, sizes.length - 1)), dtype);
    return this.fresh(dtype, sizes);
  }

  like(value: Instruction): Instruction {
    return this.shaped(dtypeOf(value), dimensionsOf(value));
  }

  /** A parameter or a constant. */
  fresh(dtype: DType, sizes: readonly number[]): Instruction {
    const { random } = this;
    const wild = random.chance(0.25);
    const element = (): Scalar => {
      if (dtype === "pred") return random.int(0, 1);
      if (!wild || random.chance(0.7)) return random.int(-4, 4);
      if (isInexact(dtype)) return random.pick(ODD_FLOATS);
      const top = 1n << BigInt(bitWidth(dtype) - 1);
      return random.pick([top, top - 1n, BigInt(random.bits()) * BigInt(random.bits())]);
    };
    const value = this.input(arrayOf(dtype, sizes, element));
    if (!wild && isInexact(dtype)) this.small.add(value);
    this.values.push(value);
    return value;
  }

  input(array: HostArray): Instruction {
    const { b, random, boundary } = this;
    // Sometimes it comes deep in a tuple, among others that nothing reads.
    const path = random.chance(0.1) ? range(random.int(1, 2)).map(() => random.int(0, 1)) : [];
    const literal = path.reduceRight<Literal>((inner, at) => {
      const other: Literal = random.chance(0.5) ? [] : hostArray("s32", [], [7]);
      return at === 0 ? [inner, other] : [other, inner];
    }, array);
    const source =
      !boundary || random.chance(0.1)
        ? b.constant(literal)
        : b.parameter(boundary.args.push(literal) - 1, literalShape(literal));
    return path.reduce((tuple, at) => b.getTupleElement(tuple, at), source);
  }

  splat(dtype: DType, sizes: readonly number[], value: number): Instruction {
    return this.derived(this.b.splat(dtype, sizes, value));
  }

  /** Positions near [0, limit], and some outside it. */
  indices(sizes: readonly number[], limit: number, dtype = this.indexType()): Instruction {
    if (this.random.chance(this.boundary ? 0.2 : 0.7)) return this.shaped(dtype, sizes);
    const positions = range(elementCount(sizes)).map(() => this.random.int(-1, limit + 1));
    return this.input(hostArray(dtype, sizes, positions));
  }

  indexType(): DType {
    return this.random.pick(["s32", "s32", "s32", "s64", "u32", "u64", "s8", "u8", "s16"]);
  }

  /** Notes that `value` only moves the elements of `sources` about. */
  derived(value: Instruction, ...sources: Instruction[]): Instruction {
    if (isInexact(dtypeOf(value)) && sources.every((source) => this.small.has(source))) this.small.add(value);
    return value;
  }

  converted(value: Instruction, dtype: DType): Instruction {
    // XLA rounds twice from a wide integer to bf16, and the interpreter once.
    const source = dtype === "bf16" && isInteger(dtypeOf(value)) ? this.b.convert(value, "f32") : value;
    return this.derived(this.b.convert(source, dtype), value);
  }

  /** `value`, with its floats brought down to small whole numbers. */
  tamed(value: Instruction): Instruction {
    const { b } = this;
    if (!isInexact(dtypeOf(value)) || this.small.has(value)) return value;
    if (isComplex(dtypeOf(value)))
      return this.derived(b.binary("complex", this.tamed(b.unary("real", value)), this.tamed(b.unary("imag", value))));
    const whole = b.convert(value, "s32");
    return this.derived(b.convert(b.binary("remainder", whole, b.splatLike(whole, 5)), dtypeOf(value)));
  }

  /** The elements of a non-empty `value`, repeated or cut to fill another shape. */
  fitted(value: Instruction, dtype: DType, sizes: readonly number[]): Instruction {
    const { b } = this;
    const [have, want] = [dimensionsOf(value), sizes].map(elementCount);
    if (have === 0) return this.fresh(dtype, sizes);
    const copies = Math.max(1, Math.ceil(want / have));
    const flat = b.reshape(b.broadcast(b.reshape(value, [have]), [copies, have], [1]), [copies * have]);
    const start = this.random.int(0, copies * have - want);
    return this.converted(this.derived(b.reshape(b.slice(flat, [start], [start + want]), sizes), value), dtype);
  }

  elementsOf(result: Instruction): Instruction[] {
    const { shape } = result;
    return shape.kind === "tuple" ? shape.elements.map((_, i) => this.b.getTupleElement(result, i)) : [result];
  }

  run(steps: readonly Step[], count: number): void {
    for (let i = 0; i < count; i++) {
      const results = [this.random.pick(steps)(this)].flat();
      this.values.push(...results.filter((result) => elementCount(dimensionsOf(result)) <= 4 * this.maxElements));
    }
  }
}
