import type { XlaOp } from "@hloom/hlo";
import {
  abs,
  add,
  and,
  bitcastConvertType,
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
  lt,
  max,
  maxValue,
  mul,
  or,
  rem,
  reshape,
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
import { concat, elementAt, filled, flatten, part, positions, stack, widened } from "./lib/arrays.js";
import { checkDimensions, checkRange, checkRank, type Kernels, mismatch, sizesInput } from "./lib/checks.js";
import { gatherAlong } from "./lib/indexing.js";
import { MAXIMUM, reduceWindowWith, reduceWith, SUM } from "./lib/monoids.js";
import { joined, philoxBlocks, philoxWords } from "./lib/philox.js";
import { searchSorted } from "./searching.js";

/**
 * Stateless ops draw TensorFlow's own Philox bits, and turn them into numbers as its CPU kernels do. Stateful ops draw
 * afresh in every run: `seed` and `seed2` have no effect, as under XLA.
 */

/** Gives a Philox state. */
type Source = (context: XlaOpKernelContext) => XlaOp;
type Distribution = (state: XlaOp, count: number, context: XlaOpKernelContext) => XlaOp;

const [PHILOX, THREEFRY, AUTO_SELECT] = [1, 2, 3];

const SCRAMBLING_KEY = 0x02461e29_3ec8f720n;

function keyAndCounter(context: XlaOpKernelContext): XlaOp[] {
  const [seed, { builder }] = [context.input("seed"), context];
  checkDimensions("the seed", seed.dimensions, [2]);
  const wide = bitcastConvertType(convertElementType(seed, "s64"), "u64");
  const [a, b, c, d] = philoxWords(concat([constantR1(builder, "u64", [SCRAMBLING_KEY]), wide], 0), 1, 4);
  return [joined(a, b), concat([constantR1(builder, "u64", [0]), joined(c, d)], 0)];
}

const fromSeed: Source = (context) => concat(keyAndCounter(context), 0);

function checkAlgorithm(context: XlaOpKernelContext): void {
  const algorithm = context.constantInputAsInt("alg");
  if (algorithm === THREEFRY) throw unimplemented("the algorithm threefry is not supported. Use philox.");
  if (algorithm !== PHILOX && algorithm !== AUTO_SELECT) throw mismatch("alg", "1, 2 or 3", algorithm);
}

/** TensorFlow sets this many blocks aside for each number that a generator is asked for. */
const BLOCKS_PER_DRAW = 256;

/** A generator's state, which is the two halves of its counter and its key, after `delta` draws. */
export function philoxSkip(context: XlaOpKernelContext, state: XlaOp): XlaOp {
  checkAlgorithm(context);
  checkDimensions("the generator's state", state.dimensions, [3]);
  const [low, high, key] = [0, 1, 2].map((i) => elementAt(bitcastConvertType(state, "u64"), 0, i));
  const moved = add(low, mul(reshape(context.input("delta"), []), BLOCKS_PER_DRAW));
  return bitcastConvertType(stack([moved, add(high, convertElementType(lt(moved, low), "u64")), key], 0), "s64");
}

const fromKey: Source = (context) => {
  checkAlgorithm(context);
  checkDimensions("the key", context.inputShape("key"), [1]);
  return concat([context.input("key"), part(context.input("counter"), 0, 0, 2)], 0);
};

const fresh: Source = ({ builder }) =>
  rngUniform(zero(builder, "u64"), maxValue(builder, "u64"), arrayShape("u64", [3]));

const wordsPerFloat = (dtype: DType): number => (dtype === "f64" ? 2 : 1);

/** A number in [0, 1) whose mantissa is the low bits of one word, or of two for f64. Small floats come as f32. */
function fraction(dtype: DType, [first, second]: readonly XlaOp[]): XlaOp {
  if (!isFloat(dtype)) throw mismatch("dtype", "a float", dtype);
  const { mantissaBits } = FLOAT_FORMATS[dtype as keyof typeof FLOAT_FORMATS];
  const mantissa = and(second ? joined(second, first) : first, 2 ** mantissaBits - 1);
  return mul(convertElementType(mantissa, second ? "f64" : "f32"), 2 ** -mantissaBits);
}

const fractions = (state: XlaOp, count: number, dtype: DType): XlaOp =>
  fraction(dtype, philoxWords(state, count, wordsPerFloat(dtype)));
const workingType = (dtype: DType): DType => (isSmallFloat(dtype) ? "f32" : dtype);

const uniform: Distribution = (state, count, context) => fractions(state, count, context.expectedOutputType(0));

/** The Box-Muller transform: two normal numbers, along a new last axis, from the words of two fractions. */
function normalPairs(dtype: DType, words: readonly XlaOp[]): XlaOp {
  const width = wordsPerFloat(dtype);
  const radius = sqrt(mul(log(max(fraction(dtype, words.slice(0, width)), 1e-7)), -2));
  const angle = mul(fraction(dtype, words.slice(width)), 2 * Math.PI);
  return stack([mul(sin(angle), radius), mul(cos(angle), radius)], angle.rank);
}

const normal: Distribution = (state, count, context) => {
  const dtype = workingType(context.expectedOutputType(0));
  return part(
    flatten(normalPairs(dtype, philoxWords(state, Math.ceil(count / 2), 2 * wordsPerFloat(dtype)))),
    0,
    0,
    count,
  );
};

/** The chance that fewer than four of so many lie within two deviations is under 1e-14. */
const CANDIDATES = 16;
/** TensorFlow sets this many blocks of the stream aside for each number. */
const RESERVED_BLOCKS = 64;

/** Each group of results is the first candidates within two deviations, from a stretch of the stream of its own. */
const truncatedNormal: Distribution = (state, count, context) => {
  const [dtype, { builder }] = [workingType(context.expectedOutputType(0)), context];
  const perBlock = 4 / wordsPerFloat(dtype);
  const groups = Math.ceil(count / perBlock);
  const [group, block] = [0, 1].map((axis) => positions(builder, [groups, CANDIDATES / perBlock], axis, "u64"));
  const words = philoxBlocks(state, add(mul(group, perBlock * RESERVED_BLOCKS), block));
  const pairs = (dtype === "f64" ? [words] : [words.slice(0, 2), words.slice(2)]).map((some) =>
    normalPairs(dtype, some),
  );
  const candidates = reshape(concat(pairs, 2), [groups, CANDIDATES]);
  const accepted = convertElementType(lt(abs(candidates), 2), "s32");
  const tally = reduceWindowWith(
    SUM,
    accepted,
    [1, CANDIDATES],
    [],
    [
      [0, 0],
      [CANDIDATES - 1, 0],
    ],
  );
  const chosen = searchSorted(tally, positions(builder, [groups, perBlock], 1), le);
  return part(flatten(gatherAlong(candidates, chosen, 1, 1)), 0, 0, count);
};

const fullInt: Distribution = (state, count, context) => {
  const [low, high] = philoxWords(state, count, bitWidth(context.expectedOutputType(0)) === 64 ? 2 : 1);
  return high ? joined(low, high) : low;
};

const uniformInt: Distribution = (state, count, context) => {
  const bits = fullInt(state, count, context);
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
    const drawn = philoxWords(source(context), batch * samples, 2);
    const leading = () => fraction("f32", [or(shiftLeft(drawn[0], 3), shiftRightLogical(drawn[1], 29))]);
    const draws = reshape(logits.dtype === "f64" ? fraction("f64", drawn) : leading(), [batch, samples]);
    return convertElementType(searchSorted(running, mul(draws, elementAt(running, 1, classes - 1), [0]), le), dtype);
  };

const randomShuffle: XlaOpKernel = (context) => {
  const [x, { builder }] = [context.input(0), context];
  if (x.rank === 0 || x.dimensions[0] < 2) return x;
  const [low, high] = philoxWords(fresh(context), x.dimensions[0], 2);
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
