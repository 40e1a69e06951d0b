import type { XlaOp } from "@hloom/hlo";
import {
  add,
  and,
  bitcastConvertType,
  clamp,
  constantR0,
  constantR1,
  convertElementType,
  cos,
  createScalarLtComputation,
  exp,
  isFinite as finite,
  getTupleElement,
  iota,
  le,
  log,
  max,
  maxValue,
  mul,
  or,
  rem,
  reshape,
  rngBitGenerator,
  rngUniform,
  select,
  shiftLeft,
  shiftRightLogical,
  sin,
  sort,
  sqrt,
  sub,
  zero,
} from "@hloom/hlo/ops";
import { arrayShape, bitWidth, type DType, elementCount, FLOAT_FORMATS, isFloat, isSmallFloat } from "@hloom/shape";
import { unimplemented } from "@hloom/status";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { concat, elementAt, filled, flatten, part, stack, widened } from "./lib/arrays.js";
import { checkDimensions, checkRange, checkRank, type Kernels, mismatch, sizesInput, tabulate } from "./lib/checks.js";
import { chlo } from "./lib/chlo.js";
import { gatherAlong } from "./lib/indexing.js";
import { MAXIMUM, reduceWindowWith, reduceWith, SUM } from "./lib/monoids.js";
import { searchSorted } from "./searching.js";

/**
 * Stateless ops draw TensorFlow's own Philox bits, and turn them into numbers as its CPU kernels do. Stateful ops draw
 * afresh in every run: `seed` and `seed2` have no effect, as under XLA.
 */

/** Gives `count` groups of `width` random u32 words, as `width` vectors. */
type Words = (count: number, width: number) => XlaOp[];
type Source = (context: XlaOpKernelContext) => Words;
type Distribution = (words: Words, count: number, context: XlaOpKernelContext) => XlaOp;

const [PHILOX, THREEFRY, AUTO_SELECT] = [1, 2, 3];

/** `state` is the key and the two halves of the counter. */
const philox =
  (state: XlaOp): Words =>
  (count, width) => {
    const bits = getTupleElement(rngBitGenerator("rng_philox", state, arrayShape("u32", [count * width])), 1);
    return tabulate(width, (i) => elementAt(reshape(bits, [count, width]), 1, i));
  };

const joined = (low: XlaOp, high: XlaOp): XlaOp =>
  or(convertElementType(low, "u64"), shiftLeft(convertElementType(high, "u64"), 32));

const SCRAMBLING_KEY = 0x02461e29_3ec8f720n;

function keyAndCounter(context: XlaOpKernelContext): XlaOp[] {
  const [seed, { builder }] = [context.input("seed"), context];
  checkDimensions("the seed", seed.dimensions, [2]);
  const wide = bitcastConvertType(convertElementType(seed, "s64"), "u64");
  const [a, b, c, d] = philox(concat([constantR1(builder, "u64", [SCRAMBLING_KEY]), wide], 0))(1, 4);
  return [joined(a, b), concat([constantR1(builder, "u64", [0]), joined(c, d)], 0)];
}

const fromSeed: Source = (context) => philox(concat(keyAndCounter(context), 0));

const fromKey: Source = (context) => {
  const algorithm = context.constantInputAsInt("alg");
  if (algorithm === THREEFRY) throw unimplemented("the algorithm threefry is not supported. Use philox.");
  if (algorithm !== PHILOX && algorithm !== AUTO_SELECT) throw mismatch("alg", "1, 2 or 3", algorithm);
  checkDimensions("the key", context.inputShape("key"), [1]);
  return philox(concat([context.input("key"), part(context.input("counter"), 0, 0, 2)], 0));
};

const fresh: Source = ({ builder }) =>
  philox(rngUniform(zero(builder, "u64"), maxValue(builder, "u64"), arrayShape("u64", [3])));

const wordsPerFloat = (dtype: DType): number => (dtype === "f64" ? 2 : 1);

/** A number in [0, 1) whose mantissa is the low bits of one word, or of two for f64. Small floats come as f32. */
function fraction(dtype: DType, [first, second]: readonly XlaOp[]): XlaOp {
  if (!isFloat(dtype)) throw mismatch("dtype", "a float", dtype);
  const { mantissaBits } = FLOAT_FORMATS[dtype as keyof typeof FLOAT_FORMATS];
  const mantissa = and(second ? joined(second, first) : first, 2 ** mantissaBits - 1);
  return mul(convertElementType(mantissa, second ? "f64" : "f32"), 2 ** -mantissaBits);
}

const fractions = (words: Words, count: number, dtype: DType): XlaOp =>
  fraction(dtype, words(count, wordsPerFloat(dtype)));
const workingType = (dtype: DType): DType => (isSmallFloat(dtype) ? "f32" : dtype);

const uniform: Distribution = (words, count, context) => fractions(words, count, context.expectedOutputType(0));

/** The Box-Muller transform, which gives two numbers at a time. */
const normal: Distribution = (words, count, context) => {
  const dtype = workingType(context.expectedOutputType(0));
  const width = wordsPerFloat(dtype);
  const drawn = words(Math.ceil(count / 2), 2 * width);
  const radius = sqrt(mul(log(max(fraction(dtype, drawn.slice(0, width)), 1e-7)), -2));
  const angle = mul(fraction(dtype, drawn.slice(width)), 2 * Math.PI);
  return part(flatten(stack([mul(sin(angle), radius), mul(cos(angle), radius)], 1)), 0, 0, count);
};

/** erf(2 / √2): the share of a normal distribution that lies within two deviations. */
const WITHIN_TWO_DEVIATIONS = 0.9544997361036416;

/** By the inverse of the distribution function, as in XLA. TensorFlow's CPU kernel rejects, so its numbers differ. */
const truncatedNormal: Distribution = (words, count, context) => {
  const centered = sub(mul(fractions(words, count, workingType(context.expectedOutputType(0))), 2), 1);
  return clamp(-2, mul(chlo("erf_inv")(mul(centered, WITHIN_TWO_DEVIATIONS)), Math.SQRT2), 2);
};

const fullInt: Distribution = (words, count, context) => {
  const [low, high] = words(count, bitWidth(context.expectedOutputType(0)) === 64 ? 2 : 1);
  return high ? joined(low, high) : low;
};

const uniformInt: Distribution = (words, count, context) => {
  const bits = fullInt(words, count, context);
  const [low, high] = ["minval", "maxval"].map((name) =>
    convertElementType(reshape(context.input(name), []), bits.dtype),
  );
  return add(low, rem(bits, sub(high, low)));
};

const sampler =
  (source: Source, distribution: Distribution): XlaOpKernel =>
  (context) => {
    const [sizes, dtype] = [sizesInput(context, "shape"), context.expectedOutputType(0)];
    if (elementCount(sizes) === 0) return filled(context.builder, dtype, sizes, 0);
    return reshape(convertElementType(distribution(source(context), elementCount(sizes), context), dtype), sizes);
  };

/** Finds where a uniform number falls among the running sums of the classes' weights. */
const multinomial =
  (source: Source): XlaOpKernel =>
  (context) => {
    const [given, dtype] = [widened(context.input("logits")), context.expectedOutputType(0)];
    checkRank("the logits", given, 2);
    const [batch, classes] = given.dimensions;
    const samples = checkRange("num_samples", context.constantInputAsInt("num_samples"), 0);
    checkRange("the number of classes", classes, 1);
    if (batch * samples === 0) return filled(context.builder, dtype, [batch, samples], 0);
    const logits = select(finite(given), given, -Infinity);
    const weights = exp(sub(logits, reduceWith(MAXIMUM, logits, [1]), [0]));
    const running = reduceWindowWith(
      SUM,
      weights,
      [1, classes],
      [],
      [
        [0, 0],
        [classes - 1, 0],
      ],
    );
    // TensorFlow draws a double. WebGPU has none, so f32 takes that double's leading bits.
    const drawn = source(context)(batch * samples, 2);
    const leading = () => fraction("f32", [or(shiftLeft(drawn[0], 3), shiftRightLogical(drawn[1], 29))]);
    const draws = reshape(logits.dtype === "f64" ? fraction("f64", drawn) : leading(), [batch, samples]);
    return convertElementType(searchSorted(running, mul(draws, elementAt(running, 1, classes - 1), [0]), le), dtype);
  };

const randomShuffle: XlaOpKernel = (context) => {
  const [x, { builder }] = [context.input(0), context];
  if (x.rank === 0 || x.dimensions[0] < 2) return x;
  const [low, high] = fresh(context)(x.dimensions[0], 2);
  const order = sort(
    [joined(low, high), iota(builder, "s32", x.dimensions[0])],
    createScalarLtComputation(["u64", "s32"], builder),
  );
  return gatherAlong(x, getTupleElement(order, 1), 0);
};

export const randomKernels: Kernels = {
  Multinomial: multinomial(fresh),
  RandomShuffle: randomShuffle,
  RandomStandardNormal: sampler(fresh, normal),
  RandomUniform: sampler(fresh, uniform),
  RandomUniformInt: sampler(fresh, uniformInt),
  StatelessMultinomial: multinomial(fromSeed),
  StatelessRandomGetAlg: ({ builder }) => constantR0(builder, "s32", PHILOX),
  StatelessRandomGetKeyCounter: keyAndCounter,
  StatelessRandomGetKeyCounterAlg: (context) => [...keyAndCounter(context), constantR0(context.builder, "s32", PHILOX)],
  StatelessRandomNormal: sampler(fromSeed, normal),
  StatelessRandomNormalV2: sampler(fromKey, normal),
  StatelessRandomUniform: sampler(fromSeed, uniform),
  StatelessRandomUniformFullInt: sampler(fromSeed, fullInt),
  StatelessRandomUniformFullIntV2: sampler(fromKey, fullInt),
  StatelessRandomUniformInt: sampler(fromSeed, uniformInt),
  StatelessRandomUniformIntV2: sampler(fromKey, uniformInt),
  StatelessRandomUniformV2: sampler(fromKey, uniform),
  StatelessTruncatedNormal: sampler(fromSeed, truncatedNormal),
  StatelessTruncatedNormalV2: sampler(fromKey, truncatedNormal),
  TruncatedNormal: sampler(fresh, truncatedNormal),
};
