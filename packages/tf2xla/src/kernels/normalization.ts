import type { XlaOp } from "@hloom/hlo";
import { add, convertElementType, div, mul, pow, rsqrt, scalarLike, sub } from "@hloom/hlo/ops";
import { elementCount } from "@hloom/shape";
import type { XlaOpKernel, XlaOpKernelContext } from "./context.js";
import { filled, precisely } from "./lib/arrays.js";
import { axesExcept, checkDimensions, checkRange, checkRank, type Kernels, pick, tabulate } from "./lib/checks.js";
import { mean, reduceWindowWith, SUM, sum } from "./lib/monoids.js";
import { formatOf, type Pair } from "./lib/windows.js";

/** The axis of the channels, and all the others. */
function channelsOf(context: XlaOpKernelContext, what: string, x: XlaOp): [number, number[]] {
  checkRank(what, x, 2, Infinity);
  const { feature } = formatOf(context, x.rank);
  return [feature, axesExcept(x.rank, [feature])];
}

function perChannel(context: XlaOpKernelContext, name: string, x: XlaOp, feature: number): XlaOp {
  checkDimensions(name, context.inputShape(name), [x.dimensions[feature]]);
  return context.input(name);
}

const biasAdd: XlaOpKernel = (context) => {
  const x = context.input(0);
  const [feature] = channelsOf(context, "the value", x);
  return add(x, perChannel(context, "bias", x, feature), [feature]);
};

export const fusedBatchNorm = (context: XlaOpKernelContext): XlaOp[] => {
  checkRank("x", context.input("x"), 4, 5);
  const x = convertElementType(context.input("x"), context.inputType("scale"));
  const [feature, others] = channelsOf(context, "x", x);
  const vector = (name: string) => perChannel(context, name, x, feature);
  const training = context.boolAttr("is_training");
  const center = training ? mean(x, others) : vector("mean");
  const centered = sub(x, center, [feature]);
  const variance = training ? mean(mul(centered, centered), others) : vector("variance");
  const factor = mul(rsqrt(add(variance, context.floatAttr("epsilon"))), vector("scale"));
  const y = add(mul(centered, factor, [feature]), vector("offset"), [feature]);

  const count = elementCount(pick(x.dimensions, others));
  const rate = context.floatAttr("exponential_avg_factor");
  const running = (name: string, batch: XlaOp) =>
    rate === 1 ? batch : add(mul(vector(name), 1 - rate), mul(batch, rate));
  // The running variance has Bessel's correction, and the one that is kept for the gradient has not.
  const statistics = training
    ? [running("mean", center), running("variance", mul(variance, count / Math.max(count - 1, 1)))]
    : [center, variance];
  return [convertElementType(y, context.inputType("x")), ...statistics, center, variance, scalarLike(x, 0)].slice(
    0,
    context.numOutputs,
  );
};

const fusedBatchNormGrad: XlaOpKernel = (context) => {
  const [dy, x] = ["y_backprop", "x"].map((name) =>
    convertElementType(context.input(name), context.inputType("scale")),
  );
  checkRank("x", x, 4, 5);
  checkDimensions("y_backprop", dy.dimensions, x.dimensions);
  const [feature, others] = channelsOf(context, "x", x);
  const [scale, center, variance] = ["scale", "reserve_space_1", "reserve_space_2"].map((name) =>
    perChannel(context, name, x, feature),
  );
  const inverseDeviation = rsqrt(add(variance, context.floatAttr("epsilon")));
  const normalized = mul(sub(x, center, [feature]), inverseDeviation, [feature]);
  const [dScale, dOffset] = [sum(mul(dy, normalized), others), sum(dy, others)];
  const count = elementCount(pick(x.dimensions, others));
  const throughStatistics = () => add(mul(normalized, div(dScale, count), [feature]), div(dOffset, count), [feature]);
  const dx = mul(context.boolAttr("is_training") ? sub(dy, throughStatistics()) : dy, mul(scale, inverseDeviation), [
    feature,
  ]);
  const unused = filled(context.builder, x.dtype, [0], 0);
  return [convertElementType(dx, context.inputType("x")), dScale, dOffset, unused, unused];
};

function neighbourSum(context: XlaOpKernelContext, x: XlaOp): XlaOp {
  checkRank("the input", x, 4);
  const radius = Math.min(checkRange("depth_radius", context.intAttr("depth_radius"), 0), x.dimensions[3]);
  return reduceWindowWith(
    SUM,
    x,
    [1, 1, 1, 2 * radius + 1],
    [],
    tabulate(4, (axis): Pair => (axis === 3 ? [radius, radius] : [0, 0])),
  );
}

const localNorm = (context: XlaOpKernelContext, x: XlaOp): XlaOp =>
  add(mul(neighbourSum(context, mul(x, x)), context.floatAttr("alpha")), context.floatAttr("bias"));

const lrnGrad: XlaOpKernel = (context) =>
  precisely((dy, x, y) => {
    const [norm, beta] = [localNorm(context, x), context.floatAttr("beta")];
    const throughNorm = mul(
      mul(neighbourSum(context, div(mul(dy, y), norm)), x),
      -2 * context.floatAttr("alpha") * beta,
    );
    return add(mul(dy, pow(norm, -beta)), throughNorm);
  })(context.input(0), context.input(1), context.input(2));

/** The batch norm of the first graphs, such as Inception's. */
const globalNormalization: XlaOpKernel = (context) => {
  const x = context.input("t");
  checkRank("t", x, 4);
  const [center, variance, beta, gamma] = ["m", "v", "beta", "gamma"].map((name) => perChannel(context, name, x, 3));
  const inverseDeviation = rsqrt(add(variance, context.floatAttr("variance_epsilon")));
  const factor = context.boolAttr("scale_after_normalization") ? mul(inverseDeviation, gamma) : inverseDeviation;
  return add(mul(sub(x, center, [3]), factor, [3]), beta, [3]);
};

export const normalizationKernels: Kernels = {
  BatchNormWithGlobalNormalization: globalNormalization,
  BiasAdd: biasAdd,
  BiasAddGrad: (context) => sum(context.input(0), channelsOf(context, "out_backprop", context.input(0))[1]),
  BiasAddV1: biasAdd,
  FusedBatchNorm: fusedBatchNorm,
  FusedBatchNormGrad: fusedBatchNormGrad,
  FusedBatchNormGradV2: fusedBatchNormGrad,
  FusedBatchNormGradV3: fusedBatchNormGrad,
  FusedBatchNormV2: fusedBatchNorm,
  FusedBatchNormV3: fusedBatchNorm,
  LRN: (context) => precisely((x) => mul(x, pow(localNorm(context, x), -context.floatAttr("beta"))))(context.input(0)),
  LRNGrad: lrnGrad,
};
